//! A graph as a line of text a node.
//!
//! Each line is `NAME max|min|chance: CHILD...`. A child is a node's name or a payoff, and may have
//! `MOVE=` before it and, under chance, `*ODDS` after it. The first node is the root.

use std::collections::BTreeMap;

use ahash::AHashSet;

use super::build::{Builder, in_node, refuse_name};
use super::shape::Label;
use super::{Graph, VERSION};
use crate::error::bail;
use crate::rules::Side;
use crate::text::{file, quoted, unknown};
use crate::{Error, Result};

const HEADER: &str = "plytree-graph";
const KINDS: [&str; 3] = ["max", "min", "chance"];

/// One line of the file.
struct Node<'a> {
    line: u64,
    name: &'a str,
    kind: &'static str,
    /// All that follows the colon, with any comment.
    body: &'a str,
}

struct Child<'a> {
    name: &'a str,
    target: &'a str,
    odds: Option<&'a str>,
}

/// The number that a leaf's name stands for.
pub(super) fn payoff(name: &str) -> Option<f64> {
    let number = match name.strip_prefix(['−', '–']) {
        Some(digits) => -digits.parse::<f64>().ok()?,
        None => name.parse().ok()?,
    };
    number.is_finite().then_some(number)
}

/// The text is gone through three times, for its nodes, leaves and moves, so no copy of it is held.
pub(super) fn read(text: &str) -> Result<Graph> {
    let mut builder = Builder::default();
    for node in nodes(text) {
        let node = node?;
        builder.declare(node.name).map_err(|error| node.blame(error))?;
    }
    // Each payoff, and the line where it first comes.
    let mut leaves = BTreeMap::new();
    for node in nodes(text).flatten() {
        for child in children(node.without_comment(&builder)) {
            if let Some(value) = payoff(child.target) {
                leaves.entry(child.target).or_insert((value, node.line));
            }
        }
    }
    for (name, (value, line)) in leaves {
        declare_leaf(&mut builder, name, value)
            .map_err(|error| in_node(name)(error).at_line(line))?;
    }
    for (node, at) in nodes(text).flatten().zip(0..) {
        node.describe(&mut builder, at).map_err(|error| node.blame(error))?;
    }
    let Some(root) = nodes(text).flatten().next() else { bail!("there are no nodes") };
    builder.finish(root.name)
}

fn declare_leaf<'a>(builder: &mut Builder<'a>, name: &'a str, value: f64) -> Result<()> {
    if builder.has(name) {
        bail!("it could be the node or a payoff: give the node a name that is no number");
    }
    let at = builder.declare(name)?;
    builder.describe(at, Side::First, false, value)
}

fn nodes(text: &str) -> impl Iterator<Item = Result<Node<'_>>> {
    text.lines().zip(1..).filter_map(|(text, line)| {
        Node::read(text.trim(), line).map_err(|error| error.at_line(line)).transpose()
    })
}

fn children(body: &str) -> impl Iterator<Item = Child<'_>> {
    let words = body.split(|it: char| it.is_whitespace() || it == ',');
    words.filter(|word| !word.is_empty()).map(|word| {
        let (word, odds) = word.split_once('*').map_or((word, None), |it| (it.0, Some(it.1)));
        let (name, target) = word.split_once('=').unwrap_or((word, word));
        Child { name, target, odds }
    })
}

impl<'a> Node<'a> {
    /// `None` for a line that holds no node.
    fn read(text: &'a str, line: u64) -> Result<Option<Self>> {
        let uncommented = text.split('#').next().unwrap_or_default();
        let (first, rest) =
            uncommented.split_once(char::is_whitespace).unwrap_or((uncommented, ""));
        if first.is_empty() {
            return Ok(None);
        }
        if first.eq_ignore_ascii_case(HEADER) {
            return file::check_written_version(&rest, VERSION).map(|()| None);
        }
        let (head, body) = text.split_once(':').unwrap_or(("", ""));
        let [name, kind] = head.split_whitespace().take(3).collect::<Vec<_>>()[..] else {
            bail!("cannot read {}: write a node as in \"a max: b c 7\"", quoted(text));
        };
        let known = KINDS.into_iter().find(|it| it.eq_ignore_ascii_case(kind));
        let kind = known.ok_or_else(|| unknown("kind of node", kind, &KINDS))?;
        Ok(Some(Self { line, name, kind, body }))
    }

    fn blame(&self, error: Error) -> Error {
        in_node(self.name)(error).at_line(self.line)
    }

    /// A `#` starts a comment, unless it is within the name of a move or of a node.
    fn without_comment(&self, builder: &Builder) -> &'a str {
        let mut start = 0;
        for word in self.body.split_inclusive(|it: char| it.is_whitespace() || it == ',') {
            if let Some(at) = word.find('#') {
                let is_named = |child: Child| {
                    !child.target.contains('#') && child.name.contains('#')
                        || builder.has(child.target)
                };
                let follows_odds = word[..at].contains('*');
                if at == 0 || follows_odds || !children(word).all(is_named) {
                    return &self.body[..start + at];
                }
            }
            start += word.len();
        }
        self.body
    }

    fn describe(&self, builder: &mut Builder, at: u32) -> Result<()> {
        let body = self.without_comment(builder);
        check_commas(body)?;
        let is_chance = self.kind == "chance";
        let turn = if self.kind == "min" { Side::Second } else { Side::First };
        builder.describe(at, turn, is_chance, 0.0)?;
        let mut taken = AHashSet::new();
        for Child { name, target, odds } in children(body) {
            let odds = match odds.map(str::parse) {
                None => 1,
                Some(Ok(odds)) if is_chance => odds,
                _ => bail!("the odds of {} must be a whole number, under chance", quoted(name)),
            };
            // Two leaves may have one payoff, but two moves may not have one name.
            let label = match taken.insert(name) {
                true => Label::Named(name),
                false if name == target => Label::Numbered,
                false => return refuse_name(name),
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

/// A comma parts children. Refuses one that looks like part of a number instead: before a zero, as
/// in `1,000`, or on a line whose other children are parted by spaces, as in `1,500 200`.
fn check_commas(body: &str) -> Result<()> {
    let is_spaced = body.split_whitespace().nth(1).is_some();
    let is_listed = body.split_whitespace().any(|word| word.ends_with(','));
    for word in body.split_whitespace() {
        let number = word.rsplit(['=', '*']).next().unwrap_or(word).trim_end_matches(',');
        let Some((whole, rest)) = number.split_once(',') else { continue };
        let groups = || rest.split(',');
        let is_digits =
            |group: &str| !group.is_empty() && group.bytes().all(|it| it.is_ascii_digit());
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
