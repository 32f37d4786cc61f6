//! Every board of every judge's puzzle, and each format's bytes.

use magicboard::{Budget, Judge, Outcome, Puzzle, Solver};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::reference::{BOJ_1682, MAGIC, SICILY_1515, clockwise, search, spaced};
use crate::{answer, judge, seeded, try_answer};

#[test]
fn the_solver_equals_the_reference_on_every_board_of_each_puzzle() {
    for (name, definition) in [
        ("magic:2x4", MAGIC),
        ("sicily1515", SICILY_1515),
        ("boj1682", BOJ_1682),
    ] {
        let puzzle = Puzzle::named(name).unwrap();
        let answers = search(definition);
        let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
        assert_eq!(answers.len(), 40_320);
        for (board, expected) in answers {
            let board = puzzle
                .parse_board(&format!("{}/{}", &board[..4], &board[4..]))
                .unwrap();
            let Outcome::Solved(moves) = solver.solve(puzzle.start(), &board).unwrap() else {
                panic!("{board}")
            };
            assert_eq!(moves.to_string(), expected);
            assert_eq!(puzzle.apply(puzzle.start(), &moves).unwrap(), board);
        }
    }
}

#[test]
fn sicily_answers_every_board_at_its_length_and_none_one_below() {
    for (format, definition) in [
        ("sicily1151", MAGIC),
        ("sicily1150", MAGIC),
        ("sicily1515", SICILY_1515),
    ] {
        let mut input = String::new();
        let mut expected = String::new();
        for (board, moves) in search(definition) {
            let rows = format!("{}\n{}\n", spaced(&board[..4]), spaced(&board[4..]));
            input += &format!("{}\n{rows}", moves.len());
            if moves.is_empty() {
                expected += "0\n";
            } else {
                expected += &format!("{}  {moves}\n", moves.len());
                input += &format!("{}\n{rows}", moves.len() - 1);
                expected += "-1\n";
            }
        }
        assert!(answer(format, input + "-1\n") == expected, "{format}");
    }
}

#[test]
fn one_board_formats_answer_every_board() {
    for (format, definition, has_moves) in
        [("acwing1107", MAGIC, true), ("boj1682", BOJ_1682, false)]
    {
        let mut judge = judge(format);
        for (board, moves) in search(definition) {
            let mut output = Vec::new();
            judge
                .answer(
                    spaced(&clockwise(&board)).as_bytes(),
                    &mut output,
                    |_| panic!(),
                )
                .unwrap();
            let tail = if has_moves && !moves.is_empty() {
                format!("{moves}\n")
            } else {
                String::new()
            };
            assert_eq!(output, format!("{}\n{tail}", moves.len()).as_bytes());
        }
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn hdu_answers_every_board_from_any_start(
        starts in vec(Just(*b"12345678").prop_shuffle(), 1..200),
    ) {
        let mut input = String::new();
        let mut expected = String::new();
        for ((board, moves), start) in search(MAGIC).iter().zip(starts.iter().cycle()) {
            // Renaming the tiles in the start and the target alike leaves the solution as it is.
            let renamed = |digit: u8| char::from(start[usize::from(digit - b'1')]);
            let target: String = clockwise(board).bytes().map(renamed).collect();
            input += &format!("{} {target}\n", str::from_utf8(start).unwrap());
            expected += &format!("{moves}\n");
        }
        prop_assert!(answer("hdu1430", input) == expected);
    }
}

#[test]
fn toy_answers_every_board() {
    let mut input = "40320\n".to_string();
    let mut expected = String::new();
    for (board, moves) in search(MAGIC) {
        // The moves that make a board from the start also take its inverse back to the start.
        let listed = clockwise(&board);
        let inverse: String = ('1'..='8')
            .map(|tile| (listed.find(tile).unwrap() + 1).to_string())
            .collect();
        input += &format!("{}\n", spaced(&inverse));
        expected += &format!("{}\n", moves.len());
    }
    assert!(answer("thu-toy", input) == expected);
}

#[test]
fn each_format_has_its_own_bytes() {
    let sample = "2 6 8 4 5 7 3 1\n";
    let solved = "1 2 3 4 5 6 7 8\n";
    for (formats, on_sample, on_solved) in [
        (&["acwing1107"][..], "7\nBCABCCB\n", "0\n"),
        (
            &["usaco", "luogu2730", "loj10027", "ybt1449"],
            "7\nBCABCCB\n",
            "0\n\n",
        ),
        (&["ioi96"], "7\nB\nC\nA\nB\nC\nC\nB\n", "0\n"),
        (&["bzoj1331"], "7\n", "0\n"),
    ] {
        for format in formats {
            assert_eq!(
                [answer(format, sample), answer(format, solved)],
                [on_sample, on_solved]
            );
        }
    }
    assert_eq!(
        answer("hdu1430", "12345678 12345678 12345678 17245368"),
        "\nC\n"
    );
    assert_eq!(
        answer("thu-toy", "2  1 2 3 4 5 6 7 8  4 1 2 3 6 7 8 5"),
        "0\n3\n"
    );
}

#[test]
fn the_mistakes_of_published_solutions_are_not_made() {
    let write_up = "4 4 1 2 3 8 5 6 7  2 1 2 3 4 5 6 7 8  3 8 7 6 5 1 2 3 4  0 1 3 7 4 5 2 6 8  -1";
    for (format, input, expected) in [
        ("acwing1107", "1 2 3 4 5 6 7 8", "0\n"),
        ("bzoj1331", "1 2 3 4 8 7 6 5", "17\n"),
        ("sicily1151", "0  8 7 6 5 1 2 3 4", "-1\n"),
        ("acwing1107", "5 8 7 6 3 2 1 4", "2\nAB\n"),
        ("acwing1107", "4 1 2 3 6 7 8 5", "1\nB\n"),
        ("acwing1107", "2 6 8 4 5 7 3 1", "7\nBCABCCB\n"),
        ("sicily1151", "9  5 8 7 6 4 1 2 3", "2  AB\n"),
        ("sicily1151", "8  6 3 8 1 5 4 7 2", "8  BBBCBBCB\n"),
        ("bzoj1331", "4 3 1 2 5 6 7 8", "22\n"),
        (
            "sicily1151",
            "9  5 8 7 6 4 1 2 3  9  8 7 6 5 1 2 3 4",
            "2  AB\n1  A\n",
        ),
        ("hdu1430", "87654321 82754631", "C\n"),
        ("sicily1151", write_up, "-1\n-1\n1  A\n-1\n"),
        ("sicily1515", write_up, "2  AB\n0\n-1\n-1\n"),
    ] {
        assert_eq!(answer(format, input), expected, "{format}: {input}");
    }
}

#[test]
fn a_repeated_tile_is_minus_one_with_a_warning_or_else_an_error() {
    for (format, input) in [
        ("sicily1151", "9\n1 1 3 4\n5 6 7 8\n"),
        ("thu-toy", "1 1 1 3 4 5 6 7 8"),
    ] {
        let (output, warnings, error) = try_answer(format, input);
        assert_eq!(output, "-1\n");
        assert!(error.is_none());
        assert_eq!(
            warnings,
            ["line 1: the tile 1 appears twice, so the board cannot be reached"]
        );
    }
    for (format, input) in [
        ("usaco", "1 1 3 4 5 6 7 8"),
        ("hdu1430", "11345678 11345678"),
    ] {
        let (_, _, error) = try_answer(format, input);
        assert!(error.unwrap().to_string().contains("appears twice"));
    }
}

#[test]
fn a_teachers_puzzle_may_have_long_names_and_unreachable_boards() {
    let puzzle = Puzzle::from_toml(
        "start = '1 2 3 4 / 5 6 7 8'\nmove = [{ name = 'top', cycles = '(1 2 3 4)' }]",
    )
    .unwrap();
    let run = |format: &str, input: &str| {
        let mut judge = Judge::with_puzzle(format.parse().unwrap(), &puzzle).unwrap();
        let mut output = Vec::new();
        judge
            .answer(input.as_bytes(), &mut output, |_| panic!())
            .map(|()| String::from_utf8(output).unwrap())
    };
    assert_eq!(
        run("sicily1151", "9 3 4 1 2 5 6 7 8  9 2 1 3 4 5 6 7 8").unwrap(),
        "2  top top\n-1\n"
    );
    assert!(
        run("acwing1107", "2 1 3 4 5 6 7 8")
            .unwrap_err()
            .to_string()
            .contains("cannot reach")
    );
    for other in ["magic:2x5", "pancake:8", "puzzles/colours.toml"] {
        let unsuitable = Puzzle::load(other, None).unwrap();
        assert!(Judge::with_puzzle("usaco".parse().unwrap(), &unsuitable).is_err());
    }
}
