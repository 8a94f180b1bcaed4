//! The table of places: everywhere that each ship may lie on the empty board.
//!
//! Shapes, flips and blocked cells change this table, and what counts, draws or solves fleets reads it.

use super::Shape;
use crate::{Board, Cell, Place};

/// The places of the ships that look alike, whatever their names.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct PlaceTable {
    pub(super) forms: Vec<Place>,
    /// Form by form, and each form row by row.
    pub(super) places: Vec<Place>,
}

impl PlaceTable {
    /// `blocked` is in order.
    pub(super) fn new(shape: Shape, flips: bool, board: Board, blocked: &[Cell]) -> Self {
        let forms = shape.forms(flips);
        let is_clear = |place: &Place| place.cells().all(|cell| blocked.binary_search(&cell).is_err());
        let mut places = Vec::with_capacity(forms.len() * board.area());
        for form in &forms {
            let on_board =
                board.cells().map(|start| form.at(start)).filter(|place| board.contains(place.end()));
            places.extend(on_board.filter(|place| blocked.is_empty() || is_clear(place)));
        }
        Self { forms, places }
    }
}
