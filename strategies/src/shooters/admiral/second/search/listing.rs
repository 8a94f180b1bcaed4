//! Lists every fleet that fits the answers, once they are few.

use gunnery_engine::{Answers, Axis, Cell, Place, Rules, Wrecks};

use crate::shooters::admiral::model::Candidates;

/// The places that a listing may try, for each fleet that it may hold.
const TRIES_A_FLEET: usize = 200;

/// A set of the [open cells](Listing::cells).
pub(super) type Cells = u128;

#[derive(Clone, Copy, Default)]
pub(super) struct Ship {
    /// Those not yet hit.
    pub(super) cells: Cells,
    pub(super) class: usize,
    /// A number of its own for each place of each class.
    pub(super) place: u32,
    pub(super) head: Head,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Head {
    #[default]
    None,
    /// On this one of the open cells.
    Open(u8),
    Hit,
}

impl Ship {
    /// The cells that it had yet to lose when it was listed.
    pub(super) fn vital(&self) -> Cells {
        match self.head {
            Head::None => self.cells,
            Head::Open(cell) => 1 << cell,
            Head::Hit => 0,
        }
    }
}

pub(super) struct Listing {
    /// The untried cells that may hold a ship.
    pub(super) cells: Vec<Cell>,
    /// The ships of each fleet in turn.
    pub(super) ships: Vec<Ship>,
    pub(super) fleet_size: usize,
    pub(super) answers: Answers,
    pub(super) wrecks: Wrecks,
}

#[derive(Clone, Copy)]
struct Choice {
    ship: Ship,
    /// The open cells that it keeps other ships off.
    berth: Cells,
    clues: u128,
}

struct Lister<'a> {
    struck: &'a [Choice],
    hidden: &'a [Vec<Choice>],
    /// For each class, the ships still to lay.
    stock: Vec<usize>,
    laid: Vec<Ship>,
    ships: Vec<Ship>,
    fleets_left: usize,
    tries_left: usize,
}

impl Listing {
    /// `None` if the fleets are more than `most`, or hard to find.
    pub(super) fn new(rules: &Rules, candidates: &Candidates, cells: Vec<Cell>, most: usize) -> Option<Self> {
        if cells.len() > Cells::BITS as usize || candidates.clues > 128 {
            return None;
        }
        let board = rules.board();
        let mut bits = vec![(Cells::MIN, Cells::MIN); board.area()];
        let single = |cell| Place::new(cell, Axis::Horizontal, 1);
        for (bit, &cell) in cells.iter().enumerate() {
            bits[board.index(cell)].0 = 1 << bit;
            for row in cell.row().saturating_sub(1)..board.rows().min(cell.row() + 2) {
                for column in cell.column().saturating_sub(1)..board.columns().min(cell.column() + 2) {
                    let near = Cell::new(row, column);
                    bits[board.index(near)].1 |=
                        Cells::from(!rules.touching().allows(single(cell), single(near))) << bit;
                }
            }
        }
        let mut places = 0;
        let mut choice = |class, place: Place, clues| {
            let own = place.cells().map(|cell| bits[board.index(cell)]);
            let (cells, berth) = own.fold((0, 0), |all: (Cells, Cells), own| (all.0 | own.0, all.1 | own.1));
            let head = place.head().map_or(Head::None, |head| match bits[board.index(head)].0 {
                0 => Head::Hit,
                cell => Head::Open(cell.trailing_zeros() as u8),
            });
            places += 1;
            Choice { ship: Ship { cells, class, place: places - 1, head }, berth, clues }
        };
        let struck: Vec<_> =
            candidates.struck.iter().map(|it| choice(it.class, it.place, candidates.clue_bits(it))).collect();
        let mut hidden = vec![Vec::new(); candidates.classes.len()];
        for (index, class) in candidates.classes.iter().enumerate().filter(|(_, class)| class.ships > 0) {
            for (form, priors) in rules.forms(class.kind).iter().zip(&class.priors) {
                // The corner of a shape need not be one of its cells.
                let first = form.cells().next().expect("a ship has a cell").column();
                let starts = cells.iter().filter(|cell| cell.column() >= first);
                let starts = starts.map(|cell| Cell::new(cell.row(), cell.column() - first));
                let fitting = starts.filter(|&start| priors[start] > 0.0);
                hidden[index].extend(fitting.map(|start| choice(index, form.at(start), 0)));
            }
        }
        let stock: Vec<_> =
            candidates.classes.iter().map(|class| if class.is_loose { 0 } else { class.ships }).collect();
        let fleet_size = stock.iter().sum();
        let mut lister = Lister {
            struck: &struck,
            hidden: &hidden,
            stock,
            laid: Vec::new(),
            ships: Vec::new(),
            fleets_left: most,
            tries_left: TRIES_A_FLEET * most,
        };
        lister.explain(u128::MAX.checked_shr(128 - candidates.clues as u32).unwrap_or(0), 0)?;
        let (ships, answers, wrecks) = (lister.ships, rules.answers(), rules.wrecks());
        (!ships.is_empty()).then_some(Self { cells, ships, fleet_size, answers, wrecks })
    }

    /// The fleet that starts with this one of the [`ships`](Self::ships).
    pub(super) fn fleet_from(&self, first_ship: u32) -> &[Ship] {
        &self.ships[first_ship as usize..][..self.fleet_size]
    }

    /// A number for what a fleet answers to a shot that hits it, after these others.
    #[inline]
    pub(super) fn answer(&self, first_ship: u32, fired: Cells, shot: Cells) -> u32 {
        let ship = self.fleet_from(first_ship).iter().find(|ship| ship.cells & shot != 0);
        let ship = ship.expect("the fleet covers the cell");
        let is_sunk = self.answers.announces_sinkings() && ship.vital() & !fired == shot;
        let told = match is_sunk {
            true if self.wrecks == Wrecks::Shown => ship.place,
            _ if self.answers.names_hits() || is_sunk && self.answers.names_sinkings() => ship.class as u32,
            _ => 0,
        };
        2 * told + u32::from(is_sunk)
    }
}

impl Lister<'_> {
    fn explain(&mut self, clues: u128, closed: Cells) -> Option<()> {
        if clues == 0 {
            return self.hide(0, 0, closed);
        }
        self.tries_left = self.tries_left.checked_sub(self.struck.len())?;
        let first = clues & clues.wrapping_neg();
        for choice in self.struck.iter().filter(|it| it.clues & first != 0 && it.clues & !clues == 0) {
            if self.stock[choice.ship.class] > 0 && choice.ship.cells & closed == 0 {
                self.with(choice, |lister| lister.explain(clues ^ choice.clues, closed | choice.berth))?;
            }
        }
        Some(())
    }

    /// Lays the ships of a class in the order of their places, so that each fleet comes once.
    fn hide(&mut self, class: usize, first: usize, closed: Cells) -> Option<()> {
        let Some(places) = self.hidden.get(class) else {
            self.fleets_left = self.fleets_left.checked_sub(1)?;
            self.ships.extend_from_slice(&self.laid);
            return Some(());
        };
        if self.stock[class] == 0 {
            return self.hide(class + 1, 0, closed);
        }
        self.tries_left = self.tries_left.checked_sub(places.len() - first)?;
        for (index, choice) in places.iter().enumerate().skip(first) {
            if choice.ship.cells & closed == 0 {
                self.with(choice, |lister| lister.hide(class, index + 1, closed | choice.berth))?;
            }
        }
        Some(())
    }

    fn with(&mut self, choice: &Choice, go_on: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.stock[choice.ship.class] -= 1;
        self.laid.push(choice.ship);
        go_on(self)?;
        self.laid.pop();
        self.stock[choice.ship.class] += 1;
        Some(())
    }
}

/// The members of a set.
pub(super) fn bits(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(bit)
    })
}
