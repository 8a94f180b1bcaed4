//! What the search for an equilibrium found, and its tables.

use gunnery_engine::Fleet;
use gunnery_strategies::{DoubleOracle, Equilibrium};

use crate::{Interval, Table, Value, row, text::grouped};

/// The two sides, and the mean shots of a game between them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FoundEquilibrium {
    /// The sides.
    pub equilibrium: Equilibrium,
    /// The mean shots when both play well. A figure is missing if self-play was stopped before its test.
    pub value: Option<f64>,
    /// What the hider gets from a shooter who knows its mixture.
    pub lower: Option<f64>,
    /// What the shooter needs for its hardest fleet.
    pub upper: Option<f64>,
    /// The 95% intervals of the tests behind those three, after self-play.
    pub intervals: [Option<Interval>; 3],
    /// Whether the lower and the upper figure are bounds, and not estimates.
    pub is_proven: bool,
    /// Whether it ran to its end.
    pub is_finished: bool,
    /// The hider's fleets with their chances, likeliest first. Self-play gives a sample.
    pub mixture: Vec<(f64, Fleet)>,
}

impl FoundEquilibrium {
    /// The files of its tables.
    pub const FILES: [&str; 2] = ["equilibrium.csv", "mixture.csv"];

    pub(super) fn proven(oracle: &DoubleOracle) -> Self {
        let (equilibrium, (lower, upper), is_finished) =
            (oracle.equilibrium(), oracle.bounds(), oracle.is_settled());
        let mut mixture = equilibrium.fleets().expect("the board was solved").to_vec();
        mixture.sort_by(|one, other| other.0.total_cmp(&one.0));
        // Once no play is missing, the upper bound is the value to the last digit.
        let value = if is_finished { upper } else { lower.midpoint(upper) };
        let [value, lower, upper] = [value, lower, upper].map(Some);
        Self { equilibrium, value, lower, upper, intervals: [None; 3], is_proven: true, is_finished, mixture }
    }

    /// Each file's name and table, starting with the one that `--format csv` prints.
    pub fn tables(&self) -> [(&'static str, Table); 2] {
        let mut figures = Table::new(["value", "lower", "upper", "proven"]);
        let decimals = if self.is_proven { 6 } else { 2 };
        // Bounds are rounded outwards, once the noise of floats is off.
        let rounded = |bound: Option<f64>, round: fn(f64) -> f64| match self.is_proven {
            true => bound.map(|bound| round((bound * 1e11).round() / 1e5) / 1e6),
            false => bound,
        };
        let numbers = [self.value, rounded(self.lower, f64::floor), rounded(self.upper, f64::ceil)];
        let [value, lower, upper] = numbers.map(|number| Value::fixed(number, decimals));
        figures.push(row![value, lower, upper, self.is_proven.to_string()]);
        let mut mixture = Table::new(["fleet", "probability"]);
        for (chance, fleet) in &self.mixture {
            mixture.push(row![fleet.to_string(), Value::fixed(*chance, 12)]);
        }
        [(Self::FILES[0], figures), (Self::FILES[1], mixture)]
    }

    /// A sentence for each limit of the figures.
    pub fn caveats(&self) -> Vec<String> {
        let estimates = format!(
            "These rules have Salvo or are too large to prove, so every figure is an estimate from self-play: a better shooter could \
             go below the lower one, and a longer search for fleets above the upper. The mixture is a sample of {} fleets.",
            grouped(self.mixture.len())
        );
        let early = match self.is_proven {
            true => {
                "The search stopped before the bounds met. They are proven, and the value is their midpoint."
            }
            false => "Self-play stopped before it had played all its games.",
        };
        let interval = |(name, it): (&str, Option<Interval>)| match it {
            Some(it) => format!("{:.2} to {:.2} for {name}", it.low, it.high),
            None => format!("missing for {name}"),
        };
        let intervals: Vec<_> =
            ["value", "lower", "upper"].into_iter().zip(self.intervals).map(interval).collect();
        let estimates =
            format!("{estimates}\nThe 95% intervals of their tests are {}.", intervals.join(", "));
        let caveats = [(!self.is_proven).then_some(estimates), (!self.is_finished).then(|| early.to_owned())];
        caveats.into_iter().flatten().collect()
    }
}
