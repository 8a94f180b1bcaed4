//! Each unit's shots, beside the control variates that measure its luck.

use gunnery_engine::{Cell, Rules};
use gunnery_luck::{Luck, Terms};

use super::{Observed, Observer, SoloGames, scores::total};

pub(super) struct LuckTerms {
    luck: Luck,
    cells: Vec<Cell>,
    /// Each strategy's shots and terms in one unit.
    unit: Vec<(i64, Terms)>,
}

impl LuckTerms {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { luck: Luck::new(rules), cells: Vec::new(), unit: Vec::new() }
    }
}

impl Observer for LuckTerms {
    fn needs_shots(&self) -> bool {
        true
    }

    fn solos(&mut self, SoloGames { experiment, games, series }: &SoloGames<'_>, observed: &mut Observed) {
        let Some(tallies) = &mut observed.tally.luck else { return };
        let (length, count) = (experiment.match_length as usize, (games.end - games.start) as usize);
        for (number, first) in (games.start / length as u64..).zip((0..count).step_by(length)) {
            let positions = first..count.min(first + length);
            self.unit.clear();
            for (series, fleets) in series {
                let mut terms = Terms::default();
                for position in positions.clone() {
                    self.cells.clear();
                    self.cells.extend(series.histories[position].shots().iter().map(|shot| shot.cell()));
                    self.luck.add_game(fleets.fleet(position).places(), &self.cells, &mut terms);
                }
                self.unit.push((total(&series.scores[positions.clone()]), terms));
            }
            let (games, baseline) = (positions.len() as u64, (self.unit[0].0, &self.unit[0].1));
            for (mean, (shots, terms)) in tallies.means.iter_mut().zip(&self.unit) {
                mean.add(number, *shots, games, terms);
            }
            for (difference, (shots, terms)) in tallies.differences.iter_mut().zip(&self.unit[1..]) {
                difference.add(number, games, (*shots, terms), baseline);
            }
        }
    }
}
