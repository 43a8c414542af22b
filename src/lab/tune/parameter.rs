//! A number to tune, as a user names it.

use std::str::FromStr;

use crate::error::bail;
use crate::{Error, Result, Spec};

/// A numeric key of a strategy, or a criterion's weight as `weight.NAME`. As text it is
/// `KEY[:step=S,low=L,high=H]`.
///
/// The two players of a pair set the key about one `step` above and below its present value. The
/// step should be large enough to matter, and too small to ruin the player. By default it is a
/// fifth of the key's starting value, or of the key's default if that is larger. The value stays
/// between `low` and `high`, which by default are the key's own range.
#[derive(Debug, Clone, PartialEq)]
pub struct Parameter {
    pub(super) key: String,
    pub(super) step: Option<f64>,
    pub(super) low: Option<f64>,
    pub(super) high: Option<f64>,
}

impl FromStr for Parameter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut spec: Spec = text.parse()?;
        if spec.name().contains(['=', ',']) {
            bail!(
                "name one key, as in margin or margin:step=20: its first value is the strategy's"
            );
        }
        let parameter = Self {
            key: spec.name().to_owned(),
            step: spec.parsed("step", number)?,
            low: spec.parsed("low", number)?,
            high: spec.parsed("high", number)?,
        };
        spec.finish()?;
        if parameter.step.is_some_and(|step| step <= 0.0) {
            bail!("{}: its step must be above 0", parameter.key);
        }
        Ok(parameter)
    }
}

fn number(text: &str) -> Result<f64> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| Error::new("write a number"))
}
