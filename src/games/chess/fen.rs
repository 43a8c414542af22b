//! FEN as people write it: with or without counters, with stale rights, and in Chess960's two forms.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use cozy_chess::{self as cozy, BoardBuilder, BoardBuilderError, Color, File, Piece, Rank, Square};

use super::Chess;
use super::pieces::LETTERS;
use crate::error::bail;
use crate::text::quoted;
use crate::{Error, Result};

impl FromStr for Chess {
    type Err = Error;

    /// Reads FEN. Fields after the side to move may be missing. A castling right or an en passant
    /// square that the board rules out is dropped.
    fn from_str(text: &str) -> Result<Self> {
        read(text, false)
    }
}

/// Reads FEN. In a game that is known to be Chess960, `KQkq` is never stale.
pub(super) fn read(text: &str, is_chess960: bool) -> Result<Chess> {
    let mut fields = text.split_whitespace();
    let mut setup = BoardBuilder::empty();
    read_placement(fields.next().unwrap_or_default(), &mut setup)?;
    setup.side_to_move = match fields.next() {
        Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        other => bail!("the side to move is w or b, not {}", quoted(other.unwrap_or_default())),
    };
    let castling = fields.next().unwrap_or("-");
    let has_shuffled_rights = is_chess960 || is_double_chess960(castling, &setup);
    read_castling(castling, &mut setup, has_shuffled_rights)?;
    read_en_passant(fields.next().unwrap_or("-"), &mut setup)?;
    let clock = read_counter(fields.next(), "halfmove clock")?;
    setup.fullmove_number = read_counter(fields.next(), "move number")?.max(1);
    if let Some(extra) = fields.next() {
        bail!("{} follows the move number, where a FEN ends", quoted(extra));
    }
    let mut state = build(&setup, clock)?;
    state.chess960 |= is_chess960;
    Ok(state)
}

fn read_placement(text: &str, setup: &mut BoardBuilder) -> Result<()> {
    let rows: Vec<&str> = text.strip_suffix('/').unwrap_or(text).split('/').collect();
    if rows.len() != 8 {
        bail!("{} is not a FEN: that starts with 8 ranks between slashes", quoted(text));
    }
    for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
        let mut width = 0;
        for letter in row.chars() {
            let piece = LETTERS.iter().position(|it| it.eq_ignore_ascii_case(&letter));
            match (piece, letter) {
                (None, '1'..='8') => width += letter as usize - '1' as usize,
                (None, _) => bail!("rank {rank} holds {letter:?}, which is no piece or count"),
                (Some(piece), _) => {
                    let colour =
                        if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
                    if let Some(file) = File::try_index(width) {
                        *setup.square_mut(Square::new(file, rank)) =
                            Some((Piece::index(piece), colour));
                    }
                }
            }
            width += 1;
        }
        if width != 8 {
            bail!("rank {rank} has {width} squares, not 8");
        }
    }
    Ok(())
}

/// The files of a colour's pieces of one kind on its home rank, from the a file.
fn at_home(
    setup: &BoardBuilder,
    piece: Piece,
    colour: Color,
) -> impl DoubleEndedIterator<Item = File> {
    let home = Rank::First.relative_to(colour);
    File::ALL
        .into_iter()
        .filter(move |&it| setup.square(Square::new(it, home)) == Some((piece, colour)))
}

/// The rook that `K` or `Q` stands for: the outermost on that side of the king.
fn outermost_rook(setup: &BoardBuilder, colour: Color, short: bool) -> Option<File> {
    let king = at_home(setup, Piece::King, colour).next()?;
    let mut rooks = at_home(setup, Piece::Rook, colour);
    if short { rooks.next_back() } else { rooks.next() }.filter(|&rook| (rook > king) == short)
}

/// Gives the right to castle with the rook on `file`, if it and the king are at home.
pub(super) fn allow_castling(setup: &mut BoardBuilder, colour: Color, file: File) {
    let has_rook = at_home(setup, Piece::Rook, colour).any(|rook| rook == file);
    let king = at_home(setup, Piece::King, colour).next();
    if let Some(king) = king.filter(|_| has_rook) {
        let rights = setup.castle_rights_mut(colour);
        *if file > king { &mut rights.short } else { &mut rights.long } = Some(file);
    }
}

/// Whether the king, and the rook that it may castle with, stand where ordinary chess starts them.
fn is_orthodox(setup: &BoardBuilder, colour: Color, rook: File) -> bool {
    let king = Square::new(File::E, Rank::First.relative_to(colour));
    setup.square(king) == Some((Piece::King, colour)) && matches!(rook, File::A | File::H)
}

/// Whether `KQkq` can only be that of a game in which each side has a back rank of its own: no piece
/// has left home, or nothing there is where ordinary chess would have left it with rights.
fn is_double_chess960(castling: &str, setup: &BoardBuilder) -> bool {
    if castling != "KQkq" {
        return false;
    }
    let rooks =
        Color::ALL.map(|colour| [true, false].map(|short| outermost_rook(setup, colour, short)));
    if rooks.as_flattened().contains(&None) {
        return false;
    }
    let is_full =
        |colour| Piece::ALL.iter().flat_map(|&it| at_home(setup, it, colour)).count() == 8;
    let king_is_off_e = |colour| at_home(setup, Piece::King, colour).next() != Some(File::E);
    let has_inner_rook =
        rooks.as_flattened().iter().any(|it| !matches!(it, Some(File::A | File::H)));
    Color::ALL.into_iter().all(is_full)
        || (Color::ALL.into_iter().all(king_is_off_e) && has_inner_rook)
}

fn read_castling(text: &str, setup: &mut BoardBuilder, is_chess960: bool) -> Result<()> {
    let (mut named, mut implied) = (Vec::new(), Vec::new());
    for letter in text.chars().filter(|letter| !matches!(letter, '-' | '–')) {
        let colour = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        match letter.to_ascii_lowercase() {
            wing @ ('k' | 'q') => {
                implied.push((colour, outermost_rook(setup, colour, wing == 'k')))
            }
            file @ 'a'..='h' => named.push((colour, File::try_from(file).ok())),
            _ => bail!("castling rights are -, KQkq or files, not {}", quoted(text)),
        }
    }
    // `KQkq` may be Chess960's, or a stale right of a king that has moved. Unless known, it is the
    // first only if every right has its rook, and both sides' kings and rooks could have started so.
    let king = |colour| at_home(setup, Piece::King, colour).next();
    let orthodox = |&(colour, rook): &(Color, Option<File>)| {
        rook.is_some_and(|rook| is_orthodox(setup, colour, rook))
    };
    let shuffled = implied.iter().all(|&(colour, rook)| {
        let agrees = |&(other, their_rook): &(Color, Option<File>)| {
            let same_wing = (rook > king(colour)) == (their_rook > king(other));
            king(other) == king(colour) && (!same_wing || rook == their_rook)
        };
        rook.is_some() && implied.iter().all(agrees)
    });
    implied.retain(|right| is_chess960 || shuffled || !named.is_empty() || orthodox(right));
    for (colour, file) in named.into_iter().chain(implied) {
        file.inspect(|&file| allow_castling(setup, colour, file));
    }
    Ok(())
}

fn read_en_passant(text: &str, setup: &mut BoardBuilder) -> Result<()> {
    if matches!(text, "-" | "–") {
        return Ok(());
    }
    let square = text.to_lowercase().parse::<Square>().ok();
    let Some(square) = square.filter(|it| matches!(it.rank(), Rank::Third | Rank::Sixth)) else {
        bail!("the en passant square is - or on rank 3 or 6, not {}", quoted(text));
    };
    let stepper = !setup.side_to_move;
    let at = |rank: Rank| setup.square(Square::new(square.file(), rank.relative_to(stepper)));
    let stepped = square.rank() == Rank::Third.relative_to(stepper)
        && [Rank::Second, Rank::Third, Rank::Fourth].map(at)
            == [None, None, Some((Piece::Pawn, stepper))];
    setup.en_passant = stepped.then_some(square);
    Ok(())
}

pub(super) fn read_counter(text: Option<&str>, what: &str) -> Result<u16> {
    let text = text.unwrap_or("0");
    let wrong =
        |_| Error::new(format!("the {what} is not a number from 0 to 65535: {}", quoted(text)));
    text.parse().map_err(wrong)
}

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

pub(super) fn letter(piece: Piece, colour: Color) -> char {
    cased(LETTERS[piece as usize], colour)
}

fn cased(letter: char, colour: Color) -> char {
    if colour == Color::White { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
}

/// Writes FEN, with an en passant square only where the capture is legal. A Chess960 right is `K`
/// or `Q` where that reads back as it is, and otherwise all are files.
impl fmt::Display for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (setup, mut text) = (BoardBuilder::from_board(&self.board), String::with_capacity(96));
        for rank in Rank::ALL.into_iter().rev() {
            let mut empty = 0;
            for file in File::ALL {
                let occupant = setup.square(Square::new(file, rank));
                empty += u8::from(occupant.is_none());
                if empty > 0 && (occupant.is_some() || file == File::H) {
                    text.push((b'0' + std::mem::take(&mut empty)).into());
                }
                if let Some((piece, colour)) = occupant {
                    text.push(letter(piece, colour));
                }
            }
            text.push(if rank == Rank::First { ' ' } else { '/' });
        }
        text.extend([char::from(setup.side_to_move), ' ']);
        text += &write_castling(&setup);
        match self.en_passant() {
            Some(square) => write!(f, "{text} {square}")?,
            None => write!(f, "{text} -")?,
        }
        write!(f, " {} {}", self.clock, setup.fullmove_number)
    }
}

/// `KQkq` if that reads back as these rights, and otherwise the rooks' files.
fn write_castling(setup: &BoardBuilder) -> String {
    let rights = Color::ALL.into_iter().flat_map(|colour| {
        let rights = setup.castle_rights(colour);
        [(rights.short, 'k'), (rights.long, 'q')].map(|(rook, wing)| Some((colour, rook?, wing)))
    });
    let rights: ArrayVec<_, 4> = rights.flatten().collect();
    if rights.is_empty() {
        return "-".to_owned();
    }
    let wings: String = rights.iter().map(|&(colour, _, wing)| cased(wing, colour)).collect();
    let reads_back = || {
        let mut reread = BoardBuilder { board: setup.board, ..BoardBuilder::empty() };
        read_castling(&wings, &mut reread, false).is_ok()
            && reread.castle_rights == setup.castle_rights
    };
    if rights.iter().all(|&(colour, rook, _)| is_orthodox(setup, colour, rook)) || reads_back() {
        return wings;
    }
    rights.iter().map(|&(colour, rook, _)| cased(rook.into(), colour)).collect()
}
