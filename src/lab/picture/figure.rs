//! One node of a picture.

use serde::Serialize;

/// What became of a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Unmade,
    Generated,
    Evaluated,
    Reused,
    Cut,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct Figure {
    pub(super) label: String,
    pub(super) kind: Kind,
    /// For the side to move at the root, as is the window in `note`.
    pub(super) score: String,
    pub(super) note: String,
    pub(super) best: bool,
    /// Its place in the order of first visits.
    pub(super) step: usize,
    pub(super) visits: u32,
    pub(super) board: String,
    pub(super) criteria: String,
    pub(super) children: Vec<usize>,
    /// Children that did not fit.
    pub(super) hidden: usize,
}

impl Figure {
    pub(super) fn blank(kind: Kind) -> Self {
        let (label, score, note, board, criteria, children) = Default::default();
        Self {
            label,
            kind,
            score,
            note,
            best: false,
            step: 0,
            visits: 0,
            board,
            criteria,
            children,
            hidden: 0,
        }
    }
}
