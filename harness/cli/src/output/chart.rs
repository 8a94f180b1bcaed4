//! A board drawn in text. Every state has its own glyph, so colour only adds emphasis.

use anstyle::{Ansi256Color, AnsiColor, Style};
use gunnery_engine::{Board, Cell, History, Place, Rules, Shot, Wrecks};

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
    blocked: &'a [Cell],
    title: String,
    ships: &'a [Place],
    shots: &'a [Shot],
    wrecks: &'a [Place],
    latest: Vec<Cell>,
    best: Vec<Cell>,
    scores: Option<&'a [f64]>,
}

impl<'a> Chart<'a> {
    /// What the glyphs mean.
    pub(crate) fn legend(rules: &Rules) -> String {
        let heads = if rules.has_heads() { "   H head   @ head hit" } else { "" };
        format!("# ship   X hit   o miss{heads}{}   [ ] latest", house_glyphs(rules))
    }

    /// What the glyphs of a shaded board mean.
    pub(crate) fn shaded_legend(rules: &Rules) -> String {
        format!("░▒▓█ low to high   <*> best   . none   X hit   o miss{}", house_glyphs(rules))
    }

    /// What the glyphs mean where a shot is held against a better one.
    pub(crate) fn choice_legend(rules: &Rules) -> String {
        format!("[ ] fired at   <*> better   X hit   o miss{}", house_glyphs(rules))
    }

    /// The board of these rules, with nothing on it but its blocked cells.
    pub(crate) fn new(rules: &'a Rules) -> Self {
        Self {
            board: rules.board(),
            blocked: rules.blocked(),
            title: String::new(),
            ships: &[],
            shots: &[],
            wrecks: &[],
            latest: Vec::new(),
            best: Vec::new(),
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

    /// Shows these hits, misses and wrecks.
    pub(crate) fn history(self, history: &'a History) -> Self {
        Self { shots: history.shots(), wrecks: history.wrecks(), ..self }
    }

    /// Brackets these cells.
    pub(crate) fn latest(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { latest: cells.into_iter().collect(), ..self }
    }

    /// Marks this cell as the best, or as one of the best volley.
    pub(crate) fn best(mut self, cell: Cell) -> Self {
        self.best.push(cell);
        self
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
        self.best.iter().for_each(|&cell| mark(cell, "<*>", Style::new().bold()));
        self.blocked.iter().for_each(|&cell| mark(cell, " ^ ", AnsiColor::Green.on_default()));
        let is_head = |cell| self.ships.iter().any(|ship| ship.head() == Some(cell));
        for cell in self.ships.iter().chain(self.wrecks).flat_map(|ship| ship.cells()) {
            mark(cell, if is_head(cell) { " H " } else { " # " }, Style::new().bold());
        }
        for shot in self.shots {
            let hit = if is_head(shot.cell()) { " @ " } else { " X " };
            match shot.is_hit() {
                true => mark(shot.cell(), hit, AnsiColor::Red.on_default().bold()),
                false => mark(shot.cell(), " o ", AnsiColor::Cyan.on_default()),
            }
        }
        let draw = |(cell, (glyphs, style)): (Cell, (&str, Style))| match glyphs.chars().nth(1).unwrap_or(' ')
        {
            middle if self.latest.contains(&cell) => format!("[{style}{middle}{style:#}]"),
            middle if self.is_wreck(cell) => format!("={style}{middle}{style:#}="),
            _ => format!("{style}{glyphs}{style:#}"),
        };
        self.board.cells().zip(marks).map(draw).collect()
    }

    fn is_wreck(&self, cell: Cell) -> bool {
        self.wrecks.iter().any(|wreck| wreck.contains(cell))
    }

    fn shade(&self, marks: &mut [(&str, Style)]) {
        let scored = self.board.cells().zip(self.scores.unwrap_or_default());
        let untried = scored.filter(|(cell, _)| self.shots.iter().all(|shot| shot.cell() != *cell));
        let open = untried.filter(|(cell, _)| !self.blocked.contains(cell) && !self.is_wreck(*cell));
        let mut live: Vec<_> = open.filter(|(_, score)| **score > f64::NEG_INFINITY).collect();
        // Among scores that can be negative, as a network's are, 0 does not mean no chance.
        if live.iter().all(|(_, score)| **score >= 0.0) {
            live.retain(|(_, score)| **score > 0.0);
        }
        let Some(&(best, _)) = live.iter().rev().max_by(|a, b| a.1.total_cmp(b.1)) else { return };
        let finite = || live.iter().map(|(_, score)| **score).filter(|score| score.is_finite());
        let (low, high) = (finite().fold(f64::MAX, f64::min), finite().fold(f64::MIN, f64::max));
        for (cell, score) in live {
            let share = if high > low { (score - low) / (high - low) } else { 0.5 };
            let level = |levels: usize| ((share * levels as f64) as usize).min(levels - 1);
            marks[self.board.index(cell)] =
                (SHADES[level(SHADES.len())], Ansi256Color(RAMP[level(RAMP.len())]).on_default());
        }
        marks[self.board.index(best)] = ("<*>", Style::new().bold());
    }
}

/// The entries of a legend for what only some rules have.
fn house_glyphs(rules: &Rules) -> String {
    let blocked = if rules.blocked().is_empty() { "" } else { "   ^ blocked" };
    let wrecks = if rules.wrecks() == Wrecks::Shown { "   = = wreck" } else { "" };
    [blocked, wrecks].concat()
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
    use gunnery_engine::parse_shots;

    use super::*;

    fn rules(board: &str, ship: &str) -> Rules {
        Rules::builder()
            .board(board.parse().unwrap())
            .shapes([(ship, ship.parse().unwrap())])
            .build()
            .unwrap()
    }

    fn plain(drawing: &str) -> Vec<String> {
        let text = anstream::adapter::strip_str(drawing).to_string();
        text.lines().map(|line| line.trim_end().to_owned()).collect()
    }

    #[test]
    fn every_state_of_a_cell_has_its_own_glyph() {
        let (ships, hit) = (["A1-A2".parse().unwrap()], Cell::new(0, 1));
        let rules = rules("2x3", "2");
        let history = parse_shots("B3=miss,A2=hit", &rules).unwrap();
        let chart = Chart::new(&rules).ships(&ships).history(&history).latest([hit]);
        assert_eq!(plain(&chart.draw()), ["   1  2  3", "A  # [X] .", "B  .  .  o"]);
    }

    #[test]
    fn so_have_heads_islands_and_wrecks() {
        let rules = rules("2x4", "HXX").to_builder().blocked([Cell::new(0, 3)]).wrecks(Wrecks::Shown);
        let (rules, ships) =
            (rules.build().unwrap(), ["A1-A3", "B4-B2"].map(|it| Place::parse(it, true).unwrap()));
        let history = parse_shots("A2=hit,A1=sunk@A1-A3", &rules).unwrap();
        let chart = Chart::new(&rules).history(&history);
        assert_eq!(plain(&chart.draw())[1..], ["A =X==X==#= ^", "B  .  .  .  ."]);
        assert_eq!(plain(&chart.ships(&ships).draw())[1..], ["A =@==X==#= ^", "B  .  #  #  H"]);
    }

    #[test]
    fn an_infinite_score_is_the_best_and_does_not_set_the_scale() {
        let rules = Rules::builder().board("1x4".parse().unwrap()).lengths([1]).build().unwrap();
        let chart = Chart::new(&rules).shaded(&[f64::INFINITY, f64::NEG_INFINITY, 1.0, 2.0]);
        assert_eq!(plain(&chart.draw())[1], "A <*> . ░░░███");
    }

    #[test]
    fn the_best_untried_cell_is_marked_and_a_hit_does_not_set_the_scale() {
        let rules = rules("1x5", "2");
        let history = parse_shots("A1=hit", &rules).unwrap();
        let chart = Chart::new(&rules).history(&history).shaded(&[9.0, 0.0, 1.0, 2.0, 2.0]);
        assert_eq!(plain(&chart.draw())[1], "A  X  . ░░░<*>███");
    }

    #[test]
    fn negative_scores_are_shaded_too() {
        let rules = rules("1x4", "2");
        let chart = Chart::new(&rules).shaded(&[-9.0, -2.0, -1.0, f64::NEG_INFINITY]);
        assert_eq!(plain(&chart.draw())[1], "A ░░░███<*> .");
    }

    #[test]
    fn two_boards_line_up_under_a_long_title() {
        let rules = rules("1x1", "1");
        let chart = Chart::new(&rules);
        let drawing = side_by_side(&chart.clone().title("a long one"), &chart.title("b"));
        assert_eq!(plain(&drawing), ["a long one    b", "   1             1", "A  .          A  ."]);
    }
}
