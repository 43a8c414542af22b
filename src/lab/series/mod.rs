//! What every long series of numbered games needs: shards, boards, and a file to resume from.

mod boards;
mod course;
mod digest;
mod ending;
mod fingerprint;
mod header;
mod identity;
mod journal;
mod numbering;
mod plan;
mod reader;
mod repeats;
mod replay;

pub(super) use self::course::{Course, Series};
pub(super) use self::ending::Ending;
pub(super) use self::fingerprint::Fingerprint;
pub(super) use self::header::{Header, add_settings, settings_of};
pub(super) use self::identity::Identity;
pub(crate) use self::numbering::Extent;
pub(super) use self::numbering::Shard;
pub(super) use self::plan::{Kind, Plan, Settings};
pub(super) use self::reader::{Reader, read_shards};
pub(super) use self::repeats::Repeats;
pub(super) use self::replay::Replay;
