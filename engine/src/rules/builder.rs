use std::sync::Arc;

use super::{Answers, Design, Details, Kind, PlaceTable, Rules, RulesError, Shape, Touching, Turns, Wrecks};
use crate::{Board, Cell};

const MAX_NAME: usize = 64;

/// Collects settings, and checks them in [`RulesBuilder::build`].
#[derive(Clone, Debug)]
pub struct RulesBuilder {
    name: String,
    board: Board,
    ships: Vec<(String, Shape)>,
    flips: bool,
    blocked: Vec<Cell>,
    touching: Touching,
    answers: Answers,
    wrecks: Wrecks,
    turns: Turns,
    salvo_size: Option<usize>,
    equal_turns: bool,
}

impl Rules {
    /// Starts from the classic board and settings, with no ships.
    pub fn builder() -> RulesBuilder {
        RulesBuilder::default()
    }

    /// Starts from these rules.
    pub fn to_builder(&self) -> RulesBuilder {
        RulesBuilder {
            name: self.name().to_owned(),
            board: self.board,
            ships: self
                .ships
                .iter()
                .map(|&kind| (self.ship_name(kind).to_owned(), self.shape(kind)))
                .collect(),
            flips: self.flips,
            blocked: self.blocked().to_vec(),
            touching: self.touching,
            answers: self.answers,
            wrecks: self.wrecks,
            turns: self.turns,
            salvo_size: self.salvo_size(),
            equal_turns: self.equal_turns,
        }
    }

    /// The same game with rows and columns swapped.
    pub(crate) fn transposed(&self) -> Self {
        let mut builder = self.to_builder();
        builder.board = Board::new(self.board.columns(), self.board.rows()).expect("the sides are a board's");
        builder.ships.iter_mut().for_each(|(_, shape)| *shape = shape.transposed());
        builder
            .blocked(self.blocked().iter().map(|cell| cell.transposed()))
            .build()
            .expect("the same ships fit")
    }
}

impl Default for RulesBuilder {
    fn default() -> Self {
        Self {
            name: "custom".to_owned(),
            board: Board::new(10, 10).expect("10 is a valid side"),
            ships: Vec::new(),
            flips: false,
            blocked: Vec::new(),
            touching: Touching::Any,
            answers: Answers::SunkName,
            wrecks: Wrecks::Hidden,
            turns: Turns::Single,
            salvo_size: None,
            equal_turns: false,
        }
    }
}

impl RulesBuilder {
    /// Sets the label in tables and files.
    pub fn name(self, name: &str) -> Self {
        Self { name: name.trim().to_owned(), ..self }
    }

    /// Sets the size of the board.
    pub fn board(self, board: Board) -> Self {
        Self { board, ..self }
    }

    /// Sets the fleet from each ship's name and shape.
    pub fn shapes<S: AsRef<str>>(self, ships: impl IntoIterator<Item = (S, Shape)>) -> Self {
        let ships = ships.into_iter().map(|(name, shape)| (name.as_ref().trim().to_owned(), shape));
        Self { ships: ships.collect(), ..self }
    }

    /// Sets the fleet from each ship's name and length.
    pub fn ships<S: AsRef<str>>(self, ships: impl IntoIterator<Item = (S, usize)>) -> Self {
        self.shapes(ships.into_iter().map(|(name, length)| (name, Shape::line(length))))
    }

    /// Sets the fleet from lengths, naming each ship by its length.
    pub fn lengths(self, lengths: impl IntoIterator<Item = usize>) -> Self {
        self.ships(lengths.into_iter().map(|length| (length.to_string(), length)))
    }

    /// Sets whether ships may be mirrored. They may always be turned.
    pub fn flips(self, flips: bool) -> Self {
        Self { flips, ..self }
    }

    /// Sets the cells that hold no ship and cannot be fired at.
    pub fn blocked(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut blocked: Vec<_> = cells.into_iter().collect();
        blocked.sort_unstable();
        blocked.dedup();
        Self { blocked, ..self }
    }

    /// Sets how close ships may lie.
    pub fn touching(self, touching: Touching) -> Self {
        Self { touching, ..self }
    }

    /// Sets what a shooter is told.
    pub fn answers(self, answers: Answers) -> Self {
        Self { answers, ..self }
    }

    /// Sets how players take turns.
    pub fn turns(self, turns: Turns) -> Self {
        Self { turns, ..self }
    }

    /// Sets whether a sunk ship's cells are told.
    pub fn wrecks(self, wrecks: Wrecks) -> Self {
        Self { wrecks, ..self }
    }

    /// Sets the shots in every Salvo volley, or with `None` one for each ship afloat.
    pub fn salvo_size(self, salvo_size: Option<usize>) -> Self {
        Self { salvo_size, ..self }
    }

    /// Sets whether the second mover of a duel finishes each round.
    pub fn equal_turns(self, equal_turns: bool) -> Self {
        Self { equal_turns, ..self }
    }

    /// Checks the settings.
    ///
    /// # Errors
    /// If there are no ships or too many, they do not fit the board, a name is unusable, or two settings clash.
    pub fn build(self) -> Result<Rules, RulesError> {
        self.check_settings()?;
        let Self {
            name,
            board,
            ships,
            flips,
            blocked,
            touching,
            answers,
            wrecks,
            turns,
            salvo_size,
            equal_turns,
        } = self;
        let mut details = Details { name, blocked, designs: Vec::new(), tables: Vec::new() };
        let indices = ships.into_iter().map(|(name, shape)| details.add_ship(name, shape, flips, board));
        let indices = indices.collect::<Result<Vec<_>, _>>()?;
        let kind = |(index, design): (usize, &Design)| Kind {
            index: index as u8,
            length: design.shape.cells() as u8,
            count: indices.iter().filter(|&&other| other == index).count() as u8,
            is_line: design.shape.is_line(),
        };
        let kinds: Arc<[Kind]> = details.designs.iter().enumerate().map(kind).collect();
        let ship_cells: usize = kinds.iter().map(|kind| kind.length() * kind.count()).sum();
        let open_cells = board.area() - details.blocked.len();
        if ship_cells > board.area() {
            return Err(RulesError::Area(ship_cells, board));
        } else if ship_cells > open_cells {
            return Err(RulesError::OpenArea(ship_cells, open_cells));
        }
        Ok(Rules {
            board,
            touching,
            answers,
            turns,
            wrecks,
            salvo_size: salvo_size.map(|size| size as u8),
            equal_turns,
            flips,
            has_shapes: kinds.iter().any(|kind| !kind.is_line()),
            has_heads: details.designs.iter().any(|design| design.shape.has_head()),
            ship_cells: ship_cells as u16,
            open_cells: open_cells as u16,
            ships: indices.iter().map(|&index| kinds[index]).collect(),
            kinds,
            details: Arc::new(details),
        })
    }

    fn check_settings(&self) -> Result<(), RulesError> {
        check_name(&self.name)?;
        if !(1..=Rules::MAX_SHIPS).contains(&self.ships.len()) {
            return Err(RulesError::ShipCount(self.ships.len()));
        }
        if let Some(&cell) = self.blocked.iter().find(|&&cell| !self.board.contains(cell)) {
            return Err(RulesError::BlockedOffBoard(cell, self.board));
        }
        if self.wrecks == Wrecks::Shown && !self.answers.announces_sinkings() {
            return Err(RulesError::WrecksWithoutSinkings);
        }
        match self.salvo_size {
            Some(size) if !(1..=Rules::MAX_SALVO_SIZE).contains(&size) => Err(RulesError::SalvoSize(size)),
            Some(_) if self.turns != Turns::Salvo => Err(RulesError::SalvoSizeWithoutSalvo(self.turns)),
            _ => Ok(()),
        }
    }
}

impl Details {
    /// Returns the index of the ship's kind, which is new unless an earlier ship has its name.
    fn add_ship(
        &mut self,
        name: String,
        shape: Shape,
        flips: bool,
        board: Board,
    ) -> Result<usize, RulesError> {
        // A ship may be named by its drawing, and the largest are longer than other names may be.
        if !(name.chars().all(|mark| "XxHh./".contains(mark)) && name.parse::<Shape>().is_ok()) {
            check_name(&name)?;
        }
        if shape.is_line() && !(1..=board.rows().max(board.columns())).contains(&shape.cells()) {
            return Err(RulesError::Length(shape.cells(), board));
        }
        let forms = shape.forms(flips);
        let table = self.tables.iter().position(|table| table.forms == forms).unwrap_or(self.tables.len());
        if let Some(kind) =
            self.designs.iter().position(|other| other.name.to_lowercase() == name.to_lowercase())
        {
            return if self.designs[kind].table == table {
                Ok(kind)
            } else {
                Err(RulesError::SharedName(name))
            };
        }
        if table == self.tables.len() {
            self.tables.push(PlaceTable::new(shape, flips, board, &self.blocked));
        }
        if self.tables[table].places.is_empty() {
            let fits = forms.iter().any(|form| board.contains(form.end()));
            return Err(if fits {
                RulesError::BlockedOut(name)
            } else {
                RulesError::FitsNowhere(name, board)
            });
        }
        self.designs.push(Design { name, shape, table });
        Ok(self.designs.len() - 1)
    }
}

/// Names reach terminals, so they hold no escapes, line breaks or marks that reverse the text.
fn check_name(name: &str) -> Result<(), RulesError> {
    let unprintable =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if (1..=MAX_NAME).contains(&name.chars().count()) && !name.contains(unprintable) {
        Ok(())
    } else {
        Err(RulesError::Name(name.chars().take(MAX_NAME + 1).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ships_with_one_name_are_one_kind() {
        let rules = Rules::builder().ships([("Boat", 2), ("Raft", 2), ("BOAT", 2)]).build().unwrap();
        assert_eq!(rules.kinds().iter().map(|kind| kind.count()).collect::<Vec<_>>(), [2, 1]);
        assert_eq!(rules.ships()[0], rules.ships()[2]);
        assert_eq!(rules.to_builder().build(), Ok(rules));
    }

    #[test]
    fn invalid_rules_name_their_cause() {
        let board = Board::new(2, 4).unwrap();
        let with = |lengths: &[usize]| Rules::builder().board(board).lengths(lengths.iter().copied()).build();
        assert_eq!(with(&[]), Err(RulesError::ShipCount(0)));
        assert_eq!(with(&[1; 33]), Err(RulesError::ShipCount(33)));
        assert_eq!(with(&[0]), Err(RulesError::Length(0, board)));
        assert_eq!(with(&[5]), Err(RulesError::Length(5, board)));
        assert_eq!(with(&[4, 4, 1]), Err(RulesError::Area(9, board)));
        assert!(matches!(
            Rules::builder().ships([("A", 2), ("a", 3)]).build(),
            Err(RulesError::SharedName(_))
        ));
        assert!(matches!(Rules::builder().ships([("\x1b[2J", 2)]).build(), Err(RulesError::Name(_))));
    }

    #[test]
    fn house_rules_that_cannot_be_played_name_their_cause() {
        let small = Rules::builder().board(Board::new(2, 4).unwrap()).lengths([3, 3]);
        let shaped = |text: &str| small.clone().shapes([(text, text.parse().unwrap())]);
        let blocked = |cells: &[&str]| small.clone().blocked(cells.iter().map(|cell| cell.parse().unwrap()));
        for (builder, cause) in [
            (shaped("3x3"), "\"3x3\" fits nowhere on the 2x4 board"),
            (blocked(&["A2", "B3"]), "fits nowhere between the blocked cells"),
            (blocked(&["A1", "A2", "A3"]), "more than the 5 that are not blocked"),
            (blocked(&["C1"]), "C1 is off the 2x4 board"),
            (small.clone().wrecks(Wrecks::Shown).answers(Answers::Hit), "announce no sinking"),
            (small.clone().salvo_size(Some(2)), "needs the turns \"salvo\""),
            (small.clone().turns(Turns::Salvo).salvo_size(Some(0)), "give from 1 to 32"),
        ] {
            assert!(builder.build().unwrap_err().to_string().contains(cause), "{cause}");
        }
    }

    #[test]
    fn the_largest_drawing_can_name_its_ship() {
        let drawing = ["XXXXXXXX"; 8].join("/");
        let rules = Rules::builder().shapes([(&drawing, drawing.parse().unwrap())]).build().unwrap();
        assert_eq!(rules.places(rules.ships()[0]).len(), 9);
    }
}
