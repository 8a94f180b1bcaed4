//! What the answers have shown. Unlike a `View`, it keeps each sinking whose cells are still in doubt.

use gunnery_engine::{Bitboard, FormSet, Kind, Place, PlaceSet, Rules, Volley};

#[derive(Clone)]
pub struct Knowledge<const W: usize> {
    pub(crate) rules: Rules,
    /// The cells that a ship not yet taken off the board may cover.
    pub(crate) room: Bitboard<W>,
    /// The hits on such ships.
    pub hits: Bitboard<W>,
    /// The cells of the ships taken off. One that sank by its head can still be hit there.
    cleared: Bitboard<W>,
    pub(crate) classes: Vec<Class<W>>,
    /// For each sinking in doubt, the wrecks that it may have left.
    pub(crate) sinkings: Vec<Vec<Wreck<W>>>,
}

/// Ships that no hit tells apart.
#[derive(Clone, Copy)]
pub(crate) struct Class<const W: usize> {
    /// One of their kinds, which all have one shape.
    pub(crate) kind: Kind,
    pub(crate) length: usize,
    /// The ships not yet taken off the board.
    pub(crate) count: usize,
    /// The hits that named another kind.
    pub(crate) foreign: Bitboard<W>,
}

#[derive(Clone, Copy)]
pub(crate) struct Wreck<const W: usize> {
    pub(crate) class: usize,
    pub(crate) place: Place,
    pub(crate) cells: Bitboard<W>,
}

impl<const W: usize> Knowledge<W> {
    pub(crate) fn new(rules: &Rules) -> Self {
        let mut classes: Vec<Class<W>> = Vec::new();
        for &kind in rules.kinds() {
            let (length, count) = (kind.length(), kind.count());
            let is_alike = |class: &Class<W>| rules.shape_index(class.kind) == rules.shape_index(kind);
            match classes.iter_mut().find(|class| is_alike(class) && !rules.answers().names_hits()) {
                Some(class) => class.count += count,
                None => classes.push(Class { kind, length, count, foreign: Bitboard::EMPTY }),
            }
        }
        let (room, [hits, cleared]) = (Bitboard::open(rules), [Bitboard::EMPTY; 2]);
        Self { rules: rules.clone(), room, hits, cleared, classes, sinkings: Vec::new() }
    }

    /// The cells that a ship may cover if no shot has struck it.
    pub(crate) fn hiding_room(&self) -> Bitboard<W> {
        self.room - self.hits.berth(self.rules.touching())
    }

    /// Whether a ship here would keep its distance from the hits on other ships.
    pub(crate) fn keeps_clear(&self, ship: Bitboard<W>) -> bool {
        !ship.berth(self.rules.touching()).intersects(self.hits - ship)
    }

    /// The length of the only ship left, if it is a line still to be found. One of a single cell needs no plan.
    pub(crate) fn last_ship(&self) -> Option<usize> {
        let mut kinds = self.classes.iter().flat_map(|class| (0..class.count).map(|_| class.kind));
        let last = kinds.next().filter(|_| self.hits.is_empty() && kinds.next().is_none())?;
        (last.is_line() && last.length() > 1).then_some(last.length())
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
        self.hits |= fresh - self.cleared;
        for (index, &name) in volley.sunk().iter().enumerate() {
            let mut wrecks = self.possible_wrecks(name, fresh);
            if let Some(&shown) = volley.wrecks().get(index) {
                wrecks.retain(|wreck| wreck.cells == shown.into());
            }
            self.sinkings.push(wrecks);
        }
        if self.rules.has_heads() {
            self.test_wrecks();
        }
        if !volley.sunk().is_empty() || self.rules.has_heads() {
            self.settle();
        }
    }

    fn possible_wrecks(&self, name: Option<Kind>, fresh: Bitboard<W>) -> Vec<Wreck<W>> {
        let mut wrecks = Vec::new();
        for (class, &Class { kind, length, count, foreign }) in self.classes.iter().enumerate() {
            let is_named = |named: Kind| match self.rules.answers().names_hits() {
                true => named.index() == class,
                false => self.rules.shape_index(named) == self.rules.shape_index(kind),
            };
            let wreck = |place: Place| Wreck { class, place, cells: place.into() };
            if count == 0 || !name.is_none_or(is_named) {
                continue;
            } else if kind.is_line() {
                wrecks.extend(PlaceSet::wrecks(self.hits - foreign, fresh, length).iter().map(wreck));
            } else {
                let places = FormSet::within(self.room - foreign, self.rules.forms(kind));
                wrecks.extend(places.wrecks(self.hits, fresh).iter().map(wreck));
            }
        }
        wrecks.retain(|wreck| self.keeps_clear(wreck.cells));
        wrecks
    }

    /// A ship that sank by its head has untried cells, so later answers can rule its wreck out.
    fn test_wrecks(&mut self) {
        let mut sinkings = std::mem::take(&mut self.sinkings);
        for wrecks in &mut sinkings {
            wrecks.retain(|wreck| {
                let room = self.room - self.classes[wreck.class].foreign;
                (wreck.cells - room).is_empty() && self.keeps_clear(wreck.cells)
            });
        }
        self.sinkings = sinkings;
    }

    /// Takes off the board each wreck that is the only one left to its sinking.
    fn settle(&mut self) {
        while let Some(sinking) = self.sinkings.iter().position(|wrecks| wrecks.len() <= 1) {
            let Some(Wreck { class, cells, .. }) = self.sinkings.remove(sinking).pop() else { continue };
            self.classes[class].count -= 1;
            self.hits -= cells;
            self.cleared |= cells;
            self.room -= cells.berth(self.rules.touching());
            for wrecks in &mut self.sinkings {
                wrecks.retain(|wreck| {
                    (wreck.cells - self.room).is_empty() && self.classes[wreck.class].count > 0
                });
            }
        }
    }
}
