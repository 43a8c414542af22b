//! Castling rights as FEN gives them: `KQkq`, which may be stale or Chess960's, or the rooks' files.

use arrayvec::ArrayVec;
use cozy_chess::{BoardBuilder, Color, File, Piece, Rank, Square};

use super::fen::cased;
use crate::Result;
use crate::error::bail;
use crate::text::quoted;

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
pub(super) fn is_double_chess960(castling: &str, setup: &BoardBuilder) -> bool {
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

pub(super) fn read_castling(text: &str, setup: &mut BoardBuilder, is_chess960: bool) -> Result<()> {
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

/// `KQkq` if that reads back as these rights, and otherwise the rooks' files.
pub(super) fn write_castling(setup: &BoardBuilder) -> String {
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
