//! A board drawn in text. Every state has its own glyph, so colour only adds emphasis.

use anstyle::{Ansi256Color, AnsiColor, Style};
use gunnery_engine::{Board, Cell, Place, Shot};

use super::printable;

const GAP: usize = 4;
/// The width assumed when standard output is not a terminal.
const PIPE_WIDTH: usize = 120;
const SHADES: [&str; 4] = ["░░░", "▒▒▒", "▓▓▓", "███"];
/// Blue to orange, which colour-blind readers can tell apart.
const RAMP: [u8; 8] = [25, 31, 37, 73, 109, 144, 179, 214];

/// What to draw on a board.
#[derive(Clone, Debug)]
pub(crate) struct Chart<'a> {
    board: Board,
    title: String,
    ships: &'a [Place],
    shots: &'a [Shot],
    latest: Vec<Cell>,
    best: Option<Cell>,
    scores: Option<&'a [f64]>,
}

impl<'a> Chart<'a> {
    /// What the glyphs mean.
    pub(crate) const LEGEND: &'static str = "# ship   X hit   o miss   [ ] latest";
    /// What the glyphs of a shaded board mean.
    pub(crate) const SHADED_LEGEND: &'static str = "░▒▓█ low to high   <*> best   . none   X hit   o miss";

    /// An empty board.
    pub(crate) fn new(board: Board) -> Self {
        Self {
            board,
            title: String::new(),
            ships: &[],
            shots: &[],
            latest: Vec::new(),
            best: None,
            scores: None,
        }
    }

    /// Puts a line above the board.
    pub(crate) fn title(self, title: &str) -> Self {
        Self { title: printable(title).into_owned(), ..self }
    }

    /// Shows these ships.
    pub(crate) fn ships(self, ships: &'a [Place]) -> Self {
        Self { ships, ..self }
    }

    /// Shows these hits and misses.
    pub(crate) fn shots(self, shots: &'a [Shot]) -> Self {
        Self { shots, ..self }
    }

    /// Brackets these cells.
    pub(crate) fn latest(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { latest: cells.into_iter().collect(), ..self }
    }

    /// Marks this cell as the best.
    pub(crate) fn best(self, cell: Cell) -> Self {
        Self { best: Some(cell), ..self }
    }

    /// Shades the untried cells by their scores, in the order of [`Board::cells`], and marks the best.
    pub(crate) fn shaded(self, scores: &'a [f64]) -> Self {
        Self { scores: Some(scores), ..self }
    }

    /// The drawing, with a newline after each line.
    pub(crate) fn draw(&self) -> String {
        self.lines(!self.title.is_empty()).iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    fn width(&self) -> usize {
        (2 + 3 * self.board.columns()).max(self.title.chars().count())
    }

    /// The lines, all of one width on the screen.
    fn lines(&self, titled: bool) -> Vec<String> {
        let (width, bold, cells) = (self.width(), Style::new().bold(), self.cells());
        let numbers: String = (1..=self.board.columns()).map(|column| format!("{column:>2} ")).collect();
        let padding = " ".repeat(width - 2 - numbers.len());
        let title = titled.then(|| format!("{bold}{:width$}{bold:#}", self.title));
        let rows = cells.chunks(self.board.columns()).zip('A'..);
        let rows = rows.map(|(row, letter)| format!("{letter} {}{padding}", row.concat()));
        title.into_iter().chain([format!("  {numbers}{padding}")]).chain(rows).collect()
    }

    /// Three characters for each cell.
    fn cells(&self) -> Vec<String> {
        let mut marks = vec![(" . ", Style::new().dimmed()); self.board.area()];
        self.shade(&mut marks);
        let mut mark = |cell, glyphs, style| marks[self.board.index(cell)] = (glyphs, style);
        self.best.into_iter().for_each(|cell| mark(cell, "<*>", Style::new().bold()));
        for cell in self.ships.iter().flat_map(|ship| ship.cells()) {
            mark(cell, " # ", Style::new().bold());
        }
        for shot in self.shots {
            match shot.is_hit() {
                true => mark(shot.cell(), " X ", AnsiColor::Red.on_default().bold()),
                false => mark(shot.cell(), " o ", AnsiColor::Cyan.on_default()),
            }
        }
        let draw = |(cell, (glyphs, style)): (Cell, (&str, Style))| match self.latest.contains(&cell) {
            true => format!("[{style}{}{style:#}]", glyphs.chars().nth(1).unwrap_or(' ')),
            false => format!("{style}{glyphs}{style:#}"),
        };
        self.board.cells().zip(marks).map(draw).collect()
    }

    fn shade(&self, marks: &mut [(&str, Style)]) {
        let scored = self.board.cells().zip(self.scores.unwrap_or_default());
        let untried = scored.filter(|(cell, _)| self.shots.iter().all(|shot| shot.cell() != *cell));
        let live: Vec<_> = untried.filter(|(_, score)| score.is_finite() && **score > 0.0).collect();
        let Some(&(best, &high)) = live.iter().rev().max_by(|a, b| a.1.total_cmp(b.1)) else { return };
        let low = live.iter().map(|(_, score)| **score).fold(high, f64::min);
        for (cell, score) in live {
            let share = if high > low { (score - low) / (high - low) } else { 0.5 };
            let level = |levels: usize| ((share * levels as f64) as usize).min(levels - 1);
            marks[self.board.index(cell)] =
                (SHADES[level(SHADES.len())], Ansi256Color(RAMP[level(RAMP.len())]).on_default());
        }
        marks[self.board.index(best)] = ("<*>", Style::new().bold());
    }
}

/// Two boards of one size beside each other, or one above the other where the screen is too narrow.
pub(crate) fn side_by_side(left: &Chart<'_>, right: &Chart<'_>) -> String {
    let screen = comfy_table::Table::new().width().filter(|&width| width > 0);
    if left.width() + GAP + right.width() > screen.map_or(PIPE_WIDTH, usize::from) {
        return format!("{}\n{}", left.draw(), right.draw());
    }
    let titled = !left.title.is_empty() || !right.title.is_empty();
    let pairs = left.lines(titled).into_iter().zip(right.lines(titled));
    pairs.map(|(left, right)| format!("{left}{:GAP$}{}\n", "", right.trim_end())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(drawing: &str) -> Vec<String> {
        let text = anstream::adapter::strip_str(drawing).to_string();
        text.lines().map(|line| line.trim_end().to_owned()).collect()
    }

    #[test]
    fn every_state_of_a_cell_has_its_own_glyph() {
        let (ships, hit) = (["A1-A2".parse().unwrap()], Cell::new(0, 1));
        let shots = [Shot::miss(Cell::new(1, 2)), Shot::hit(hit, None)];
        let chart = Chart::new(Board::new(2, 3).unwrap()).ships(&ships).shots(&shots).latest([hit]);
        assert_eq!(plain(&chart.draw()), ["   1  2  3", "A  # [X] .", "B  .  .  o"]);
    }

    #[test]
    fn the_best_untried_cell_is_marked_and_a_hit_does_not_set_the_scale() {
        let shots = [Shot::hit(Cell::new(0, 0), None)];
        let chart = Chart::new(Board::new(1, 5).unwrap()).shots(&shots).shaded(&[9.0, 0.0, 1.0, 2.0, 2.0]);
        assert_eq!(plain(&chart.draw())[1], "A  X  . ░░░<*>███");
    }

    #[test]
    fn two_boards_line_up_under_a_long_title() {
        let chart = Chart::new(Board::new(1, 1).unwrap());
        let drawing = side_by_side(&chart.clone().title("a long one"), &chart.title("b"));
        assert_eq!(plain(&drawing), ["a long one    b", "   1             1", "A  .          A  ."]);
    }
}
