//! `page`: where play begins and ends, random boards, and the command that marks a handout.

use std::collections::HashSet;

use magicboard::{Board, Budget, Metric, Puzzle, Solver};

use crate::{Folder, Ran, command, feed, run};

/// The board that standard error says was drawn.
fn drawn(ran: &Ran) -> &str {
    ran.exits(0);
    let note = ran.stderr.lines().find_map(|line| {
        let target = line.strip_prefix("note: the target is ");
        target.or(line.strip_prefix("note: play begins at "))
    });
    note.unwrap().rsplit_once(", ").unwrap().0
}

/// The flags of the command that marks a handout.
fn marking_flags(ran: &Ran) -> &str {
    ran.exits(0);
    let (_, flags) = ran.stderr.split_once("magicboard apply ").unwrap();
    flags.strip_suffix(" --input FILE\n").unwrap()
}

fn distance(puzzle: &Puzzle, from: &Board, to: &Board) -> usize {
    let mut solver = Solver::new(puzzle, &Budget::default()).unwrap();
    solver.solve(from, to).unwrap().moves().unwrap().len()
}

fn draw(puzzle: &Puzzle, flags: &str, moves: usize) -> Board {
    let ran = run(&format!(
        "page --no-answers --timeout 600 --distance {moves} {flags}"
    ));
    puzzle.parse_board(drawn(&ran)).unwrap()
}

#[test]
fn every_distance_of_the_magic_board_can_be_drawn() {
    let puzzle = Puzzle::magic_board();
    for moves in 1..=22 {
        let target = draw(&puzzle, &format!("--seed {moves}"), moves);
        assert_eq!(distance(&puzzle, puzzle.start(), &target), moves);
    }
    for moves in [23, usize::MAX] {
        let ran = run(&format!("page --timeout 600 --distance {moves}"));
        ran.complains(1, "none needs more than 22");
    }
    run("page --distance 30 --puzzle cube:3 --timeout 0").complains(3, "--timeout allows more");
    run("page --distance 0").complains(2, "at least 1");
    run("page --distance 3 2684/1375").complains(2, "cannot be used with");
    run("page --seed 3").complains(2, "--distance");
}

#[test]
fn distances_are_exact_on_large_puzzles_and_with_identical_tiles() {
    for (name, moves) in [("topspin:20", 10), ("pancake:30", 10), ("magic:2x12", 24)] {
        let puzzle = Puzzle::named(name).unwrap();
        let target = draw(&puzzle, &format!("--puzzle {name}"), moves);
        assert_eq!(distance(&puzzle, puzzle.start(), &target), moves, "{name}");
    }
    let puzzle = Puzzle::magic_board().with_start("aabb/ccdd").unwrap();
    let counts = &run("census --start aabb/ccdd --json").json(0)["counts"];
    let greatest = counts.as_array().unwrap().len() - 1;
    let target = draw(&puzzle, "--start aabb/ccdd", greatest);
    assert_eq!(distance(&puzzle, puzzle.start(), &target), greatest);
}

#[test]
fn a_cube_is_drawn_at_its_distance_to_solved() {
    // With one-way moves, that differs from its distance from solved.
    let puzzle = Puzzle::named("cube:2").unwrap().with_moves("U,R").unwrap();
    let puzzle = puzzle.with_metric(Metric::Given).unwrap();
    let flags = "--puzzle cube:2 --moves U,R --metric given";
    let counts = &run(&format!("census {flags} --json")).json(0)["counts"];
    for moves in [1, 2, 9, counts.as_array().unwrap().len() - 1] {
        let from = draw(&puzzle, flags, moves);
        assert_eq!(distance(&puzzle, &from, puzzle.start()), moves);
    }
}

#[test]
fn the_seed_chooses_the_board() {
    let page = |seed: u64| run(&format!("page --distance 12 --timeout 600 --seed {seed}"));
    assert_eq!(page(1).exits(0), page(1).exits(0));
    let boards: HashSet<String> = (0..5).map(|seed| drawn(&page(seed)).into()).collect();
    assert_eq!(boards.len(), 5);
    // A seed that a teacher has noted down must keep its board.
    assert_eq!(
        drawn(&run("page --no-answers --seed 1")),
        "6 4 2 5 / 7 3 8 1"
    );
}

#[test]
fn a_scramble_or_a_cubes_board_is_played_back_to_the_start() {
    let handout = run("page --no-answers --scramble AB");
    assert_eq!(
        marking_flags(&handout),
        r#"--puzzle magic:2x4 --from "5 8 7 6 / 4 1 2 3" --to "1 2 3 4 / 8 7 6 5""#
    );
    let board = |moves: &str| run(&format!("apply --puzzle cube:2 '{moves}'")).stdout;
    let page = |arguments: &str| run(&format!("page --puzzle cube:2 {arguments}"));
    let by_board = page(&format!("'{}'", board("R U")));
    assert_eq!(by_board.exits(0), page("--scramble 'R U'").exits(0));
    // The moves cannot turn the whole cube back, so this needs any orientation to count.
    let rotated = page("--no-answers --scramble 'x R'");
    run(&format!("apply {} R3", marking_flags(&rotated))).exits(0);
    page("--scramble R U").complains(2, "put it in quotes");
    run("page --puzzle cube:3 --scramble '(R U F2 L D)9' --best-effort=0").exits(0);
    run("page --moves A,B --scramble C").complains(1, "unreachable");
}

#[test]
fn the_command_that_a_teacher_is_given_marks_the_handout() {
    let set = "--start 1,1,2,2,3,3,4,4 --order rows --metric inverses --moves C,B";
    let handout = run(&format!("page --no-answers {set} 2112/4334"));
    let flags = marking_flags(&handout);
    assert_eq!(
        flags,
        r#"--puzzle magic:2x4 --metric inverses --moves "C,B" --start "1 1 2 2 / 3 3 4 4" --to "2 1 1 2 / 4 3 3 4""#
    );
    let hand_in = format!("magicboard apply {flags} B");
    let marked = feed(&mut command(&format!("apply {flags} --input -")), &hand_in);
    assert_eq!(
        marked.exits(0),
        "line 1\tarrives in 1 move, which is the fewest\n"
    );

    let awkward = run("page --no-answers --puzzle lx:3 --start=-1,$a,b --scramble X");
    assert!(marking_flags(&awkward).ends_with("--from '$a -1 b' '--to=-1 $a b'"));
}

#[test]
fn a_handout_names_none_of_the_teachers_folders() {
    let ring = "start = '1 2 3'\nmove = [{ name = 'R', cycles = '(1 2 3)' }]";
    let folder = Folder::with(&[
        ("week-one/ring.toml", ring),
        (
            "class.txt",
            "magicboard apply --puzzle ring.toml --to 312 R",
        ),
    ]);
    let relative = folder.run("page 312 --no-answers --puzzle ./week-one/ring.toml");
    assert!(relative.exits(0).contains("week-one") && !relative.stdout.contains("./week-one"));
    let mut absolute = folder.command("page 312 --no-answers --puzzle");
    let absolute = feed(absolute.arg(folder.path("week-one/ring.toml")), "");
    assert!(absolute.exits(0).contains("ring.toml") && !absolute.stdout.contains("week-one"));
    folder
        .run("apply --puzzle week-one/ring.toml --to 312 --input class.txt")
        .exits(0);
}
