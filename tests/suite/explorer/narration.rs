//! The steps that the page is told.

use plytree::Tree;
use plytree::games::Catalogue;
use plytree::rules::Rng;
use serde_json::json;

use super::*;
use crate::support::*;

fn texts(story: &Story) -> Vec<&str> {
    story.steps.iter().map(|step| step["text"].as_str().unwrap()).collect()
}

#[test]
fn every_strategy_offered_tells_its_search_and_visits_what_it_would_unwatched() {
    let mut explorer = shipped();
    for game in ["tictactoe", "chess", "pig:6", "kalah:3x2", "rolit", "nim", "tiles:3", "morpion"] {
        let description = ask(&mut explorer, json!({ "describe": setup(game) }));
        let (start, registry) = Catalogue::shipped().start(game).unwrap();
        let offers = description["strategies"].as_array().unwrap();
        assert!(offers.len() >= 4, "{game}");
        for name in offers.iter().map(|it| it["name"].as_str().unwrap()) {
            let story = watch(&mut explorer, order(game, name, json!({ "nodes": "400" })));

            assert!(texts(&story).last().unwrap().starts_with("The search"), "{game} {name}");
            let changes = story.steps.iter().flat_map(|step| step["changes"].as_array().unwrap());
            let mut places = changes.map(|change| change[0].as_u64().unwrap() as usize);
            assert!(places.all(|place| place < story.nodes.len()), "{game} {name}");
            if let Ok(contender) = registry.contender(name, &Tree::new(start.clone())) {
                let report = contender.strategy().search(contender.tree(), &small().nodes(400));
                assert_eq!(story.report["nodes"], report.unwrap().nodes, "{game} {name}");
            }
        }
    }
}

/// Knuth and Moore's alpha-beta, on a random tree that it writes down as it goes.
struct ByHand {
    rng: Rng,
    lines: Vec<String>,
    visited: Vec<String>,
}

impl ByHand {
    /// `window` is `None` in a part that is pruned. Gives the node's name and value.
    fn grow(&mut self, name: String, ply: usize, mut window: Option<[i32; 2]>) -> (String, i32) {
        self.visited.extend(window.map(|_| name.clone()));
        if ply == 4 || (ply > 0 && self.rng.below(5) == 0) {
            let payoff = self.rng.below(7) as i32 - 3;
            return (format!("{name}={payoff}"), payoff);
        }
        let is_max = ply.is_multiple_of(2);
        let mut best = if is_max { i32::MIN } else { i32::MAX };
        let mut children = Vec::new();
        for number in 0..=self.rng.below(3) {
            let (child, value) = self.grow(format!("{name}{number}"), ply + 1, window);
            children.push(child);
            let Some([alpha, beta]) = window else { continue };
            best = if is_max { best.max(value) } else { best.min(value) };
            let narrowed = if is_max { [alpha.max(best), beta] } else { [alpha, beta.min(best)] };
            window = Some(narrowed).filter(|[alpha, beta]| alpha < beta);
        }
        let mover = if is_max { "max" } else { "min" };
        self.lines.insert(0, format!("{name} {mover}: {}", children.join(" ")));
        (name, best)
    }
}

#[test]
fn the_textbook_visits_what_alpha_beta_by_hand_does_even_with_ties_at_uneven_depths() {
    let mut explorer = shipped();
    for seed in 0..300 {
        let mut by_hand = ByHand { rng: Rng::new(seed), lines: Vec::new(), visited: Vec::new() };
        let (_, value) = by_hand.grow("n".to_owned(), 0, Some([i32::MIN, i32::MAX]));
        let graph = by_hand.lines.join("\n");

        let story = watch(&mut explorer, order(&graph, "by-hand", json!({})));

        let visited: Vec<_> =
            story.nodes.iter().map(|it| it["text"].as_str().unwrap_or("n")).collect();
        assert_eq!(visited, by_hand.visited, "{graph}");
        assert_eq!(
            story.report["lines"][0]["score"].as_str().unwrap().parse(),
            Ok(value),
            "{graph}"
        );
    }
}

#[test]
fn a_deep_cut_off_names_the_move_that_set_its_bound() {
    let graph = "a max: x=5 b\nb min: c\nc max: d\nd min: 4 9 8";

    let story = watch(&mut shipped(), order(graph, "by-hand", json!({})));

    let cutoff = "With 4, Min holds the score to at most +4. But Max already has +5, by playing x at \
                  the root, and will never come this way. So the other 2 moves here are pruned.";
    assert!(texts(&story).contains(&cutoff), "{:#?}", texts(&story));
}

#[test]
fn a_typed_trees_scores_are_for_max_even_where_min_moves_first() {
    let sampled = "a min: b c\nb max: d\nc max: d\nd min: e\ne max: f\nf min: -1";
    let figure = "a min: b c\nb max: 3 5\nc max: 6 9 1";

    let sampled = watch(&mut shipped(), order(sampled, "mcts", json!({ "simulations": "1" })));
    let figure = watch(&mut shipped(), order(figure, "by-hand", json!({})));

    assert_has(&texts(&sampled).concat(), "The result is -1.00 for Max");
    assert_has(&texts(&figure).concat(), "Max tries 5. The game ends there: +5.");
    assert_has(&texts(&figure).concat(), "But Min can already hold it to +5, by playing b");
    assert_has(texts(&figure).last().unwrap(), "It chooses b, and expects +5.");
    assert_eq!((&figure.nodes[0]["role"], &figure.nodes[0]["label"]), (&json!("min"), &json!("a")));
}

#[test]
fn equal_leaves_have_equal_labels() {
    let story = watch(&mut shipped(), order("a max: 3 3", "by-hand", json!({})));

    assert_eq!(Vec::from_iter(story.nodes.iter().map(|it| &it["label"])), ["a", "3", "3"]);
}

#[test]
fn the_textbook_follows_a_cycle_as_far_as_the_page_draws_it() {
    let story =
        watch(&mut shipped(), order("a max: b 1\nb min: a 2", "by-hand", json!({ "depth": "9" })));

    let first_line = story.nodes.iter().take(5).map(|it| &it["label"]);
    assert_eq!(Vec::from_iter(first_line), ["a", "b", "a", "b", "a"]);
}

/// What the root shows at the end.
fn roots_value(story: &Story) -> &Value {
    let changes = story.steps.iter().flat_map(|step| step["changes"].as_array().unwrap());
    &changes.rev().find(|change| change[0] == 0).unwrap()[2]
}

#[test]
fn with_several_lines_the_root_keeps_the_best_score() {
    let story = watch(&mut shipped(), order("a max: 2 7 4", "by-hand", json!({ "lines": "3" })));

    assert_eq!(roots_value(&story), "+7");
    assert_has(&texts(&story).concat(), "The next best is +4");
}

fn watch_tic_tac_toe(moves: &str, strategy: &str, fields: Value) -> Story {
    let mut order = order("tictactoe", strategy, fields);
    order["search"]["setup"]["moves"] = moves.into();
    watch(&mut shipped(), order)
}

#[test]
fn a_sentence_says_whose_win_it_is() {
    let story = watch_tic_tac_toe("a1 a2 b1 b2", "alphabeta", json!({}));

    assert_has(texts(&story).last().unwrap(), "It chooses c1, and expects a win for X in 1.");
}

#[test]
fn a_proof_is_not_cut_short_by_a_depth_and_never_passes_ignorance_off_as_a_draw() {
    let whole = watch_tic_tac_toe("b2 b1 a1", "proof", json!({}));
    let short = watch_tic_tac_toe("b2", "proof", json!({ "nodes": "30" }));

    assert_has(texts(&whole).last().unwrap(), "expects a loss for O");
    assert_has(texts(&short).last().unwrap(), "knows no result");
    assert_ne!(roots_value(&short), "0");
}

#[test]
fn mcts_inside_an_adapter_is_told_by_its_phases() {
    let story = watch(
        &mut shipped(),
        order("rolit", "paranoid:search=mcts", json!({ "simulations": "9" })),
    );

    assert_eq!(story.steps.iter().filter(|step| step["kind"] == "backup").count(), 9);
}

#[test]
fn a_search_of_wide_nodes_is_folded_by_its_size() {
    let root = Vec::from_iter((0..3000).map(|number| format!("{number}=b"))).join(" ");
    let graph = format!("a max: {root}\nb min: {}", "1 ".repeat(10_000));

    let story = watch(&mut shipped(), order(&graph, "by-hand", json!({})));

    assert!(story.is_folded && story.listed_moves < 700_000, "{}", story.listed_moves);
}

#[test]
fn a_long_search_is_folded_but_keeps_its_count_and_its_last_iteration() {
    let story = watch(&mut shipped(), order("tictactoe", "minimax", json!({ "depth": "6" })));

    // The lines of up to six plies, of which 1,440 end at five.
    assert_eq!(story.report["nodes"], 1 + 9 + 72 + 504 + 3024 + 15_120 + 54_720);
    assert!(story.is_folded && story.steps.len() < 30_100);
    let top = story.nodes.iter().skip(1).filter(|node| node["parent"] == 0);
    assert_eq!(top.count(), 9);
}

#[test]
fn an_iteration_that_is_cut_short_gives_way_to_the_one_before() {
    let story = watch(&mut shipped(), order("connect4", "alphabeta", json!({ "nodes": "100" })));

    let last_iteration = story.steps.iter().rposition(|step| step["kind"] == "iteration").unwrap();
    assert_eq!(story.steps.last().unwrap()["recalls"], last_iteration - 1);
}

#[test]
fn a_node_after_a_null_move_can_be_inspected() {
    let question =
        json!({ "inspect": { "setup": setup("chess"), "line": [null, "e7e5"], "seed": 0 } });

    let inspected = ask(&mut shipped(), question);

    assert_eq!(inspected["portrait"]["status"], "White to move");
}
