//! The marks that people put round a move, which may touch it or stand apart.

/// The ways of writing a move that only hands over the turn.
pub(super) const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];

fn is_mark(letter: char) -> bool {
    !letter.is_ascii_alphanumeric() && !('♔'..='♟').contains(&letter)
}

/// `text` without what follows the move: checks, judgments, `e.p.`, and `N` for a novelty.
pub(super) fn without_marks(mut text: &str) -> &str {
    loop {
        text = text.trim_end_matches(is_mark);
        match before_lettered_mark(text) {
            Some(before) => text = before,
            None => return text,
        }
    }
}

/// `text` without its final mark in letters, such as `ep`. `None` if it ends in no such mark.
fn before_lettered_mark(text: &str) -> Option<&str> {
    for mark in ["e.p", "ep", "E.P", "TN"] {
        if let Some(before) = text.strip_suffix(mark) {
            return Some(before);
        }
    }
    text.strip_suffix('N').filter(|before| !may_promote(before))
}

/// Whether an `N` after `text` could be the piece that a pawn becomes.
fn may_promote(text: &str) -> bool {
    let is_piece =
        matches!(text.as_bytes(), [b'K' | b'Q' | b'R' | b'N', ..] | [b'B', b'a'..=b'z', ..]);
    let is_figurine = text.starts_with(['♔', '♕', '♖', '♗', '♘', '♚', '♛', '♜', '♝', '♞']);
    !is_piece && !is_figurine && text.trim_end_matches(['=', '(', '/', ' ']).ends_with(['1', '8'])
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = rest.starts_with(['.', '…']) || (rest.is_empty() && !word.starts_with('0'));
    if is_numbered { rest.trim_start_matches(['.', '…']) } else { word }
}

/// The move in a word of a game's text, less its number. `None` if it is only an annotation.
pub(super) fn move_in(word: &str) -> Option<&str> {
    // A short cut for the commonest words, such as `Nf3`.
    if let [b'A'..=b'Z' | b'a'..=b'z', .., b'1'..=b'8'] = word.as_bytes() {
        return Some(word);
    }
    let word = without_number(word);
    let unjudged = word.trim_end_matches(['!', '?']);
    if NULL_MOVES.contains(&unjudged) {
        return Some(unjudged);
    }
    let is_annotation = word.starts_with('$') || without_marks(word).is_empty();
    (!is_annotation).then(|| word.trim_start_matches(is_mark))
}
