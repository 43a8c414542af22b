//! Who plays a side.

pub(super) const HUMAN: &str = "human";
