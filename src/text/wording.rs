//! Parts of messages: a user's text in quotes, and advice on what would work.

use super::printable::printable;
use crate::Error;
use crate::sort;

/// The candidates closest to `word`, nearest first.
pub(crate) fn nearest<S: AsRef<str>>(word: &str, candidates: &[S], most: usize) -> Vec<String> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&word, &name.to_lowercase());
    let mut names: Vec<&str> = candidates.iter().map(AsRef::as_ref).collect();
    sort::by_key(&mut names, |name| distance(name));
    names.into_iter().take(most).map(str::to_owned).collect()
}

/// An error that `word` is not a known `what`, with advice on what would work.
pub(crate) fn unknown<S: AsRef<str>>(what: &str, word: &str, known: &[S]) -> Error {
    let advice = match nearest(word, known, 1).first() {
        None => "there are none to choose from".to_owned(),
        Some(name) if is_slip(word, name) => format!("did you mean {name:?}?"),
        Some(_) => format!("choose {}", either(known)),
    };
    Error::new(format!("unknown {what} {}: {advice}", quoted(word)))
}

/// Whether `word` could be `name` mistyped. Some letter must survive, or every word of one letter
/// would match every other.
fn is_slip(word: &str, name: &str) -> bool {
    let slips = strsim::damerau_levenshtein(&word.to_lowercase(), name);
    slips <= 2 && slips < word.chars().count().max(name.chars().count())
}

/// Joins as `a, b or c`.
pub(crate) fn either<S: AsRef<str>>(words: &[S]) -> String {
    let words: Vec<String> = words.iter().map(|word| printable(word.as_ref())).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// Quotes a user's text for a message: escaped, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
