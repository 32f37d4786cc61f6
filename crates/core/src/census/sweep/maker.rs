//! The sweep's one step: making a shard's next version from its last one and from its sources.
//!
//! It holds one shard in memory. All others are only read, one at a time and in order, so they can
//! as well be files.

use super::layout::{Address, Edge, Layout, Permuter, Sizes, Source, prefetch_block};
use super::levels::{Levels, Version};
use super::shard::{Shard, Wanted, flip_bit};
use super::store::Store;
use crate::budget::{Clock, Pages, Resources};
use crate::error::{Result, Stop};
use crate::perm::Perm;
use crate::perm::vector::Backend;

pub(super) struct ShardMaker {
    pub(super) layout: Box<dyn Layout>,
    pub(super) sizes: Sizes,
    backend: Backend,
    permuter: Box<dyn Permuter>,
    moves: Vec<Perm>,
    start: Address,
    /// By shard, and then by move: the shard that the move takes to it.
    sources: Pages<usize>,
    /// By shard, by move, and then by coset. Without this table, edges are worked out when needed.
    edges: Option<Pages<Edge>>,
}

impl ShardMaker {
    /// The memory that one takes, without a table of edges.
    pub(super) fn bytes(sizes: &Sizes, move_count: usize) -> usize {
        sizes.table_bytes + sizes.shards * move_count * size_of::<usize>()
    }

    pub(super) fn new(
        layout: Box<dyn Layout>,
        moves: Vec<Perm>,
        backend: Backend,
        resources: &Resources,
    ) -> Result<Self, Stop> {
        let sizes = layout.sizes();
        let mut sources = Pages::zeroed(sizes.shards * moves.len(), &resources.ledger)?;
        for (shard, sources) in sources.chunks_mut(moves.len()).enumerate() {
            resources.clock.check()?;
            sources.copy_from_slice(&layout.sources_of(shard, &moves));
        }
        let start = layout.address_of(&Perm::identity(moves[0].len()));
        Ok(Self {
            start: start.expect("every group has the identity"),
            permuter: layout.permuter(backend, resources)?,
            layout,
            sizes,
            backend,
            moves,
            sources,
            edges: None,
        })
    }

    /// Works out every edge once, for all levels.
    pub(super) fn tabulate_edges(&mut self, resources: &Resources) -> Result<(), Stop> {
        let cosets = self.sizes.cosets_per_shard;
        let per_shard = self.moves.len() * cosets;
        let mut edges = Pages::zeroed(self.sizes.shards * per_shard, &resources.ledger)?;
        let workers = &resources.workers;
        workers.for_each_chunk(&mut edges, per_shard, |shard, edges| {
            for (gather, edges) in self.moves.iter().zip(edges.chunks_mut(cosets)) {
                resources.clock.check()?;
                self.layout.fill_edges(shard, gather, edges);
            }
            Ok(())
        })?;
        self.edges = Some(edges);
        Ok(())
    }

    /// Whether the next level may add to a shard.
    pub(super) fn needs_work(&self, levels: &Levels, shard: usize) -> bool {
        if levels.next_distance() == 0 {
            return shard == self.start.coset / self.sizes.cosets_per_shard;
        }
        let is_full = levels.histories[shard].boards == self.sizes.boards_per_shard();
        !is_full && self.changed_sources(levels, shard).next().is_some()
    }

    /// Puts a shard's next version in the store if it has new boards, and counts those.
    pub(super) fn make(
        &self,
        store: &impl Store,
        levels: &Levels,
        shard: usize,
        clock: &Clock,
    ) -> Result<u64> {
        if store.has(levels.next(shard)) {
            clock.check()?;
            let mut boards = 0;
            store.read(levels.next(shard), Wanted::NotEmpty, &mut |block| {
                boards += u64::from(block.summary.boards);
            })?;
            return Ok(boards - levels.histories[shard].boards);
        }
        let mut new = store.spares().take()?;
        if let Some(old) = levels.latest(shard) {
            store.read(old, Wanted::NotEmpty, &mut |block| new.inherit(&block))?;
        }
        if levels.next_distance() == 0 {
            self.add_start(&mut new);
        }
        let mut scratch = Vec::new();
        for (move_index, source) in self.changed_sources(levels, shard) {
            clock.check()?;
            let edges = self.edges_into(shard, move_index, &mut scratch);
            self.add_moved(store, source, edges, &mut new)?;
        }
        let gain = new.recount(self.backend);
        match gain {
            0 => store.spares().give_back(new),
            _ => store.write(levels, shard, new)?,
        }
        Ok(gain)
    }

    fn add_start(&self, new: &mut Shard) {
        let block = new.open(self.start.coset % self.sizes.cosets_per_shard);
        flip_bit(block.expect("nothing is full yet"), self.start.bit);
    }

    /// Adds the boards that one move makes of a source's changed blocks.
    fn add_moved(
        &self,
        store: &impl Store,
        source: Version,
        edges: &[Edge],
        new: &mut Shard,
    ) -> Result<()> {
        store.read(source, Wanted::Changed, &mut |block| {
            // A block from a file is in the cache already, so it is the targets that are slow.
            if let ([], Some(next)) = (block.upcoming, edges.get(block.coset + 1)) {
                prefetch_block(new.block(next.target as usize));
            }
            let edge = edges[block.coset];
            if let Some(target) = new.open(edge.target as usize) {
                let source = Source {
                    bits: block.bits,
                    bit_permutation: edge.bit_permutation,
                    upcoming: block.upcoming,
                };
                self.permuter.or_permuted(target, source);
            }
        })
    }

    /// The moves whose source the last level changed, each with that source.
    fn changed_sources(
        &self,
        levels: &Levels,
        shard: usize,
    ) -> impl Iterator<Item = (usize, Version)> {
        let sources = &self.sources[shard * self.moves.len()..][..self.moves.len()];
        let if_changed = |(index, &source)| Some((index, levels.if_just_changed(source)?));
        sources.iter().enumerate().filter_map(if_changed)
    }

    fn edges_into<'a>(
        &'a self,
        shard: usize,
        move_index: usize,
        scratch: &'a mut Vec<Edge>,
    ) -> &'a [Edge] {
        let cosets = self.sizes.cosets_per_shard;
        if let Some(table) = &self.edges {
            return &table[(shard * self.moves.len() + move_index) * cosets..][..cosets];
        }
        scratch.resize(cosets, Edge::default());
        self.layout
            .fill_edges(shard, &self.moves[move_index], scratch);
        scratch
    }
}
