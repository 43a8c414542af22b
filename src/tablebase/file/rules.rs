//! Whether a file was built under these rules. The game's name does not show that: every graph game
//! has the same name, and a game's rules change while it is being written.

use super::header::Header;
use crate::book::Record;
use crate::rules::{Game, Notation, Rng};
use crate::tablebase::keying::end_of;
use crate::tablebase::values::{Rank, Values};
use crate::tablebase::{PositionValue, Tablebase};
use crate::{Error, Result};

/// How many positions of random play are checked, and the most from one game.
const SAMPLE: usize = 1000;
const LONGEST_GAME: usize = 200;

fn other_rules() -> Error {
    Error::new("this tablebase is of another game of that name, or of other rules: build it again")
}

/// The moves that lead to the position that the table was built from.
pub(super) fn find_root<G: Notation>(header: &Header, game: &G) -> Result<Record<G>> {
    let start = match &header.start {
        Some(text) => game.read_position(text).ok(),
        None => Some(game.clone()),
    };
    let replayed = start.and_then(|start| {
        let moves = start.read_line(&header.moves).ok()?;
        Some(Record::new(start, moves))
    });
    match replayed.filter(|root| header.keys.key(&root.end()) == header.root_key) {
        Some(root) => Ok(root),
        // The table may have been built from a position that cannot be written, such as a smaller
        // heap of sticks.
        None if header.start.is_none() => Ok(Record::new(game.clone(), Vec::new())),
        None => Err(other_rules()),
    }
}

/// Fails if a position of random play from the root has a value that its moves do not give.
pub(super) fn check<G: Game>(table: &Tablebase<G>) -> Result<()> {
    let root = table.root.end();
    if matches!(table.contents.values, Values::Expected { .. }) != root.has_chance() {
        return Err(other_rules());
    }
    if table.stored(&root).is_none() {
        return Ok(());
    }
    let mut rng = Rng::new(0);
    let mut state = root.clone();
    for count in 1..=SAMPLE {
        let stored = table.stored(&state).ok_or_else(other_rules)?;
        let due = by_the_rules(table, &state).ok_or_else(other_rules)?;
        if !stored.is_as_good_as(due, 2.0 * table.tolerance()) || stored.plies != due.plies {
            return Err(other_rules());
        }
        let goes_on = count % LONGEST_GAME != 0 && end_of(&state).is_none();
        state = match rng.legal_move(&state) {
            Some(mv) if goes_on => state.after(mv),
            _ => root.clone(),
        };
    }
    Ok(())
}

/// The value that a position has from its outcome, or else from its moves.
fn by_the_rules<G: Game>(table: &Tablebase<G>, state: &G) -> Option<PositionValue> {
    if let Some(outcome) = end_of(state) {
        let value = Rank::of(outcome, state.turn()).payoff();
        let outcome = Some(outcome).filter(|_| !state.has_chance());
        let plies = outcome.and_then(|it| it.winner()).map(|_| 0);
        return Some(PositionValue { outcome, plies, value });
    }
    let moves = table.stored_moves(state)?;
    let &(_, best) = moves.first()?;
    if !state.is_chance() {
        return Some(best);
    }
    let odds = |mv| f64::from(state.odds(mv).max(1));
    let total: f64 = moves.iter().map(|&(mv, _)| odds(mv)).sum();
    let sum: f64 = moves.iter().map(|&(mv, entry)| odds(mv) * entry.value).sum();
    Some(PositionValue { value: sum / total, ..best })
}
