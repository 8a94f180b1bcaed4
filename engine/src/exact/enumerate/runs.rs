//! Counts the ways to lay ships end to end in runs of free cells, which do not get in each other's way.
//!
//! The ways in several runs are the product of the runs' generating functions. In their logarithms, the
//! *cumulants*, that product is a sum, so a run can be added, repeated or taken away in a few additions.

use std::array;

/// A number for each set of the ships. Bit `i` of the index stands for ship `i`.
pub(super) type BySet<const SETS: usize> = [i64; SETS];

/// The tables for some ships, which have `SETS` subsets.
pub(super) struct Runs<const SETS: usize> {
    /// By the length of the run.
    cumulants: Vec<BySet<SETS>>,
    /// By the length of a run and a cell of it: the factor by which the ways change if that cell is left as water.
    splits: Vec<Vec<BySet<SETS>>>,
}

impl<const SETS: usize> Runs<SETS> {
    pub(super) fn new(lengths: &[usize], longest_run: usize) -> Self {
        debug_assert_eq!(SETS, 1 << lengths.len());
        let cumulants: Vec<_> = (0..=longest_run).map(|run| log(&ways_in_run(lengths, run))).collect();
        let split = |run: usize, cell: usize| {
            let (before, after) = (&cumulants[cell], &cumulants[run - cell - 1]);
            exp(&array::from_fn(|set| before[set] + after[set] - cumulants[run][set]))
        };
        let splits = (0..=longest_run).map(|run| (0..run).map(|cell| split(run, cell)).collect()).collect();
        Self { cumulants, splits }
    }

    /// Adds some runs of one length to a sum of cumulants, whose [`exp`] is the ways to lay each set of the ships.
    pub(super) fn add(&self, cumulants: &mut BySet<SETS>, run: usize, copies: usize) {
        cumulants.iter_mut().zip(&self.cumulants[run]).for_each(|(sum, term)| *sum += copies as i64 * term);
    }

    /// For each cell of one of those runs, the ways to lay all the ships that leave it as water.
    pub(super) fn water(&self, ways: &BySet<SETS>, run: usize) -> impl Iterator<Item = i64> {
        self.splits[run].iter().map(|split| split.iter().zip(ways.iter().rev()).map(|(a, b)| a * b).sum())
    }
}

/// Each ship in turn goes into a gap between the spare cells and the ships before it.
fn ways_in_run<const SETS: usize>(lengths: &[usize], run: usize) -> BySet<SETS> {
    array::from_fn(|set| {
        let taken: usize =
            (0..lengths.len()).filter(|ship| set >> ship & 1 == 1).map(|ship| lengths[ship]).sum();
        let ships = i64::from(set.count_ones());
        run.checked_sub(taken).map_or(0, |spare| (1..=ships).map(|ship| spare as i64 + ship).product())
    })
}

pub(super) fn exp<const SETS: usize>(cumulants: &BySet<SETS>) -> BySet<SETS> {
    let mut ways = [1; SETS];
    for set in 1..SETS {
        ways[set] = cumulants[set] + partitions(cumulants, &ways, set);
    }
    ways
}

fn log<const SETS: usize>(ways: &BySet<SETS>) -> BySet<SETS> {
    let mut cumulants = [0; SETS];
    for set in 1..SETS {
        cumulants[set] = ways[set] - partitions(&cumulants, ways, set);
    }
    cumulants
}

/// The sum over the ways to part a set in two: the cumulant of its first ship's part, times the ways for the rest.
fn partitions<const SETS: usize>(cumulants: &BySet<SETS>, ways: &BySet<SETS>, set: usize) -> i64 {
    let others = set & (set - 1);
    (1..set).filter(|rest| rest & !others == 0).map(|rest| cumulants[set - rest] * ways[rest]).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ships_of_three_and_two_share_two_runs_of_five() {
        let runs = Runs::<4>::new(&[3, 2], 5);
        let mut cumulants = [0; 4];
        runs.add(&mut cumulants, 5, 2);
        let ways = exp(&cumulants);
        // Apart they have 2 x 3 x 4 ways, and together 2 x 2.
        assert_eq!(ways, [1, 6, 8, 28]);
        assert_eq!(runs.water(&ways, 5).collect::<Vec<_>>(), [19, 12, 8, 12, 19]);
    }
}
