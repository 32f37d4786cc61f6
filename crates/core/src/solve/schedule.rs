//! How a best effort shares its time out. One rule serves every tool and puzzle.
//!
//! The time is cut into rounds, each four times as long as the one before. In a round every tool, and
//! the exact search, gets a slice in proportion to its weight:
//!
//! ```text
//! weight = (the best length / its own best length)^(24 × the share of the time gone by the round's end)
//!          halved for each turn since it last gained
//! ```
//!
//! To *gain* is to narrow the gap between the best length and the bound, from either side. So in the
//! short early rounds all have their chance, and the last goes mostly to the leader.

use std::time::Duration;

use super::best_effort::{Tool, Turn};

/// A round ends when this many times as much time has passed as at the end of the last. With 2, the
/// lengths are the same to within their noise.
const GROWTH: u32 = 4;
/// No round ends sooner than this, since a beam would be too narrow to show what it can do.
const SHORTEST_ROUND: Duration = Duration::from_millis(30);
/// In the last round, a tool that is 3% behind gets half the leader's time.
const LAST_POWER: f64 = 24.0;
/// One with no sequence of its own counts as this far behind, which in the last round is a sixth.
const RATIO_IF_NONE: f64 = 0.93;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Player {
    Tool(Tool),
    Exact,
}

struct Record {
    player: Player,
    own_length: Option<usize>,
    turns_without_gain: i32,
}

impl Record {
    fn weight(&self, best_length: usize, power: f64) -> f64 {
        let ratio = |own: usize| (best_length as f64 / own as f64).min(1.0);
        self.own_length.map_or(RATIO_IF_NONE, ratio).powf(power)
            * 0.5f64.powi(self.turns_without_gain)
    }
}

pub(super) struct Schedule {
    /// Those whose turns are still to come in this round, with their weights. The next is last.
    waiting: Vec<(Record, f64)>,
    played: Vec<Record>,
    /// How much of the time will be left when this round ends.
    left_after_round: Duration,
    time: Duration,
}

impl Schedule {
    pub(super) fn new(tools: Vec<Tool>, time: Duration) -> Self {
        let players = tools.into_iter().map(Player::Tool).chain([Player::Exact]);
        let record = |player| Record {
            player,
            own_length: None,
            turns_without_gain: 0,
        };
        Self {
            waiting: Vec::new(),
            played: players.map(record).collect(),
            left_after_round: time,
            time,
        }
    }

    /// Whose turn it is, and for how long. Time that a turn leaves unused goes to those after it.
    pub(super) fn next_turn(
        &mut self,
        time_left: Duration,
        best_length: usize,
    ) -> (Player, Duration) {
        if self.waiting.is_empty() {
            self.begin_round(time_left, best_length);
        }
        let weights: f64 = self.waiting.iter().map(|(_, weight)| weight).sum();
        let (next, weight) = self.waiting.last().expect("the exact search never retires");
        let left_in_round = time_left.saturating_sub(self.left_after_round);
        let slice = Duration::try_from_secs_f64(left_in_round.as_secs_f64() * weight / weights);
        (next.player, slice.unwrap_or(left_in_round))
    }

    pub(super) fn end_turn(&mut self, turn: Turn, has_gained: bool) {
        let (mut record, _) = self.waiting.pop().expect("a turn has begun");
        record.turns_without_gain = if has_gained {
            0
        } else {
            record.turns_without_gain + 1
        };
        if let Turn::Found(length) = turn {
            record.own_length = Some(record.own_length.map_or(length, |old| old.min(length)));
        }
        if turn != Turn::Retired {
            self.played.push(record);
        }
    }

    fn begin_round(&mut self, time_left: Duration, best_length: usize) {
        // First runs may have taken most of a round's time already, and then it is skipped.
        let spent = self
            .time
            .saturating_sub(time_left.min(self.left_after_round));
        let earliest_end = SHORTEST_ROUND.max(spent.saturating_add(spent / 2));
        let mut end = self.time;
        while end / GROWTH > earliest_end {
            end /= GROWTH;
        }
        self.left_after_round = self.time - end;

        // The leader goes first, so that the others gain only if they beat its best. The exact search
        // goes last, since it can use any time that is left.
        self.played.sort_by_key(|it| match it.player {
            Player::Tool(tool) if tool.is_finder() => (0, it.own_length.unwrap_or(usize::MAX)),
            Player::Tool(_) => (1, 0),
            Player::Exact => (2, 0),
        });
        let power = LAST_POWER * end.div_duration_f64(self.time);
        for record in self.played.drain(..).rev() {
            let weight = record.weight(best_length, power);
            self.waiting.push((record, weight));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that each of two beams and the exact search get of ten, if the beams always find
    /// these lengths and nothing ever gains.
    fn shares(lengths: [usize; 2]) -> [f64; 3] {
        let tools: Vec<Tool> = Tool::all().take(2).collect();
        let mut left = Duration::from_secs(10);
        let mut schedule = Schedule::new(tools.clone(), left);
        let mut seconds = [0.0; 3];
        while !left.is_zero() {
            let (player, slice) = schedule.next_turn(left, 100);
            let number = tools.iter().position(|&it| player == Player::Tool(it));
            seconds[number.unwrap_or(2)] += slice.as_secs_f64();
            left = left.saturating_sub(slice);
            schedule.end_turn(
                number.map_or(Turn::Played, |it| Turn::Found(lengths[it])),
                false,
            );
        }
        seconds
    }

    #[test]
    fn the_leader_gets_the_most_time_and_each_of_the_others_gets_some() {
        let [close, leader, exact] = shares([103, 100]);
        assert!(leader > close && close > exact && exact > 1.0);
        let [leader, far, _] = shares([100, 150]);
        assert!(leader > 7.0 && (0.1..0.5).contains(&far));
    }
}
