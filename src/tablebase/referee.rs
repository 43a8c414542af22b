//! What is left of a stored win under threefold repetition and the move clock.
//!
//! A table's values ignore both. Either can only pull a result towards a draw, so a stored draw
//! holds, and a stored win is an upper bound on what the winner gets. Where either rule might undo
//! a win, a depth-first search plays the win out by the real rules, and stops at each position
//! where neither can. The bounds prune it: the winner tries only the moves whose stored value could
//! beat the best so far.
//!
//! A winner never needs to visit a position twice. So the only repetitions that matter are returns
//! to positions which the game has already had twice, and a value does not depend on the path.

use std::cmp::Reverse;

use ahash::{HashMap, HashSet};

use super::values::{Fate, Rank};
use super::{PositionValue, Tablebase};
use crate::rules::{Game, Hash, Outcome, Side};

/// The search asks whether to stop once in this many steps.
const STEPS_BETWEEN_CHECKS: u64 = 64;

/// A move's result for the side that the table gives the win. A draw is `None`, which orders below
/// every win.
type Win = Option<Victory>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Victory {
    margin: u32,
    /// The plies to the win, counting the move itself.
    plies: Reverse<u32>,
}

/// A position, and whether a position from the game so far could still recur after it.
#[derive(Clone)]
pub(super) struct Situation<G> {
    pub(super) state: G,
    is_near_history: bool,
}

/// All that a result depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    position: Position,
    clock: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Position {
    Hash(Hash),
    /// The position's index in the table.
    Place(usize),
}

/// What a pass has found for a position. It is a lower bound until a pass ends with no stale
/// estimate.
struct Estimate {
    win: Win,
    pass: u32,
    is_on_the_stack: bool,
    was_read_early: bool,
}

/// A position that is being searched.
struct Frame<G: Game> {
    situation: Situation<G>,
    /// Best first, for the side to move.
    moves: std::vec::IntoIter<(G::Move, PositionValue)>,
    is_winners_turn: bool,
    /// The best so far for the side to move, once a move has been tried.
    best: Option<Win>,
}

pub(super) struct Referee<'a, G: Game> {
    table: &'a Tablebase<G>,
    /// The positions that would draw the game by occurring once more.
    seen_twice: HashSet<Hash>,
    should_stop: &'a dyn Fn() -> bool,
    has_stopped: bool,
    steps: u64,
    estimates: HashMap<Key, Estimate>,
    /// For each position, the most plies left on the clock with which it is known to be drawn. With
    /// fewer plies left, it is drawn too.
    draws: HashMap<Position, Option<u32>>,
    pass: u32,
    /// Whether a cycle has made this pass read an estimate that has since risen.
    is_stale: bool,
}

impl<G: Game> Situation<G> {
    pub(super) fn after(&self, mv: G::Move) -> Self {
        let state = self.state.after(mv);
        Self { is_near_history: self.is_near_history && state.reversible_plies() > 0, state }
    }
}

impl<'a, G: Game> Referee<'a, G> {
    pub(super) fn new(
        table: &'a Tablebase<G>,
        seen_twice: HashSet<Hash>,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            table,
            seen_twice,
            should_stop,
            has_stopped: false,
            steps: 0,
            estimates: HashMap::default(),
            draws: HashMap::default(),
            pass: 0,
            is_stale: false,
        }
    }

    /// The position that the game has reached.
    pub(super) fn start(&self, state: &G) -> Situation<G> {
        Situation { state: state.clone(), is_near_history: !self.seen_twice.is_empty() }
    }

    /// The real value of `mv`, whose `stored` value is the table's. `None` if that takes a search,
    /// and either `may_search` is false or the search is stopped.
    pub(super) fn judge(
        &mut self,
        from: &Situation<G>,
        mv: G::Move,
        stored: PositionValue,
        may_search: bool,
    ) -> Option<PositionValue> {
        let next = from.after(mv);
        let Some(winner) = stored.outcome.and_then(Outcome::winner) else {
            // With dice, only a draw at once is allowed for.
            let is_drawn = stored.outcome.is_none() && self.is_drawn(&next);
            return Some(if is_drawn { stored.drawn() } else { stored });
        };
        let win = match self.recall(&next, win_of(stored)) {
            Some(win) => win,
            None if may_search => self.search(&next, winner)?,
            None => return None,
        };
        let Some(Victory { margin, plies: Reverse(plies) }) = win else {
            return Some(stored.drawn());
        };
        let mover = from.state.turn();
        let rank = Rank::of(Outcome::win_by(winner, margin), mover);
        Some(PositionValue::certain(Fate { rank, plies }, mover))
    }

    /// A situation's key. Where no position of the game so far can recur, positions that share an
    /// entry in the table share a result.
    fn key(&self, Situation { state, is_near_history }: &Situation<G>) -> Key {
        let place = if *is_near_history { None } else { self.table.place_of(state) };
        let position = place.map_or_else(|| Position::Hash(state.hash()), Position::Place);
        Key { position, clock: state.plies_to_draw() }
    }

    fn is_drawn(&self, situation: &Situation<G>) -> bool {
        let state = &situation.state;
        match state.outcome() {
            Some(outcome) => outcome == Outcome::DRAW,
            None => situation.is_near_history && self.seen_twice.contains(&state.hash()),
        }
    }

    /// The result of the move that led to `situation`, if that needs no search.
    fn recall(&mut self, situation: &Situation<G>, stored: Win) -> Option<Win> {
        let Some(Victory { plies: Reverse(plies), .. }) = stored else { return Some(None) };
        if self.is_drawn(situation) {
            return Some(None);
        }
        let plies_to_go = plies - 1;
        let is_safe =
            !situation.is_near_history && self.table.beats_the_clock(plies_to_go, &situation.state);
        if plies_to_go == 0 || is_safe {
            return Some(stored);
        }

        let key = self.key(situation);
        match self.estimates.get_mut(&key) {
            Some(estimate) if estimate.pass == self.pass => {
                estimate.was_read_early = estimate.is_on_the_stack;
                Some(estimate.win)
            }
            Some(_) => None,
            None => {
                let is_drawn = self.draws.get(&key.position).is_some_and(|&most| key.clock <= most);
                is_drawn.then_some(None)
            }
        }
    }

    /// Endless play is a draw, so estimates start as draws, and passes raise them until no estimate
    /// is stale.
    fn search(&mut self, situation: &Situation<G>, winner: Side) -> Option<Win> {
        loop {
            let win = self.search_once(situation, winner);
            if win.is_some() && !self.is_stale {
                return win;
            }
            self.pass += 1;
            self.draws.clear();
            self.is_stale = false;
            win?;
        }
    }

    /// It keeps its own stack, since a graph's lines can be of any length.
    fn search_once(&mut self, start: &Situation<G>, winner: Side) -> Option<Win> {
        let mut stack = vec![self.open(start.clone(), winner)];
        while !self.must_stop() {
            let frame = stack.last_mut()?;
            if let Some((mv, stored)) = frame.next_move(winner) {
                let next = frame.situation.after(mv);
                match self.recall(&next, stored) {
                    Some(win) => frame.take(win),
                    None => stack.push(self.open(next, winner)),
                }
                continue;
            }
            let win = self.close(&stack.pop()?);
            match stack.last_mut() {
                Some(parent) => parent.take(win),
                None => return Some(win),
            }
        }
        None
    }

    fn must_stop(&mut self) -> bool {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) && (self.should_stop)() {
            self.has_stopped = true;
        }
        self.has_stopped
    }

    fn open(&mut self, situation: Situation<G>, winner: Side) -> Frame<G> {
        let key = self.key(&situation);
        let win = self.estimates.get(&key).and_then(|earlier| earlier.win);
        let estimate =
            Estimate { win, pass: self.pass, is_on_the_stack: true, was_read_early: false };
        self.estimates.insert(key, estimate);

        let moves = self.table.stored_moves(&situation.state).unwrap_or_default().into_iter();
        let is_winners_turn = situation.state.turn() == winner;
        Frame { situation, moves, is_winners_turn, best: None }
    }

    /// Records a finished frame, and gives the result of the move that led to it.
    fn close(&mut self, frame: &Frame<G>) -> Win {
        let key = self.key(&frame.situation);
        let opened = self.estimates.remove(&key).expect("an open frame has an estimate");
        let win = frame.best.flatten().map(Victory::one_ply_earlier).max(opened.win);
        self.is_stale |= opened.was_read_early && win != opened.win;
        if win.is_some() {
            self.estimates.insert(key, Estimate { win, is_on_the_stack: false, ..opened });
        } else {
            let most = self.draws.entry(key.position).or_default();
            *most = key.clock.max(*most);
        }
        win
    }
}

impl<G: Game> Frame<G> {
    /// The next move that could change the result, with its stored result.
    fn next_move(&mut self, winner: Side) -> Option<(G::Move, Win)> {
        let (mv, entry) = self.moves.next()?;
        let stored =
            win_of(entry).filter(|_| entry.outcome.and_then(Outcome::winner) == Some(winner));
        let could_matter = if self.is_winners_turn {
            stored > self.best.flatten()
        } else {
            self.best != Some(None)
        };
        could_matter.then_some((mv, stored))
    }

    fn take(&mut self, win: Win) {
        let best = self.best.unwrap_or(win);
        self.best = Some(if self.is_winners_turn { best.max(win) } else { best.min(win) });
    }
}

impl Victory {
    fn one_ply_earlier(self) -> Self {
        Self { plies: Reverse(self.plies.0 + 1), ..self }
    }
}

fn win_of(entry: PositionValue) -> Win {
    Some(Victory { margin: entry.outcome?.margin(), plies: Reverse(entry.plies?) })
}
