//! A graph as text, with one line for each node.
//!
//! Each line is `NAME max|min|chance: CHILD...`. A child is a node's name or a payoff, and may have
//! `MOVE=` before it and, under chance, `*ODDS` after it. The first node is the root. In a game with
//! seats, a seat's number takes the place of `max` or `min`.

use std::collections::BTreeMap;

use ahash::HashSet;

use super::build::{Builder, in_node, refuse_repeated_move};
use super::shape::Label;
use super::{Graph, VERSION, tuples};
use crate::error::bail;
use crate::rules::Seat;
use crate::text::{file, quoted, unknown};
use crate::{Error, Result};

const HEADER: &str = "plytree-graph";
pub(super) const EXAMPLE: &str = "\"a max: b c 7\"";
const KINDS: [&str; 3] = ["max", "min", "chance"];

/// One line of the file.
struct Node<'a> {
    line: u64,
    name: &'a str,
    kind: &'a str,
    /// All that follows the colon, with any comment.
    body: &'a str,
}

struct Child<'a> {
    name: &'a str,
    target: &'a str,
    odds: Option<&'a str>,
}

struct Leaf {
    payoffs: Vec<f64>,
    /// The line on which the leaf first appears.
    line: u64,
}

/// The number that a leaf's name stands for.
pub(super) fn payoff(name: &str) -> Option<f64> {
    let number = match name.strip_prefix(['−', '–']) {
        Some(digits) => -digits.parse::<f64>().ok()?,
        None => name.parse().ok()?,
    };
    number.is_finite().then_some(number)
}

/// The numbers that a leaf's name stands for: one, or in a game that `has_seats` one for each.
pub(super) fn payoffs(name: &str, has_seats: bool) -> Option<Vec<f64>> {
    name.split(|letter| has_seats && letter == '/').map(payoff).collect()
}

pub(super) fn read(text: &str) -> Result<Graph> {
    let Some((players, line)) = tuples::players(text)? else {
        return read_nodes(text, Builder::default());
    };
    let builder = Builder::new(Some(players)).map_err(|error| error.at_line(line))?;
    read_nodes(&tuples::as_words(text)?, builder)
}

/// Makes three passes over the text, for its nodes, leaves and moves, so that no copy is held.
fn read_nodes<'a>(text: &'a str, mut builder: Builder<'a>) -> Result<Graph> {
    for node in nodes(text) {
        let node = node?;
        builder.declare(node.name).map_err(|error| node.blame(error))?;
    }
    for (name, leaf) in leaves(text, &builder) {
        declare_leaf(&mut builder, name, &leaf.payoffs)
            .map_err(|error| in_node(name)(error).at_line(leaf.line))?;
    }
    for (node, at) in nodes(text).flatten().zip(0..) {
        node.describe(&mut builder, at).map_err(|error| node.blame(error))?;
    }
    let Some(root) = nodes(text).flatten().next() else { bail!("there are no nodes") };
    builder.finish(root.name)
}

/// The children that are written as payoffs, by name.
fn leaves<'a>(text: &'a str, builder: &Builder) -> BTreeMap<&'a str, Leaf> {
    let mut leaves = BTreeMap::new();
    for node in nodes(text).flatten() {
        for child in children(node.without_comment(builder)) {
            if let Some(payoffs) = payoffs(child.target, builder.seats().is_some()) {
                leaves.entry(child.target).or_insert(Leaf { payoffs, line: node.line });
            }
        }
    }
    leaves
}

fn declare_leaf<'a>(builder: &mut Builder<'a>, name: &'a str, payoffs: &[f64]) -> Result<()> {
    if builder.has(name) {
        bail!("it could be the node or a payoff: give the node a name that is no number");
    }
    let at = builder.declare(name)?;
    builder.describe(at, Seat::FIRST, false, payoffs)
}

fn nodes(text: &str) -> impl Iterator<Item = Result<Node<'_>>> {
    text.lines().zip(1..).filter_map(|(text, line)| {
        Node::read(text.trim(), line).map_err(|error| error.at_line(line)).transpose()
    })
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

fn children(body: &str) -> impl Iterator<Item = Child<'_>> {
    body.split(is_separator).filter(|word| !word.is_empty()).map(Child::read)
}

impl<'a> Child<'a> {
    fn read(word: &'a str) -> Self {
        let (word, odds) = match word.split_once('*') {
            Some((word, odds)) => (word, Some(odds)),
            None => (word, None),
        };
        let (name, target) = word.split_once('=').unwrap_or((word, word));
        Self { name, target, odds }
    }

    /// Whether its `#` is within the name of its move or of a known node.
    fn is_named_with_hash(&self, builder: &Builder) -> bool {
        let is_in_move = self.name.contains('#') && !self.target.contains('#');
        is_in_move || builder.has(self.target)
    }
}

impl<'a> Node<'a> {
    /// `None` for a line that holds no node.
    fn read(text: &'a str, line: u64) -> Result<Option<Self>> {
        let uncommented = text.split('#').next().unwrap_or_default();
        let (first, rest) =
            uncommented.split_once(char::is_whitespace).unwrap_or((uncommented, ""));
        if first.is_empty() || tuples::players_in(text).is_some() {
            return Ok(None);
        }
        if first.eq_ignore_ascii_case(HEADER) {
            file::check_written_version(&rest, VERSION)?;
            return Ok(None);
        }

        let (head, body) = text.split_once(':').unwrap_or(("", ""));
        let words: Vec<&str> = head.split_whitespace().take(3).collect();
        let [name, kind] = words[..] else {
            let leaf = "a leaf goes in its parent's line, as 7 or d=7";
            bail!("cannot read {}: write a node as in {EXAMPLE}; {leaf}", quoted(text));
        };
        Ok(Some(Self { line, name, kind, body }))
    }

    fn blame(&self, error: Error) -> Error {
        in_node(self.name)(error).at_line(self.line)
    }

    /// A `#` starts a comment, unless it is within the name of a move or of a node.
    fn without_comment(&self, builder: &Builder) -> &'a str {
        let mut start = 0;
        for word in self.body.split_inclusive(is_separator) {
            if let Some(at) = word.find('#') {
                let follows_odds = word[..at].contains('*');
                let is_in_name = children(word).all(|child| child.is_named_with_hash(builder));
                if at == 0 || follows_odds || !is_in_name {
                    return &self.body[..start + at];
                }
            }
            start += word.len();
        }
        self.body
    }

    /// The seat that moves here, or `None` at a chance node.
    fn mover(&self, seats: Option<usize>) -> Result<Option<Seat>> {
        let kind = self.kind.to_lowercase();
        match (kind.as_str(), kind.parse::<usize>(), seats) {
            ("chance", ..) => Ok(None),
            ("max", _, None) => Ok(Some(Seat::FIRST)),
            ("min", _, None) => Ok(Some(Seat::new(1))),
            (_, Ok(_), None) => bail!("a numbered seat needs a line such as \"players 3\""),
            (_, Err(_), None) => Err(unknown("kind of node", self.kind, &KINDS)),
            (_, Ok(number), Some(seats)) if (1..=seats).contains(&number) => {
                Ok(Some(Seat::new(number - 1)))
            }
            (.., Some(seats)) => {
                bail!("{} is not a seat from 1 to {seats}, or chance", quoted(self.kind))
            }
        }
    }

    fn describe(&self, builder: &mut Builder, at: u32) -> Result<()> {
        let mover = self.mover(builder.seats())?;
        let body = self.without_comment(builder);
        check_commas(body)?;
        let is_chance = mover.is_none();
        builder.describe(at, mover.unwrap_or_default(), is_chance, &[])?;

        let mut taken = HashSet::default();
        for Child { name, target, odds } in children(body) {
            let odds = match odds.map(str::parse) {
                None => 1,
                Some(Ok(odds)) if is_chance => odds,
                _ => bail!("the odds of {} must be a whole number, under chance", quoted(name)),
            };
            // Two leaves may have the same payoff, but two moves may not have the same name.
            let is_new = taken.insert(name);
            let label = if is_new {
                Label::Named(name)
            } else if name == target {
                Label::Numbered
            } else {
                return refuse_repeated_move(name);
            };
            if !builder.has(target) && self.body.contains(&format!("{target}#")) {
                bail!("{} is not defined, with or without what follows its #", quoted(target));
            }
            builder.add_move(at, label, target, odds)?;
        }
        if taken.is_empty() {
            bail!("it has no moves: write a leaf as its payoff, in its parent's line");
        }
        Ok(())
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Refuses a comma that looks like part of a number and not a separator of children: before a zero,
/// as in `1,000`, or on a line whose other children are separated by spaces, as in `1,500 200`.
fn check_commas(body: &str) -> Result<()> {
    let is_spaced = body.split_whitespace().nth(1).is_some();
    let is_listed = body.split_whitespace().any(|word| word.ends_with(','));
    for word in body.split_whitespace() {
        let number = word.rsplit(['=', '*']).next().unwrap_or(word).trim_end_matches(',');
        let Some((whole, rest)) = number.split_once(',') else { continue };
        let groups = || rest.split(',');
        if payoff(whole).is_none() || !groups().all(is_digits) {
            continue;
        }
        let has_thousands = groups().all(|group| group.len() == 3);
        let has_padding = has_thousands && groups().any(|group| group.starts_with('0'));
        let has_decimals = groups().count() == 1 && !is_listed;
        if has_padding || (is_spaced && (has_thousands || has_decimals)) {
            bail!(
                "{} could be one number or several: write a whole number with no comma in it, \
                 or put a space after the comma",
                quoted(number)
            );
        }
    }
    Ok(())
}
