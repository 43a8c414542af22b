//! One node of a picture.

use serde::Serialize;

use super::portrait::{Portrait, Role};
use crate::text::printable;

/// What became of a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Unmade,
    Generated,
    Evaluated,
    Reused,
    Cut,
    Skipped,
    /// Hidden by a view.
    Hidden,
    /// In a difference: visited by both searches, or by one alone.
    Both,
    First,
    Second,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct Figure {
    pub(super) label: String,
    pub(super) kind: Kind,
    /// From the view of the side to move at the root, as is the window in `note`.
    pub(super) score: String,
    pub(super) note: String,
    pub(super) best: bool,
    /// Its place in the order of first visits.
    pub(super) step: usize,
    pub(super) visits: u32,
    /// Neither is known of a node that was never made.
    pub(super) role: Option<Role>,
    pub(super) portrait: Option<Portrait>,
    pub(super) children: Vec<usize>,
    /// Children that did not fit.
    pub(super) hidden: usize,
}

impl Figure {
    pub(super) fn was_visited(&self) -> bool {
        !matches!(self.kind, Kind::Unmade | Kind::Skipped | Kind::Hidden)
    }

    pub(super) fn blank(kind: Kind) -> Self {
        Self {
            label: String::new(),
            kind,
            score: String::new(),
            note: String::new(),
            best: false,
            step: 0,
            visits: 0,
            role: None,
            portrait: None,
            children: Vec::new(),
            hidden: 0,
        }
    }
}

impl Kind {
    /// Whether the figure stands for a move to a node that the search never had.
    pub(super) fn is_absent(self) -> bool {
        matches!(self, Self::Unmade | Self::Hidden)
    }
}

pub(super) struct Style {
    pub(super) name: &'static str,
    pub(super) fill: &'static str,
    pub(super) outline: &'static str,
}

/// Each kind's name, fill and outline, in the order of [`Kind`].
const KINDS: [(Kind, &str, &str, &str); 10] = [
    (Kind::Unmade, "never generated", "#ffffff", "#aaaaaa"),
    (Kind::Generated, "generated", "#eeeeee", "#777777"),
    (Kind::Evaluated, "evaluated", "#d3e7fa", "#0072b2"),
    (Kind::Reused, "reused", "#d2f2e4", "#009e73"),
    (Kind::Cut, "cut off", "#fde0cf", "#d55e00"),
    (Kind::Skipped, "skipped", "#fff6cc", "#b38600"),
    (Kind::Hidden, "hidden by the view", "#f3e6f0", "#cc79a7"),
    (Kind::Both, "both", "#eeeeee", "#777777"),
    (Kind::First, "only A", "#d3e7fa", "#0072b2"),
    (Kind::Second, "only B", "#fde0cf", "#d55e00"),
];

pub(super) const BEST: &str = "#6a1b9a";

impl Figure {
    pub(super) fn caption(&self) -> String {
        let hidden =
            if self.hidden > 0 { format!(" [{} left out]", self.hidden) } else { String::new() };
        printable(format!("{} {}", self.label, self.score).trim_end()) + &hidden
    }

    pub(super) fn style(&self) -> Style {
        let (_, name, fill, outline) = KINDS[self.kind as usize];
        Style { name, fill, outline: if self.best { BEST } else { outline } }
    }
}

/// Adds `child` below the figure at `parent`, and gives its place.
pub(super) fn attach(figures: &mut Vec<Figure>, parent: usize, child: Figure) -> usize {
    let place = figures.len();
    figures.push(child);
    figures[parent].children.push(place);
    place
}
