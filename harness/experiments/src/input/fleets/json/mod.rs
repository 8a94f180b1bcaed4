//! JSON and JSON lines: what `replay` writes, and any nesting of fleets, ships or boards.
//!
//! ```text
//! value = board | line | ship | a list or an object of values
//! board = a list of marks | a list of rows
//! line  = a string | a list of pieces, such as ["Carrier", "A1", "H"] or [[0, 0], [0, 4]]
//! ship  = an object with the keys of a sheet's columns | a list of objects that are each a cell
//! ```

mod value;

use std::borrow::Cow;

use gunnery_engine::Fleet;
use serde_json::{Deserializer, value::RawValue};

use self::value::{Member, members, scalar};
use super::{
    LONGEST_ROW, Refusal,
    collector::Collector,
    columns::{self, Field, Role},
    drawn,
    line_kinds::comment,
    notation::Entry,
    offset, refuse,
    tokens::{Token, count, is_among},
};

/// Each level is scanned again for its members, so this bounds the work.
const MOST_DEPTH: usize = 16;
/// Keys of cells that are not ships.
const SHOTS: &[&str] =
    &["volleys", "shots", "moves", "hits", "misses", "history", "guesses", "attacks", "turns", "sunk"];
const RECORDS: &str =
    r#"write [{"fleet": "A1-A5 ...", "count": 2}, ...], as pandas does with orient="records""#;

/// The first line that opens with a bracket tells. `[2024]`, the row `[0, 1, 1]` and Python's `['A1']` are not JSON.
pub(super) fn is_json(text: &str) -> bool {
    let Some(line) = text.lines().find(|line| line.trim_start().starts_with(['[', '{'])) else {
        return false;
    };
    let text = &text[offset(text, line)..];
    let inside = text.trim_start_matches(|c: char| c.is_whitespace() || c == '[' || c == '{');
    let first = || Deserializer::from_str(text).into_iter::<&RawValue>().next()?.ok();
    inside.starts_with(['"', '/']) || first().is_some_and(|it| it.get()[1..].contains(['[', '{', '\n']))
}

pub(super) fn read(text: &str, found: &mut Collector<'_>) -> Result<(), Refusal> {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("```"));
    let start = first.map_or(0, |line| offset(text, line));
    let json = text[start..].trim_end().trim_end_matches(['`', '\x1a']);
    let kind =
        |line: &str| if comment(line).is_some() || line.starts_with("/*") { "comment" } else { "text" };
    if !json.starts_with(['[', '{']) {
        return refuse(start, format!("this {} comes before JSON, which allows none: delete it", kind(json)));
    }
    let mut walk = Walk { text, found, has_columns: false, stray_cell: None };
    for value in Deserializer::from_str(json).into_iter::<&RawValue>() {
        let value = value.map_err(|error| {
            let line = json.lines().take(error.line()).last().unwrap_or(json);
            Refusal(offset(text, line), format!("this {} is not valid JSON: {error}", kind(line.trim())))
        })?;
        walk.value("", value.get(), 0)?;
    }
    walk.stray_cell.filter(|_| walk.found.fleets.is_empty()).map_or(Ok(()), Err)
}

struct Walk<'a, 'r> {
    text: &'a str,
    found: &'a mut Collector<'r>,
    /// Whether a list of `columns` has said what the numbers beside a fleet are.
    has_columns: bool,
    /// The first cell under an unknown key, which is the fault if the file has no fleet.
    stray_cell: Option<Refusal>,
}

impl Walk<'_, '_> {
    /// Reads a value, which has a key unless it is in a list, and says whether it held any ship.
    fn value(&mut self, key: &str, json: &str, depth: usize) -> Result<bool, Refusal> {
        let at = offset(self.text, json);
        if depth > MOST_DEPTH {
            return refuse(at, format!("this is nested over {MOST_DEPTH} deep: {RECORDS}"));
        }
        let members = members(json).or_else(|cause| refuse(at, cause))?;
        let has_ships = if let Some(text) = scalar(json) {
            self.read_line(key, &text, at)?
        } else if json.len() > LONGEST_ROW {
            self.read_members(&members, depth)?
        } else if let Some(board) = self.board(json, &members) {
            self.found.add(board.map(Entry::Fleet), at)?
        } else if json.starts_with('[') && members.iter().all(|(_, item)| self.is_piece(item)) {
            self.read_line(key, &flat(json), at)?
        } else if let Some(ship) = self.ship(key, json, &members) {
            self.found.add(ship, at)?
        } else {
            self.read_members(&members, depth)?
        };
        if has_ships { Ok(true) } else { self.found.idle(at).and(Ok(false)) }
    }

    fn read_line(&mut self, key: &str, line: &str, at: usize) -> Result<bool, Refusal> {
        let notation = self.found.notation;
        let is_name = |token: &Token<'_>| matches!(token, Token::Name(_));
        let is_ship = !key.is_empty()
            && (notation.rules.kind_named(key).is_some() || notation.tokens(key).iter().any(is_name));
        let is_expected =
            key.is_empty() || is_ship || matches!(Role::of(key), Some(Role::Fleet | Role::Cells));
        let entry = match self.found.parse(line) {
            entry @ Ok(Entry::Fleet(_) | Entry::Numbered(..) | Entry::Text) => entry,
            // Under another key, a lone cell is a remark or a shot.
            _ if !is_expected && (line.len() > LONGEST_ROW || self.is_less_than_a_ship(line)) => {
                let cause = || format!("the key {key:?} is unknown: name a ship's cells start, end or cells");
                self.stray_cell.get_or_insert_with(|| Refusal(at, cause()));
                Ok(Entry::Text)
            }
            _ if is_ship => {
                let fields = [(Role::Name, key), (Role::Cells, line)];
                columns::ship(&fields.map(|(role, value)| Field { role, name: key, value }), self.found)
            }
            entry => entry,
        };
        let has_ships = self.found.add(entry, at)?;
        if !has_ships && is_expected && line.parse::<f64>().is_err() {
            self.found.skip_text(line, at)?;
        }
        Ok(has_ships)
    }

    fn read_members(&mut self, members: &[Member<'_>], depth: usize) -> Result<bool, Refusal> {
        let (before, mut has_ships, mut count) = (self.found.fleets.len(), false, None);
        let is_count = |name: &str| !name.is_empty() && Role::of(name) == Some(Role::Count);
        for &(ref key, json) in members {
            if key == "columns" && json.starts_with('[') {
                self.has_columns = true;
                count = json.split('"').any(is_count).then_some(json).or(count);
            } else if is_count(key) {
                count = Some(json);
            } else if json.parse::<f64>().is_ok() && matches!(self.found.parse(key), Ok(Entry::Fleet(_))) {
                return refuse(offset(self.text, json), format!("a fleet is the key of a number: {RECORDS}"));
            } else if !is_among(key, SHOTS) {
                has_ships |= self.value(key, json, depth + 1)?;
            }
        }
        if !has_ships {
            return Ok(false);
        }
        self.found.end_fleet()?;
        // Beside a list of fleets, a count only says how many there are.
        let is_one_fleet = self.found.fleets.len() == before + 1;
        match count.map(|json| (scalar(json), offset(self.text, json))) {
            Some((None, at)) => {
                return refuse(at, format!("these counts are apart from their fleets: {RECORDS}"));
            }
            Some((Some(count), at)) if is_one_fleet => self.found.repeat_last(&count, at)?,
            _ => {}
        }
        for (_, json) in members.iter().filter(|(key, _)| key.is_empty() && is_one_fleet && !self.has_columns)
        {
            self.found.numbers.extend(json.parse().map(|number| (number, offset(self.text, json))));
        }
        Ok(true)
    }

    fn board(&self, json: &str, items: &[Member<'_>]) -> Option<Result<Fleet, String>> {
        let (notation, board) = (self.found.notation, self.found.notation.rules.board());
        let rows = items.iter().map(|&(_, row)| scalar(row).unwrap_or(row.into()));
        let (rows, width) = match json.starts_with('[').then_some(items.len())? {
            count if count == board.rows() => (rows.collect(), board.columns()),
            count if count == board.area() => (vec![json.into()], count),
            _ => return None,
        };
        // `A1-A3` is as wide as a row of five.
        let is_ships = rows.iter().all(|row| notation.has_ships(row));
        drawn::board::from_parts(rows.iter().filter(|_| !is_ships).map(|row| &**row), width, notation.rules)
    }

    /// Whether a value is a name, a number, a direction, or a cell such as `"B3"` or `["B", 3]`.
    fn is_piece(&self, json: &str) -> bool {
        let is_pair =
            || json.starts_with('[') && json.matches(',').count() == 1 && !json[1..].contains(['[', '{']);
        let is_board = |text: &str| drawn::board::on_one_line(text, self.found.notation.rules).is_some();
        let text = scalar(json).or_else(|| is_pair().then(|| json.into()));
        text.is_some_and(|text| self.is_less_than_a_ship(&text) && !is_board(&text))
    }

    fn is_less_than_a_ship(&self, text: &str) -> bool {
        count(&self.found.notation.tokens(text), Token::is_place) < 2
    }

    /// The ship that an object or a list of cells is, unless it only holds ships.
    fn ship(&self, key: &str, json: &str, members: &[Member<'_>]) -> Option<Result<Entry, String>> {
        let mut values = Vec::new();
        gather(members, json.starts_with('['), &mut values)?;
        let mut fields = vec![Field { role: Role::Name, name: "name", value: key }];
        fields.extend(values.iter().map(|(role, name, value)| Field { role: *role, name, value }));
        let is_fleet = |field: &Field<'_>| {
            matches!(field.role, Role::Fleet | Role::Cells)
                && matches!(self.found.parse(field.value), Ok(Entry::Fleet(_)))
        };
        (fields.iter().any(Field::is_location) && !fields.iter().any(is_fleet))
            .then(|| columns::ship(&fields, self.found))
    }
}

/// The parts of a [`Field`].
type Value<'a> = (Role, Cow<'a, str>, Cow<'a, str>);

/// Adds the values of one ship. Gives `None` for members that are more than that.
fn gather<'a>(members: &[Member<'a>], are_cells: bool, values: &mut Vec<Value<'a>>) -> Option<()> {
    for (name, json) in members {
        match (Role::of(name), scalar(json)) {
            (Some(role), _) if are_cells && !role.is_coordinate() => return None,
            (Some(role), Some(text)) => values.push((role, name.clone(), text)),
            (Some(Role::Fleet), None) => return None,
            (Some(role @ (Role::Cells | Role::Head)), None) if !json.contains('{') => {
                values.push((role, name.clone(), flat(json)))
            }
            (Some(Role::Cells), None) => gather(&value::members(json).ok()?, true, values)?,
            (None, _) if name.is_empty() && json.rfind('{') == Some(0) => {
                gather(&value::members(json).ok()?, true, values)?
            }
            _ if name.is_empty() => return None,
            _ => {}
        }
    }
    Some(())
}

/// A list as a line of text, in which its layout parts nothing.
fn flat(json: &str) -> Cow<'_, str> {
    json.replace(['\n', '\t'], " ").into()
}
