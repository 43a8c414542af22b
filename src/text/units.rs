//! Sizes, times and counts with their units.
#![cfg(feature = "lab")]

use std::time::Duration;

use super::{either, quoted};
use crate::Result;
use crate::error::bail;

fn quantity(text: &str, units: &[(&str, f64)]) -> Result<f64> {
    let plain = text.trim().replace('_', "");
    let (number, unit) = plain.split_at(plain.find(char::is_alphabetic).unwrap_or(plain.len()));
    let factor = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit));
    match (number.trim().parse::<f64>(), factor) {
        (Ok(number), Some((_, factor))) if (0.0..1e18).contains(&(number * factor)) => {
            Ok(number * factor)
        }
        _ => {
            let names: Vec<&str> = units.iter().map(|u| u.0).filter(|u| !u.is_empty()).collect();
            bail!("cannot read {}: write a number, then {}", quoted(text), either(&names))
        }
    }
}

/// Reads `64MiB`. A bare number is bytes.
#[cfg(feature = "cli")]
pub(crate) fn read_bytes(text: &str) -> Result<usize> {
    let (kib, mib, gib) = (1024.0, 1024.0_f64.powi(2), 1024.0_f64.powi(3));
    let binary = [("", 1.0), ("B", 1.0), ("KiB", kib), ("MiB", mib), ("GiB", gib)];
    let others = [("K", kib), ("M", mib), ("G", gib), ("kB", 1e3), ("MB", 1e6), ("GB", 1e9)];
    Ok(quantity(text, &[&binary[..], &others].concat())? as usize)
}

/// Reads `500ms`. A bare number is seconds.
pub(crate) fn read_time(text: &str) -> Result<Duration> {
    let units = [("", 1e9), ("ms", 1e6), ("s", 1e9), ("m", 60e9), ("min", 60e9), ("h", 3600e9)];
    Ok(Duration::from_nanos(quantity(text, &units)?.round() as u64))
}

/// Reads `30M`.
#[cfg(feature = "cli")]
pub(crate) fn read_count(text: &str) -> Result<u64> {
    Ok(quantity(text, &[("", 1.0), ("k", 1e3), ("M", 1e6), ("G", 1e9)])?.round() as u64)
}

pub(crate) fn show_bytes(bytes: usize) -> String {
    match bytes {
        0..1024 => format!("{bytes} B"),
        1024..0x10_0000 => format!("{:.1} KiB", bytes as f64 / 1024.0),
        _ => format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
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
