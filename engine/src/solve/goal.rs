/// What the search minimises. It counts the shots that cost: the misses, or if ships have heads, all of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Those shots summed over all fleets, each by its weight.
    Total,
    /// Those shots against the hardest fleet.
    Worst,
}

impl Goal {
    /// What a shot that costs in fleets of this weight adds to their value.
    pub(super) fn cost(self, weight: u32) -> u32 {
        if self == Self::Total { weight } else { u32::from(weight > 0) }
    }

    /// The value of two disjoint sets together.
    pub(super) fn join(self, one: u32, other: u32) -> u32 {
        if self == Self::Total { one + other } else { one.max(other) }
    }
}
