//! A game in Python as text, for pictures, files and messages.

use plytree::book::Formats;
use plytree::rules::View;
use plytree::{Game, Notation, Result};
use pyo3::prelude::*;

use super::State;
use crate::failure::refuse;

impl Notation for State {
    fn name(&self) -> String {
        self.script.rules.name.clone()
    }

    /// `str(move)`, with its spaces left out.
    fn write_move(&self, mv: u32) -> String {
        self.script.ask(|py| {
            let text = self.script.moves.value(py, mv)?.str()?;
            Ok(text.to_string_lossy().split_whitespace().collect())
        })
    }

    fn draw(&self, _view: &View<u32>) -> String {
        self.ask(|state| Ok(self.script.rules.draw.call(state)?.str()?.to_string()))
    }

    /// Each word is one move, even if it looks like a move number or several moves.
    fn read_line(&self, text: &str) -> Result<Vec<u32>> {
        let mut state = self.clone();
        let mut line = Vec::new();
        for (word, number) in text.split_whitespace().zip(1..) {
            let mv = state.read_move(word).map_err(|it| it.within(format!("move {number}")))?;
            state.play(mv);
            line.push(mv);
        }
        Ok(line)
    }

    /// A move is written the same way at any position, so none need be played.
    fn write_line(&self, line: &[u32]) -> Vec<String> {
        line.iter().map(|&mv| self.write_move(mv)).collect()
    }

    fn policy_size(&self) -> usize {
        self.script.rules.move_count
    }

    fn policy_index(&self, mv: u32) -> usize {
        let rules = &self.script.rules;
        self.ask(|state| {
            let value = self.script.moves.value(state.py(), mv)?;
            let number = match &rules.move_number {
                Some(move_number) => move_number.call_with(state, &value)?,
                None => value.clone(),
            };
            match number.extract() {
                Ok(index) if index < rules.move_count => Ok(index),
                _ => refuse!(
                    "the move {value:?} needs a number below move_count, from move_number(), and has {number:?}"
                ),
            }
        })
    }
}

impl Formats for State {}

impl State {
    /// What `observation()` gives, if the game has that method.
    pub fn observation(&self) -> Option<Py<PyAny>> {
        let observation = self.script.rules.observation.as_ref()?;
        Some(self.ask(|state| Ok(observation.call(state)?.unbind())))
    }
}
