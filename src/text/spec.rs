//! `NAME:KEY=VALUE,...`, the way strategies and games are named.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::wording::{quoted, unknown};
use crate::error::bail;
use crate::{Error, Result};

/// A name with settings, such as `alphabeta:killers=off,table=loose`.
///
/// Reading a key also declares it, so help and "did you mean" come from the code that uses the key.
/// If two parts of a program read the same switch, number or choice, both get its value.
///
/// ```
/// let mut spec: plytree::Spec = "mine:width=3".parse()?;
/// assert_eq!(spec.number("width", 8, 1..=20)?, 3);
/// assert!(spec.switch("shuffle", true)?);
/// spec.finish()?;
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone)]
#[doc(alias = "options")]
pub struct Spec {
    name: String,
    given: Vec<(String, String)>,
    /// The switches, numbers and choices that have been taken from `given`.
    taken: Vec<(String, String)>,
    /// The keys read so far.
    declared: Vec<Declaration>,
}

/// A key, as help shows it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Declaration {
    pub(crate) key: String,
    /// The default value. For a choice, all the choices, with the default first.
    pub(crate) default: String,
    pub(crate) range: Option<RangeInclusive<String>>,
    /// Whether it is a number that takes no fractions.
    pub(crate) is_whole: bool,
    /// The value that the spec gave it.
    pub(crate) given: Option<String>,
}

impl Declaration {
    fn new(key: &str, default: impl Display) -> Self {
        let default = default.to_string();
        Self { key: key.to_owned(), default, range: None, is_whole: false, given: None }
    }

    /// Whether the spec gave it a value other than its default.
    pub(crate) fn is_changed(&self) -> bool {
        let Some(given) = &self.given else { return false };
        let default = self.default.split('|').next().unwrap_or_default();
        match (default, default.parse::<f64>()) {
            ("on" | "off", _) => read_switch(given) != read_switch(default),
            (_, Ok(number)) => given.parse() != Ok(number),
            _ => given != default,
        }
    }

    /// The values that a number takes.
    pub(crate) fn bounds(&self) -> Option<RangeInclusive<f64>> {
        let range = self.range.as_ref()?;
        Some(range.start().parse().ok()?..=range.end().parse().ok()?)
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let mut given: Vec<(String, String)> = Vec::new();
        for setting in split_settings(settings) {
            if setting.trim().is_empty() {
                continue;
            }
            let Some((key, value)) = setting.split_once('=') else {
                bail!("{} in {} needs a value: write KEY=VALUE", quoted(setting), quoted(text));
            };
            if given.iter().any(|(earlier, _)| earlier == key.trim()) {
                bail!("{} is set twice in {}", quoted(key), quoted(text));
            }
            given.push((key.trim().to_owned(), value.trim().to_owned()));
        }
        Ok(Self { name: name.trim().to_owned(), given, taken: Vec::new(), declared: Vec::new() })
    }
}

fn read_switch(value: &str) -> Option<bool> {
    match value.to_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Some(true),
        "off" | "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Splits at commas, except those between quotes. A quote counts only at the start of a word, and
/// only if it is closed, so that a path may have an apostrophe.
pub(crate) fn split_settings(text: &str) -> Vec<&str> {
    let mut settings = Vec::new();
    let mut start = 0;
    let mut quoted_until = 0;
    for (at, letter) in text.char_indices() {
        if at < quoted_until {
            continue;
        }
        if letter == ',' {
            settings.push(&text[start..at]);
            start = at + 1;
        } else if matches!(letter, '"' | '\'') && text[..at].ends_with(['=', ' ']) {
            quoted_until = text[at + 1..].find(letter).map_or(0, |length| at + length + 2);
        }
    }
    settings.push(&text[start..]);
    settings
}

/// The text of a spec with `key` set to `value`, replacing any earlier value.
#[cfg(feature = "lab")]
pub(crate) fn with_setting(spec: &str, key: &str, value: &str) -> String {
    let (name, settings) = spec.split_once(':').unwrap_or((spec, ""));
    let new = format!("{key}={value}");
    let mut settings = split_settings(settings);
    settings.retain(|setting| !setting.trim().is_empty());
    let is_old = |setting: &&str| setting.split('=').next().map(str::trim) == Some(key);
    match settings.iter().position(is_old) {
        Some(at) => settings[at] = &new,
        None => settings.push(&new),
    }
    format!("{name}:{}", settings.join(","))
}

/// The text of a spec with its keys in order, so that two which mean the same are equal.
#[cfg(feature = "lab")]
pub(crate) fn with_sorted_keys(spec: &str) -> String {
    let Ok(Spec { name, mut given, .. }) = spec.parse() else { return spec.to_owned() };
    crate::sort::by(&mut given, Ord::cmp);
    let settings: Vec<String> = given.iter().map(|(key, value)| format!("{key}={value}")).collect();
    if settings.is_empty() { name } else { format!("{name}:{}", settings.join(",")) }
}

/// The ordinary files that a spec names, either in a value or as the whole text after its colon.
#[cfg(feature = "lab")]
pub(crate) fn files_named_in(spec: &str) -> impl Iterator<Item = &std::path::Path> {
    let (_, settings) = spec.split_once(':').unwrap_or_default();
    let values = split_settings(settings).into_iter().filter_map(|it| it.rsplit('=').next());
    let names = values.chain([settings]).map(str::trim);
    names.map(std::path::Path::new).filter(|path| path.is_file())
}

impl Spec {
    /// The part before the colon.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Takes the value of `key`, if it was given.
    pub fn text(&mut self, key: &str) -> Option<String> {
        self.take(Declaration::new(key, ""))
    }

    /// Takes an `on` or `off` setting.
    ///
    /// # Errors
    /// If the value is neither.
    pub fn switch(&mut self, key: &str, default: bool) -> Result<bool> {
        Ok(self.switch_if_given(key, default)?.unwrap_or(default))
    }

    /// Like [`switch`](Self::switch), for a switch whose default is not yet known. Help shows
    /// `usual` as the default.
    ///
    /// # Errors
    /// If the value is neither `on` nor `off`.
    pub fn switch_if_given(&mut self, key: &str, usual: bool) -> Result<Option<bool>> {
        let shown = if usual { "on" } else { "off" };
        let Some(value) = self.share(Declaration::new(key, shown)) else { return Ok(None) };
        let Some(is_on) = read_switch(&value) else {
            bail!("{key} is on or off, not {}", quoted(&value));
        };
        Ok(Some(is_on))
    }

    /// Takes a number.
    ///
    /// # Errors
    /// If the value is not a number in `range`.
    pub fn number<T>(&mut self, key: &str, default: T, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        Ok(self.number_if_given(key, &default, range)?.unwrap_or(default))
    }

    /// Like [`number`](Self::number), for a number whose default is not yet known. Help shows
    /// `usual` as the default.
    ///
    /// # Errors
    /// If the value is not a number in `range`.
    pub fn number_if_given<T>(
        &mut self,
        key: &str,
        usual: &T,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        let shown = range.start().to_string()..=range.end().to_string();
        let is_whole = "0.5".parse::<T>().is_err();
        let declaration =
            Declaration { range: Some(shown), is_whole, ..Declaration::new(key, usual) };
        let Some(value) = self.share(declaration) else { return Ok(None) };
        match value.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => {
                let (low, high) = range.into_inner();
                let is_fraction = value.contains('.') && is_whole;
                let kind = if is_fraction { "whole number" } else { "number" };
                bail!("{key} is a {kind} from {low} to {high}, not {}", quoted(&value))
            }
        }
    }

    /// Takes one of several named values.
    ///
    /// # Errors
    /// If the value is none of the names.
    pub fn choice<T>(&mut self, key: &str, default: T, choices: &[(&str, T)]) -> Result<T>
    where
        T: Copy + PartialEq,
    {
        // Help shows the default first.
        let mut names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        if let Some(at) = choices.iter().position(|&(_, choice)| choice == default) {
            names[..=at].rotate_right(1);
        }

        let Some(value) = self.share(Declaration::new(key, names.join("|"))) else {
            return Ok(default);
        };
        match choices.iter().find(|&&(name, _)| name == value) {
            Some(&(_, chosen)) => Ok(chosen),
            None => Err(unknown(key, &value, &names)),
        }
    }

    /// Checks that every key given has been taken.
    ///
    /// # Errors
    /// If a key was not taken. The error names the first such key.
    pub fn finish(&self) -> Result<()> {
        let Some((key, _)) = self.given.first() else { return Ok(()) };
        let known: Vec<&String> = self.declared.iter().map(|it| &it.key).collect();
        Err(unknown("key", key, &known).within(&self.name))
    }

    /// Takes every setting whose key starts with `prefix`, less the prefix.
    #[cfg(feature = "lab")]
    pub(crate) fn prefixed(&mut self, prefix: &str) -> Vec<(String, String)> {
        let taken = self.given.extract_if(.., |(key, _)| key.starts_with(prefix));
        taken.map(|(key, value)| (key[prefix.len()..].to_owned(), value)).collect()
    }

    /// Takes a value that `read` understands.
    #[cfg(feature = "lab")]
    pub(crate) fn parsed<T>(
        &mut self,
        key: &str,
        read: fn(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let value = self.text(key).map(|text| read(&text));
        value.transpose().map_err(|error| error.within(key).within(&self.name))
    }

    /// Whether a key that has not been taken starts with `prefix`.
    pub(crate) fn has_key_with(&self, prefix: &str) -> bool {
        self.given.iter().any(|(key, _)| key.starts_with(prefix))
    }

    /// The keys that have not been taken, with their values.
    #[cfg(feature = "explore")]
    pub(crate) fn given(&self) -> &[(String, String)] {
        &self.given
    }

    pub(crate) fn declared(&self) -> &[Declaration] {
        &self.declared
    }

    fn share(&mut self, declaration: Declaration) -> Option<String> {
        let key = declaration.key.clone();
        if let Some(value) = self.take(declaration) {
            self.taken.push((key.clone(), value));
        }
        let (_, value) = self.taken.iter().find(|(taken, _)| *taken == key)?;
        Some(value.clone())
    }

    fn take(&mut self, declaration: Declaration) -> Option<String> {
        let at = self.given.iter().position(|(given, _)| *given == declaration.key);
        let given = at.map(|at| self.given.remove(at).1);
        if self.declared.iter().all(|it| it.key != declaration.key) {
            self.declared.push(Declaration { given: given.clone(), ..declaration });
        }
        given
    }
}
