//! Books: the four matches, the choice, and none of BishBosh's faults.

use std::collections::BTreeSet;

use plytree::book::{Book, ByFrequency, Formats, MatchKind, Probe};
use plytree::games::chess::{Chess, PgnReader, Polyglot};
use plytree::{Notation, Tree};

use crate::support::*;

fn book(pgn: &str) -> Book<Chess> {
    let games = PgnReader::new(std::io::Cursor::new(pgn.to_owned())).unwrap();
    games.fold(Book::new(), |book, game| book.with(&game.unwrap()).unwrap())
}

fn after(line: &str) -> Tree<Chess> {
    Tree::new(Chess::default()).play_line(line).unwrap()
}

fn choices(book: &Book<Chess>, probe: Probe) -> BTreeSet<String> {
    let chosen = |seed| book.probe(&after(""), &probe.clone().seed(seed)).unwrap().chosen;
    (0..60).map(|seed| Chess::default().show_move(chosen(seed))).collect()
}

#[test]
fn the_four_matches_come_in_order_and_can_be_switched_off() {
    let book = book("[Opening \"Test\"] 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *");
    for (line, kind, reply) in [
        ("e4 e5 Nf3 Nc6", MatchKind::Sequence, "Bb5"),
        ("Nf3 Nc6 e4 e5", MatchKind::Transposition, "Bb5"),
        ("e3 e5 e4", MatchKind::Flipped, "Nf6"),
        ("e4 Nc6 Nf3", MatchKind::Join, "e5"),
        ("e3 e5 Nc3 Nf6", MatchKind::Join, "e4"),
    ] {
        let tree = after(line);
        let hit = book.probe(&tree, &Probe::new()).unwrap();
        assert_eq!(hit.kind, kind);
        assert_eq!(tree.state().show_move(hit.chosen), reply);
        assert_eq!(hit.names, ["Test"]);

        let without = book.probe(&tree, &Probe::new().without(kind));
        assert_ne!(without.map(|hit| hit.kind), Some(kind));
    }
}

#[test]
fn a_position_that_was_set_does_not_match_the_start_of_the_book() {
    let tree = Tree::new(chess("4k3/8/8/8/8/8/4P3/4K3 w"));
    assert_eq!(book("1. e4 e5 *").probe(&tree, &Probe::new()), None);
}

#[test]
fn one_lucky_game_cannot_outrank_a_main_line() {
    let games = "1. e4 1/2-1/2 ".repeat(8) + &"1. d4 1-0 1. d4 1/2-1/2 ".repeat(2) + "1. Nh3 1-0";
    assert_eq!(choices(&book(&games), Probe::new()), ["d4".to_owned()].into());
    let for_variety = choices(&book(&games), Probe::new().victories(false));
    assert_eq!(for_variety, ["d4", "e4"].map(String::from).into());
}

#[test]
fn duplicate_games_and_promotion_pieces_all_count() {
    let fen = "8/P6k/8/8/8/8/8/K7 w - - 0 1";
    let games = ["a8=Q 1-0", "a8=Q 0-1", "a8=Q 1-0", "a8=N *"]
        .map(|it| format!("[FEN \"{fen}\"]\n1. {it}\n"));
    let hit = book(&games.concat()).probe(&Tree::new(chess(fen)), &Probe::new()).unwrap();
    let [queen, knight] = &hit.moves[..] else { panic!("not two moves: {hit:?}") };
    assert_eq!(queen.games, 3);
    assert_eq!(queen.wins, 2);
    assert_eq!(queen.losses, 1);
    assert_eq!(knight.games, 1);
    assert_eq!(knight.wins, 0);
    assert_eq!(knight.losses, 0);
}

#[test]
fn adding_a_game_leaves_the_old_version_as_it_was() {
    let old = book("1. e4 e5 *");
    let mut game = plytree::book::Record::of(&after("d4"));
    assert_eq!(choices(&old.with(&game).unwrap(), Probe::new()).len(), 2);
    assert_eq!(choices(&old, Probe::new()).len(), 1);

    game.moves.push(game.moves[0]);
    assert_has(&message(old.with(&game)), "move 2");
}

#[test]
fn the_builtin_book_answers_with_main_lines() {
    let book = Chess::default().builtin_book();
    assert_eq!(book.games(), 150);

    let tree = after("e4");
    for seed in 0..40 {
        let hit = book.probe(&tree, &Probe::new().seed(seed)).unwrap();
        let reply = tree.state().show_move(hit.chosen);
        assert!(["e5", "c5", "e6", "c6"].contains(&reply.as_str()));
    }
}

#[test]
fn frequency_sorts_quiet_moves_and_leaves_captures_first() {
    let tree = after("e4 d5");
    let order = ByFrequency::new(&book("1. h3 a6 2. Nf3 * 1. Nf3 *"), &tree).unwrap();
    let moves = tree.with_order(order).root().moves();
    let first: Vec<_> = moves[..3].iter().map(|&mv| tree.state().show_move(mv)).collect();
    assert_eq!(first, ["exd5", "Nf3", "h3"]);
}

#[test]
fn polyglot_books_give_python_chesss_keys_and_moves() {
    assert_eq!(Polyglot::key(&Chess::default()), 0x463b_9618_1691_fc9c);
    for (name, expected) in expected("polyglot") {
        let mut book = Book::new();
        assert_eq!(Chess::default().read_book(&case(&name), &mut book), Ok(vec![]));
        for probe in expected["probes"].as_array().unwrap() {
            let state = chess(probe["fen"].as_str().unwrap());
            assert_eq!(format!("{:016x}", Polyglot::key(&state)), probe["key"]);

            let hit = book.probe(&Tree::new(state.clone()), &Probe::new()).unwrap();
            let found: BTreeSet<_> = hit.moves.iter().map(|it| state.write_move(it.mv)).collect();
            let listed = probe["moves"].as_array().unwrap();
            let wanted = listed.iter().map(|it| it["uci"].as_str().unwrap().to_owned());
            assert_eq!(found, wanted.collect());
        }
    }
}

#[test]
fn a_polyglot_entry_is_written_as_the_format_says_and_damage_is_refused() {
    let bytes = Polyglot::of(&book("1. e4 * 1. e4 e5 *")).to_bytes();
    assert_eq!(bytes[..16], 0x463b_9618_1691_fc9c_031c_0002_0000_0000_u128.to_be_bytes());

    let read = |bytes: Vec<u8>| Polyglot::read(std::io::Cursor::new(bytes));
    assert_eq!(read(bytes.clone()).unwrap().to_bytes(), bytes);
    assert_has(&message(read(bytes[..31].to_vec())), "multiple of 16");
    assert_has(&message(read([&bytes[16..], &bytes[..16]].concat())), "out of order");
}

#[test]
fn for_variety_a_polyglot_move_is_as_likely_as_its_weight() {
    let mut book = Book::new();
    Chess::default().read_book(&case("book_weights.bin"), &mut book).unwrap();

    let mut counts = std::collections::BTreeMap::<String, u32>::new();
    for seed in 0..8600 {
        let hit = book.probe(&after(""), &Probe::new().victories(false).seed(seed)).unwrap();
        *counts.entry(Chess::default().show_move(hit.chosen)).or_default() += 1;
    }

    assert_eq!(counts.len(), 4);
    for (mv, count) in counts {
        let expected = if mv == "e4" { 5000 } else { 1200 };
        assert!(count.abs_diff(expected) < 150, "{mv}: {count}");
    }
}
