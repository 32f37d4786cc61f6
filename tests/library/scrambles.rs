//! Scrambles: any defined move, powers, brackets and letter case.

use magicboard::{Board, Metric, Puzzle};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::files::from_tws;
use crate::seeded;

/// Two faces of a toy, a rotation, and a move whose name only looks like a face's.
const TOY: &str = "Set P 6 1\nSolved\nEnd\n\
                   Move R\nP\n2 3 4 1 5 6\nEnd\n\
                   Move U\nP\n1 2 4 5 6 3\nEnd\n\
                   Move x\nP\n2 3 4 5 6 1\nEnd\n\
                   Move 1H\nP\n2 1 3 4 5 6\nEnd\n";

fn toy(metric: Metric) -> Puzzle {
    from_tws(TOY, metric).unwrap()
}

fn scrambled(puzzle: &Puzzle, text: &str) -> Board {
    let scramble = puzzle.parse_scramble(text).unwrap();
    scramble.apply(puzzle.start()).unwrap()
}

fn refusal(puzzle: &Puzzle, text: &str) -> String {
    puzzle.parse_scramble(text).unwrap_err().to_string()
}

#[test]
fn a_scramble_may_use_moves_that_are_not_searched() {
    let puzzle = toy(Metric::Inverses);
    for (text, board) in [
        ("x", "2 3 4 5 6 1"),
        ("x2'", "5 6 1 2 3 4"),
        ("R2", "3 4 1 2 5 6"),
        ("R2U", "3 4 2 5 6 1"),
        ("R4001", "2 3 4 1 5 6"),
        ("x R x'", "1 3 4 5 2 6"),
        ("[x: R] // the same, as a conjugate", "1 3 4 5 2 6"),
        ("Ｒ’", "4 1 2 3 5 6"),
    ] {
        assert_eq!(scrambled(&puzzle, text).to_string(), board, "{text}");
    }
    let error = puzzle.parse_moves("x").unwrap_err();
    assert_eq!(error.to_string(), "`x` is not a searched move");
}

#[test]
fn case_is_forgiven_except_in_the_names_of_faces() {
    let puzzle = toy(Metric::Powers);
    assert_eq!(scrambled(&puzzle, "1h X"), scrambled(&puzzle, "1H x"));
    for text in ["r", "U r2", "Ru'", "[x: r]"] {
        assert!(refusal(&puzzle, text).contains("a wide move"), "{text}");
        assert!(puzzle.parse_moves(text).is_err(), "{text}");
    }
    // In a TOML file or a family, no letter has a cuber's meaning.
    let lrx = Puzzle::named("lrx:4").unwrap();
    assert_eq!(scrambled(&lrx, "r x"), scrambled(&lrx, "R X"));
}

#[test]
fn a_listed_inverse_hides_no_prime_and_any_word_is_a_name() {
    let with_moves = |first: &str, second: &str| {
        let text = format!(
            "Set P 4 1\nSolved\nEnd\nMove {first}\nP\n2 3 4 1\nEnd\nMove {second}\nP\n4 1 2 3\nEnd"
        );
        from_tws(&text, Metric::Powers).unwrap()
    };
    let puzzle = with_moves("R", "Ri");
    assert_eq!(scrambled(&puzzle, "R'"), scrambled(&puzzle, "Ri"));
    for (first, second) in [("2-3Rw", "/"), ("R++", "(1,0)"), ("<b>", "&")] {
        let puzzle = with_moves(first, second);
        let board = scrambled(&puzzle, &format!("{first} {second} {first}'"));
        assert_eq!(board.to_string(), "4 1 2 3");
        let all = puzzle.sequence_from_indices(&[0, 1, 2]).unwrap();
        assert_eq!(puzzle.parse_moves(&all.to_string()).unwrap(), all);
    }
}

#[test]
fn a_mistake_in_the_brackets_is_named() {
    let puzzle = toy(Metric::Powers);
    for (text, cause) in [
        ("(R U", "a `(` is never closed"),
        ("(R U]", "a `]` has no `[`"),
        ("[R U]", "need a `,` or a `:`"),
        ("[R, U, R]", "take one `,` or `:`"),
        ("x: R", "belongs in square brackets"),
        ("(R)21H", "can be read in two ways"),
        ("(R)1234567890123456789", "the limit of 18 digits"),
    ] {
        assert!(refusal(&puzzle, text).contains(cause), "{text}");
    }
}

#[test]
fn huge_powers_are_not_written_out_and_depth_has_a_limit() {
    let puzzle = toy(Metric::Powers);
    // The period of any move on six cells divides 60, and 999⁴ is 21 more than a multiple of that.
    let huge = "((((R U)999)999)999)999";
    assert_eq!(
        scrambled(&puzzle, huge),
        scrambled(&puzzle, &"R U ".repeat(21))
    );
    assert!(puzzle.parse_scramble(huge).unwrap().undoing().is_none());

    // Written out, each commutator would double the length.
    let nested = |depth| format!("{}R{}", "[".repeat(depth), ", U]".repeat(depth));
    scrambled(&puzzle, &nested(100));
    assert!(refusal(&puzzle, &nested(101)).contains("the limit of 100"));
}

/// Some text, and the single turns that it stands for: a name, and whether it is undone.
type Written = (String, Vec<(&'static str, bool)>);

fn undone(turns: &[(&'static str, bool)]) -> Vec<(&'static str, bool)> {
    let reversed = turns.iter().rev();
    reversed.map(|&(name, back)| (name, !back)).collect()
}

fn with_any_power(base: impl Strategy<Value = Written>) -> impl Strategy<Value = Written> {
    (base, 0..4usize, any::<bool>()).prop_map(|((text, turns), times, is_inverse)| {
        let number = Some(times.to_string()).filter(|_| times != 1);
        let text = text + &number.unwrap_or_default();
        match is_inverse {
            true => (text + "'", undone(&turns).repeat(times)),
            false => (text, turns.repeat(times)),
        }
    })
}

fn any_scramble() -> impl Strategy<Value = Written> {
    let turn = select(&["R", "U", "x"][..]).prop_map(|name| (name.into(), vec![(name, false)]));
    with_any_power(turn).prop_recursive(3, 12, 2, |part| {
        let pair = (part.clone(), part, 0..3);
        with_any_power(pair.prop_map(|((a, of_a), (b, of_b), shape)| {
            let (back_a, back_b) = (undone(&of_a), undone(&of_b));
            match shape {
                0 => (format!("({a} {b})"), [of_a, of_b].concat()),
                1 => (format!("[{a}:{b}]"), [of_a, of_b, back_a].concat()),
                _ => (format!("[{a}, {b}]"), [of_a, of_b, back_a, back_b].concat()),
            }
        }))
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn brackets_mean_their_turns_written_out((text, turns) in any_scramble()) {
        let puzzle = toy(Metric::Given).with_moves("R,U,x")?;
        // Twelve turns of any of these moves change nothing, so eleven undo one.
        let plain = |&(name, is_undone): &(&str, bool)| name.repeat(if is_undone { 11 } else { 1 });
        let written_out: Vec<String> = turns.iter().map(plain).collect();
        let expected = puzzle.apply(puzzle.start(), &puzzle.parse_moves(&written_out.join(" "))?)?;

        let scramble = puzzle.parse_scramble(&text)?;
        prop_assert_eq!(&scramble.apply(puzzle.start())?, &expected);
        let way_home = scramble.undoing().unwrap();
        prop_assert_eq!(&puzzle.apply(&expected, &way_home)?, puzzle.start());
    }

    #[test]
    fn any_text_gives_a_scramble_or_a_printable_error(
        parts in vec(select(&["R", "r", "x", "1H", "(", ")", "[", "]", ",", ":", "'", "2", " ", "\x1b", "é"][..]), 0..12),
    ) {
        let puzzle = toy(Metric::Powers);
        match puzzle.parse_scramble(&parts.concat()) {
            Ok(scramble) => prop_assert!(scramble.apply(puzzle.start()).is_ok()),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

#[test]
fn chosen_moves_keep_the_multiples_of_each_listed_power() {
    let chosen = |list| toy(Metric::Given).with_moves(list);
    let puzzle = chosen("U,R2").unwrap().with_metric(Metric::Powers).unwrap();
    assert!(puzzle.move_names().eq(["R2", "U", "U2", "U'"]));
    assert_eq!(scrambled(&puzzle, "R").to_string(), "2 3 4 1 5 6");
    for (list, cause) in [
        ("", "empty"),
        ("R4", "moves nothing"),
        ("F", "no move fits"),
    ] {
        assert!(chosen(list).unwrap_err().to_string().contains(cause));
    }
}
