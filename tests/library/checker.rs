//! Checking outputs, validating inputs and generating tests.

use std::collections::HashSet;

use magicboard::{Format, Judge, Puzzle, Verdict};

use crate::judge;

fn verdict(format: &str, input: &str, output: impl AsRef<[u8]>) -> String {
    match judge(format)
        .checker(input.as_bytes())
        .unwrap()
        .check(output.as_ref())
        .unwrap()
    {
        Verdict::Accepted(remark) => format!("ok: {remark}"),
        Verdict::WrongAnswer(reason) => format!("wrong: {reason}"),
        Verdict::WrongFormat(reason) => format!("format: {reason}"),
    }
}

#[test]
fn each_judge_applies_its_own_rule() {
    let (sicily, clockwise, pairs) = (
        "4  5 8 7 6 4 1 2 3  -1",
        "5 8 7 6 3 2 1 4",
        "12345678 12345678 12345678 17245368",
    );
    let long_way = format!("302\nA\nB\n{}", "A\n".repeat(300));
    for (format, input, output, kind, detail) in [
        ("sicily1151", sicily, "2 BA", "ok", "1 case"),
        ("sicily1151", sicily, "\u{feff}4     AAAB\r\n\r\n", "ok", ""),
        (
            "sicily1151",
            sicily,
            "6  AAAAAB",
            "wrong",
            "more than the limit of 4",
        ),
        (
            "sicily1151",
            sicily,
            "3  AB",
            "wrong",
            "that is 2 moves, not 3",
        ),
        (
            "sicily1151",
            sicily,
            "0  AB",
            "wrong",
            "that is 2 moves, not 0",
        ),
        (
            "sicily1151",
            sicily,
            "1  A",
            "wrong",
            "case 1 (5 8 7 6 / 4 1 2 3, limit 4): printed `1 A`, but those moves make 8 7 6 5 / 1 2 3 4",
        ),
        ("sicily1151", sicily, "-1", "wrong", "takes 2 moves: `AB`"),
        ("sicily1151", "1  5 8 7 6 4 1 2 3", "-1", "ok", ""),
        ("sicily1151", "9  5 5 7 6 4 1 2 3", "-1", "ok", ""),
        ("sicily1151", sicily, "2  \0AB", "format", r"`\x00AB`"),
        (
            "sicily1151",
            sicily,
            "2  ab",
            "format",
            "the moves are `A B C`",
        ),
        (
            "sicily1151",
            sicily,
            "２  AB",
            "format",
            "where a number belongs",
        ),
        ("sicily1151", sicily, "2", "format", "no moves after it"),
        ("sicily1151", sicily, "", "format", "the output ends"),
        (
            "sicily1151",
            sicily,
            "2  AB\n-1",
            "format",
            "after the last answer",
        ),
        ("acwing1107", clockwise, "2 AB", "ok", ""),
        (
            "acwing1107",
            clockwise,
            "2\nBA",
            "wrong",
            "`AB` is as short and comes first",
        ),
        (
            "acwing1107",
            clockwise,
            "4\nAAAB",
            "wrong",
            "`AB` is shorter",
        ),
        ("acwing1107", clockwise, "02\nAB", "format", ""),
        ("usaco", "1 2 3 4 5 6 7 8", "0", "ok", ""),
        ("ioi96", clockwise, "2\nB\nA\n", "ok", ""),
        ("ioi96", clockwise, &long_way, "ok", "lost the bonus"),
        ("ioi96", clockwise, "2\nAB\n", "format", "a single move"),
        (
            "ioi96",
            clockwise,
            "2\nA\nB\nA\n",
            "wrong",
            "3 moves, not 2",
        ),
        ("hdu1430", pairs, "\r\nC", "ok", "2 cases"),
        ("hdu1430", pairs, "C\n", "wrong", "case 1"),
        ("hdu1430", pairs, "\n", "format", "case 2"),
        (
            "bzoj1331",
            clockwise,
            "99999999999999999999999",
            "wrong",
            "",
        ),
        (
            "thu-toy",
            "1  4 1 2 3 6 7 8 5",
            "1",
            "wrong",
            "takes 3 moves",
        ),
    ] {
        let found = verdict(format, input, output);
        assert!(
            found.starts_with(kind) && found.contains(detail),
            "{format} {output:?}: {found}"
        );
    }
}

#[test]
fn any_bytes_give_a_printable_verdict() {
    for (seed, format) in (0..).zip(Format::all()) {
        let (mut judge, mut random) = (Judge::new(format), fastrand::Rng::with_seed(seed));
        let test = judge.generate(0).swap_remove(0);
        let mut checker = judge.checker(test.input.as_bytes()).unwrap();
        for _ in 0..2000 {
            let mut output = test.output.clone().into_bytes();
            for _ in 0..random.usize(1..8) {
                let byte = [random.u8(..), b'-', b'0', b'9', b'A', b'\n'][random.usize(..6)];
                output.insert(random.usize(..=output.len()), byte);
            }
            let (Verdict::Accepted(text) | Verdict::WrongAnswer(text) | Verdict::WrongFormat(text)) =
                checker.check(&output[..]).unwrap();
            assert!(
                !text.is_empty() && !text.contains(char::is_control),
                "{text:?}"
            );
        }
    }
}

#[test]
fn validation_is_strict() {
    let sample = include_str!("../../samples/sicily1151.in");
    assert_eq!(judge("sicily1150").validate(sample.as_bytes()).unwrap(), 2);
    assert_eq!(
        judge("hdu1430")
            .validate(&b"12345678 17245368\n12345678\n17245368\n"[..])
            .unwrap(),
        2
    );
    for (format, input, message) in [
        (
            "sicily1151",
            sample.replace('\n', "\r\n"),
            r"line 1: expected exactly `4`, not `4\x0d`",
        ),
        (
            "sicily1151",
            format!("\u{feff}{sample}"),
            r"line 1: expected exactly `4`, not `\u{feff}4`",
        ),
        (
            "sicily1151",
            sample.replace("5 8", "5  8"),
            "line 2: expected exactly",
        ),
        (
            "sicily1151",
            sample.replace("-1\n", ""),
            "line 7: expected `-1`",
        ),
        (
            "sicily1151",
            sample.trim_end().into(),
            "line 7: the last line has no line feed",
        ),
        (
            "sicily1151",
            format!("{sample}\n"),
            "line 8: expected the end of the input",
        ),
        (
            "sicily1151",
            format!("{sample}4"),
            "line 8: expected the end of the input",
        ),
        (
            "sicily1151",
            sample.replace("5 8", "5 5"),
            "line 1: the tile 5 appears twice",
        ),
        (
            "sicily1151",
            sample.replacen('4', "2147483648", 1),
            "line 1: the move limit is above",
        ),
        (
            "sicily1150",
            sample.replacen('4', "11", 1),
            "line 1: the move limit is above 10",
        ),
        (
            "usaco",
            "1 2 3 4 5 6 7 8 \n".into(),
            "line 1: expected exactly",
        ),
        ("hdu1430", String::new(), "line 1: the input is empty"),
    ] {
        let error = judge(format)
            .validate(input.as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(message), "{input:?}: {error}");
    }
}

#[test]
fn generated_tests_are_valid_right_and_reproducible() {
    let digits = "start = '1 2 3 4 / 5 6 7 8'\nmove = [{ name = '1', cycles = '(1 2 3 4)' }, { name = '2', cycles = '(4 5)' }]";
    let teachers =
        [digits, &digits.replace("'1',", "'top',")].map(|text| Puzzle::from_toml(text).unwrap());
    for format in Format::all() {
        for mut judge in teachers
            .iter()
            .map(|puzzle| Judge::with_puzzle(format, puzzle).unwrap())
            .chain([Judge::new(format)])
        {
            let tests = judge.generate(7);
            assert!(tests == judge.generate(7) && tests != judge.generate(8));
            for test in tests {
                judge.validate(test.input.as_bytes()).unwrap();
                let verdict = judge
                    .checker(test.input.as_bytes())
                    .unwrap()
                    .check(test.output.as_bytes())
                    .unwrap();
                assert!(
                    matches!(verdict, Verdict::Accepted(_)),
                    "{format}: {verdict:?}"
                );
            }
        }
    }
}

#[test]
fn generated_tests_hold_every_distance_and_every_board() {
    let lengths: HashSet<String> = judge("bzoj1331")
        .generate(0)
        .into_iter()
        .map(|test| test.output)
        .collect();
    assert_eq!(lengths.len(), 23);
    let last = judge("sicily1151").generate(0).pop().unwrap();
    let lines: Vec<&str> = last.input.lines().collect();
    assert_eq!(
        lines
            .chunks_exact(3)
            .map(|case| &case[1..])
            .collect::<HashSet<_>>()
            .len(),
        40_320
    );
    assert!(
        lines
            .iter()
            .step_by(3)
            .zip(last.output.lines())
            .all(|(limit, answer)| answer.split(' ').next() == Some(limit))
    );
}
