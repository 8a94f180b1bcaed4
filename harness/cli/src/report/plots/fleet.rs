use gunnery_engine::{Board, Cell, Place};
use plotters::{prelude::*, style::text_anchor::HPos};

use super::{MARGIN, PALETTE, RULE, WIDTH, render, text};

const HEADING: i32 = 24;
const LARGEST_SQUARE: i32 = 32;

/// A board with its ships.
pub(crate) fn fleet_plot(title: &str, board: Board, ships: &[Place]) -> String {
    let (rows, columns) = (board.rows() as i32, board.columns() as i32);
    let side = ((WIDTH - 2 * MARGIN - HEADING) / rows.max(columns)).min(LARGEST_SQUARE);
    let left = (WIDTH - side * columns + HEADING) / 2;
    let corner = |cell: Cell, inset: i32| {
        (left + cell.column() as i32 * side + inset, HEADING + cell.row() as i32 * side + inset)
    };
    render(title, HEADING + side * rows + MARGIN, |canvas| {
        for column in 0..columns {
            canvas.draw_text(
                &(column + 1).to_string(),
                &text(HPos::Center),
                (left + column * side + side / 2, HEADING / 2),
            )?;
        }
        for (row, letter) in (0..rows).zip('A'..) {
            canvas.draw_text(
                &letter.to_string(),
                &text(HPos::Center),
                (left - HEADING / 2, HEADING + row * side + side / 2),
            )?;
        }
        let (right, bottom) = (left + columns * side, HEADING + rows * side);
        let across = (0..=rows).map(|row| HEADING + row * side).map(|y| [(left, y), (right, y)]);
        let down = (0..=columns).map(|column| left + column * side).map(|x| [(x, HEADING), (x, bottom)]);
        across.chain(down).try_for_each(|ends| canvas.draw(&PathElement::new(ends, RULE)))?;
        ships.iter().try_for_each(|ship| {
            canvas.draw(&Rectangle::new(
                [corner(ship.start(), 3), corner(ship.end(), side - 3)],
                PALETTE[0].filled(),
            ))
        })
    })
}
