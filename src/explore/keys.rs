//! The keys of a strategy that the page may set: switches, numbers and choices, but never free
//! text, which could name a file or a program.

use serde::Serialize;

use crate::error::bail;
use crate::games::AnyGame;
use crate::search::{Contender, Registry, Skill};
use crate::text::{Declaration, unknown};
use crate::tree::{Heuristics, Tree};
use crate::{Result, Spec};

/// The key by which an adapter names the strategy inside it.
pub(super) const INNER: &str = "search";

#[derive(Serialize)]
pub(super) struct Key {
    name: String,
    /// The default, if there is one to show.
    usual: String,
    /// Empty for a number.
    choices: Vec<String>,
    range: Option<(String, String)>,
}

/// The keys that the page may set. `strategies` has the name of every strategy.
pub(super) fn offered(contender: &Contender<AnyGame>, strategies: &[String]) -> Vec<Key> {
    let game = contender.tree().state();
    contender.keys.iter().filter_map(|key| offer(key, game, strategies)).collect()
}

fn offer(key: &Declaration, game: &AnyGame, strategies: &[String]) -> Option<Key> {
    let usual = key.default.split('|').next().unwrap_or_default();
    let owned = |names: Vec<&str>| names.into_iter().map(str::to_owned).collect();
    // A key with no default is read as text, so it is offered only where its values are known.
    let choices = match (key.key.as_str(), usual) {
        ("threads", _) => return None,
        ("fitness", "") => owned(game.presets()),
        ("order", "") => owned(game.orders().iter().map(|it| it.0).chain(["frequency"]).collect()),
        ("skill", "") => (1..=Skill::HIGHEST).map(|level| level.to_string()).collect(),
        (INNER, "") => strategies.to_vec(),
        (_, "") => return None,
        _ if key.range.is_some() => Vec::new(),
        _ if key.default.contains('|') => owned(key.default.split('|').collect()),
        _ => owned(vec!["on", "off"]),
    };
    let range = key.range.clone().map(|range| range.into_inner());
    Some(Key { name: key.key.clone(), usual: usual.to_owned(), choices, range })
}

/// Fails unless every key of the spec is one that the page may set. No value reaches a strategy
/// before that.
pub(super) fn check(text: &str, registry: &Registry<AnyGame>, tree: &Tree<AnyGame>) -> Result<()> {
    let spec: Spec = text.parse()?;
    let strategies = registry.names();
    let mut declared = registry.contender(spec.name(), tree)?.keys;
    let inner = spec.given().iter().find(|(key, name)| key == INNER && strategies.contains(name));
    if let Some((_, name)) = inner {
        declared.extend(registry.contender(name, tree)?.keys);
    }

    for (name, value) in spec.given() {
        let Some(declaration) = declared.iter().find(|it| it.key == *name) else {
            let is_offered = |it: &&Declaration| offer(it, tree.state(), &strategies).is_some();
            let names: Vec<&String> =
                declared.iter().filter(is_offered).map(|it| &it.key).collect();
            return Err(unknown("key", name, &names).within(spec.name()));
        };
        let Some(key) = offer(declaration, tree.state(), &strategies) else {
            bail!("{name} cannot be set among the keys: give it when you start the explorer");
        };
        // A level is only ever read as a number, and its own message gives the range.
        if key.usual.is_empty() && !key.choices.contains(value) && name != "skill" {
            return Err(unknown(name, value, &key.choices));
        }
    }
    Ok(())
}
