//! Known distances and numbers of boards.

use magicboard::{Budget, Census, CensusOptions, Metric, Puzzle, count_boards};

pub(crate) fn check_counts(name: &str, metric: &str, expected: &[u64]) {
    let metrics = [
        ("given", Metric::Given),
        ("inverses", Metric::Inverses),
        ("powers", Metric::Powers),
    ];
    let puzzle = Puzzle::load(
        name,
        Some(metrics.iter().find(|known| known.0 == metric).unwrap().1),
    )
    .unwrap();
    let census = Census::take(&puzzle, CensusOptions::default(), &Budget::default()).unwrap();
    assert_eq!(
        (&census.counts[..], census.complete),
        (expected, true),
        "{name} {metric}"
    );
}

pub(crate) fn boards(name: &str) -> String {
    count_boards(&Puzzle::load(name, None).unwrap(), &Budget::default())
        .unwrap()
        .unwrap()
        .to_string()
}

#[test]
fn distances_equal_published_ones() {
    for line in include_str!("known_counts.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let words: Vec<&str> = line.split(' ').collect();
        check_counts(
            words[0],
            words[1],
            &words[2..]
                .iter()
                .map(|count| count.parse().unwrap())
                .collect::<Vec<_>>(),
        );
    }
    // The pocket cube in the half-turn metric.
    check_counts(
        "puzzles/cube.tws",
        "powers",
        &[
            1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644,
        ],
    );
}

#[test]
fn numbers_of_boards_are_exact() {
    for (name, expected) in [
        ("magic:2x2", "8"),
        ("magic:2x3", "720"),
        ("magic:2x10", "2432902008176640000"),
        ("puzzles/colours.toml", "2520"),
        ("puzzles/loopover.toml", "181440"),
        ("puzzles/topspin.toml", "479001600"),
        ("puzzles/classroom.toml", "40320"),
    ] {
        assert_eq!(boards(name), expected, "{name}");
    }
    assert_eq!(
        boards("lrx:256"),
        (1..=256u32).product::<magicboard::BigUint>().to_string()
    );
}
