//! Your own alpha-beta, with a killer for each ply. It works for any game.
use plytree::{Game, Node, Score, Tree, Window, games::Chess};

fn search<G: Game>(at: &Node<G>, mut window: Window, killers: &mut [Option<G::Move>]) -> Score {
    let Some((killer, deeper)) = killers.split_first_mut() else { return at.score() };
    if let Some(score) = at.verdict() {
        return score;
    }
    for child in at.children().preferring_quiet(*killer) {
        let score = child.negamax(window, |window| search(&child, window, deeper));
        if score >= window.beta {
            *killer = child.last_move();
            return score;
        }
        window.alpha = window.alpha.max(score);
    }
    window.alpha
}

fn main() {
    let tree = Tree::new(Chess::default());
    println!("at six plies: {}", search(&tree.root(), Window::FULL, &mut [None; 6]));
}
