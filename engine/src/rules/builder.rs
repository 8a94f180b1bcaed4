use super::{Answers, Kind, Rules, Touching, Turns};
use crate::Board;

const MAX_NAME: usize = 64;

/// Collects settings, and checks them in [`RulesBuilder::build`].
#[derive(Clone, Debug)]
pub struct RulesBuilder {
    name: String,
    board: Board,
    ships: Vec<(String, usize)>,
    touching: Touching,
    answers: Answers,
    turns: Turns,
}

/// Why some settings are not valid rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// There are no ships, or more than [`Rules::MAX_SHIPS`].
    #[error("the fleet has {0} ships: give from 1 to 32")]
    ShipCount(usize),
    /// A ship has no cells, or is longer than the board.
    #[error("a ship of length {0} does not fit a {1} board: give lengths from 1 to {max}", max = .1.rows().max(.1.columns()))]
    Length(usize, Board),
    /// Ships with one name differ in length.
    #[error("ships named {0:?} have different lengths: give each length its own name")]
    SharedName(String),
    /// A name is empty, too long or unprintable.
    #[error("{0:?} cannot be a name: use from 1 to 64 printable characters")]
    Name(String),
    /// The ships have more cells than the board.
    #[error(
        "the fleet cannot be placed: its {0} cells are more than a {1} board has; use a larger board or fewer ships"
    )]
    Area(usize, Board),
}

impl Rules {
    /// Starts from the classic board and settings, with no ships.
    pub fn builder() -> RulesBuilder {
        RulesBuilder::default()
    }

    /// Starts from these rules.
    pub fn to_builder(&self) -> RulesBuilder {
        Self::builder()
            .name(self.name())
            .board(self.board)
            .ships(self.ships.iter().map(|&kind| (self.ship_name(kind), kind.length())))
            .touching(self.touching)
            .answers(self.answers)
            .turns(self.turns)
    }
}

impl Default for RulesBuilder {
    fn default() -> Self {
        Self {
            name: "custom".to_owned(),
            board: Board::new(10, 10).expect("10 is a valid side"),
            ships: Vec::new(),
            touching: Touching::Any,
            answers: Answers::SunkName,
            turns: Turns::Single,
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

    /// Sets the fleet from each ship's name and length.
    pub fn ships<S: AsRef<str>>(self, ships: impl IntoIterator<Item = (S, usize)>) -> Self {
        let ships = ships.into_iter().map(|(name, length)| (name.as_ref().trim().to_owned(), length));
        Self { ships: ships.collect(), ..self }
    }

    /// Sets the fleet from lengths, naming each ship by its length.
    pub fn lengths(self, lengths: impl IntoIterator<Item = usize>) -> Self {
        self.ships(lengths.into_iter().map(|length| (length.to_string(), length)))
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

    /// Checks the settings.
    ///
    /// # Errors
    /// If there are no ships or too many, they are too long or too large for the board, or a name is unusable.
    pub fn build(self) -> Result<Rules, RulesError> {
        let Self { name, board, ships, touching, answers, turns } = self;
        check_name(&name)?;
        if !(1..=Rules::MAX_SHIPS).contains(&ships.len()) {
            return Err(RulesError::ShipCount(ships.len()));
        }
        let mut kinds: Vec<Kind> = Vec::new();
        let mut ship_names: Vec<String> = Vec::new();
        let mut indices = Vec::new();
        for (name, length) in ships {
            check_name(&name)?;
            if !(1..=board.rows().max(board.columns())).contains(&length) {
                return Err(RulesError::Length(length, board));
            }
            let known = ship_names.iter().position(|other| other.to_lowercase() == name.to_lowercase());
            let index = known.unwrap_or(kinds.len());
            if known.is_none() {
                kinds.push(Kind { index: index as u8, length: length as u8, count: 0 });
                ship_names.push(name);
            } else if kinds[index].length() != length {
                return Err(RulesError::SharedName(name));
            }
            kinds[index].count += 1;
            indices.push(index);
        }
        let ship_cells = kinds.iter().map(|kind| kind.length() * kind.count()).sum();
        if ship_cells > board.area() {
            return Err(RulesError::Area(ship_cells, board));
        }
        let ships = indices.into_iter().map(|index| kinds[index]).collect();
        let (name, kinds, ship_names) = (name.into(), kinds.into(), ship_names.into());
        Ok(Rules { board, touching, answers, turns, ship_cells, name, ships, kinds, ship_names })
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
}
