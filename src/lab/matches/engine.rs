//! How an outside engine is named.

use std::time::Duration;

use crate::error::bail;
use crate::text::units;
use crate::{Error, Result, Spec};

/// How to start an outside engine.
#[derive(Debug, Clone)]
pub struct Engine {
    pub(super) name: String,
    pub(super) command: String,
    pub(super) arguments: Vec<String>,
    pub(super) options: Vec<(String, String)>,
    pub(super) timeout: Duration,
}

impl std::str::FromStr for Engine {
    type Err = Error;

    /// Reads `uci:cmd=PATH`, with any of `args=WORDS`, `option.NAME=VALUE` and `timeout=60s`: how
    /// long it may take to start, or to move when there is no limit on time.
    fn from_str(text: &str) -> Result<Self> {
        let mut spec: Spec = text.parse()?;
        let (command, arguments) = (spec.text("cmd"), spec.text("args").unwrap_or_default());
        let timeout = units::read_time(spec.text("timeout").as_deref().unwrap_or("60s"))?;
        let options = spec.prefixed("option.");
        spec.finish()?;
        let Some(command) = command else { bail!("an outside engine is uci:cmd=PATH") };
        let arguments = arguments.split_whitespace().map(str::to_owned).collect();
        Ok(Self { name: text.to_owned(), command, arguments, options, timeout })
    }
}
