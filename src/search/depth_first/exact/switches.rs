//! The switches of the exact strategies: their keys, and the steps that they stand for.

use plytree::search::depth_first::{Dual, Mtdf, Sss};
use plytree::search::toolkit::{
    Aspiration, ByHistory, ByKillers, ByTable, Quiescence, Repetition, Settings, Step,
    TableCutoffs, TableRule, Threats,
};
use plytree::search::{Depth, Run};
use plytree::{Game, Result, Spec, steps};

use super::Algorithm;

/// The history bonus is flat, because most nodes of a full-width search are shallow, and their
/// cut-offs count as much as any.
const HISTORY_BONUS: i32 = 400;

#[derive(Clone, Copy)]
pub(super) struct Switches {
    pub(super) table: TableRule,
    /// `None` leaves it to the settings.
    pub(super) table_depth: Option<Depth>,
    pub(super) resort: bool,
    pub(super) retire: bool,
    /// `None` leaves these two to the static order.
    pub(super) killers: Option<bool>,
    pub(super) history: Option<bool>,
    pub(super) threats: bool,
    pub(super) repetition: Repetition,
    pub(super) deepening: bool,
    pub(super) stride: u8,
    pub(super) aspiration: bool,
    pub(super) quiescence: bool,
    /// 0 leaves it to the request.
    pub(super) threads: usize,
}

impl Switches {
    pub(super) const DEFAULT: Self = Self {
        table: TableRule::Exact,
        table_depth: None,
        resort: true,
        retire: true,
        killers: None,
        history: None,
        threats: true,
        repetition: Repetition::Second,
        deepening: true,
        stride: 1,
        aspiration: true,
        quiescence: false,
        threads: 0,
    };

    pub(super) fn threads<G: Game>(self, run: &Run<G>) -> usize {
        if self.threads > 0 { self.threads } else { run.threads() }
    }

    pub(super) fn uses_history(self, wants_dynamic: bool) -> bool {
        self.history.unwrap_or(wants_dynamic)
    }

    pub(super) fn settings(self) -> Settings {
        let settings = Settings::new().table(self.table).retire(self.retire);
        let settings = settings.repetition(self.repetition).exact_leaves(!self.quiescence);
        self.table_depth.map_or(settings, |depth| settings.table_depth(depth))
    }

    pub(super) fn steps<G: Game>(self, algorithm: Algorithm, wants_dynamic: bool) -> impl Step<G> {
        let aspires = algorithm == Algorithm::Pvs && self.aspiration && self.deepening;
        let history = ByHistory::new().with_penalties().flat(HISTORY_BONUS);
        steps![
            // The root's windows.
            aspires.then(Aspiration::new),
            (algorithm == Algorithm::Mtdf).then_some(Mtdf),
            (algorithm == Algorithm::Sss).then_some(Sss),
            (algorithm == Algorithm::Dual).then_some(Dual),
            // At each node.
            self.quiescence.then(Quiescence::new),
            TableCutoffs::new(),
            self.threats.then_some(Threats),
            self.resort.then_some(ByTable),
            self.killers.unwrap_or(wants_dynamic).then_some(ByKillers),
            self.uses_history(wants_dynamic).then_some(history),
        ]
    }

    pub(super) fn configured(mut self, algorithm: Algorithm, spec: &mut Spec) -> Result<Self> {
        if algorithm != Algorithm::Minimax {
            let rules =
                [("exact", TableRule::Exact), ("loose", TableRule::Loose), ("off", TableRule::Off)];
            self.table = spec.choice("table", self.table, &rules)?;
            let depths = [
                ("auto", None),
                ("1", Some(Depth(1))),
                ("2", Some(Depth(2))),
                ("3", Some(Depth(3))),
            ];
            self.table_depth = spec.choice("table-depth", self.table_depth, &depths)?;
            self.resort = spec.switch("resort", self.resort)?;
            self.retire = spec.switch("retire", self.retire)?;
            self.killers = read_dynamic(spec, "killers", self.killers)?;
            self.history = read_dynamic(spec, "history", self.history)?;
            self.threats = spec.switch("threats", self.threats)?;
            self.threads = spec.number("threads", self.threads, 0..=256)?;
        }
        let was_early = self.repetition != Repetition::Third;
        let is_early = spec.switch("repetition", was_early)?;
        if is_early != was_early {
            self.repetition = if is_early { Repetition::Second } else { Repetition::Third };
        }
        self.deepening = spec.switch("deepening", self.deepening)?;
        self.stride = spec.number("stride", self.stride, 1..=8)?;
        self.quiescence = spec.switch("quiescence", self.quiescence)?;
        if algorithm == Algorithm::Pvs {
            self.aspiration = spec.switch("aspiration", self.aspiration)?;
        }
        Ok(self)
    }
}

/// Reads a switch that the static order decides, unless it is given in `spec` or was set earlier.
fn read_dynamic(spec: &mut Spec, key: &str, earlier: Option<bool>) -> Result<Option<bool>> {
    let given = spec.switch_if_given(key, earlier.unwrap_or(true))?;
    Ok(given.or(earlier))
}
