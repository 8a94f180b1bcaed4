//! The rows of an experiment's results. A figure that too few games cannot show is `None`.

use gunnery_engine::Corrections;

use crate::stats::{Interval, Verdict};

/// One strategy's shots to sink a fleet: a row of `summary.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The strategy's name, with its options.
    pub strategy: String,
    /// The games played.
    pub games: u64,
    /// The mean shots.
    pub mean: f64,
    /// The spread of single games.
    pub std_dev: Option<f64>,
    /// The standard error of the mean, with a match as one sample.
    pub std_err: Option<f64>,
    /// The 95% interval of the mean.
    pub interval: Option<Interval>,
    /// The fewest shots.
    pub min: usize,
    /// The shots within which a quarter of the games ended.
    pub p25: usize,
    /// The shots within which half of the games ended.
    pub median: usize,
    /// The shots within which three quarters of the games ended.
    pub p75: usize,
    /// The shots within which 90% of the games ended.
    pub p90: usize,
    /// The shots within which 99% of the games ended.
    pub p99: usize,
    /// The most shots.
    pub max: usize,
    /// The mean turns.
    pub mean_turns: f64,
    /// The games that took each number of shots, from 0 to [`Self::max`].
    pub histogram: Vec<u64>,
    /// The games forfeited, each scored as the whole board.
    pub faults: u64,
    /// The games in which the strategy estimated something that it otherwise computes exactly.
    pub estimated: u64,
    /// Present for a [prompted](gunnery_strategies::Prompted) strategy, over all its games.
    pub corrections: Option<Corrections>,
    /// Present where luck-adjusted figures were asked for, from 20 games or matches up.
    pub adjusted: Option<AdjustedMean>,
    /// Present where a file's fleets were played more than once.
    pub across_fleets: Option<AcrossFleets>,
}

/// Mean shots with the luck taken out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AdjustedMean {
    /// It estimates the same mean as the plain figure, more precisely.
    pub mean: f64,
    /// Its standard error.
    pub std_err: Option<f64>,
    /// Its 95% interval.
    pub interval: Option<Interval>,
}

/// A difference in shots with the luck taken out. The fields are those of a [`Comparison`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AdjustedDifference {
    /// Below 0 the strategy needs fewer shots.
    pub mean_difference: f64,
    /// The 95% interval of that difference.
    pub interval: Option<Interval>,
    /// Corrected for the number of comparisons.
    pub p_value: f64,
    /// How the strategy stands to the baseline.
    pub verdict: Verdict,
    /// When undecided, about how many games in all would decide a difference of the size seen.
    pub games_needed: Option<u64>,
    /// Whether a sequential test has shown the difference to lie inside its margin.
    pub within_margin: bool,
}

impl Comparison {
    /// The same comparison with the luck-adjusted figures in place of the plain ones, if it has them.
    pub fn at_its_most_precise(&self) -> Self {
        let Some(AdjustedDifference {
            mean_difference,
            interval,
            p_value,
            verdict,
            games_needed,
            within_margin,
        }) = self.adjusted
        else {
            return self.clone();
        };
        Self { mean_difference, interval, p_value, verdict, games_needed, within_margin, ..self.clone() }
    }
}

/// What a file's fleets say of other fleets that are made in the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AcrossFleets {
    /// The different fleets that were played.
    pub distinct_fleets: u64,
    /// The 95% interval with each of them as a unit.
    pub interval: Option<Interval>,
}

/// One strategy's shots minus the baseline's, on the same fleets: a row of `comparison.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The first strategy named.
    pub baseline: String,
    /// The strategy compared with it.
    pub strategy: String,
    /// The games that each played.
    pub games: u64,
    /// The mean difference in shots; below 0 the strategy needs fewer.
    pub mean_difference: f64,
    /// The 95% interval of that difference.
    pub interval: Option<Interval>,
    /// Corrected for the number of comparisons.
    pub p_value: f64,
    /// How the strategy stands to the baseline.
    pub verdict: Verdict,
    /// When undecided, about how many games in all would decide a difference of the size seen.
    pub games_needed: Option<u64>,
    /// Whether a sequential test has shown the difference to lie inside its margin.
    pub within_margin: bool,
    /// Present where luck-adjusted figures were asked for, from 20 games or matches up.
    pub adjusted: Option<AdjustedDifference>,
    /// Present where a file's fleets were played more than once.
    pub across_fleets: Option<AcrossFleets>,
}

/// One player's place in a tournament: a row of `standings.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// From 1, by rating. Equal ratings share a rank.
    pub rank: usize,
    /// The player's name; a second player of one name is `NAME#2`.
    pub player: String,
    /// The games against all opponents.
    pub games: u64,
    /// The games won.
    pub wins: u64,
    /// The games drawn, which only equal turns allow.
    pub draws: u64,
    /// The share of games won, with a draw as half a win.
    pub win_rate: f64,
    /// The Bradley-Terry rating on the Elo scale, in a field that averages 1500.
    pub elo: f64,
    /// The 95% interval of the rating.
    pub interval: Interval,
    /// The games forfeited.
    pub faults: u64,
    /// The games in which the strategy estimated something that it otherwise computes exactly.
    pub estimated: u64,
    /// Present for a [prompted](gunnery_strategies::Prompted) strategy, over all its games.
    pub corrections: Option<Corrections>,
    /// Its shots, and those at its fleets, if all its pairings counted them.
    pub shots: Option<ShotsInDuels>,
}

/// A player's duels that nobody forfeited.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ShotsInDuels {
    /// Those that it won.
    pub wins: u64,
    /// Those that it lost.
    pub losses: u64,
    /// Those that it drew.
    pub draws: u64,
    /// The shots that it fired in all of them.
    pub fired: u64,
    /// The shots that it took to sink a fleet, over its wins.
    pub fired_in_wins: u64,
    /// The shots that its opponents took to sink its fleet, over its losses.
    pub taken_in_losses: u64,
}

/// The duels between two players: a row of `pairings.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pairing {
    /// The one who was named first.
    pub player: String,
    /// The other.
    pub opponent: String,
    /// The games played.
    pub games: u64,
    /// The games that `player` won.
    pub wins: u64,
    /// The games drawn, which only equal turns allow.
    pub draws: u64,
    /// The share of games that `player` won, with a draw as half a win.
    pub win_rate: f64,
    /// The 95% interval of that share.
    pub interval: Interval,
    /// The games won by whichever of the two fired first.
    pub first_mover_wins: u64,
    /// The games that `player` forfeited.
    pub faults: u64,
    /// The games that `opponent` forfeited.
    pub opponent_faults: u64,
    /// How `player` stands to `opponent`, where a sequential test judges that.
    pub verdict: Option<Verdict>,
    /// Whether that test has shown the two to lie within its margin.
    pub within_margin: bool,
    /// When it is undecided, about how many games in all would decide a lead of the size seen.
    pub games_needed: Option<u64>,
}

impl Pairing {
    /// The share of games that a lead of so many Elo wins.
    pub fn win_rate_at(elo: f64) -> f64 {
        crate::stats::win_rate_at(elo)
    }

    /// The verdict of a sequential test, for people.
    pub fn verdict_in_words(&self) -> Option<&'static str> {
        let is_close = |verdict| verdict == Verdict::Undecided && self.within_margin;
        self.verdict.map(|verdict| if is_close(verdict) { "within the margin" } else { verdict.name() })
    }
}
