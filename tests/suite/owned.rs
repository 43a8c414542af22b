//! An owned node agrees with the cursor, and can be kept.

use std::collections::BTreeSet;

use plytree::games::{Chess, ConnectFour, Graph};
use plytree::search::toolkit::certain_verdict;
use plytree::search::{Depth, Line, Run, Strategy};
use plytree::{Game, Heuristics, Node, OwnedNode, Retention, Tree, Window};
use proptest::prelude::*;

use crate::support::*;

/// The repetitions that it met.
fn check_agreement<G: Game>(cursor: &Node<G>, owned: &OwnedNode<G>, depth: u32) -> usize {
    assert_eq!((owned.ply(), owned.line()), (cursor.ply(), cursor.line()));
    assert_eq!(owned.last_move(), cursor.last_move());
    assert_eq!(owned.verdict(), cursor.verdict(), "{owned:?}");
    assert_eq!(owned.outcome(), cursor.outcome(), "{owned:?}");
    assert_eq!(owned.is_repetition(), cursor.is_repetition(), "{owned:?}");
    assert_eq!((owned.hash(), owned.fitness()), (cursor.hash(), cursor.fitness()));
    assert_eq!(owned.to_parent(owned.score()), cursor.to_parent(cursor.score()));
    assert_eq!(*owned.moves(), *cursor.moves());
    owned.inspect(|node| {
        assert_eq!(node.line(), cursor.line());
        assert_eq!(node.path_signature(3), cursor.path_signature(3));
        assert_eq!(certain_verdict(node), certain_verdict(cursor));
        assert_eq!(node.owned().as_ref(), Some(owned));
        assert_eq!(node.parent().map(Node::keeps_turn), cursor.parent().map(Node::keeps_turn));
        let verdicts = |node: &Node<G>| node.children().map(|it| it.verdict()).collect::<Vec<_>>();
        assert_eq!(verdicts(node), verdicts(cursor));
    });
    assert_eq!(cursor.owned().as_ref(), Some(owned));

    let mut repetitions = usize::from(cursor.is_repetition());
    if depth > 0 {
        for (child, owned_child) in cursor.children().zip(owned.children()) {
            assert_eq!(owned_child.parent().as_ref(), Some(owned));
            repetitions += check_agreement(&child, &owned_child, depth - 1);
        }
    }
    repetitions
}

/// Against a cursor on another tree, so that neither can lean on what the other noted.
fn check_tree<G: Game>(tree: &Tree<G>, depth: u32) -> usize {
    let plain = tree.with_retention(Retention::Never);
    let policies = [Retention::Never, Retention::Revisited, Retention::All];
    let trees =
        policies.map(|it| tree.with_retention(it)).into_iter().chain([tree.with_budget(900)]);
    trees.map(|tree| check_agreement(&plain.root(), &tree.owned_root(), depth)).sum()
}

#[test]
fn it_agrees_with_the_cursor_on_graphs_with_cycles() {
    let trees = (0..40).map(|seed| wandered(&Graph::random(seed), seed as usize % 5, seed));
    assert!(trees.map(|tree| check_tree(&tree, 4)).sum::<usize>() > 100);
}

#[test]
fn it_agrees_in_chess_with_extra_turns_with_dice_and_in_views() {
    let kings = Tree::new(chess("k7/8/8/p7/P7/8/8/7K w - -")).play_line("Kg1 Kb8 Kh1 Ka8").unwrap();
    let shuffles = kings.filter(|child| child.last_move().unwrap().to().index() % 56 < 8);
    assert!(check_tree(&shuffles, 6) > 10);
    check_tree(
        &Tree::new(Chess::default()).with_fitness_named("network").unwrap().keep_first(3),
        3,
    );
    check_tree(&Tree::new(kalah(6, 4)).keep_best(2).to_depth(3), 4);
    check_tree(&Tree::new(pig(100)), 3);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_search_from_it_is_one_after_the_same_moves(seed: u64, plies in 1_usize..8) {
        let tree = Tree::new(Graph::random(2 * seed.min(1 << 60) % 1000));
        let Some(node) = tree.walk().to_depth(6).breadth_first().nth(5 * plies) else { return Ok(()) };
        let played = tree.with_retention(Retention::Never).follow(node.line()).unwrap();
        let spec = if tree.state().has_chance() { "expectimax" } else { "pvs" };
        let [from_node, after_moves] = [&*node, &played].map(|it| search(spec, it, &small().depth(5)));
        prop_assert_eq!(from_node.lines, after_moves.lines);
        prop_assert_eq!(from_node.nodes, after_moves.nodes);
        prop_assert!(node.history().moves().eq(played.history().moves()));
    }
}

#[test]
fn a_views_closure_can_keep_a_node_of_the_tree_beneath() {
    let tree = Tree::new(ConnectFour::default());
    let view = tree.filter(|child| child.owned().unwrap().children().len() == 7 && child.ply() < 4);
    assert_eq!(view.walk().breadth_first().count(), 1 + 7 + 49 + 343);
}

#[test]
fn two_lines_to_one_position_are_two_nodes() {
    let tree = Tree::new(ConnectFour::default());
    let walk = || tree.walk().to_depth(3).breadth_first();
    #[expect(clippy::mutable_key_type, reason = "what a node memoizes does not change its order")]
    let nodes: BTreeSet<_> = walk().chain(walk()).collect();
    assert_eq!(nodes.len(), 1 + 7 + 49 + 343);
}

#[test]
fn a_line_of_a_million_drops_on_a_small_stack() {
    let folder = Folder::new();
    let circle = Graph::load(folder.write("circle.txt", "a max: x=b\nb min: x=a")).unwrap();
    let tree = Tree::new(circle);
    let mut node = tree.owned_root();
    for _ in 0..1_000_000 {
        node = node.children().next().unwrap();
    }
    assert_eq!(node.line().len(), 1_000_000);
    assert!(tree.bytes() > 60_000_000);
    std::thread::Builder::new().stack_size(1 << 18).spawn(|| drop(node)).unwrap().join().unwrap();
    assert!(tree.bytes() < 1000);
}

#[test]
fn a_strategy_on_owned_nodes_is_limited_and_counted() {
    struct BreadthFirst;

    impl<G: Heuristics> Strategy<G> for BreadthFirst {
        fn traverse(&mut self, run: &Run<G>) -> plytree::Result<()> {
            let mut queue = std::collections::VecDeque::from([run.owned_root()]);
            while let Some(node) = queue.pop_front().filter(|_| !run.stopped()) {
                node.inspect(|node| run.visit(node, Window::FULL, || run.leaf(node)));
                queue.extend(node.children());
            }
            run.publish(
                Depth(1),
                vec![Line::new(run.root().fitness(), run.root().moves().to_vec())],
            );
            Ok(())
        }
    }

    let tree = Tree::new(ConnectFour::default());
    let report = BreadthFirst.search(&tree, &small().nodes(100).keep_tree(1000)).unwrap();
    assert_eq!((report.nodes, report.work.evaluations), (100, 100));
    assert_eq!(report.tree.unwrap().count(), 100);
}
