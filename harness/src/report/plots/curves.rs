use plotters::{prelude::*, style::text_anchor::HPos};

use super::{Canvas, Drawn, INK, MARGIN, PALETTE, RULE, TEXT_SIZE, WIDTH, fitted, font, render, text, tick};

const CHART_HEIGHT: i32 = 270;
const LEGEND_LINE: i32 = 20;
const SWATCH: i32 = 34;
const MARKERS_PER_CURVE: usize = 6;
/// The corners of each marker, which tell curves apart where colour cannot.
const SHAPES: [&[(i32, i32)]; 4] = [
    &[(-3, -3), (3, -3), (3, 3), (-3, 3)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
];

/// A named line through some points, from left to right.
pub(crate) struct Curve<'a> {
    pub(crate) name: &'a str,
    pub(crate) points: Vec<(f64, f64)>,
}

/// Lines on shared axes, with a legend beneath.
pub(crate) struct Curves<'a> {
    pub(crate) title: &'a str,
    pub(crate) x_label: &'a str,
    pub(crate) y_label: &'a str,
    pub(crate) curves: Vec<Curve<'a>>,
}

impl Curves<'_> {
    pub(crate) fn svg(&self) -> String {
        let half = (WIDTH - 2 * MARGIN) / 2 - SWATCH;
        let columns =
            if self.curves.iter().all(|curve| fitted(curve.name, half) == curve.name) { 2 } else { 1 };
        let lines = self.curves.len().div_ceil(columns) as i32;
        render(self.title, CHART_HEIGHT + lines * LEGEND_LINE + MARGIN, |canvas| {
            let (chart, legend) = canvas.split_vertically(CHART_HEIGHT);
            self.chart(&chart)?;
            self.legend(&legend, columns as i32)
        })
    }

    fn chart(&self, canvas: &Canvas<'_>) -> Drawn {
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        let right = points().map(|point| point.0).fold(1.0, f64::max);
        let left = points().map(|point| point.0).fold(right - 1.0, f64::min);
        let top = points().map(|point| point.1).fold(1e-3, f64::max);
        let mut chart = ChartBuilder::on(canvas)
            .margin_left(MARGIN / 2)
            .margin_right(2 * MARGIN)
            .x_label_area_size(44)
            .y_label_area_size(54)
            .build_cartesian_2d(left..right, 0.0..top * 1.04)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(RULE)
            .axis_style(INK)
            .x_labels(((right - left) as usize + 1).min(10))
            .y_labels(7)
            .x_label_formatter(&tick)
            .y_label_formatter(&tick)
            .label_style(font(TEXT_SIZE).color(&INK))
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .draw()?;
        for (index, Curve { points, .. }) in self.curves.iter().enumerate() {
            chart.draw_series(LineSeries::new(points.iter().copied(), colour(index).stroke_width(2)))?;
            // Markers go where the curve has left the floor and the ceiling, which all curves share.
            let peak = points.iter().map(|point| point.1).fold(0.0, f64::max);
            let last = points.last().map_or(0.0, |point| point.1);
            let is_flat = |y: f64| y < 0.03 * peak || (last == peak && y > 0.97 * peak);
            let clear: Vec<_> = points.iter().filter(|point| !is_flat(point.1)).collect();
            let step = clear.len().div_ceil(MARKERS_PER_CURVE).max(1);
            for &&(x, y) in clear.iter().skip(index % step).step_by(step) {
                chart.plotting_area().draw(&(EmptyElement::at((x, y)) + marker(index, (0, 0))))?;
            }
        }
        Ok(())
    }

    fn legend(&self, canvas: &Canvas<'_>, columns: i32) -> Drawn {
        let width = (WIDTH - 2 * MARGIN) / columns;
        for (index, curve) in self.curves.iter().enumerate() {
            let (row, column) = (index as i32 / columns, index as i32 % columns);
            let (x, y) = (MARGIN + column * width, row * LEGEND_LINE + LEGEND_LINE / 2 + 4);
            canvas.draw(&PathElement::new([(x, y), (x + 26, y)], colour(index).stroke_width(2)))?;
            canvas.draw(&marker(index, (x + 13, y)))?;
            canvas.draw_text(&fitted(curve.name, width - SWATCH), &text(HPos::Left), (x + SWATCH, y))?;
        }
        Ok(())
    }
}

fn colour(index: usize) -> RGBColor {
    PALETTE[index % PALETTE.len()]
}

fn marker(index: usize, (x, y): (i32, i32)) -> Polygon<(i32, i32)> {
    let corners: Vec<_> = SHAPES[index % SHAPES.len()].iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
    Polygon::new(corners, colour(index).filled())
}
