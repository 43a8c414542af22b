//! Bounds on the final lead in Othello. All leads are for the side to move, who owns `mine`.

use std::ops::RangeInclusive;

use super::{bit, discs};
use crate::games::simd::{accelerated, with_simd};
use crate::games::{bits, lead};

const SQUARES: i32 = 64;
/// With this few empty squares, trying each is quicker than listing and ordering moves.
const FEW_EMPTY: u32 = 6;

/// See [`Game::lead_bounds`](crate::Game::lead_bounds).
pub(super) fn lead_bounds(mine: u64, theirs: u64, goal: i32) -> Option<RangeInclusive<i32>> {
    with_simd!(|simd| {
        let empty = !(mine | theirs);
        if empty.count_ones() <= FEW_EMPTY {
            return Some(bounds_by_search(mine, theirs, goal.clamp(-SQUARES, SQUARES)));
        }
        // The opponent keeps its stable discs, and at best the mover gets every other square.
        if widest_lead_without(theirs) >= goal {
            return None;
        }
        Some(-SQUARES..=widest_lead_without(discs::stable(simd, theirs, empty)))
    })
}

#[inline(always)]
fn widest_lead_without(kept: u64) -> i32 {
    SQUARES - 2 * kept.count_ones() as i32
}

/// The lead at the end of a game, where any empty squares go to the winner.
#[inline(always)]
pub(super) fn final_lead(mine: u64, theirs: u64) -> i32 {
    let discs = lead(mine, theirs);
    discs + discs.signum() * (mine | theirs).count_zeros() as i32
}

#[inline(always)]
fn bounds_by_search(mine: u64, theirs: u64, goal: i32) -> RangeInclusive<i32> {
    let lead = search(mine, theirs, goal - 1, goal + 1, false);
    let least = if lead >= goal { lead } else { -SQUARES };
    let most = if lead <= goal { lead } else { SQUARES };
    least..=most
}

/// Fail-soft alpha-beta to the end of the game.
fn search(mine: u64, theirs: u64, alpha: i32, beta: i32, follows_pass: bool) -> i32 {
    accelerated(
        #[inline(always)]
        move || {
            let empty = !(mine | theirs);
            let odd = discs::in_odd_quarters(empty);
            let mut best = i32::MIN;
            for squares in [odd, empty & !odd] {
                for square in bits(squares) {
                    let Some(lead) = lead_after(mine, theirs, square, alpha.max(best), beta) else {
                        continue;
                    };
                    if lead >= beta {
                        return lead;
                    }
                    best = best.max(lead);
                }
            }
            match best {
                i32::MIN if follows_pass => final_lead(mine, theirs),
                i32::MIN => -search(theirs, mine, -beta, -alpha, true),
                _ => best,
            }
        },
    )
}

/// What [`search`] gives for placing a disc on `square`, if that is legal.
#[inline(always)]
fn lead_after(mine: u64, theirs: u64, square: u8, alpha: i32, beta: i32) -> Option<i32> {
    let flipped = discs::flips(mine, theirs, square);
    if flipped == 0 {
        return None;
    }
    let mine = mine | flipped | bit(square);
    let theirs = theirs ^ flipped;
    let empty = !(mine | theirs);
    let reply = if empty.is_power_of_two() {
        lead_by_last_square(theirs, mine, empty.trailing_zeros() as u8)
    } else {
        search(theirs, mine, -beta, -alpha, false)
    };
    Some(-reply)
}

/// The final lead, when only `square` is empty.
#[inline(always)]
fn lead_by_last_square(mine: u64, theirs: u64, square: u8) -> i32 {
    let flipped = discs::flips(mine, theirs, square);
    if flipped != 0 {
        return widest_lead_without(theirs ^ flipped);
    }
    match discs::flips(theirs, mine, square) {
        0 => final_lead(mine, theirs),
        flipped => -widest_lead_without(mine ^ flipped),
    }
}
