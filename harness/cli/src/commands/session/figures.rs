use gunnery_experiments::{Interval, Value};

/// An interval in words.
pub(super) fn span(interval: Option<Interval>, decimals: usize) -> Option<String> {
    let end = |end: f64| Value::fixed(end, decimals).shown().into_owned();
    interval.map(|interval| format!("{} to {}", end(interval.low), end(interval.high)))
}
