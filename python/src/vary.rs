//! `vary=`, which has a form of its own in Python: a dict.

use gunnery::Vary;
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use serde_json::Value;

use crate::{
    errors::{exception, value_error},
    values::{plain, text},
};

/// Each key has text such as `"0..3:0.5"`, a tuple with the ends of a range, or a list of values.
pub(crate) fn read_vary(vary: &Bound<'_, PyDict>) -> PyResult<Vec<Vary>> {
    let read = |(key, given): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let key: String = key.extract()?;
        let values = match (given.cast::<PyTuple>(), plain(&given)?) {
            // The ends keep their points, which say that the range is not one of whole numbers.
            (Ok(ends), _) => format!("{}..{}", ends.get_item(0)?, ends.get_item(1)?),
            (_, Value::Array(values)) => {
                values.into_iter().map(|it| listed(&key, it)).collect::<PyResult<_>>()?
            }
            (_, values) => text(values)?,
        };
        format!("{key}={values}").parse().map_err(exception)
    };
    vary.iter().map(read).collect()
}

/// One value of a list. Even a lone one is ended, so that its commas and dots stay part of it.
fn listed(key: &str, value: Value) -> PyResult<String> {
    let join = |parts: Vec<Value>, joiner| {
        parts.into_iter().map(text).collect::<PyResult<Vec<_>>>().map(|parts| parts.join(joiner))
    };
    let value = match (key, value) {
        ("board", Value::Array(sides)) => join(sides, "x")?,
        ("fleet", Value::Array(lengths)) => join(lengths, ",")?,
        (_, value) => text(value).map_err(|_| value_error(format!("a value of {key} cannot have parts")))?,
    };
    match value.contains(';') {
        true => Err(value_error(format!("a value of {key} cannot hold a ';'"))),
        false => Ok(value + ";"),
    }
}
