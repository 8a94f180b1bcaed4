use serde::{Deserialize, Serialize};

use super::Estimate;

/// From this many whole units on, one short unit no longer spoils the cluster-robust error.
const MANY_UNITS: u64 = 10;

/// The sums that give a mean per game and its error, when games come in independent units.
///
/// A unit's total is the sum of its games' values. All units are of one size, but for a shorter last one.
/// Nothing overflows with 10^13 games, even in one unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clusters {
    units: u64,
    games: u64,
    total: i64,
    #[serde(with = "decimal")]
    squared_totals: i128,
    #[serde(with = "decimal")]
    squared_sizes: i128,
    #[serde(with = "decimal")]
    totals_by_sizes: i128,
}

impl Clusters {
    /// Adds a unit of `size` games whose values sum to `total`.
    #[inline]
    pub fn add(&mut self, total: i64, size: u64) {
        self.units += 1;
        self.games += size;
        self.total += total;
        let (total, size) = (i128::from(total), i128::from(size));
        self.squared_totals += total * total;
        self.squared_sizes += size * size;
        self.totals_by_sizes += total * size;
    }

    /// Adds a batch of games that are each a unit. It stays in 64 bits, and so vectorises.
    #[inline]
    pub fn add_games(&mut self, values: impl IntoIterator<Item = i16>) {
        let (mut games, mut total, mut squares) = (0u64, 0i64, 0i64);
        for value in values {
            games += 1;
            total += i64::from(value);
            squares += i64::from(i32::from(value) * i32::from(value));
        }
        self.merge(&Self::of_games(games, total, squares.into()));
    }

    /// Adds some games that are each a unit, and have the same value.
    #[cfg(feature = "gpu")]
    pub fn add_many(&mut self, value: i64, games: u64) {
        self.merge(&Self::of_games(
            games,
            value * games as i64,
            i128::from(value * value) * i128::from(games),
        ));
    }

    pub(super) fn of_games(games: u64, total: i64, squared_totals: i128) -> Self {
        let (squared_sizes, totals_by_sizes) = (games.into(), total.into());
        Self { units: games, games, total, squared_totals, squared_sizes, totals_by_sizes }
    }

    /// Adds the units of another tally.
    pub fn merge(&mut self, other: &Self) {
        self.units += other.units;
        self.games += other.games;
        self.total += other.total;
        self.squared_totals += other.squared_totals;
        self.squared_sizes += other.squared_sizes;
        self.totals_by_sizes += other.totals_by_sizes;
    }

    /// Whether so many games, each of a value no further from 0 than `most`, could have given these sums.
    ///
    /// Sums that were read from a file are not used until they pass, since others can overflow.
    pub fn fits(&self, games: u64, most: u64) -> bool {
        self.games == games
            && self.is_within(most)
            && self.whole_units_if_few().is_none_or(|whole| whole.is_within(most))
    }

    fn is_within(&self, most: u64) -> bool {
        let (games, most) = (i128::from(self.games), i128::from(most));
        (self.games.min(1)..=self.games).contains(&self.units)
            && (games..=games * games).contains(&self.squared_sizes)
            && (-most * games..=most * games).contains(&self.total.into())
            && (0..=most * most * self.squared_sizes).contains(&self.squared_totals)
            && (-most * self.squared_sizes..=most * self.squared_sizes).contains(&self.totals_by_sizes)
    }

    /// The number of units.
    pub fn units(&self) -> u64 {
        self.units
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The sum of every game's value.
    pub fn total(&self) -> i64 {
        self.total
    }

    /// The mean value of a game; 0 with no games.
    pub fn mean(&self) -> f64 {
        self.total as f64 / self.games.max(1) as f64
    }

    /// The sum over units of (total - mean * size)^2.
    pub(super) fn scatter(&self) -> f64 {
        // Taking out the whole part of the mean in integers leaves little for the floats to cancel.
        let games = i128::from(self.games.max(1));
        let whole = (i128::from(self.total) + games / 2).div_euclid(games);
        let rest = (i128::from(self.total) - whole * games) as f64 / games as f64;
        let cross = self.totals_by_sizes - whole * self.squared_sizes;
        let squares = (self.squared_totals - whole * (self.totals_by_sizes + cross)) as f64;
        let scatter = squares - rest * (2.0 * cross as f64 - rest * self.squared_sizes as f64);
        if scatter > squares * 4.0 * f64::EPSILON { scatter } else { 0.0 }
    }

    /// The mean, with its cluster-robust standard error.
    pub fn estimate(&self) -> Estimate {
        let basis = self.whole_units_if_few().unwrap_or_else(|| self.clone());
        let (units, games) = (basis.units as f64, basis.games as f64);
        let error =
            || (basis.scatter() * units / (units - 1.0)).sqrt() / games * (games / self.games as f64).sqrt();
        let std_err = (basis.units > 1).then(error);
        Estimate {
            games: self.games,
            mean: self.mean(),
            std_err,
            units: basis.units,
            least_err: 0.0,
            reach: 0.0,
        }
    }

    /// The whole units alone, if there are few of them and a short one follows.
    ///
    /// A short unit says little about the spread of whole ones, and must not count as a degree of freedom.
    pub(super) fn whole_units_if_few(&self) -> Option<Self> {
        if !(2..=MANY_UNITS).contains(&self.units) {
            return None;
        }
        // With k whole units of L games and one of L - d, the sizes' scatter times the units is k d^2.
        let (units, games) = (i128::from(self.units), i128::from(self.games));
        let shortfall = ((units * self.squared_sizes - games * games) / (units - 1))
            .checked_isqrt()
            .filter(|&d| d > 0)?;
        let length = (games + shortfall) / units;
        let (size, total) =
            (length - shortfall, (length * i128::from(self.total) - self.totals_by_sizes) / shortfall);
        Some(Self {
            units: self.units - 1,
            games: self.games.checked_sub(size.try_into().ok()?)?,
            total: self.total.checked_sub(total.try_into().ok()?)?,
            squared_totals: self.squared_totals - total * total,
            squared_sizes: self.squared_sizes - size * size,
            totals_by_sizes: self.totals_by_sizes - total * size,
        })
    }
}

/// Wide integers are stored as text, since most readers of JSON and TOML stop at 64 bits.
mod decimal {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(value: &i128, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i128, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
