//! Two searches of one position, as one tree.

use super::figure::{Figure, Kind, attach};
use super::trace::Trace;
use crate::Result;
use crate::error::bail;
use crate::text::units::{show_count, show_many};

impl Trace {
    /// Merges this search, A, with `other`, B, marking the nodes that only one of them visited. A
    /// subtree in which both visited the same nodes is collapsed to its top node. Only the traces
    /// are compared, so a node that either trace had no room for is left out.
    ///
    /// ```
    /// use plytree::search::{Registry, Request};
    /// use plytree::{Tree, games::Othello, lab::Trace};
    ///
    /// let trace = |spec| {
    ///     let contender = Registry::new().contender(spec, &Tree::new(Othello::default()))?;
    ///     Trace::of_search(&contender, &Request::new().depth(2), 1000)
    /// };
    /// let difference = trace("minimax")?.difference(&trace("alphabeta")?)?;
    /// assert!(difference.to_text().contains("(only A)"));
    /// assert!(!difference.to_text().contains("(only B)"));
    /// # Ok::<(), plytree::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the searches start from different positions.
    pub fn difference(&self, other: &Self) -> Result<Self> {
        let hash = |trace: &Self| trace.figures[0].portrait.as_ref().map(|it| it.hash.clone());
        if hash(self) != hash(other) {
            bail!("a difference needs two searches of one position");
        }
        let mut merger = Merger {
            sides: [&self.figures, &other.figures],
            figures: Vec::new(),
            counts: Counts::default(),
        };
        merger.figures.push(merger.shared([0, 0]));
        merger.merge_below(0, [0, 0]);

        let Merger { mut figures, counts, .. } = merger;
        for (step, figure) in figures.iter_mut().enumerate() {
            figure.step = step;
        }
        let name = format!("A is {}, and B is {}", self.name, other.name);
        let pass = self.pass.map_or(String::new(), |pass| format!(" in pass {pass}"));
        let [first, second] = counts.alone.map(show_count);
        let both = show_many(counts.both, "node");
        let is_whole = self.omitted.is_empty() && other.omitted.is_empty();
        let part = if is_whole { "" } else { "of the nodes drawn, " };
        Ok(Self {
            title: format!(
                "{name}{pass}: {part}both visit {both}, only A {first}, and only B {second}"
            ),
            omitted: if is_whole { "" } else { "Deeper nodes are left out." }.into(),
            figures,
            name,
            pass: self.pass,
            provenance: self.provenance.clone(),
        })
    }
}

#[derive(Default, Clone, Copy)]
struct Counts {
    both: u64,
    alone: [u64; 2],
}

struct Merger<'a> {
    sides: [&'a [Figure]; 2],
    figures: Vec<Figure>,
    counts: Counts,
}

impl<'a> Merger<'a> {
    /// The figure of a node that both searches visited, given its index in each trace.
    fn shared(&self, [first, second]: [usize; 2]) -> Figure {
        let (first, second) = (&self.sides[0][first], &self.sides[1][second]);
        let score = if first.score == second.score {
            first.score.clone()
        } else {
            format!("{} | {}", first.score, second.score)
        };
        let note = if first.note == second.note {
            first.note.clone()
        } else {
            attributed([&first.note, &second.note])
        };
        let hidden = first.hidden.min(second.hidden);
        Figure { score, note, hidden, best: first.best || second.best, ..copy(first, Kind::Both) }
    }

    /// Adds what is below the shared figure `at`.
    fn merge_below(&mut self, at: usize, places: [usize; 2]) {
        self.counts.both += 1;
        let before = self.counts;
        for side in 0..2 {
            for &child in &self.sides[side][places[side]].children {
                self.merge_child(at, places, side, child);
            }
        }

        let below = self.counts.both - before.both;
        let is_whole = self.figures[at..].iter().all(|figure| figure.hidden == 0);
        if self.counts.alone == before.alone && below > 0 && is_whole {
            self.figures.truncate(at + 1);
            let figure = &mut self.figures[at];
            figure.children.clear();
            let joint = if figure.note.is_empty() { "" } else { "; " };
            figure.note +=
                &format!("{joint}both visit the same {} below", show_many(below, "node"));
        }
    }

    /// Adds one `side`'s `child` of the shared figure `at`, unless it was already added from the
    /// other side.
    fn merge_child(&mut self, at: usize, places: [usize; 2], side: usize, child: usize) {
        let own = &self.sides[side][child];
        if !own.was_visited() {
            return;
        }
        let others = self.sides[1 - side];
        let others_parent = &others[places[1 - side]];
        let twin = others_parent.children.iter().copied().find(|&it| others[it].label == own.label);
        match twin {
            Some(twin) if others[twin].was_visited() && side == 0 => {
                let figure = self.shared([child, twin]);
                let place = attach(&mut self.figures, at, figure);
                self.merge_below(place, [child, twin]);
            }
            Some(twin) if others[twin].was_visited() => {}
            // The other search may have visited the node, but had no room to draw it.
            None if others_parent.hidden > 0 => self.figures[at].hidden += 1,
            _ => {
                let place = self.add_alone(at, side, child);
                if let Some(why_not) =
                    twin.map(|twin| &others[twin].note).filter(|it| !it.is_empty())
                {
                    let notes = if side == 0 { [&own.note, why_not] } else { [why_not, &own.note] };
                    self.figures[place].note = attributed(notes);
                }
            }
        }
    }

    /// Adds a subtree that only one `side` visited, and gives the place of its top.
    fn add_alone(&mut self, parent: usize, side: usize, top: usize) -> usize {
        let figures: &'a [Figure] = self.sides[side];
        let kind = [Kind::First, Kind::Second][side];
        let place = attach(&mut self.figures, parent, copy(&figures[top], kind));
        self.counts.alone[side] += 1;
        for &child in figures[top].children.iter().filter(|&&child| figures[child].was_visited()) {
            self.add_alone(place, side, child);
        }
        place
    }
}

/// A copy of `figure`, with no children yet.
fn copy(figure: &Figure, kind: Kind) -> Figure {
    Figure { kind, visits: 0, children: Vec::new(), ..figure.clone() }
}

/// Joins A's note and B's, each under its letter. An empty note is left out.
fn attributed(notes: [&String; 2]) -> String {
    let said = ["A", "B"].into_iter().zip(notes).filter(|(_, note)| !note.is_empty());
    said.map(|(side, note)| format!("{side}: {note}")).collect::<Vec<_>>().join(". ")
}
