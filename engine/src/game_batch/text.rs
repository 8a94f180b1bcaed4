//! A batch's views as text, for people and for language models.

use super::{Layer, ViewBatch};
use crate::{Answered, Board, Cell, Kind, Rules, Turns, Wrecks, counted, spell_volley};

impl ViewBatch {
    /// A slot's answers, as [`parse_shots`](crate::parse_shots) reads them.
    pub fn shots(&self, slot: usize) -> String {
        let told = |volley| spell_volley(Answered::as_told(volley, self.rules()).volley(), self.rules());
        self.history(slot).volleys().map(told).collect::<Vec<_>>().join(",")
    }

    /// For each cell of a slot, row by row, the entry of [`Layer::MARKS`] that shows there.
    pub fn marks(&self, slot: usize) -> Vec<usize> {
        let board = self.rules().board();
        let mut marks = vec![0; board.area()];
        for (mark, &(layer, ..)) in Layer::MARKS.iter().enumerate() {
            self.cells(slot, layer).into_iter().for_each(|cell| marks[board.index(cell)] = mark);
        }
        marks
    }

    /// A slot's board, as a grid of those marks.
    pub fn grid(&self, slot: usize) -> String {
        let columns = self.rules().board().columns();
        let mut text = " ".to_owned();
        text.extend((1..=columns).map(|column| format!("{column:3}")));
        for (letter, row) in ('A'..='Z').zip(self.marks(slot).chunks(columns)) {
            text.extend(['\n', letter]);
            text.extend(row.iter().map(|&mark| format!("{:>3}", Layer::MARKS[mark].1)));
        }
        text
    }

    /// The rules, a slot's board and its answers, in plain words.
    pub fn text(&self, slot: usize) -> String {
        let (marks, shots) = (self.marks(slot), self.shots(slot));
        let shown = Layer::MARKS.iter().enumerate().filter(|(index, _)| marks.contains(index));
        let legend: Vec<_> = shown.map(|(_, (_, mark, meaning))| format!("{mark} {meaning}")).collect();
        let mut text =
            format!("{}\n\n{}\n\nMarks: {}\n", describe(self.rules()), self.grid(slot), legend.join(", "));
        match shots.is_empty() {
            true => text += "No shot has been answered yet.",
            false => text += &format!("The shots so far, in order: {shots}"),
        }
        let pending = self.cells(slot, Layer::Pending);
        if !pending.is_empty() {
            text += &format!("\nAlready called in this volley, and not yet answered: {}", list(&pending));
        }
        text
    }
}

fn describe(rules: &Rules) -> String {
    let ships: Vec<_> = rules.kinds().iter().map(|&kind| describe_ship(kind, rules)).collect();
    let moves = if rules.flips() { "turned and mirrored" } else { "turned, but not mirrored" };
    let turns = match (rules.turns(), rules.salvo_size()) {
        (Turns::Salvo, None) => {
            "A volley has a shot for each of your own ships afloat, and is answered as a whole.".to_owned()
        }
        (Turns::Salvo, Some(size)) => {
            format!("A volley has {}, and is answered as a whole.", counted(size, "shot"))
        }
        _ => "Each shot is answered before the next.".to_owned(),
    };
    let sinks = match rules.has_heads() {
        true => {
            "A ship with a head, H, sinks when its head is hit, and only then. Any other sinks when all its cells are hit."
        }
        false => "A ship sinks when all its cells are hit.",
    };
    let lines = [
        Some("Battleship: sink the hidden fleet in as few shots as you can. No cell may be fired at twice.".to_owned()),
        Some(describe_board(rules.board())),
        Some(format!("The fleet: {}.", ships.join(", "))),
        rules.has_shapes().then(|| format!("A shape is drawn row by row, with / between rows, X for a cell and . for a gap. It may be {moves}.")),
        Some(format!("Ships lie along the rows and columns, and never overlap; {}.", rules.touching().meaning())),
        (!rules.blocked().is_empty()).then(|| format!("These cells hold no ship, and cannot be fired at: {}.", list(rules.blocked()))),
        Some(sinks.to_owned()),
        Some(format!("{turns} Answers: {}.", rules.answers().meaning())),
        (rules.wrecks() == Wrecks::Shown).then(|| "A sunk ship's cells are told, after @.".to_owned()),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn describe_board(board: Board) -> String {
    let last_row = char::from(b'A' + board.rows() as u8 - 1);
    format!(
        "The rows are A to {last_row} and the columns 1 to {}. A cell is named by its row and then its column.",
        board.columns()
    )
}

fn describe_ship(kind: Kind, rules: &Rules) -> String {
    let shape = match kind.is_line() {
        true => format!("a line of {}", counted(kind.length(), "cell")),
        false => format!("the shape {}", rules.shape(kind)),
    };
    let copies = if kind.count() > 1 { format!("{} ships named ", kind.count()) } else { String::new() };
    format!("{copies}{} ({shape})", rules.ship_name(kind))
}

fn list(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ")
}
