//! Null-move pruning (Beal 1989; Donninger 1993).
//!
//! Having the move is nearly always worth something. So if a shallow search reaches beta even after
//! handing over the turn, a real move would too.

use plytree::search::toolkit::{Cut, Frame, Search, Step};
use plytree::search::{Cutoff, Depth};
use plytree::{Game, Result, Spec, Window};

/// Cuts off a node where even handing over the turn reaches beta. It needs [`Game::null_move`].
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::NullMove};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default()).play_line("e4 e5 Nf3 Nc6")?;
/// let request = Request::new().depth(5);
/// let without = Exact::pvs().search(&tree, &request)?;
/// let with = Exact::pvs().with(NullMove::new()).search(&tree, &request)?;
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct NullMove {
    least_depth: u8,
    /// The base reduction, including the ply of the null move itself.
    plies: u8,
    /// The depth divided by this is added to the reduction.
    divisor: u8,
    /// The reduction also grows by a ply for each lead of this many hundredths of a unit over beta.
    lead: i32,
    pub(super) most_for_lead: u8,
}

impl Default for NullMove {
    fn default() -> Self {
        Self::new()
    }
}

impl NullMove {
    /// With the constants of `strong`.
    pub fn new() -> Self {
        Self { least_depth: 3, plies: 4, divisor: 4, lead: 200, most_for_lead: 3 }
    }

    /// Reads the keys `null-depth`, `null-plies`, `null-divisor`, `null-lead` and
    /// `null-lead-plies`.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            least_depth: spec.number("null-depth", self.least_depth, 1..=64)?,
            plies: spec.number("null-plies", self.plies, 1..=16)?,
            divisor: spec.number("null-divisor", self.divisor, 1..=64)?,
            lead: spec.number("null-lead", self.lead, 1..=2000)?,
            most_for_lead: spec.number("null-lead-plies", self.most_for_lead, 0..=16)?,
        })
    }

    #[inline]
    fn reduced(&self, depth: Depth, leads: i32) -> Depth {
        let for_lead = leads.min(self.most_for_lead.into()) as u8;
        depth - self.plies - depth.0 / self.divisor - for_lead
    }
}

impl<G: Game> Step<G> for NullMove {
    #[inline(always)]
    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        let beta = frame.window().beta;
        if frame.is_principal() || beta.is_proven() || frame.depth() < Depth(self.least_depth) {
            return None;
        }
        // Two null moves in a row would only lose depth. And in a search that excludes a move, a
        // null move says nothing about the other moves.
        if frame.node().last_move().is_none() || frame.excluded().is_some() {
            return None;
        }
        let lead = frame.estimate()?.get() - beta.get();
        if lead < 0 {
            return None;
        }

        let child = frame.node().null_child()?;
        let leads = lead / search.scale().points(self.lead).max(1);
        let depth = self.reduced(frame.depth(), leads);
        let score = search.probe_child(&child, depth, Window::at_least(beta));
        if score < beta {
            return None;
        }
        // A win that needs an illegal move proves nothing.
        let score = if score.is_proven() { beta } else { score };
        Some(Cut::guess(score).because(Cutoff::NullMove))
    }
}
