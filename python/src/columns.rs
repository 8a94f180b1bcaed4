//! Tables and files of rows, a column at a time, as `gunnery._tables` gives them to pandas.

use gunnery::{Table, Value};
use gunnery_experiments::RowColumn;
use numpy::PyArray1;
use pyo3::{IntoPyObjectExt, prelude::*};

use crate::errors::exception;

/// A column's name, whether it holds numbers, and each value in its own spelling.
pub(crate) type Column = (String, bool, Vec<Option<String>>);

pub(crate) fn columns(table: &Table) -> Vec<Column> {
    let header = table.lines().next().unwrap_or_default();
    let column = |(at, name): (usize, &Value)| {
        let values = table.lines().skip(1).map(|row| row[at].plain().map(String::from));
        (name.plain().unwrap_or_default().to_owned(), table.is_numeric(at), values.collect())
    };
    header.iter().enumerate().map(column).collect()
}

/// Each column of a file of rows, with its name: an array, or some texts and each row's place among them.
#[pyfunction]
pub(crate) fn read_rows<'py>(py: Python<'py>, file: &[u8]) -> PyResult<Vec<(String, Bound<'py, PyAny>)>> {
    let columns = py.detach(|| RowColumn::read_all(file)).map_err(exception)?;
    columns.into_iter().map(|(name, column)| Ok((name, arrays(py, column)?))).collect()
}

/// As pandas has it, a missing number is NaN and a missing text has the place -1.
fn arrays(py: Python<'_>, column: RowColumn) -> PyResult<Bound<'_, PyAny>> {
    match column {
        RowColumn::Bools(bools) => PyArray1::from_vec(py, bools).into_bound_py_any(py),
        RowColumn::Numbers(numbers) => {
            let whole: Option<Vec<i64>> = numbers.iter().map(|&it| it?.try_into().ok()).collect();
            let real = numbers.iter().map(|it| it.map_or(f64::NAN, |it| it as f64));
            match whole {
                Some(whole) => PyArray1::from_vec(py, whole).into_bound_py_any(py),
                None => PyArray1::from_iter(py, real).into_bound_py_any(py),
            }
        }
        RowColumn::Texts { texts, rows } => {
            let places = rows.into_iter().map(|it| it.map_or(-1, i64::from));
            (texts, PyArray1::from_iter(py, places)).into_bound_py_any(py)
        }
    }
}
