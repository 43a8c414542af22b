//! Self-play, and its file.

use plytree::games::{Chess, TicTacToe};
use plytree::lab::{Episode, SelfPlay, read_episodes};
use plytree::search::Registry;
use plytree::{Heuristics, Notation, Result, Side, Tree};
use serde_json::Value;

use super::simulations;
use crate::support::*;

const PLAY: &str = "selfplay --game hex:4 --simulations 40 --seed 5";

fn episodes<G: Notation + Heuristics>(game: &G, games: u64) -> Vec<Episode> {
    let contender = Registry::new().contender("mcts:playout=fitness", &Tree::new(game.clone()));
    let mut episodes = Vec::new();
    let selfplay = SelfPlay::new(contender.unwrap(), simulations(30)).games(games).longest(200);
    let keep = |episode: &Episode, _: &_| {
        episodes.push(episode.clone());
        Ok(())
    };
    selfplay.run(keep).unwrap();
    episodes
}

fn check_samples<G: Notation + Heuristics>(game: G) {
    for episode in episodes(&game, 3) {
        let json: Value = serde_json::from_str(&episode.to_json()).unwrap();
        let samples = episode.samples(&game).unwrap();
        assert!(samples.len() > 4);
        for (sample, written) in samples.iter().zip(json["positions"].as_array().unwrap()) {
            let state = &sample.state;
            let record = plytree::book::Record::at(&game, written["position"].as_str().unwrap());
            assert_eq!(record.unwrap().end().hash(), state.hash());
            assert!(!state.is_chance());
            assert!((sample.policy.iter().sum::<f32>() - 1.0).abs() < 1e-5);
            let result =
                episode.winner().map_or(0.0, |it| if it == state.turn() { 1.0 } else { -1.0 });
            assert_eq!(sample.result, result);
        }
    }
}

#[test]
fn samples_are_the_players_positions_with_their_own_results() {
    check_samples(kalah(4, 3));
    check_samples(pig(40));
    check_samples(Chess::default());
}

#[test]
fn the_winner_is_the_rules() {
    let game = hex(4);
    let mut winners = Vec::new();
    for episode in episodes(&game, 12) {
        let json: Value = serde_json::from_str(&episode.to_json()).unwrap();
        let moves =
            json["positions"].as_array().unwrap().iter().map(|it| it["move"].as_str().unwrap());
        let end = Tree::new(game.clone()).play_line(&moves.collect::<Vec<_>>().join(" ")).unwrap();
        assert_eq!(episode.winner(), end.outcome().unwrap().winner());
        winners.extend(episode.winner());
        assert_has(&message(episode.samples(&TicTacToe::default())), "position 1");
    }
    assert!(Side::BOTH.iter().all(|side| winners.contains(side)));
}

#[test]
fn a_move_is_drawn_as_the_temperature_says() {
    // No line has a threat, so the priors alone share the visits, as 5 to 3.
    let play = "selfplay --game connect4:2x3 --strategy mcts:priors=order,playout=fitness --weights threats=1 \
                --simulations 8 --games 1000 --max-plies 1";
    for temperature in [0.0, 0.5, 1.0] {
        let games = run(&format!("{play} --temperature {temperature}"), "").json();
        let share = games[1]["positions"][0]["policy"]["1"].as_f64().unwrap();
        assert_eq!(share, 0.625);
        let odds = (share / (1.0 - share)).powf(1.0 / temperature);
        let played = games.iter().filter(|it| it["positions"][0]["move"] == "1").count() as f64;
        assert!(
            (played / 1000.0 - 1.0 / (1.0 + 1.0 / odds)).abs() < 0.04,
            "{temperature}: {played}"
        );
    }
}

fn sorted_games(text: &str) -> Vec<&str> {
    let mut games: Vec<&str> = text.lines().filter(|it| it.starts_with("{\"game\"")).collect();
    games.sort_unstable();
    games
}

#[test]
fn shards_boards_and_resuming_give_the_same_games() {
    let folder = Folder::new();
    let whole = folder.run(&format!("{PLAY} --games 9"), "").out;
    assert!(whole.starts_with(r#"{"format":"plytree-selfplay","version":2,"#));
    assert_eq!(sorted_games(&whole).len(), 9);
    assert_ne!(
        folder.run(&format!("{PLAY} --games 9 --seed 6"), "").out.lines().nth(1),
        whole.lines().nth(1)
    );

    let shard =
        |index| folder.run(&format!("{PLAY} --games 9 --concurrency 2 --shard {index}/2"), "").out;
    assert_eq!(sorted_games(&(shard(1) + &shard(2))), sorted_games(&whole));

    folder.run(&format!("{PLAY} --games 5 --out games"), "");
    let text = folder.read("games");
    folder.write("games", &text[..text.len() - 100]);
    let totals = folder.run(&format!("{PLAY} --games 9 --out games --json"), "").json().remove(0);
    assert_eq!(folder.read("games"), whole);
    assert_eq!(totals["games"], 9);
    assert_eq!(totals["positions"], whole.matches("\"position\"").count());
}

#[test]
fn a_file_from_other_settings_or_of_another_kind_is_refused_and_kept() {
    let folder = Folder::new();
    folder.run(&format!("{PLAY} --games 3 --out games"), "");
    let before = folder.read("games");
    for (line, cause) in [
        (format!("{PLAY} --games 3 --temperature 2"), "temperature is 1.0, not 2.0"),
        (format!("{PLAY} --games 2"), "not lowered to 2"),
        (format!("{PLAY} --games 3 --shard 1/2"), "its shard is 1/1"),
        (format!("{PLAY} --temperature -1"), "from 0 to 100"),
        ("match --strategy random --strategy random".to_owned(), "not a plytree match file"),
        ("tree".to_owned(), "it holds games"),
    ] {
        assert_has(&folder.run(&format!("{line} --out games"), "").err, cause);
        assert_eq!(folder.read("games"), before);
    }
}

#[test]
fn a_file_of_version_1_reads_however_it_was_saved() {
    let read = |path| read_episodes(path).and_then(Iterator::collect::<Result<Vec<_>>>);
    let stored = read(case("selfplay_1.jsonl")).unwrap();
    let samples = stored[0].samples(&hex(2)).unwrap();
    assert_eq!(stored[0].winner(), Some(Side::First));
    assert_eq!(samples[0].policy, [0.125, 0.5, 0.25, 0.125]);
    assert_eq!(samples.iter().map(|it| it.result).collect::<Vec<_>>(), [1.0, -1.0, 1.0]);

    let folder = Folder::new();
    let text = std::fs::read_to_string(case("selfplay_1.jsonl")).unwrap();
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n\r\n"));
    assert_eq!(read(folder.write("saved", saved)).unwrap(), stored);
    for (from, to, cause) in [
        ("\"version\":1", "\"version\":3", "bad:1: "),
        ("0.125", "-3", "bad:2: a side, result or share of game 1 is out of range"),
        ("\"turn\"", "\"tarn\"", "bad:2: the game is damaged"),
    ] {
        assert_has(&message(read(folder.write("bad", text.replacen(from, to, 1)))), cause);
    }
}

#[test]
fn any_temperature_resumes_and_joined_shards_are_named() {
    let folder = Folder::new();
    let play = format!("{PLAY} --temperature {} --out games --games", 1.0 / 1.1);
    folder.run(&format!("{play} 1"), "");
    assert_eq!(folder.run(&format!("{play} 2"), "").status, 0);
    folder.write("games", folder.read("games").repeat(2));
    assert_has(&folder.run(&format!("{play} 2"), "").err, "games:4: this is a second header");
}
