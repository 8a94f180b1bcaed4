//! A few hundred digests of single games, from which a result can be spot-checked in seconds.
//!
//! A probe is the start of a unit whose number has at most four significant binary digits. The probes of a
//! range therefore depend on nothing else, reach its far end, and number under 350 for 10^13 games.

use std::{collections::BTreeMap, iter, ops::Range};

use crate::Experiment;

/// The digest of each probe, by its first game.
pub(crate) type Probes = BTreeMap<u64, u32>;

/// A match may take minutes, so a probe covers only its first games.
const MAX_GAMES: u64 = 4;

/// The probes among some games, which start a unit.
pub(crate) fn within(experiment: &Experiment, games: Range<u64>) -> impl Iterator<Item = Range<u64>> + use<> {
    let unit = experiment.unit();
    let from = |number: u64| number.next_multiple_of(1 << number.max(8).ilog2() >> 3);
    iter::successors(Some(from(games.start / unit)), move |number| Some(from(number + 1)))
        .map(move |number| number * unit)
        .take_while(move |&start| start < games.end)
        .map(move |start| start..(start + unit.min(MAX_GAMES)).min(games.end))
}

/// Folds one player's or pairing's results into the probes among some games. `result` takes a position among them.
pub(crate) fn note(
    experiment: &Experiment,
    games: &Range<u64>,
    probes: &mut Probes,
    result: impl Fn(usize) -> u16,
) {
    for probe in within(experiment, games.clone()) {
        let digest = probes.entry(probe.start).or_default();
        let mut hasher = crc32fast::Hasher::new_with_initial(*digest);
        probe.for_each(|game| hasher.update(&result((game - games.start) as usize).to_le_bytes()));
        *digest = hasher.finalize();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn probes_are_few_and_do_not_depend_on_how_the_games_are_split() {
        let experiment = Experiment::run(["random"]).match_length(10);
        let list = |games| within(&experiment, games).collect::<Vec<_>>();
        let (cut, end) = (1230, 10_u64.pow(13));
        assert_eq!([list(0..cut), list(cut..end)].concat(), list(0..end));
        assert!((300..350).contains(&list(0..end).len()));
        assert_eq!(list(150..182), [150..154, 160..164, 180..182]);
    }
}
