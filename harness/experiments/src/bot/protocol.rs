//! The wording of every line, and the reading of every reply.

use gunnery_engine::{Cell, Debrief, Fault, Kind, Rules, Stream, Volley};

use super::conversation::quoted;

const VERSION: u32 = 1;

/// A line that no version will give a meaning.
pub(super) const UNKNOWN_LINE: &str = "x-unknown a later version may send lines like this one\n";

/// What a bot can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Choose cells to fire at.
    Shoot,
    /// Hide a fleet.
    Place,
}

impl Role {
    /// The word that offers it in the greeting, and that asks for it later.
    pub fn word(self) -> &'static str {
        match self {
            Self::Shoot => "shoot",
            Self::Place => "place",
        }
    }
}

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
        for &kind in volley.sunk() {
            self.line(["sunk"].into_iter().chain(name(kind)));
        }
    }

    pub(super) fn end_game(&mut self, debrief: &Debrief<'_>) {
        if let Some(fleet) = debrief.enemy_fleet() {
            self.line(["enemy-fleet", &fleet.to_string()]);
        }
        if let Some(history) = debrief.enemy_shots() {
            self.0.push_str("enemy-shots");
            history.shots().iter().for_each(|shot| self.cell(shot.cell()));
            self.0.push('\n');
        }
        self.line(["end"].into_iter().chain(debrief.won().map(|won| if won { "won" } else { "lost" })));
    }

    pub(super) fn request(&mut self, request: Request) {
        match request {
            Request::Ready => self.line(["ready?"]),
            Request::Shoot(size) => self.line([Role::Shoot.word(), itoa::Buffer::new().format(size)]),
            Request::Place => self.line([Role::Place.word()]),
        }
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

/// The roles that a reply to the greeting offers. Words from later versions are passed over.
pub(super) fn read_roles(reply: &str) -> Result<Vec<Role>, Fault> {
    let lower = reply.to_ascii_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    if words.first() != Some(&"ready") {
        return Err(Fault::Failed(format!(
            "replied {} to the greeting, where \"ready shoot\", \"ready place\" or \"ready shoot place\" was due",
            quoted(reply)
        )));
    }
    let roles: Vec<Role> =
        [Role::Shoot, Role::Place].into_iter().filter(|role| words.contains(&role.word())).collect();
    Ok(if roles.is_empty() { vec![Role::Shoot] } else { roles })
}

/// Adds the cells of a reply.
pub fn read_cells(reply: &str, cells: &mut Vec<Cell>) -> Result<(), Fault> {
    let refusal = |_| Fault::Failed(format!("replied {} where a cell such as B3 was due", quoted(reply)));
    Cell::parse_list(reply, cells).map_err(refusal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_greeting_offers_the_roles_that_it_names() {
        assert_eq!(read_roles("ready"), Ok(vec![Role::Shoot]));
        assert_eq!(read_roles("READY  Place dance"), Ok(vec![Role::Place]));
        assert_eq!(read_roles("ready place shoot"), Ok(vec![Role::Shoot, Role::Place]));
        assert!(read_roles("ready?").is_err());
    }
}
