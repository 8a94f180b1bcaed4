//! Cuts a set of marked cells into the rules' ships, by a search that also finds out whether there is a second way.

use gunnery_engine::{Cell, Fleet, Kind, Place, Rules};

use super::{
    arrange::arrange,
    ship::Ship,
    tokens::{abbreviated, is_among},
};
use gunnery_engine::places::{has_same_cells, shapes};

/// The places to try before giving up. Only large blocks of touching ships need more than a few.
const MOST_STEPS: usize = 100_000;
const REMEDY: &str = "give each ship its own mark, or write their ends, such as A1-A5 B1-B4";
const REMEDY_FOR_SHAPES: &str = "give each ship its own mark, or join its cells by /, such as A1/B1/B2";

/// The one fleet that covers these cells, each ship within one mark but for its head.
pub(super) fn fleet<'a>(
    cells: impl Iterator<Item = (Cell, &'a str)>,
    rules: &Rules,
) -> Result<Fleet, String> {
    let board = rules.board();
    let mut marks = vec![None; board.area()];
    for (cell, mark) in cells {
        if !board.contains(cell) {
            return Err(format!("{cell} is off the {board} board"));
        }
        if rules.is_blocked(cell) {
            return Err(format!("{cell} is blocked"));
        }
        if marks[board.index(cell)].replace(mark).is_some() {
            return Err(format!("{cell} is listed twice"));
        }
    }
    let heads = marked_heads(&marks, rules);
    let mut search = Search::run(&marks, &heads, rules);
    // One ship may have several marks: `<==>`, or an X for each hit.
    let is_unnamed = |mark: &str| !mark.contains(char::is_alphanumeric) || is_among(mark, &["x", "v"]);
    if search.ways.is_empty() && marks.iter().flatten().any(|mark| is_unnamed(mark)) {
        search = Search::run(&marks.iter().map(|mark| mark.and(Some(""))).collect::<Vec<_>>(), &heads, rules);
    }
    let (remedy, sort) = if rules.has_shapes() { (REMEDY_FOR_SHAPES, "") } else { (REMEDY, "straight ") };
    match &search.ways[..] {
        [one, other, ..] => {
            let only = |way: &[Place], not: &[Place]| {
                let places = way.iter().filter(|place| !not.contains(place)).map(Place::to_string);
                places.collect::<Vec<_>>().join(" ")
            };
            let are_cut_alike = one.iter().all(|&place| other.iter().any(|&it| has_same_cells(place, it)));
            let (one, other) = (only(one, other), only(other, one));
            Err(match are_cut_alike {
                true => format!(
                    "the heads are not clear, as {one} or as {other}: draw each as H, or write it first"
                ),
                false => {
                    format!("touching ships split in more than one way, as {one} or as {other}: {remedy}")
                }
            })
        }
        _ if search.steps > MOST_STEPS => Err(format!("too many ships touch to tell them apart: {remedy}")),
        [places] => arrange(&name(places, &marks, rules), rules).map_err(|(_, cause)| cause),
        [] => Err(format!(
            "the marked cells do not make {sort}ships of {} under the touching rule \"{}\"{}",
            shapes(rules),
            rules.touching(),
            if heads.is_empty() { "" } else { ", with a head on each H" }
        )),
    }
}

/// The cells that are marked `H`, if there is one for each head. Otherwise `H` is a mark like any other.
fn marked_heads(marks: &[Option<&str>], rules: &Rules) -> Vec<Cell> {
    let marked = rules.board().cells().zip(marks).filter(|(_, mark)| matches!(mark, Some("H" | "h")));
    let cells: Vec<_> = marked.map(|(cell, _)| cell).collect();
    let heads = rules.ships().iter().filter(|&&kind| rules.shape(kind).has_head()).count();
    if cells.len() == heads { cells } else { Vec::new() }
}

/// A cell that has the ship's own mark, which its head may not.
fn marked_cell(place: Place) -> Cell {
    place.cells().find(|&cell| Some(cell) != place.head()).unwrap_or(place.start())
}

/// Tells ships of one shape apart by their marks: by a name's initial, or else in the marks' order.
fn name(places: &[Place], marks: &[Option<&str>], rules: &Rules) -> Vec<Ship> {
    let mark = |place: Place| marks[rules.board().index(marked_cell(place))].unwrap_or_default();
    let mut places = places.to_vec();
    places.sort_by_key(|&place| (mark(place).len(), mark(place), place.axis(), place.start()));
    let ship = |place: Place| {
        let alike = rules.kinds().iter().copied().filter(|&kind| rules.has_shape_of(kind, place));
        let is_alone = places.iter().filter(|&&other| mark(other) == mark(place)).count() < places.len();
        Ship {
            kind: abbreviated(mark(place), alike, rules).filter(|_| is_alone),
            place,
            seems_headless: place.head().is_none(),
        }
    };
    places.iter().copied().map(ship).collect()
}

struct Search<'a> {
    rules: &'a Rules,
    /// For each cell, a number for its mark, and whether it has one that no ship covers yet.
    marks: Vec<u16>,
    open: Vec<bool>,
    /// The cells of the heads, or none if they are not marked.
    heads: &'a [Cell],
    placed: Vec<Place>,
    ways: Vec<Vec<Place>>,
    steps: usize,
}

impl<'a> Search<'a> {
    fn run<'m>(marks: &[Option<&'m str>], heads: &'a [Cell], rules: &'a Rules) -> Self {
        let mut seen = Vec::new();
        let mut number = |mark: &&'m str| {
            let known = seen.iter().position(|other| other == mark).unwrap_or(seen.len());
            seen.extend((known == seen.len()).then_some(*mark));
            known as u16
        };
        let open = marks.iter().map(Option::is_some).collect();
        let marks = marks.iter().map(|mark| mark.as_ref().map_or(0, &mut number)).collect();
        let mut search = Self { rules, marks, open, heads, placed: Vec::new(), ways: Vec::new(), steps: 0 };
        let mut ships = rules.ships().to_vec();
        ships.sort_unstable_by_key(|&kind| (kind.length(), rules.shape_index(kind)));
        search.cover(0, &mut ships);
        search
    }

    /// The first open cell in reading order can only be the first cell of a ship.
    fn cover(&mut self, from: usize, ships: &mut Vec<Kind>) {
        let (rules, board) = (self.rules, self.rules.board());
        let Some(first) = (from..self.open.len()).find(|&index| self.open[index]) else {
            self.ways.extend(ships.is_empty().then(|| self.placed.clone()));
            return;
        };
        let (row, column) = (first / board.columns(), first % board.columns());
        for index in 0..ships.len() {
            let kind = ships[index];
            if ships[..index].last().is_some_and(|&last| rules.shape_index(last) == rules.shape_index(kind)) {
                continue;
            }
            for form in rules.forms(kind) {
                if self.ways.len() > 1 || self.steps > MOST_STEPS {
                    return;
                }
                self.steps += 1;
                let left = form.cells().next().and_then(|cell| column.checked_sub(cell.column()));
                let place = left.map(|left| form.at(Cell::new(row, left)));
                let Some(place) = place.filter(|&place| self.fits(place)) else { continue };
                place.cells().for_each(|cell| self.open[board.index(cell)] = false);
                self.placed.push(place);
                ships.remove(index);
                self.cover(first, ships);
                ships.insert(index, kind);
                self.placed.pop();
                place.cells().for_each(|cell| self.open[board.index(cell)] = true);
            }
        }
    }

    fn fits(&self, place: Place) -> bool {
        let board = self.rules.board();
        let (is_open, mark) = (|cell| self.open[board.index(cell)], |cell| self.marks[board.index(cell)]);
        if !board.contains(place.end()) || !place.cells().all(is_open) {
            return false;
        }
        let own = mark(marked_cell(place));
        let suits = |cell| match place.head() == Some(cell) {
            true => self.heads.is_empty() || self.heads.contains(&cell),
            false => mark(cell) == own && !self.heads.contains(&cell),
        };
        place.cells().all(suits)
            && self.placed.iter().all(|&other| self.rules.touching().allows(place, other))
    }
}
