//! The turns of a game: a person's, the dice's or an engine's.

use super::session::{Session, why};
use crate::book::Formats;
use crate::cli::output::{bold, complain, say};
use crate::{ErrorKind, Result};

impl<G: Formats> Session<'_, G> {
    /// One move or command. False when it is time to leave.
    pub(super) fn step(&mut self) -> Result<bool> {
        let (state, over) = (self.tree.state().clone(), self.game.outcome.is_some());
        if over && !self.has_human() {
            return Ok(false);
        }
        if over || self.paused || self.awaits_human(&state) {
            let prompt =
                format!("{}> ", if over { "game over" } else { state.side_name(state.turn()) });
            let Some(line) = self.input.read(&prompt, self.completions())? else {
                return Ok(false);
            };
            return self.obey(line.trim()).or_else(|error| match error.kind() {
                ErrorKind::Io(std::io::ErrorKind::BrokenPipe) => Err(error),
                _ => (complain(&error), Ok(true)).1,
            });
        }
        if let Some(mv) = state.is_chance().then(|| self.dice.legal_move(&state)).flatten() {
            say(format!("Chance gives {}.", bold(state.show_move(mv))))?;
            return self.play(mv).map(|()| true);
        }
        self.engine_move(&state)
    }

    fn engine_move(&mut self, state: &G) -> Result<bool> {
        let side = state.turn();
        let Some(player) = &mut self.seats[side.index()].1 else { return Ok(true) };
        let (decision, interrupted) = self
            .input
            .interruptible(|control| player.choose(&self.request.clone().control(control), None));
        let decision = decision?;
        let Some(mv) = decision.best() else { return Ok(false) };
        let reason = why(player.tree(), &decision);
        say(format!("{} plays {}: {reason}", state.side_name(side), bold(state.show_move(mv))))?;
        self.play(mv)?;
        if interrupted && !self.has_human() && self.game.outcome.is_none() {
            self.paused = true;
            say("Paused. Type go to carry on, or quit.")?;
        }
        let reply = decision
            .expected_reply()
            .filter(|_| self.may_ponder && self.awaits_human(self.tree.state()));
        if let Some((reply, player)) = reply.zip(self.seats[side.index()].1.as_mut()) {
            player.ponder(reply, &self.request)?;
        }
        Ok(true)
    }
}
