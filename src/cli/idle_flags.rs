//! Warnings about flags that can have no effect on a strategy. Such a key is refused, but such a
//! flag is not, since one flag serves every strategy of a command.

use super::common::Common;
use crate::games::AnyGame;
use crate::search::{Contender, Request, Stop};

pub(super) fn warnings(common: &Common, contender: &Contender<AnyGame>) -> Vec<String> {
    let name = contender.name().split(':').next().unwrap_or_default();
    let mut warnings = Vec::new();
    let mut warn = |flag: &str, cause: &str| {
        warnings.push(format!("warning: {flag} does nothing for {name}, as {cause}"));
    };
    if common.threads > 1 && ignores_threads(contender) {
        let has_own = contender.keys.iter().any(|it| it.key == "threads" && it.is_changed());
        warn("--threads", if has_own { "its key sets them" } else { "it searches on one thread" });
    }
    // If `--simulations` is the only limit, it is refused, so no warning is needed.
    let has_other_limit = common.nodes.is_some() || common.depth.is_some() || common.time.is_some();
    if common.simulations.is_some() && has_other_limit && !contender.strategy().simulates() {
        warn("--simulations", "it makes none");
    }
    match common.cache {
        Some(1..) if contender.tree().cache_budget() == 0 => {
            warn("--cache", "its fitness has not opted in: see Evaluator::caching");
        }
        // UCI counts in MiB, so it is easy to leave out the unit.
        Some(bytes @ 1..1024) => {
            warnings.push(format!("warning: --cache is only {bytes} bytes: is {bytes}MiB meant?"));
        }
        _ => {}
    }
    warnings
}

/// Whether the strategy ignores `--threads`. A search of zero nodes shows whether it asks for
/// threads.
fn ignores_threads(contender: &Contender<AnyGame>) -> bool {
    let request = Request { is_rehearsal: true, ..Request::new().nodes(0).table(0) };
    let tree = contender.tree().with_budget(0);
    let report = contender.strategy().search(&tree, &request);
    report.is_ok_and(|report| report.stop != Stop::GameOver && !report.heeds_threads)
}
