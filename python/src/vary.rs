//! `vary=`, which has a form of its own in Python: a dict.

use gunnery::Vary;
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use serde_json::Value;

use crate::{
    errors::{exception, value_error},
    rule_values::as_in_a_file,
    values::{plain, text},
};

/// Each key has text such as `"0..3:0.5"`, a tuple with the ends of a range and perhaps `"log"`, or a list of values.
pub(crate) fn read_vary(vary: &Bound<'_, PyDict>) -> PyResult<Vec<Vary>> {
    let read = |(key, given): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let key: String = key.extract()?;
        let vary = match (given.cast::<PyTuple>(), plain(&given)?) {
            // The ends keep their points, which say that the range is not one of whole numbers.
            (Ok(range), _) => {
                let scale = range.get_item(2).map(|scale| format!(":{scale}")).unwrap_or_default();
                Vary::new(&key, &format!("{}..{}{scale}", range.get_item(0)?, range.get_item(1)?))
            }
            (_, Value::Array(values)) => {
                let values =
                    values.into_iter().map(|it| value_text(&key, it)).collect::<PyResult<Vec<_>>>()?;
                Vary::listed(&key, values.iter().map(String::as_str))
            }
            (_, values) => Vary::new(&key, &text(values)?),
        };
        vary.map_err(exception)
    };
    vary.iter().map(read).collect()
}

/// One value of a list.
fn value_text(key: &str, value: Value) -> PyResult<String> {
    let join = |parts: Vec<Value>, joiner| {
        parts.into_iter().map(text).collect::<PyResult<Vec<_>>>().map(|parts| parts.join(joiner))
    };
    match (key, value) {
        ("board", Value::Array(sides)) => join(sides, "x"),
        ("fleet", Value::Array(ships)) => join(ships, ","),
        ("blocked", cells) => text(as_in_a_file(key, cells)?),
        (_, value) => text(value).map_err(|_| value_error(format!("a value of {key} cannot have parts"))),
    }
}
