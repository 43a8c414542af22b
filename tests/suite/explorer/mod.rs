//! What stands behind the page. `bindings/web/tests` tries the page itself.

mod guards;
mod narration;
mod server;

use plytree::explore::Explorer;
use plytree::games::Catalogue;
use serde_json::{Value, json};

fn shipped() -> Explorer {
    Explorer::new(&Catalogue::shipped()).with_request(crate::support::small())
}

/// The start of a game, or of a typed tree if the text has a space.
fn setup(game: &str) -> Value {
    let graph = game.contains(' ').then_some(game);
    let rules = json!({ "game": game, "graph": graph, "position": "", "solve": null });
    json!({ "rules": rules, "moves": "", "strategy": null, "page": "" })
}

fn ask(explorer: &mut Explorer, question: Value) -> Value {
    serde_json::from_str(&explorer.answer(&question.to_string())).unwrap()
}

fn order(game: &str, strategy: &str, fields: Value) -> Value {
    json!({ "search": { "setup": setup(game), "strategy": strategy, "fields": fields, "level": null } })
}

/// All the news of a search.
#[derive(Default)]
struct Story {
    nodes: Vec<Value>,
    steps: Vec<Value>,
    is_folded: bool,
    listed_moves: usize,
    report: Value,
}

fn watch(explorer: &mut Explorer, order: Value) -> Story {
    let number = ask(explorer, order.clone());
    assert!(number.is_number(), "{order}: {number}");
    let mut story = Story::default();
    loop {
        let news = ask(explorer, json!({ "poll": number }));
        let list =
            |value: &Value| value.as_array().unwrap_or_else(|| panic!("{order}: {news}")).clone();
        story.nodes.extend(list(&news["told"]["nodes"]));
        story.steps.extend(list(&news["told"]["steps"]));
        story.is_folded |= !list(&news["told"]["folded"]).is_empty();
        story.listed_moves +=
            list(&news["told"]["moves"]).iter().map(|it| list(&it[1]).len()).sum::<usize>();
        story.report = list(&news["reports"]).pop().unwrap_or(story.report);
        if news["is_over"] == true {
            return story;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}
