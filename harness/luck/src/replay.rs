use gunnery_engine::{Board, Cell, Place, Rules, Touching};

use crate::features::{Features, Position, ShipOutlook};
use crate::places::Places;

/// One ship's share in the luck of one shot.
#[derive(Clone, Copy, Debug)]
pub struct Surprise {
    /// 1 if the shot hit the ship, less its chance of that. Its mean is zero, whatever the other fields are.
    pub size: f32,
    /// 0 if the ship had not been hit before, otherwise 1.
    pub phase: usize,
    /// What was known before the answer.
    pub features: Features,
}

/// Goes through finished games shot by shot, and finds the surprises.
#[derive(Clone, Debug)]
pub struct Replay {
    board: Board,
    touching: Touching,
    /// The ships before the first shot, in the order of the rules.
    fresh: Vec<Ship>,
    afloat: Vec<Ship>,
    outlooks: Vec<ShipOutlook>,
}

#[derive(Clone, Debug)]
struct Ship {
    /// Its position in the fleet.
    index: usize,
    length: usize,
    unhit: usize,
    /// The places that fit its hits and misses, and where the other ships really lie. It is equally likely
    /// to be in each. These depend on the others' secrets, so they must not enter another ship's features.
    legal: Places,
    /// The places that fit the shots so far, and which ship each of them hit.
    apparent: Places,
    /// [`Places::shots_to_sweep`] of `apparent`, kept up until the ship is hit.
    sweep: u32,
}

impl Replay {
    /// A replay of games under these rules.
    pub fn new(rules: &Rules) -> Self {
        let ship = |(index, length)| {
            let all = Places::all(rules.board(), length);
            Ship {
                index,
                length,
                unhit: length,
                sweep: all.shots_to_sweep(),
                legal: all.clone(),
                apparent: all,
            }
        };
        let fresh = rules.ships().iter().map(|kind| kind.length()).enumerate().map(ship).collect();
        Self { board: rules.board(), touching: rules.touching(), fresh, afloat: vec![], outlooks: vec![] }
    }

    /// Reports a game's surprises, leaving out those of shots whose outcome was certain.
    pub fn run(&mut self, fleet: &[Place], shots: &[Cell], mut report: impl FnMut(&Surprise)) {
        self.set_up(fleet);
        for (fired, &cell) in shots.iter().enumerate() {
            let struck = self.afloat.iter().position(|ship| fleet[ship.index].contains(cell));
            self.outlooks.clear();
            self.outlooks.extend(self.afloat.iter().map(|ship| ship.outlook(cell)));
            let position = Position::new(&self.outlooks, self.board.area(), fired);
            for (index, ship) in self.afloat.iter().enumerate() {
                let (covering, places) = (ship.legal.covering(cell), ship.legal.count());
                if covering != 0 && covering != places {
                    report(&Surprise {
                        size: f32::from(struck == Some(index)) - covering as f32 / places as f32,
                        phase: usize::from(ship.unhit < ship.length),
                        features: position.features(index, covering, places - covering),
                    });
                }
            }
            self.answer(cell, struck);
        }
    }

    fn set_up(&mut self, fleet: &[Place]) {
        let lengths = fleet.iter().map(|place| place.length());
        assert!(lengths.eq(self.fresh.iter().map(|ship| ship.length)), "the fleet is not of these rules");
        self.afloat.clone_from(&self.fresh);
        for (index, &place) in fleet.iter().enumerate() {
            for_each_too_close(place.start(), place.end(), self.board, self.touching, |cell| {
                let others = self.afloat.iter_mut().filter(|ship| ship.index != index);
                others.for_each(|ship| ship.legal.remove(cell));
            });
        }
    }

    fn answer(&mut self, cell: Cell, struck: Option<usize>) {
        for (index, ship) in self.afloat.iter_mut().enumerate() {
            if struck == Some(index) {
                ship.legal.keep(cell);
                ship.apparent.keep(cell);
                ship.unhit -= 1;
            } else if struck.is_some() {
                for_each_too_close(cell, cell, self.board, self.touching, |cell| ship.rule_out(cell));
            } else {
                ship.legal.remove(cell);
                ship.rule_out(cell);
            }
        }
        if let Some(sunk) = struck.filter(|&index| self.afloat[index].unhit == 0) {
            self.afloat.remove(sunk);
        }
    }
}

impl Ship {
    #[inline]
    fn outlook(&self, cell: Cell) -> ShipOutlook {
        let covering = self.apparent.covering(cell);
        ShipOutlook::new(self.length, self.unhit, covering, self.apparent.count() - covering, self.sweep)
    }

    #[inline]
    fn rule_out(&mut self, cell: Cell) {
        if self.unhit < self.length {
            self.apparent.remove(cell);
        } else if self.apparent.reaches(cell) {
            self.sweep -= self.apparent.shots_to_sweep_at(cell);
            self.apparent.remove(cell);
            self.sweep += self.apparent.shots_to_sweep_at(cell);
        }
    }
}

/// Visits the cells that no other ship may cover, if one covers those from `start` to `end`.
fn for_each_too_close(start: Cell, end: Cell, board: Board, touching: Touching, mut visit: impl FnMut(Cell)) {
    let margin = usize::from(touching != Touching::Any);
    let around =
        |first: usize, last: usize, side| first.saturating_sub(margin)..(last + margin + 1).min(side);
    for row in around(start.row(), end.row(), board.rows()) {
        for column in around(start.column(), end.column(), board.columns()) {
            let is_corner =
                (row < start.row() || row > end.row()) && (column < start.column() || column > end.column());
            if !is_corner || touching == Touching::None {
                visit(Cell::new(row, column));
            }
        }
    }
}
