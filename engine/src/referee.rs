use crate::{Board, Cell, Fault, Fleet, History, Rules, Shot, Volley};

/// A bit for each cell, a word a row.
type Rows = [u32; Board::MAX_SIDE];

/// Holds a hidden fleet and answers shots at it. It has no way to show the fleet.
#[derive(Clone)]
pub struct Referee {
    rules: Rules,
    fleet: Fleet,
    ships: Rows,
    fired: Rows,
    unhit: [u8; Rules::MAX_SHIPS],
    afloat: usize,
    history: History,
}

impl Referee {
    /// Starts a game against a fleet that is legal under these rules.
    pub fn new(rules: &Rules, fleet: &Fleet) -> Self {
        let mut referee = Self {
            rules: rules.clone(),
            fleet: fleet.clone(),
            ships: Rows::default(),
            fired: Rows::default(),
            unhit: [0; Rules::MAX_SHIPS],
            afloat: 0,
            history: History::default(),
        };
        referee.restart(fleet);
        referee
    }

    /// Starts another game under the same rules, reusing the memory.
    pub fn restart(&mut self, fleet: &Fleet) {
        self.fleet.clone_from(fleet);
        (self.ships, self.fired) = Default::default();
        for (place, unhit) in fleet.places().iter().zip(&mut self.unhit) {
            *unhit = place.length() as u8;
            place.cells().for_each(|cell| self.ships[cell.row()] |= 1 << cell.column());
        }
        self.afloat = fleet.places().len();
        self.history.truncate(0);
    }

    /// Answers a volley of any size.
    ///
    /// # Errors
    /// If a cell is off the board or already tried. That refuses the whole volley, and changes nothing.
    pub fn fire(&mut self, cells: &[Cell]) -> Result<Volley<'_>, Fault> {
        // Most volleys are one shot, and a copy of the code for them has no loops.
        if let &[cell] = cells { self.answer(&[cell]) } else { self.answer(cells) }
    }

    #[inline(always)]
    fn answer(&mut self, cells: &[Cell]) -> Result<Volley<'_>, Fault> {
        check_shots(self.rules.board(), cells, |cell| self.fired[cell.row()] >> cell.column() & 1 == 1)?;
        let answers = self.rules.answers();
        let struck = |cell: Cell| {
            let is_hit = self.ships[cell.row()] >> cell.column() & 1 == 1;
            is_hit.then(|| self.fleet.places().iter().position(|place| place.contains(cell))).flatten()
        };
        let mut sunk = 0u32;
        for &cell in cells {
            self.fired[cell.row()] |= 1 << cell.column();
            if let Some(ship) = struck(cell) {
                self.unhit[ship] -= 1;
                sunk |= u32::from(self.unhit[ship] == 0) << ship;
            }
        }
        self.afloat -= sunk.count_ones() as usize;

        let kinds = self.rules.ships();
        let shots = cells.iter().map(|&cell| match struck(cell) {
            Some(ship) => Shot::hit(cell, answers.names_hits().then_some(kinds[ship])),
            None => Shot::miss(cell),
        });
        let announced = if sunk != 0 && answers.announces_sinkings() { 0..kinds.len() } else { 0..0 };
        let sinkings = announced.filter(|ship| sunk >> ship & 1 == 1);
        self.history.record(shots, sinkings.map(|ship| answers.names_sinkings().then_some(kinds[ship])));
        Ok(self.history.volleys().next_back().expect("a volley was just recorded"))
    }

    /// The rules of the game.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The ships not yet sunk; the game is over at 0.
    #[inline]
    pub fn afloat(&self) -> usize {
        self.afloat
    }

    /// The answers given so far.
    #[inline]
    pub fn history(&self) -> &History {
        &self.history
    }
}

/// Refuses a cell that is off the board, was tried before, or comes twice.
#[inline(always)]
pub(crate) fn check_shots(
    board: Board,
    cells: &[Cell],
    is_tried: impl Fn(Cell) -> bool,
) -> Result<(), Fault> {
    for (index, &cell) in cells.iter().enumerate() {
        if !board.contains(cell) {
            return Err(Fault::OffBoard(cell));
        }
        if is_tried(cell) || cells[..index].contains(&cell) {
            return Err(Fault::Repeated(cell));
        }
    }
    Ok(())
}
