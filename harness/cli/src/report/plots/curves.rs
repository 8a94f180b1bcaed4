use plotters::prelude::*;

use super::{
    Canvas, Drawn, INK, MARGIN, RULE, TEXT_SIZE, font,
    legend::{self, colour, marker},
    tick,
};

const MARKERS_PER_CURVE: usize = 6;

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
        let names: Vec<_> = self.curves.iter().map(|curve| curve.name).collect();
        legend::render_above(self.title, &names, |canvas| self.chart(canvas))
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
}
