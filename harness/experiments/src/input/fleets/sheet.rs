//! The rows under a header: a fleet or a ship in each.

use gunnery_engine::Fleet;

use super::{
    LONGEST_ROW, Refusal,
    collector::Collector,
    columns::{self, Field, Role, whole_part},
    header::{Header, unwrapped},
    line_kinds::comment,
    notation::Entry,
    offset, refuse,
    tokens::is_among,
};

const TOTALS: &[&str] = &["total", "total:", "totals", "grand total", "sum", "average", "mean"];

pub(super) struct Sheet {
    header: Header,
    /// What the rows of the fleet in hand have in common, and its count.
    group: Vec<String>,
    count: String,
}

impl Sheet {
    pub(super) fn new(header: Header) -> Self {
        Self { header, group: Vec::new(), count: String::new() }
    }

    /// Whether a line has a field for each column.
    pub(super) fn is_whole_row(&self, line: &str) -> bool {
        line.split(self.header.delimiter).count() >= self.header.names.len()
    }

    /// The first line of a text, with any more that a field's quotes enclose.
    pub(super) fn first_row<'t>(&self, text: &'t str, found: &Collector<'_>) -> &'t str {
        let mut lines = text.lines();
        let first = lines.next().unwrap_or_default();
        let is_odd = |line: &str| line.matches('"').count() % 2 == 1;
        let opens = |field: &str| field.trim_start().starts_with('"');
        if !is_odd(first) || !first.split(self.header.delimiter).any(opens) || comment(first).is_some() {
            return first;
        }
        // A stray quote must not swallow the fleets below it.
        let is_quoted = |line: &&str| {
            let mut inside = line.split('"').take(1).flat_map(|inside| inside.split(self.header.delimiter));
            offset(text, line) < LONGEST_ROW
                && !inside.any(|value| matches!(found.parse(value), Ok(Entry::Fleet(_))))
        };
        lines
            .take_while(is_quoted)
            .find(|line| is_odd(line))
            .map_or(first, |last| &text[..offset(text, last) + last.len()])
    }

    /// Reads a row, and says whether it had ships.
    pub(super) fn read(&mut self, row: &str, at: usize, found: &mut Collector<'_>) -> Result<bool, Refusal> {
        let (record, width) = (self.header.record(row), self.header.names.len());
        let mut values: Vec<_> = record.iter().map(unwrapped).collect();
        values.resize(values.len().max(width), "");
        let (before, entry) = (found.fleets.len(), self.entry(&values, at, found));
        // The sum of a column of numbers is no place on the board.
        if (entry.is_err() && values.iter().any(|value| is_among(value, TOTALS)))
            || !found.add(Ok(entry?), at)?
        {
            return Ok(false);
        }
        found.left_out.columns.get_or_insert_with(|| self.header.unknown_names());
        let is_whole = found.fleets.len() > before;
        if let Some(count) = self.header.count.map(|index| values[index]) {
            if values[width..].iter().any(|value| !value.is_empty()) {
                return refuse(
                    at,
                    "this row has more values than the header: write a count with digits alone",
                );
            } else if self.count.is_empty() {
                count.clone_into(&mut self.count);
            } else if !count.is_empty() && count != self.count {
                return refuse(at, format!("this fleet has the counts {} and {count}: give one", self.count));
            }
            if is_whole {
                found.repeat_last(&std::mem::take(&mut self.count), at)?;
            }
        } else if let Some(game) = self.header.game.map(|index| values[index]).filter(|_| is_whole) {
            let number = whole_part(game).replace([',', ' '], "").parse();
            found.games.push((
                number.or_else(|_| refuse(at, format!("{game:?} is not a game number")))?,
                before,
                at,
            ));
        }
        Ok(true)
    }

    /// The fleet in the fleet's columns, or else the ship in a ship's, or else the row as a plain line.
    fn entry(&mut self, values: &[&str], at: usize, found: &mut Collector<'_>) -> Result<Entry, Refusal> {
        let Header { names, roles, fleet, count, .. } = &self.header;
        let field =
            |index: usize| Some(Field { role: roles[index]?, name: &names[index], value: values[index] });
        let fields: Vec<_> = (0..names.len()).filter_map(field).collect();
        let fleet: Vec<_> = fleet.iter().map(|&index| values[index]).collect();
        let locations = fields.iter().filter(|field| field.role.locates()).map(|field| field.value);
        let failure = failed_formula(fleet.iter().copied().chain(locations));
        let entry = match found.parse(&fleet.join("; ")) {
            _ if let Some(cause) = failure => Err(cause),
            Ok(Entry::Fleet(fleet)) => {
                self.check_beside(&fleet, values, at, found).map(|()| Entry::Fleet(fleet))
            }
            // A column headed "fleet" may only number the fleets.
            Ok(Entry::Text) if fields.iter().any(Field::is_location) => {
                let group = fields.iter().filter(|field| matches!(field.role, Role::Group | Role::Fleet));
                let group = group.map(|field| field.value);
                if group.clone().any(|value| !value.is_empty()) && group.clone().ne(&self.group) {
                    found.end_fleet()?;
                    self.group = group.map(str::to_owned).collect();
                }
                columns::ship(&fields, found).map_err(|cause| match &*self.header.unknown_names() {
                    "" => cause,
                    unknown => format!("{cause}; these columns were ignored: {unknown}"),
                })
            }
            // A title such as `Fleets, 2024` passes for a header, and a fleet's commas may lack quotes.
            partial => {
                let others = (0..values.len()).filter(|&index| Some(index) != *count);
                match found.parse(&others.map(|index| values[index]).collect::<Vec<_>>().join("; ")) {
                    whole @ Ok(Entry::Fleet(_) | Entry::Numbered(..)) => whole,
                    whole if matches!(partial, Ok(Entry::Text)) => whole,
                    _ => partial,
                }
            }
        };
        entry.map_err(|cause| Refusal(at, cause))
    }

    /// The columns beside a fleet may hold another, or a count under a name that does not say so.
    fn check_beside(
        &self,
        fleet: &Fleet,
        values: &[&str],
        at: usize,
        found: &mut Collector<'_>,
    ) -> Result<(), String> {
        let header = &self.header;
        for index in (0..values.len()).filter(|index| header.game.is_none() && !header.fleet.contains(index))
        {
            let name = header.names.get(index).map_or("", String::as_str);
            if let Ok(number) = values[index].parse() {
                // R's count() names its column n, and so do people who number their rows.
                let may_count = is_among(name, &["n"]) && header.count.is_none();
                found.numbers.extend(may_count.then_some((number, at)));
            } else if matches!(found.parse(values[index]), Ok(Entry::Fleet(other)) if other != *fleet) {
                return Err(format!("there is a second fleet under {name:?}: give each fleet its own row"));
            }
        }
        Ok(())
    }
}

/// The fault of the first value that a spreadsheet puts where a formula fails, such as `#REF!`, in any language.
pub(super) fn failed_formula<'a>(values: impl Iterator<Item = &'a str>) -> Option<String> {
    let is_code =
        |code: &str| code.ends_with(['!', '?']) && !code.contains(|c: char| c.is_lowercase() || c == ' ');
    let mut codes = values.filter_map(|value| value.strip_prefix('#'));
    let code = codes.find(|code| is_code(code) || matches!(*code, "N/A" | "NV" | "N/D"))?;
    Some(format!("#{code} is a formula that failed: mend it, or delete the row"))
}
