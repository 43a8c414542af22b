//! What makes a series one experiment, beyond its settings: the rules, the contents of the files
//! that it names, and how its players behave.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::digest;
use super::fingerprint::Fingerprint;
use crate::Result;
use crate::error::bail;
use crate::rules::Notation;
use crate::text::files_named_in;

/// The files that a series depends on, each under the name that messages use for it.
#[derive(Clone, Default)]
pub(in crate::lab) struct Inputs(BTreeMap<String, PathBuf>);

impl Inputs {
    pub(in crate::lab) fn add(&mut self, role: &str, path: &Path) {
        self.0.insert(role.to_owned(), path.to_owned());
    }

    /// Adds the files that a player's spec names.
    pub(in crate::lab) fn add_named_in(&mut self, spec: &str) {
        for path in files_named_in(spec) {
            self.add(&path.to_string_lossy(), path);
        }
    }
}

/// A header's `digests`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(in crate::lab) struct Identity {
    rules: String,
    files: BTreeMap<String, String>,
    /// In the order of the entrants.
    players: Vec<Fingerprint>,
}

impl Identity {
    pub(in crate::lab) fn new<G: Notation>(
        start: &G,
        inputs: &Inputs,
        players: Vec<Fingerprint>,
    ) -> Result<Self> {
        let mut files = BTreeMap::new();
        for (role, path) in &inputs.0 {
            files.insert(role.clone(), digest::of_file(path)?);
        }
        Ok(Self { rules: digest::of_rules(start), files, players })
    }

    /// Fails on the first difference. `names` are the players'.
    pub(super) fn agree(&self, other: &Self, names: &[String]) -> Result<()> {
        // The settings already decide which files are inputs. A file that only one header lists is
        // a log, or has a setting's value as its name by chance, so it is ignored.
        let differs =
            |role: &&String| other.files.get(*role).is_some_and(|it| *it != self.files[*role]);
        if let Some(role) = self.files.keys().find(differs) {
            bail!("it is from another experiment: {role} had other contents");
        }
        if self.rules != other.rules {
            bail!("it is from another experiment: the game had other rules");
        }
        for (place, name) in names.iter().enumerate() {
            let both = self.players.get(place).zip(other.players.get(place));
            if !both.is_some_and(|(own, theirs)| own.matches(theirs)) {
                bail!("it is from another experiment: {name} has changed");
            }
        }
        Ok(())
    }
}
