//! Rules as the editor holds them, which need not be valid.

use gunnery_engine::{Cell, Place, Rules, Shape};
use gunnery_experiments::rules_from_bytes;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Result;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Draft {
    /// What the rules are labelled after, unless they have a name.
    preset: String,
    name: String,
    rows: usize,
    columns: usize,
    /// Each is a row and a column, so that it stays put when the board is resized.
    blocked: Vec<(u8, u8)>,
    ships: Vec<Ship>,
    touching: String,
    answers: String,
    turns: String,
    wrecks: String,
    salvo_size: Option<usize>,
    flips: bool,
    equal_turns: bool,
}

#[derive(Deserialize, Serialize)]
struct Ship {
    /// If it is empty, the ship is named by its shape.
    name: String,
    /// Rows of `X`, `H` and `.`.
    drawing: Vec<String>,
}

impl Draft {
    pub(crate) fn of(rules: &Rules) -> Self {
        let preset = rules.name().split('+').next().filter(|name| Rules::PRESETS.contains(name));
        let ship = |&kind| {
            let (name, shape) = (rules.ship_name(kind), rules.shape(kind));
            let name = if name == shape.to_string() { "" } else { name };
            Ship { name: name.to_owned(), drawing: drawing(shape) }
        };
        Self {
            preset: preset.unwrap_or("classic").to_owned(),
            name: if preset.is_some() { "" } else { rules.name() }.to_owned(),
            rows: rules.board().rows(),
            columns: rules.board().columns(),
            blocked: rules.blocked().iter().map(|cell| (cell.row() as u8, cell.column() as u8)).collect(),
            ships: rules.ships().iter().map(ship).collect(),
            touching: rules.touching().to_string(),
            answers: rules.answers().to_string(),
            turns: rules.turns().to_string(),
            wrecks: rules.wrecks().to_string(),
            salvo_size: rules.salvo_size(),
            flips: rules.flips(),
            equal_turns: rules.equal_turns(),
        }
    }

    /// It goes by way of a rules file, and so gets the same checks and the same label.
    pub(crate) fn build(&self) -> Result<Rules> {
        let cells = self.blocked.iter().map(|&(row, column)| Cell::new(row.into(), column.into()));
        let on_board = cells.filter(|cell| cell.row() < self.rows && cell.column() < self.columns);
        let fleet = (1..).zip(&self.ships).map(|(number, ship)| {
            let shape = ship.shape().map_err(|cause| format!("ship {number}: {cause}"))?.to_string();
            let name = if ship.name.trim().is_empty() { &shape } else { &ship.name };
            Ok(json!({ "name": name, "shape": shape }))
        });
        let mut table = json!({
            "preset": self.preset,
            "board": format!("{}x{}", self.rows, self.columns),
            "blocked": on_board.map(|cell| format!("{cell},")).collect::<String>(),
            "touching": self.touching,
            "answers": self.answers,
            "turns": self.turns,
            "wrecks": self.wrecks,
            "salvo_size": self.salvo_size.map_or("afloat".to_owned(), |size| size.to_string()),
            "flips": self.flips,
            "equal_turns": self.equal_turns,
            "fleet": fleet.collect::<Result<Vec<_>>>()?,
        });
        if !self.name.trim().is_empty() {
            table["name"] = self.name.trim().into();
        }
        rules_from_bytes("", toml::to_string(&table)?.as_bytes())
            .map_err(|error| cause_of(&error.to_string()).into())
    }
}

/// An error without the line of a file that the person never saw.
fn cause_of(error: &str) -> &str {
    let first = error.lines().next().unwrap_or_default();
    first.split_once(": ").map_or(first, |(_, cause)| cause)
}

impl Ship {
    fn shape(&self) -> std::result::Result<Shape, String> {
        let marks = self.drawing.iter().enumerate().flat_map(|(row, marks)| {
            marks.chars().enumerate().map(move |(column, mark)| (Cell::new(row, column), mark))
        });
        let cells: Vec<_> = marks.clone().filter(|&(_, mark)| mark != '.').map(|(cell, _)| cell).collect();
        if cells.is_empty() {
            return Err("draw at least one cell".to_owned());
        }
        let head = marks.filter(|&(_, mark)| mark == 'H').map(|(cell, _)| cell).next();
        let side = Place::MAX_SHAPE_SIDE;
        let too_large =
            || format!("unless it is straight, a ship has at most {side} rows and {side} columns");
        Place::from_cells(&cells, head).map(Shape::of).ok_or_else(too_large)
    }
}

fn drawing(shape: Shape) -> Vec<String> {
    match shape.is_line() {
        true => vec!["X".repeat(shape.cells())],
        false => shape.to_string().split('/').map(str::to_owned).collect(),
    }
}
