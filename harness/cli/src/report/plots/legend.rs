//! The colour and marker of each line of a chart, and the legend that names them.

use plotters::{prelude::*, style::text_anchor::HPos};

use super::{Canvas, Drawn, MARGIN, PALETTE, WIDTH, fitted, render, text};

const CHART_HEIGHT: i32 = 270;
const LEGEND_LINE: i32 = 20;
const SWATCH: i32 = 34;
/// The corners of each marker, which tell curves apart where colour cannot.
const SHAPES: [&[(i32, i32)]; 4] = [
    &[(-3, -3), (3, -3), (3, 3), (-3, 3)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
];

/// The SVG text of a titled chart, with a legend beneath.
pub(super) fn render_above(title: &str, names: &[&str], chart: impl FnOnce(&Canvas<'_>) -> Drawn) -> String {
    let half = (WIDTH - 2 * MARGIN) / 2 - SWATCH;
    let columns = if names.iter().all(|&name| fitted(name, half) == name) { 2 } else { 1 };
    let lines = names.len().div_ceil(columns) as i32;
    render(title, CHART_HEIGHT + lines * LEGEND_LINE + MARGIN, |canvas| {
        let (upper, lower) = canvas.split_vertically(CHART_HEIGHT);
        chart(&upper)?;
        legend(&lower, names, columns as i32)
    })
}

fn legend(canvas: &Canvas<'_>, names: &[&str], columns: i32) -> Drawn {
    let width = (WIDTH - 2 * MARGIN) / columns;
    for (index, name) in names.iter().enumerate() {
        let (row, column) = (index as i32 / columns, index as i32 % columns);
        let (x, y) = (MARGIN + column * width, row * LEGEND_LINE + LEGEND_LINE / 2 + 4);
        canvas.draw(&PathElement::new([(x, y), (x + 26, y)], colour(index).stroke_width(2)))?;
        canvas.draw(&marker(index, (x + 13, y)))?;
        canvas.draw_text(&fitted(name, width - SWATCH), &text(HPos::Left), (x + SWATCH, y))?;
    }
    Ok(())
}

pub(super) fn colour(index: usize) -> RGBColor {
    PALETTE[index % PALETTE.len()]
}

pub(super) fn marker(index: usize, (x, y): (i32, i32)) -> Polygon<(i32, i32)> {
    let corners: Vec<_> = SHAPES[index % SHAPES.len()].iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
    Polygon::new(corners, colour(index).filled())
}
