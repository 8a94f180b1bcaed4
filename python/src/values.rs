//! Python's values as serde's, which the library reads as it does those of a TOML file.

use gunnery::RulesSource;
use pyo3::{
    prelude::*,
    types::{PyBytes, PyDelta, PyMapping, PyString},
};
use serde_json::Value;

use crate::{cells::shown, errors::value_error, rules::PyRules};

/// No setting is nearly so deep or so long. A list can hold itself, and an iterator can go on for ever.
const MAX_DEPTH: usize = 8;
const MAX_LENGTH: usize = 100_000;

/// Text, a number, a bool, a path, a `timedelta` in seconds, a `Rules`, or a collection of these.
pub(crate) fn plain(value: &Bound<'_, PyAny>) -> PyResult<Value> {
    plain_within(value, MAX_DEPTH)
}

/// One value as it would be typed.
pub(crate) fn text(value: Value) -> PyResult<String> {
    match value {
        Value::String(text) => Ok(text),
        Value::Array(_) | Value::Object(_) => Err(value_error("give one value, and not several")),
        value => Ok(value.to_string()),
    }
}

fn plain_within(value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    let py = value.py();
    let part = |part: &Bound<'_, PyAny>| match depth.checked_sub(1) {
        Some(depth) => plain_within(part, depth),
        None => Err(value_error("it is nested too deeply")),
    };
    if let Ok(text) = value.cast::<PyString>() {
        Ok(text.to_str()?.into())
    } else if let Ok(switch) = value.extract::<bool>() {
        Ok(switch.into())
    } else if value.is_instance(&py.import("numbers")?.getattr("Real")?)? {
        Ok(number(value.str()?.to_str()?))
    } else if value.is_instance_of::<PyDelta>() {
        part(&value.call_method0("total_seconds")?)
    } else if value.hasattr("__fspath__")? {
        part(&py.import("os")?.call_method1("fsdecode", (value,))?)
    } else if let Ok(rules) = value.cast::<PyRules>() {
        serde_json::to_value(RulesSource::Given(rules.get().rules.clone())).map_err(value_error)
    } else if let Ok(table) = value.cast::<PyMapping>() {
        let entry =
            |item: Bound<'_, PyAny>| Ok((text(part(&item.get_item(0)?)?)?, part(&item.get_item(1)?)?));
        table.items()?.iter().map(entry).collect::<PyResult<_>>().map(Value::Object)
    } else if value.hasattr("tolist")? {
        part(&value.call_method0("tolist")?)
    } else if let Some(parts) = value.try_iter().ok().filter(|_| !value.is_instance_of::<PyBytes>()) {
        let parts = parts.take(MAX_LENGTH + 1).map(|it| part(&it?)).collect::<PyResult<Vec<_>>>()?;
        (parts.len() <= MAX_LENGTH).then(|| parts.into()).ok_or_else(|| value_error("it has too many parts"))
    } else {
        Err(value_error(format!("{} is not text, a number, a bool or a path", shown(value))))
    }
}

/// An integer if it is whole, as `1e6` is. Any other stays as Python spells it, so that it loses no digit and a
/// `float32` gains none: every setting that takes a number takes its text too.
fn number(spelt: &str) -> Value {
    let is_integer = spelt.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    match spelt.parse::<f64>() {
        Ok(real) if !is_integer && real.fract() == 0.0 => number(&format!("{real:.0}")),
        _ => spelt.parse::<i64>().map_or_else(|_| spelt.into(), Value::from),
    }
}
