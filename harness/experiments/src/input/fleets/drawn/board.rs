//! The fleet that a whole board of marks shows.

use gunnery_engine::{Fleet, Rules};

use super::row::Row;
use crate::input::fleets::split;

/// Whether a mark is a usual one for water or for a miss.
pub(super) fn is_water(mark: &str) -> bool {
    matches!(
        mark,
        "" | "." | "~" | "-" | "_" | "0" | "o" | "O" | "w" | "W" | "·" | "•" | "○" | "□" | "🌊" | "⬜" | "🟦"
    ) || matches!(mark, "false" | "False" | "FALSE" | "None" | "null" | "-1" | "0.0")
}

/// The fleet on a board, from its marks in reading order. Water is what leaves just the ships' cells.
///
/// A blocked cell may have any mark.
pub(super) fn fleet(marks: &[&str], rules: &Rules) -> Result<Fleet, String> {
    let water_cells = rules.open_cells() - rules.ship_cells();
    let cells =
        || rules.board().cells().zip(marks.iter().copied()).filter(|&(cell, _)| !rules.is_blocked(cell));
    let mut unusual = Vec::with_capacity(rules.ship_cells());
    unusual.extend(cells().filter(|(_, mark)| !is_water(mark)));
    if unusual.len() == rules.ship_cells() {
        return split::fleet(unusual.into_iter(), rules);
    }
    let counts = counts(cells().map(|(_, mark)| mark).collect());
    let mut fitting = counts.iter().filter(|&&(count, _)| count == water_cells);
    // On a crowded board, a ship's mark may be as common as water should be.
    if let (Some(&(_, water)), None) = (fitting.next(), fitting.next())
        && (is_water(water) || unusual.len() == rules.open_cells() || water_cells > rules.ship_cells())
    {
        return split::fleet(cells().filter(|&(_, mark)| mark != water), rules);
    }
    let (count, commonest) = counts.into_iter().max().unwrap_or_default();
    let (found, wanted) = (rules.open_cells() - count, rules.ship_cells());
    let is_ship = |mark| unusual.iter().any(|&(_, other)| other == mark);
    let aground = rules.blocked().iter().find(|&&cell| is_ship(marks[rules.board().index(cell)]));
    if let Some(cell) = aground.filter(|_| found < wanted) {
        return Err(format!("a ship is drawn on {cell}, which is blocked"));
    }
    Err(format!(
        "this board has {found} cells other than {commonest:?}, and the rules' ships cover {wanted}: \
         check the ships, and draw water with one mark, such as a dot"
    ))
}

fn counts(mut marks: Vec<&str>) -> Vec<(usize, &str)> {
    marks.sort_unstable();
    marks.chunk_by(|one, next| one == next).map(|same| (same.len(), same[0])).collect()
}

/// The fleet on a board that is written on one line, with or without something between its rows.
pub(in crate::input::fleets) fn on_one_line(line: &str, rules: &Rules) -> Option<Result<Fleet, String>> {
    let area = Some(rules.board().area()).filter(|&area| line.len() >= area)?;
    let rows = line.split(['/', ' ', '\n', '|', ';']).filter(|part| !part.is_empty());
    from_parts([line], area, rules).or_else(|| from_parts(rows, rules.board().columns(), rules))
}

/// The fleet on a board that comes in parts of `width` marks, or `None` if they are no board.
pub(in crate::input::fleets) fn from_parts<'a>(
    parts: impl IntoIterator<Item = &'a str>,
    width: usize,
    rules: &Rules,
) -> Option<Result<Fleet, String>> {
    let mut marks = Vec::new();
    for part in parts {
        // A number before a whole board may be its count.
        marks.extend(
            Row::read(part, width).filter(|row| row.label.is_empty() || width < rules.board().area())?.marks,
        );
    }
    // A sentence may be as long, but it has more marks than one for each ship, water, a miss, a head and an island.
    let most = rules.ships().len() + 2 + usize::from(rules.has_heads()) + rules.blocked().len().min(1);
    let is_drawing = || (2..=most).contains(&counts(marks.clone()).len());
    (marks.len() == rules.board().area())
        .then(|| fleet(&marks, rules))
        .filter(|it| it.is_ok() || is_drawing())
}
