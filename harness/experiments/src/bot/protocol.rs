//! The wording of every line, and the reading of replies.

use gunnery_engine::{Cell, Debrief, Fault, Kind, Rules, Stream, Volley, Wrecks};

use super::{Role, conversation::quoted};

const VERSION: u32 = 1;

/// A line that no version will give a meaning.
pub(super) const UNKNOWN_LINE: &str = "x-unknown a later version may send lines like this one\n";

/// Lines that wait to go out with the next request.
#[derive(Default)]
pub(super) struct Outbox(pub(super) String);

impl Outbox {
    fn line(&mut self, words: impl IntoIterator<Item = impl AsRef<str>>) {
        for word in words {
            self.0.push_str(word.as_ref());
            self.0.push(' ');
        }
        self.0.pop();
        self.0.push('\n');
    }

    pub(super) fn introduce(&mut self, rules: &Rules) {
        let board = rules.board();
        self.line([format!("gunnery {VERSION}")]);
        self.line([format!("board {} {}", board.rows(), board.columns())]);
        self.line(["touching", rules.touching().name()]);
        self.line(["answers", rules.answers().name()]);
        self.line(["turns", rules.turns().name()]);
        for &kind in rules.ships() {
            self.line(["ship", &kind.length().to_string(), rules.ship_name(kind)]);
            if !kind.is_line() {
                self.line([format!("shape {}", rules.shape(kind))]);
            }
        }
        if rules.flips() {
            self.line(["flips"]);
        }
        if !rules.blocked().is_empty() {
            self.cells("blocked", rules.blocked().iter().copied());
        }
        if rules.wrecks() == Wrecks::Shown {
            self.line(["wrecks", rules.wrecks().name()]);
        }
        if let Some(size) = rules.salvo_size() {
            self.line([format!("salvo-size {size}")]);
        }
        if rules.equal_turns() {
            self.line(["equal-turns"]);
        }
    }

    pub(super) fn begin_match(&mut self) {
        self.line(["match"]);
    }

    pub(super) fn begin_game(&mut self, stream: &mut Stream) {
        // 53 bits, so that languages whose only number is a double read it exactly.
        self.line(["game", itoa::Buffer::new().format(stream.next_u64() >> 11)]);
    }

    pub(super) fn answer(&mut self, volley: Volley<'_>, rules: &Rules) {
        let name = |kind: Option<Kind>| kind.map(|kind| rules.ship_name(kind));
        for shot in volley.shots() {
            self.0.push_str(if shot.is_hit() { "hit" } else { "miss" });
            self.cell(shot.cell());
            self.0.extend(name(shot.ship()).into_iter().flat_map(|name| [" ", name]));
            self.0.push('\n');
        }
        for (index, &kind) in volley.sunk().iter().enumerate() {
            self.line(["sunk"].into_iter().chain(name(kind)));
            if let Some(wreck) = volley.wrecks().get(index) {
                self.cells("wreck", wreck.cells());
            }
        }
    }

    pub(super) fn end_game(&mut self, debrief: &Debrief<'_>) {
        if let Some(fleet) = debrief.enemy_fleet() {
            self.line(["enemy-fleet", &fleet.to_string()]);
        }
        if let Some(history) = debrief.enemy_shots() {
            self.cells("enemy-shots", history.shots().iter().map(|shot| shot.cell()));
        }
        let result = debrief.won().map(|won| match won {
            _ if debrief.is_drawn() => "drawn",
            true => "won",
            false => "lost",
        });
        self.line(["end"].into_iter().chain(result));
    }

    pub(super) fn request(&mut self, request: Request) {
        match request {
            Request::Ready => self.line(["ready?"]),
            Request::Shoot(size) => self.line([Role::Shoot.word(), itoa::Buffer::new().format(size)]),
            Request::Place => self.line([Role::Place.word()]),
        }
    }

    /// Adds a line of a word and some cells.
    fn cells(&mut self, word: &str, cells: impl Iterator<Item = Cell>) {
        self.0.push_str(word);
        cells.for_each(|cell| self.cell(cell));
        self.0.push('\n');
    }

    /// Adds a space and a cell of the board. Every shot comes this way, so it avoids `format!`.
    fn cell(&mut self, cell: Cell) {
        self.0.push(' ');
        self.0.push(char::from(b'A' + cell.row() as u8));
        self.0.push_str(itoa::Buffer::new().format(cell.column() + 1));
    }
}

/// A line that needs a reply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Request {
    Ready,
    Shoot(usize),
    Place,
}

/// Whether a trimmed line from a bot says nothing.
pub(super) fn is_aside(line: &str) -> bool {
    line.is_empty() || line.starts_with('#')
}

/// Adds the cells of a reply.
pub fn read_cells(reply: &str, cells: &mut Vec<Cell>) -> Result<(), Fault> {
    let refusal = |_| Fault::Failed(format!("replied {} where a cell such as B3 was due", quoted(reply)));
    Cell::parse_list(reply, cells).map_err(refusal)
}
