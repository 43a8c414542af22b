//! The checks that a set-up position must pass.

use cozy_chess::{self as cozy, BitBoard, Board, BoardBuilder, BoardBuilderError};
use cozy_chess::{Color, File, Piece, Rank, Square};

use super::Chess;
use crate::error::bail;
use crate::{Error, Result};

/// Checks a set-up position, and says what is wrong with it.
pub(super) fn build(setup: &BoardBuilder, clock: u16) -> Result<Chess> {
    check_counts(setup, Color::White, "White")?;
    check_counts(setup, Color::Black, "Black")?;
    check_squares(setup)?;

    let setup = BoardBuilder { halfmove_clock: clock.min(100) as u8, ..setup.clone() };
    let board = setup.build().map_err(explain)?;
    let checks = board.checkers().len();
    if checks > 2 {
        bail!("the king is in check {checks} times, and no move gives more than 2");
    }

    let is_shuffled = Color::ALL.into_iter().any(|colour| has_shuffled_rights(&board, colour));
    Ok(Chess::from_board(board, clock, is_shuffled))
}

fn squares_of(setup: &BoardBuilder, piece: Piece, colour: Color) -> BitBoard {
    Square::ALL
        .into_iter()
        .filter(|&square| setup.square(square) == Some((piece, colour)))
        .collect()
}

fn check_counts(setup: &BoardBuilder, colour: Color, name: &str) -> Result<()> {
    let count = |piece| squares_of(setup, piece, colour).len();
    let kings = count(Piece::King);
    if kings != 1 {
        bail!("{name} has {kings} kings, not 1");
    }
    let pieces: u32 = Piece::ALL.into_iter().map(count).sum();
    if count(Piece::Pawn) > 8 || pieces > 16 {
        bail!("{name} has more than 8 pawns or 16 pieces");
    }
    Ok(())
}

fn check_squares(setup: &BoardBuilder) -> Result<()> {
    let all =
        |piece| squares_of(setup, piece, Color::White) | squares_of(setup, piece, Color::Black);
    let ends = Rank::First.bitboard() | Rank::Eighth.bitboard();
    if let Some(square) = (all(Piece::Pawn) & ends).next_square() {
        bail!("a pawn cannot stand on {square}");
    }
    let kings = all(Piece::King);
    if kings.iter().any(|king| !(cozy::get_king_moves(king) & kings).is_empty()) {
        bail!("the kings stand side by side");
    }
    Ok(())
}

fn explain(error: BoardBuilderError) -> Error {
    Error::new(match error {
        BoardBuilderError::InvalidEnPassant => "the en passant square does not fit the check",
        BoardBuilderError::InvalidCastlingRights => "the castling rights do not fit the board",
        _ => "the side that is not to move is in check",
    })
}

/// Whether a colour may castle from where ordinary chess would not have put its king or rook.
fn has_shuffled_rights(board: &Board, colour: Color) -> bool {
    let rights = board.castle_rights(colour);
    let king = board.king(colour).file();
    let is_odd =
        |rook: Option<File>, usual| rook.is_some() && (rook != Some(usual) || king != File::E);
    is_odd(rights.short, File::H) || is_odd(rights.long, File::A)
}
