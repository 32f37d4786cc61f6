//! The smaller commands.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::{Folder, command, finish, run, start};

#[test]
fn apply_rank_unrank_and_info() {
    assert_eq!(
        run("apply b --from 8765/1234").exits(0),
        "5 8 7 6 / 4 1 2 3\n"
    );
    assert_eq!(run("apply ''").exits(0), "1 2 3 4 / 8 7 6 5\n");
    assert_eq!(run("rank 1234/8765 --order rows").exits(0), "23\n");
    assert_eq!(run("unrank 40319").exits(0), "8 7 6 5 / 1 2 3 4\n");
    assert_eq!(
        run("info --json").json(0),
        json!({"states": "40320", "moves": ["A", "B", "C"]})
    );
    assert_eq!(
        run("info --json --puzzle puzzles/cube.tws --timeout 0").json(3)["states"],
        json!(null)
    );
    run("unrank 40320").complains(2, "from 0 to 40319");
    run("apply D").complains(2, "the moves are A B C");
    run("info --puzzle missing.toml").complains(2, "missing.toml: cannot read");
    run("rank 1234/8765 --json").complains(2, "unexpected argument");
}

#[test]
fn a_mistake_in_a_puzzle_file_is_quoted() {
    let folder = Folder::with(&[(
        "bad.toml",
        "start = '1 2'\n[[move]]\nname = 'A'\ncycles = '(1 3)'\n",
    )]);
    let expected = "error: bad.toml: line 4: `3` is not a cell: cells are numbered from 1 to 2\n     4 | cycles = '(1 3)'\n";
    folder.run("info --puzzle bad.toml").complains(2, expected);
}

#[test]
fn census_in_each_form() {
    assert_eq!(
        run("census --max-moves 2 --json").json(0),
        json!({"counts": [1, 3, 7], "complete": false})
    );
    assert_eq!(
        run("census --max-moves 22 --json").json(0)["complete"],
        true
    );
    assert_eq!(
        run("census --max-moves 1 --farthest 2 --json").json(0)["farthest"],
        json!(["1 7 2 4 / 8 6 3 5", "4 1 2 3 / 5 8 7 6"])
    );
    assert_eq!(
        run("census --max-moves 1 --csv").exits(0),
        "distance,boards\n0,1\n1,3\n"
    );
    run("census --puzzle magic:2x7 --memory 1G")
        .complains(3, "GiB of memory, and the budget is 1 GiB: keep the work");
    let stopped = run("census --puzzle magic:2x9 --max-moves 99 --memory 8M");
    assert!(stopped.exits(3).contains("incomplete") && !stopped.stdout.contains('\x1b'));
}

#[test]
fn a_census_of_identical_tiles_that_cannot_fit_says_so_and_counts_on() {
    let start = ["0", "1"].map(|tile| [tile; 20].join(",")).join(",");
    let stopped = run(&format!(
        "census --puzzle lrx:40 --start {start} --memory 8M"
    ));
    assert!(stopped.exits(3).contains("incomplete"));
    // Two bits for each of the 137,846,528,820 boards, and the summaries.
    assert!(
        stopped
            .stderr
            .starts_with("note: the whole census needs 32.3 GiB of memory")
    );
}

#[test]
fn an_answer_comes_before_more_input_is_needed() {
    for (line, question, answer) in [
        ("judge sicily1151", "4\n5 8 7 6\n4 1 2 3\n", "2  AB"),
        ("solve --input -", "5876/4123\r", "2 AB"),
    ] {
        let mut child = start(&mut command(line));
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..40 {
            child
                .stdin
                .as_ref()
                .unwrap()
                .write_all(question.as_bytes())
                .unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        finish(child).exits(0);
    }
}

#[test]
fn help_completions_and_the_man_page_cover_everything() {
    let help = run("judge --help");
    for format in magicboard::Format::all() {
        assert!(help.exits(0).contains(&format!("- {format}:")));
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            run(&format!("completions {shell}"))
                .exits(0)
                .contains("max-moves")
        );
    }
    let man = run("man");
    assert!(man.exits(0).contains(".TH magicboard 1") && man.stdout.contains(r"\-\-exhaustive"));
}

#[test]
fn the_help_lists_each_command_in_one_group() {
    let man = run("man");
    let sections = man.exits(0).lines();
    let sections = sections.filter_map(|line| line.strip_prefix(".SH \"MAGICBOARD "));
    let name_of = |title: &str| title.trim_end_matches('"').to_lowercase();
    let mut commands: Vec<String> = sections.map(name_of).collect();
    commands.push("help".into());
    commands.sort();

    let help = run("--help");
    let (groups, _) = help.exits(0).split_once("Options:").unwrap();
    let entries = groups.lines().filter_map(|line| line.strip_prefix("  "));
    let mut listed: Vec<&str> = entries.filter_map(|it| it.split(' ').next()).collect();
    listed.sort();
    assert_eq!(listed, commands);
    assert!(groups.contains("For students:\n  solve        Find the shortest"));
}

#[test]
fn names_stay_text_everywhere() {
    let hostile = r#"name = "</title><script>%%data%%\u001b[2J"
        start = "<b> & \u001b[31m\u009b\""
        move = [{ name = "A", cycles = "(1 2 3)" }]"#;
    let folder = Folder::with(&[("p.toml", hostile)]);
    for line in [
        "info",
        "solve --scramble A --steps --svg way.svg",
        "census --farthest 1 --svg census.svg",
        "page -o page.html",
    ] {
        assert!(
            !folder
                .run(&format!("{line} --puzzle p.toml"))
                .exits(0)
                .contains(['\x1b', '\u{9b}'])
        );
    }
    for text in ["way.svg", "census.svg", "page.html"].map(|name| folder.read(name)) {
        assert!(
            text.contains("&lt;script&gt;%%data%%")
                && !text.contains("<script>")
                && !text.contains("<b>")
                && !text.contains('\x1b')
        );
    }
}

#[test]
fn the_page_is_small_and_needs_a_reachable_board() {
    assert!(run("page").exits(0).len() < 300_000);
    for flag in ["", "--no-answers", "--best-effort"] {
        let unreachable = run(&format!("page 21/43 --puzzle magic:2x2 {flag}"));
        assert_eq!(unreachable.exits(1), "");
    }
    run("page --best-effort").complains(2, "BOARD");
    let far = "9 3 24 17 1 12 20 6 15 22 4 11 19 8 2 14 23 7 16 10 21 5 13 18";
    let best_effort = |flags: &str| run(&format!("page {far} --puzzle lrx:24 {flags}"));
    let is_bounded =
        |page: &str| page.contains("\"atLeast\":") && !page.contains("\"atLeast\":null");
    assert!(is_bounded(best_effort("--best-effort=0").exits(0)));
    // A slow machine may have no sequence by the timeout, but one that was found must not be lost.
    let out_of_time = best_effort("--best-effort=99 --timeout 3");
    if !out_of_time.stderr.contains("the board needs at least") {
        assert!(is_bounded(out_of_time.exits(0)));
    }
    run("solve --best-effort 30 2684/1375").complains(2, "write --best-effort=30");
    let [first, again, other] =
        [1, 1, 2].map(|seed| run(&format!("page --no-answers --seed {seed}")).stdout);
    assert!(first == again && first != other);
}
