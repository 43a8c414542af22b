//! Your own best-first traversal, with its statistics in an annex and the whole command line:
//! `cargo run --example 5_best_first -- match --strategy curious --strategy random`.

use plytree::search::{Annex, Branch, Depth, Line, Registry, Room, Run, Stop, Strategy};
use plytree::{Game, Node, Score, Window, cli::App, games::Othello};

/// Goes down by the best score less a toll for each earlier visit, and backs up minimax values.
struct Curious {
    toll: i32,
}

#[derive(Default)]
struct Stats {
    /// For the side that moves into this node.
    score: Score,
    visits: i32,
}

impl Curious {
    fn appeal(&self, stats: &Stats) -> Score {
        stats.score.offset(stats.visits.saturating_mul(-self.toll))
    }

    /// One pass below `node`, which ends by growing a leaf. It gives the node's new score.
    fn descend<G: Game>(
        &self,
        run: &Run<G>,
        room: &Room,
        node: &Node<G>,
        branch: &mut Branch<G::Move, Stats>,
    ) -> Score {
        if let Some(score) = run.verdict(node) {
            return score;
        }

        let children = branch.children_mut().iter_mut();
        if let Some((mv, below)) = children.max_by_key(|(_, below)| self.appeal(&below.stats)) {
            let child = node.child(*mv).expect("the annex holds legal moves");
            let score = run.visit(&child, Window::FULL, || self.descend(run, room, &child, below));
            if !run.stopped() {
                below.stats.score = child.to_parent(score);
                below.stats.visits += 1;
            }
        } else {
            let judge = |child: &Node<G>| {
                let score = run.visit(child, Window::FULL, || run.leaf(child));
                Stats { score: child.to_parent(score), visits: 0 }
            };
            branch.expand(run, node, room, judge);
        }

        let scores = branch.children().iter().map(|(_, below)| below.stats.score);
        scores.max().unwrap_or_default()
    }
}

impl<G: Game> Strategy<G> for Curious {
    fn traverse(&mut self, run: &Run<G>) -> plytree::Result<()> {
        let mut annex = Annex::new(run.table_bytes());
        let (root, room) = annex.split();
        while run.next_pass() {
            let pass = || self.descend(run, room, run.root(), root);
            if run.visit(run.root(), Window::FULL, pass).is_proven() {
                run.halt(Stop::Solved);
            }
        }

        let mut lines = Vec::new();
        for (mv, below) in root.children() {
            lines.push(Line::new(below.stats.score, vec![*mv]));
        }
        run.publish(Depth(1), lines);
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    let strategies =
        Registry::new().with("curious", "best-first, with a toll on revisits", |spec| {
            Ok(Curious { toll: spec.number("toll", 100, 0..=100_000)? })
        });
    App::new().game("othello", strategies, |_| Ok(Othello::default())).run()
}
