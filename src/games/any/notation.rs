//! [`Notation`] for an [`AnyGame`].

use super::moves::{erase_line, typed_line};
use super::{AnyGame, AnyMove, on_position};
use crate::book::Formats;
use crate::rules::{Board, Notation, Planes, Seat, Side, View};
use crate::{Error, Result};

super::forward! {
    Notation as AnyNotation by on_position, game;

    fn name() -> String { Notation::name(game) }
    fn write_move(mv: AnyMove) -> String { Notation::write_move(game, mv.expect::<G>()) }
    fn draw(view: &View<AnyMove>) -> String { Notation::draw(game, &typed_view::<G>(view)) }
    fn show_move(mv: AnyMove) -> String { Notation::show_move(game, mv.expect::<G>()) }
    fn read_move(text: &str) -> Result<AnyMove> { Notation::read_move(game, text).map(AnyMove::of::<G>) }
    fn refuse_move(text: &str, reason: &str) -> Error { Notation::refuse_move(game, text, reason) }

    fn write_position() -> Option<String> { Notation::write_position(game) }
    fn read_position(text: &str) -> Result<AnyGame> { Notation::read_position(game, text).map(AnyGame::new) }
    fn read_line(text: &str) -> Result<Vec<AnyMove>> { Ok(erase_line::<G>(&Notation::read_line(game, text)?)) }
    fn show_line(line: &[AnyMove]) -> String { Notation::show_line(game, &typed_line::<G>(line)) }
    fn write_line(line: &[AnyMove]) -> Vec<String> { Notation::write_line(game, &typed_line::<G>(line)) }

    fn for_variants() -> AnyGame { AnyGame::new(Notation::for_variants(game)) }
    fn is_variant() -> bool { Notation::is_variant(game) }
    fn plies_played() -> usize { Notation::plies_played(game) }
    fn side_name(side: Side) -> &'static str { Notation::side_name(game, side) }
    fn seat_name(seat: Seat) -> &'static str { Notation::seat_name(game, seat) }
    fn ending() -> Option<&'static str> { Notation::ending(game) }

    fn board() -> Option<Board> { Notation::board(game) }
    fn move_cells(mv: AnyMove) -> Vec<usize> { Notation::move_cells(game, mv.expect::<G>()) }

    fn planes() -> Option<Planes> { Notation::planes(game) }
    fn policy_size() -> usize { Notation::policy_size(game) }
    fn policy_index(mv: AnyMove) -> usize { Notation::policy_index(game, mv.expect::<G>()) }
}

fn typed_view<G: Notation>(view: &View<AnyMove>) -> View<G::Move> {
    let View { unicode, colour, from, last_move } = *view;
    View { unicode, colour, from, last_move: last_move.map(AnyMove::expect::<G>) }
}
