//! What the answers have shown. Unlike a `View`, it keeps each sinking whose cells are still in doubt.

use gunnery_engine::{Bitboard, Kind, PlaceSet, Rules, Volley};

#[derive(Clone)]
pub struct Knowledge<const W: usize> {
    pub(crate) rules: Rules,
    /// The cells that a ship not yet taken off the board may cover.
    pub(crate) room: Bitboard<W>,
    /// The hits on such ships.
    pub hits: Bitboard<W>,
    pub(crate) classes: Vec<Class<W>>,
    /// For each sinking in doubt, the wrecks that it may have left.
    pub(crate) sinkings: Vec<Vec<Wreck<W>>>,
}

/// Ships that no hit tells apart.
#[derive(Clone, Copy)]
pub(crate) struct Class<const W: usize> {
    pub(crate) length: usize,
    /// The ships not yet taken off the board.
    pub(crate) count: usize,
    /// The hits that named another kind.
    pub(crate) foreign: Bitboard<W>,
}

#[derive(Clone, Copy)]
pub(crate) struct Wreck<const W: usize> {
    pub(crate) class: usize,
    pub(crate) cells: Bitboard<W>,
}

impl<const W: usize> Knowledge<W> {
    pub(crate) fn new(rules: &Rules) -> Self {
        let mut classes: Vec<Class<W>> = Vec::new();
        for kind in rules.kinds() {
            let (length, count) = (kind.length(), kind.count());
            match classes.iter_mut().find(|class| class.length == length && !rules.answers().names_hits()) {
                Some(class) => class.count += count,
                None => classes.push(Class { length, count, foreign: Bitboard::EMPTY }),
            }
        }
        let room = Bitboard::full(rules.board());
        Self { rules: rules.clone(), room, hits: Bitboard::EMPTY, classes, sinkings: Vec::new() }
    }

    /// The cells that a ship may cover if no shot has struck it.
    pub(crate) fn hiding_room(&self) -> Bitboard<W> {
        self.room - self.hits.berth(self.rules.touching())
    }

    /// Whether a ship here would keep its distance from the hits on other ships.
    pub(crate) fn keeps_clear(&self, ship: Bitboard<W>) -> bool {
        !ship.berth(self.rules.touching()).intersects(self.hits - ship)
    }

    /// The length of the only ship left, if it is still to be found. One of a single cell needs no plan.
    pub(crate) fn last_ship(&self) -> Option<usize> {
        let mut lengths = self.classes.iter().flat_map(|class| (0..class.count).map(|_| class.length));
        lengths.next().filter(|&length| length > 1 && self.hits.is_empty() && lengths.next().is_none())
    }

    pub fn record(&mut self, volley: Volley<'_>) {
        let mut fresh = Bitboard::EMPTY;
        for shot in volley.shots() {
            let cell = Bitboard::from(shot.cell());
            if shot.is_hit() {
                fresh |= cell;
            } else {
                self.room -= cell;
            }
            if let Some(kind) = shot.ship() {
                let others = self.classes.iter_mut().enumerate().filter(|&(class, _)| class != kind.index());
                others.for_each(|(_, class)| class.foreign |= cell);
            }
        }
        self.hits |= fresh;
        for &name in volley.sunk() {
            self.sinkings.push(self.possible_wrecks(name, fresh));
        }
        if !volley.sunk().is_empty() {
            self.settle();
        }
    }

    fn possible_wrecks(&self, name: Option<Kind>, fresh: Bitboard<W>) -> Vec<Wreck<W>> {
        let mut wrecks = Vec::new();
        for (class, &Class { length, count, foreign }) in self.classes.iter().enumerate() {
            let is_named = |kind: Kind| match self.rules.answers().names_hits() {
                true => kind.index() == class,
                false => kind.length() == length,
            };
            if count > 0 && name.is_none_or(is_named) {
                let ships = PlaceSet::wrecks(self.hits - foreign, fresh, length).iter().map(Bitboard::from);
                wrecks
                    .extend(ships.filter(|&ship| self.keeps_clear(ship)).map(|cells| Wreck { class, cells }));
            }
        }
        wrecks
    }

    /// Takes off the board each wreck that is the only one left to its sinking.
    fn settle(&mut self) {
        while let Some(sinking) = self.sinkings.iter().position(|wrecks| wrecks.len() <= 1) {
            let Some(Wreck { class, cells }) = self.sinkings.remove(sinking).pop() else { continue };
            self.classes[class].count -= 1;
            self.hits -= cells;
            self.room -= cells.berth(self.rules.touching());
            for wrecks in &mut self.sinkings {
                wrecks.retain(|wreck| {
                    (wreck.cells - self.room).is_empty() && self.classes[wreck.class].count > 0
                });
            }
        }
    }
}
