//! A match claims only what it has shown.

use plytree::lab::Standings;
use plytree::rules::Rng;
use serde_json::{Value, json};

use crate::support::*;

/// The odds of a pair's five scores between equal players: with no draws, with a usual share of
/// them, and with many.
const EQUAL: [[u64; 5]; 3] = [[1, 0, 2, 0, 1], [1, 4, 6, 4, 1], [2, 23, 50, 23, 2]];

fn draw_pair(rng: &mut Rng, odds: [u64; 5]) -> usize {
    *rng.weighted(&[0, 1, 2, 3, 4], |&points| odds[points]).unwrap()
}

fn interval_covers_zero(rng: &mut Rng, odds: [u64; 5], pairs: u32) -> bool {
    let mut pentanomial = [0; 5];
    for _ in 0..pairs {
        let points = draw_pair(rng, odds);
        pentanomial[points] += 1;
    }
    let standings = Standings::from_pentanomial(pentanomial);
    let (low, high) = standings.elo_interval().unwrap();
    let by_error = standings.elo().is_none_or(|(elo, error)| elo.abs() <= error);
    low <= 0.0 && 0.0 <= high && by_error
}

#[test]
fn between_equal_players_the_interval_covers_zero_nineteen_times_in_twenty() {
    let mut rng = Rng::new(1);
    for odds in EQUAL {
        for pairs in [4, 8, 16, 50, 300] {
            let mut covered = 0;
            for _ in 0..3000 {
                if interval_covers_zero(&mut rng, odds, pairs) {
                    covered += 1;
                }
            }
            let share = f64::from(covered) / 3000.0;
            // The bounds are four standard errors out. A few pairs cannot show a difference at all.
            assert!(share > 0.934, "{odds:?}, {pairs} pairs: {share}");
            assert!(share < 0.966 || pairs < 50, "{odds:?}, {pairs} pairs: {share}");
        }
    }
}

fn moment(odds: [u64; 5], power: i32) -> f64 {
    let total = odds.iter().sum::<u64>() as f64;
    let term = |points: usize| odds[points] as f64 * (points as f64 / 4.0 - 0.5).powi(power);
    (0..5).map(term).sum::<f64>() / total
}

/// The normalised Elo of a player with these odds, from its definition.
fn normalised_elo(odds: [u64; 5]) -> f64 {
    let lead = moment(odds, 1);
    let variance = moment(odds, 2) - lead.powi(2);
    lead / (2.0 * variance).sqrt() * 800.0 / std::f64::consts::LN_10
}

fn accepts_the_higher(rng: &mut Rng, odds: [u64; 5], high: f64) -> bool {
    let mut pentanomial = [0; 5];
    loop {
        let points = draw_pair(rng, odds);
        pentanomial[points] += 1;
        let llr = Standings::from_pentanomial(pentanomial).llr(0.0, high);
        if llr.abs() >= Standings::LLR_BOUND {
            return llr > 0.0;
        }
    }
}

#[test]
fn the_sequential_test_errs_no_more_than_one_time_in_twenty_either_way() {
    let mut rng = Rng::new(1);
    let stronger = [[14, 0, 46, 0, 40], [2, 14, 36, 34, 14], [1, 12, 48, 33, 6]];
    let mut false_claims = 0;
    let mut misses = 0;
    for (equal, stronger) in EQUAL.into_iter().zip(stronger) {
        let high = normalised_elo(stronger);
        for _ in 0..400 {
            if accepts_the_higher(&mut rng, equal, high) {
                false_claims += 1;
            }
            if !accepts_the_higher(&mut rng, stronger, high) {
                misses += 1;
            }
        }
    }

    // One in twenty is 60, with a standard error of 7.5.
    assert!(false_claims <= 75 && misses <= 75, "{false_claims} and {misses} of 1,200");
    assert!(false_claims >= 20 && misses >= 20, "it need not be so cautious");
}

#[test]
fn pairs_that_all_score_alike_get_an_honest_bound() {
    let (elo, error) = Standings::from_pentanomial([0, 0, 4, 0, 0]).elo().unwrap();
    assert_eq!(elo, 0.0);
    assert!(error > 100.0, "{error}");

    // A side that wins 39.76% of its pairs wins four in a row one time in forty.
    let line = "match --game connect4 --strategy pvs --strategy random --depth 4 --pairs 4";
    assert_has(&run(line, "").out, "pairs [0, 0, 0, 0, 4], Elo at least -72");
    let swept = run(&format!("{line} --json"), "").json().remove(0);
    let [elo, error, low] = ["elo", "elo_error", "elo_low"].map(|it| swept[it].as_f64().unwrap());
    assert_eq!((elo - error).round(), -72.0);
    assert_eq!(low.round(), -72.0);
    assert_eq!(swept["elo_high"], Value::Null);
}

fn eight_openings() -> String {
    let players = "--strategy pvs --strategy alphabeta --nodes 300 --table 1MiB";
    format!("match --game connect4 {players} --openings {}", case("eight_openings.txt").display())
}

#[test]
fn a_pair_that_is_played_again_counts_once() {
    let folder = Folder::new();
    let once = folder.run(&format!("{} --pairs 8 --json", eight_openings()), "");
    let again = folder.run(&format!("{} --sprt 0,50 --out m --json", eight_openings()), "");
    assert_eq!(once.err, "");
    assert_has(&again.err, "only 8 of the 108 pairs are distinct");
    assert_has(&again.err, "--openings");

    let once = once.json().remove(0);
    let again = again.json().remove(0);
    for key in ["distinct", "elo", "elo_error"] {
        assert_eq!(once[key], again[key], "{key}");
    }

    folder.write("cut", folder.read("m").lines().take(80).collect::<Vec<_>>().join("\n"));
    assert_has(&folder.run("merge cut", "").err, "missing pairs: 80, 81");
    assert_has(&folder.run("merge m", "").out, "from 8 distinct");
    assert_has(&folder.run("merge m", "").out, "undecided");

    // The games of a live match change with the searches, so the known figure has stored ones.
    let stored = format!("merge {}", case("eight_openings_thrice.jsonl").display());
    assert_has(&folder.run(&stored, "").out, "Elo +66 ± 89 from 8 distinct");
}

#[test]
fn othello_has_only_so_many_openings() {
    let line = "match --game othello --strategy pvs --strategy pvs:killers=off --nodes 30";
    let summary = run(&format!("{line} --table 1KiB --random-plies 2 --pairs 99 --json"), "");
    assert_eq!(summary.json()[0]["distinct"], 12);
}

#[test]
fn a_test_that_release_1_ended_on_repeats_still_merges_and_is_undecided() {
    let header = json!({ "format": "plytree-match", "version": 1, "shard": [1, 1], "pairs": 1000,
        "sprt": [0.0, 200.0], "settings": {} });
    let won = json!({ "halves": 2, "reason": "", "position": null, "moves": "1" });
    let ends =
        |&pairs: &u64| Standings::from_pentanomial([0, 0, 0, 0, pairs]).llr(0.0, 200.0) > 2.95;
    let pairs = (1..).find(ends).unwrap();
    let mut file = format!("{header}\n");
    for number in 1..=pairs {
        let pair = json!({ "pair": number, "games": [won, won] });
        file += &format!("{pair}\n");
    }

    let folder = Folder::new();
    folder.write("m", file);
    assert_has(&folder.run("merge m", "").out, "from 1 distinct");
    assert_has(&folder.run("merge m", "").out, "undecided");
}

#[test]
fn superiority_is_the_normal_distribution_at_the_lead() {
    // Leads of 2, -2, 0 and 40 standard errors, and the tabulated values there.
    for (pentanomial, expected) in [
        ([3, 0, 0, 0, 9], 0.977_249_868),
        ([9, 0, 0, 0, 3], 0.022_750_132),
        ([5, 0, 0, 0, 5], 0.5),
        ([1200, 0, 0, 0, 3600], 1.0),
    ] {
        let found = Standings::from_pentanomial(pentanomial).superiority().unwrap();
        assert!((found - expected).abs() < 1e-7, "{pentanomial:?}: {found}");
    }
    assert_eq!(Standings::from_pentanomial([0, 0, 4, 0, 0]).superiority(), None);
}

#[test]
fn a_lopsided_match_shows_the_ends_of_its_interval() {
    let line =
        "match --game connect4 --table 1MiB --pairs 10 --strategy pvs:depth=2 --strategy pvs";
    let result = run(&format!("{line} --json"), "").json().remove(0);
    let [low, high] = ["elo_low", "elo_high"].map(|key| result[key].as_f64().unwrap());
    assert_has(&run(line, "").out, &format!(" ({low:+.0} to {high:+.0})"));
}
