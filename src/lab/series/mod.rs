//! What every long series of numbered games needs: shards, boards, and a file to resume from.

pub(super) mod journal;
pub(super) mod numbering;
