//! Numbers for the moves of any game.

use std::any::{Any, TypeId};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use ahash::HashMap;

use crate::rules::{Game, MoveList, numbers_its_moves};

/// A move of an [`AnyGame`](super::AnyGame). Read and write it by [`Notation`](crate::Notation).
///
/// It holds the move's [code](Game::encode). In a game that gives none, moves are numbered as they
/// are first met, which is much slower.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnyMove(pub(super) u32);

impl AnyMove {
    /// The bit that marks a null move. Such a move has no code, so it is numbered when it is met.
    const NULL: u32 = 1 << 31;

    #[inline]
    pub(super) fn is_null(self) -> bool {
        self.0 & Self::NULL != 0
    }

    /// The number of a move of `G`.
    #[inline]
    pub fn of<G: Game>(mv: G::Move) -> Self {
        if G::is_null_move(mv) {
            Self(Self::NULL | intern::<G>(mv))
        } else if numbers_its_moves::<G>() {
            Self(G::encode(mv) as u32)
        } else {
            Self(intern::<G>(mv))
        }
    }

    /// The move of `G` that has this number, if there is one.
    #[inline]
    pub fn to<G: Game>(self) -> Option<G::Move> {
        if numbers_its_moves::<G>() && !self.is_null() {
            G::decode(self.0 as usize)
        } else {
            interned::<G::Move>(TypeId::of::<G>(), self.0 & !Self::NULL)
        }
    }

    /// For a move that is known to be legal.
    #[inline]
    pub(super) fn expect<G: Game>(self) -> G::Move {
        self.to::<G>().expect("a move of one game was played in another game")
    }
}

pub(super) fn erase_line<G: Game>(line: &[G::Move]) -> Vec<AnyMove> {
    line.iter().map(|&mv| AnyMove::of::<G>(mv)).collect()
}

pub(super) fn typed_line<G: Game>(line: &[AnyMove]) -> Vec<G::Move> {
    line.iter().map(|mv| mv.expect::<G>()).collect()
}

/// Appends the numbers of the moves that `generate` lists.
#[inline]
pub(super) fn append<G: Game, T>(
    numbers: &mut MoveList<AnyMove>,
    generate: impl FnOnce(&mut MoveList<G::Move>) -> T,
) -> T {
    let mut moves = MoveList::new();
    let result = generate(&mut moves);
    numbers.extend_mapped(&moves, AnyMove::of::<G>);
    result
}

/// Every move of one game that has been met, in order.
#[derive(Default)]
struct Interner {
    moves: Vec<Box<dyn Any + Send>>,
    /// By the move's `Debug` text, since a move need not be `Hash`.
    numbers: HashMap<String, Vec<u32>>,
}

/// There is one for each type of game, so that a position need not carry it.
fn interners() -> MutexGuard<'static, HashMap<TypeId, Interner>> {
    static INTERNERS: LazyLock<Mutex<HashMap<TypeId, Interner>>> = LazyLock::new(Mutex::default);
    INTERNERS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[inline(never)]
fn intern<G: Game>(mv: G::Move) -> u32 {
    let mut interners = interners();
    let Interner { moves, numbers } = interners.entry(TypeId::of::<G>()).or_default();
    let alike = numbers.entry(format!("{mv:?}")).or_default();
    for &number in alike.iter() {
        if moves[number as usize].downcast_ref() == Some(&mv) {
            return number;
        }
    }
    let number = moves.len() as u32;
    moves.push(Box::new(mv));
    alike.push(number);
    number
}

#[cold]
#[inline(never)]
fn interned<M: Any + Copy>(game: TypeId, number: u32) -> Option<M> {
    interners().get(&game)?.moves.get(number as usize)?.downcast_ref().copied()
}
