//! JSON and JSON lines: what `replay` writes, and any nesting of fleets, ships, cells or boards.

use std::fmt;

use gunnery_engine::Rules;
use serde::{
    Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Value, value::RawValue};

use super::{
    Refusal,
    collector::{FleetCollector, Skip},
    column_roles::{Role, ship_text},
    drawn::whole_board,
    marks, offset,
    skipping::{count_cells, may_be_ships},
    tokens::{cell, is_among},
};

/// Larger values are walked without being built, which would take thirty times their size.
const MOST_BUILT: usize = 1 << 15;
const MOST_DEPTH: usize = 16;
/// The most values between two fleets.
const MOST_IDLE: usize = 100_000;
/// Keys of cells that are not ships.
const SHOTS: &str = "volleys shots moves hits misses history guesses attacks turns sunk";

/// The text within any fence of markdown.
fn unfenced(text: &str) -> &str {
    let inside =
        text.trim().strip_prefix("```").and_then(|rest| rest.split_once('\n')?.1.strip_suffix("```"));
    inside.unwrap_or(text).trim()
}

pub(super) fn is_json(text: &str) -> bool {
    let text = unfenced(text);
    let inside = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '[' | '{'));
    // `[2024] Fleets` is a title.
    let is_valid = || {
        serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().take(2).all(|value| value.is_ok())
    };
    text.starts_with(['[', '{']) && (inside.starts_with('"') || is_valid())
}

pub(super) fn read(text: &str, found: &mut FleetCollector<'_>) -> Result<(), Refusal> {
    let json = unfenced(text);
    let mut walk = Walk { text, found, idle: 0 };
    for value in serde_json::Deserializer::from_str(json).into_iter::<&RawValue>() {
        let value = value.map_err(|error| {
            let at =
                json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum::<usize>();
            Refusal(offset(text, json) + at, format!("this is not valid JSON: {error}"))
        })?;
        if !walk.value("", value.get(), 0)? {
            walk.found.skip(Skip::Text, offset(text, value.get()));
        }
    }
    walk.found.end_fleet()
}

struct Walk<'a, 'r> {
    text: &'a str,
    found: &'a mut FleetCollector<'r>,
    idle: usize,
}

impl Walk<'_, '_> {
    /// Reads a value, which has a key unless it is in a list, and says whether it held any ship.
    fn value(&mut self, key: &str, json: &str, depth: usize) -> Result<bool, Refusal> {
        let (at, rules) = (offset(self.text, json), self.found.rules);
        self.idle += 1;
        if depth > MOST_DEPTH || self.idle > MOST_IDLE {
            return Err(Refusal(
                at,
                r#"this JSON is no list of fleets: write [["A1-A5", "B1-B4", ...], ...]"#.to_owned(),
            ));
        }
        let value = (json.len() <= MOST_BUILT).then(|| serde_json::from_str::<Value>(json).ok()).flatten();
        if let Some(marks) = value.as_ref().and_then(|value| board(value, rules)) {
            let marks: Vec<_> = marks.iter().map(String::as_str).collect();
            self.found.add(&marks::fleet(&marks, rules).map_err(|cause| Refusal(at, cause))?)?;
        } else if let Some(ships) = value.as_ref().and_then(|value| ships(key, value, rules)) {
            self.found.read(&ships, at)?;
        } else {
            return if json.starts_with(['[', '{']) { self.children(json, depth) } else { Ok(false) };
        }
        self.idle = 0;
        Ok(true)
    }

    fn children(&mut self, json: &str, depth: usize) -> Result<bool, Refusal> {
        let (before, mut has_ships, mut count, mut empty) = (self.found.len(), false, None, Vec::new());
        for_each_child(json, |key, child| {
            if Role::of(key) == Some(Role::Count) {
                count = Some(child);
            } else if !is_among(key, SHOTS) {
                let held_ships = self.value(key, child, depth + 1)?;
                has_ships |= held_ships;
                empty.extend((!held_ships && key.is_empty() && empty.len() < MOST_IDLE).then_some(child));
            }
            Ok(())
        })?;
        if has_ships {
            self.found.end_fleet()?;
            empty.into_iter().for_each(|child| self.found.skip(Skip::Text, offset(self.text, child)));
        }
        // Beside a list of fleets, a count only says how many there are.
        if let Some(count) = count.filter(|_| self.found.len() == before + 1) {
            self.found.repeat_last(count.trim_matches('"'), offset(self.text, count))?;
        }
        Ok(has_ships)
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Array(_) | Value::Object(_) => None,
        Value::Null => Some(String::new()),
        other => Some(other.to_string()),
    }
}

/// The marks of a board: rows of values, rows as strings, or all of it in one list or string.
fn board(value: &Value, rules: &Rules) -> Option<Vec<String>> {
    let board = rules.board();
    let owned = |marks: Vec<&str>| marks.into_iter().map(str::to_owned).collect();
    let row = |value: &Value, width: usize| match value {
        Value::String(line) => marks::row(line, width).map(|row| owned(row.marks)),
        _ => value
            .as_array()
            .filter(|marks| marks.len() == width)?
            .iter()
            .map(scalar)
            .collect::<Option<Vec<_>>>(),
    };
    let marks: Vec<String> = match value {
        Value::String(line) if line.len() >= board.area() => owned(whole_board(line, board)?),
        Value::Array(rows) if rows.len() == board.rows() => {
            rows.iter().map(|value| row(value, board.columns())).collect::<Option<Vec<_>>>()?.concat()
        }
        Value::Array(_) => row(value, board.area())?,
        _ => return None,
    };
    // Cells and sentences can come in a board's numbers too, but they do not repeat as water does.
    let repeats = |mark: &String| marks.iter().filter(|other| *other == mark).count();
    let has_water = marks.iter().any(|mark| repeats(mark) >= (board.area() - rules.ship_cells()).div_ceil(2));
    (has_water && count_cells(&value.to_string(), rules) < board.rows()).then_some(marks)
}

/// A value as the text of one ship or one fleet, unless it is neither or holds several.
fn ships(key: &str, value: &Value, rules: &Rules) -> Option<String> {
    let is_named = rules.kind_named(key).is_some();
    let text = match value {
        Value::String(text) => {
            let is_expected = key.is_empty() || is_named || Role::of(key) == Some(Role::Fleet);
            (count_cells(text, rules) > 1 || (is_expected && may_be_ships(text, rules)))
                .then(|| text.clone())?
        }
        Value::Array(items) if !items.is_empty() => {
            let cells = items.iter().map(|item| one_cell(item, rules)).collect::<Option<Vec<_>>>();
            // `["Carrier", "A1", "H"]` is a line of text in pieces.
            let pieces = || {
                items.iter().map(scalar).collect::<Option<Vec<_>>>().filter(|pieces| {
                    pieces.iter().any(|piece| cell(piece).is_some())
                        && pieces.iter().all(|piece| count_cells(piece, rules) < 2)
                })
            };
            cells.or_else(pieces)?.join(" ")
        }
        Value::Object(_) => ship(value, rules)?,
        _ => return None,
    };
    Some(if is_named { format!("{key} {text}") } else { text })
}

/// `"B3"`, `["B", 3]` or `{"row": "B", "col": 3}`. A pair of numbers is kept, to be refused with its cause.
fn one_cell(value: &Value, rules: &Rules) -> Option<String> {
    match value {
        Value::String(text) => cell(text.trim()).map(|_| text.clone()),
        Value::Array(pair) if pair.len() == 2 && pair[1].is_number() => {
            Some(format!("{}{}{}", scalar(&pair[0])?, if pair[0].is_number() { "," } else { "" }, pair[1]))
                .filter(|pair| pair.len() <= 5)
        }
        Value::Object(fields) => {
            let is_cell =
                |key: &String| Role::of(key).is_some_and(Role::is_coordinate) || is_among(key, "hit");
            (fields.len() <= 3 && fields.keys().all(is_cell)).then(|| ship(value, rules))?
        }
        _ => None,
    }
}

/// An object that says where one ship is.
fn ship(value: &Value, rules: &Rules) -> Option<String> {
    let mut fields = Vec::new();
    for (key, value) in value.as_object()? {
        let Some(role) = Role::of(key) else { continue };
        let cells = || value.as_array()?.iter().map(|item| one_cell(item, rules)).collect::<Option<Vec<_>>>();
        match scalar(value).or_else(|| one_cell(value, rules)).or_else(|| Some(cells()?.join(" "))) {
            Some(text) if role != Role::Fleet || count_cells(&text, rules) == 0 => fields.push((role, text)),
            // It holds ships, and is not one.
            _ if role == Role::Fleet || role.locates() => return None,
            _ => {}
        }
    }
    let text = ship_text(fields.iter().map(|(role, text)| (*role, text.as_str())), rules);
    let halves = fields.iter().filter(|(role, _)| role.is_coordinate()).count();
    let has_cells = fields
        .iter()
        .any(|(role, text)| *role == Role::Cells && (may_be_ships(text, rules) || text.contains(',')));
    (halves > 1 || has_cells).then_some(text)
}

/// Visits the members of an object, or the items of a list with an empty key, as the text that they are.
fn for_each_child<'a>(
    json: &'a str,
    visit: impl FnMut(&str, &'a str) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let mut children = Children { visit, refusal: None };
    let ended = serde_json::Deserializer::from_str(json).deserialize_any(&mut children);
    ended.map_err(|error| {
        children.refusal.unwrap_or_else(|| Refusal(0, format!("this is not valid JSON: {error}")))
    })
}

struct Children<F> {
    visit: F,
    refusal: Option<Refusal>,
}

impl<'de, F: FnMut(&str, &'de str) -> Result<(), Refusal>> Children<F> {
    fn child<E: de::Error>(&mut self, key: &str, value: &'de RawValue) -> Result<(), E> {
        self.refusal = (self.visit)(key, value.get()).err();
        if self.refusal.is_some() { Err(E::custom("refused")) } else { Ok(()) }
    }
}

impl<'de, F: FnMut(&str, &'de str) -> Result<(), Refusal>> Visitor<'de> for &mut Children<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.child("", item)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some((key, value)) = members.next_entry::<String, _>()? {
            self.child(&key, value)?;
        }
        Ok(())
    }
}
