//! Dividing a set of targets among searches.
//!
//! Patterns with the same labels are one search, whose far side begins with all their members. For k
//! members that costs about √k times as much as for one.
//!
//! With distinct tiles each target is a search of its own. Renaming the tiles makes every target the
//! identity, so the k searches share one far side, as a batch does, and cost about the same. They also
//! keep the join and the lower bounds, which know only one target. On four targets of a 2×9 board that
//! is 200 times as fast as a far side around all four.

use indexmap::IndexMap;

use super::demands::Demands;
use super::kinds::{Kinds, Sorter};
use crate::budget::Clock;
use crate::error::Stop;
use crate::perm::Tile;
use crate::puzzle::{Target, whole};
use crate::solve::engine::Mode;
use crate::solve::exact::BLANK;

/// This many are divided even after the time is up, so that a cube in any orientation still gets a bound.
const PATTERNS_AT_ONCE: usize = 24;

/// The sizes at which patterns are treated otherwise. Tests shrink them.
pub(crate) struct Planner {
    /// Distinct tiles stay distinct if all the blanks can be filled to make at most this many boards.
    pub(crate) most_filled: usize,
    /// What the members of all patterns may take. Patterns with more keep their blanks.
    pub(crate) bytes_for_members: usize,
}

/// One search for some of the targets.
pub(crate) struct Part {
    pub(crate) mode: Mode,
    /// By kind of tile.
    pub(crate) labels: Box<[Tile]>,
    /// Boards of labels, end to end.
    pub(crate) targets: Vec<Tile>,
}

impl Part {
    /// A board of kinds, as this search sees it.
    pub(crate) fn view(&self, board: &[Tile]) -> Box<[Tile]> {
        let label_of = |&kind: &Tile| self.labels[usize::from(kind)];
        board.iter().map(label_of).collect()
    }
}

impl Planner {
    pub(crate) const BEST: Self = Self {
        // That is five blanks.
        most_filled: 120,
        // This fits the smallest memory budget.
        bytes_for_members: 1 << 20,
    };

    /// The searches that together find the target, from any board with these kinds.
    pub(crate) fn parts_for(
        &self,
        target: &Target,
        sorter: &Sorter,
        kinds: &Kinds,
        clock: &Clock,
    ) -> Result<Vec<Part>, Stop> {
        let cells = sorter.orbits.len();
        let most_filled = self.most_filled / target.patterns().len();
        let mut room = self.bytes_for_members / cells;
        let mut by_labels: IndexMap<Box<[Tile]>, Vec<Tile>> = IndexMap::new();
        let mut with_blanks = Vec::new();
        for (number, pattern) in target.patterns().enumerate() {
            if number >= PATTERNS_AT_ONCE {
                clock.check()?;
            }
            match labels_and_members(pattern, sorter, kinds, [most_filled, room.max(1)]) {
                Some((_, members)) if members.is_empty() => {}
                Some((labels, members)) => {
                    room = room.saturating_sub(members.len() / cells);
                    by_labels.entry(labels).or_default().extend(members);
                }
                None => with_blanks.extend(pattern.iter().map(|tile| tile.unwrap_or(BLANK))),
            }
        }

        let mut parts = Vec::new();
        for (labels, targets) in by_labels {
            let are_distinct = kinds.are_distinct() && labels == kinds.own_labels();
            let part = |mode, targets: &[Tile]| Part {
                mode,
                labels: labels.clone(),
                targets: targets.into(),
            };
            match are_distinct {
                true => parts.extend(targets.chunks(cells).map(|it| part(Mode::Permutation, it))),
                false => parts.push(part(Mode::Colours, &targets)),
            }
        }
        if !with_blanks.is_empty() {
            parts.push(Part {
                mode: Mode::Blanks,
                labels: kinds.tiles(),
                targets: with_blanks,
            });
        }
        Ok(parts)
    }
}

/// Tiles are merged unless they are distinct and make at most `most_filled` members as they are. It is
/// `None` if there are then still more than `most_merged`.
fn labels_and_members(
    pattern: &[Option<Tile>],
    sorter: &Sorter,
    kinds: &Kinds,
    [most_filled, most_merged]: [usize; 2],
) -> Option<(Box<[Tile]>, Vec<Tile>)> {
    if let Some(board) = whole(pattern) {
        let member = sorter.sort_into(kinds, &board).unwrap_or_default();
        return Some((kinds.own_labels(), member.into()));
    }
    let demands = Demands::new(pattern, sorter, kinds);
    let with = |labels: Box<[Tile]>, most| {
        let members = demands.members(&labels, most)?;
        Some((labels, members))
    };
    if kinds.are_distinct()
        && most_filled > 0
        && let Some(filled) = with(kinds.own_labels(), most_filled)
    {
        return Some(filled);
    }
    with(demands.labels(), most_merged)
}
