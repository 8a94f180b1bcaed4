//! What plainly follows from the answers to a volley.

use super::View;
use crate::{Axis, Bitboard, Cell, FormSet, Kind, Place, PlaceSet, Rules, Touching, Volley};

impl<const W: usize> View<W> {
    /// [Hears](Self::hear) a volley without adding to the history, for a batch, which keeps the answers itself.
    #[inline(always)]
    pub(crate) fn deduce(&mut self, volley: Volley<'_>) {
        let mut fresh = Bitboard::EMPTY;
        for shot in volley.shots() {
            let cell = Bitboard::from(shot.cell());
            self.untried -= cell;
            if shot.is_hit() {
                fresh |= cell;
            } else {
                self.closed |= cell;
            }
            if let Some(kind) = shot.ship() {
                self.note_name(shot.cell(), kind);
            }
        }
        if !fresh.is_empty() {
            self.hits |= fresh;
            self.closed |= self.water_beside_hits();
            if !volley.sunk().is_empty() {
                self.close_wrecks(volley.sunk(), volley.wrecks(), fresh);
            }
        }
    }

    /// A named hit is closed to other kinds, and a ship that is the only one of its kind must pass through it.
    #[inline(never)]
    fn note_name(&mut self, cell: Cell, kind: Kind) {
        let cell = Bitboard::from(cell);
        self.allowed.resize(self.rules.kinds().len(), self.board);
        for other in self.rules.kinds().iter().filter(|&&other| other != kind) {
            self.allowed[other.index()] -= cell;
        }
        if kind.count() == 1 {
            let arm = |axis| cell.reaching(kind.length(), axis) | cell.covered(kind.length(), axis);
            self.allowed[kind.index()] &= match kind.is_line() {
                true => arm(Axis::Horizontal) | arm(Axis::Vertical),
                false => FormSet::within(self.open, self.rules.forms(kind)).through(cell, 1).cover().cells(),
            };
        }
    }

    /// The water that the touching rule implies, whether or not the ships hit have sunk, if they are all lines.
    fn water_beside_hits(&self) -> Bitboard<W> {
        let in_line = |axis| self.hits & self.hits.beside(axis);
        match self.rules.touching() {
            Touching::Any => Bitboard::EMPTY,
            _ if self.rules.has_shapes() => Bitboard::EMPTY,
            Touching::Corners => {
                in_line(Axis::Horizontal).beside(Axis::Vertical)
                    | in_line(Axis::Vertical).beside(Axis::Horizontal)
            }
            Touching::None => self.hits.diagonals(),
        }
    }

    /// Closes the cells on which every explanation of a sinking agrees. `fresh` holds the volley's hits.
    #[inline(never)]
    fn close_wrecks(&mut self, sunk: &[Option<Kind>], shown: &[Place], fresh: Bitboard<W>) {
        let mut wrecks = Bitboard::EMPTY;
        let mut known = [None; Rules::MAX_SHIPS];
        for (index, (&name, known)) in sunk.iter().zip(&mut known).enumerate() {
            let shown = shown.get(index).map(|&wreck| Bitboard::from(wreck));
            self.wrecks |= shown.unwrap_or_default();
            let suspects =
                self.afloat().map(|(kind, _)| kind).filter(|&kind| name.is_none_or(|name| name == kind));
            let (mut agreed, mut shapes) = (shown, 0u32);
            for kind in suspects {
                self.for_each_wreck(kind, fresh, |wreck| {
                    if shown.is_none_or(|shown| shown == wreck) {
                        agreed = Some(agreed.unwrap_or(wreck) & wreck);
                        shapes |= 1 << self.rules.shape_index(kind);
                    }
                });
            }
            wrecks |= agreed.unwrap_or_default();
            *known = shapes.is_power_of_two().then(|| shapes.ilog2() as u8);
        }
        for (&name, shape) in sunk.iter().zip(known) {
            // Where sinkings have no names, nothing tells ships of one shape apart, so any of them will do.
            let has_shape = |kind: &Kind| Some(self.rules.shape_index(*kind) as u8) == shape;
            if let Some(kind) = name.or_else(|| self.afloat().map(|(kind, _)| kind).find(has_shape)) {
                self.afloat[kind.index()] = self.afloat[kind.index()].saturating_sub(1);
                self.sunk_cells += kind.length();
            }
        }
        if self.sunk_cells == self.hits.count() && !self.rules.has_heads() {
            wrecks = self.hits;
        }
        self.closed |= wrecks.berth(self.rules.touching());
    }

    /// Visits the places where a ship of this kind can just have been sunk by the fresh hits.
    #[inline]
    fn for_each_wreck(&self, kind: Kind, fresh: Bitboard<W>, mut visit: impl FnMut(Bitboard<W>)) {
        let visit_if_whole = |place: Place| {
            let wreck = Bitboard::from(place);
            // Where ships cannot share an edge, hits that do are one ship.
            if self.rules.touching() == Touching::Any || !(wreck.neighbours() - wreck).intersects(self.hits) {
                visit(wreck);
            }
        };
        if kind.is_line() {
            PlaceSet::wrecks(self.room(kind) & self.hits, fresh, kind.length())
                .iter()
                .for_each(visit_if_whole);
        } else {
            let places = FormSet::within(self.room(kind), self.rules.forms(kind));
            places.wrecks(self.hits, fresh).iter().for_each(visit_if_whole);
        }
    }
}
