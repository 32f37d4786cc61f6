//! `solve --best-effort`.

use crate::{FAR_BOARD, run};

#[test]
fn a_board_in_reach_gets_the_exact_result() {
    assert_eq!(run("solve 2684/1375 --best-effort").exits(0), "7 BCABCCB\n");
    let unreachable = run("solve --best-effort --puzzle magic:2x2 2134");
    assert_eq!(unreachable.exits(1), "unreachable\n");
}

#[test]
fn a_far_board_gets_a_sequence_that_arrives_in_any_time() {
    for seconds in [0.0, 0.5] {
        let line = format!("solve --puzzle magic:2x24 --best-effort={seconds} {FAR_BOARD}");
        let result = run(&format!("{line} --json")).json(0);
        assert_eq!(result["status"], "bounded");
        let moves: Vec<String> = serde_json::from_value(result["moves"].clone()).unwrap();
        assert_eq!(result["length"], moves.len());
        assert!(result["at_least"].as_u64().unwrap() < moves.len() as u64);
        let applied = run(&format!("apply --puzzle magic:2x24 {}", moves.concat()));
        assert_eq!(applied.exits(0).trim(), result["to"]);
    }
}

#[test]
fn a_timeout_prints_the_scramble_undone() {
    let ran = run("solve --puzzle lrx:40 --scramble LXLLX --best-effort --timeout 0");
    assert!(ran.exits(0).starts_with("5 XRRXR (at least "), "{ran:?}");
}

#[test]
fn a_stopped_exact_search_points_to_it() {
    run(&format!(
        "solve --puzzle magic:2x24 --timeout 0 {FAR_BOARD}"
    ))
    .complains(3, "--best-effort");
}

#[test]
fn a_timeout_ends_any_number_of_random_boards() {
    for flag in ["", "--best-effort"] {
        let ran = run(&format!(
            "solve --random 1000000000000 --timeout 0.2 {flag}"
        ));
        assert_eq!(ran.status, 3);
        assert!(ran.stdout.matches("stopped").count() <= 1);
    }
}

#[test]
fn it_cannot_count_or_list_the_shortest() {
    for flag in ["--count", "--all", "--max-moves 9"] {
        run(&format!("solve 2684/1375 --best-effort {flag}")).complains(2, "cannot be used with");
    }
}
