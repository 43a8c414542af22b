//! Markdown and LaTeX, and what a saved result says of itself.

use plytree::Tree;
use plytree::games::TicTacToe;
use plytree::lab::{Comparison, Format};
use plytree::search::{Contender, Exact};

use crate::support::*;

fn summary(name: &str, format: Format) -> String {
    let contender = Contender::new(name, &Tree::new(TicTacToe::default()), Exact::alphabeta);
    let comparison = Comparison::new([contender], small().depth(1)).command(name);
    comparison.run(|_| Ok(())).unwrap().summary(format)
}

#[test]
fn a_name_stays_text_in_latex() {
    for (name, cell) in [
        ("a_b & 5% #1 $x$", r"a\_b \& 5\% \#1 \$x\$"),
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("~^<|>", r"\textasciitilde{}\textasciicircum{}\textless{}\textbar{}\textgreater{}"),
        ("[1cm]", "{}[1cm]"),
        ("a--b", "a-{}-b"),
        ("a\n\\bye", r"a\textbackslash{}u000a\textbackslash{}bye"),
    ] {
        let latex = summary(name, Format::Latex);
        assert_has(&latex, &format!("\\hline\n{cell} & "));
        let (comments, _) = latex.split_once("\\begin{tabular}{lrrr}").unwrap();
        assert!(comments.lines().all(|line| line.starts_with('%')), "{latex}");
    }
}

#[test]
fn a_name_stays_text_in_markdown() {
    let markdown = summary("a|*b*_[c](d)<e>`f`\\&amp;\n", Format::Markdown);
    assert_has(&markdown, r"| a\|\*b\*\_\[c\](d)\<e\>\`f\`\\\&amp;\\u000a |");
    assert!(markdown.lines().last().unwrap().starts_with("    Made by"));
}

#[test]
fn every_saved_result_names_the_command_version_and_seed_that_repeat_it() {
    let folder = Folder::new();
    let common = "--game kalah:3x3 --depth 2 --seed 77 --table 4KiB --strategy pvs";
    let tables = ["md", "tex", "html", "csv", "json", "txt"];
    for (command, flag, extensions) in [
        ("compare --sample 3", "--out", &tables[..]),
        ("compare", "--out", &tables),
        ("tournament --pairs 1 --strategy random", "--report", &tables),
        ("tune --pairs 1 --key weight.pits", "--report", &tables),
        ("tree", "--out", &["svg", "dot", "html"]),
        ("match --pairs 1 --strategy random", "--out", &["match"]),
        ("selfplay --games 1", "--out", &["games"]),
    ] {
        for extension in extensions {
            let output = folder.run(&format!("{command} {flag} saved.{extension} {common}"), "");
            assert_eq!(output.status, 0, "{}", output.err);

            let saved = folder.read(&format!("saved.{extension}"));
            assert_has(&saved, &format!("plytree {command} {common}"));
            assert_has(&saved, env!("CARGO_PKG_VERSION"));
            assert_has(&saved.replace("--seed 77", ""), "77");
        }
    }
}

#[test]
fn a_markdown_file_has_each_search_unless_only_the_summary_is_asked_for() {
    let folder = Folder::new();
    folder.run("compare --game othello --strategy pvs --out all.md", "");
    folder.run("compare --game othello --strategy pvs --out ratios.md --summary", "");
    assert_has(&folder.read("all.md"), "| start ");
    assert!(!folder.read("ratios.md").contains("| start "));
}

#[cfg(unix)]
#[test]
fn a_shell_reads_the_named_command_as_it_was_given() {
    let line =
        "compare --game othello --moves 'd3 c5' --sample 3 --strategy pvs:table=loose --summary";
    let first = run(&format!("{line} --json"), "");
    let command = first.json()[0]["command"].as_str().unwrap().replacen("plytree", PROGRAM, 1);

    let again =
        std::process::Command::new("sh").args(["-c", &format!("{command} --json")]).output();

    assert_eq!(String::from_utf8(again.unwrap().stdout).unwrap(), first.out);
}
