use gunnery_engine::{Cell, Place, Rules};
use plotters::prelude::*;

use super::{INK, PALETTE, squares::render_board};

/// A board with its ships, a dot on each head, and its blocked cells in grey.
pub(crate) fn fleet_plot(title: &str, rules: &Rules, ships: &[Place]) -> String {
    render_board(title, rules, |canvas, squares| {
        for (number, &ship) in ships.iter().enumerate() {
            // Shapes can nest and have gaps, so only a colour shows which cells are one ship.
            let fill = PALETTE[if rules.has_shapes() { number % PALETTE.len() } else { 0 }].filled();
            for corners in boxes(ship) {
                canvas.draw(&squares.cover(corners, 3, fill))?;
            }
            if let Some(head) = ship.head() {
                canvas.draw(&Circle::new(squares.centre(head), squares.side / 5, INK.filled()))?;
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
