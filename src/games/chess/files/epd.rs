//! EPD: four fields of FEN, then operations such as `bm Qg6; id "WAC.001";`.
//!
//! Public suites bend the standard: they add counters, leave out fields and semicolons, and put
//! numbers, marks and mate scores among the moves.

use crate::Result;
use crate::book::{Case, Record};
use crate::error::bail;
use crate::games::chess::marks::move_in;
use crate::games::chess::{Chess, Move, fen};
use crate::rules::{Game, Notation};
use crate::text::quoted;

/// Opcodes that cannot be mistaken for a move or a field of FEN, so they end a FEN that lacks its
/// later fields.
const PLAIN_OPCODES: [&str; 7] = ["am", "bm", "dm", "id", "pv", "hmvc", "fmvn"];

/// An opcode, and its operands without their quotes.
type Operation = (String, String);

pub(super) fn read(line: &str) -> Result<Case<Chess>> {
    let line = without_cell_quotes(line);
    let (fen, rest) = split_fen(&line);
    if is_uci(&line, rest) {
        return Record::at(&Chess::default(), &line).map(Case::from);
    }
    let mut state: Chess = fen.parse()?;
    // A backslash before a quote may be the end of a path, and not an escape.
    let Some(tags) = operations(rest, true).or_else(|| operations(rest, false)) else {
        bail!("a quote is never closed in {}", quoted(rest));
    };
    refuse_bare_moves(&tags, &state)?;
    read_counters(&tags, &mut state)?;
    let best = moves(&state, &tags, "bm")?;
    let avoid = moves(&state, &tags, "am")?;
    let win_in = mate_distance(&tags)?;
    Ok(Case { record: Record { tags, ..Record::new(state, Vec::new()) }, best, avoid, win_in })
}

/// Whether the line is written as UCI's `position` takes it.
fn is_uci(line: &str, after_fen: &str) -> bool {
    let starts_with = |text, word: &str| split_word(text).0.eq_ignore_ascii_case(word);
    starts_with(after_fen, "moves")
        || ["position", "fen", "startpos", "moves"].iter().any(|word| starts_with(line, word))
}

/// Refuses moves after the FEN, which would otherwise pass for an unknown operation. An opcode such
/// as `c4` or `D4` is told from a move by what follows it.
fn refuse_bare_moves(operations: &[Operation], state: &Chess) -> Result<()> {
    for (opcode, operands) in operations {
        let (next, _) = split_word(operands);
        let starts_a_line = match state.read_line(opcode).as_deref() {
            Ok([]) => state.read_move(next).is_ok(),
            Ok(&[mv]) => next.is_empty() || state.after(mv).read_line(next).is_ok(),
            _ => false,
        };
        if opcode.matches('/').count() == 7 {
            bail!("{} starts a second position: give each a line", quoted(opcode));
        }
        let word = opcode.trim_end_matches([':', '=']).to_ascii_lowercase();
        if starts_a_line || word == "moves" || (word == "move" && state.read_move(next).is_ok()) {
            bail!(
                "{} starts a line of moves: write the FEN, `moves`, and then only them",
                quoted(opcode)
            );
        }
    }
    Ok(())
}

/// Undoes a spreadsheet's quoting: it saves each cell in quotes, and doubles the quotes within.
fn without_cell_quotes(line: &str) -> String {
    match line.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(cell) => cell.replace("\"\"", "\""),
        None => line.to_owned(),
    }
}

fn read_counters(operations: &[Operation], state: &mut Chess) -> Result<()> {
    if let Some(clock) = operands(operations, "hmvc").last() {
        state.clock = fen::read_counter(Some(clock), "halfmove clock")?;
        state.board.set_halfmove_clock(state.clock.min(100) as u8);
    }
    if let Some(number) = operands(operations, "fmvn").last() {
        let number = fen::read_counter(Some(number), "move number")?;
        state.board.set_fullmove_number(number.max(1));
    }
    Ok(())
}

/// The first word of `text`, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let end = text.find(|letter: char| letter.is_whitespace() || letter == ';');
    text.split_at(end.unwrap_or(text.len()))
}

fn is_plain_opcode(word: &str) -> bool {
    PLAIN_OPCODES.iter().any(|opcode| opcode.eq_ignore_ascii_case(word))
}

/// The FEN that a line starts with, and its operations.
fn split_fen(line: &str) -> (String, &str) {
    let mut fields = Vec::new();
    let mut rest = line;
    while fields.len() < 6 {
        let field = fields.len();
        let (word, after) = split_word(rest);
        let (next, _) = split_word(after);
        // A lone letter before a number is more likely a mistyped counter than an opcode.
        let is_slip = word.len() == 1 && next.parse::<u32>().is_ok();
        let starts_opcode = |letter: char| letter.is_alphabetic() || "[|".contains(letter);
        let is_opcode = word.starts_with(starts_opcode) && !is_slip;
        let is_keyword = is_plain_opcode(word) || word.eq_ignore_ascii_case("moves");
        if word.is_empty() || (field >= 2 && is_keyword) || (field >= 4 && is_opcode) {
            break;
        }
        // Some suites have a dash too many, where the counters would be.
        if field < 4 || word != "-" {
            fields.push(word);
        }
        rest = after;
    }
    (fields.join(" "), rest)
}

/// `None` if a quote is never closed.
fn operations(text: &str, has_escapes: bool) -> Option<Vec<Operation>> {
    let mut operations = Vec::new();
    let mut part = String::new();
    let mut in_quotes = false;
    let mut was_quoted = false;
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        match letter {
            '\\' if in_quotes && has_escapes && rest.starts_with(['"', '\\']) => {
                part.extend(letters.next())
            }
            '"' | '“' | '”' => {
                in_quotes = !in_quotes;
                was_quoted = true;
            }
            _ if !in_quotes
                && (letter == ';' || lacks_semicolon(&part, was_quoted, letter, rest)) =>
            {
                operations.extend(operation(&part));
                part.clear();
                was_quoted = false;
            }
            _ if part.is_empty() && letter.is_whitespace() => {}
            _ => part.push(letter),
        }
    }
    operations.extend(operation(&part));
    (!in_quotes).then_some(operations)
}

/// Whether the space `letter` separates two operations, `part` and the one in `rest`.
fn lacks_semicolon(part: &str, was_quoted: bool, letter: char, rest: &str) -> bool {
    if !letter.is_whitespace() || rest.starts_with(char::is_whitespace) {
        return false;
    }
    // The operands of any other opcode may be free text.
    let has_plain_operands =
        ["am ", "bm ", "dm ", "ce "].iter().any(|opcode| part.starts_with(opcode));
    let (word, after) = split_word(rest);
    let is_opcode = is_plain_opcode(word) || word == "ce" || after.trim_start().starts_with('"');
    let is_comment =
        part.starts_with('c') && part.get(1..2).is_some_and(|digit| digit.parse::<u8>().is_ok());
    let has_one_operand = !is_comment && part.split_whitespace().take(3).count() == 2;
    let is_whole = was_quoted || has_plain_operands || (has_one_operand && is_plain_opcode(word));
    is_whole && is_opcode && !word.starts_with('"')
}

fn operation(text: &str) -> Option<Operation> {
    let text = text.trim();
    let (opcode, operands) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (!opcode.is_empty()).then(|| (opcode.to_owned(), operands.trim().to_owned()))
}

/// The operands of every operation with this opcode.
fn operands<'a>(operations: &'a [Operation], opcode: &str) -> impl Iterator<Item = &'a str> {
    let found = operations.iter().filter(move |(known, _)| known.eq_ignore_ascii_case(opcode));
    found.map(|(_, operands)| operands.as_str())
}

fn words<'a>(operations: &'a [Operation], opcode: &str) -> impl Iterator<Item = &'a str> {
    let is_separator = |letter: char| letter.is_whitespace() || letter == ',';
    operands(operations, opcode).flat_map(move |text| text.split(is_separator))
}

fn moves(state: &Chess, operations: &[Operation], opcode: &str) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for word in words(operations, opcode) {
        // Public suites have slips such as `bm bm Bf4`.
        let is_filler =
            [opcode, "or", "none"].iter().any(|filler| filler.eq_ignore_ascii_case(word));
        if is_filler || is_mate_score(word) {
            continue;
        }
        let Some(word) = move_in(word) else { continue };
        let mv = state.read_move(word).map_err(|error| error.within(opcode))?;
        moves.push(mv);
    }
    Ok(moves)
}

/// As in `#3`, `#-2` or `+M3`.
fn is_mate_score(word: &str) -> bool {
    let number = word.trim_start_matches(['+', '-']).strip_prefix(['#', 'M']);
    number.is_some_and(|number| !number.is_empty())
}

/// The distance to mate, from `dm 3` or from a mate score under `ce` or `bm`.
fn mate_distance(operations: &[Operation]) -> Result<Option<i32>> {
    let marked = operands(operations, "ce").filter(|ce| ce.contains(['M', '#']));
    let among_moves = words(operations, "bm").filter(|word| is_mate_score(word));
    let Some(text) = operands(operations, "dm").chain(marked).chain(among_moves).next() else {
        return Ok(None);
    };
    match text.replace(['M', '#'], "").parse::<i16>().map(i32::from) {
        Ok(moves @ 1..) => Ok(Some(2 * moves - 1)),
        Ok(moves) => Ok(Some(2 * moves)),
        Err(_) => bail!("{} is not a number of moves to mate", quoted(text)),
    }
}
