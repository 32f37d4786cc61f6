//! A census as a bar chart.

use std::io::Write;

use magicboard_core::internal::text::counted;
use magicboard_core::{Budget, Census, Puzzle, Result};

use super::svg::{self, MARGIN, TOP};

/// The area of the bars.
const LEFT: f64 = MARGIN + 44.0;
const WIDTH: f64 = 630.0;
const HEIGHT: f64 = 250.0;
const FLOOR: f64 = TOP + HEIGHT;

/// Writes an SVG of the boards at each distance, on a log scale where a linear one would hide some.
///
/// Many levels take no more memory than a few. Past its first MiB, it fails if the budget's time
/// runs out.
pub fn histogram(
    puzzle: &Puzzle,
    census: &Census,
    output: impl Write,
    budget: &Budget,
) -> Result<()> {
    svg::write_pieces(pieces(puzzle, census), output, budget)
}

fn pieces(puzzle: &Puzzle, census: &Census) -> impl Iterator<Item = String> {
    let scale = Scale::new(&census.counts);
    let title = format!("{}: boards at each distance", puzzle.name());
    let note = summary(census, &scale);
    let opening = svg::opening(LEFT + WIDTH + MARGIN, FLOOR + 56.0, &title, &note);
    let rules = scale.rules();

    let slot = WIDTH / census.counts.len() as f64;
    let label_interval = round_interval(census.counts.len() as u64, 14) as usize;
    let bars = census
        .counts
        .iter()
        .enumerate()
        .map(move |(distance, &count)| {
            let x = LEFT + distance as f64 * slot;
            let height = scale.height_of(count);
            let area = [x + 0.1 * slot, FLOOR - height, 0.8 * slot, height];
            let tooltip = format!("<title>{distance}: {count}</title>");
            let mut markup = svg::rect(area, 1.5, "bar", &tooltip);
            if distance % label_interval == 0 {
                let label = distance.to_string();
                markup += &svg::text(x + slot / 2.0, FLOOR + 18.0, "note middle", &label);
            }
            markup
        });

    let middle = LEFT + WIDTH / 2.0;
    let axis = svg::text(middle, FLOOR + 38.0, "note middle", "moves from the start");
    [opening, rules]
        .into_iter()
        .chain(bars)
        .chain([axis, svg::CLOSING.into()])
}

fn summary(census: &Census, scale: &Scale) -> String {
    let boards = counted(census.boards() as usize, "board");
    let reach = match census.complete {
        true => "maximum",
        false => "incomplete, counted to",
    };
    let last = census.counts.len().saturating_sub(1);
    let mean = census.mean();
    let remark = if scale.is_log { " · log scale" } else { "" };
    format!("{boards} · {reach} {last} · mean {mean:.2}{remark}")
}

/// The vertical axis.
struct Scale {
    is_log: bool,
    /// Rising. The last is at the top.
    ticks: Vec<u64>,
}

impl Scale {
    fn new(counts: &[u64]) -> Self {
        let most = counts.iter().copied().fold(1, u64::max);
        // On a linear scale, a single board would then be less than a pixel.
        let is_log = most as f64 > HEIGHT;
        let ticks = if is_log {
            let powers = 0..=(most - 1).ilog10() + 1;
            powers.map(|power| 10u64.saturating_pow(power)).collect()
        } else {
            let interval = round_interval(most, 5);
            let ticks = 0..=most.div_ceil(interval);
            ticks.map(|tick| tick * interval).collect()
        };
        Self { is_log, ticks }
    }

    fn height_of(&self, count: u64) -> f64 {
        // On a log scale the floor lies a little below 1, so that a single board has a bar.
        let scaled = |count: u64| match self.is_log {
            true => (count as f64).log10() + 0.3,
            false => count as f64,
        };
        HEIGHT * scaled(count) / scaled(self.ticks[self.ticks.len() - 1])
    }

    /// A labelled line at each tick.
    fn rules(&self) -> String {
        let mut markup = String::new();
        for &tick in &self.ticks {
            let y = FLOOR - self.height_of(tick);
            markup += &format!("<path d=\"M{LEFT} {y:.1}h{WIDTH}\" class=\"rule\"/>\n");
            markup += &svg::text(LEFT - 8.0, y + 4.0, "note end", &short_number(tick));
        }
        markup
    }
}

/// The smallest of 1, 2, 5, 10, 20, … such that `count` intervals of that size cover the range.
fn round_interval(range: u64, count: u64) -> u64 {
    (0..18)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
        .find(|interval| interval * count >= range)
        .unwrap_or(range)
}

/// A round number, such as `10k`.
fn short_number(number: u64) -> String {
    let thousands = number.max(1).ilog10() / 3;
    let prefix = ["", "k", "M", "G", "T", "P", "E"][thousands as usize];
    format!("{}{prefix}", number / 1000u64.pow(thousands))
}
