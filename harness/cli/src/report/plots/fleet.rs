use gunnery_engine::{Cell, Place, Rules};
use plotters::{prelude::*, style::text_anchor::HPos};

use super::{INK, MARGIN, PALETTE, RULE, WIDTH, render, text};

const HEADING: i32 = 24;
const LARGEST_SQUARE: i32 = 32;

/// A board with its ships, a dot on each head, and its blocked cells in grey.
pub(crate) fn fleet_plot(title: &str, rules: &Rules, ships: &[Place]) -> String {
    let (rows, columns) = (rules.board().rows() as i32, rules.board().columns() as i32);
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
        for &cell in rules.blocked() {
            canvas.draw(&Rectangle::new([corner(cell, 0), corner(cell, side)], RULE.filled()))?;
        }
        for (number, &ship) in ships.iter().enumerate() {
            // Shapes can nest and have gaps, so only a colour shows which cells are one ship.
            let fill = PALETTE[if rules.has_shapes() { number % PALETTE.len() } else { 0 }].filled();
            for [from, to] in boxes(ship) {
                canvas.draw(&Rectangle::new([corner(from, 3), corner(to, side - 3)], fill))?;
            }
            if let Some(head) = ship.head() {
                canvas.draw(&Circle::new(corner(head, side / 2), side / 5, INK.filled()))?;
            }
        }
        Ok(())
    })
}

/// The corners of boxes that together cover a ship, with no seam between its neighbouring cells.
fn boxes(ship: Place) -> Vec<[Cell; 2]> {
    if ship.is_line() {
        return vec![[ship.start(), ship.end()]];
    }
    let from = |cell: Cell| {
        let [own, right, below, across] = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(down, right)| Cell::new(cell.row() + down, cell.column() + right));
        let ends = match [right, below, across].map(|cell| ship.contains(cell)) {
            [true, true, true] => vec![across],
            [true, true, false] => vec![right, below],
            [true, false, _] => vec![right],
            [false, true, _] => vec![below],
            [false, false, _] => vec![own],
        };
        ends.into_iter().map(move |end| [cell, end])
    };
    ship.cells().flat_map(from).collect()
}
