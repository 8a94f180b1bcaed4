//! What it costs to sink a ship once it has been found.

/// The misses between the first hit and the sinking, summed over this many places along each axis.
///
/// One neighbour of the hit tests all the places along its axis, or all but one if the hit can be either end.
/// The largest such group is tried first, and within a group every place but one costs one more miss.
#[inline(always)]
pub fn finishing_misses([across, down]: [usize; 2], length: usize) -> usize {
    let (more, fewer) = (across.max(down), across.min(down));
    let (mut misses, mut earlier) = (0, 0);
    // Without a branch, since the sizes are unpredictable.
    for size in [
        more.min(length - 1),
        fewer.min(length - 1),
        usize::from(more == length),
        usize::from(fewer == length),
    ] {
        misses += earlier * size + size.saturating_sub(1);
        earlier += usize::from(size > 0);
    }
    misses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finishing_costs_what_a_count_by_hand_gives() {
        assert_eq!(finishing_misses([1, 0], 2), 0);
        assert_eq!(finishing_misses([2, 2], 2), 1 + 2 + 3);
        // Along a row, the ship of three is left, across or right of the hit: 0, 1 and 1 misses.
        assert_eq!(finishing_misses([3, 0], 3), 2);
    }
}
