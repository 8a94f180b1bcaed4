use std::iter;

use arrayvec::ArrayVec;

use crate::{
    Board, Cell, Fault, Fleet, History, Rules, Shot, Volley,
    damage::{Hull, Sinkings, strike},
};

/// A bit for each cell, a word a row.
type Rows = [u32; Board::MAX_SIDE];

/// Holds a hidden fleet and answers shots at it. It has no way to show the fleet.
#[derive(Clone)]
pub struct Referee {
    rules: Rules,
    hulls: ArrayVec<Hull, { Rules::MAX_SHIPS }>,
    ships: Rows,
    /// These include the blocked cells.
    fired: Rows,
    afloat: usize,
    history: History,
}

impl Referee {
    /// Starts a game against a fleet that is legal under these rules.
    pub fn new(rules: &Rules, fleet: &Fleet) -> Self {
        let mut referee = Self {
            rules: rules.clone(),
            hulls: ArrayVec::new(),
            ships: Rows::default(),
            fired: Rows::default(),
            afloat: 0,
            history: History::default(),
        };
        referee.restart(fleet);
        referee
    }

    /// Starts another game under the same rules, reusing the memory.
    pub fn restart(&mut self, fleet: &Fleet) {
        self.hulls.clear();
        self.hulls.extend(Hull::all(fleet));
        (self.ships, self.fired) = Default::default();
        self.rules.blocked().iter().for_each(|cell| self.fired[cell.row()] |= 1 << cell.column());
        for place in fleet.places() {
            place.cells().for_each(|cell| self.ships[cell.row()] |= 1 << cell.column());
        }
        self.afloat = fleet.places().len();
        self.history.truncate(0);
    }

    /// Answers a volley of any size.
    ///
    /// # Errors
    /// If a cell is off the board, blocked or already tried. That refuses the whole volley, and changes nothing.
    pub fn fire(&mut self, cells: &[Cell]) -> Result<Volley<'_>, Fault> {
        // Most volleys are one shot, and a copy of the code for them has no loops.
        if let &[cell] = cells { self.answer(&[cell]) } else { self.answer(cells) }
    }

    #[inline(always)]
    fn answer(&mut self, cells: &[Cell]) -> Result<Volley<'_>, Fault> {
        check_shots(&self.rules, cells, |cell| self.fired[cell.row()] >> cell.column() & 1 == 1)?;
        let mut sinkings = Sinkings::default();
        for &cell in cells {
            self.fired[cell.row()] |= 1 << cell.column();
            self.history.add_shot(match self.ships[cell.row()] >> cell.column() & 1 {
                0 => Shot::miss(cell),
                _ => strike(&self.rules, &mut self.hulls, cell, &mut sinkings),
            });
        }
        if sinkings.is_empty() {
            self.history.end_volley(iter::empty(), iter::empty());
        } else {
            self.announce(sinkings);
        }
        Ok(self.history.volleys().next_back().expect("a volley was just recorded"))
    }

    /// Ends a volley that sank something. Few do.
    #[inline(never)]
    fn announce(&mut self, sinkings: Sinkings) {
        self.afloat -= sinkings.count();
        self.history.end_volley(sinkings.announced(&self.rules), sinkings.shown(&self.rules, &self.hulls));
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

/// Refuses a cell that is off the board, is closed since it is blocked or was tried before, or comes twice.
#[inline(always)]
pub(crate) fn check_shots(
    rules: &Rules,
    cells: &[Cell],
    is_closed: impl Fn(Cell) -> bool,
) -> Result<(), Fault> {
    for (index, &cell) in cells.iter().enumerate() {
        if !rules.board().contains(cell) {
            return Err(Fault::OffBoard(cell));
        }
        if is_closed(cell) || cells[..index].contains(&cell) {
            return Err(if rules.is_blocked(cell) { Fault::Blocked(cell) } else { Fault::Repeated(cell) });
        }
    }
    Ok(())
}
