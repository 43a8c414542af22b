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
    fn descend<G: Game>(
        &self,
        run: &Run<G>,
        room: &Room,
        node: &Node<G>,
        at: &mut Branch<G::Move, Stats>,
    ) -> Score {
        run.visit(node, Window::FULL, || {
            if let Some(score) = run.verdict(node) {
                return score;
            }
            let appeal = |it: &Stats| it.score.offset(it.visits.saturating_mul(-self.toll));
            if let Some((mv, below)) =
                at.children_mut().iter_mut().max_by_key(|it| appeal(&it.1.stats))
            {
                let child = node.child(*mv).expect("the annex holds legal moves");
                let score = child.to_parent(self.descend(run, room, &child, below));
                if !run.stopped() {
                    below.stats = Stats { score, visits: below.stats.visits + 1 };
                }
            } else {
                let scored =
                    node.children().filter(|child| run.allows(child)).filter_map(|child| {
                        Some((
                            child.last_move()?,
                            Stats { score: child.to_parent(run.leaf(&child)), visits: 0 },
                        ))
                    });
                if at.grow(room, || scored).is_none() {
                    run.halt(Stop::Memory);
                }
            }
            at.children().iter().map(|(_, child)| child.stats.score).max().unwrap_or_default()
        })
    }
}

impl<G: Game> Strategy<G> for Curious {
    fn traverse(&mut self, run: &Run<G>) -> plytree::Result<()> {
        let mut annex = Annex::new(run.table_bytes());
        let (root, room) = annex.split();
        while run.next_pass() {
            if self.descend(run, room, run.root(), root).is_proven() {
                run.halt(Stop::Solved);
            }
        }
        let lines =
            root.children().iter().map(|(mv, child)| Line::new(child.stats.score, vec![*mv]));
        run.publish(Depth(1), lines.collect());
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
