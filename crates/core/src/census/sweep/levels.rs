//! How far a sweep has come. With the shards themselves, this is all that it needs to go on.

/// A shard as one level made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Version {
    pub(super) shard: usize,
    pub(super) distance: usize,
}

/// What the finished levels have done to a shard. Only a level that adds a board makes a version.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    pub(super) boards: u64,
    /// The distance of its latest version, and of the one before.
    pub(super) latest: Option<usize>,
    pub(super) previous: Option<usize>,
}

pub(super) struct Levels {
    /// By distance: the boards of each finished level.
    pub(super) counts: Vec<u64>,
    /// By shard.
    pub(super) histories: Vec<History>,
}

impl Levels {
    /// Before even the start is counted.
    pub(super) fn none(shards: usize) -> Self {
        Self {
            counts: Vec::new(),
            histories: vec![History::default(); shards],
        }
    }

    /// The distance of the level to be made.
    pub(super) fn next_distance(&self) -> usize {
        self.counts.len()
    }

    pub(super) fn boards(&self) -> u64 {
        self.histories.iter().map(|history| history.boards).sum()
    }

    pub(super) fn next(&self, shard: usize) -> Version {
        let distance = self.next_distance();
        Version { shard, distance }
    }

    /// `None` while the shard is empty.
    pub(super) fn latest(&self, shard: usize) -> Option<Version> {
        let distance = self.histories[shard].latest?;
        Some(Version { shard, distance })
    }

    pub(super) fn previous(&self, shard: usize) -> Option<Version> {
        let distance = self.histories[shard].previous?;
        Some(Version { shard, distance })
    }

    /// The latest version, if the last finished level made it.
    pub(super) fn if_just_changed(&self, shard: usize) -> Option<Version> {
        let is_of_last_level = |it: &Version| it.distance + 1 == self.next_distance();
        self.latest(shard).filter(is_of_last_level)
    }

    /// Adds a level, given each shard that gained boards and how many.
    pub(super) fn add(&mut self, gains: &[(usize, u64)]) {
        assert!(!gains.is_empty(), "the moves reach their whole group");
        let distance = self.next_distance();
        for &(shard, gain) in gains {
            let history = &mut self.histories[shard];
            history.boards += gain;
            history.previous = history.latest.replace(distance);
        }
        self.counts.push(gains.iter().map(|(_, gain)| gain).sum());
    }
}
