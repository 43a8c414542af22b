//! Pig: an example of chance.
//!
//! The mover rolls a die as often as it dares, adding each face to a pot. A one loses the pot and
//! the turn. Holding banks the pot, and the first to bank the goal wins.

use std::sync::Arc;

use crate::Result;
use crate::error::bail;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{Game, Hash, MoveList, Notation, Outcome, Side, View, Zobrist};
use crate::tree::{Heuristics, Order, Unsorted};

const KEYS: Zobrist = Zobrist::new(9);

/// A player's choice, or the die's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PigMove {
    /// Roll the die.
    Roll,
    /// Bank the pot, which must not be empty.
    Hold,
    /// The die shows this face.
    Face(u8),
}

/// A position of Pig.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pig {
    goal: u16,
    banked: [u16; 2],
    pot: u16,
    rolling: bool,
    turn: Side,
}

impl Default for Pig {
    fn default() -> Self {
        Self { goal: 100, banked: [0; 2], pot: 0, rolling: false, turn: Side::First }
    }
}

impl Pig {
    /// The start of a game to `goal` points.
    ///
    /// # Errors
    /// Unless the goal is from 1 to 10,000.
    pub fn new(goal: u16) -> Result<Self> {
        if !(1..=10_000).contains(&goal) {
            bail!("Pig's goal is from 1 to 10000, not {goal}");
        }
        Ok(Self { goal, ..Self::default() })
    }

    fn banked(&self, side: Side) -> u16 {
        self.banked[side.index()]
    }

    /// A number that no other position has.
    fn code(&self) -> u64 {
        let phase = 2 * u16::from(self.rolling) + self.turn.index() as u16;
        let parts = [self.banked[0], self.banked[1], self.pot, phase];
        parts.into_iter().fold(0, |all, part| all << 16 | u64::from(part))
    }

    fn end_turn(&mut self) {
        self.pot = 0;
        self.turn = !self.turn;
    }
}

impl Game for Pig {
    type Move = PigMove;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, moves: &mut MoveList<PigMove>) {
        if self.rolling {
            moves.extend((1..=6).map(PigMove::Face));
        } else if self.outcome().is_none() {
            // With the goal in hand, rolling on could only lose it.
            if self.banked(self.turn) + self.pot < self.goal {
                moves.push(PigMove::Roll);
            }
            if self.pot > 0 {
                moves.push(PigMove::Hold);
            }
        }
    }

    fn play(&mut self, mv: PigMove) {
        self.rolling = mv == PigMove::Roll;
        match mv {
            PigMove::Roll => {}
            PigMove::Hold => {
                self.banked[self.turn.index()] += self.pot;
                self.end_turn();
            }
            PigMove::Face(1) => self.end_turn(),
            PigMove::Face(face) => self.pot += u16::from(face),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        Side::BOTH.into_iter().find(|&side| self.banked(side) >= self.goal).map(Outcome::win)
    }

    fn hash(&self) -> Hash {
        KEYS.key(self.code())
    }

    fn rules_key(&self) -> Option<u64> {
        Some(self.goal.into())
    }

    #[inline]
    fn encode(mv: PigMove) -> usize {
        match mv {
            PigMove::Roll => 0,
            PigMove::Face(face) => face.into(),
            PigMove::Hold => 7,
        }
    }

    #[inline]
    fn decode(code: usize) -> Option<PigMove> {
        match code {
            0 => Some(PigMove::Roll),
            1..=6 => Some(PigMove::Face(code as u8)),
            7 => Some(PigMove::Hold),
            _ => None,
        }
    }

    fn has_chance(&self) -> bool {
        true
    }

    fn is_chance(&self) -> bool {
        self.rolling
    }

    fn widest_margin(&self) -> u32 {
        0
    }

    fn compact_key(&self) -> Option<u64> {
        Some(self.code())
    }
}

impl Heuristics for Pig {
    fn criteria(&self) -> WeightedMean<Self> {
        let share = |state: &Self, points: i32| Value::ratio(points, i32::from(state.goal) + 6);
        let banked = move |state: &Self| {
            share(state, i32::from(state.banked(state.turn)) - i32::from(state.banked(!state.turn)))
        };
        // The pot's value is the better of holding and rolling once more. Five times in six a roll
        // adds four on average, and otherwise it loses the pot.
        let pot = move |state: &Self| {
            let hold = i32::from(state.pot);
            let roll = 5 * (hold + 4) / 6;
            share(state, if state.rolling { roll } else { roll.max(hold) })
        };
        WeightedMean::new()
            .with("banked", 1.0, banked)
            .with("pot", 1.0, pot)
            .with_unit("banked", share(self, 1))
            .with_caching(Caching::OnRequest)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        let hold_at_20 = |state: &Self, mv| {
            let should_hold = state.pot >= 20;
            let holds = mv == PigMove::Hold;
            if holds == should_hold { 1 } else { 0 }
        };
        vec![("hold-at-20", Arc::new(hold_at_20)), ("none", Arc::new(Unsorted))]
    }
}

impl Notation for Pig {
    fn name(&self) -> String {
        format!("pig:{}", self.goal)
    }

    fn write_move(&self, mv: PigMove) -> String {
        match mv {
            PigMove::Roll => "roll".to_owned(),
            PigMove::Hold => "hold".to_owned(),
            PigMove::Face(face) => face.to_string(),
        }
    }

    fn draw(&self, _view: &View<PigMove>) -> String {
        let mut text = String::new();
        for side in Side::BOTH {
            text += &format!("{:6} {:3} of {}", self.side_name(side), self.banked(side), self.goal);
            if side == self.turn {
                text += &format!(" + {} in the pot", self.pot);
            }
            text.push('\n');
        }
        text
    }
}

#[cfg(feature = "files")]
impl crate::book::Formats for Pig {}
