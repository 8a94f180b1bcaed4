//! The shots at each line of a file of fleets, in a list that is never longer than the range of games or the file.

use std::ops::Range;

use gunnery_engine::Shuffle;

use crate::Experiment;

/// Which line of the file each slot of such a list is for.
///
/// A slot is a game of the range, counted from its first. In the file's order, later passes fall on the same slots.
/// Shuffled passes do not, so there a range as long as the file has a slot for each line instead.
#[derive(Clone, Copy)]
pub(crate) struct FleetSlots {
    lines: u64,
    shuffle: Option<Shuffle>,
}

impl FleetSlots {
    /// `None` unless shots are tallied for each fleet.
    pub(crate) fn of(experiment: &Experiment) -> Option<Self> {
        let lines = experiment.tallied_fleets().len() as u64;
        (lines > 0).then(|| Self { lines, shuffle: experiment.shuffle() })
    }

    /// The line that a game meets.
    #[inline]
    pub(crate) fn line_of(self, game: u64) -> u64 {
        self.shuffle.map_or_else(|| game % self.lines, |shuffle| shuffle.entry(game))
    }

    /// The line of each slot for some games.
    pub(crate) fn lines(self, games: &Range<u64>) -> impl Iterator<Item = u64> + use<> {
        let (first, by_line) = (games.start, self.is_by_line(games));
        let slots = 0..self.lines.min(games.end - games.start);
        slots.map(move |slot| if by_line { slot } else { self.line_of(first + slot) })
    }

    /// The games in each slot.
    pub(crate) fn games(self, games: &Range<u64>) -> Vec<u64> {
        // Every whole pass meets each line once.
        let whole_start = games.start.next_multiple_of(self.lines).min(games.end);
        let passes = (games.end - whole_start) / self.lines;
        let partial = (games.start..whole_start).chain(whole_start + passes * self.lines..games.end);
        let (mut counts, none) = (Vec::new(), games.start..games.start);
        self.add(&mut counts, &none, games.end, partial.map(|game| (self.line_of(game), 1)));
        counts.into_iter().map(|count| count + passes).collect()
    }

    /// Takes the totals of some games on to game `end`, by the shots at some lines, in the order of their games.
    pub(crate) fn add(
        self,
        totals: &mut Vec<u64>,
        games: &Range<u64>,
        end: u64,
        more: impl Iterator<Item = (u64, u64)>,
    ) {
        let all = games.start..end;
        if end - games.start < self.lines {
            return totals.extend(more.map(|(_, shots)| shots));
        }
        if self.is_by_line(&all) && !self.is_by_line(games) {
            let by_game = std::mem::replace(totals, vec![0; self.lines as usize]);
            self.lines(games).zip(by_game).for_each(|(line, shots)| totals[line as usize] += shots);
        }
        totals.resize(self.lines as usize, 0);
        let first_line = if self.shuffle.is_some() { 0 } else { games.start % self.lines };
        for (line, shots) in more {
            let slot = if line < first_line { line + self.lines - first_line } else { line - first_line };
            totals[slot as usize] += shots;
        }
    }

    fn is_by_line(self, games: &Range<u64>) -> bool {
        self.shuffle.is_some() && games.end - games.start >= self.lines
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn ranges_add_up_to_the_shots_and_games_of_each_line(
            lines in 1..12u64, first in 0..30u64, lengths in [0..30u64, 0..30u64], is_shuffled: bool,
        ) {
            let slots = FleetSlots { lines, shuffle: is_shuffled.then(|| Shuffle::new(5, 0, lines)) };
            let totals = |games: &Range<u64>| {
                let (mut totals, shots) = (Vec::new(), games.clone().map(|game| (slots.line_of(game), game)));
                slots.add(&mut totals, &(games.start..games.start), games.end, shots);
                totals
            };
            let (middle, end) = (first + lengths[0], first + lengths[0] + lengths[1]);
            let mut joined = totals(&(first..middle));
            slots.add(&mut joined, &(first..middle), end, slots.lines(&(middle..end)).zip(totals(&(middle..end))));
            prop_assert_eq!(&joined, &totals(&(first..end)));

            let (mut found, mut expected) = (vec![(0, 0); lines as usize], vec![(0, 0); lines as usize]);
            for ((line, shots), games) in slots.lines(&(first..end)).zip(joined).zip(slots.games(&(first..end))) {
                found[line as usize] = (found[line as usize].0 + shots, found[line as usize].1 + games);
            }
            for game in first..end {
                let (shots, games) = &mut expected[slots.line_of(game) as usize];
                (*shots, *games) = (*shots + game, *games + 1);
            }
            prop_assert_eq!(found, expected);
        }
    }
}
