//! A solution as a student might write it, with one flaw to order: `contestant FORMAT FLAW`.
//!
//! It knows `sicily1151`, `hdu1430`, `usaco` (with its files) and `acwing1107`.

use std::collections::{HashMap, VecDeque};
use std::io::Write;
use std::time::Duration;

/// By rows.
type Board = [u8; 8];

const START: Board = *b"12348765";
const MOVES: [[usize; 8]; 3] = [
    [4, 5, 6, 7, 0, 1, 2, 3],
    [3, 0, 1, 2, 7, 4, 5, 6],
    [0, 5, 1, 3, 4, 6, 2, 7],
];

fn flipped(mut board: Board) -> Board {
    board[4..].reverse();
    board
}

fn key(board: Board, flaw: &str) -> u64 {
    let number = u64::from_be_bytes(board);
    if flaw == "hash" {
        number % 400_009
    } else {
        number
    }
}

fn search(flaw: &str) -> HashMap<u64, String> {
    let start = if flaw == "other-judge" {
        *b"12345678"
    } else {
        START
    };
    let (mut ways, mut queue) = (
        HashMap::from([(key(start, flaw), String::new())]),
        VecDeque::from([start]),
    );
    while let Some(board) = queue.pop_front() {
        for step in if flaw == "ties" { [1, 0, 2] } else { [0, 1, 2] } {
            let next = MOVES[step].map(|cell| board[cell]);
            let way = format!("{}{}", ways[&key(board, flaw)], ["A", "B", "C"][step]);
            ways.entry(key(next, flaw)).or_insert_with(|| {
                queue.push_back(next);
                way
            });
        }
    }
    ways
}

/// The board that is to the usual start as `to` is to `from`.
fn relative(from: Board, to: Board) -> Board {
    to.map(|tile| START[from.iter().position(|&other| other == tile).unwrap()])
}

fn solve(ways: &HashMap<u64, String>, from: Board, to: Board, flaw: &str) -> String {
    let target = match flaw {
        "order" => flipped(to),
        "direction" => relative(to, from),
        "relabel" => flipped(
            flipped(relative(from, START)).map(|place| flipped(to)[usize::from(place - b'1')]),
        ),
        _ => relative(from, to),
    };
    let way = ways.get(&key(target, flaw)).cloned().unwrap_or_default();
    match (flaw, way.len()) {
        ("solved", 0) => "AA".into(),
        ("reversed", _) => way.chars().rev().collect(),
        ("buffer", 21..) => way[..20].into(),
        ("odd", 5 | 11) => way.replace('C', "A"),
        ("hang", 13..) => loop {
            std::thread::park();
        },
        ("crash", 9) => panic!("index out of bounds"),
        ("flood", 5..) => loop {
            std::io::stdout().write_all(&[b'A'; 4096]).unwrap();
        },
        ("slow-when-far", 3..) => {
            std::thread::sleep(Duration::from_millis(300));
            way
        }
        ("slow", _) => {
            std::thread::sleep(Duration::from_millis(10));
            way
        }
        _ => way,
    }
}

fn main() {
    let [_, format, flaw] = &std::env::args().collect::<Vec<_>>()[..] else {
        panic!("usage: contestant FORMAT FLAW")
    };
    let input = if format == "usaco" {
        std::fs::read_to_string("msquare.in")
    } else {
        std::io::read_to_string(std::io::stdin())
    }
    .unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    let board = |words: &[&str]| -> Board { words.concat().as_bytes().try_into().unwrap() };
    let (ways, mut output) = (search(flaw), String::new());
    let lead = if flaw == "nul" { "\0" } else { "" };
    if format == "sicily1151" {
        let mut left_over = String::new();
        for case in words
            .chunks_exact(9)
            .take(if flaw == "one-case" { 1 } else { usize::MAX })
        {
            let limit = case[0].parse::<usize>().unwrap() + usize::from(flaw == "limit");
            let mut way = solve(&ways, START, board(&case[1..]), flaw);
            if flaw == "state" {
                way.insert_str(0, &left_over);
                left_over = way.chars().take(1).collect();
            } else if flaw == "longer" && way.len() + 2 <= limit {
                way += "AA";
            }
            output += &if way.len() > limit {
                "-1\n".into()
            } else {
                format!("{} {lead}{way}\n", way.len())
            };
        }
    } else if format == "hdu1430" {
        for pair in words.chunks(2) {
            output += &(solve(
                &ways,
                flipped(board(&pair[..1])),
                flipped(board(&pair[1..])),
                flaw,
            ) + "\n");
        }
    } else {
        let way = solve(&ways, START, flipped(board(&words)), flaw);
        output = format!("{}\n{lead}{way}\n", way.len());
    }
    if format == "usaco" {
        std::fs::write("msquare.out", output)
    } else {
        std::io::stdout().write_all(output.as_bytes())
    }
    .unwrap();
}
