//! JSON and JSON lines: what `replay` writes, and any nesting of fleets, ships, cells or boards.
//!
//! ```text
//! value = board | ships | a list or an object of values
//! board = a string | a list of marks | a list of rows
//! ships = a string | a list of pieces | an object with the keys of a sheet's columns
//! piece = a name, a number, a direction or a cell: "B3", ["B", 3] or {"row": "B", "col": 3}
//! ```

mod value;

use serde_json::value::RawValue;

use self::value::{Member, members, scalar};
use super::{
    LONGEST_ROW, Refusal,
    collector::Collector,
    columns::{self, Field, Role},
    lines::comment,
    marks,
    notation::Written,
    offset,
    tokens::{Token, is_among},
};

/// Each level is scanned again for its members, so this bounds the work.
const MOST_DEPTH: usize = 16;
/// Keys of cells that are not ships.
const SHOTS: &[&str] =
    &["volleys", "shots", "moves", "hits", "misses", "history", "guesses", "attacks", "turns", "sunk"];
const EXAMPLE: &str = r#"write [["A1-A5", "B1-B4", ...], ...]"#;
const RECORDS: &str =
    r#"write [{"fleet": "A1-A5 ...", "count": 2}, ...], as pandas does with orient="records""#;

/// Reads nothing if the text is not JSON.
pub(super) fn read(text: &str, found: &mut Collector<'_>) -> Result<(), Refusal> {
    let Some(first) = text.lines().map(str::trim_start).find(|line| line.starts_with(['[', '{'])) else {
        return Ok(());
    };
    let (before, json) = text.split_at(offset(text, first));
    let json = json.trim_end().trim_end_matches(['`', '\x1a']);
    let values = || serde_json::Deserializer::from_str(json).into_iter::<&RawValue>();
    let inside = json.trim_start_matches(|c: char| c.is_whitespace() || c == '[' || c == '{');
    let has_strings = ["\"", "//", "/*"].iter().any(|start| inside.starts_with(start));
    match before.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("```")) {
        Some(line) if has_strings => {
            let what = if comment(line).is_some() || line.starts_with("/*") { "comment" } else { "text" };
            return Err(Refusal(
                offset(text, line),
                format!("this {what} comes before JSON, which allows none: delete it"),
            ));
        }
        // `[2024] Fleets` is a title, and other languages print their lists much as JSON does.
        None if has_strings || values().take(2).all(|value| value.is_ok()) => {}
        _ => return Ok(()),
    }
    let mut walk = Walk { text, found, has_columns: false };
    for value in values() {
        let value = value.map_err(|error| {
            let lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = before.len() + lines.map(str::len).sum::<usize>();
            let is_comment = comment(text[at..].trim_start()).is_some();
            Refusal(
                at,
                format!("this {}is not valid JSON: {error}", if is_comment { "comment " } else { "" }),
            )
        })?;
        if !walk.value("", value.get(), 0)? {
            walk.found.skip_text(value.get(), offset(text, value.get()));
        }
    }
    walk.found.end_fleet()
}

struct Walk<'a, 'r> {
    text: &'a str,
    found: &'a mut Collector<'r>,
    /// Whether a list of `columns` has said what the numbers beside a fleet are.
    has_columns: bool,
}

impl Walk<'_, '_> {
    /// Reads a value, which has a key unless it is in a list, and says whether it held any ship.
    fn value(&mut self, key: &str, json: &str, depth: usize) -> Result<bool, Refusal> {
        let at = offset(self.text, json);
        let refuse = |cause: &str| Refusal(at, format!("{cause}: {EXAMPLE}"));
        if depth > MOST_DEPTH {
            return Err(refuse(&format!("this is nested over {MOST_DEPTH} deep")));
        }
        let members = members(json).map_err(refuse)?;
        let written = match scalar(json) {
            Some(text) => Some(self.string(key, &text)),
            None if json.len() > LONGEST_ROW => None,
            None if json.starts_with('[') => self.board(&members).or_else(|| self.pieces(key, &members)),
            None => self.object(key, &members),
        };
        let has_ships = match written {
            Some(written) => self.found.add(written, at)?,
            None => self.members(&members, depth)?,
        };
        if has_ships { Ok(true) } else { self.found.idle(at).and(Ok(false)) }
    }

    fn members(&mut self, members: &[Member<'_>], depth: usize) -> Result<bool, Refusal> {
        let (before, mut has_ships, mut count, mut empty) = (self.found.len(), false, None, Vec::new());
        for (key, json) in members {
            if !key.is_empty() && Role::of(key) == Some(Role::Count) {
                count = Some(json);
            } else if key == "columns" && json.starts_with('[') {
                self.has_columns = true;
                count =
                    json.split('"').any(|name| Role::of(name) == Some(Role::Count)).then_some(json).or(count);
            } else if json.parse::<f64>().is_ok() && matches!(self.found.parse(key), Ok(Written::Fleet(_))) {
                return Err(Refusal(
                    offset(self.text, json),
                    format!("a fleet is the key of a number: {RECORDS}"),
                ));
            } else if !is_among(key, SHOTS) {
                let held_ships = self.value(key, json, depth + 1)?;
                has_ships |= held_ships;
                empty.extend((!held_ships && key.is_empty()).then_some(json));
            }
        }
        if has_ships {
            self.found.end_fleet()?;
            if let Some(counts) = count.filter(|json| json.starts_with(['[', '{'])) {
                let cause = format!("these counts are apart from their fleets: {RECORDS}");
                return Err(Refusal(offset(self.text, counts), cause));
            }
            let is_row = self.found.len() == before + 1 && !self.has_columns;
            for json in empty {
                let at = offset(self.text, json);
                self.found
                    .doubts
                    .numbers
                    .extend(json.parse().ok().filter(|_| is_row).map(|number| (number, at)));
                self.found.skip_text(json, at);
            }
        }
        // Beside a list of fleets, a count only says how many there are.
        if let Some(count) = count.filter(|_| self.found.len() == before + 1) {
            self.found.repeat_last(count.trim_matches('"'), offset(self.text, count))?;
        }
        Ok(has_ships)
    }

    fn string(&self, key: &str, text: &str) -> Result<Written, String> {
        let rules = self.found.rules;
        if let Some(marks) =
            (text.len() <= LONGEST_ROW).then(|| marks::whole_board(text, rules.board())).flatten()
        {
            return marks::fleet(&marks, rules).map(Written::Fleet);
        }
        // Under another key, a lone cell is a remark or a shot.
        let is_expected =
            key.is_empty() || rules.kind_named(key).is_some() || Role::of(key) == Some(Role::Fleet);
        if is_expected || !self.is_piece(text) { self.named(key, text) } else { Ok(Written::Text) }
    }

    /// Reads ships, with their key if that is a ship's name.
    fn named(&self, key: &str, text: &str) -> Result<Written, String> {
        let is_name =
            !key.is_empty() && self.found.tokens(key).iter().any(|token| matches!(token, Token::Name(_)));
        let is_length = !key.is_empty() && self.found.rules.kind_named(key).is_some();
        match self.found.parse(text) {
            fleet @ Ok(Written::Fleet(_)) => fleet,
            _ if is_name => self.found.parse(&format!("{}: {text}", key.replace(char::is_numeric, ""))),
            _ if is_length => self.found.parse(&format!("({key}) {text}")),
            written => written,
        }
    }

    /// Whether a text is less than a ship with two ends or a direction.
    fn is_piece(&self, text: &str) -> bool {
        let is_part = |token: &&Token<'_>| matches!(token, Token::Cell(_) | Token::Direction(_));
        text.len() > LONGEST_ROW || self.found.tokens(text).iter().filter(is_part).count() < 2
    }

    /// A list of marks, or of rows that are strings or lists.
    fn board(&self, items: &[Member<'_>]) -> Option<Result<Written, String>> {
        let (rules, board) = (self.found.rules, self.found.rules.board());
        let mut texts = Vec::new();
        let is_flat = items.len() == board.area() && items.len() != board.rows();
        for (_, json) in Some(items).filter(|_| is_flat || items.len() == board.rows())? {
            match scalar(json) {
                Some(text) => texts.push(text),
                None => {
                    let row = members(json).ok().filter(|row| row.len() == board.columns())?;
                    row.into_iter().try_for_each(|(_, json)| scalar(json).map(|text| texts.push(text)))?;
                }
            }
        }
        let (mut all, mut row) = (Vec::with_capacity(board.area()), Vec::new());
        for text in &texts {
            if texts.len() == board.area() {
                all.push(text.trim());
            } else {
                marks::row(text, board.columns(), false, &mut row)?;
                all.append(&mut row);
            }
        }
        // `A1-A3` is as wide as a row of five.
        let is_board = all.len() == board.area()
            && marks::has_water(&all, board)
            && (texts.len() == board.area() || !texts.iter().all(|text| self.found.has_ships(text)));
        is_board.then(|| marks::fleet(&all, rules).map(Written::Fleet))
    }

    /// A list such as `["Carrier", "A1", "H"]` or `[[0, 0], [0, 1]]` is a line of text in pieces.
    fn pieces(&self, key: &str, items: &[Member<'_>]) -> Option<Result<Written, String>> {
        let mut line = String::new();
        for (_, json) in items {
            match scalar(json) {
                Some(text) if self.is_piece(&text) => line.extend([&text, " "]),
                None if is_pair(json) => line.extend(["(", json.trim_matches(['[', ']']), ") "]),
                _ => return self.cell_objects(key, items),
            }
        }
        Some(self.named(key, &line.replace(['\n', '\t'], " ")))
    }

    /// A ship as a list of objects that are each a cell.
    fn cell_objects(&self, key: &str, items: &[Member<'_>]) -> Option<Result<Written, String>> {
        let mut all = vec![("name".into(), key)];
        for (_, json) in items {
            all.extend(coordinates(json)?);
        }
        self.object("", &all)
    }

    /// An object that says where one ship is.
    fn object(&self, key: &str, members: &[Member<'_>]) -> Option<Result<Written, String>> {
        let mut values = vec![(Role::Name, "name".into(), key.into())];
        for (name, json) in members {
            let Some(role) = Role::of(name) else { continue };
            match scalar(json) {
                Some(text) if role == Role::Fleet && self.found.has_ships(&text) => return None,
                Some(text) => values.push((role, name.clone(), text)),
                None if role == Role::Cells => {
                    let items = value::members(json).ok()?;
                    let cells = coordinates(json).map(|cell| vec![cell]);
                    match cells.or_else(|| items.iter().map(|(_, item)| coordinates(item)).collect()) {
                        Some(cells) => values.extend(
                            (cells.into_iter().flatten())
                                .filter_map(|(name, json)| Some((Role::of(&name)?, name, scalar(json)?))),
                        ),
                        None if json.starts_with('[')
                            && items.iter().all(|(_, it)| {
                                is_pair(it) || scalar(it).is_some_and(|it| self.is_piece(&it))
                            }) =>
                        {
                            values.push((role, name.clone(), json.replace(['\n', '\t'], " ").into()));
                        }
                        None => return None,
                    }
                }
                // It holds ships, and is not one.
                None if role == Role::Fleet || role.locates() => return None,
                None => {}
            }
        }
        let fields: Vec<_> =
            values.iter().map(|(role, name, value)| Field { role: *role, name, value }).collect();
        let is_located = |field: &Field<'_>| match field.role {
            Role::Cells => {
                self.found.has_ships(field.value) || field.value.contains(',') && field.is_location()
            }
            _ => field.is_location(),
        };
        let is_fleet = |field: &Field<'_>| {
            field.role == Role::Cells && matches!(self.found.parse(field.value), Ok(Written::Fleet(_)))
        };
        (fields.iter().any(is_located) && !fields.iter().any(is_fleet))
            .then(|| columns::ship(&fields, self.found))
    }
}

/// Whether a value is a list such as `["B", 3]` or `[1, 2]`.
fn is_pair(json: &str) -> bool {
    let inside = json.strip_prefix('[').and_then(|json| json.strip_suffix(']')?.split_once(','));
    let is_number = |text: &str| text.trim().trim_matches('"').parse::<u8>().is_ok();
    inside.is_some_and(|(first, second)| (is_number(first) || first.trim().len() == 3) && is_number(second))
}

/// The row and the column of an object that is one cell.
fn coordinates(json: &str) -> Option<Vec<Member<'_>>> {
    let mut known = members(json).ok().filter(|_| json.starts_with('{'))?;
    known.retain(|(key, _)| Role::of(key).is_some());
    let is_coordinate = |(key, _): &Member<'_>| Role::of(key).is_some_and(Role::is_coordinate);
    (known.len() == 2 && known.iter().all(is_coordinate)).then_some(known)
}
