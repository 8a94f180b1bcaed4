use gunnery_experiments::Interval;
use plotters::{prelude::*, style::text_anchor::HPos};

use super::{
    Canvas, Drawn, INK, LETTER_WIDTH, MARGIN, PALETTE, RULE, TEXT_SIZE, WIDTH, fitted, font, render, text,
    tick,
};
use crate::output::Value;

const ROW_HEIGHT: i32 = 38;
const AXIS_HEIGHT: i32 = 44;
const SIDE: i32 = 22;

/// A named estimate.
pub(crate) struct Estimate {
    pub(crate) name: String,
    pub(crate) value: f64,
    pub(crate) interval: Option<Interval>,
}

/// Estimates with their intervals, one to a row. Names sit above the rows, so that long ones cost no width.
pub(crate) struct ForestPlot<'a> {
    pub(crate) title: &'a str,
    pub(crate) axis_label: &'a str,
    /// A value to draw a line at, such as no difference.
    pub(crate) reference: Option<f64>,
    pub(crate) decimals: usize,
    pub(crate) estimates: Vec<Estimate>,
}

impl ForestPlot<'_> {
    pub(crate) fn svg(&self) -> String {
        let height = self.estimates.len() as i32 * ROW_HEIGHT + AXIS_HEIGHT + MARGIN / 2;
        render(self.title, height, |canvas| self.draw(canvas))
    }

    fn range(&self) -> std::ops::Range<f64> {
        let bounds = self
            .estimates
            .iter()
            .filter_map(|estimate| estimate.interval)
            .flat_map(|both| [both.low, both.high]);
        let values = bounds.chain(self.estimates.iter().map(|estimate| estimate.value)).chain(self.reference);
        let (low, high) =
            values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let padding = if high > low { (high - low) / 20.0 } else { 1.0 };
        low - padding..high + padding
    }

    fn draw(&self, canvas: &Canvas<'_>) -> Drawn {
        let range = self.range();
        let mut chart = ChartBuilder::on(canvas)
            .margin_left(SIDE)
            .margin_right(SIDE)
            .margin_bottom(MARGIN / 2)
            .x_label_area_size(AXIS_HEIGHT)
            .build_cartesian_2d(range.clone(), 0.0..1.0)?;
        chart
            .configure_mesh()
            .disable_mesh()
            .axis_style(INK)
            .x_labels(7)
            .x_label_formatter(&tick)
            .label_style(font(TEXT_SIZE).color(&INK))
            .x_desc(self.axis_label)
            .draw()?;
        let x = |value: f64| chart.backend_coord(&(value, 0.0)).0;
        let line = |from, to, style: ShapeStyle| canvas.draw(&PathElement::new([from, to], style));
        for (estimate, top) in self.estimates.iter().zip((0..).step_by(ROW_HEIGHT as usize)) {
            let (words, y, figure) = (top + 8, top + 25, self.figure(estimate));
            let room = WIDTH - 2 * SIDE - LETTER_WIDTH * (figure.chars().count() as i32 + 2);
            canvas.draw_text(&fitted(&estimate.name, room), &text(HPos::Left), (SIDE, words))?;
            canvas.draw_text(&figure, &text(HPos::Right), (WIDTH - SIDE, words))?;
            line((x(range.start), y), (x(range.end), y), RULE.into())?;
            if let Some(reference) = self.reference {
                line((x(reference), y - 8), (x(reference), y + 8), INK.into())?;
            }
            if let Some(Interval { low, high, .. }) = estimate.interval {
                let whisker = PALETTE[0].stroke_width(2);
                line((x(low), y), (x(high), y), whisker)?;
                [low, high]
                    .into_iter()
                    .try_for_each(|end| line((x(end), y - 6), (x(end), y + 6), whisker))?;
            }
            canvas.draw(&Circle::new((x(estimate.value), y), 4, PALETTE[0].filled()))?;
        }
        Ok(())
    }

    /// The estimate in figures, with enough decimals to show its error.
    fn figure(&self, estimate: &Estimate) -> String {
        let radius = estimate.interval.map(|interval| (interval.high - interval.low) / 2.0);
        let needed =
            radius.filter(|&radius| radius > 0.0).map_or(0, |radius| (-radius.log10()).ceil() as usize);
        let spell = |value: f64| Value::fixed(value, self.decimals.max(needed).min(6)).shown().into_owned();
        radius.map_or_else(
            || spell(estimate.value),
            |radius| format!("{} ± {}", spell(estimate.value), spell(radius)),
        )
    }
}
