//! The options that a tuning searches, as a unit cube.

use gunnery_strategies::Options;

use crate::{
    Error, Experiment,
    studies::vary::{Key, Values, Vary, rounded},
};

/// A number from 0 to 1 for each option. Whole and listed values take equal shares of that.
pub(super) type Position = Vec<f64>;

/// A real value is rounded to within this share of its range, so that it is short enough to paste.
const RESOLUTION: f64 = 1e-3;

pub(super) struct Space {
    start: Options,
    options: Vec<(String, Values)>,
}

impl Space {
    pub(super) fn new(run: &Experiment, options: &[Vary]) -> Result<Self, Error> {
        let option = |vary: &Vary| Ok((option_of(vary)?.to_owned(), vary.values.clone()));
        Ok(Self {
            start: Options::parse(&run.players[0]).map_err(Error::input)?,
            options: options.iter().map(option).collect::<Result<_, Error>>()?,
        })
    }

    pub(super) fn axes(&self) -> impl Iterator<Item = &Values> {
        self.options.iter().map(|(_, values)| values)
    }

    /// Where the strategy starts, if it gives every option a value that is searched.
    pub(super) fn start(&self) -> Option<Position> {
        let coordinate = |(option, values): &(String, Values)| {
            coordinate(values, self.start.given().find(|(key, _)| key == option)?.1)
        };
        self.options.iter().map(coordinate).collect()
    }

    pub(super) fn values(&self, position: &Position) -> Vec<String> {
        self.axes().zip(position).map(|(values, &at)| value(values, at)).collect()
    }

    /// The strategy's text with the values of a position.
    pub(super) fn strategy(&self, position: &Position) -> Result<String, Error> {
        let mut strategy = self.start.clone();
        for ((option, _), value) in self.options.iter().zip(self.values(position)) {
            strategy.set(option, &value).map_err(Error::input)?;
        }
        Ok(strategy.to_string())
    }

    /// The first position with each combination of values.
    pub(super) fn distinct(&self, positions: impl Iterator<Item = Position>) -> Vec<Position> {
        let mut seen = std::collections::HashSet::new();
        positions.filter(|position| seen.insert(self.values(position))).collect()
    }
}

pub(super) fn option_of(vary: &Vary) -> Result<&str, Error> {
    match &vary.key {
        Key::Option(option) => Ok(option),
        key => Err(vary.refuse(format!(
            "tune searches a strategy's options, and would only find the easiest game: fix the {key}, or vary it with sweep. An option of that name is option.{key}"
        ))),
    }
}

/// Which of some equal shares of the unit interval a coordinate lies in.
pub(super) fn share(at: f64, shares: usize) -> usize {
    ((at * shares as f64) as usize).min(shares - 1)
}

pub(super) fn value(values: &Values, at: f64) -> String {
    match *values {
        Values::Listed(ref values) => values[share(at, values.len())].clone(),
        Values::Range { low, high, is_whole: true } => {
            ((low + at * (high - low + 1.0)).floor().min(high) + 0.0).to_string()
        }
        Values::Range { low, high, .. } => {
            let steps = std::iter::successors(Some(1.0), |step| Some(step / 10.0));
            let decimals = steps.take_while(|&step| step > 1.01 * (high - low) * RESOLUTION).count();
            (rounded(low + at * (high - low), decimals).clamp(low, high) + 0.0).to_string()
        }
    }
}

/// The inverse of [`value`].
pub(super) fn coordinate(values: &Values, value: &str) -> Option<f64> {
    match *values {
        Values::Listed(ref values) => {
            values.iter().position(|own| own == value).map(|at| (at as f64 + 0.5) / values.len() as f64)
        }
        Values::Range { low, high, is_whole } => {
            let number = value.parse().ok().filter(|number| (low..=high).contains(number))?;
            Some(if is_whole {
                (number - low + 0.5) / (high - low + 1.0)
            } else {
                (number - low) / (high - low)
            })
        }
    }
}
