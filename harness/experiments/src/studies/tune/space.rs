//! The options that a tuning searches, as a unit cube.

use gunnery_strategies::Options;

use crate::{
    Error, Experiment,
    studies::vary::{Key, Values, Vary, rounded},
};

/// A number from 0 to 1 for each option. Whole and listed values take equal shares of that, except in a
/// logarithmic range, where equal ratios do.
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
        Values::Range { low, high, is_whole: true, is_log: true } => {
            log_value(low, high + 1.0, at).floor().clamp(low, high).to_string()
        }
        Values::Range { low, high, is_log: true, .. } => {
            let (number, decimals) = (log_value(low, high, at), decimals_for(libm::log(high / low)));
            let short: f64 =
                format!("{number:.decimals$e}").parse().expect("a float is read as it is written");
            short.clamp(low, high).to_string()
        }
        Values::Range { low, high, is_whole: true, .. } => {
            ((low + at * (high - low + 1.0)).floor().min(high) + 0.0).to_string()
        }
        Values::Range { low, high, .. } => {
            (rounded(low + at * (high - low), decimals_for(high - low)).clamp(low, high) + 0.0).to_string()
        }
    }
}

/// The decimals that tell apart the values of a range so wide.
fn decimals_for(width: f64) -> usize {
    let steps = std::iter::successors(Some(1.0), |step| Some(step / 10.0));
    steps.take_while(|&step| step > 1.01 * width * RESOLUTION).count()
}

/// The number at a coordinate of a logarithmic range. `libm` gives the same bits on every machine.
fn log_value(low: f64, high: f64, at: f64) -> f64 {
    low * libm::exp(at * libm::log(high / low))
}

/// The inverse of [`log_value`].
pub(super) fn log_coordinate(low: f64, high: f64, number: f64) -> f64 {
    libm::log(number / low) / libm::log(high / low)
}

/// The inverse of [`value`].
pub(super) fn coordinate(values: &Values, value: &str) -> Option<f64> {
    match *values {
        Values::Listed(ref values) => {
            values.iter().position(|own| own == value).map(|at| (at as f64 + 0.5) / values.len() as f64)
        }
        Values::Range { low, high, is_whole, is_log } => {
            let number = value.parse().ok().filter(|number| (low..=high).contains(number))?;
            Some(match (is_whole, is_log) {
                (true, true) => log_coordinate(low, high + 1.0, number + 0.5),
                (false, true) => log_coordinate(low, high, number),
                (true, false) => (number - low + 0.5) / (high - low + 1.0),
                (false, false) => (number - low) / (high - low),
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Values {
        Vary::new("weight", text).unwrap().values
    }

    #[test]
    fn each_decade_has_an_equal_share_of_a_logarithmic_range() {
        let range = values("0.0001..1:log");
        let found = [0.0, 0.25, 0.5, 0.6, 1.0].map(|at| value(&range, at));
        assert_eq!(found, ["0.0001", "0.001", "0.01", "0.02512", "1"]);
        assert!((coordinate(&range, "0.1").unwrap() - 0.75).abs() < 1e-12);
        assert_eq!(coordinate(&range, "0"), None);
    }

    #[test]
    fn every_whole_number_of_a_logarithmic_range_is_reached() {
        let range = values("1..999:log");
        assert_eq!([0.0, 0.5, 1.0].map(|at| value(&range, at)), ["1", "31", "999"]);
        for number in (1..=999).map(|number| number.to_string()) {
            assert_eq!(value(&range, coordinate(&range, &number).unwrap()), number);
        }
    }
}
