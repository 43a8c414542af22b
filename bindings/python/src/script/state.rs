//! A Python state, as a position of the library.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use plytree::rules::Rng;
use plytree::search::toolkit::Hints;
use plytree::{Game, Hash, MoveList, Outcome, Payoffs, Players, Seat, Side};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::Script;
use super::digest::{self, digest, then};
use super::facts::{Choice, Facts, Turn, memoized};
use super::rules::Method;
use crate::failure::refuse;

pub struct State {
    pub(super) script: Arc<Script>,
    object: Arc<Py<PyAny>>,
    /// A hash of the moves from the start.
    path: Hash,
    facts: Arc<Facts>,
    /// Whether a random move led here, as in a rollout. The game's table keeps no such facts.
    is_fleeting: bool,
    has_drawn_a_move: AtomicBool,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            script: self.script.clone(),
            object: self.object.clone(),
            path: self.path,
            facts: self.facts.clone(),
            is_fleeting: self.is_fleeting,
            has_drawn_a_move: AtomicBool::new(false),
        }
    }
}

impl State {
    /// The first state of a script.
    pub fn start(script: &Arc<Script>, object: Py<PyAny>) -> Self {
        let origin = digest::of_text(&script.rules.name);
        let path = match &script.rules.history {
            Some(moves) => moves.iter().fold(origin, |path, &mv| then(path, mv.into())),
            None => origin,
        };
        Self::new(script, object, path)
    }

    fn new(script: &Arc<Script>, object: Py<PyAny>, path: Hash) -> Self {
        Self {
            script: script.clone(),
            object: script.states.hold(object),
            path,
            facts: Arc::default(),
            is_fleeting: false,
            has_drawn_a_move: AtomicBool::new(false),
        }
    }

    /// The same Python state, as a position of another script of the same game.
    pub fn moved_to(&self, py: Python<'_>, script: &Arc<Script>) -> Self {
        let mut object = self.object.clone_ref(py);
        if let Some(copy) = &script.rules.copy {
            object = script.ask(|py| Ok(copy.call(object.bind(py))?.unbind()));
        }
        // Each script has its own numbers for moves, unless the moves are numbers.
        let keeps_path = Arc::ptr_eq(script, &self.script) || script.rules.history.is_some();
        let path = if keeps_path { self.path } else { then(self.path, !self.script.number) };
        Self::new(script, object, path)
    }

    pub fn has_the_path_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.script, &other.script) && self.path == other.path
    }

    /// Asks the Python state a question.
    pub fn ask<T>(&self, question: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> T {
        self.script.ask(|py| question(self.object.bind(py)))
    }

    /// Calls one of its methods with a move.
    pub fn ask_about<T>(
        &self,
        method: &Method,
        mv: u32,
        read: impl FnOnce(Bound<PyAny>) -> PyResult<T>,
    ) -> T {
        self.ask(|state| read(method.call_with(state, &self.script.moves.value(state.py(), mv)?)?))
    }

    /// The Python state, or a copy if it is of a kind that its user may change.
    pub fn export(&self) -> Py<PyAny> {
        self.ask(|state| match &self.script.rules.copy {
            Some(copy) => Ok(copy.call(state)?.unbind()),
            None => Ok(state.clone().unbind()),
        })
    }

    fn whose_turn(&self) -> Turn {
        *memoized(&self.facts.turn, || {
            self.ask(|state| {
                let reply = self.script.rules.turn.call(state)?;
                match self.script.read_turn(&reply) {
                    Some(turn) => Ok(turn),
                    None if self.script.rules.end_turn.is_none() && self.is_over() => {
                        Ok(Turn::Over)
                    }
                    None => self.script.refuse_turn(&reply),
                }
            })
        })
    }

    fn ending(&self) -> Option<&Payoffs> {
        let find = || {
            if self.script.rules.end_turn.is_some() && self.whose_turn() != Turn::Over {
                return None;
            }
            self.ask(|state| self.script.read_outcome(&self.script.rules.outcome.call(state)?))
                .map(Box::new)
        };
        memoized(&self.facts.payoffs, find).as_deref()
    }

    fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    fn choices(&self) -> &[Choice] {
        memoized::<Box<[Choice]>>(&self.facts.moves, || {
            let choices =
                if self.is_over() { Box::default() } else { self.ask(|it| self.list(it)) };
            if !self.is_fleeting {
                self.script.facts.charge(&choices);
            }
            choices
        })
    }

    fn list(&self, state: &Bound<PyAny>) -> PyResult<Box<[Choice]>> {
        let Script { rules, moves, .. } = &*self.script;
        if let Some(chances) = rules.chances.as_ref().filter(|_| self.is_chance()) {
            return self.script.read_chances(chances.call(state)?);
        }
        let choice = |value: Bound<PyAny>| {
            let is_noisy = match &rules.is_noisy {
                Some(is_noisy) => is_noisy.call_with(state, &value)?.is_truthy()?,
                None => false,
            };
            Ok(Choice { number: moves.number(&value)?, odds: 1, is_noisy })
        };
        self.values_of_moves(state)?.iter().map(choice).collect()
    }

    fn values_of_moves<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        self.script.read_moves(self.script.rules.moves.call(state)?)
    }

    fn choice(&self, mv: u32) -> Option<&Choice> {
        self.choices().iter().find(|choice| choice.number == mv)
    }

    fn append(&self, moves: &mut MoveList<u32>, keep: impl Fn(&Choice) -> bool) {
        moves.extend(self.choices().iter().filter(|it| keep(it)).map(|choice| choice.number));
    }

    fn play_in_python(&mut self, mv: u32) {
        let rules = &self.script.rules;
        if let Some(apply) = rules.apply.as_ref().filter(|_| Arc::strong_count(&self.object) == 1) {
            return self.ask_about(apply, mv, |_| Ok(()));
        }
        let next = self.ask_about(&rules.play, mv, |next| {
            if next.is_none() || next.is(&*self.object) {
                refuse!("play() must give a new state, and leave its own unchanged");
            }
            Ok(next.unbind())
        });
        self.object = self.script.states.hold(next);
    }

    fn hash_by(&self, key: &Method) -> Hash {
        let hash = self.ask(|state| digest(&key.call(state)?, &self.script.rules.plain_key));
        // A key may then leave out whose turn it is.
        then(hash, if self.is_chance() { u64::MAX } else { self.seat().index() as u64 })
    }

    fn count_by(&self, hint: &Method) -> Option<u32> {
        self.ask(|state| hint.call(state)?.extract())
    }
}

impl Game for State {
    type Move = u32;

    const PLAYERS: Players = Players::VARIOUS;

    fn seat(&self) -> Seat {
        match self.whose_turn() {
            Turn::Of(seat) => seat,
            Turn::Chance | Turn::Over => Seat::FIRST,
        }
    }

    fn turn(&self) -> Side {
        self.seat().side()
    }

    fn moves(&self, moves: &mut MoveList<u32>) {
        self.append(moves, |_| true);
    }

    fn play(&mut self, mv: u32) {
        let next_turn = self.alternates().then(|| Turn::Of(self.seat().next(2)));
        self.play_in_python(mv);
        self.path = then(self.path, mv.into());
        self.is_fleeting = std::mem::take(self.has_drawn_a_move.get_mut());
        match Arc::get_mut(&mut self.facts) {
            _ if !self.is_fleeting => self.facts = self.script.facts.at(self.path),
            Some(unshared) => *unshared = Facts::default(),
            None => self.facts = Arc::default(),
        }
        if let Some(turn) = next_turn {
            self.facts.turn.get_or_init(|| turn);
        }
    }

    fn payoffs(&self) -> Option<Payoffs> {
        self.ending().copied()
    }

    fn outcome(&self) -> Option<Outcome> {
        let payoffs = self.payoffs()?;
        let has_margin = self.has_sides() && self.script.rules.counts_points();
        Some(if has_margin { Outcome::by_lead(payoffs[0]) } else { payoffs.into() })
    }

    fn hash(&self) -> Hash {
        let Some(key) = &self.script.rules.key else { return self.path };
        *memoized(&self.facts.hash, || self.hash_by(key))
    }

    fn random_move(&self, rng: &mut Rng) -> Option<u32> {
        self.has_drawn_a_move.store(true, Relaxed);
        if self.is_over() {
            return None;
        }
        if self.is_chance() {
            return Some(rng.weighted(self.choices(), |it| it.odds.into())?.number);
        }
        let mut place_among = |count: usize| rng.below(count as u64) as usize;
        if !self.is_fleeting || self.facts.moves.get().is_some() {
            return Some(self.choices()[place_among(self.choices().len())].number);
        }
        // Only the move that is drawn needs a number.
        Some(self.ask(|state| {
            let values = self.values_of_moves(state)?;
            self.script.moves.number(&values.get_item(place_among(values.len()))?)
        }))
    }

    fn is_legal(&self, mv: u32) -> bool {
        self.choice(mv).is_some()
    }

    fn noisy_moves(&self, moves: &mut MoveList<u32>) {
        if self.script.rules.is_noisy.is_some() {
            self.append(moves, |choice| choice.is_noisy);
        }
    }

    fn quiet_moves(&self, moves: &mut MoveList<u32>) {
        self.append(moves, |choice| !choice.is_noisy);
    }

    fn is_noisy(&self, mv: u32) -> bool {
        self.script.rules.is_noisy.is_some() && self.choice(mv).is_some_and(|it| it.is_noisy)
    }

    fn has_chance(&self) -> bool {
        self.script.rules.chances.is_some()
    }

    fn is_chance(&self) -> bool {
        self.whose_turn() == Turn::Chance
    }

    fn odds(&self, mv: u32) -> u32 {
        self.choice(mv).map_or(1, |choice| choice.odds)
    }

    fn plies_left(&self) -> Option<u32> {
        self.count_by(self.script.rules.plies_left.as_ref()?)
    }

    fn plies_to_solve(&self) -> Option<u32> {
        self.script.rules.plies_to_solve.as_ref().map_or(Some(0), |hint| self.count_by(hint))
    }

    fn symmetric_hash(&self) -> Option<Hash> {
        self.script.rules.symmetric_key.as_ref().map(|key| self.hash_by(key))
    }

    fn reversible_plies(&self) -> u32 {
        if self.script.rules.repeats { u32::MAX } else { 0 }
    }

    fn widest_margin(&self) -> u32 {
        let rules = &self.script.rules;
        if rules.counts_points() { rules.widest_payoff() } else { 0 }
    }

    fn declared_hints(&self) -> Option<Hints> {
        let mut hints = Hints::default();
        hints.noisy_moves = self.script.rules.is_noisy.is_some();
        Some(hints)
    }

    fn players(&self) -> Players {
        self.script.players
    }

    fn alternates(&self) -> bool {
        self.script.rules.alternates
    }

    /// Two scripts never share a tree, but with the same key they can share a tablebase.
    fn rules_key(&self) -> Option<u64> {
        let rules = &self.script.rules;
        let name = digest::of_text(&rules.name);
        let has_key = rules.key.is_some();
        Some(then(name, has_key.into()).0)
    }

    /// A move with a greater number has no place in the history and transposition tables.
    fn move_codes(&self) -> usize {
        self.script.rules.move_codes
    }

    fn encode(mv: u32) -> usize {
        mv as usize
    }

    fn decode(code: usize) -> Option<u32> {
        code.try_into().ok()
    }
}
