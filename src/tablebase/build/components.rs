//! The strongly connected components of a game (Tarjan 1972; Pearce 2016): the largest sets of
//! positions that can all be reached from one another.

use super::graph::{Links, Place};
use crate::Result;

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

/// A place on the path of a depth-first walk.
struct Visit {
    place: u32,
    /// When the walk came to it, from 1.
    time: u32,
    /// How many of its moves have been followed.
    followed: u32,
    /// How many places had been left, and were in no component yet, when the walk came to this one.
    left_before: u32,
}

/// Gives each component to `solve`, after every component that it leads to. Within a component, a
/// place comes after the places that it leads to, as far as the cycles allow.
pub(super) fn each(moves: &Links, mut solve: impl FnMut(&[u32]) -> Result<()>) -> Result<()> {
    // Tarjan's low-link: for each place, the time of the earliest place that it is known to lead to
    // and that is in no component yet.
    let mut earliest = vec![UNSEEN; moves.places()];
    let mut left: Vec<u32> = Vec::new();
    let mut clock = 1;
    let mut path = vec![Visit { place: 0, time: clock, followed: 0, left_before: 0 }];
    earliest[0] = clock;

    while let Some(visit) = path.last_mut() {
        let here = visit.place as Place;
        if let Some(link) = moves.of(here).get(visit.followed as usize) {
            let next = link.place();
            if earliest[next] == UNSEEN {
                clock += 1;
                earliest[next] = clock;
                let left_before = left.len() as u32;
                path.push(Visit { place: next as u32, time: clock, followed: 0, left_before });
            } else {
                earliest[here] = earliest[here].min(earliest[next]);
                visit.followed += 1;
            }
            continue;
        }

        left.push(visit.place);
        if earliest[here] == visit.time {
            let start = visit.left_before as usize;
            solve(&left[start..])?;
            for place in left.drain(start..) {
                earliest[place as Place] = DONE;
            }
        }
        path.pop();
    }
    Ok(())
}
