//! A digest of how a player behaves. A name is not enough, because it stays the same when the
//! player's code is edited and rebuilt.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::digest::{self, Digest};
use crate::Result;
use crate::book::Record;
use crate::player::{Decision, Player};
use crate::rules::{Notation, Rng};
use crate::search::{Contender, Limits, Report, Request, Stop};

/// The plies of random play, after the opening, at which a player is asked for a move.
const PROBE_PLIES: [usize; 8] = [0, 1, 2, 5, 9, 14, 21, 30];
/// Timed play is not reproducible, so a timed player is probed under these node limits instead.
const NODES_FOR_TIME: [u64; 2] = [100, 5000];
/// A player that takes longer than this over those nodes is not probed again.
const PATIENCE: Duration = Duration::from_secs(1);
/// The largest transposition table for a probe. A larger one is slow to clear, and changes little
/// in so few searches.
const LARGEST_TABLE: usize = 16 << 20;
/// The kind of digest that is used when no probe is reproducible.
const PROGRAM: &str = "program";

/// Digests of one player, by kind. A slow machine may compute fewer kinds than a fast machine.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::lab) struct Fingerprint(BTreeMap<String, String>);

impl Fingerprint {
    /// A digest of the strategy's answers at a few positions after `opening`, under its own limits
    /// or those of `request`. If the answers are not reproducible, the running program is digested
    /// instead, so any rebuild changes the result.
    pub(in crate::lab) fn of_strategy<G: Notation>(
        contender: &Contender<G>,
        request: &Request<G>,
        has_clock: bool,
        opening: &Record<G>,
    ) -> Result<Self> {
        let limits = contender.limits.unwrap_or(request.limits());
        let is_timed = limits.time.is_some() || (has_clock && contender.limits.is_none());
        let under_nodes = |nodes: u64| {
            let most = limits.nodes.map_or(nodes, |own| own.min(nodes));
            (format!("{nodes} nodes"), Limits { nodes: Some(most), time: Some(PATIENCE), ..limits })
        };
        let trials = if is_timed {
            NODES_FOR_TIME.map(under_nodes).to_vec()
        } else {
            vec![("searches".to_owned(), limits)]
        };

        let mut player = Player::new(&contender.clone().within(Limits::default()));
        let table = request.table.min(LARGEST_TABLE);
        let quiet = Request { observer: None, progress: None, ..request.clone() };
        let mut digests = BTreeMap::new();
        for (kind, limits) in trials {
            let request = quiet.clone().within(limits).table(table).threads(1);
            let Some(first) = probe(&mut player, &request, opening) else { break };
            if probe(&mut player, &request, opening).as_ref() != Some(&first) {
                break;
            }
            digests.insert(kind, first);
        }
        if request.control.is_cancelled() {
            crate::error::bail!("it was cancelled");
        }
        if digests.is_empty() {
            digests.insert(PROGRAM.to_owned(), digest::of_file(&std::env::current_exe()?)?);
        }
        Ok(Self(digests))
    }

    /// A digest of the `name` that an outside engine gives itself, and of its `program`, if that
    /// was found.
    pub(in crate::lab) fn of_engine(name: &str, program: Option<&std::path::Path>) -> Self {
        let mut digest = Digest::default();
        digest.add(name);
        // A program may be executable and yet not readable.
        digest.add(&program.and_then(|path| digest::of_file(path).ok()).unwrap_or_default());
        Self(BTreeMap::from([(PROGRAM.to_owned(), digest.finish())]))
    }

    pub(super) fn matches(&self, other: &Self) -> bool {
        let mut shared = self.0.keys().filter(|&kind| other.0.contains_key(kind)).peekable();
        shared.peek().is_some() && shared.all(|kind| self.0[kind] == other.0[kind])
    }
}

/// `None` if a search ran out of time or used more than one thread, and so cannot be repeated.
fn probe<G: Notation>(
    player: &mut Player<G>,
    request: &Request<G>,
    opening: &Record<G>,
) -> Option<String> {
    let mut rng = Rng::new(request.seed);
    let mut digest = Digest::default();
    player.reset();
    for plies in PROBE_PLIES {
        let mut game = opening.clone();
        game.moves.extend(Record::random(&opening.end(), plies, &mut rng).moves);
        match player.set_game(&game).and_then(|()| player.choose(request, None)) {
            Ok(Decision::Search(report)) if report.stop == Stop::Time || report.had_helpers => {
                return None;
            }
            Ok(Decision::Search(report)) => digest.add(&describe(&game.end(), &report)),
            // The games will meet the fault themselves, if it matters.
            _ => digest.add("no answer"),
        }
    }
    Some(digest.finish())
}

fn describe<G: Notation>(state: &G, report: &Report<G::Move>) -> String {
    let best = report.best().map(|mv| state.write_move(mv));
    let visits: Vec<u64> = report.moves.iter().map(|it| it.visits).collect();
    format!("{best:?} {} {} {visits:?}", report.score.get(), report.nodes)
}
