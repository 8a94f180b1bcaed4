use std::ops::Range;

use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{Canvas, Drawn, INK, LETTER_WIDTH, MARGIN, RULE, TEXT_SIZE, WIDTH, fitted, font, render, text};

const HEADING: i32 = 26;
const NAME: i32 = 112;
const NAME_GAP: i32 = 6;
const LARGEST_SQUARE: i32 = 56;
const SMALLEST_HEADING: f64 = 11.0;
const SCALE_HEIGHT: i32 = 62;
const SCALE_STEPS: i32 = 24;
const KEY_LINE: i32 = 19;
/// One hue from light to dark, which keeps its order in grey.
const RISING: &[[f64; 3]] = &[[240.0, 246.0, 252.0], [107.0, 174.0, 214.0], [8.0, 64.0, 129.0]];
/// Orange through white to blue, which colour-blind readers can tell apart.
const DIVERGING: &[[f64; 3]] = &[[200.0, 90.0, 0.0], [245.0, 245.0, 245.0], [0.0, 94.0, 160.0]];

/// What the shades of a heat map run between.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    /// From 0% to the highest square.
    Rising,
    /// From 0% to 100%, parting at 50%.
    Diverging,
    /// From the fewest shots to the most.
    Shots,
}

/// Shaded figures in rows and columns.
pub(crate) struct Heatmap<'a> {
    pub(crate) title: &'a str,
    pub(crate) scale_label: &'a str,
    pub(crate) rows: Vec<String>,
    pub(crate) columns: Vec<String>,
    /// Row by row, with gaps such as a cross table's diagonal.
    pub(crate) squares: Vec<Option<f64>>,
    pub(crate) scale: Scale,
    /// What each row's heading stands for, if it needs saying.
    pub(crate) key: Vec<&'a str>,
}

impl Heatmap<'_> {
    pub(crate) fn svg(&self) -> String {
        self.marked_svg(&[])
    }

    /// With a sign in some of its gaps, each given by its position among the squares.
    pub(super) fn marked_svg(&self, marks: &[(usize, &str)]) -> String {
        let longest = self.rows.len().max(self.columns.len()).max(1) as i32;
        let side = ((WIDTH - 2 * MARGIN - self.row_heading()) / longest).clamp(1, LARGEST_SQUARE);
        let squares_height = self.column_heading() + side * self.rows.len() as i32;
        let height = squares_height + SCALE_HEIGHT + KEY_LINE * self.key.len() as i32 + MARGIN / 2;
        render(self.title, height, |canvas| {
            let (squares, rest) = canvas.split_vertically(squares_height);
            let (scale, key) = rest.split_vertically(SCALE_HEIGHT);
            self.draw_squares(&squares, side, marks)?;
            self.draw_scale(&scale)?;
            self.draw_key(&key)
        })
    }

    fn range(&self) -> Range<f64> {
        let highest = self.squares.iter().flatten().copied().fold(0.0, f64::max);
        let lowest = self.squares.iter().flatten().copied().fold(highest, f64::min);
        match self.scale {
            Scale::Rising => 0.0..highest.ceil().max(1.0),
            Scale::Diverging => 0.0..100.0,
            Scale::Shots => lowest..highest.max(lowest + 0.01),
        }
    }

    /// Whether its headings are players' names, which stand on end above the columns.
    fn has_names(&self) -> bool {
        self.scale == Scale::Diverging && self.key.is_empty()
    }

    /// The height of the columns' headings.
    fn column_heading(&self) -> i32 {
        if self.has_names() { self.row_heading() } else { HEADING }
    }

    /// The width of the rows' headings.
    fn row_heading(&self) -> i32 {
        let letters = self.rows.iter().map(|heading| heading.chars().count()).max().unwrap_or_default();
        if self.has_names() {
            NAME + 2 * NAME_GAP
        } else if self.scale == Scale::Shots {
            (letters.min(14) as i32 + 2) * LETTER_WIDTH
        } else {
            HEADING
        }
    }

    /// The decimals that a square of this side has room for.
    fn decimals(&self, side: i32) -> usize {
        match self.scale {
            Scale::Rising => 0,
            Scale::Diverging => usize::from(side >= 42),
            Scale::Shots => usize::from(side >= 36) + usize::from(side >= 46),
        }
    }

    fn shade(&self, share: f64) -> RGBColor {
        let stops = if self.scale == Scale::Diverging { DIVERGING } else { RISING };
        let position = share.clamp(0.0, 1.0) * 2.0;
        let from = usize::from(position > 1.0);
        let mix = |channel: usize| {
            let (from_value, to_value) = (stops[from][channel], stops[from + 1][channel]);
            (from_value + (to_value - from_value) * (position - from as f64)).round() as u8
        };
        RGBColor(mix(0), mix(1), mix(2))
    }

    fn draw_squares(&self, canvas: &Canvas<'_>, side: i32, marks: &[(usize, &str)]) -> Drawn {
        let left = (WIDTH - side * self.columns.len() as i32 + self.row_heading()) / 2;
        let centre = |index: usize| index as i32 * side + side / 2;
        let size = TEXT_SIZE.min(f64::from(side) * 0.7).floor();
        // A board's headings may shrink a little, so that each row has one. Those of a large field would vanish.
        let may_skip = self.scale == Scale::Shots || f64::from(side) <= SMALLEST_HEADING;
        let size = if may_skip { size.max(SMALLEST_HEADING) } else { size };
        let style = |colour: &RGBColor| font(size).color(colour).pos(Pos::new(HPos::Center, VPos::Center));
        // Where squares are too small for a heading each, some go without.
        let letters = self.columns.iter().map(|heading| heading.chars().count()).max().unwrap_or_default();
        let wanted = if may_skip { letters.min(6) * LETTER_WIDTH as usize + 4 } else { 1 };
        let (every, width) = (wanted.div_ceil(side as usize), self.row_heading());
        let top = self.column_heading();
        for (index, heading) in self.columns.iter().enumerate().step_by(every) {
            if self.has_names() {
                let upright = text(HPos::Left).transform(FontTransform::Rotate270);
                canvas.draw_text(&fitted(heading, NAME), &upright, (left + centre(index), top - NAME_GAP))?;
                continue;
            }
            let heading = fitted(heading, (side * every as i32).max(HEADING));
            canvas.draw_text(&heading, &style(&INK), (left + centre(index), HEADING / 2))?;
        }
        for (index, heading) in
            self.rows.iter().enumerate().step_by((size as usize).div_ceil(side as usize).max(1))
        {
            let y = top + centre(index);
            if self.has_names() {
                canvas.draw_text(&fitted(heading, NAME), &text(HPos::Right), (left - NAME_GAP, y))?;
            } else {
                canvas.draw_text(&fitted(heading, width), &style(&INK), (left - width / 2, y))?;
            }
        }
        let range = self.range();
        for (index, &square) in self.squares.iter().enumerate() {
            let (row, column) = (index / self.columns.len(), index % self.columns.len());
            let (x, y) = (left + column as i32 * side, top + row as i32 * side);
            let fill =
                square.map_or(RULE, |value| self.shade((value - range.start) / (range.end - range.start)));
            canvas.draw(&Rectangle::new([(x, y), (x + side - 1, y + side - 1)], fill.filled()))?;
            for (_, mark) in marks.iter().filter(|(at, _)| *at == index) {
                let sign = font(f64::from(side) * 0.6).color(&INK).pos(Pos::new(HPos::Center, VPos::Center));
                canvas.draw_text(mark, &sign, (x + side / 2, y + side / 2))?;
            }
            if let Some(value) = square.filter(|_| side >= 26) {
                let RGBColor(red, green, blue) = fill;
                let is_dark = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) < 1200;
                let figure = format!("{value:.0$}", self.decimals(side));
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
        let end = |end: f64| if self.scale == Scale::Shots { format!("{end:.2}") } else { format!("{end}%") };
        canvas.draw_text(&end(range.start), &text(HPos::Right), (left - 6, 20))?;
        canvas.draw_text(&end(range.end), &text(HPos::Left), (WIDTH - left + 7, 20))?;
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
