use anstyle::Style;
use comfy_table::{CellAlignment, presets};

use super::{Format, Value, print};
use crate::Error;

/// The values of one row, each converted with `Into<Value>`.
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::output::Value::from($value)),*] };
}
pub(crate) use row;

/// Rows of typed values under named columns.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    columns: Vec<Value>,
    rows: Vec<Vec<Value>>,
}

impl Table {
    /// A table with these columns and no rows.
    pub(crate) fn new<S: AsRef<str>>(columns: impl IntoIterator<Item = S>) -> Self {
        Self { columns: columns.into_iter().map(|name| name.as_ref().into()).collect(), rows: Vec::new() }
    }

    /// Adds a row, which must have a value for each column.
    pub(crate) fn push(&mut self, row: Vec<Value>) {
        assert_eq!(row.len(), self.columns.len(), "a row has a value for each column");
        self.rows.push(row);
    }

    /// Writes the table to standard output.
    pub(crate) fn print(&self, format: Format) -> Result<(), Error> {
        print(match format {
            Format::Table => self.text(),
            Format::Csv => self.csv(),
            Format::Json => self.json(),
        })
    }

    /// Aligned columns, with numbers to the right.
    pub(crate) fn text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING);
        table.add_rows(self.lines().map(|row| row.iter().map(Value::shown).collect::<Vec<_>>()));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.is_numeric(index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        let style = |index| if index == 0 { Style::new().bold() } else { Style::new() };
        let line = |(index, line): (usize, String)| format!("{0}{1}{0:#}\n", style(index), line.trim_end());
        table.lines().enumerate().map(line).collect()
    }

    /// The text of a CSV file: a header, commas and `\n`.
    pub(crate) fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in self.lines() {
            let fields = row.iter().map(|value| value.csv().into_owned());
            writer.write_record(fields).expect("rows of one length can be written to memory");
        }
        String::from_utf8(writer.into_inner().expect("memory can be flushed")).expect("every field is text")
    }

    /// A JSON array with an object for each row, one to a line.
    pub(crate) fn json(&self) -> String {
        let object = |row: &Vec<Value>| {
            let members = self.columns.iter().zip(row);
            let members = members.map(|(name, value)| format!("{}: {}", name.json(), value.json()));
            format!("\n  {{{}}}", members.collect::<Vec<_>>().join(", "))
        };
        format!("[{}\n]\n", self.rows.iter().map(object).collect::<Vec<_>>().join(","))
    }

    /// The header, and then each row.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &[Value]> {
        std::iter::once(&self.columns).chain(&self.rows).map(Vec::as_slice)
    }

    /// Whether a column holds numbers.
    pub(crate) fn is_numeric(&self, column: usize) -> bool {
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

    #[test]
    fn text_is_aligned_with_numbers_to_the_right() {
        let text = anstream::adapter::strip_str(&sample().text()).to_string();
        let expected = [
            "name                         fleets  mean",
            "=a,\"b\"  295,147,905,179,352,825,855     -",
            "c                                 7  0.00",
        ];
        assert_eq!(text.lines().collect::<Vec<_>>(), expected);
    }
}
