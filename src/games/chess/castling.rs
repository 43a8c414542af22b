//! Castling rights as FEN gives them: `KQkq`, which may be stale or Chess960's, or the rooks'
//! files.

use arrayvec::ArrayVec;
use cozy_chess::{BoardBuilder, Color, File, Piece, Rank, Square};

use super::pieces::{cased, colour_of};
use crate::Result;
use crate::error::bail;
use crate::text::quoted;

/// The side of the king on which a rook stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wing {
    Short,
    Long,
}

impl Wing {
    fn of(rook: File, king: File) -> Self {
        if rook > king { Self::Short } else { Self::Long }
    }

    fn letter(self) -> char {
        match self {
            Self::Short => 'k',
            Self::Long => 'q',
        }
    }
}

/// A right to castle with the rook on a file.
#[derive(Clone, Copy)]
struct Right {
    colour: Color,
    wing: Wing,
    rook: File,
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
        .filter(move |&file| setup.square(Square::new(file, home)) == Some((piece, colour)))
}

fn king_at_home(setup: &BoardBuilder, colour: Color) -> Option<File> {
    at_home(setup, Piece::King, colour).next()
}

/// The right that `K` or `Q` stands for: castling with the outermost rook on the wing, if there is
/// one.
fn implied_right(setup: &BoardBuilder, colour: Color, wing: Wing) -> Option<Right> {
    let king = king_at_home(setup, colour)?;
    let mut rooks = at_home(setup, Piece::Rook, colour);
    let rook = match wing {
        Wing::Short => rooks.next_back()?,
        Wing::Long => rooks.next()?,
    };
    (Wing::of(rook, king) == wing).then_some(Right { colour, wing, rook })
}

/// Gives the right to castle with the rook on `file`, if it and the king are at home.
pub(super) fn allow_castling(setup: &mut BoardBuilder, colour: Color, file: File) {
    let Some(king) = king_at_home(setup, colour) else { return };
    if !at_home(setup, Piece::Rook, colour).any(|rook| rook == file) {
        return;
    }
    let rights = setup.castle_rights_mut(colour);
    match Wing::of(file, king) {
        Wing::Short => rights.short = Some(file),
        Wing::Long => rights.long = Some(file),
    }
}

/// Whether the king, and the rook that it may castle with, stand where ordinary chess starts them.
fn is_orthodox(setup: &BoardBuilder, Right { colour, rook, .. }: Right) -> bool {
    let king = Square::new(File::E, Rank::First.relative_to(colour));
    setup.square(king) == Some((Piece::King, colour)) && matches!(rook, File::A | File::H)
}

/// Whether `KQkq` must mean Double Chess960, in which each side has a back rank of its own. That is
/// so if both home ranks are full, or if both kings are off the e file and a castling rook is off
/// its corner.
pub(super) fn is_double_chess960(castling: &str, setup: &BoardBuilder) -> bool {
    if castling != "KQkq" {
        return false;
    }
    let mut has_inner_rook = false;
    for colour in Color::ALL {
        for wing in [Wing::Short, Wing::Long] {
            let Some(right) = implied_right(setup, colour, wing) else { return false };
            has_inner_rook |= !matches!(right.rook, File::A | File::H);
        }
    }

    let is_full = |colour| is_home_rank_full(setup, colour);
    let king_is_off_e = |colour| king_at_home(setup, colour) != Some(File::E);
    Color::ALL.into_iter().all(is_full)
        || (Color::ALL.into_iter().all(king_is_off_e) && has_inner_rook)
}

fn is_home_rank_full(setup: &BoardBuilder, colour: Color) -> bool {
    Piece::ALL.iter().flat_map(|&piece| at_home(setup, piece, colour)).count() == 8
}

/// Whether one back rank, the same for both sides, could have given all these rights.
fn share_a_start(setup: &BoardBuilder, rights: &[Right]) -> bool {
    for right in rights {
        for other in rights {
            let kings_agree =
                king_at_home(setup, right.colour) == king_at_home(setup, other.colour);
            let rooks_agree = right.wing != other.wing || right.rook == other.rook;
            if !kings_agree || !rooks_agree {
                return false;
            }
        }
    }
    true
}

pub(super) fn read_castling(text: &str, setup: &mut BoardBuilder, is_chess960: bool) -> Result<()> {
    let mut names_a_file = false;
    let mut lacks_a_rook = false;
    let mut implied = Vec::new();
    for letter in text.chars().filter(|letter| !matches!(letter, '-' | '–')) {
        let colour = colour_of(letter);
        let lower = letter.to_ascii_lowercase();
        if let Ok(file) = File::try_from(lower) {
            names_a_file = true;
            allow_castling(setup, colour, file);
            continue;
        }
        let wing = match lower {
            'k' => Wing::Short,
            'q' => Wing::Long,
            _ => bail!("castling rights are -, KQkq or files, not {}", quoted(text)),
        };
        match implied_right(setup, colour, wing) {
            Some(right) => implied.push(right),
            None => lacks_a_rook = true,
        }
    }

    // `KQkq` may be Chess960's, or a stale right of a king that has moved. Unless the game is known
    // to be Chess960, it is taken as such only if every right has its rook, and both sides' kings
    // and rooks could have come from one starting position.
    let is_shuffled =
        is_chess960 || names_a_file || (!lacks_a_rook && share_a_start(setup, &implied));
    for right in implied {
        if is_shuffled || is_orthodox(setup, right) {
            allow_castling(setup, right.colour, right.rook);
        }
    }
    Ok(())
}

/// `KQkq` if that reads back as these rights, and otherwise the rooks' files.
pub(super) fn write_castling(setup: &BoardBuilder) -> String {
    let rights = rights_of(setup);
    if rights.is_empty() {
        return "-".to_owned();
    }
    let wings: String =
        rights.iter().map(|right| cased(right.wing.letter(), right.colour)).collect();
    if rights.iter().all(|&right| is_orthodox(setup, right)) || reads_back(&wings, setup) {
        return wings;
    }
    rights.iter().map(|right| cased(right.rook.into(), right.colour)).collect()
}

/// In the order in which FEN writes them.
fn rights_of(setup: &BoardBuilder) -> ArrayVec<Right, 4> {
    let mut all = ArrayVec::new();
    for colour in Color::ALL {
        let rights = setup.castle_rights(colour);
        if let Some(rook) = rights.short {
            all.push(Right { colour, wing: Wing::Short, rook });
        }
        if let Some(rook) = rights.long {
            all.push(Right { colour, wing: Wing::Long, rook });
        }
    }
    all
}

fn reads_back(text: &str, setup: &BoardBuilder) -> bool {
    let mut reread = BoardBuilder { board: setup.board, ..BoardBuilder::empty() };
    let read = read_castling(text, &mut reread, false);
    read.is_ok() && reread.castle_rights == setup.castle_rights
}
