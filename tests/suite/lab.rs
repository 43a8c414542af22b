//! Comparisons and pictures.

use plytree::book::Formats;
use plytree::games::{Chess, Graph, TicTacToe};
use plytree::lab::{Comparison, Results, Trace};
use plytree::search::{Contender, Depth, Line, Promise, Registry, Run, Strategy};
use plytree::{Retention, Score, Tree};

use crate::support::*;

fn compare<G: Formats>(names: &[&str], tree: &Tree<G>) -> Results<G> {
    let contenders = names.iter().map(|name| Registry::new().contender(name, tree).unwrap());
    Comparison::new(contenders, small().depth(3)).run(|_| Ok(())).unwrap()
}

fn nodes_and_leaves(results: &Results<Chess>) -> Vec<(u64, u64)> {
    results.rows().iter().map(|row| (row.report.nodes, row.report.leaves)).collect()
}

#[test]
fn sharing_a_tree_saves_evaluations_and_changes_no_count() {
    let names = ["alphabeta", "pvs", "alphabeta", "pvs:fitness=bishbosh", "pvs:order=see"];
    let tree = Tree::new(Chess::default());
    let cold = compare(&names, &tree);
    let shared = compare(&names, &tree.with_retention(Retention::All));

    assert_eq!(nodes_and_leaves(&cold), nodes_and_leaves(&shared));
    assert!(cold.rows().iter().all(|row| !row.warm));
    assert!(shared.disagreements().is_empty());
    let warm: Vec<_> = shared.rows()[..5].iter().map(|row| row.warm).collect();
    assert_eq!(warm, [false, true, true, false, false]);
    assert_eq!(shared.rows()[2].report.work.evaluations, 0);
    assert_has(&shared.to_text(), "warm");
}

#[test]
fn a_broken_promise_is_flagged() {
    struct Boaster;
    impl Strategy<TicTacToe> for Boaster {
        fn traverse(&mut self, run: &Run<'_, TicTacToe>) -> plytree::Result<()> {
            run.deepen(|_| Line::new(Score::new(7), vec![run.root().moves()[0]]));
            Ok(())
        }

        fn promise(&self) -> Option<Promise> {
            Some(Promise::MINIMAX)
        }
    }

    let tree = Tree::new(TicTacToe::default());
    let contenders = [
        Registry::new().contender("pvs", &tree).unwrap(),
        Contender::new("boaster", &tree, || Boaster),
    ];
    let results =
        Comparison::new(contenders, small()).sweep([Depth(1), Depth(2)]).run(|_| Ok(())).unwrap();
    assert_has(&results.disagreements()[0], "but boaster scores 7");
}

#[test]
fn perfect_order_gives_the_minimal_tree() {
    let tree = Tree::new(uniform(6, 12, 1.0, 0));
    let results = compare(&["alphabeta:killers=off,deepening=off"], &tree);
    assert!(results.rows().iter().all(|row| row.over_minimal() == Some(1.0)));
}

#[test]
fn a_textbook_figure_shows_its_cutoff_and_what_was_never_made() {
    let figure: Graph = "a max: b c\nb min: 3 12\nc min: 2 4 6".parse().unwrap();
    let contender =
        Registry::new().contender("alphabeta:deepening=off", &Tree::new(figure)).unwrap();
    let text = Trace::of_search(&contender, &small().depth(2), 99).unwrap().to_text();
    let expected = [
        "* root +3  (generated)",
        "* |  b +3  (generated)",
        "* |  |  3 +3  (generated)",
        "  |  |  12 +12  (generated)",
        "  |  c ≤+2  (cut off by 2 in (+3, inf))",
        "  |  |  2 +2  (generated)",
        "  |  |  4  (never generated)",
        "  |  |  6  (never generated)",
    ];
    assert_eq!(text.lines().skip(1).collect::<Vec<_>>(), expected);
    let shortened = Trace::of_search(&contender, &small().depth(2), 3).unwrap().to_text();
    assert_has(&shortened, "2 deeper nodes left out");
}

#[test]
fn names_from_files_stay_text() {
    let name = "=</script><b>&\\\"";
    let json = serde_json::json!({
        "root": name,
        "nodes": { name: { "moves": { name: "x" } }, "x": { "payoff": 1 } },
    });
    let tree = Tree::new(json.to_string().parse::<Graph>().unwrap());
    let trace = Trace::of_tree(&tree, 1, 9);
    let results = compare(&["pvs"], &tree);

    for page in [trace.to_svg(), Trace::to_html(std::slice::from_ref(&trace)), results.to_html()] {
        assert!(!page.contains("</script><b>"));
        assert!(page.contains("/script"));
    }
    assert_has(&trace.to_dot(), r#"=</script><b>&amp;\\\""#);
    assert_has(&results.to_csv(), "\n\"'=</script><b>&\\\"\"\",");
}

/// A comparison of one search, by a contender of this name.
fn named(name: &str) -> Results<TicTacToe> {
    let tree = Tree::new(TicTacToe::default());
    let contender = Contender::new(name, &tree, plytree::search::Exact::alphabeta);
    let case = plytree::book::Record::of(&tree).into();
    Comparison::new([contender], small().depth(1)).cases([case]).run(|_| Ok(())).unwrap()
}

#[test]
fn csv_quotes_only_what_it_must_and_holds_no_formula() {
    for (name, cell) in [
        (" a b;'#", " a b;'#"),
        ("", ""),
        ("a,b", "\"a,b\""),
        ("a\"b", "\"a\"\"b\""),
        ("a\nb", "\"a\nb\""),
        ("a\rb", "a\\u000db"),
        ("-1.5", "-1.5"),
        ("@a", "'@a"),
    ] {
        let csv = named(name).to_csv();
        assert!(csv.starts_with("position,id,strategy,best,"), "{csv}");
        assert_has(&csv, &format!(",solved,command,version,seed\n,,{cell},"));
    }
    assert_eq!(compare(&[], &Tree::new(TicTacToe::default())).to_csv(), "\n");
}

#[test]
fn a_name_stays_within_its_cell_of_a_table() {
    let text = named("é|\n").to_text();
    assert_has(&text, "| position | strategy | move |");
    assert_has(&text, "| start    | é¦\\u000a | ");
    assert_eq!(text.lines().count(), 3);
}

#[test]
fn a_pictures_root_has_the_score_of_the_search_though_a_check_follows_it() {
    let tree = plytree::Tree::new(plytree::games::Chess::default());
    let strong = plytree::search::Registry::new().contender("strong", &tree).unwrap();
    let request = small().depth(4);
    let score = strong.tree().evaluator().scale().show(search("strong", &tree, &request).score);

    let picture = plytree::lab::Trace::of_search(&strong, &request, 100).unwrap().to_text();

    assert_has(&picture, &format!("* root {score} "));
}
