//! The checks that a set-up position must pass.

use cozy_chess::{self as cozy, BoardBuilder, BoardBuilderError, Color, File, Piece, Rank, Square};

use super::Chess;
use crate::error::bail;
use crate::{Error, Result};

/// Checks a set-up position, and says what is wrong with it.
pub(super) fn build(setup: &BoardBuilder, clock: u16) -> Result<Chess> {
    let squares = |keep: &dyn Fn(Piece, Color) -> bool| {
        let holds = |&square: &Square| setup.square(square).is_some_and(|it| keep(it.0, it.1));
        Square::ALL
            .into_iter()
            .filter(holds)
            .fold(cozy::BitBoard::EMPTY, |all, it| all | it.bitboard())
    };
    for (colour, name) in [(Color::White, "White"), (Color::Black, "Black")] {
        let count = |kind: Piece| squares(&|piece, its| (piece, its) == (kind, colour)).len();
        if count(Piece::King) != 1 {
            bail!("{name} has {} kings, not 1", count(Piece::King));
        }
        if count(Piece::Pawn) > 8 || Piece::ALL.map(count).iter().sum::<u32>() > 16 {
            bail!("{name} has more than 8 pawns or 16 pieces");
        }
    }
    let ends = Rank::First.bitboard() | Rank::Eighth.bitboard();
    if let Some(square) = (squares(&|piece, _| piece == Piece::Pawn) & ends).next_square() {
        bail!("a pawn cannot stand on {square}");
    }
    let kings = squares(&|piece, _| piece == Piece::King);
    if kings.iter().any(|king| !(cozy::get_king_moves(king) & kings).is_empty()) {
        bail!("the kings stand side by side");
    }
    let setup = BoardBuilder { halfmove_clock: clock.min(100) as u8, ..setup.clone() };
    let board = setup.build().map_err(|error| {
        Error::new(match error {
            BoardBuilderError::InvalidEnPassant => "the en passant square does not fit the check",
            BoardBuilderError::InvalidCastlingRights => "the castling rights do not fit the board",
            _ => "the side that is not to move is in check",
        })
    })?;
    if board.checkers().len() > 2 {
        bail!(
            "the king is in check {} times, and no move gives more than 2",
            board.checkers().len()
        );
    }
    let shuffled = Color::ALL.into_iter().any(|colour| {
        let rights = board.castle_rights(colour);
        let odd = |rook: Option<File>, usual| {
            rook.is_some_and(|rook| rook != usual || board.king(colour).file() != File::E)
        };
        odd(rights.short, File::H) || odd(rights.long, File::A)
    });
    Ok(Chess::from_board(board, clock, shuffled))
}
