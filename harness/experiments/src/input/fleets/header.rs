//! The header of a sheet: which column holds what, and how a row is cut into values.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};
use gunnery_engine::Rules;

use super::columns::Role;

pub(super) const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

pub(super) struct Header {
    pub(super) delimiter: char,
    pub(super) names: Vec<String>,
    pub(super) roles: Vec<Option<Role>>,
    /// The column of each ship in the rules' order, or the one of the whole fleet.
    pub(super) fleet: Vec<usize>,
    pub(super) count: Option<usize>,
    /// The column of game numbers, if the sheet is a `games.csv`.
    pub(super) game: Option<usize>,
    /// It is given one row at a time, since titles and comments may lie between them.
    reader: Reader<Cursor<String>>,
}

impl Header {
    /// A line is a header if it has two names or more, and one is for ships or their count.
    pub(super) fn read(line: &str, rules: &Rules) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(|&it| line.matches(it).count())?;
        let names = || line.split(delimiter).map(unwrapped).filter(|name| !name.is_empty());
        let is_known = |name| Role::of(name).is_some() || rules.kind_named(name).is_some();
        // A reader is costly to build, and most text is no header.
        if names().count() < 2 || !names().any(is_known) {
            return None;
        }
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
        let mut reader = builder.from_reader(Cursor::default());
        let names: Vec<_> =
            record(&mut reader, line, delimiter).iter().map(|it| unwrapped(it).to_owned()).collect();
        let roles: Vec<_> = names.iter().map(|name| Role::of(name)).collect();
        let named = |name: &str| names.iter().position(|other| other.eq_ignore_ascii_case(name));
        let with_role = |role| roles.iter().position(|&it| it == Some(role));
        let fleet =
            ship_columns(&names, rules).unwrap_or(Vec::from_iter(named("fleet").or(with_role(Role::Fleet))));
        let count = with_role(Role::Count);
        let game = named("strategy").and(named("game")).filter(|_| count.is_none());
        (!fleet.is_empty() || count.is_some() || roles.iter().flatten().any(|role| role.locates()))
            .then_some(Self { delimiter, names, roles, fleet, count, game, reader })
    }

    pub(super) fn record(&mut self, row: &str) -> StringRecord {
        record(&mut self.reader, row, self.delimiter)
    }

    /// The names of the columns that are not read, for the user. Those of a `games.csv` are no surprise.
    pub(super) fn unknown_names(&self) -> String {
        let is_unknown = |index: &usize| self.roles[*index].is_none() && !self.fleet.contains(index);
        let names = (0..self.names.len()).filter(is_unknown).map(|index| &self.names[index]);
        let names = names.filter(|name| !name.is_empty() && self.game.is_none());
        names.map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
    }
}

/// The column that is named for each ship of the rules, if all have one.
fn ship_columns(names: &[String], rules: &Rules) -> Option<Vec<usize>> {
    let mut kinds: Vec<_> = names.iter().map(|name| rules.kind_named(name)).collect();
    let take = |&kind| kinds.iter().position(|&it| it == Some(kind)).inspect(|&index| kinds[index] = None);
    rules.ships().iter().map(take).collect()
}

/// A value without spaces, quotes, and the emphasis of markdown.
pub(super) fn unwrapped(value: &str) -> &str {
    value.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '*' | '`'))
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
