//! The player: its book, its tree, its clock and its pondering.

use std::time::Duration;

use plytree::book::{Book, Formats, Probe, Record};
use plytree::games::Chess;
use plytree::player::{Clock, Decision, Player};
use plytree::search::{Depth, Registry, Report};
use plytree::{Notation, Retention, Tree};

use crate::support::*;

fn player() -> Player<Chess> {
    let tree = Tree::new(Chess::default()).with_retention(Retention::All);
    Player::new(&Registry::new().contender("alphabeta", &tree).unwrap())
}

fn think(player: &mut Player<Chess>, depth: u8) -> Option<Report<plytree::games::chess::Move>> {
    match player.choose(&small().depth(depth), None).unwrap() {
        Decision::Search(report) => Some(report),
        _ => None,
    }
}

fn game(line: &str) -> Record<Chess> {
    Record::new(Chess::default(), Chess::default().read_line(line).unwrap())
}

#[test]
fn the_book_comes_first_until_it_has_missed_for_too_long() {
    let mut player = player().with_book(Chess::default().builtin_book(), Probe::new());
    assert!(think(&mut player, 1).is_none());

    let book = Book::new().with(&game("e4 e5 Nf3 Nc6 Bb5")).unwrap();
    for (patience, searches) in [(4, false), (3, true)] {
        let mut player =
            self::player().with_book(book.clone(), Probe::new()).with_patience(patience);
        think(&mut player, 1);
        player.set_game(&game("Nf3 Nc6 e4 e5")).unwrap();
        assert_eq!(think(&mut player, 1).is_some(), searches);
    }
}

#[test]
fn a_resent_game_keeps_the_tree_even_after_a_wrong_guess() {
    let mut player = player();
    player.set_game(&game("e4")).unwrap();
    think(&mut player, 5);
    for line in ["e4 e5", "e4 d5"] {
        player.set_game(&game(line)).unwrap();
        assert!(player.tree().retained().bytes() > 0, "{line}");
    }

    player.set_game(&game("d4")).unwrap();
    assert_eq!(player.tree().retained().bytes(), 0);
    assert_eq!(Record::of(player.tree()), game("d4"));
}

#[test]
fn pondering_is_kept_on_a_hit_and_dropped_on_a_miss() {
    let [e4, d4] = ["e4", "d4"].map(|text| Chess::default().read_move(text).unwrap());
    let mut lucky = player();
    lucky.ponder(e4, &small().depth(4)).unwrap();
    lucky.play(e4).unwrap();
    assert_eq!(think(&mut lucky, 1).unwrap().depth, Depth(4), "the answer is the pondering's");

    let mut unlucky = player();
    // With no limit, this would never end unless the miss ended it.
    unlucky.ponder(e4, &small()).unwrap();
    unlucky.play(d4).unwrap();
    assert_eq!(think(&mut unlucky, 1).unwrap().depth, Depth(1));
}

#[test]
fn a_low_clock_still_allows_a_search_and_binds_only_its_own_move() {
    let [_soft, hard] = Clock::new(Duration::from_millis(60)).share(30);
    assert!(hard > Duration::ZERO);

    let mut player = player();
    let request = small().depth(3);
    player.choose(&request, Some(Clock::new(Duration::ZERO))).unwrap();
    let next = player.choose(&request, None).unwrap();
    assert!(matches!(next, Decision::Search(report) if report.depth == Depth(3)));
}

#[test]
fn a_clock_is_never_overspent() {
    let ms = Duration::from_millis;
    for (base, increment, control) in
        [(2000, 20, 0), (60_000, 0, 0), (10_000, 0, 40), (100, 5000, 0)]
    {
        let mut left = ms(base);
        for played in 0..200 {
            let to_go = if control > 0 { control - played % control } else { 0 };
            let [soft, hard] =
                Clock::new(left).increment(ms(increment)).moves_to_go(to_go).share(30);
            assert!(soft <= hard);
            assert!(hard < left);

            left = left - hard + ms(increment);
            if to_go == 1 {
                left += ms(base);
            }
        }
    }
}
