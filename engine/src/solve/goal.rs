/// What the search minimises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The misses summed over all fleets.
    Total,
    /// The misses against the hardest fleet.
    Worst,
}

impl Goal {
    /// What a shot that misses this many fleets adds to their value.
    pub(super) fn miss_cost(self, missed: usize) -> u32 {
        if self == Self::Total { missed as u32 } else { u32::from(missed > 0) }
    }

    /// The value of two disjoint sets together.
    pub(super) fn join(self, one: u32, other: u32) -> u32 {
        if self == Self::Total { one + other } else { one.max(other) }
    }
}
