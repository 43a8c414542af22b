//! Users' text, made safe to show.

/// Whether a terminal or an XML parser would act on a character, rather than show it.
fn is_active(letter: char) -> bool {
    let reorders_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || reorders_text || matches!(letter, '\u{fffe}' | '\u{ffff}')
}

/// Escapes as JSON does, so that a line of JSON means the same afterward.
fn escaped(text: &str, spared: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_active(letter) && !spared.contains(&letter) {
            shown += &format!("\\u{:04x}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// `text` on one line, with each control character as an escape such as `\u001b`.
pub(crate) fn printable(text: &str) -> String {
    escaped(text, &[])
}

/// As [`printable`], but line ends and tabs stay.
#[cfg(feature = "files")]
pub(crate) fn printable_lines(text: &str) -> String {
    escaped(text, &['\n', '\t'])
}
