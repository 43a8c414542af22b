//! Hex as the network sees it: always from the side that joins top to bottom.

use plytree::games::Hex;
use plytree::{Game, Side};

pub const SIZE: u8 = 7;
pub const CELLS: usize = SIZE as usize * SIZE as usize;
/// The mover's stones, and then its opponent's.
pub const INPUTS: usize = 2 * CELLS;

/// One of two ways to look at a board. A half turn changes nothing in Hex, so each game can be
/// trained on both ways up.
#[derive(Clone, Copy)]
pub enum Facing {
    Upright,
    Turned,
}

/// Where a cell is among the network's inputs and outputs.
pub fn place(state: &Hex, cell: u8, facing: Facing) -> usize {
    let row = cell / SIZE;
    let column = cell % SIZE;
    let place = match state.turn() {
        Side::First => usize::from(cell),
        Side::Second => usize::from(column * SIZE + row),
    };
    match facing {
        Facing::Upright => place,
        Facing::Turned => CELLS - 1 - place,
    }
}

pub fn inputs(state: &Hex, facing: Facing) -> [f32; INPUTS] {
    let mut inputs = [0.0; INPUTS];
    for cell in 0..SIZE * SIZE {
        if let Some(owner) = state.owner(cell) {
            let plane = if owner == state.turn() { 0 } else { CELLS };
            inputs[plane + place(state, cell, facing)] = 1.0;
        }
    }
    inputs
}
