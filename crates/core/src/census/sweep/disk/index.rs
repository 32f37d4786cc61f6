//! The contents of a store's index: the finished levels, and the distances found so far.
//! Replacing the index is what finishes a level.

use std::hash::Hasher;
use std::io;

use fnv::FnvHasher;

use super::file::{Fault, Reader, Writer, bytes, number};
use crate::census::sweep::labels::Labels;
use crate::census::sweep::levels::{History, Levels};

/// Stands for a version that there has not been, and for a census with no boards to label.
const NONE: u64 = u64::MAX;

pub(super) fn write(out: &mut Writer, levels: &Levels, labels: Option<&Labels>) -> io::Result<()> {
    out.number(levels.counts.len() as u64)?;
    for &count in &levels.counts {
        out.number(count)?;
    }
    for history in &levels.histories {
        out.number(history.boards)?;
        for distance in [history.latest, history.previous] {
            out.number(distance.map_or(NONE, |distance| distance as u64))?;
        }
    }
    out.number(fingerprint_of(labels))?;
    for (_, distance) in labels.into_iter().flat_map(Labels::entries) {
        out.bytes(&distance.to_le_bytes())?;
    }
    Ok(())
}

pub(super) fn read_levels(input: &mut Reader, shards: usize) -> Result<Levels, Fault> {
    let mut levels = Levels::none(shards);
    for _ in 0..number(input)? {
        levels.counts.push(number(input)?);
    }
    let distance = |number: u64| (number != NONE).then_some(number as usize);
    for history in &mut levels.histories {
        *history = History {
            boards: number(input)?,
            latest: distance(number(input)?),
            previous: distance(number(input)?),
        };
    }
    Ok(levels)
}

/// Reads on after the levels. It returns false if the store was begun for other boards.
pub(super) fn read_labels(input: &mut Reader, labels: Option<&mut Labels>) -> Result<bool, Fault> {
    if number(input)? != fingerprint_of(labels.as_deref()) {
        return Ok(false);
    }
    for distance in labels.into_iter().flat_map(Labels::distances_mut) {
        *distance = u32::from_le_bytes(bytes(input)?);
    }
    Ok(true)
}

fn fingerprint_of(labels: Option<&Labels>) -> u64 {
    labels.map_or(NONE, |labels| {
        let mut hasher = FnvHasher::default();
        for (address, _) in labels.entries() {
            hasher.write(&address.to_le_bytes());
        }
        hasher.finish()
    })
}
