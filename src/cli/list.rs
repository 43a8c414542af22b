//! `plytree list`

use serde_json::{Map, Number, Value, json};

use super::context::{Answer, Context};
use super::output::{Passed, bold};
use crate::Result;
use crate::rules::{Game, Notation};
use crate::search::Listing;
use crate::text::Declaration;
use crate::tree::Heuristics;

/// The room for keys on a line, after their indent.
const WIDTH: usize = 84;

pub(super) fn run(context: &Context, games: &[&str]) -> Result<Passed> {
    let game = &context.game;
    let registry = context.workbench.strategies(None);
    let strategies = registry.list();
    let views = registry.views();
    let presets = game.presets();
    let mut orders: Vec<&str> = game.orders().iter().map(|&(name, _)| name).collect();
    if game.move_codes() > 0 {
        orders.push("frequency");
    }
    let mean = game.criteria();
    let criteria: Vec<&str> = mean.weights().map(|(name, _)| name).collect();

    let mut text = format!("{}\n  {}\n\n", bold("Games"), games.join("\n  "));
    text += &describe_strategies(&strategies);
    text += &format!("\n{}\n", bold(format!("For {}, with any strategy", game.name())));
    for (key, names) in [("fitness=", &presets), ("order=", &orders), ("--weights", &criteria)] {
        text += &format!("  {key:11} {}\n", names.join(", "));
    }
    text += "  weight.NAME=W changes one of those weights\n";
    text += "  nodes=, time=, depth= and simulations= give it limits of its own\n";
    text += "  skill=1..10 makes its play weaker and more varied\n";
    text += "  tablebase=FILE gives it a tablebase for its leaves\n";
    for (key, summary) in &views {
        text += &format!("  {key}= gives it a view: {summary}\n");
    }

    let json = json!({
        "games": games,
        "strategies": strategies.iter().map(strategy_json).collect::<Vec<_>>(),
        "views": views.iter().map(|(key, _)| key).collect::<Vec<_>>(),
        "fitness": presets,
        "order": orders,
        "criteria": criteria,
    });
    context.tell(&Answer { json, text })?;
    Ok(true)
}

fn describe_strategies(strategies: &[Listing]) -> String {
    let indent = " ".repeat(16);
    let mut text = bold("Strategies, and their keys with the default first and any range") + "\n";
    for listing in strategies {
        text += &format!("  {:11} {}\n", listing.name, listing.summary);
        for line in lines_of_keys(&listing.declared) {
            text += &format!("{indent}{line}\n");
        }
    }
    text += &format!("  {:11} an outside engine, in matches\n", "uci");
    text +=
        &format!("{indent}cmd=PATH args=WORDS option.NAME=VALUE timeout=60s nodes= time= depth=\n");
    text
}

fn lines_of_keys(keys: &[Declaration]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for Declaration { key, default, range, .. } in keys {
        let shown = match range {
            Some(range) => format!("{key}={default} ({}..{})", range.start(), range.end()),
            None => format!("{key}={default}"),
        };
        match lines.last_mut() {
            Some(line) if line.len() + 2 + shown.len() <= WIDTH => *line += &format!("  {shown}"),
            _ => lines.push(shown),
        }
    }
    lines
}

fn strategy_json(listing: &Listing) -> Value {
    let number = |text: &String| text.parse::<Number>().ok();
    let mut keys = Map::new();
    let mut ranges = Map::new();
    for Declaration { key, default, range, .. } in &listing.declared {
        keys.insert(key.clone(), json!(default));
        if let Some(range) = range {
            ranges.insert(key.clone(), json!([number(range.start()), number(range.end())]));
        }
    }
    json!({ "name": listing.name, "summary": listing.summary, "keys": keys, "ranges": ranges })
}
