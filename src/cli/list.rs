//! `plytree list`

use serde_json::json;

use super::context::{Answer, Context};
use super::output::{Passed, bold};
use crate::Result;
use crate::book::Formats;

pub(super) fn run<G: Formats>(context: &Context<G>, games: &[&str]) -> Result<Passed> {
    let (game, mean, strategies) =
        (&context.game, context.game.criteria(), context.registry.list());

    let frequency = (G::MOVE_CODES > 0).then_some("frequency");
    let orders: Vec<&str> =
        game.orders().into_iter().map(|(name, _)| name).chain(frequency).collect();
    let criteria: Vec<&str> = mean.weights().map(|(name, _)| name).collect();

    let mut text = format!(
        "{}\n  {}\n\n{}\n",
        bold("Games"),
        games.join("\n  "),
        bold("Strategies, and their keys with the default first")
    );
    for listing in &strategies {
        text += &format!("  {:11} {}\n", listing.name, listing.summary);
        let keys: Vec<String> =
            listing.keys.iter().map(|(key, value)| format!("{key}={value}")).collect();
        text.extend(keys.chunks(5).map(|keys| format!("{:16}{}\n", "", keys.join(" "))));
    }
    text += &format!(
        "  {:11} an outside engine, in matches\n{:16}cmd=PATH args=WORDS option.NAME=VALUE timeout=60s\n",
        "uci", ""
    );
    text += &format!("\n{}\n", bold(format!("For {}, with any strategy", game.name())));
    for (key, names) in
        [("fitness=", &game.presets()), ("order=", &orders), ("--weights", &criteria)]
    {
        text += &format!("  {key:11} {}\n", names.join(", "));
    }
    let strategy = |it: &crate::search::Listing| {
        let keys: serde_json::Map<_, _> =
            it.keys.iter().map(|(key, value)| (key.clone(), json!(value))).collect();
        json!({ "name": it.name, "summary": it.summary, "keys": keys })
    };
    let strategies: Vec<_> = strategies.iter().map(strategy).collect();
    let json = json!({ "games": games, "strategies": strategies, "fitness": game.presets(), "order": orders, "criteria": criteria });
    context.tell(&Answer { json, text }).map(|()| true)
}
