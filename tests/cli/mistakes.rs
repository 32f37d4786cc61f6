//! Each planted mistake is caught, shrunk and named.

use magicboard::Judge;
use serde_json::json;

use crate::contestant::{planted, stress};

fn check_each_planted_mistake(seed: u64) {
    for planted in planted() {
        let report = stress(
            planted.format,
            planted.flaws,
            &format!("--json --seed {seed}"),
        )
        .json(1);
        let context = format!("seed {seed}, {planted:?}: {report}");
        assert_eq!(report["verdict"], planted.verdict, "{context}");
        assert_eq!(
            report["mistake_id"].as_str(),
            planted.mistake_id,
            "{context}"
        );
        assert_eq!(report["mistake"].is_string(), planted.mistake_id.is_some());

        let input = report["input"].as_str().unwrap();
        assert!(input.starts_with(&planted.smallest), "{context}");
        let mut judge = Judge::new(planted.format.parse().unwrap());
        let cases = judge.validate(input.as_bytes()).unwrap();
        match planted.flaws {
            "random" => {}
            "state" | "one-case" => assert_eq!(cases, 2, "{context}"),
            _ => assert_eq!(cases, 1, "{context}"),
        }
    }
}

#[test]
fn each_planted_mistake_is_caught_shrunk_and_named() {
    check_each_planted_mistake(0);
}

#[test]
fn wrong_moves_are_shown_beside_the_right_ones() {
    let report = stress("sicily1151", "b-left c-anticlockwise", "--json").json(1);
    let expected = json!({
        "B": {"right": "4 1 2 3 / 5 8 7 6", "taken": "2 3 4 1 / 7 6 5 8"},
        "C": {"right": "1 7 2 4 / 8 6 3 5", "taken": "1 3 6 4 / 8 2 7 5"},
    });
    assert_eq!(report["wrong_moves"], expected);
}

#[test]
fn two_mistakes_at_once_are_not_taken_for_one() {
    for flaws in [
        "nul reversed",
        "prompt ties",
        "exit solved",
        "c-anticlockwise buffer odd",
    ] {
        let report = stress("acwing1107", flaws, "--json").json(1);
        assert_eq!(report["mistake_id"], json!(null), "{flaws}: {report}");
    }
}

#[test]
#[ignore = "takes a quarter of an hour"]
fn each_planted_mistake_is_named_under_twenty_seeds() {
    (1..=20).for_each(check_each_planted_mistake);
}

#[test]
#[ignore = "takes half an hour"]
fn one_wrong_board_in_ten_is_caught_under_a_hundred_seeds() {
    for seed in 1..=100 {
        let flags = format!("--time 0 --seed {seed}");
        stress("acwing1107", "one-in-ten", &flags).exits(1);
        stress("sicily1151", "one-in-ten slow-start", &flags).exits(1);
    }
}
