//! The games that `--game` knows: the shipped ones, and a graph in a file.

use super::app::App;
use super::output::remark;
use crate::games::{Catalogue, Graph};
use crate::rules::Notation;
use crate::search::Registry;
use crate::text::quoted;
use crate::{Error, Result};

/// The most nodes that a warning names.
const MOST_NAMES: usize = 10;

/// Loads a graph. An unreachable node gets only a warning, since `--position` may start from it.
fn load_graph(path: &str) -> Result<Graph> {
    let graph = Graph::load(path)?;
    let unreachable = graph.unreachable();
    if !unreachable.is_empty() {
        let mut names: Vec<String> =
            unreachable.iter().take(MOST_NAMES).map(|it| quoted(it)).collect();
        if unreachable.len() > MOST_NAMES {
            names.push(format!("{} more", unreachable.len() - MOST_NAMES));
        }
        let root = quoted(&graph.write_position().unwrap_or_default());
        remark(format!(
            "warning: {path}: the root is {root}, which leaves unreachable {}: \
             put the root first, or name it with --position",
            names.join(", ")
        ));
    }
    Ok(graph)
}

impl App {
    /// A command line with [every game that plytree ships](Catalogue::shipped), and with
    /// `file:PATH`. Chess is the default.
    pub fn with_shipped_games() -> Self {
        let files = Catalogue::new().any_game("file:PATH", Registry::new(), |path| match path {
            "" => Err(Error::new("name the file, as in --game file:tree.json")),
            _ => load_graph(path),
        });
        Self { games: Catalogue::shipped().followed_by(files) }
    }
}
