use std::ops::Range;

use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{Canvas, Drawn, INK, MARGIN, RULE, TEXT_SIZE, WIDTH, fitted, font, render, text};

const HEADING: i32 = 26;
const LARGEST_SQUARE: i32 = 56;
const SCALE_HEIGHT: i32 = 62;
const SCALE_STEPS: i32 = 24;
const KEY_LINE: i32 = 19;
/// One hue from light to dark, which keeps its order in grey.
const RISING: &[[f64; 3]] = &[[240.0, 246.0, 252.0], [107.0, 174.0, 214.0], [8.0, 64.0, 129.0]];
/// Orange through white to blue, which colour-blind readers can tell apart.
const DIVERGING: &[[f64; 3]] = &[[200.0, 90.0, 0.0], [245.0, 245.0, 245.0], [0.0, 94.0, 160.0]];

/// Shaded percentages in rows and columns.
pub(crate) struct Heatmap<'a> {
    pub(crate) title: &'a str,
    pub(crate) scale_label: &'a str,
    pub(crate) rows: Vec<String>,
    pub(crate) columns: Vec<String>,
    /// Percentages row by row, with gaps such as a cross table's diagonal.
    pub(crate) squares: Vec<Option<f64>>,
    /// Whether the shades part at 50%, where otherwise they rise from 0 to the highest square.
    pub(crate) diverging: bool,
    /// What each row's heading stands for, if it needs saying.
    pub(crate) key: Vec<&'a str>,
}

impl Heatmap<'_> {
    pub(crate) fn svg(&self) -> String {
        let longest = self.rows.len().max(self.columns.len()).max(1) as i32;
        let side = ((WIDTH - 2 * MARGIN - HEADING) / longest).clamp(1, LARGEST_SQUARE);
        let squares_height = HEADING + side * self.rows.len() as i32;
        let height = squares_height + SCALE_HEIGHT + KEY_LINE * self.key.len() as i32 + MARGIN / 2;
        render(self.title, height, |canvas| {
            let (squares, rest) = canvas.split_vertically(squares_height);
            let (scale, key) = rest.split_vertically(SCALE_HEIGHT);
            self.draw_squares(&squares, side)?;
            self.draw_scale(&scale)?;
            self.draw_key(&key)
        })
    }

    fn range(&self) -> Range<f64> {
        let highest = self.squares.iter().flatten().copied().fold(0.0, f64::max);
        0.0..if self.diverging { 100.0 } else { highest.ceil().max(1.0) }
    }

    fn shade(&self, share: f64) -> RGBColor {
        let stops = if self.diverging { DIVERGING } else { RISING };
        let position = share.clamp(0.0, 1.0) * 2.0;
        let from = usize::from(position > 1.0);
        let mix = |channel: usize| {
            let (from_value, to_value) = (stops[from][channel], stops[from + 1][channel]);
            (from_value + (to_value - from_value) * (position - from as f64)).round() as u8
        };
        RGBColor(mix(0), mix(1), mix(2))
    }

    fn draw_squares(&self, canvas: &Canvas<'_>, side: i32) -> Drawn {
        let left = (WIDTH - side * self.columns.len() as i32 + HEADING) / 2;
        let centre = |index: usize| index as i32 * side + side / 2;
        let size = TEXT_SIZE.min(f64::from(side) * 0.7).floor();
        let style = |colour: &RGBColor| font(size).color(colour).pos(Pos::new(HPos::Center, VPos::Center));
        for (index, heading) in self.columns.iter().enumerate() {
            canvas.draw_text(heading, &style(&INK), (left + centre(index), HEADING / 2))?;
        }
        for (index, heading) in self.rows.iter().enumerate() {
            canvas.draw_text(heading, &style(&INK), (left - HEADING / 2, HEADING + centre(index)))?;
        }
        let range = self.range();
        for (index, &square) in self.squares.iter().enumerate() {
            let (row, column) = (index / self.columns.len(), index % self.columns.len());
            let (x, y) = (left + column as i32 * side, HEADING + row as i32 * side);
            let fill = square.map_or(RULE, |percent| self.shade(percent / range.end));
            canvas.draw(&Rectangle::new([(x, y), (x + side - 1, y + side - 1)], fill.filled()))?;
            if let Some(percent) = square.filter(|_| side >= 26) {
                let RGBColor(red, green, blue) = fill;
                let is_dark = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) < 1200;
                let figure = format!("{percent:.0$}", usize::from(self.diverging && side >= 42));
                canvas.draw_text(
                    &figure,
                    &style(if is_dark { &WHITE } else { &BLACK }),
                    (x + side / 2, y + side / 2),
                )?;
            }
        }
        Ok(())
    }

    fn draw_scale(&self, canvas: &Canvas<'_>) -> Drawn {
        let (left, step) = (WIDTH / 2 - SCALE_STEPS * 5, 10);
        for index in 0..SCALE_STEPS {
            let fill = self.shade(f64::from(index) / f64::from(SCALE_STEPS - 1));
            let x = left + index * step;
            canvas.draw(&Rectangle::new([(x, 14), (x + step + 1, 26)], fill.filled()))?;
        }
        let range = self.range();
        canvas.draw_text(&format!("{}%", range.start), &text(HPos::Right), (left - 6, 20))?;
        canvas.draw_text(&format!("{}%", range.end), &text(HPos::Left), (WIDTH - left + 7, 20))?;
        canvas.draw_text(self.scale_label, &text(HPos::Center), (WIDTH / 2, 42))
    }

    fn draw_key(&self, canvas: &Canvas<'_>) -> Drawn {
        for ((heading, name), y) in
            self.rows.iter().zip(&self.key).zip((KEY_LINE / 2..).step_by(KEY_LINE as usize))
        {
            let left = MARGIN + HEADING;
            canvas.draw_text(heading, &text(HPos::Right), (left - 8, y))?;
            canvas.draw_text(&fitted(name, WIDTH - MARGIN - left), &text(HPos::Left), (left, y))?;
        }
        Ok(())
    }
}
