//! A whole new game, with the whole command line: `cargo run --example 4_game -- play`.
//!
//! In Domineering one side lays dominoes upright and the other flat. Whoever cannot, loses.

use plytree::fitness::{Value, WeightedMean};
use plytree::{Game, Hash, Heuristics, MoveList, Notation, Outcome, Side, Zobrist};
use plytree::{book::Formats, cli::App, rules::View, search::Registry};

/// A board of 5 by 5, a bit a square. A move is the domino's top or left square.
#[derive(Clone, Default)]
struct Domineering {
    covered: u64,
    turn: Side,
}

impl Domineering {
    fn domino(side: Side, square: u8) -> u64 {
        [0b10_0001, 0b11][side.index()] << square
    }

    fn places(&self, side: Side) -> impl Iterator<Item = u8> {
        let fits =
            move |square: &u8| if side == Side::First { square / 5 < 4 } else { square % 5 < 4 };
        (0..25).filter(fits).filter(move |&square| self.covered & Self::domino(side, square) == 0)
    }
}

#[rustfmt::skip]
impl Game for Domineering {
    type Move = u8;
    fn turn(&self) -> Side { self.turn }
    fn moves(&self, moves: &mut MoveList<u8>) { moves.extend(self.places(self.turn)) }
    fn hash(&self) -> Hash { Zobrist::new(0).key(2 * self.covered + self.turn as u64) }
    fn play(&mut self, square: u8) {
        *self = Self { covered: self.covered | Self::domino(self.turn, square), turn: !self.turn };
    }
    fn outcome(&self) -> Option<Outcome> {
        self.places(self.turn).next().is_none().then(|| Outcome::win(!self.turn))
    }
}

impl Heuristics for Domineering {
    fn criteria(&self) -> WeightedMean<Self> {
        let room = |state: &Self, side| state.places(side).count() as i32;
        let lead = move |it: &Self| Value::ratio(room(it, it.turn) - room(it, !it.turn), 20);
        WeightedMean::new().with("room", 1.0, lead).with_unit("room", Value::ratio(1, 20))
    }
}

#[rustfmt::skip]
impl Notation for Domineering {
    fn name(&self) -> String { "domineering".into() }
    fn write_move(&self, at: u8) -> String { format!("{}{}", char::from(b'a' + at % 5), at / 5 + 1) }
    fn draw(&self, _: &View<u8>) -> String {
        let cell = |square: u8| if self.covered >> square & 1 == 1 { " #" } else { " ." };
        let row = |at: u8| format!("{}{}\n", at + 1, (5 * at..5 * at + 5).map(cell).collect::<String>());
        format!("  a b c d e\n{}", (0..5).map(row).collect::<String>())
    }
}

impl Formats for Domineering {}

fn main() -> std::process::ExitCode {
    App::new().game("domineering", Registry::new(), |_| Ok(Domineering::default())).run()
}

#[test]
fn it_keeps_the_contract() -> plytree::Result<()> {
    plytree::lab::check_game(&Domineering::default(), 100)
}
