//! Tries hidden ships that are not lines, place by place.

use crate::{
    Bitboard, Board, FormSet, Place,
    exact::{evidence::Evidence, footing::Footing},
};

/// The places among the untried cells for one class, and the fleets so far that use each.
#[derive(Default)]
pub(super) struct ShapePlaces<const W: usize> {
    places: Vec<Place>,
    pub(super) cells: Vec<Bitboard<W>>,
    pub(super) uses: Vec<u64>,
}

impl<const W: usize> ShapePlaces<W> {
    /// Those of each class, where a class of lines has none.
    pub(super) fn by_class(evidence: &Evidence<W>) -> Vec<Self> {
        let of_class = |class: usize| {
            if evidence.classes[class].kind.is_line() {
                return Self::default();
            }
            let places: Vec<_> = FormSet::within(evidence.untried, evidence.forms(class)).iter().collect();
            Self {
                cells: places.iter().map(|&place| place.into()).collect(),
                uses: vec![0; places.len()],
                places,
            }
        };
        (0..evidence.classes.len()).map(of_class).collect()
    }

    /// Counts the places from this one on that lie within the room, for the last ship of a fleet.
    pub(super) fn count_within(&mut self, room: Bitboard<W>, first: usize) -> u64 {
        let mut ways = 0;
        for (&cells, uses) in self.cells[first..].iter().zip(&mut self.uses[first..]) {
            let fits = u64::from((cells - room).is_empty());
            *uses += fits;
            ways += fits;
        }
        ways
    }

    /// Moves the uses of each place onto its cells.
    pub(super) fn drain(&mut self, board: Board, counts: &mut [u64]) {
        for ((&place, &cells), uses) in self.places.iter().zip(&self.cells).zip(&mut self.uses) {
            if *uses > 0 {
                Footing::default().with(place, cells).for_each_index(board, |index| counts[index] += *uses);
                *uses = 0;
            }
        }
    }
}
