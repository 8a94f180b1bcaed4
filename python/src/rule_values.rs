//! The forms that `fleet=` and `blocked=` have only in Python, as those that a settings file has.

use gunnery::{Board, Cell};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::errors::value_error;

/// A keyword's value as a settings file would give it.
pub(crate) fn as_in_a_file(key: &str, value: Value) -> PyResult<Value> {
    Ok(match (key, value) {
        ("fleet", Value::Object(ships)) => {
            ships.into_iter().map(|(name, shape)| json!({ "name": name, "shape": shape })).collect()
        }
        ("fleet", Value::Array(ships)) => ships.into_iter().map(ship).collect(),
        ("blocked", Value::Array(parts)) => cells(&parts)?.into(),
        (_, value) => value,
    })
}

/// A pair is a name and a shape.
fn ship(value: Value) -> Value {
    match value.as_array().map(Vec::as_slice) {
        Some([Value::String(name), shape]) => json!({ "name": name, "shape": shape }),
        _ => value,
    }
}

/// From a pair of a row and a column, a list of such pairs and of texts, or a mask of the board.
fn cells(parts: &[Value]) -> PyResult<String> {
    if let Some(cell) = cell_of_pair(parts) {
        return Ok(cell);
    }
    let mut cells = Vec::new();
    for (row, part) in parts.iter().enumerate() {
        let unreadable = || {
            let part: String = part.to_string().chars().take(60).collect();
            value_error(format!(
                "{part} is not a cell: give cells such as \"B3\" or (1, 2), or a mask of bools"
            ))
        };
        match part {
            Value::String(text) => cells.push(text.clone()),
            Value::Array(flags) if flags.iter().all(Value::is_boolean) => {
                for (column, _) in flags.iter().enumerate().filter(|(_, flag)| **flag == true) {
                    cells.push(
                        cell_name(row, column)
                            .ok_or_else(|| value_error("the mask is larger than any board"))?,
                    );
                }
            }
            Value::Array(pair) => cells.push(cell_of_pair(pair).ok_or_else(unreadable)?),
            _ => return Err(unreadable()),
        }
    }
    Ok(if cells.is_empty() { "none".to_owned() } else { cells.join(",") })
}

fn cell_of_pair(pair: &[Value]) -> Option<String> {
    let ([row, column], index) = (pair.as_array()?, |it: &Value| usize::try_from(it.as_u64()?).ok());
    cell_name(index(row)?, index(column)?)
}

fn cell_name(row: usize, column: usize) -> Option<String> {
    (row.max(column) < Board::MAX_SIDE).then(|| Cell::new(row, column).to_string())
}
