use std::ops::Range;

use gunnery_experiments::Interval;
use plotters::prelude::*;

use super::{
    Canvas, Drawn, INK, MARGIN, RULE, TEXT_SIZE, WIDTH, fitted, font,
    legend::{self, colour, marker},
    tick,
};

/// A line with more points than this has no markers, and an axis with more names shows only some.
const MOST_MARKERS: usize = 30;
const MOST_NAMES: usize = 8;

/// A figure at some position along the axis.
#[derive(Clone, Copy)]
pub(crate) struct TrendPoint {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) interval: Option<Interval>,
}

/// Named readings, from left to right.
pub(crate) struct Trend {
    pub(crate) name: String,
    pub(crate) readings: Vec<TrendPoint>,
    /// Whether they are drawn as a line, where otherwise they are loose dots.
    pub(crate) is_joined: bool,
}

/// Lines with bands for their intervals, on axes that fit them.
pub(crate) struct Trends<'a> {
    pub(crate) title: &'a str,
    pub(crate) x_label: &'a str,
    pub(crate) y_label: &'a str,
    /// The names of the positions 0, 1, 2 and so on, if the axis is not one of numbers.
    pub(crate) names: &'a [String],
    /// Whether each position along the axis is the decimal logarithm of the number that it stands for.
    pub(crate) is_log: bool,
    /// A figure that the upright axis must reach, so that several plots can share a scale.
    pub(crate) reach: Option<f64>,
    pub(crate) trends: Vec<Trend>,
}

/// Where some values lie along an axis, and their names if they are not all numbers.
pub(crate) fn positions(values: &[String]) -> (Vec<f64>, &[String]) {
    let numbers = values.iter().map(|value| value.parse().ok().filter(|x: &f64| x.abs() < 1e15));
    match numbers.collect() {
        Some(numbers) => (numbers, &[]),
        None => ((0..values.len()).map(|position| position as f64).collect(), values),
    }
}

impl Trends<'_> {
    pub(crate) fn svg(&self) -> String {
        let names: Vec<_> = self.trends.iter().map(|trend| trend.name.as_str()).collect();
        legend::render_above(self.title, &names, |canvas| self.chart(canvas))
    }

    fn chart(&self, canvas: &Canvas<'_>) -> Drawn {
        let readings = || self.trends.iter().flat_map(|trend| &trend.readings);
        let ends = readings().filter_map(|reading| reading.interval).flat_map(|both| [both.low, both.high]);
        let across = match self.names.len() {
            0 => around(readings().map(|reading| reading.x)),
            count => -0.5..count as f64 - 0.5,
        };
        let mut chart = ChartBuilder::on(canvas)
            .margin_left(MARGIN / 2)
            .margin_right(2 * MARGIN)
            .x_label_area_size(44)
            .y_label_area_size(62)
            .build_cartesian_2d(
                across,
                around(readings().map(|reading| reading.y).chain(ends).chain(self.reach)),
            )?;
        let shown = if self.names.is_empty() { MOST_NAMES } else { self.names.len().min(MOST_NAMES) };
        let name = |x: &f64| match self.names.get(x.round() as usize) {
            Some(name) if (x - x.round()).abs() < 1e-6 => fitted(name, (WIDTH - 90) / shown as i32),
            _ if self.is_log => power_of_ten(*x),
            _ if self.names.is_empty() => tick(x),
            _ => String::new(),
        };
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(RULE)
            .axis_style(INK)
            .x_labels(shown + usize::from(!self.names.is_empty()))
            .y_labels(7)
            .x_label_formatter(&name)
            .y_label_formatter(&tick)
            .label_style(font(TEXT_SIZE).color(&INK))
            .x_desc(fitted(self.x_label, WIDTH - 90))
            .y_desc(self.y_label)
            .draw()?;
        for (index, Trend { readings, is_joined, .. }) in self.trends.iter().enumerate() {
            let (points, area) =
                (readings.iter().map(|reading| (reading.x, reading.y)), chart.plotting_area());
            if !is_joined {
                points
                    .into_iter()
                    .try_for_each(|at| area.draw(&Circle::new(at, 2, colour(index).mix(0.55).filled())))?;
                continue;
            }
            let bounded = readings.iter().filter_map(|reading| Some((reading.x, reading.interval?)));
            let lows = bounded.clone().map(|(x, interval)| (x, interval.low));
            let band: Vec<_> = lows.chain(bounded.rev().map(|(x, interval)| (x, interval.high))).collect();
            area.draw(&Polygon::new(band, colour(index).mix(0.22).filled()))?;
            area.draw(&PathElement::new(points.clone().collect::<Vec<_>>(), colour(index).stroke_width(2)))?;
            for at in points.filter(|_| readings.len() <= MOST_MARKERS) {
                area.draw(&(EmptyElement::at(at) + marker(index, (0, 0))))?;
            }
        }
        Ok(())
    }
}

/// A tick's label on a logarithmic axis, to three figures.
fn power_of_ten(exponent: f64) -> String {
    let number: f64 = format!("{:.2e}", 10_f64.powf(exponent)).parse().unwrap_or_default();
    if exponent.abs() < 4.1 { number.to_string() } else { format!("{number:e}") }
}

/// A range that holds some values with a little room to spare.
fn around(values: impl Iterator<Item = f64>) -> Range<f64> {
    let ends =
        values.map(|value| (value, value)).reduce(|ends, next| (ends.0.min(next.0), ends.1.max(next.1)));
    let (low, high) = ends.unwrap_or_default();
    let room = if high - low > 1e-9 * high.abs().max(1.0) { (high - low) / 20.0 } else { 1.0 };
    low - room..high + room
}
