//! Quiescence search (Shannon 1950).
//!
//! A fitness taken in the middle of an exchange misleads. So past the horizon the side to move may
//! stand pat on its fitness or try its noisy moves, until the position is quiet.

use plytree::fitness::{Score, Window};
use plytree::rules::Game;
use plytree::search::toolkit::{Search, Step};
use plytree::search::{Cutoff, Ruling};
use plytree::tree::Node;

/// Guards the stack against a game whose noisy moves never run out.
const DEEPEST_PLY: u32 = 400;

/// Follows noisy moves past the horizon.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, toolkit::Quiescence};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default()).play_line("e4 e5 Nf3 Nc6")?;
/// let request = Request::new().depth(1);
/// let without = Exact::alphabeta().search(&tree, &request)?;
/// let with = Exact::alphabeta().with(Quiescence::new()).search(&tree, &request)?;
/// // One ply sees Nxe5 win a pawn, and not that it loses the knight.
/// assert!(with.score < without.score);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct Quiescence {
    evades: bool,
    skips_losses: bool,
    delta: Option<i32>,
}

impl Quiescence {
    /// It tries every noisy move, and may stand pat even in check.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether a side in check must try its moves, and may not stand pat.
    #[must_use]
    pub fn evasions(self, on: bool) -> Self {
        Self { evades: on, ..self }
    }

    /// Whether to skip moves that lose their [exchange](Game::exchange_value).
    #[must_use]
    pub fn see(self, on: bool) -> Self {
        Self { skips_losses: on, ..self }
    }

    /// Delta pruning: with `see`, also skips a move if its exchange value plus `margin`, in
    /// hundredths of a unit, cannot lift the fitness to alpha.
    #[must_use]
    pub fn delta(self, margin: Option<i32>) -> Self {
        Self { delta: margin, ..self }
    }

    /// The score of a visited node that has no verdict.
    fn quiesce<G: Game>(&self, search: &Search<G>, node: &Node<G>, mut window: Window) -> Score {
        let run = search.run();
        let state = node.state();
        let is_within_reach = node.ply() < DEEPEST_PLY;
        let is_evading = self.evades && is_within_reach && state.in_check();

        // 1. Stand pat.
        let stand = if is_evading { None } else { Some(run.guess(node)) };
        let mut best = stand.unwrap_or(-Score::INFINITY);
        if best >= window.beta || !is_within_reach {
            return best;
        }

        let mut children = node.children();
        if !is_evading {
            children.skip_quiet();
        }
        let mut tried = 0;
        while let Some(child) = &children.next() {
            let Some(mv) = child.last_move() else { continue };

            // 2. Once a side is known to survive, only a move that wins its exchange is likely to
            //    do better.
            if self.skips_losses && !best.is_proven() {
                if is_evading && !state.is_noisy(mv) {
                    run.show_ruling(child, "Quiescence (a quiet evasion)", Ruling::Skipped);
                    continue;
                }
                let exchange = state.exchange_value(mv);
                if exchange < 0 {
                    run.show_ruling(child, "Quiescence (see)", Ruling::Skipped);
                    continue;
                }
                if let Some(hope) = self.hope(search, stand, exchange)
                    && hope <= window.alpha
                {
                    run.show_ruling(child, "Quiescence (delta)", Ruling::Skipped);
                    best = best.max(hope);
                    continue;
                }
            }

            // 3. Alpha-beta, with no depth.
            window.alpha = window.alpha.max(best);
            let score = child.negamax(window, |window| self.visit(search, child, window));
            best = best.max(score);
            tried += 1;
            if run.stopped() {
                break;
            }
            if best >= window.beta {
                run.cutoff(node, Cutoff::Move(mv), tried);
                break;
            }
        }
        if best == -Score::INFINITY { run.guess(node) } else { best }
    }

    #[inline(always)]
    fn visit<G: Game>(&self, search: &Search<G>, node: &Node<G>, window: Window) -> Score {
        search.run().visit(node, window, || match search.verdict(node) {
            Some(score) => score,
            None => self.quiesce(search, node, window),
        })
    }

    /// The most that a move which wins `exchange` is expected to score.
    #[inline(always)]
    fn hope<G: Game>(
        &self,
        search: &Search<G>,
        stand: Option<Score>,
        exchange: i32,
    ) -> Option<Score> {
        let gain = exchange.saturating_add(self.delta?);
        Some(stand?.offset(search.scale().points(gain)))
    }
}

impl<G: Game> Step<G> for Quiescence {
    #[inline(always)]
    fn horizon(&self, search: &Search<G>, node: &Node<G>, window: Window) -> Option<Score> {
        Some(self.quiesce(search, node, window))
    }
}
