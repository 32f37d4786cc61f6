//! A sweep in memory, planned before anything large is made.

use super::labels::Labels;
use super::layout::{Cut, Edge, Layout, layout_for};
use super::levels::Levels;
use super::maker::ShardMaker;
use super::memory::MemoryStore;
use super::run::Sweep;
use super::schedule::Schedule;
use super::shard::Shard;
use crate::budget::Resources;
use crate::census::result::CensusOptions;
use crate::error::Stop;
use crate::group::Chain;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;

/// A wave must be worth waking the threads for...
const FEWEST_BYTES_PER_WAVE: usize = 4 << 20;
/// ...and have work for many. But all its shards wait, so each wave fewer costs memory.
const MOST_WAVES: usize = 64;

pub(in crate::census) struct Plan {
    layout: Box<dyn Layout>,
    schedule: Schedule,
    options: CensusOptions,
    /// The shards that there is memory for beyond one of each.
    spares: usize,
    /// All the memory that it needs.
    pub(in crate::census) bytes: usize,
}

impl Plan {
    /// The group must be within [`MOST_BOARDS`](super::MOST_BOARDS).
    pub(in crate::census) fn new(puzzle: &Puzzle, chain: &Chain, options: CensusOptions) -> Self {
        let layout = layout_for(&puzzle.perms(), chain, Cut::IN_MEMORY);
        Self::with_layout(puzzle, layout, options, FEWEST_BYTES_PER_WAVE)
    }

    pub(super) fn with_layout(
        puzzle: &Puzzle,
        layout: Box<dyn Layout>,
        options: CensusOptions,
        fewest_bytes_per_wave: usize,
    ) -> Self {
        let sizes = layout.sizes();
        let moves = puzzle.perms();
        let fewest_per_wave = fewest_bytes_per_wave / sizes.bitmap_bytes_per_shard();
        let per_wave = sizes.shards.div_ceil(MOST_WAVES).max(fewest_per_wave);
        let schedule = Schedule::new(&*layout, &moves, per_wave);
        // Listing a shard's new boards takes a copy of its old ones.
        let spares = schedule.most_waiting() + usize::from(options.farthest > 0);

        let for_shards = (sizes.shards + spares) * Shard::bytes(&sizes);
        let edges = sizes.shards * sizes.cosets_per_shard * moves.len();
        let for_maker = ShardMaker::bytes(&sizes, moves.len()) + edges * size_of::<Edge>();
        let for_lists = options.bytes_for_lists(puzzle, sizes.boards());
        Self {
            layout,
            schedule,
            options,
            spares,
            bytes: for_shards + for_maker + for_lists,
        }
    }

    /// `gathers` has any boards to label.
    pub(super) fn begin(
        self,
        puzzle: &Puzzle,
        gathers: Option<&[u8]>,
        backend: Backend,
        resources: &Resources,
    ) -> Result<Sweep<MemoryStore>, Stop> {
        let sizes = self.layout.sizes();
        let label = |gathers| Labels::new(&*self.layout, gathers, puzzle.cells(), resources);
        let labels = gathers.map(label).transpose()?;
        let store = MemoryStore::new(sizes, self.spares, &resources.ledger)?;
        let mut maker = ShardMaker::new(self.layout, puzzle.perms(), backend, resources)?;
        maker.tabulate_edges(resources)?;
        Ok(Sweep {
            puzzle: puzzle.clone(),
            options: self.options,
            resources: resources.within(None),
            maker,
            schedule: self.schedule,
            store,
            levels: Levels::none(sizes.shards),
            labels,
            listed: None,
        })
    }
}
