use serde::{Deserialize, Serialize};

use super::{ALPHA, Clusters, Difference, Estimate, Interval, compare_sequentially, student};

/// Units are dealt into this many groups by their number.
pub(super) const GROUPS: usize = 64;

/// One player's wins against one opponent. A draw counts as half a win.
///
/// Unit N of every pairing is played on the same keys, so pairings are not independent. Each keeps its
/// results by groups of units as well, from which the ratings measure how pairings move together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wins {
    /// The points of each unit. A win is one point, or two where a draw is possible, which is then one.
    units: Clusters,
    /// The points and games of each group, as far as the last that has any.
    groups: Vec<[u64; 2]>,
    /// Absent where no game can be drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    draws: Option<u64>,
}

impl Wins {
    /// No games yet.
    pub fn new(allows_draws: bool) -> Self {
        Self { draws: allows_draws.then_some(0), ..Self::default() }
    }

    /// Adds the unit with this number, in which the player won and drew so many of `games`.
    #[inline]
    pub fn add(&mut self, unit: u64, [wins, draws]: [u64; 2], games: u64) {
        let points = wins * self.points_for_win() + draws;
        self.draws.iter_mut().for_each(|own| *own += draws);
        self.units.add(points as i64, games);
        self.add_to_group(unit as usize % GROUPS, [points, games]);
    }

    /// Adds the units of another tally under the same rules.
    pub fn merge(&mut self, other: &Self) {
        self.draws.iter_mut().for_each(|own| *own += other.draws());
        self.units.merge(&other.units);
        other.groups.iter().enumerate().for_each(|(group, &results)| self.add_to_group(group, results));
    }

    #[inline]
    fn add_to_group(&mut self, group: usize, [points, games]: [u64; 2]) {
        if self.groups.len() <= group {
            self.groups.resize(group + 1, [0; 2]);
        }
        self.groups[group][0] += points;
        self.groups[group][1] += games;
    }

    #[inline]
    fn points_for_win(&self) -> u64 {
        1 + u64::from(self.draws.is_some())
    }

    /// Some points as wins.
    fn in_wins(&self, points: f64) -> f64 {
        points / self.points_for_win() as f64
    }

    /// Whether it suits rules with or without draws, and its results are those of so many games.
    pub fn fits(&self, games: u64, allows_draws: bool) -> bool {
        let is_possible = |&[points, own]: &[u64; 2]| own <= games && points <= own * self.points_for_win();
        self.draws.is_some() == allows_draws
            && self.units.fits(games, self.points_for_win())
            && self.groups.len() <= GROUPS
            && self.groups.iter().all(is_possible)
            && u64::try_from(self.units.total()).is_ok_and(|points| points >= self.draws())
            && self.wins() + self.draws() <= self.games()
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        self.units.games()
    }

    /// The games won.
    pub fn wins(&self) -> u64 {
        (self.units.total() as u64 - self.draws()) / self.points_for_win()
    }

    /// The games drawn.
    pub fn draws(&self) -> u64 {
        self.draws.unwrap_or_default()
    }

    /// The games lost.
    pub fn losses(&self) -> u64 {
        self.games() - self.wins() - self.draws()
    }

    /// The wins, and half of the draws.
    pub(super) fn score(&self) -> f64 {
        self.in_wins(self.units.total() as f64)
    }

    /// That score's share of the games; 0 with no games.
    pub fn rate(&self) -> f64 {
        self.in_wins(self.units.mean())
    }

    /// Wilson's interval for the rate, on the number of independent games that would be as precise.
    pub fn interval(&self) -> Interval {
        let basis = self.basis().units;
        let (rate, games, units) = (self.rate(), basis.games() as f64, basis.units());
        let spread = rate * (1.0 - rate);
        let (worth, freedom) = if units < 2 || spread == 0.0 {
            // Nothing shows how alike a unit's games are, so it is worth one game.
            (units.max(1) as f64, u64::MAX)
        } else {
            // One imagined unit of independent games keeps units that all tie from claiming certainty.
            let scatter = basis.scatter() / self.points_for_win().pow(2) as f64;
            (spread * games * games / (scatter + spread * games / units as f64), units)
        };
        let pull = student::critical(ALPHA, freedom).powi(2) / worth;
        let radius = (pull * (spread + pull / 4.0)).sqrt() / (1.0 + pull);
        let Interval { low, high } = Interval::around((rate + pull / 2.0) / (1.0 + pull), radius);
        Interval { low: low.clamp(0.0, rate), high: high.clamp(rate, 1.0) }
    }

    /// The rate less a half.
    fn lead(&self) -> Estimate {
        let plain = self.units.estimate();
        // Units often all tie. One imagined sweep keeps those from claiming certainty.
        let error = plain.std_err.map(|error| self.in_wins(error));
        let std_err = error.map(|error| (error * error + (0.5 / plain.units as f64).powi(2)).sqrt());
        Estimate { mean: self.rate() - 0.5, std_err, reach: 0.5, ..plain }
    }

    /// The units from which the spread is worked out: all, or the whole ones if they are few. Only their points count.
    pub(super) fn basis(&self) -> Self {
        match self.units.whole_units_if_few() {
            // So few units have a group each, and the short one is in the last.
            Some(units) => {
                Self { units, groups: self.groups[..self.groups.len().saturating_sub(1)].to_vec(), ..*self }
            }
            None => self.clone(),
        }
    }

    /// How many more games each group won than its share, or `None` for a group with no games.
    pub(super) fn surplus(&self, group: usize) -> Option<f64> {
        let &[points, games] = self.groups.get(group).filter(|[_, games]| *games > 0)?;
        Some(self.in_wins(points as f64) - self.rate() * games as f64)
    }
}

/// Tests each pairing's win rate against a half, in a way that allows stopping as soon as all are settled.
///
/// Each difference is a half less the rate, so that, as with shots, below 0 is better.
pub fn judge_leads<'a>(pairings: impl Iterator<Item = &'a Wins>, margin_elo: f64) -> Vec<Difference> {
    let deficits: Vec<_> =
        pairings.map(Wins::lead).map(|lead| Estimate { mean: -lead.mean, ..lead }).collect();
    compare_sequentially(&deficits, win_rate_at(margin_elo) - 0.5)
}

/// The share of games that a lead of so many Elo wins.
pub fn win_rate_at(elo: f64) -> f64 {
    1.0 / (1.0 + libm::pow(10.0, -elo / 400.0))
}
