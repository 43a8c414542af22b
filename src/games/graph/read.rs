//! The two written forms of a graph: JSON, and a line of text a node.

use std::marker::PhantomData;
use std::str::FromStr;

use ahash::AHashMap;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Edge, Graph, Vertex};
use crate::error::bail;
use crate::rules::{Outcome, Side};
use crate::text::{file, quoted, unknown};
use crate::{Error, Result};

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Document {
    version: Option<u32>,
    root: String,
    nodes: Pairs<Written>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
struct Written {
    to_move: u8,
    payoff: Option<f64>,
    fitness: Option<f64>,
    moves: Pairs<String>,
    /// By move. Having any makes this a chance node.
    odds: Pairs<u32>,
    #[serde(skip)]
    line: Option<u64>,
}

/// A JSON object's members in order, repeats included: a map would drop those silently.
#[derive(Default)]
struct Pairs<T>(Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pairs<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Members<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Members<T> {
            type Value = Pairs<T>;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Pairs<T>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Pairs)
            }
        }
        from.deserialize_map(Members(PhantomData))
    }
}

impl FromStr for Graph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let document: Document = if text.trim_start().starts_with(['{', '[']) {
            serde_json::from_str(text).map_err(|it| Error::new(&it).at_line(it.line() as u64))?
        } else {
            read_text(text)?
        };
        file::check_version(document.version, VERSION)?;
        build(&document)
    }
}

/// Each line is `NAME max|min|chance: CHILD...`. A child is a node's name or a payoff, and may have
/// `MOVE=` before it and, under chance, `*ODDS` after it. The first node is the root.
fn read_text(text: &str) -> Result<Document> {
    let (mut version, mut nodes, mut leaves) = (None, Vec::new(), Vec::<(String, Written)>::new());
    for (line, number) in text.lines().zip(1..) {
        let line = line.split('#').next().unwrap_or_default().trim();
        if let Some(stated) = line.strip_prefix("plytree-graph ") {
            version = Some(stated.trim().parse().unwrap_or(0));
        } else if !line.is_empty() {
            let (name, node) = read_node(line).map_err(|error| error.at_line(number))?;
            for (_, target) in &node.moves.0 {
                let payoff = target.parse().ok().filter(|it: &f64| it.is_finite());
                let leaf = Written { payoff, line: Some(number), ..Written::default() };
                leaves.extend(payoff.map(|_| (target.clone(), leaf)));
            }
            nodes.push((name, Written { line: Some(number), ..node }));
        }
    }
    let Some((root, _)) = nodes.first() else { bail!("there are no nodes") };
    let root = root.clone();
    leaves.sort_by(|a, b| a.0.cmp(&b.0));
    leaves.dedup_by(|a, b| a.0 == b.0);
    nodes.extend(leaves);
    Ok(Document { version, root, nodes: Pairs(nodes) })
}

fn read_node(line: &str) -> Result<(String, Written)> {
    let (head, children) = line.split_once(':').unwrap_or(("", ""));
    let [name, kind] = head.split_whitespace().collect::<Vec<_>>()[..] else {
        bail!("cannot read {}: write a node as in \"a max: b c 7\"", quoted(line));
    };
    let kinds = ["max", "min", "chance"];
    let kind = kinds
        .into_iter()
        .find(|it| it.eq_ignore_ascii_case(kind))
        .ok_or_else(|| unknown("kind of node", kind, &kinds))?;
    let mut node = Written { to_move: u8::from(kind == "min"), ..Written::default() };
    for (child, place) in children
        .split(|it: char| it.is_whitespace() || it == ',')
        .filter(|it| !it.is_empty())
        .zip(1..)
    {
        let (child, odds) = child.split_once('*').map_or((child, None), |it| (it.0, Some(it.1)));
        let (mv, target) = child.split_once('=').unwrap_or((child, child));
        // Two leaves may have one payoff, but two moves may not have one name.
        let taken = mv == target && node.moves.0.iter().any(|(known, _)| known == mv);
        let mv = if taken { format!("{mv}/{place}") } else { mv.to_owned() };
        match (kind, odds.map_or(Ok(1), str::parse)) {
            ("chance", Ok(odds)) => node.odds.0.push((mv.clone(), odds)),
            _ if odds.is_some() => bail!("the odds of {mv} must be a whole number, under chance"),
            _ => {}
        }
        node.moves.0.push((mv, target.to_owned()));
    }
    Ok((name.to_owned(), node))
}

fn build(document: &Document) -> Result<Graph> {
    let mut places = AHashMap::new();
    let blame = |name: &str, node: &Written, error: Error| {
        let error = error.within(format!("node {}", quoted(name)));
        node.line.into_iter().fold(error, Error::at_line)
    };
    for (at, (name, node)) in document.nodes.0.iter().enumerate() {
        if places.insert(name.as_str(), at).is_some() {
            return Err(blame(name, node, Error::new("it is defined twice")));
        }
    }
    let vertices =
        document.nodes.0.iter().map(|(name, node)| {
            vertex(name, node, &places).map_err(|error| blame(name, node, error))
        });
    let vertices = vertices.collect::<Result<Vec<_>>>()?;
    let Some(&at) = places.get(document.root.as_str()) else {
        bail!("the root {} is not among the nodes", quoted(&document.root));
    };
    Ok(Graph::new(vertices, at))
}

fn vertex(name: &str, node: &Written, places: &AHashMap<&str, usize>) -> Result<Vertex> {
    let Some(&turn) = Side::BOTH.get(usize::from(node.to_move)) else {
        bail!("to_move is 0 or 1, not {}", node.to_move);
    };
    if node.payoff.is_some() != node.moves.0.is_empty() {
        bail!("it needs either moves or a payoff, and not both");
    }
    let value = node.payoff.or(node.fitness).unwrap_or(0.0);
    if value.fract() != 0.0 || value.abs() > Outcome::WIDEST_MARGIN.into() {
        bail!("{value} is not a whole number within ±32767: scale the values");
    }
    let chance = !node.odds.0.is_empty();
    let mut edges: Vec<Edge> = Vec::new();
    for (mv, target) in &node.moves.0 {
        if mv.is_empty()
            || mv.contains(char::is_whitespace)
            || edges.iter().any(|it| it.name == *mv)
        {
            bail!("the move {} needs a name of one word, unlike the others", quoted(mv));
        }
        let Some(&to) = places.get(target.as_str()) else {
            bail!("the move {} leads to {}, which is not defined", quoted(mv), quoted(target));
        };
        let odds = node.odds.0.iter().find(|(known, _)| known == mv).map_or(0, |it| it.1);
        if chance && (odds == 0 || node.odds.0.len() != node.moves.0.len()) {
            bail!("each move of a chance node, and nothing else, needs odds of 1 or more");
        }
        edges.push(Edge { name: mv.clone(), to, odds: odds.max(1) });
    }
    let chance = chance && !edges.is_empty();
    Ok(Vertex { name: name.to_owned(), turn, chance, edges, value: value as i32 })
}
