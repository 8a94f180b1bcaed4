use gunnery_engine::{Rules, Shape};
use gunnery_luck::{Estimate, Luck, LuckTally, PairTally, Terms};

use crate::{games, odd};

/// A game's shots and terms.
pub type Unit = (i64, Terms);

/// A fleet as `--fleet` gives it.
pub fn shapes(fleet: &str) -> Vec<(&str, Shape)> {
    fleet.split(',').map(|text| (text, text.parse().unwrap())).collect()
}

pub fn play(rules: &Rules, name: &str, games: usize) -> Vec<Unit> {
    let mut luck = Luck::new(rules);
    let unit = |game: games::Game| {
        let mut terms = Terms::default();
        luck.add_game(game.fleet.places(), &game.shots, &mut terms);
        (game.shots.len() as i64, terms)
    };
    games::play(rules, odd::shooter(name, rules), 1).take(games).map(unit).collect()
}

pub fn tally(units: &[Unit]) -> LuckTally {
    let mut tally = LuckTally::default();
    units.iter().zip(0..).for_each(|((shots, terms), number)| tally.add(number, *shots, 1, terms));
    tally
}

pub fn pair_tally(first: &[Unit], second: &[Unit]) -> PairTally {
    let mut tally = PairTally::default();
    for ((first, second), number) in first.iter().zip(second).zip(0..) {
        tally.add(number, 1, (first.0, &first.1), (second.0, &second.1));
    }
    tally
}

/// One strategy's games, or two strategies' on the same fleets.
#[derive(Clone, Copy)]
pub struct Sample<'a>(pub &'a [Unit], pub Option<&'a [Unit]>);

impl Sample<'_> {
    pub fn estimate(self) -> Estimate {
        let estimate = match self.1 {
            None => tally(self.0).estimate(),
            Some(second) => pair_tally(self.0, second).estimate(),
        };
        estimate.unwrap()
    }

    /// Each game's shots, or their difference.
    fn shots(self) -> impl Iterator<Item = f64> {
        (0..self.0.len()).map(move |game| (self.0[game].0 - self.1.map_or(0, |second| second[game].0)) as f64)
    }

    pub fn plain_mean(self) -> f64 {
        self.shots().sum::<f64>() / self.0.len() as f64
    }

    pub fn plain_variance(self) -> f64 {
        let mean = self.plain_mean();
        self.shots().map(|shots| (shots - mean).powi(2)).sum::<f64>() / (self.0.len() - 1) as f64
    }

    /// What adjusting divides the variance by.
    pub fn gain(self) -> f64 {
        self.plain_variance() / self.0.len() as f64 / self.estimate().std_err.powi(2)
    }

    /// The games cut into separate runs.
    pub fn runs(self, games: usize) -> impl Iterator<Item = Self> {
        (0..self.0.len() / games).map(move |run| {
            let range = run * games..(run + 1) * games;
            Self(&self.0[range.clone()], self.1.map(|second| &second[range]))
        })
    }
}
