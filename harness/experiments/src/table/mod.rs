//! Tables of typed values, and their CSV and JSON.

mod value;

pub use value::Value;

/// The values of one row, each converted with `Into<Value>`.
#[macro_export]
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::Value::from($value)),*] };
}

/// Rows of typed values under named columns.
#[derive(Clone, Debug)]
pub struct Table {
    columns: Vec<Value>,
    rows: Vec<Vec<Value>>,
}

impl Table {
    /// A table with these columns and no rows.
    pub fn new<S: AsRef<str>>(columns: impl IntoIterator<Item = S>) -> Self {
        Self { columns: columns.into_iter().map(|name| name.as_ref().into()).collect(), rows: Vec::new() }
    }

    /// Adds a row, which must have a value for each column.
    pub fn push(&mut self, row: Vec<Value>) {
        assert_eq!(row.len(), self.columns.len(), "a row has a value for each column");
        self.rows.push(row);
    }

    /// Adds columns on the right, named with commas between them, if some row has values for them.
    pub fn with_columns(mut self, names: &str, values: impl IntoIterator<Item = Option<Vec<Value>>>) -> Self {
        let values: Vec<_> = values.into_iter().collect();
        if values.iter().any(Option::is_some) {
            self.columns.extend(names.split(',').map(Value::from));
            for (row, more) in self.rows.iter_mut().zip(values) {
                row.extend(more.unwrap_or_default());
                row.resize(self.columns.len(), Value::EMPTY);
            }
        }
        self
    }

    /// The text of a CSV file: a header, commas and `\n`.
    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in self.lines() {
            let fields = row.iter().map(|value| value.csv().into_owned());
            writer.write_record(fields).expect("rows of one length can be written to memory");
        }
        String::from_utf8(writer.into_inner().expect("memory can be flushed")).expect("every field is text")
    }

    /// A JSON array with an object for each row, one to a line.
    pub fn json(&self) -> String {
        let object = |row: &Vec<Value>| {
            let members = self.columns.iter().zip(row);
            let members = members.map(|(name, value)| format!("{}: {}", name.json(), value.json()));
            format!("\n  {{{}}}", members.collect::<Vec<_>>().join(", "))
        };
        format!("[{}\n]\n", self.rows.iter().map(object).collect::<Vec<_>>().join(","))
    }

    /// The header, and then each row.
    pub fn lines(&self) -> impl Iterator<Item = &[Value]> {
        std::iter::once(&self.columns).chain(&self.rows).map(Vec::as_slice)
    }

    /// Whether a column holds numbers.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].is_number())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Table {
        let mut table = Table::new(["name", "fleets", "mean"]);
        table.push(row!["=a,\"b\"", u128::MAX >> 60, f64::NAN]);
        table.push(row!["c", 7u64, Value::fixed(-0.001, 2)]);
        table
    }

    #[test]
    fn csv_is_quoted_and_holds_no_formula_nan_or_negative_zero() {
        assert_eq!(sample().csv(), "name,fleets,mean\n\"'=a,\"\"b\"\"\",295147905179352825855,\nc,7,0.00\n");
    }

    #[test]
    fn json_keeps_every_digit_of_a_wide_integer() {
        let json = sample().json();
        assert!(json.contains(r#"{"name": "=a,\"b\"", "fleets": 295147905179352825855, "mean": null}"#));
        assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()[1]["fleets"], 7);
    }
}
