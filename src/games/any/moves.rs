//! Numbers for the moves of any game.

use std::any::{Any, TypeId};
use std::sync::{LazyLock, Mutex, PoisonError};

use ahash::HashMap;

use crate::rules::{Game, MoveList, numbers_its_moves};

/// A move of an [`AnyGame`](super::AnyGame). Read and write it by [`Notation`](crate::Notation).
///
/// It holds the move's [code](Game::encode). In a game that gives none, moves are numbered as they
/// are first met, which is much slower.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnyMove(pub(super) u32);

impl AnyMove {
    pub(super) const NULL: Self = Self(u32::MAX);

    /// The number of a move of `G`.
    // Here and below, the constant spares the compiler an interner for a game that has codes.
    #[inline]
    pub fn of<G: Game>(mv: G::Move) -> Self {
        if Some(mv) == G::NULL_MOVE {
            Self::NULL
        } else if const { G::MOVE_CODES > 0 } || numbers_its_moves::<G>() {
            Self(G::encode(mv) as u32)
        } else {
            Self(with_interner::<G, _>(|interner| interner.number(mv)))
        }
    }

    /// The move of `G` that has this number, if there is one.
    #[inline]
    pub fn to<G: Game>(self) -> Option<G::Move> {
        if G::NULL_MOVE.is_some() && self == Self::NULL {
            G::NULL_MOVE
        } else if const { G::MOVE_CODES > 0 } || numbers_its_moves::<G>() {
            G::decode(self.0 as usize)
        } else {
            with_interner::<G, _>(|interner| interner.moves.get(self.0 as usize).copied())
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
struct Interner<M> {
    moves: Vec<M>,
    /// By the move's `Debug` text, since a move need not be `Hash`.
    numbers: HashMap<String, Vec<u32>>,
}

impl<M: Copy + Eq + std::fmt::Debug> Interner<M> {
    fn number(&mut self, mv: M) -> u32 {
        let alike = self.numbers.entry(format!("{mv:?}")).or_default();
        if let Some(&number) = alike.iter().find(|&&number| self.moves[number as usize] == mv) {
            return number;
        }
        let number = self.moves.len() as u32;
        self.moves.push(mv);
        alike.push(number);
        number
    }
}

/// There is one for each type of game, so that a position need not carry it.
fn with_interner<G: Game, T>(work: impl FnOnce(&mut Interner<G::Move>) -> T) -> T {
    static INTERNERS: LazyLock<Mutex<HashMap<TypeId, Box<dyn Any + Send>>>> =
        LazyLock::new(Mutex::default);

    let mut interners = INTERNERS.lock().unwrap_or_else(PoisonError::into_inner);
    let interner = interners.entry(TypeId::of::<G>()).or_insert_with(|| {
        Box::new(Interner::<G::Move> { moves: Vec::new(), numbers: HashMap::default() })
    });
    work(interner.downcast_mut().expect("it is filed under its type"))
}
