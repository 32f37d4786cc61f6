//! Distances from a census that keeps bits for every board.

use std::path::Path;

use super::Distances;
use super::choose::Search;
use super::elements::Elements;
use super::labels::{Labels, Rest, label_of};
use crate::census::{TwoBitLookup, TwoBitPlan, sweep_distances};
use crate::error::Result;
use crate::group::Chain;

/// What the sweep's results take for each board: a distance, and perhaps a position in a list.
const RESULT_BYTES: usize = size_of::<Option<u32>>() + size_of::<usize>();

impl Search<'_> {
    pub(super) fn label_by_two_bit(
        &self,
        labels: &mut Labels,
        plan: &TwoBitPlan,
        total: Option<f64>,
    ) -> Result<Rest> {
        let lookup = TwoBitLookup {
            puzzle: self.puzzle,
            plan,
            total,
            max_moves: self.max_moves,
            resources: self.resources,
        };
        let found = |value: &mut i32, distance| *value = label_of(distance);
        Ok(match lookup.run(labels.open(), found)? {
            true => Rest::Unreachable,
            false => Rest::PastLimit,
        })
    }

    /// It leaves no board open unless it fails. With a folder, the sweep is kept there.
    pub(super) fn label_by_sweep(
        &self,
        labels: &mut Labels,
        chain: &Chain,
        folder: Option<&Path>,
    ) -> Result<Rest> {
        let Self {
            puzzle,
            max_moves,
            resources,
        } = *self;
        let listed = labels.count_open();
        let _lease = resources
            .ledger
            .lease(listed * (puzzle.cells() + RESULT_BYTES))?;
        let mut gathers = Vec::with_capacity(listed * puzzle.cells());
        let elements = Elements::new(puzzle, chain, &resources.clock);
        for (board, value) in labels.open() {
            if !elements.push_gather(board, &mut gathers)? {
                *value = Distances::UNREACHABLE;
            }
        }

        let found = sweep_distances(puzzle, chain, &gathers, max_moves, folder, resources)?;
        let label = found
            .stopped
            .map_or(Distances::TOO_FAR, |_| Distances::STOPPED);
        for (position, (_, value)) in labels.open().enumerate() {
            *value = match found.distances[position] {
                Some(distance) => label_of(distance as usize),
                None if found.not_found.binary_search(&position).is_ok() => label,
                None => Distances::UNREACHABLE,
            };
        }
        found
            .stopped
            .map_or(Ok(Rest::Labelled), |stop| Err(stop.into()))
    }
}
