//! The parts that searches are built from.

pub(super) mod annex;
pub(super) mod deepening;
pub(super) mod draws;
pub(super) mod kit;
pub(super) mod ordering;
pub(super) mod quiescence;
pub(super) mod stakes;
pub(super) mod table;
pub(super) mod worth;
