//! Dividing a set of targets among searches.
//!
//! Patterns with the same labels are one search, whose far side begins with all their members. For k
//! targets that costs about √k times as much as for one. But a join, and the search of rings, take only
//! one target of distinct tiles. They are so much faster that a few such targets are searched singly.

use indexmap::IndexMap;

use super::demands::Demands;
use super::kinds::{Kinds, Sorter};
use crate::perm::Tile;
use crate::puzzle::Target;
use crate::solve::engine::Mode;
use crate::solve::exact::BLANK;

/// The sizes at which a set is divided otherwise. Tests shrink them.
pub(crate) struct Planner {
    /// Up to this many boards of distinct tiles get a search each.
    pub(crate) most_singly: usize,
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
        most_singly: 8,
        // This fits the smallest memory budget.
        bytes_for_members: 1 << 20,
    };

    /// The searches that together find the target, from any board with these kinds.
    pub(crate) fn parts_for(&self, target: &Target, sorter: &Sorter, kinds: &Kinds) -> Vec<Part> {
        let cells = sorter.orbits.len();
        let mut by_labels: IndexMap<Box<[Tile]>, Vec<Tile>> = IndexMap::new();
        let mut with_blanks = Vec::new();
        let mut room = self.bytes_for_members / cells;
        for pattern in target.patterns() {
            let whole: Option<Vec<Tile>> = pattern.iter().copied().collect();
            let listed = match whole {
                Some(board) => {
                    let member = sorter.sort_into(kinds, &board).unwrap_or_default();
                    Some((kinds.own_labels(), member.into()))
                }
                None => {
                    let demands = Demands::new(pattern, sorter, kinds);
                    let most_filled = self.most_singly / target.patterns().len();
                    labels_and_members(&demands, kinds, most_filled, room.max(1))
                }
            };
            match listed {
                Some((_, members)) if members.is_empty() => {}
                Some((labels, members)) => {
                    room = room.saturating_sub(members.len() / cells);
                    by_labels.entry(labels).or_default().extend(members);
                }
                None => with_blanks.extend(pattern.iter().map(|tile| tile.unwrap_or(BLANK))),
            }
        }

        let searches_for = |(labels, targets)| self.searches_for(labels, targets, kinds);
        let mut parts: Vec<Part> = by_labels.into_iter().flat_map(searches_for).collect();
        if !with_blanks.is_empty() {
            parts.push(Part {
                mode: Mode::Blanks,
                labels: kinds.tiles(),
                targets: with_blanks,
            });
        }
        parts
    }

    fn searches_for(&self, labels: Box<[Tile]>, targets: Vec<Tile>, kinds: &Kinds) -> Vec<Part> {
        let cells: usize = kinds.supply.iter().sum();
        let part = |mode, targets| Part {
            mode,
            labels: labels.clone(),
            targets,
        };
        let are_distinct = kinds.are_distinct() && labels == kinds.own_labels();
        if !are_distinct || targets.len() > self.most_singly * cells {
            return vec![part(Mode::Colours, targets)];
        }
        let singly = |target: &[Tile]| part(Mode::Permutation, target.into());
        targets.chunks(cells).map(singly).collect()
    }
}

/// Distinct tiles stay distinct if they can fill the blanks in at most `most_filled` orders. Otherwise
/// they are merged. It is `None` if there are then still more than `most` members.
fn labels_and_members(
    demands: &Demands,
    kinds: &Kinds,
    most_filled: usize,
    most: usize,
) -> Option<(Box<[Tile]>, Vec<Tile>)> {
    let with = |labels: Box<[Tile]>, most| {
        let members = demands.members(&labels, most)?;
        Some((labels, members))
    };
    let filled = kinds.are_distinct();
    let filled = filled.then(|| with(kinds.own_labels(), most_filled));
    filled.flatten().or_else(|| with(demands.labels(), most))
}
