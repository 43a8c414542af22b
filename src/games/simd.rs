//! Vector instructions, chosen at run time. The default x86-64 target has no POPCNT, BMI2 or AVX2.

use std::ops::{BitAnd, BitOr, Shl, Shr};

/// Runs `work` compiled for the best instructions that this processor has, POPCNT and AVX2 among
/// them, so that a build for the plain x86-64 target is fast too. `work` and all that it calls must
/// be `#[inline(always)]`.
#[inline(always)]
pub(super) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// Like [`accelerated`], but `$body` also gets the best [`Simd`] that this processor has.
macro_rules! with_simd {
    (|$simd:ident| $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match pulp::x86::V3::try_new() {
            Some($simd) => $crate::games::simd::on_avx2(
                $simd,
                #[inline(always)]
                || $body,
            ),
            None => $crate::games::simd::portably(|$simd| $body),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = $crate::games::simd::portably(|$simd| $body);
        result
    }};
}
pub(super) use with_simd;

/// The `FnOnce` bound matters. Without it the compiler calls the closure through a shim, which it
/// does not inline, and so does not compile for AVX2.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn on_avx2<T>(simd: pulp::x86::V3, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

#[cfg_attr(target_arch = "x86_64", inline(never))]
pub(super) fn portably<T>(work: impl FnOnce(Portable) -> T) -> T {
    work(Portable)
}

/// One bitboard, or several that are worked on together.
pub(super) trait Boards:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Shl<Output = Self> + Shr<Output = Self>
{
}

impl Boards for u64 {}

/// A set of instructions for working on four bitboards at once. Each board is in a *lane*.
pub(super) trait Simd: Copy {
    type Lanes: Boards + Into<[u64; 4]>;

    fn lanes(self, boards: [u64; 4]) -> Self::Lanes;

    /// The squares that are in any lane.
    fn union(self, boards: Self::Lanes) -> u64;

    /// The same board in every lane.
    #[inline(always)]
    fn splat(self, board: u64) -> Self::Lanes {
        self.lanes([board; 4])
    }
}

/// Plain integer instructions, which every processor has.
#[derive(Clone, Copy)]
pub(super) struct Portable;

#[derive(Clone, Copy)]
pub(super) struct PortableLanes([u64; 4]);

macro_rules! portable_operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for PortableLanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
portable_operators!(BitAnd bitand, BitOr bitor, Shl shl, Shr shr);

impl Boards for PortableLanes {}

impl From<PortableLanes> for [u64; 4] {
    #[inline(always)]
    fn from(lanes: PortableLanes) -> Self {
        lanes.0
    }
}

impl Simd for Portable {
    type Lanes = PortableLanes;

    #[inline(always)]
    fn lanes(self, boards: [u64; 4]) -> PortableLanes {
        PortableLanes(boards)
    }

    #[inline(always)]
    fn union(self, PortableLanes([first, second, third, fourth]): PortableLanes) -> u64 {
        first | second | third | fourth
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;
    use std::ops::{BitAnd, BitOr, Shl, Shr};

    use pulp::x86::V3;

    use super::{Boards, Simd};

    #[derive(Clone, Copy)]
    pub(in crate::games) struct Lanes {
        /// The proof that this processor has AVX2.
        simd: V3,
        boards: __m256i,
    }

    macro_rules! operators {
        ($($operator:ident $method:ident $instruction:ident),*) => {$(
            impl $operator for Lanes {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    Self { boards: self.simd.avx2.$instruction(self.boards, other.boards), ..self }
                }
            }
        )*};
    }
    operators!(
        BitAnd bitand _mm256_and_si256,
        BitOr bitor _mm256_or_si256,
        Shl shl _mm256_sllv_epi64,
        Shr shr _mm256_srlv_epi64
    );

    impl Boards for Lanes {}

    impl From<Lanes> for [u64; 4] {
        #[inline(always)]
        fn from(lanes: Lanes) -> Self {
            pulp::cast(lanes.boards)
        }
    }

    impl Simd for V3 {
        type Lanes = Lanes;

        #[inline(always)]
        fn lanes(self, boards: [u64; 4]) -> Lanes {
            Lanes { simd: self, boards: pulp::cast(boards) }
        }

        #[inline(always)]
        fn union(self, lanes: Lanes) -> u64 {
            let [low, high] = pulp::cast(lanes.boards);
            let halves = self.sse2._mm_or_si128(low, high);
            let swapped = self.sse2._mm_unpackhi_epi64(halves, halves);
            let [all, _]: [u64; 2] = pulp::cast(self.sse2._mm_or_si128(halves, swapped));
            all
        }
    }
}
