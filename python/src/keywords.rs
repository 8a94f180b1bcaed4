//! A function's keyword arguments, read with errors that name the keyword.

use std::{collections::BTreeMap, fmt::Display};

use gunnery::Settings;
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyDict,
};
use serde_json::{Map, Value, json};

use crate::{
    errors::value_error,
    rule_values::as_in_a_file,
    values::{plain, text},
};

/// Those that were given, and have not been taken yet.
pub(crate) struct Keywords<'py>(BTreeMap<String, Bound<'py, PyAny>>);

impl<'py> Keywords<'py> {
    /// `None` is the same as leaving a keyword out.
    pub(crate) fn new(given: impl IntoIterator<Item = (String, Bound<'py, PyAny>)>) -> Self {
        Self(given.into_iter().filter(|(_, value)| !value.is_none()).collect())
    }

    pub(crate) fn of(given: &Bound<'py, PyDict>) -> Self {
        Self::new(given.iter().map(|(key, value)| (key.to_string(), value)))
    }

    /// Takes a keyword, and reads it with a function.
    pub(crate) fn read<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        self.0
            .remove(key)
            .map(|value| read(&value).map_err(|error| blame(value.py(), key, error)))
            .transpose()
    }

    /// Takes a keyword that has one type, such as a bool or a path.
    pub(crate) fn take<T>(&mut self, key: &str) -> PyResult<Option<T>>
    where
        T: for<'a> FromPyObject<'a, 'py, Error = PyErr>,
    {
        self.read(key, |value| value.extract())
    }

    /// Takes a keyword that may also be text, such as a time.
    pub(crate) fn parse<T, E: Display>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> PyResult<Option<T>> {
        self.read(key, |value| parse(&text(plain(value)?)?).map_err(value_error))
    }

    /// Reads all that are left as the keys of [`Settings`].
    pub(crate) fn into_settings(self) -> PyResult<Settings> {
        let (known, mut all) = (json!(Settings::default()), Map::new());
        for (key, value) in self.0 {
            // Serde would pass over it in silence.
            if key != "bot" && known.get(&key).is_none() {
                return Err(PyTypeError::new_err(format!("unexpected keyword argument '{key}'")));
            }
            // Each is read alone first, since serde's errors name no key.
            let given = plain(&value).and_then(|it| as_in_a_file(&key, it));
            let checked = given.and_then(|it| settings(json!({ &key: it })).map(|_| it));
            all.insert(key.clone(), checked.map_err(|error| blame(value.py(), &key, error))?);
        }
        settings(all.into())
    }
}

fn settings(table: Value) -> PyResult<Settings> {
    serde_json::from_value(table).map_err(value_error)
}

/// Names the keyword in a complaint about its value. Any other exception, such as Ctrl-C, goes on as it is.
fn blame(py: Python<'_>, key: &str, error: PyErr) -> PyErr {
    match error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyTypeError>(py) {
        true => value_error(format!("invalid value for {key}: {}", error.value(py))),
        false => error,
    }
}
