use anstyle::Style;
use comfy_table::{CellAlignment, presets};
use gunnery_experiments::{Error, Table, Value};

use super::{Format, print};

/// A table on the terminal.
pub(crate) trait Printable {
    /// Aligned columns, with numbers to the right.
    fn text(&self) -> String;

    /// Writes the table to standard output.
    fn print(&self, format: Format) -> Result<(), Error>;
}

impl Printable for Table {
    fn print(&self, format: Format) -> Result<(), Error> {
        print(match format {
            Format::Table => self.text(),
            Format::Csv => self.csv(),
            Format::Json => self.json(),
        })
    }

    fn text(&self) -> String {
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
}

#[cfg(test)]
mod tests {
    use gunnery_experiments::row;

    use super::*;

    fn sample() -> Table {
        let mut table = Table::new(["name", "fleets", "mean"]);
        table.push(row!["=a,\"b\"", u128::MAX >> 60, f64::NAN]);
        table.push(row!["c", 7u64, Value::fixed(-0.001, 2)]);
        table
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
