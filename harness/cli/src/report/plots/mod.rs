//! Plots as SVG text. Each stands alone on white paper; the page restyles them for dark mode by their colours.

mod board;
mod curves;
mod fleet;
mod forest;
mod grid;
mod legend;
mod squares;
mod trends;

pub(super) use board::{MARKS, blunder_plot, board_plot};
pub(super) use curves::{Curve, Curves};
pub(super) use fleet::fleet_plot;
pub(super) use forest::{Estimate, ForestPlot};
pub(super) use grid::{Heatmap, Scale};
use gunnery_experiments::REPORT_MARKER;
use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
pub(super) use trends::{Trend, TrendPoint, Trends, positions};

use crate::output::printable;

/// Narrow enough that its text can still be read when a phone shrinks it.
const WIDTH: i32 = 460;
const MARGIN: i32 = 12;
const TITLE_HEIGHT: i32 = 40;
const TEXT_SIZE: f64 = 13.0;
/// A generous width for a Latin letter, since the reader's font is not known.
const LETTER_WIDTH: i32 = 7;

// `page/style.css` repeats these three.
const PAPER: RGBColor = RGBColor(0xfe, 0xfe, 0xfe);
const INK: RGBColor = RGBColor(0x1c, 0x24, 0x30);
const RULE: RGBColor = RGBColor(0xdd, 0xe2, 0xe8);

/// From Okabe and Ito's palette for colour-blind readers.
const PALETTE: [RGBColor; 7] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    INK,
];

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// The SVG text of a titled plot. `draw` gets the `height` pixels under the title.
fn render(title: &str, height: i32, draw: impl FnOnce(&Canvas<'_>) -> Drawn) -> String {
    let mut svg = String::new();
    let size = (WIDTH as u32, (TITLE_HEIGHT + height) as u32);
    let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let heading = font(15.0).style(FontStyle::Bold).color(&INK).pos(Pos::new(HPos::Left, VPos::Center));
    let drawn = canvas
        .fill(&PAPER)
        .and_then(|()| canvas.draw_text(&fitted(title, WIDTH * 3 / 4), &heading, (MARGIN, TITLE_HEIGHT / 2)))
        .and_then(|()| draw(&canvas.margin(TITLE_HEIGHT, 0, 0, 0)));
    drawn.expect("drawing into a string cannot fail");
    drop(canvas);
    // Plotters repeats defaults on every element, which is a third of the file. Users' quotes are escaped by now.
    let defaults =
        [" opacity=\"1\"", " stroke=\"none\"", " stroke-width=\"1\"", " font-family=\"sans-serif\""];
    let svg = defaults.iter().fold(svg, |svg, default| svg.replace(default, ""));
    let root = format!("<svg class=\"{REPORT_MARKER}\" font-family=\"Helvetica, Arial, sans-serif\" ");
    svg.replacen("<svg ", &root, 1)
}

fn font(size: f64) -> FontDesc<'static> {
    // Plotters divides every size by this.
    ("sans-serif", size * 1.24).into_font()
}

/// Ordinary text, centred on its line.
fn text(anchor: HPos) -> TextStyle<'static> {
    font(TEXT_SIZE).color(&INK).pos(Pos::new(anchor, VPos::Center))
}

/// A name that fits so many pixels. It loses its middle, since names tend to differ at their ends.
fn fitted(name: &str, pixels: i32) -> String {
    let letters: Vec<char> =
        printable(name).chars().filter(|c| !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    let width = |c: &char| match c {
        '\u{1100}'.. | 'M' | 'W' | 'm' | 'w' | '@' | '%' => 2 * LETTER_WIDTH - 1,
        'A'..='Z' => LETTER_WIDTH + 2,
        'f' | 'i' | 'j' | 'l' | 'r' | 't' | ' ' | '-' | ':' | ',' | '.' => LETTER_WIDTH - 2,
        _ => LETTER_WIDTH,
    };
    if letters.iter().map(width).sum::<i32>() <= pixels {
        return letters.into_iter().collect();
    }
    let half = |letters: &mut dyn Iterator<Item = &char>| {
        let mut room = pixels / 2 - LETTER_WIDTH;
        letters
            .take_while(|c| {
                room -= width(c);
                room >= 0
            })
            .count()
    };
    let (head, tail) = (half(&mut letters.iter()), half(&mut letters.iter().rev()));
    letters[..head].iter().chain(&['…']).chain(&letters[letters.len() - tail..]).collect()
}

/// A tick's label, without the noise of binary fractions.
fn tick(value: &f64) -> String {
    ((value * 1e9).round() / 1e9 + 0.0).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_both_its_ends() {
        assert_eq!(fitted("density", 70), "density");
        assert_eq!(fitted("0123456789abcde", 70), "0123…bcde");
    }
}
