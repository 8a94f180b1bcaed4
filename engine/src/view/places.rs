//! The places that a view leaves to each ship.

use super::View;
use crate::{Bitboard, Cover, FormSet, Kind, Place, PlaceSet, SMALL, WhichShips};

impl<const W: usize> View<W> {
    /// Every place within the [room](Self::room) of this kind, but for those where its head would have been hit.
    pub fn places(&self, kind: Kind) -> impl Iterator<Item = Place> + Clone + use<W> {
        let lines = kind.is_line().then(|| PlaceSet::within(self.room(kind), kind.length()).iter());
        let shapes: Vec<_> = if kind.is_line() { Vec::new() } else { self.form_set(kind).iter().collect() };
        lines.into_iter().flatten().chain(shapes)
    }

    /// The same places as a set.
    #[inline]
    pub fn form_set(&self, kind: Kind) -> FormSet<'_, W> {
        self.form_set_within(kind, self.room(kind))
    }

    /// Those of them that lie within a part of the room.
    #[inline]
    pub fn form_set_within(&self, kind: Kind, room: Bitboard<W>) -> FormSet<'_, W> {
        let places = FormSet::within(room, self.rules.forms(kind));
        if self.rules.has_heads() && self.rules.shape(kind).has_head() {
            places.afloat(self.hits)
        } else {
            places
        }
    }

    /// For each cell, how many of this kind's [places](Self::places) cover it and at least `hits` open hits.
    ///
    /// Sum covers in [`CellScores`](crate::CellScores) to choose a shot.
    #[inline(always)]
    pub fn cover(&self, kind: Kind, hits: usize) -> Cover<W> {
        if self.open_hits().into_iter().take(hits).count() < hits {
            return Cover::default();
        }
        let (room, open_hits) = (self.room(kind), self.open_hits());
        // On the usual boards each usual length has a copy, in which the loops are unrolled and spare digits dropped.
        match kind.length() {
            _ if !kind.is_line() => self.cover_of_shape(kind, hits),
            2 if W == SMALL => PlaceSet::within(room, 2).through(open_hits, hits).cover(),
            3 if W == SMALL => PlaceSet::within(room, 3).through(open_hits, hits).cover(),
            4 if W == SMALL => PlaceSet::within(room, 4).through(open_hits, hits).cover(),
            5 if W == SMALL => PlaceSet::within(room, 5).through(open_hits, hits).cover(),
            length => PlaceSet::within(room, length).through(open_hits, hits).cover(),
        }
    }

    #[inline(never)]
    fn cover_of_shape(&self, kind: Kind, hits: usize) -> Cover<W> {
        self.form_set(kind).through(self.open_hits(), hits).cover()
    }

    /// The places left to the ships afloat of each shape among some. If none is afloat, those that they could have.
    pub fn places_by_shape(&self, ships: WhichShips) -> Vec<FormSet<'_, W>> {
        let kinds = || self.rules.kinds().iter().copied().filter(|&kind| ships.includes(kind));
        let any_afloat = kinds().any(|kind| self.afloat[kind.index()] > 0);
        let mut shapes: Vec<(usize, FormSet<'_, W>)> = Vec::new();
        for kind in kinds().filter(|kind| !any_afloat || self.afloat[kind.index()] > 0) {
            let room = if any_afloat { self.room(kind) } else { self.board - self.closed };
            let (shape, places) = (self.rules.shape_index(kind), self.form_set_within(kind, room));
            match shapes.iter_mut().find(|(other, _)| *other == shape) {
                Some((_, known)) => *known = known.union(places),
                None => shapes.push((shape, places)),
            }
        }
        shapes.into_iter().map(|(_, places)| places).collect()
    }

    /// The same for ships that are lines.
    #[inline]
    pub(crate) fn places_of_lines(&self, ships: WhichShips) -> PlaceSet<W> {
        match ships {
            WhichShips::Length(length) => self.places_for_length(length),
            WhichShips::Kind(kind) if self.afloat[kind.index()] > 0 => {
                PlaceSet::within(self.room(kind), kind.length())
            }
            WhichShips::Kind(kind) => PlaceSet::within(self.board - self.closed, kind.length()),
        }
    }

    /// The places left to any line afloat of this length. If there is none, those that such a ship could have.
    #[inline]
    pub fn places_for_length(&self, length: usize) -> PlaceSet<W> {
        // Only names on hits give two kinds different room.
        let kinds = self.afloat().take_while(|_| self.rules.answers().names_hits());
        let of_length = kinds.filter(|(kind, _)| kind.is_line() && kind.length() == length);
        let places = of_length.map(|(kind, _)| PlaceSet::within(self.room(kind), length));
        places
            .reduce(|all, places| all | places)
            .unwrap_or_else(|| PlaceSet::within(self.board - self.closed, length))
    }
}
