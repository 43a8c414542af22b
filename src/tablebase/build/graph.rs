//! A whole game with its positions forgotten: each is only a number, with links to others.

use std::ops::Range;

use crate::tablebase::values::Rank;

/// A position's number, in the order in which they were found. The root is 0.
pub(super) type Place = usize;

pub(super) const MOST_PLACES: usize = (u32::MAX / 2) as usize;
pub(super) const MOST_LINKS: usize = u32::MAX as usize;

pub(super) struct Graph {
    /// The key of each place.
    pub(super) keys: Vec<u64>,
    pub(super) moves: Links,
    /// In a game of chance, each move's odds, or 0 if a player chooses it.
    pub(super) odds: Vec<u32>,
    pub(super) ends: Vec<End>,
    /// The memory that is allowed, and that solving will not need.
    pub(super) spare_bytes: usize,
}

/// A position where the game is over.
#[derive(Clone, Copy)]
pub(super) struct End {
    place: u32,
    pub(super) rank: Rank,
}

impl End {
    pub(super) fn new(place: Place, rank: Rank) -> Self {
        Self { place: place as u32, rank }
    }

    pub(super) fn place(self) -> Place {
        self.place as Place
    }
}

/// A move as seen from one end: the place at the other end, and whether the same side is to move at
/// both. That flag is stored with the move, since a symmetry may exchange the sides.
#[derive(Clone, Copy, Default)]
pub(super) struct Link(u32);

impl Link {
    #[inline]
    pub(super) fn new(place: Place, keeps_turn: bool) -> Self {
        Self((place as u32) << 1 | u32::from(keeps_turn))
    }

    #[inline]
    pub(super) fn place(self) -> Place {
        (self.0 >> 1) as Place
    }

    #[inline]
    pub(super) fn keeps_turn(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A list of links for each place, end to end.
pub(super) struct Links {
    /// Where each place's list starts, and then where the last ends.
    starts: Vec<u32>,
    links: Vec<Link>,
}

impl Links {
    pub(super) fn new() -> Self {
        Self { starts: vec![0], links: Vec::new() }
    }

    /// How many lists are closed.
    #[inline]
    pub(super) fn places(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn count(&self) -> usize {
        self.links.len()
    }

    /// Adds a link to the list that is open.
    #[inline]
    pub(super) fn push(&mut self, link: Link) {
        self.links.push(link);
    }

    /// Closes that list, and opens the next place's.
    #[inline]
    pub(super) fn close(&mut self) {
        self.starts.push(self.links.len() as u32);
    }

    /// Where a place's links lie among them all.
    #[inline]
    pub(super) fn span(&self, place: Place) -> Range<usize> {
        self.starts[place] as usize..self.starts[place + 1] as usize
    }

    #[inline]
    pub(super) fn of(&self, place: Place) -> &[Link] {
        &self.links[self.span(place)]
    }

    /// The same moves, listed by where they lead.
    pub(super) fn reversed(&self) -> Self {
        // Each list is filled backward from its end, so `starts` ends up holding each list's start.
        let mut starts = vec![0; self.starts.len()];
        for link in &self.links {
            starts[link.place()] += 1;
        }
        for place in 1..starts.len() {
            starts[place] += starts[place - 1];
        }
        let mut links = vec![Link::default(); self.links.len()];
        for place in 0..self.places() {
            for link in self.of(place) {
                starts[link.place()] -= 1;
                links[starts[link.place()] as usize] = Link::new(place, link.keeps_turn());
            }
        }
        Self { starts, links }
    }
}
