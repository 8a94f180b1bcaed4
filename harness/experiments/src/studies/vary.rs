//! `--vary KEY=A,B,C`, `--vary KEY=LOW..HIGH` and `--vary KEY=LOW..HIGH:log`.

use std::{fmt, str::FromStr};

use gunnery_engine::Shape;

use crate::{
    Error, Message, Value,
    input::{key_spelling, tidy},
    message::set,
};

/// The most points of a sweep, and so the most values of one key.
pub(super) const MAX_POINTS: usize = 10_000;
/// Whole numbers up to here are exact as floats.
const LARGEST_END: f64 = 1e15;
/// The least end of a logarithmic range. Values are written out in full, and smaller ones would be too long for a name.
const SMALLEST_LOG_END: f64 = 1e-15;
/// The columns of a study's tables, which an option's own column must not be taken for.
const COLUMNS: &str = "strategy seed games mean std_dev std_err ci95_low ci95_high min p25 median p75 p90 p99 max \
                       mean_turns faults adjusted_mean adjusted_std_err adjusted_ci95_low adjusted_ci95_high \
                       distinct_fleets across_fleets_low across_fleets_high";

/// A key, and the values that a study gives it.
///
/// ```
/// use gunnery_experiments::Vary;
///
/// assert_eq!("weight=0..1:0.25".parse::<Vary>()?.values(), ["0", "0.25", "0.5", "0.75", "1"]);
/// assert_eq!("fleet=3,2;4,3,2".parse::<Vary>()?.values(), ["3,2", "4,3,2"]);
/// # Ok::<(), gunnery_experiments::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Vary {
    pub(super) key: Key,
    pub(super) values: Values,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Rules,
    Board,
    Fleet,
    Touching,
    Answers,
    Turns,
    Flips,
    Blocked,
    Wrecks,
    SalvoSize,
    EqualTurns,
    Placement,
    Option(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Values {
    Listed(Vec<String>),
    /// `is_whole` is whether its ends are written without a point.
    Range {
        low: f64,
        high: f64,
        is_whole: bool,
        /// Whether equal ratios have equal shares of it, where otherwise equal differences have.
        is_log: bool,
    },
}

pub(super) const FLAGS: [(&str, Key); 12] = [
    ("rules", Key::Rules),
    ("board", Key::Board),
    ("fleet", Key::Fleet),
    ("touching", Key::Touching),
    ("answers", Key::Answers),
    ("turns", Key::Turns),
    ("flips", Key::Flips),
    ("blocked", Key::Blocked),
    ("wrecks", Key::Wrecks),
    ("salvo_size", Key::SalvoSize),
    ("equal_turns", Key::EqualTurns),
    ("placement", Key::Placement),
];

impl Vary {
    /// A key with values as `--vary` takes them: `8x8,9x9`, `0..3`, `0..1:0.25` or `0.01..10:log`.
    ///
    /// # Errors
    /// [`Error::BadInput`] for a key or values that cannot be read.
    pub fn new(key: &str, values: &str) -> Result<Self, Error> {
        Self::checked(key, parse_values(&tidy(values)))
    }

    /// A key with these very values, whose commas and dots are part of them.
    ///
    /// # Errors
    /// [`Error::BadInput`] for a key that cannot be read, or a value that is missing or holds a `;`.
    pub fn listed<'a>(key: &str, values: impl IntoIterator<Item = &'a str>) -> Result<Self, Error> {
        Self::checked(key, listed(values))
    }

    fn checked(key: &str, values: Result<Values, String>) -> Result<Self, Error> {
        Ok(Self { key: parse_key(&tidy(key)).map_err(Error::input)?, values: values.map_err(Error::input)? })
    }

    /// The key, as it heads its column: an option that is named like a flag or a column is `option.NAME`.
    pub fn key(&self) -> String {
        self.key.to_string()
    }

    /// The values, if they are listed or have a step. A plain range has none.
    pub fn values(&self) -> &[String] {
        match &self.values {
            Values::Listed(values) => values,
            Values::Range { .. } => &[],
        }
    }

    /// Whether it is a range that is searched on a logarithmic scale.
    pub fn is_logarithmic(&self) -> bool {
        matches!(self.values, Values::Range { is_log: true, .. })
    }

    /// The error for this key.
    pub(super) fn refuse(&self, cause: impl Into<Message>) -> Error {
        bad_input!(set("vary", &self.key), ": ", cause)
    }

    /// Some keys over earlier ones. A key that both have takes its new values, and keeps its place.
    pub(crate) fn over(mut all: Vec<Self>, earlier: Vec<Self>) -> Vec<Self> {
        let kept = earlier.iter().filter(|old| all.iter().all(|new| new.key != old.key));
        all.extend(kept.cloned().collect::<Vec<_>>());
        all.sort_by_key(|own| earlier.iter().position(|old| old.key == own.key).unwrap_or(usize::MAX));
        all
    }
}

impl FromStr for Vary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = tidy(text);
        let (key, values) = text
            .split_once('=')
            .ok_or_else(|| Error::input("write KEY=A,B,C or KEY=LOW..HIGH, as in board=8x8,10x10"))?;
        Self::new(key, values)
    }
}

fn parse_key(text: &str) -> Result<Key, String> {
    let text = text.trim().trim_start_matches("--").to_ascii_lowercase();
    if let Some((_, flag)) = FLAGS.into_iter().find(|(name, _)| *name == key_spelling(&text)) {
        return Ok(flag);
    }
    let name = text.strip_prefix("option.").unwrap_or(&text);
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_') {
        return Err(format!("{text:?} is no key: give an option's name, a rules flag or placement"));
    }
    match is_taken(&text) {
        true => Err(format!(
            "{name} is a column, and cannot be varied: for an option of that name write option.{name}"
        )),
        false => Ok(Key::Option(name.to_owned())),
    }
}

fn is_taken(name: &str) -> bool {
    COLUMNS.split(' ').any(|column| column == name)
        || FLAGS.iter().any(|(flag, _)| *flag == key_spelling(name))
}

fn parse_values(text: &str) -> Result<Values, String> {
    let text = text.trim();
    // A path may hold two dots too, and so may the drawing of a ship.
    let is_text = text.contains([';', '/', '\\', '='])
        || text.split(',').any(|part| part.contains("..") && part.parse::<Shape>().is_ok());
    if let Some((low, rest)) = text.split_once("..").filter(|_| !is_text) {
        return parse_range(low, rest);
    }
    let separator = if text.contains(';') { ';' } else { ',' };
    listed(text.split_terminator(separator))
}

fn listed<'a>(values: impl IntoIterator<Item = &'a str>) -> Result<Values, String> {
    let values: Vec<_> = values.into_iter().map(|value| tidy(value).trim().to_owned()).collect();
    if values.is_empty() || values.contains(&String::new()) {
        Err("a value is missing: write KEY=A,B,C or KEY=LOW..HIGH".to_owned())
    } else if values.iter().any(|value| value.contains(';')) {
        // It is what separates them in `run.toml`.
        Err("a value cannot hold a ';'".to_owned())
    } else {
        Ok(Values::Listed(values))
    }
}

fn parse_range(low: &str, rest: &str) -> Result<Values, String> {
    let number = |text: &str| {
        let number =
            text.trim().parse().ok().filter(|x: &f64| x.abs() <= LARGEST_END && !rest.starts_with('.'));
        number.ok_or_else(|| {
            format!("{text:?} cannot be part of a range: write numbers up to 1e15, as in 0..3, 0..1:0.25 or 0.01..10:log, or list the values")
        })
    };
    let (high, step) = rest.split_once(':').map_or((rest, None), |(high, step)| (high, Some(step)));
    let is_log = step.is_some_and(|step| step.trim().eq_ignore_ascii_case("log"));
    let is_whole = [low, high].iter().all(|end| end.trim().parse::<i64>().is_ok());
    match (number(low)?, number(high)?, step.filter(|_| !is_log).map(number).transpose()?) {
        (low, high, _) if low > high => {
            let step = step.map(|step| format!(":{step}")).unwrap_or_default();
            Err(format!("the range is reversed: write {high}..{low}{step}"))
        }
        (low, high, _) if low == high => Err(format!("the range is empty: give a high end above {low}")),
        (low, _, _) if is_log && low < SMALLEST_LOG_END => Err(format!(
            "a logarithmic range cannot start at {low:?}: give a low end above 0, from 1e-15 up, as in 0.01..10:log"
        )),
        (_, _, Some(..=0.0)) => Err("the step must be above 0, as in 0..1:0.25".to_owned()),
        (low, high, Some(step)) => steps(low, high, step).map(Values::Listed),
        (low, high, None) => Ok(Values::Range { low, high, is_whole, is_log }),
    }
}

/// The numbers from `low` up to `high`, without the noise of binary fractions.
pub(super) fn steps(low: f64, high: f64, step: f64) -> Result<Vec<String>, String> {
    let last = ((high - low) / step + 1e-9).floor();
    if last >= MAX_POINTS as f64 {
        return Err(
            "the range has more than 10,000 values: give a larger step, as in LOW..HIGH:STEP".to_owned()
        );
    }
    let places = decimals(&low.to_string()).max(decimals(&step.to_string()));
    Ok((0..=last as usize).map(|at| rounded(low + at as f64 * step, places).to_string()).collect())
}

pub(super) fn rounded(number: f64, decimals: usize) -> f64 {
    format!("{number:.decimals$}").parse::<f64>().expect("a float can be read as it is written") + 0.0
}

fn decimals(number: &str) -> usize {
    number.split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

/// A value for a table: a number if it is one, so that a negative one is not guarded as a formula.
pub(super) fn cell(value: &str) -> Value {
    let as_number = |text: &str| Value::fixed(text.parse::<f64>().ok(), decimals(text));
    match value.parse::<f64>() {
        Ok(_) if as_number(value).shown() == value => as_number(value),
        _ => value.into(),
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Option(name) if is_taken(name) => write!(f, "option.{name}"),
            Self::Option(name) => f.write_str(name),
            flag => f.write_str(FLAGS.into_iter().find(|(_, key)| key == flag).map_or("", |(name, _)| name)),
        }
    }
}

impl fmt::Display for Vary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |value: &String| !value.contains(',') && !value.contains("..");
        let scale = if self.is_logarithmic() { ":log" } else { "" };
        match &self.values {
            Values::Range { low, high, is_whole: true, .. } => write!(f, "{}={low}..{high}{scale}", self.key),
            Values::Range { low, high, .. } => write!(f, "{}={low:?}..{high:?}{scale}", self.key),
            Values::Listed(values) if values.iter().all(is_plain) => {
                write!(f, "{}={}", self.key, values.join(","))
            }
            Values::Listed(values) if values.len() == 1 => write!(f, "{}={};", self.key, values[0]),
            Values::Listed(values) => write!(f, "{}={}", self.key, values.join(";")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_written_as_it_is_read() {
        for (typed, written) in [
            (" Board = 8x8 , 9x9 ", "board=8x8,9x9"),
            ("option.board=1..3", "option.board=1..3"),
            ("option.weight=-1.5..2", "weight=-1.5..2.0"),
            ("w=0.1..0.35:0.1", "w=0.1,0.2,0.3"),
            ("w=-0.3..0.3:0.3", "w=-0.3,0,0.3"),
            ("w=1e-7..10 : LOG", "w=1e-7..10.0:log"),
            ("w=1..1000:log", "w=1..1000:log"),
            ("fleet=X..X,3", "fleet=X..X;3"),
            ("Salvo-Size=2,afloat", "salvo_size=2,afloat"),
            ("option.salvo-size=2", "option.salvo-size=2"),
            ("fleet=5,4;", "fleet=5,4;"),
            ("placement=file:path=../a.csv", "placement=file:path=../a.csv;"),
        ] {
            let vary: Vary = typed.parse().unwrap();
            assert_eq!(vary.to_string(), written);
            assert_eq!(written.parse::<Vary>().unwrap(), vary);
        }
    }

    #[test]
    fn bad_forms_name_the_fix() {
        for (text, fix) in [
            ("weight", "KEY=A,B,C"),
            ("weight=", "a value is missing"),
            ("weight=1,,2", "a value is missing"),
            ("weight=3..1", "write 1..3"),
            ("weight=1..1", "empty"),
            ("weight=1..", "write numbers"),
            ("weight=0...5", "write numbers"),
            ("weight=0..inf", "write numbers"),
            ("weight=0,5..1,5", "write numbers"),
            ("weight=0..1:0", "above 0"),
            ("weight=0..1:1e-300", "larger step"),
            ("weight=0..1:log", "low end above 0"),
            ("weight=-2..-1:log", "low end above 0"),
            ("weight=9..1:log", "reversed"),
            ("weight=1..9:lg", "0.01..10:log"),
            ("seed=1,2", "option.seed"),
        ] {
            assert!(text.parse::<Vary>().unwrap_err().to_string().contains(fix), "{text}");
        }
    }
}
