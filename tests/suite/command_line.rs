//! The names, keys and statuses that scripts rely on.

use std::io::Read;

use serde_json::json;

use crate::support::*;

#[test]
fn every_command_gives_its_keys() {
    let searched = "best score win_in pv depth nodes leaves evaluations expansions reused tree_bytes seconds stop";
    for (line, keys) in [
        ("search --depth 2", searched),
        ("search --book builtin", searched),
        ("search --position '7k/5Q2/6K1/8/8/8/8/8 b'", searched),
        ("search --game pig:20 --depth 4", searched),
        ("compare --game kalah:3x3 --depth 2", &format!("position strategy {searched}")),
        ("perft --game othello --depth 2", "nodes"),
        ("eval --game connect4 --position 4453", "fitness hash criteria"),
        ("solve --game uniform:width=3,depth=3", "result plies margin best"),
        ("book probe --moves 'a4 a5 h4'", "match moves chosen names"),
        (
            "match --game pig:10 --strategy random --strategy mcts --nodes 9 --pairs 1",
            "wins draws losses pentanomial elo elo_error llr",
        ),
        ("list", "games strategies"),
    ] {
        let output = run(&format!("{line} --json"), "");
        let object = &output.json()[0];
        assert_eq!(output.status, 0, "{line}: {}", output.err);
        assert!(object.get("error").is_none(), "{line}: {}", output.err);
        for key in keys.split(' ') {
            assert!(object.get(key).is_some(), "{line}: {object}");
        }
    }
}

#[test]
fn bad_input_is_status_1_and_bad_usage_2() {
    for (line, status, cause) in [
        (
            "search --strategy alphbeta",
            1,
            "unknown strategy \"alphbeta\": did you mean \"alphabeta\"?",
        ),
        ("search --strategy pvs:kilers=off", 1, "did you mean \"killers\"?"),
        ("search --strategy pvs:table=maybe", 1, "choose exact, loose or off"),
        ("search --strategy pvs:fitness=nowhere.toml", 1, "nowhere.toml"),
        ("search --moves 'e4 e4'", 1, "--moves: move 2"),
        ("search --game connect4 --position 4444444", 1, "move 7"),
        ("search --game connect4:12x12", 1, "does not fit"),
        ("search --game othello:6x6", 1, "takes no settings"),
        ("search --lines 0", 2, "--lines"),
        ("search --game pig --strategy pvs", 1, "game of chance"),
        ("eval --weights speed=1", 1, "unknown criterion"),
        ("book check nowhere.pgn", 1, "nowhere.pgn"),
        ("book check -", 1, "holds no games"),
        ("eval --positions -", 1, "holds no positions"),
        ("match --strategy pvs --strategy sss --out m --pgn ./m", 1, "will not write"),
        ("compare --out nowhere/a.csv", 1, "folder does not exist"),
        ("match --strategy pvs --strategy sss --book builtin", 1, "no book moves"),
        ("search --depth many", 2, "--depth"),
        ("search --memory 3parsecs", 2, "MiB"),
        ("perft", 2, "--depth"),
    ] {
        let output = run(line, "");
        assert_eq!(output.status, status, "{line}");
        assert_eq!(output.out, "", "{line}");
        assert_has(&output.err, cause);
    }
}

#[test]
fn output_never_replaces_a_file_that_a_spec_names() {
    let folder = Folder::new();
    for (text, line) in [
        ("a max: 1 2", "tree --game file:mine --out mine"),
        ("base = 'material'", "compare --strategy pvs:fitness=mine,killers=off --out ./mine"),
    ] {
        folder.write("mine", text);
        assert_has(&folder.run(line, "").err, "will not write");
        assert_eq!(folder.read("mine"), text);
    }
}

#[test]
fn a_bad_line_of_positions_is_reported_and_the_rest_go_on() {
    let input = format!("{KIWIPETE}\n\nnonsense\n{KIWIPETE}\n");
    let output = run("perft --depth 1 --positions - --json", &input);
    assert_eq!(output.status, 1);

    let lines = output.json();
    assert_eq!(lines[0]["nodes"], 48);
    assert_eq!(lines[1]["line"], 3);
    assert_eq!(lines[2]["nodes"], 48);
}

#[test]
fn a_config_file_gives_settings_and_flags_win() {
    let folder = Folder::new();
    folder.write(
        "c.toml",
        "version = 1\ndepth = 3\njson = true\npairs = 9\nmoves = ['e4']\n[weights]\nmobility = 2\n",
    );
    assert_eq!(folder.run("search --config c.toml", "").json()[0]["depth"], 3);
    assert_eq!(folder.run("--depth 2 search --config c.toml", "").json()[0]["depth"], 2);

    let criteria = folder.run("eval --config c.toml", "").json().remove(0)["criteria"].take();
    assert_eq!(criteria.as_object().unwrap().len(), 1);
    assert_eq!(criteria["mobility"]["weight"], json!(2.0));

    for (text, cause) in
        [("\ndepht = 3", "c.toml:2: unknown setting \"depht\""), ("\n\ntime = 'soon'", "c.toml:3:")]
    {
        folder.write("c.toml", text);
        assert_has(&folder.run("search --config c.toml", "").err, cause);
    }
}

#[test]
fn a_book_is_built_whole_or_not_at_all() {
    let folder = Folder::new();
    folder.write("games.pgn", "1. c4 e5 * 1. c4 c5 * 1. e5 *");
    folder.write("book.bin", "old");
    assert_eq!(folder.run("book build games.pgn --out book.bin", "").status, 1);
    assert_eq!(folder.read("book.bin"), "old");

    assert_eq!(folder.run("book build games.pgn --out book.bin --skip-bad", "").status, 0);
    let probed = folder.run("book probe --book book.bin --json", "").json().remove(0);
    assert_eq!(probed["chosen"], "c2c4");
    assert_eq!(probed["moves"][0]["games"], 2);

    let checked = folder.run("book check games.pgn --json", "");
    assert_eq!(checked.status, 1);
    let bad_game = &checked.json()[2];
    assert_eq!(bad_game["game"], 3);
    assert_eq!(bad_game["line"], 1);
}

#[test]
fn a_suite_is_scored_by_best_moves_avoided_moves_and_distance() {
    let lines = ["bm bm Qg7", "am\u{a0}Qg7", "dm 1", "dm 2", "id x"]
        .map(|it| format!("7k/8/5K2/8/8/8/8/6Q1 w - -\u{a0}{it};\n"));
    let rows = run("compare --strategy pvs --positions - --json", &lines.concat()).searches();
    let solved: Vec<_> = rows.iter().map(|row| &row["solved"]).collect();
    assert_eq!(json!(solved), json!([true, false, true, false, null]));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::new();
    folder.write("many.pgn", "1. e4 *\n".repeat(50_000));
    let mut child = folder.command("book check many.pgn").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(output.stderr, b"");
}

#[test]
fn a_version_may_be_in_quotes_and_must_be_a_number() {
    let folder = Folder::new();
    for line in ["eval --config file.toml", "eval --strategy pvs:fitness=file.toml"] {
        for (version, cause) in [
            ("\"1\"", ""),
            ("1.0", ""),
            ("'2'", "version 2 is unknown"),
            ("'one'", "a whole number"),
        ] {
            folder.write("file.toml", format!("version = {version}"));
            let output = folder.run(line, "");
            assert_eq!(output.status == 0, cause.is_empty(), "{line}, {version}");
            assert_has(&output.err, cause);
        }
    }
}

#[test]
fn an_escape_in_a_users_file_never_reaches_the_terminal() {
    let folder = Folder::new();
    let clear = "\u{1b}[2J\u{9b}2J";
    folder.write(
        "graph",
        format!("a{clear} max: m{clear}=b 1\nb min: x{clear}=2\nlost{clear} min: 3"),
    );
    folder.write("suite", format!("{KIWIPETE} id \"{clear}\";\n{clear}"));
    folder.write("book", format!("[Opening \"{clear}\"]\n1. e4 *\n[Variant \"{clear}\"] *"));
    folder.write("settings", "game = \"\\u001b[2J\"");
    let on_the_graph = [
        "search",
        "solve",
        "perft --depth 1 --divide",
        "tree",
        "compare",
        "search --moves no",
        "play --second human",
        "play --first pvs --second pvs",
        "compare --format csv",
    ];
    let on_the_graph = on_the_graph.map(|command| format!("{command} --game file:graph"));
    let others = [
        "eval --positions suite",
        "compare --depth 1 --positions suite",
        "book check book",
        "book probe --book book",
        "search --book book",
        "eval --config settings",
    ];
    for line in on_the_graph.iter().map(String::as_str).chain(others) {
        for json in ["", " --json"] {
            let output =
                folder.run(&format!("{line}{json}"), "moves\nfen\nhint\nboard\nnonsense\n");
            let shown = output.out + &output.err;
            assert!(shown.contains("[2J"), "{line}: {shown:?}");
            assert!(!shown.contains(['\u{1b}', '\u{9b}']), "{line}: {shown:?}");
        }
    }

    let best = folder.run("search --game file:graph --json", "").json().remove(0)["best"].take();
    assert_eq!(best, format!("m{clear}"));
}

/// What `--flag=text` is taken to mean, as a match's file records it. `None` if it is bad usage.
fn setting(flag: &str, text: &str) -> Option<serde_json::Value> {
    let folder = Folder::new();
    let line = "match --game tictactoe --strategy random --strategy random --pairs 0 --out m";
    if folder.run(&format!("{line} '--{flag}={text}'"), "").status == 2 {
        return None;
    }
    let header: serde_json::Value = serde_json::from_str(&folder.read("m")).unwrap();
    Some(header["settings"][flag].clone())
}

#[test]
fn a_time_is_any_decimal_in_any_case_and_bare_it_is_seconds() {
    for (text, meaning) in [
        ("0", "0ns"),
        ("2", "2s"),
        ("0.05", "50ms"),
        (".5s", "500ms"),
        ("+5.", "5s"),
        (" 1_500 MS ", "1.5s"),
        ("5M", "300s"),
        ("1.5Min", "90s"),
        ("0.0001h", "360ms"),
        ("0.30000000000000004", "300ms"),
        ("0.6666666666s", "666.666667ms"),
        ("999999999", "999999999s"),
    ] {
        assert_eq!(setting("time", text), Some(json!(meaning)), "{text}");
    }
    for text in ["", "s", "-1", "1e3", "inf", "1,5", "1 0s", "5m30s", "1000000000"] {
        assert_eq!(setting("time", text), None, "{text}");
    }
}

#[test]
fn a_size_of_one_letter_is_binary_and_bare_it_is_bytes() {
    for (text, bytes) in [
        ("0", 0_u64),
        ("1000.9", 1000),
        ("7b", 7),
        ("1k", 1 << 10),
        ("64M", 64 << 20),
        ("+2G", 2 << 30),
        (".5KiB", 512),
        (" 1.5 mib ", 3 << 19),
        ("1GIB", 1 << 30),
        ("1_000KB", 1_000_000),
        ("64Mb", 64_000_000),
        ("999999999GB", 999_999_999_000_000_000),
    ] {
        assert_eq!(setting("table", text), Some(json!(bytes)), "{text}");
    }
    for text in ["", "MiB", "-1", "1e3", "1,5M", "1M5", "1000000000GB"] {
        assert_eq!(setting("table", text), None, "{text}");
    }
}

#[test]
fn a_count_is_decimal_and_rounded() {
    for (text, count) in [("2.5", 3), ("1_000", 1000), ("1.5K", 1500), ("30m", 30_000_000)] {
        assert_eq!(setting("nodes", text), Some(json!(count)), "{text}");
    }
    assert_eq!(setting("nodes", "1KiB"), None);
}

#[test]
fn a_table_is_markdown_with_words_to_the_left_and_numbers_to_the_right() {
    let shown = run("eval --weights material=1,mobility=0.25", "").out;
    let expected = [
        "| criterion | weight |    value |",
        "| --------- | -----: | -------: |",
        "| material  |      1 | +0.00000 |",
        "| mobility  |   0.25 | +0.00000 |",
    ];
    assert_eq!(shown.lines().take(4).collect::<Vec<_>>(), expected);
}

#[test]
fn a_pipe_gets_no_colour() {
    let folder = Folder::new();
    let mut list = folder.command("list");
    let output = list.env("TERM", "xterm").env_remove("CLICOLOR_FORCE").output().unwrap();
    assert!(output.stdout.starts_with(b"Games\n"));
}

#[test]
fn contenders_share_a_retained_tree_only_within_one_position() {
    let line = "compare --game othello --retain all --depth 3 --strategy pvs --strategy pvs --json";
    let rows = run(line, "").searches();
    assert_eq!(rows.len(), 8);
    for pair in rows.chunks(2) {
        assert!(pair[0]["evaluations"].as_u64().unwrap() > 0);
        assert_eq!(pair[1]["evaluations"], 0);
    }
}

#[test]
fn a_position_that_a_file_repeats_is_searched_afresh() {
    let line = "search --game othello --retain all --depth 3 --positions - --json";
    let rows = run(line, "d3\nd3\nd3 c3\n").json();
    let alone =
        run("search --game othello --retain all --depth 3 --moves 'd3 c3' --json", "").json();
    assert_eq!(rows[1]["evaluations"], rows[0]["evaluations"]);
    assert_eq!(rows[2]["evaluations"], alone[0]["evaluations"].as_u64().unwrap());
}
