//! An empty board, for a plot to draw on.

use gunnery_engine::{Cell, Rules};
use plotters::{prelude::*, style::text_anchor::HPos};

use super::{Canvas, Drawn, MARGIN, RULE, WIDTH, render, text};

const HEADING: i32 = 24;
const LARGEST_SQUARE: i32 = 32;

/// Where the cells of a board lie, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Squares {
    left: i32,
    pub(super) side: i32,
}

impl Squares {
    /// The point that lies so far inside a cell's top left corner, both across and down.
    pub(super) fn corner(self, cell: Cell, inset: i32) -> (i32, i32) {
        (
            self.left + cell.column() as i32 * self.side + inset,
            HEADING + cell.row() as i32 * self.side + inset,
        )
    }

    pub(super) fn centre(self, cell: Cell) -> (i32, i32) {
        self.corner(cell, self.side / 2)
    }

    /// The rectangle from one cell to another, with a margin.
    pub(super) fn cover(self, [from, to]: [Cell; 2], inset: i32, style: ShapeStyle) -> Rectangle<(i32, i32)> {
        Rectangle::new([self.corner(from, inset), self.corner(to, self.side - inset)], style)
    }
}

/// The SVG text of a titled board, with its blocked cells in grey and whatever `draw` puts on it.
pub(super) fn render_board(
    title: &str,
    rules: &Rules,
    draw: impl FnOnce(&Canvas<'_>, Squares) -> Drawn,
) -> String {
    let (rows, columns) = (rules.board().rows() as i32, rules.board().columns() as i32);
    let side = ((WIDTH - 2 * MARGIN - HEADING) / rows.max(columns)).min(LARGEST_SQUARE);
    let left = (WIDTH - side * columns + HEADING) / 2;
    let (squares, heading) = (Squares { left, side }, text(HPos::Center));
    render(title, HEADING + side * rows + MARGIN, |canvas| {
        for column in 0..columns {
            canvas.draw_text(
                &(column + 1).to_string(),
                &heading,
                (left + column * side + side / 2, HEADING / 2),
            )?;
        }
        for (row, letter) in (0..rows).zip('A'..) {
            canvas.draw_text(
                &letter.to_string(),
                &heading,
                (left - HEADING / 2, HEADING + row * side + side / 2),
            )?;
        }
        let (right, bottom) = (left + columns * side, HEADING + rows * side);
        let across = (0..=rows).map(|row| HEADING + row * side).map(|y| [(left, y), (right, y)]);
        let down = (0..=columns).map(|column| left + column * side).map(|x| [(x, HEADING), (x, bottom)]);
        across.chain(down).try_for_each(|ends| canvas.draw(&PathElement::new(ends, RULE)))?;
        for &cell in rules.blocked() {
            canvas.draw(&squares.cover([cell, cell], 0, RULE.filled()))?;
        }
        draw(canvas, squares)
    })
}
