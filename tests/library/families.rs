//! The puzzles that are known by name.

use std::collections::HashMap;
use std::fs;

use magicboard::{Budget, Census, CensusOptions, Metric, Puzzle, PuzzleBuilder, render};

use crate::census::check_counts;

fn named(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap()
}

fn move_names(puzzle: &Puzzle) -> String {
    puzzle.move_names().collect::<Vec<_>>().join(" ")
}

fn scrambled(puzzle: &Puzzle, scramble: &str) -> String {
    let scramble = puzzle.parse_scramble(scramble).unwrap();
    scramble.apply(puzzle.start()).unwrap().to_string()
}

/// The same moves, on tiles that all differ.
fn with_distinct_tiles(puzzle: Puzzle) -> Puzzle {
    let cells = 0..puzzle.start().to_array().len();
    let tiles: Vec<String> = cells.map(|cell| cell.to_string()).collect();
    puzzle.with_start(&tiles.join(" ")).unwrap()
}

fn picture(puzzle: &Puzzle, moves: &str) -> String {
    let moves = puzzle.parse_moves(moves).unwrap();
    let (mut svg, budget) = (Vec::new(), Budget::default());
    render::way(puzzle, puzzle.start(), &moves, &mut svg, &budget).unwrap();
    String::from_utf8(svg).unwrap()
}

/// Loopover's counts are twsearch's, and the rest are from CayleyPy's data sets.
#[test]
fn counts_by_distance_equal_published_ones() {
    #[rustfmt::skip]
    let known: [(&str, &str, &[u64]); 7] = [
        ("burnt:5", "given", &[1, 5, 20, 80, 280, 680, 1214, 1127, 389, 40, 4]),
        ("topspin:6", "given", &[1, 3, 6, 11, 20, 37, 63, 103, 165, 152, 106, 46, 7]),
        ("loopover:3x3", "inverses", &[1, 12, 96, 736, 5208, 28674, 89497, 54741, 2475]),
        ("wreath:4", "inverses", &[1, 4, 10, 24, 54, 116, 230, 206, 65, 10]),
        ("globe:2x1", "inverses", &[1, 5, 14, 18, 9, 1]),
        ("globe:3x1", "inverses", &[1, 6, 23, 72, 179, 202, 85, 8]),
        ("globe:1x2", "inverses",
            &[1, 8, 48, 220, 575, 1100, 1952, 3520, 5312, 6304, 7168, 7264, 5056, 1568, 224]),
    ];
    for (name, metric, counts) in known {
        check_counts(name, metric, counts);
    }
}

/// These too are from CayleyPy's data sets.
#[test]
fn first_counts_of_large_puzzles_equal_published_ones() {
    for (name, metric, counts) in [
        ("cube:2", None, [1, 9, 54, 321, 1847]),
        ("cube:2", Some(Metric::Inverses), [1, 6, 27, 120, 534]),
        ("cube:3", None, [1, 18, 243, 3240, 43239]),
        ("cube:3", Some(Metric::Inverses), [1, 12, 114, 1068, 10011]),
        ("wreath:7", None, [1, 4, 12, 36, 104]),
    ] {
        let puzzle = Puzzle::load(name, metric).unwrap();
        let options = CensusOptions::default().max_moves(4);
        let census = Census::take(&puzzle, options, &Budget::default()).unwrap();
        assert_eq!(census.counts, counts, "{name} {metric:?}");
    }
}

#[test]
fn a_cube_is_written_as_kociemba_writes_it() {
    let cube = named("cube:3");
    for (scramble, facelets) in [
        (
            "D R2 B2 U2 U2 L2 U' U' B' R' L2 R' F' D' U' B L' F2 F B L2 U D' U' B",
            "BRFRUUFDLDFLDRRRLDULBBFBRBFULDBDFLUBUURDLRFUBDFLDBFRLU",
        ),
        (
            "B L U' R2 L2 D2 L' B2 D D2 R D2 B2 U2 R2 L' F R U B B R F R' L'",
            "BDDFUBDUFLUFLRDDBBBLUDFDDUBFRRLDRRULRRLFLRUBRLFUBBLUFF",
        ),
    ] {
        let board = cube.parse_board(facelets).unwrap();
        assert_eq!(scrambled(&cube, scramble), board.to_string());
    }
}

#[test]
fn a_cube_reads_wide_moves_slices_and_rotations() {
    for (name, one, other) in [
        ("cube:2", "x y z", "R L' U D' F B'"),
        ("cube:3", "M E S", "x' R L' y' U D' z F' B"),
        ("cube:3", "r Uw2 2F", "R M' U2 E2 S"),
        ("cube:3", "Rv Dv", "x y'"),
        ("cube:4", "Lw", "x' Rw"),
        ("cube:4", "3Rw 3u", "x L y D"),
        ("cube:4", "m M", "(2L 2R')2"),
        ("cube:5", "M", "3R'"),
        ("cube:5", "2-3Rw 2-4f", "2R 3R s"),
        ("cube:6", "[2-5U: 2Rw]", "e' r e"),
    ] {
        let cube = with_distinct_tiles(named(name));
        assert_eq!(scrambled(&cube, one), scrambled(&cube, other), "{one}");
    }
    for (name, scramble) in [("cube:2", "M"), ("cube:3", "4Rw"), ("cube:4", "3-2r")] {
        assert!(named(name).parse_scramble(scramble).is_err(), "{scramble}");
    }
}

#[test]
fn a_cube_searches_its_smaller_outer_blocks() {
    for (name, moves) in [
        ("cube:2", "U R F"),
        ("cube:3", "U R F D L B"),
        ("cube:4", "U R F D L B Uw Rw Fw"),
        ("cube:5", "U R F D L B Uw Rw Fw Dw Lw Bw"),
        ("cube:6", "U R F D L B Uw Rw Fw Dw Lw Bw 3Uw 3Rw 3Fw"),
    ] {
        let cube = Puzzle::load(name, Some(Metric::Given)).unwrap();
        assert_eq!(move_names(&cube), moves);
    }
    let chosen = named("cube:3").with_moves("M,R,U2").unwrap();
    let chosen = chosen.with_metric(Metric::Inverses).unwrap();
    assert_eq!(move_names(&chosen), "U2 R R' M M'");
}

#[test]
fn each_family_has_its_usual_metric() {
    for (name, moves) in [
        ("Cube:2", "U U2 U' R R2 R' F F2 F'"),
        ("burnt:3", "F1 F2 F3"),
        ("topspin:8", "L R X"),
        ("wreath:6", "l l' r r'"),
        ("loopover:2×3", "R1 R1' R2 R2' C1 C2 C3"),
        ("globe:1x2", "r0 r0' r1 r1' f0 f1 f2 f3"),
    ] {
        assert_eq!(move_names(&named(name)), moves);
        assert_eq!(move_names(&Puzzle::load(name, None).unwrap()), moves);
    }
}

#[test]
fn moves_go_the_way_that_the_manual_says() {
    for (name, scramble, board) in [
        ("burnt:3", "F2", "2:1 1:1 3"),
        ("topspin:6", "L X", "5 4 3 2 6 1"),
        ("loopover:2x3", "R1", "3 1 2 / 4 5 6"),
        ("loopover:3x2", "C2", "1 6 / 3 2 / 5 4"),
        ("wreath:6", "l", "2 3 4 5 6 1 7 8 9 10"),
        ("wreath:6", "r", "7 2 9 4 5 6 8 3 10 1"),
        ("globe:1x2", "r1", "1 2 3 4 / 6 7 8 5"),
        ("globe:2x2", "f3", "12 2 3 9 / 5 6 7 8 / 4 10 11 1"),
    ] {
        assert_eq!(scrambled(&named(name), scramble), board, "{name}");
    }
}

#[test]
fn sizes_are_taken_up_to_their_limits_and_no_further() {
    let least = "burnt:2 topspin:4 wreath:4 loopover:2x2 globe:1x1";
    let most = "burnt:128 topspin:256 wreath:129 loopover:2x128 globe:127x1 pancake:256";
    for name in least.split(' ').chain(most.split(' ')) {
        assert_eq!(named(name).name(), name);
    }
    for (name, cause) in [
        ("cube:1", "N must be at least 2"),
        ("cube:7", "N must be at most 6"),
        ("topspin:3", "N must be at least 4"),
        ("wreath:130", "N must be at most 129"),
        ("loopover:3x1", "C must be at least 2"),
        ("loopover:17x16", "limit of 256 cells"),
        ("globe:0x4", "M must be at least 1"),
        ("globe:999999999999x999999999999", "M must be at most"),
        ("globe:3", "unknown puzzle"),
        ("cube:3x", "unknown puzzle"),
        ("cube:N", "unknown puzzle"),
    ] {
        let message = Puzzle::named(name).unwrap_err().to_string();
        assert!(message.contains(cause), "{name}: {message}");
    }
}

#[test]
fn places_and_colours_survive_other_moves_and_starts() {
    let cube = named("cube:2");
    let changed = cube.clone().with_start("UUUU/XXXX/XXXX/DDDD/XXXX/XXXX");
    let changed = changed.unwrap().with_moves("R,U").unwrap();
    let changed = changed.with_metric(Metric::Inverses).unwrap();
    assert_eq!(changed.places().unwrap(), cube.places().unwrap());
    assert_eq!(changed.colour_of("U"), Some([255, 255, 255]));
    assert_eq!(changed.colour_of("X"), None);
}

#[test]
fn places_that_cannot_be_drawn_are_refused() {
    let mut builder = PuzzleBuilder::new(&[1, 2]).unwrap();
    builder.add_move("X", &[1, 0]).unwrap();
    builder.places(&[[1.3, 0.0], [2.3, 0.5]]).unwrap();
    for (places, cause) in [
        (&[[0.0, 0.0]][..], "has 1 place, but the board needs 2"),
        (&[[0.0, 0.0], [0.9, -0.9]], "places 1 and 2 overlap"),
        (&[[0.0, 0.0], [f64::NAN, 0.0]], "place 2 needs coordinates"),
        (&[[0.0, f64::INFINITY], [0.0, 0.0]], "place 1 needs"),
        (&[[0.0, 0.0], [0.0, -257.0]], "from -256 to 256"),
    ] {
        let message = builder.places(places).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let puzzle = builder.build().unwrap();
    assert_eq!(puzzle.places().unwrap(), [[1.3, 0.0], [2.3, 0.5]]);
}

#[test]
fn only_plain_colours_reach_a_picture() {
    let mut builder = PuzzleBuilder::from_named_rows(&[["<a>", "b", "c"]]).unwrap();
    builder.add_move("X", &[1, 0, 2]).unwrap();
    builder.colour("<a>", "#1Af").unwrap();
    builder.colour("b", "#102030").unwrap();
    builder.colour("c", "Black").unwrap();
    assert!(builder.colour("d", "red").is_err());
    for colour in ["", "#12", "#+1+2+3", "#ééé", "url(#a)", "red\" x=\""] {
        let message = builder.colour("b", colour).unwrap_err().to_string();
        assert!(message.contains("is not a colour"), "{message}");
    }
    let svg = picture(&builder.build().unwrap(), "X");
    for fill in ["#11aaff", "#102030", "#000000"] {
        assert_eq!(svg.matches(&format!("fill=\"{fill}\"")).count(), 2);
    }
    assert_eq!(svg.matches("class=\"outline\"").count(), 2);
    assert!(svg.contains("&lt;a&gt;") && !svg.contains("<a>"));
}

#[test]
fn a_picture_puts_tiles_at_their_places() {
    let svg = picture(&named("pancake:3"), "");
    for y in ["0.0", "35.0", "70.0"] {
        assert!(svg.contains(&format!("<rect x=\"0.0\" y=\"{y}\" width=\"32.00\"")));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn wreaths_and_globes_have_the_moves_of_santa_2023() {
    type Moves = HashMap<String, Vec<usize>>;
    let file = fs::read("../shared/data/santa.json").unwrap();
    let mut santa: serde_json::Value = serde_json::from_slice(&file).unwrap();
    let kinds: HashMap<String, Moves> = serde_json::from_value(santa["moves"].take()).unwrap();
    let mut compared = 0;
    for (kind, expected) in kinds {
        let name = match kind.split(['_', '/']).collect::<Vec<_>>()[..] {
            ["wreath", size, _] => format!("wreath:{size}"),
            ["globe", m, n] => format!("globe:{m}x{n}"),
            _ => continue,
        };
        let puzzle = Puzzle::load(&name, Some(Metric::Given)).unwrap();
        let moves = puzzle.move_names().map(String::from).zip(puzzle.gathers());
        assert_eq!(moves.collect::<Moves>(), expected, "{name}");
        compared += 1;
    }
    assert_eq!(compared, 13);
}
