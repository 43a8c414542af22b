//! Sizes, times and counts with their units.
//!
//! `bytesize` and `humantime` say what a unit is worth. The number before it is read here, since
//! they refuse some that scripts write, such as `+5`, `.5s` and `0.30000000000000004s`.
#![cfg_attr(not(feature = "lab"), allow(dead_code, reason = "the core only writes amounts"))]

#[cfg(feature = "lab")]
use std::time::Duration;

use super::wording::quoted;
use crate::Result;
use crate::error::bail;

/// Well within a `u64`, in bytes or in nanoseconds.
const TOO_LARGE: f64 = 1e18;

/// Reads a number and one unit. `worth` is given the unit in lower case, and `usual` lists some
/// units for the error message.
fn quantity(text: &str, usual: &str, worth: fn(&str) -> Option<f64>) -> Result<f64> {
    let plain = text.trim().replace('_', "").to_ascii_lowercase();
    let number = plain.trim_end_matches(char::is_alphabetic);
    let unit = &plain[number.len()..];

    if !number.contains(char::is_alphabetic)
        && let Ok(number) = number.trim().parse::<f64>()
        && let Some(factor) = worth(unit)
        && (0.0..TOO_LARGE).contains(&(number * factor))
    {
        return Ok(number * factor);
    }
    bail!("cannot read {}: write a number, then {usual}", quoted(text))
}

/// Reads a size such as `64MiB`. A bare number is bytes.
///
/// # Errors
/// If it is no size.
#[cfg(feature = "cli")]
pub fn read_bytes(text: &str) -> Result<usize> {
    let bytes = quantity(text, "B, KiB, MiB, GiB, K, M, G, kB, MB or GB", bytes_in)?;
    Ok(bytes as usize)
}

#[cfg(feature = "cli")]
fn bytes_in(unit: &str) -> Option<f64> {
    // `bytesize` would take a lone letter as decimal.
    let binary = if matches!(unit, "k" | "m" | "g" | "t" | "p" | "e") { "i" } else { "" };
    let one: bytesize::ByteSize = format!("1{unit}{binary}").parse().ok()?;
    Some(one.as_u64() as f64)
}

/// Reads a time such as `500ms`. A bare number is seconds.
///
/// # Errors
/// If it is no time.
#[cfg(feature = "lab")]
pub fn read_time(text: &str) -> Result<Duration> {
    let nanoseconds = quantity(text, "ms, s, m, min or h", nanoseconds_in)?;
    Ok(Duration::from_nanos(nanoseconds.round() as u64))
}

#[cfg(feature = "lab")]
fn nanoseconds_in(unit: &str) -> Option<f64> {
    let unit = if unit.is_empty() { "s" } else { unit };
    let one = humantime::parse_duration(&format!("1{unit}")).ok()?;
    Some(one.as_nanos() as f64)
}

/// Reads a count such as `30M`.
///
/// # Errors
/// If it is no count.
pub fn read_count(text: &str) -> Result<u64> {
    let count = quantity(text, "k, M or G", |unit| match unit {
        "" => Some(1.0),
        "k" => Some(1e3),
        "m" => Some(1e6),
        "g" => Some(1e9),
        _ => None,
    })?;
    Ok(count.round() as u64)
}

pub(crate) fn show_bytes(bytes: usize) -> String {
    match bytes {
        0..1024 => format!("{bytes} B"),
        1024..0x10_0000 => format!("{:.1} KiB", bytes as f64 / 1024.0),
        0x10_0000..0x4000_0000 => format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
        _ => format!("{:.1} GiB", bytes as f64 / f64::from(1 << 30)),
    }
}

/// Writes `1 game` or `1,000 games`.
pub(crate) fn show_many(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", show_count(count), if count == 1 { "" } else { "s" })
}

/// Writes `1,234,567`.
pub(crate) fn show_count(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", show_count(count / 1000), count % 1000),
    }
}

/// Payoffs by seat, as in `(1, 0.25, ?)`, to three places. A lone payoff has no brackets.
pub(crate) fn show_payoffs(payoffs: &[f64]) -> String {
    let show = |payoff: &f64| match (payoff * 1000.0).round() / 1000.0 {
        rounded if rounded.is_nan() => "?".to_owned(),
        // Adding zero turns -0.0 into 0.0.
        rounded => (rounded + 0.0).to_string(),
    };
    match payoffs {
        [only] => show(only),
        _ => format!("({})", payoffs.iter().map(show).collect::<Vec<_>>().join(", ")),
    }
}
