//! Cells and fleets as Python code writes them.

use gunnery::{Board, Cell, Fault, Fleet, Rules};
use pyo3::{
    prelude::*,
    types::{PyBool, PyString},
};

/// The cell with a flat index.
pub(crate) fn cell_at(board: Board, index: i64) -> Result<Cell, Fault> {
    match usize::try_from(index) {
        Ok(index) if index < board.area() => Ok(Cell::new(index / board.columns(), index % board.columns())),
        _ => Err(Fault::Failed(format!(
            "fired at cell index {index}, which is off the board: give 0 to {}",
            board.area() - 1
        ))),
    }
}

/// Reads `"B3"`, `(1, 2)` or a flat index. Anything else is `None`.
pub(crate) fn read_cell(value: &Bound<'_, PyAny>, board: Board) -> Option<Result<Cell, Fault>> {
    if let Ok(text) = value.cast::<PyString>() {
        return Some(parse_cell(&text.to_string_lossy()));
    }
    if value.is_instance_of::<PyBool>() {
        return None;
    }
    if let Ok((row, column)) = value.extract::<(i64, i64)>() {
        let is_inside =
            (0..board.rows() as i64).contains(&row) && (0..board.columns() as i64).contains(&column);
        let outside = || Fault::Failed(format!("fired at ({row}, {column}), which is off the {board} board"));
        return Some(is_inside.then(|| Cell::new(row as usize, column as usize)).ok_or_else(outside));
    }
    value.extract().ok().map(|index| cell_at(board, index))
}

fn parse_cell(text: &str) -> Result<Cell, Fault> {
    text.parse().map_err(|error| Fault::Failed(format!("named no cell: {error}")))
}

/// Reads one cell, or any number of them, which text joins by `+`.
pub(crate) fn read_cells(value: &Bound<'_, PyAny>, board: Board) -> Result<Vec<Cell>, Fault> {
    let unreadable =
        || Fault::Failed(format!("gave {} where cells such as \"B3\" or (1, 2) were due", shown(value)));
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_string_lossy().split('+').map(parse_cell).collect();
    }
    if let Some(cell) = read_cell(value, board) {
        return Ok(vec![cell?]);
    }
    let items = value.try_iter().map_err(|_| unreadable())?.take(board.area() + 1);
    items.map(|item| item.ok().and_then(|item| read_cell(&item, board)).ok_or_else(unreadable)?).collect()
}

/// Reads `"A1-A5 C3-F3"`, or a list with each ship's text or cells.
pub(crate) fn read_fleet(value: &Bound<'_, PyAny>, rules: &Rules) -> Result<Fleet, Fault> {
    if let Ok(text) = value.extract::<String>() {
        return Ok(Fleet::parse(&text, rules)?);
    }
    let unreadable =
        || Fault::Failed(format!("gave {} where a fleet such as \"A1-A3 C2-D2\" was due", shown(value)));
    let ship = |ship: &Bound<'_, PyAny>| {
        ship.extract::<String>().ok().or_else(|| {
            let cells = read_cells(ship, rules.board()).ok().filter(|_| ship.try_iter().is_ok())?;
            Some(cells.iter().map(Cell::to_string).collect::<Vec<_>>().join("/"))
        })
    };
    let ships: Vec<Bound<'_, PyAny>> = value.extract().map_err(|_| unreadable())?;
    let ships = ships.iter().map(ship).collect::<Option<Vec<_>>>().ok_or_else(unreadable)?;
    Ok(Fleet::parse(&ships.join(" "), rules)?)
}

/// The start of a value's `repr`.
pub(crate) fn shown(value: &Bound<'_, PyAny>) -> String {
    value
        .repr()
        .map_or_else(|_| "a value".to_owned(), |text| text.to_string_lossy().chars().take(60).collect())
}
