//! `plytree list`

use serde_json::{Value, json};

use super::context::{Answer, Context};
use super::output::{Passed, bold};
use crate::Result;
use crate::book::Formats;
use crate::search::Listing;

pub(super) fn run<G: Formats>(context: &Context<G>, games: &[&str]) -> Result<Passed> {
    let game = &context.game;
    let mean = context.game.criteria();
    let strategies = context.registry.list();

    let frequency = (G::MOVE_CODES > 0).then_some("frequency");
    let orders: Vec<&str> =
        game.orders().into_iter().map(|(name, _)| name).chain(frequency).collect();
    let criteria: Vec<&str> = mean.weights().map(|(name, _)| name).collect();

    let mut text = format!("{}\n  {}\n\n", bold("Games"), games.join("\n  "));
    text += &describe_strategies(&strategies);
    text += &format!("\n{}\n", bold(format!("For {}, with any strategy", game.name())));
    for (key, names) in
        [("fitness=", &game.presets()), ("order=", &orders), ("--weights", &criteria)]
    {
        text += &format!("  {key:11} {}\n", names.join(", "));
    }

    let json = json!({
        "games": games,
        "strategies": strategies.iter().map(strategy_json).collect::<Vec<_>>(),
        "fitness": game.presets(),
        "order": orders,
        "criteria": criteria,
    });
    context.tell(&Answer { json, text })?;
    Ok(true)
}

fn describe_strategies(strategies: &[Listing]) -> String {
    let indent = " ".repeat(16);
    let mut text = bold("Strategies, and their keys with the default first") + "\n";
    for listing in strategies {
        text += &format!("  {:11} {}\n", listing.name, listing.summary);
        let keys: Vec<String> =
            listing.keys.iter().map(|(key, value)| format!("{key}={value}")).collect();
        for line in keys.chunks(5) {
            text += &format!("{indent}{}\n", line.join(" "));
        }
    }
    text += &format!("  {:11} an outside engine, in matches\n", "uci");
    text += &format!("{indent}cmd=PATH args=WORDS option.NAME=VALUE timeout=60s\n");
    text
}

fn strategy_json(listing: &Listing) -> Value {
    let keys: serde_json::Map<_, _> =
        listing.keys.iter().map(|(key, value)| (key.clone(), json!(value))).collect();
    json!({ "name": listing.name, "summary": listing.summary, "keys": keys })
}
