//! A board in mid-game: shaded by a share for each cell, or with a bad shot beside the best.

use gunnery_engine::{Cell, History, Rules, Shot};
use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{Heatmap, INK, PALETTE, Scale, font, squares::render_board};

/// What a caption says of [`mark`].
pub(crate) const MARKS: &str = "× is a hit and • a miss.";

fn mark(shot: &Shot) -> &'static str {
    if shot.is_hit() { "×" } else { "•" }
}

/// A share for each cell that is neither blocked nor shot at.
pub(crate) fn board_plot(
    rules: &Rules,
    title: &str,
    scale_label: &str,
    shares: impl Iterator<Item = f64>,
    shots: &[Shot],
) -> String {
    let board = rules.board();
    let is_open = |cell| !rules.is_blocked(cell) && shots.iter().all(|shot| shot.cell() != cell);
    let heatmap = Heatmap {
        title,
        scale_label,
        rows: ('A'..).take(board.rows()).map(String::from).collect(),
        columns: (1..=board.columns()).map(|it| it.to_string()).collect(),
        squares: board
            .cells()
            .zip(shares)
            .map(|(cell, share)| is_open(cell).then_some(100.0 * share))
            .collect(),
        scale: Scale::Rising,
        key: Vec::new(),
    };
    heatmap.marked_svg(&shots.iter().map(|shot| (board.index(shot.cell()), mark(shot))).collect::<Vec<_>>())
}

/// The answers so far with any wrecks in green, a ring on the cell that was chosen and a diamond on the best.
pub(crate) fn blunder_plot(title: &str, rules: &Rules, before: &History, chosen: Cell, best: Cell) -> String {
    render_board(title, rules, |canvas, squares| {
        let sign = font(f64::from(squares.side) * 0.6).color(&INK).pos(Pos::new(HPos::Center, VPos::Center));
        for cell in before.wrecks().iter().flat_map(|wreck| wreck.cells()) {
            canvas.draw(&squares.cover([cell, cell], 1, PALETTE[2].mix(0.35).filled()))?;
        }
        for shot in before.shots() {
            if shot.is_hit() && !before.wrecks().iter().any(|wreck| wreck.contains(shot.cell())) {
                canvas.draw(&squares.cover([shot.cell(); 2], 1, PALETTE[1].mix(0.35).filled()))?;
            }
            canvas.draw_text(mark(shot), &sign, squares.centre(shot.cell()))?;
        }
        let ((x, y), radius) = (squares.centre(best), squares.side * 3 / 8);
        let diamond = [(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)];
        canvas.draw(&Polygon::new(diamond, PALETTE[0].filled()))?;
        canvas.draw(&Circle::new(squares.centre(chosen), radius, PALETTE[1].stroke_width(3)))
    })
}
