//! `apply --to` and `apply --input`: marking the moves that students hand in.

use crate::{Folder, command, feed, run};

const TARGET: &str = "2 6 8 4 / 1 3 7 5";
const HAND_IN: &str = r#"magicboard apply --puzzle magic:2x4 --to "2 6 8 4 / 1 3 7 5" BCABCCB"#;
const FEWEST: &str = "arrives in 7 moves, which is the fewest";

#[test]
fn the_verdict_follows_the_board() {
    assert_eq!(
        run("apply BCABCCB --to 2684/1375").exits(0),
        format!("{TARGET}\n{FEWEST}\n")
    );
    for (arguments, status, verdict) in [
        (
            "AABCABCCB --to 2684/1375",
            0,
            "arrives in 9 moves, 2 more than the fewest (7)",
        ),
        ("A --to 2684/1375", 1, "does not arrive after 1 move"),
        (
            "'' --to 1234/8765",
            0,
            "arrives in 0 moves, which is the fewest",
        ),
        ("'' --to 2684/1375", 1, "does not arrive after 0 moves"),
        (
            "B --from 8765/1234 --to 5876/4123",
            0,
            "arrives in 1 move, which is the fewest",
        ),
        (
            "ABA --to 4???/????",
            0,
            "arrives in 3 moves, 2 more than the fewest (1)",
        ),
        // Each turn counts as the puzzle's own moves that make it.
        (
            "\"B'\" --to 2341/7658",
            0,
            "arrives in 3 moves, which is the fewest",
        ),
        (
            "\"B'\" --to 2341/7658 --metric inverses",
            0,
            "arrives in 1 move, which is the fewest",
        ),
        (
            "(AB)3 --to 7658/2341",
            0,
            "arrives in 6 moves, 2 more than the fewest (4)",
        ),
        (
            "C --to 1724/8635 --moves A,B",
            1,
            "not accepted: `C` cannot be made with the allowed moves",
        ),
    ] {
        let ran = run(&format!("apply {arguments}"));
        assert_eq!(
            ran.exits(status).lines().nth(1),
            Some(verdict),
            "{arguments}"
        );
    }
    let endless = run("apply ((AB)9999)9999 --to 1234/8765");
    assert!(endless.exits(1).contains("about a million"));
    run("apply A --to 123").complains(2, "--to: ");
    run("apply A --input -").complains(2, "cannot be used with");
}

#[test]
fn a_cube_is_solved_in_any_orientation() {
    let board = |moves: &str| run(&format!("apply --puzzle cube:2 '{moves}'")).stdout;
    let (from, to) = (board("x R"), board(""));
    let ran = run(&format!(
        "apply --puzzle cube:2 --from '{from}' --to '{to}' R2 R"
    ));
    assert!(ran.exits(0).ends_with("1 more than the fewest (1)\n"));
}

#[test]
fn the_verdict_does_not_wait_for_the_fewest() {
    let moves = "--puzzle magic:2x32 (BCBBCCB)40";
    let target = run(&format!("apply {moves}")).stdout;
    let ran = run(&format!("apply {moves} --to '{target}' --timeout 0"));
    assert!(
        ran.exits(0)
            .contains("arrives in 280 moves; the fewest is at least ")
    );
}

#[test]
fn each_line_gets_its_own_verdict() {
    let lines = [
        (format!("Ann Lee\t{HAND_IN}"), format!("Ann Lee\t{FEWEST}")),
        (
            format!("{HAND_IN} AA"),
            "line 2\tarrives in 9 moves, 2 more than the fewest (7)".into(),
        ),
        (
            format!("Bo, {HAND_IN}A"),
            "Bo\tdoes not arrive after 8 moves".into(),
        ),
        (
            "Cy: I forgot".into(),
            "Cy: I forgot\tunreadable: there is no `magicboard apply` command".into(),
        ),
        (
            format!("=1+1\x1b {HAND_IN} \""),
            "'=1+1\\x1b\tunreadable: missing closing quote".into(),
        ),
        (
            format!("Di {HAND_IN} --metric given"),
            format!("Di\t{FEWEST}"),
        ),
    ];
    let (input, expected): (Vec<String>, Vec<String>) = lines.into_iter().unzip();
    let ran = feed(
        &mut command("apply --to 2684/1375 --input -"),
        &input.join("\n"),
    );
    assert_eq!(ran.exits(1).lines().collect::<Vec<_>>(), expected);
    run("apply --input -").complains(2, "nothing to mark");
}

#[test]
fn a_line_for_anything_else_is_not_accepted() {
    for (arguments, cause) in [
        ("--to 8765/1234 A", "another target"),
        ("--to ????/???? ''", "another target"),
        (
            "--to 2684/1375 --from 2684/1375 ''",
            "another starting board",
        ),
        ("--to 2684/1375 --start 2684/1375 ''", "another --start"),
        ("--to 2684/1375 --metric powers BCABC2B", "another --metric"),
        ("--to 2684/1375 --puzzle sicily1515 A", "another puzzle"),
        ("BCABCCB", "no --to"),
        ("--to 2684/1375 --input -", "unexpected argument '--input'"),
        (
            "--to 2684/1375 --timeout 9 A",
            "unexpected argument '--timeout'",
        ),
        ("--to 2684/1375 --help", "unexpected argument '--help'"),
        ("--to 2684/1375 --order rows A", "no --order"),
        (
            "--to 2684/1375 --puzzle ../p.toml A",
            "outside the current folder",
        ),
        ("--to 2684/1375 BCABCCB; touch x", "no move fits"),
    ] {
        let line = format!("magicboard apply {arguments}");
        let ran = feed(&mut command("apply --to 2684/1375 --input -"), &line);
        assert!(ran.exits(1).contains(cause), "{line}: {ran:?}");
    }
}

#[test]
fn with_no_target_set_each_verdict_names_its_exercise() {
    let input = format!("{HAND_IN}\nmagicboard apply --puzzle lx:3 --from 213 --to 123 X\n");
    let first = format!("line 1\t{FEWEST}\t--puzzle magic:2x4 --to \"{TARGET}\"\n");
    let second = "line 2\tarrives in 1 move, which is the fewest\t\
        --puzzle lx:3 --from \"2 1 3\" --to \"1 2 3\"\n";
    let ran = feed(&mut command("apply --input -"), &input);
    assert_eq!(ran.exits(0), format!("{first}{second}"));
    let ran = feed(&mut command("apply --input - --puzzle magic:2x4"), &input);
    let refusal = "line 2\tnot accepted: it is for another puzzle\n";
    assert_eq!(ran.exits(1), format!("{first}{refusal}"));
}

#[test]
fn what_other_programs_do_to_a_line_is_forgiven() {
    let plain = format!("张伟\t{HAND_IN}\r\n\r\n");
    let utf16 = format!("\u{feff}{plain}");
    let word = "张伟：Magicboard apply –puzzle magic:2x4 —to\u{a0}“2 6 8 4 / 1 3 7 5” BCABCCB";
    let csv = format!(
        "\"张伟\",\"{}\",2027-01-02\n,,\n",
        HAND_IN.replace('"', "\"\"")
    );
    for bytes in [
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [b"\xd5\xc5\xce\xb0 ", HAND_IN.as_bytes()].concat(),
        format!("\u{feff}张伟 `{HAND_IN}`\r").into(),
        word.into(),
        csv.into(),
        // The class that she is in must not be taken for one more move.
        format!("张伟\t{HAND_IN}\tB\n").into(),
        format!("张伟,{HAND_IN},B,2027-01-02 19:00\n").into(),
        format!("张伟:\n{HAND_IN}。\n").into(),
    ] {
        let folder = Folder::with(&[]);
        folder.write("class.txt", bytes as Vec<u8>);
        let ran = folder.run("apply --to 2684/1375 --input class.txt");
        assert_eq!(ran.exits(0), format!("张伟\t{FEWEST}\n"));
    }
    Folder::with(&[("class.xlsx", "PK\x03\x04")])
        .run("apply --input class.xlsx")
        .complains(2, "save this workbook as CSV");
}
