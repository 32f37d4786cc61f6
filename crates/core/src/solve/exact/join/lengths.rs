//! The lengths that one pass of a join settles, and how they divide between the halves.
//!
//! Where levels grow slowly, several lengths share a pass. The near half is then made only once, and
//! the far half has prefixes of several lengths.

/// `shortest`, and every `stride`th length from there to `longest`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lengths {
    pub(crate) shortest: usize,
    pub(crate) longest: usize,
    stride: usize,
}

impl Lengths {
    pub(crate) fn only(length: usize) -> Self {
        Self {
            shortest: length,
            longest: length,
            stride: 1,
        }
    }

    /// With one more length, unless the shortest would then end before the middle.
    pub(crate) fn extended_by(self, stride: usize) -> Option<Self> {
        let extended = Self {
            longest: self.longest + stride,
            stride,
            ..self
        };
        (extended.near_moves() <= self.shortest).then_some(extended)
    }

    /// The moves of the near half: half of the longest length, rounded up. Machines that split a
    /// search take one length at a time, so they all agree on it.
    pub(super) fn near_moves(self) -> usize {
        self.longest - self.far_moves()
    }

    /// The moves of the far half, for the longest length. The others have fewer.
    pub(super) fn far_moves(self) -> usize {
        self.longest / 2
    }

    /// By how much each length is shorter than the longest.
    pub(super) fn shortfalls(self) -> impl Iterator<Item = usize> {
        (0..=self.longest - self.shortest).step_by(self.stride)
    }
}
