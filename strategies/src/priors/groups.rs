//! Ways to sort places into groups, within which an opponent is taken not to care.

use std::hash::Hash;

use gunnery_engine::{Axis, Board, Place, Symmetry};
use rustc_hash::FxHashMap;

/// How far a place is from the nearest edge, and whether it lies alongside that edge.
pub(crate) fn edge_distance(board: Board, place: Place) -> (usize, bool) {
    let (rows, columns) = margins(board, place);
    let (sideways, lengthways) =
        if place.axis() == Axis::Horizontal { (rows, columns) } else { (columns, rows) };
    (sideways.min(lengthways), sideways <= lengthways)
}

/// The rows, and the columns, between a place and the nearest edge.
pub(crate) fn margins(board: Board, place: Place) -> (usize, usize) {
    let (start, end) = (place.start(), place.end());
    (start.row().min(board.rows() - 1 - end.row()), start.column().min(board.columns() - 1 - end.column()))
}

/// What a place shares with its turned and mirrored images.
pub(crate) fn least_image(board: Board, place: Place) -> Place {
    Symmetry::all(board).map(|it| place.moved(|cell| it.apply(cell))).fold(place, Place::min)
}

/// A number for each key, from 0 in the order that they are first met.
pub(crate) fn numbered<K: Hash + Eq>(keys: impl IntoIterator<Item = K>) -> Vec<usize> {
    let mut numbers = FxHashMap::default();
    let number = |key| {
        let next = numbers.len();
        *numbers.entry(key).or_insert(next)
    };
    keys.into_iter().map(number).collect()
}
