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
        let shape = match side {
            Side::First => 0b10_0001,
            Side::Second => 0b11,
        };
        shape << square
    }

    fn fits(&self, side: Side, square: u8) -> bool {
        let is_on_board = match side {
            Side::First => square / 5 < 4,
            Side::Second => square % 5 < 4,
        };
        is_on_board && self.covered & Self::domino(side, square) == 0
    }

    fn places(&self, side: Side) -> impl Iterator<Item = u8> {
        (0..25).filter(move |&square| self.fits(side, square))
    }

    fn lead_in_room(&self) -> Value {
        let ours = self.places(self.turn).count() as i32;
        let theirs = self.places(!self.turn).count() as i32;
        Value::ratio(ours - theirs, 20)
    }
}

impl Game for Domineering {
    type Move = u8;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, moves: &mut MoveList<u8>) {
        moves.extend(self.places(self.turn));
    }

    fn hash(&self) -> Hash {
        Zobrist::new(0).key(2 * self.covered + self.turn as u64)
    }

    fn play(&mut self, square: u8) {
        self.covered |= Self::domino(self.turn, square);
        self.turn = !self.turn;
    }

    fn outcome(&self) -> Option<Outcome> {
        let can_move = self.places(self.turn).next().is_some();
        if can_move { None } else { Some(Outcome::win(!self.turn)) }
    }
}

impl Heuristics for Domineering {
    fn criteria(&self) -> WeightedMean<Self> {
        WeightedMean::new()
            .with("room", 1.0, Self::lead_in_room)
            .with_unit("room", Value::ratio(1, 20))
    }
}

impl Notation for Domineering {
    fn name(&self) -> String {
        "domineering".into()
    }

    fn write_move(&self, square: u8) -> String {
        let column = char::from(b'a' + square % 5);
        let row = square / 5 + 1;
        format!("{column}{row}")
    }

    fn draw(&self, _: &View<u8>) -> String {
        let mut text = String::from("  a b c d e\n");
        for row in 0..5 {
            text += &(row + 1).to_string();
            for column in 0..5 {
                let square = 5 * row + column;
                let is_covered = self.covered & (1 << square) != 0;
                text += if is_covered { " #" } else { " ." };
            }
            text += "\n";
        }
        text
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
