//! The rows under a header: a fleet or a ship in each.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};
use gunnery_engine::{Fleet, Rules};

use super::{
    Refusal,
    collector::{Collector, whole_part},
    columns::{self, Field, Role},
    marks,
    notation::Written,
    tokens::is_among,
};

pub(super) const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
const TOTALS: &[&str] = &["total", "totals", "subtotal", "grand total", "sum", "average", "mean"];

pub(super) struct Sheet {
    delimiter: char,
    /// It is given one row at a time, since titles and comments may lie between them.
    reader: Reader<Cursor<String>>,
    names: Vec<String>,
    roles: Vec<Option<Role>>,
    /// The column of each ship in the rules' order, or the one of the whole fleet.
    fleet: Vec<usize>,
    /// The column of game numbers, if the sheet is a `games.csv`.
    game: Option<usize>,
    /// What the rows of the fleet in hand have in common, and its count.
    group: Vec<String>,
    count: String,
}

impl Sheet {
    /// The sheet that a line heads, if it names a column that holds ships or their count.
    pub(super) fn from_header(line: &str, rules: &Rules) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(|&it| line.matches(it).count())?;
        let names: Vec<_> = line.split(delimiter).map(|name| name.trim_matches(is_wrapping)).collect();
        let is_known = |name: &&str| Role::of(name).is_some() || rules.kind_named(name).is_some();
        // A reader is costly to build, and most text is no header.
        if names.iter().filter(|name| !name.is_empty()).count() < 2 || !names.iter().any(is_known) {
            return None;
        }
        let mut builder = ReaderBuilder::new();
        let mut reader = builder
            .delimiter(delimiter as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::default());
        let names = record(&mut reader, line, delimiter);
        let names: Vec<_> = names.iter().map(|name| name.trim_matches(is_wrapping).to_owned()).collect();
        let roles: Vec<_> = names.iter().map(|name| Role::of(name)).collect();
        let column = |name: &str| names.iter().position(|other| other.eq_ignore_ascii_case(name));
        let mut fleet = Vec::new();
        for &kind in rules.ships() {
            let is_free =
                |index: &usize| !fleet.contains(index) && rules.kind_named(&names[*index]) == Some(kind);
            fleet.extend((0..names.len()).find(is_free));
        }
        if fleet.len() < rules.ships().len() {
            fleet = column("fleet")
                .or(roles.iter().position(|&it| it == Some(Role::Fleet)))
                .into_iter()
                .collect();
        }
        let has_count = roles.contains(&Some(Role::Count));
        let game = column("strategy").and(column("game")).filter(|_| !has_count);
        let (group, count) = Default::default();
        (!fleet.is_empty() || has_count || roles.iter().flatten().any(|role| role.locates()))
            .then_some(Self { delimiter, reader, names, roles, fleet, game, group, count })
    }

    /// Whether a line has a field for each column.
    pub(super) fn is_whole_row(&self, line: &str) -> bool {
        line.split(self.delimiter).count() >= self.names.len()
    }

    /// Reads a row, and says whether it had ships.
    pub(super) fn read(&mut self, row: &str, at: usize, found: &mut Collector<'_>) -> Result<bool, Refusal> {
        let record = record(&mut self.reader, row, self.delimiter);
        let value = |index: usize| record.get(index).unwrap_or_default().trim_matches(is_wrapping);
        let field = |index: usize| {
            Some(Field { role: self.roles[index]?, name: &self.names[index], value: value(index) })
        };
        let fields: Vec<_> = (0..self.names.len()).filter_map(field).collect();
        let count = self.roles.iter().position(|&role| role == Some(Role::Count));
        let fleet = self.fleet.iter().map(|&index| value(index)).collect::<Vec<_>>().join("; ");
        let locations = fields.iter().filter(|field| field.role.locates()).map(|field| field.value);
        refuse_failed_formula(self.fleet.iter().map(|&index| value(index)).chain(locations), at)?;

        // Pairs of numbers with no quotes round them would make more fields.
        if let Some(index) = count.filter(|_| record.len() == self.names.len() + 1)
            && [index, index + 1].iter().all(|&index| value(index).parse::<u64>().is_ok())
        {
            let count = format!("{}{}{}", value(index), self.delimiter, value(index + 1));
            return Err(Refusal(
                at,
                format!("the count {count:?} is in two columns: write it with digits alone"),
            ));
        }
        let board =
            || (0..record.len()).find_map(|index| marks::whole_board(value(index), found.rules.board()));

        let written = match found.parse(&fleet) {
            Ok(Written::Fleet(fleet)) => {
                self.check_other_columns(&record, &fleet, at, found)?;
                Ok(Written::Fleet(fleet))
            }
            // A column headed "fleet" may only number the fleets.
            Ok(Written::Text) if fields.iter().any(Field::is_location) => {
                let group = fields.iter().filter(|field| matches!(field.role, Role::Group | Role::Fleet));
                let group = group.map(|field| field.value);
                if group.clone().any(|value| !value.is_empty()) && group.clone().ne(&self.group) {
                    found.end_fleet()?;
                    self.group = group.map(str::to_owned).collect();
                }
                columns::ship(&fields, found).map_err(|cause| self.with_unknown_columns(cause, &fields))
            }
            // The header has not said where the ships are, or their commas have spread them over several columns.
            partial => {
                let others = (0..record.len()).filter(|&index| Some(index) != count).map(value);
                match found.parse(&others.collect::<Vec<_>>().join("; ")) {
                    whole @ Ok(Written::Fleet(_)) => whole,
                    whole if matches!(partial, Ok(Written::Text)) => {
                        board().map_or(whole, |marks| marks::fleet(&marks, found.rules).map(Written::Fleet))
                    }
                    _ => partial,
                }
            }
        };
        // The sum of a column of numbers is no place on the board.
        let is_total = || record.iter().any(|value| is_among(value.trim_matches([' ', ':', '*']), TOTALS));
        let written = written.or_else(|cause| if is_total() { Ok(Written::Text) } else { Err(cause) });
        let before = found.len();
        if !found.add(written, at)? {
            return Ok(false);
        }
        match count.map(value) {
            Some(count) if self.count.is_empty() => count.clone_into(&mut self.count),
            Some(count) if !count.is_empty() && count != self.count => {
                return Err(Refusal(
                    at,
                    format!("this fleet has the counts {} and {count}: give one", self.count),
                ));
            }
            _ => {}
        }
        if found.len() > before && count.is_some() {
            found.repeat_last(&std::mem::take(&mut self.count), at)?;
        } else if let Some(game) = self.game.map(value).filter(|_| found.len() > before) {
            let number = whole_part(game).replace([',', ' '], "").parse();
            found.number_last(number.map_err(|_| Refusal(at, format!("{game:?} is not a game number")))?, at);
        }
        Ok(true)
    }

    /// The columns beside a fleet may hold another, or a count under a name that does not say so.
    fn check_other_columns(
        &self,
        record: &StringRecord,
        fleet: &Fleet,
        at: usize,
        found: &mut Collector<'_>,
    ) -> Result<(), Refusal> {
        if self.game.is_some() {
            return Ok(());
        }
        found.ignored.get_or_insert_with(|| self.unknown_columns());
        for (index, value) in record.iter().enumerate().filter(|(index, _)| !self.fleet.contains(index)) {
            let name = self.names.get(index).map_or("", String::as_str);
            if let Ok(number) = value.trim().parse() {
                // R's count() names its column n, and so do people who number their rows.
                let may_count = is_among(name, &["n"]) && !self.roles.contains(&Some(Role::Count));
                found.doubts.numbers.extend(may_count.then_some((number, at)));
            } else if matches!(found.parse(value), Ok(Written::Fleet(other)) if other != *fleet) {
                let cause = format!(
                    "there is a second fleet under {name:?}: give each fleet its own row, or delete that column"
                );
                return Err(Refusal(at, cause));
            }
        }
        Ok(())
    }

    fn unknown_columns(&self) -> String {
        let is_unknown = |index: &usize| self.roles[*index].is_none() && !self.fleet.contains(index);
        let names = (0..self.names.len()).filter(is_unknown).map(|index| &self.names[index]);
        names.filter(|name| !name.is_empty()).map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
    }

    /// A ship that lacks a part may have it in a column that was ignored.
    fn with_unknown_columns(&self, cause: String, fields: &[Field<'_>]) -> String {
        let unknown = self.unknown_columns();
        if unknown.is_empty() || fields.iter().any(|field| field.role == Role::Direction) {
            return cause;
        }
        format!(
            "{cause}; these columns were ignored: {unknown}. Name one ship, length, end or direction if it is that"
        )
    }
}

/// What may stand round a value: spaces, quotes, and the emphasis of markdown.
fn is_wrapping(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '*' | '`')
}

fn record(reader: &mut Reader<Cursor<String>>, row: &str, delimiter: char) -> StringRecord {
    // People type a space after a comma, and then a quote would not open a field.
    *reader.get_mut().get_mut() = match row.contains(" \"") {
        true => row.replace(&format!("{delimiter} \""), &format!("{delimiter}\"")),
        false => row.to_owned(),
    };
    let mut fields = StringRecord::with_capacity(row.len(), 8);
    let read =
        reader.seek_raw(SeekFrom::Start(0), Position::new()).and_then(|()| reader.read_record(&mut fields));
    read.expect("rows of any length can be read from a string");
    fields
}

/// Whether a value is what a spreadsheet puts where a formula fails, such as `#REF!`, in any language.
pub(super) fn is_failed_formula(value: &str) -> bool {
    let is_code =
        |code: &str| code.ends_with(['!', '?']) && !code.contains(|c: char| c.is_lowercase() || c == ' ');
    value.strip_prefix('#').is_some_and(|code| is_code(code) || matches!(code, "N/A" | "NV" | "N/D"))
}

pub(super) fn refuse_failed_formula<'a>(
    mut values: impl Iterator<Item = &'a str>,
    at: usize,
) -> Result<(), Refusal> {
    match values.find(|value| is_failed_formula(value)) {
        Some(value) => {
            Err(Refusal(at, format!("{value} is a formula that failed: mend it, or delete the row")))
        }
        None => Ok(()),
    }
}
