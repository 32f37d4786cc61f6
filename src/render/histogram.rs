//! A census as a bar chart.

use super::svg::{self, MARGIN, TOP};
use crate::census::Census;
use crate::puzzle::Puzzle;
use crate::text::counted;

const LEFT: f64 = MARGIN + 44.0;
const WIDTH: f64 = 630.0;
const HEIGHT: f64 = 250.0;

/// An SVG of the boards at each distance, on a log scale where a linear one would hide some.
pub fn histogram(puzzle: &Puzzle, census: &Census) -> String {
    let most = census.counts.iter().copied().max().unwrap_or(1).max(1);
    let is_log = most as f64 > HEIGHT;
    let ticks: Vec<u64> = if is_log {
        (0..=(most - 1).ilog10() + 1)
            .map(|power| 10u64.saturating_pow(power))
            .collect()
    } else {
        let step = round_step(most, 5);
        (0..=most.div_ceil(step)).map(|tick| tick * step).collect()
    };
    // On a log scale the floor lies a little below 1, so that a single board has a bar.
    let scaled = |count: u64| {
        if is_log {
            (count as f64).log10() + 0.3
        } else {
            count as f64
        }
    };
    let height_of = |count| HEIGHT * scaled(count) / scaled(ticks[ticks.len() - 1]);
    let floor = TOP + HEIGHT;

    let mut body = String::new();
    for &tick in &ticks {
        let y = floor - height_of(tick);
        body += &format!("<path d=\"M{LEFT} {y:.1}h{WIDTH}\" class=\"rule\"/>\n");
        body += &svg::text(LEFT - 8.0, y + 4.0, "note end", &short_number(tick));
    }
    let slot = WIDTH / census.counts.len() as f64;
    let labelled = round_step(census.counts.len() as u64, 14) as usize;
    for (distance, &count) in census.counts.iter().enumerate() {
        let (x, height) = (LEFT + distance as f64 * slot, height_of(count));
        let tooltip = format!("<title>{distance}: {count}</title>");
        body += &svg::rect(
            [x + 0.1 * slot, floor - height, 0.8 * slot, height],
            1.5,
            "bar",
            &tooltip,
        );
        if distance % labelled == 0 {
            body += &svg::text(
                x + slot / 2.0,
                floor + 18.0,
                "note middle",
                &distance.to_string(),
            );
        }
    }
    body += &svg::text(
        LEFT + WIDTH / 2.0,
        floor + 38.0,
        "note middle",
        "moves from the start",
    );
    let note = format!(
        "{} · {} {} · mean {:.2}{}",
        counted(census.boards() as usize, "board"),
        if census.complete {
            "maximum"
        } else {
            "incomplete, counted to"
        },
        census.counts.len().saturating_sub(1),
        census.mean(),
        if is_log { " · log scale" } else { "" },
    );
    svg::document(
        LEFT + WIDTH + MARGIN,
        floor + 56.0,
        &format!("{}: boards at each distance", puzzle.name()),
        &note,
        &body,
    )
}

/// The least of 1, 2, 5, 10, 20, … that covers `range` in `steps`.
fn round_step(range: u64, steps: u64) -> u64 {
    (0..18)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
        .find(|step| step * steps >= range)
        .unwrap_or(range)
}

/// A round number, such as `10k`.
fn short_number(number: u64) -> String {
    let thousands = number.max(1).ilog10() / 3;
    format!(
        "{}{}",
        number / 1000u64.pow(thousands),
        ["", "k", "M", "G", "T", "P", "E"][thousands as usize]
    )
}
