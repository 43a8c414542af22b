//! Every reader gets back what was written, and panics at nothing.

use plytree::book::{Formats, Record};
use plytree::games::chess::{Chess, Network, Polyglot};
use plytree::games::{Graph, Kalah};
use plytree::rules::Key;
use plytree::search::Registry;
use plytree::{Notation, Tree};
use proptest::prelude::*;

use crate::files::games;
use crate::support::*;

const SAMPLES: [&str; 8] = [
    "[Event \"a\\\"\"]\n[FEN \"4k3/P7/8/8/8/8/8/4K2R w K - 0 1\"]\n\n1. O-O {c} Ke7 (1... Kd7 $1) 2. a8=Q 1-0\n",
    "r3k2r/pp3ppp/8/3pP3/8/8/PP3PPP/R3K2R w KQkq d6 bm exd6; dm 3; id \"a;b\"; hmvc 4;",
    "version = 1\ngrain = 3\n[ranks]\npawn = 90\n[weights]\nmaterial = 1.5\n",
    "a max: b x=3\nb chance: a*2 -1*1\n",
    r#"{"root":"a","nodes":{"a":{"to_move":1,"moves":{"m":"b"}},"b":{"payoff":-2}}}"#,
    "plytree-game 1\ngame kalah:6x4\ntag A b\nmoves 3 6 2\nresult *\n",
    "mcts:exploration=1.5,playout=fitness,order=see",
    "1. e4 e5 2. Ng1-f3",
];

/// Gives the bytes to every reader, and says how many took them.
fn read_everywhere(bytes: &[u8], folder: &Folder) -> usize {
    let text = String::from_utf8_lossy(bytes);
    let game = Chess::default();
    let lists = Kalah::default().read_games(&folder.write("game", bytes));
    let taken = [
        games(bytes).iter().any(Result::is_ok),
        game.read_case(&text).is_ok(),
        game.read_line(&text).is_ok(),
        text.parse::<Chess>().is_ok(),
        Chess::criteria_from_toml(&text).is_ok(),
        text.parse::<Graph>().is_ok(),
        lists.is_ok_and(|lists| lists.flatten().count() > 0),
        Registry::new().contender(&text, &Tree::new(game)).is_ok(),
        Polyglot::read(std::io::Cursor::new(bytes.to_vec())).is_ok(),
        Network::from_bytes(bytes).is_ok(),
    ];
    taken.into_iter().filter(|&taken| taken).count()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_damage_makes_a_reader_panic(
        at in 0..SAMPLES.len(),
        edits in prop::collection::vec((any::<usize>(), "[ -~\né♘…]{0,2}", 0_usize..3), 1..5),
        raw: Option<u8>,
    ) {
        let mut bytes = SAMPLES[at].as_bytes().to_vec();
        for (place, text, removed) in edits {
            let start = place % (bytes.len() + 1);
            let end = (start + removed).min(bytes.len());
            bytes.splice(start..end, text.bytes().chain(raw));
        }
        let folder = Folder::new();
        prop_assert!(read_everywhere(&bytes, &folder) < 10, "no text is every format at once");
    }

    #[test]
    fn any_bits_unpack_to_themselves_or_are_refused(seed: u64, word in 0_usize..3, bit in 0_u32..64) {
        let Key(mut words) = wandered(&chess(KIWIPETE), 8, seed).state().packed();
        words[word] ^= 1_u64 << bit;
        if let Ok(state) = Chess::unpacked(Key(words)) {
            prop_assert_eq!(state.packed(), Key(words));
        }
    }
}

#[test]
fn the_samples_are_good_before_they_are_damaged() {
    for sample in SAMPLES {
        assert!(read_everywhere(sample.as_bytes(), &Folder::new()) > 0, "{sample}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn games_round_trip(seed: u64, plies in 0_usize..120, name in "[ -~é]{0,12}", at in 0_usize..3) {
        let start = [
            Chess::default(),
            chess("4k3/8/8/8/8/8/8/R3K3 b Q - 7 40"),
            chess("qrk1r3/p5Pp/8/8/8/8/P5pP/QRK1R3 w EBeb"),
        ];
        let game = Record::of(&wandered(&start[at], plies, seed)).with_tag("White", &name);
        let read = games(Chess::default().write_game(&game)).remove(0).unwrap();
        prop_assert_eq!(&read.start, &game.start);
        prop_assert_eq!(&read.moves, &game.moves);
        prop_assert_eq!(read.tag("White"), Some(name.as_str()));

        let kalah = Kalah::default();
        let folder = Folder::new();
        let game = Record::of(&wandered(&kalah, plies, seed)).with_tag("South", name.trim());
        let path = folder.write("two", kalah.write_game(&game).repeat(2));
        let read: Vec<_> = kalah.read_games(&path).unwrap().collect();
        prop_assert_eq!(read, [Ok(game.clone()), Ok(game)]);
    }

    #[test]
    fn epd_round_trips(seed: u64, plies in 0_usize..120, id in "[a-z; ]{0,9}") {
        let tree = wandered(&Chess::default(), plies, seed);
        let state = tree.state();
        let moves = tree.root().moves().to_vec();
        let names: Vec<_> = moves.iter().map(|&mv| state.show_move(mv)).collect();
        let line = format!("{state} bm {}; id \"{id}\";", names.join(" "));

        let case = state.read_case(&line).unwrap();
        prop_assert_eq!(&case.record.start, state);
        prop_assert_eq!(&case.best, &moves);
        prop_assert_eq!(case.record.tag("id"), Some(id.trim()));
    }
}
