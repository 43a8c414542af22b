//! The rules of chess and its notation.

use plytree::games::Chess;
use plytree::{Game, Notation, Outcome, Side, Tree};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn perft_matches_the_published_counts() {
    let chess960 = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9";
    for (state, count) in
        [(Chess::default(), 197_281), (chess(KIWIPETE), 4_085_603), (chess(chess960), 326_672)]
    {
        assert_eq!(Tree::new(state).walk().count_lines(4), count);
    }
}

#[test]
fn each_ending_is_recognised_and_named() {
    for (fen, ending) in [
        ("R5k1/5ppp/8/8/8/8/8/6K1 b - - 100 80", Some("checkmate")),
        ("7k/5Q2/6K1/8/8/8/8/8 b", Some("stalemate")),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 100 80", Some("the fifty-move rule")),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 99 80", None),
        ("4k3/8/8/8/8/8/8/N3K3 w", Some("insufficient material")),
        ("4kb2/8/8/8/8/8/8/2B1K3 w", Some("insufficient material")),
        ("2b1k3/8/8/8/8/8/8/2B1K3 w", None),
        ("4k3/8/8/8/8/8/8/NN2K3 w", None),
    ] {
        let tree = Tree::new(chess(fen));
        let outcome = ending
            .map(|it| if it == "checkmate" { Outcome::win(Side::First) } else { Outcome::DRAW });
        assert_eq!(tree.ending(), ending, "{fen}");
        assert_eq!(tree.outcome(), outcome, "{fen}");
    }
}

/// As python-chess's `has_insufficient_material` judges Black.
#[test]
fn a_side_could_win_if_any_moves_lead_to_its_mate() {
    for (fen, could_win) in [
        ("7k/8/8/8/8/8/8/KQ6 w", false),
        ("6nk/8/8/8/8/8/8/KQ6 w", false),
        ("6nk/8/8/8/8/8/8/KR6 w", true),
        ("6nk/8/8/8/8/8/P7/K7 w", true),
        ("5nnk/8/8/8/8/8/8/K7 w", true),
        ("6bk/8/8/8/8/8/8/KR6 w", false),
        ("6bk/8/8/8/8/8/8/KN6 w", true),
        ("6bk/8/8/8/8/8/8/KB6 w", false),
        ("6bk/8/8/8/8/8/8/K1B5 w", true),
        ("5bbk/8/8/8/8/8/8/K7 w", true),
        ("6bk/8/8/8/8/8/P7/K7 w", true),
    ] {
        assert_eq!(chess(fen).could_win(Side::Second), could_win, "{fen}");
    }
}

#[test]
fn the_third_occurrence_ends_the_game_and_leaves_its_children() {
    let twice = Tree::new(Chess::default()).play_line("Nf3 Nf6 Ng1 Ng8").unwrap();
    assert!(twice.root().is_repetition());
    assert_eq!(twice.outcome(), None);
    assert_eq!(twice.root().verdict(), None);

    let thrice = twice.play_line("Nc3 Nc6 Nb1 Nb8").unwrap();
    assert_eq!(thrice.ending(), Some("threefold repetition"));
    assert_eq!(thrice.root().children().count(), 20);
}

#[test]
fn moves_are_read_as_people_type_them() {
    let state = chess("r3k2r/1P6/8/3pP3/8/2n5/1P1B4/RN2K1NR w KQkq d6");
    for (uci, forms) in [
        (
            "g1f3",
            &["Nf3", "nf3", "NF3", "g1f3", "g1 f3", "Ng1-f3", "Ngf3", "N1f3", "♘f3", "Nf3!?"][..],
        ),
        ("b2c3", &["bxc3", "bc3", "b2xc3"]),
        ("d2c3", &["Bxc3", "B:c3"]),
        ("d2e3", &["be3"]),
        ("b1c3", &["b1c3", "B1C3"]),
        ("e5d6", &["exd6", "exd6e.p.", "exd6 e.p.", "ed6"]),
        ("b7b8q", &["b8=Q", "b8Q+", "b8q", "b8(Q)", "b7b8q", "B8=Q"]),
        ("b7a8n", &["bxa8=N", "b7xa8N"]),
    ] {
        for form in forms {
            let written = state.read_move(form).map(|mv| state.write_move(mv));
            assert_eq!(written, Ok(uci.to_owned()), "{form}");
        }
    }

    let state = chess("6k1/8/8/8/B7/8/1P6/4K2R w K");
    assert_eq!(state.read_move("bb3").map(|mv| state.write_move(mv)), Ok("a4b3".to_owned()));
    assert_has(&message(state.read_move("Kh1")), "is illegal");

    let state = chess(KIWIPETE);
    for form in ["O-O", "0-0", "o-o", "OO", "e1g1", "e1h1", "Ke1-g1"] {
        let mv = state.read_move(form).unwrap();
        assert_eq!(state.write_move(mv), "e1g1");
        assert_eq!(state.for_variants().write_move(mv), "e1h1");
    }
}

#[test]
fn a_bad_move_gets_its_reason() {
    let state = chess("4k3/1P6/8/8/8/2n2N2/1P6/1N2K3 w");
    for (text, reason) in [
        ("Nd2", "is ambiguous: write Nbd2 or Nfd2"),
        ("b8", "needs a piece to promote to"),
        ("Bxc3", "no bishop can go to c3"),
        ("O-O", "is not allowed here"),
        ("b8=K", "is illegal"),
        ("hello", "is not a move"),
    ] {
        assert_has(&message(state.read_move(text)), reason);
    }
}

#[test]
fn a_bad_fen_gets_its_cause() {
    for (fen, cause) in [
        ("", "8 ranks"),
        ("4k3/8/8/8/8/8/8/4K4 w", "rank 1 has 9 squares"),
        ("4k3/8/8/8/8/8/8/4X3 w", "'X'"),
        ("8/8/8/8/8/8/8/4K3 w", "Black has 0 kings"),
        ("8/8/8/8/8/8/4k3/4K3 w", "side by side"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "pawn cannot stand on a8"),
        ("R3k3/8/8/8/8/8/8/4K3 w", "not to move is in check"),
        ("4r2k/8/8/b7/8/3n4/8/4K3 w", "in check 3 times"),
        ("4k3/8/8/8/8/8/8/4K3 x", "w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w - e4", "en passant"),
    ] {
        assert_has(&message(fen.parse::<Chess>()), cause);
    }
}

#[test]
fn a_losing_capture_has_a_negative_exchange_value() {
    let state = chess("4k3/8/2p5/3p4/8/8/8/3QK3 w");
    assert_eq!(state.exchange_value(state.read_move("Qxd5").unwrap()), 100 - 900);
}

fn first_four_fields(state: &Chess) -> Vec<String> {
    state.to_string().split(' ').take(4).map(str::to_owned).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn fen_and_the_packed_position_round_trip(seed: u64, plies in 0_usize..70, at in 0_usize..3) {
        let starts = [
            KIWIPETE,
            "rr2k2r/pppppppp/8/8/8/8/PPPPPPPP/RR2K2R w HBhb",
            "nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/RBNKNRBQ w FAgb",
        ];
        let state = wandered(&chess(starts[at]), plies, seed).state().clone();
        prop_assert_eq!(&chess(&state.to_string()), &state);

        let unpacked = Chess::unpacked(state.packed()).unwrap();
        prop_assert_eq!(first_four_fields(&unpacked), first_four_fields(&state));
    }
}
