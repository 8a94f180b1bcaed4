//! Cuts a set of marked cells into the rules' ships, by a search that also finds out whether there is a second way.

use gunnery_engine::{Axis, Cell, Fleet, Place, Rules};

use super::{
    arrange::{arrange, lengths},
    ship::Ship,
    tokens::{abbreviated, is_among},
};

/// The places to try before giving up. Only large blocks of touching ships need more than a few.
const MOST_STEPS: usize = 100_000;
const REMEDY: &str = "give each ship its own mark, or write their ends, such as A1-A5 B1-B4";

/// The one fleet that covers these cells, each ship within one mark.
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
        if marks[board.index(cell)].replace(mark).is_some() {
            return Err(format!("{cell} is listed twice"));
        }
    }
    let mut search = Search::run(marks.clone(), rules);
    // One ship may have several marks: `<==>`, or an X for each hit.
    let is_unnamed = |mark: &str| !mark.contains(char::is_alphanumeric) || is_among(mark, &["x", "v"]);
    if search.ways.is_empty() && marks.iter().flatten().any(|mark| is_unnamed(mark)) {
        search = Search::run(marks.iter().map(|mark| mark.and(Some(""))).collect(), rules);
    }
    match &search.ways[..] {
        [one, other, ..] => {
            let only = |way: &[Place], not: &[Place]| {
                let places = way.iter().filter(|place| !not.contains(place)).map(Place::to_string);
                places.collect::<Vec<_>>().join(" ")
            };
            let (one, other) = (only(one, other), only(other, one));
            Err(format!("touching ships split in more than one way, as {one} or as {other}: {REMEDY}"))
        }
        _ if search.steps > MOST_STEPS => Err(format!("too many ships touch to tell them apart: {REMEDY}")),
        [places] => arrange(&name(places, &marks, rules), rules).map_err(|(_, cause)| cause),
        [] => Err(format!(
            "the marked cells do not make straight ships of {} under the touching rule \"{}\"",
            lengths(rules),
            rules.touching()
        )),
    }
}

/// Tells ships of one length apart by their marks: by a name's initial, or else in the marks' order.
fn name(places: &[Place], marks: &[Option<&str>], rules: &Rules) -> Vec<Ship> {
    let mark = |place: Place| marks[rules.board().index(place.start())].unwrap_or_default();
    let mut places = places.to_vec();
    places.sort_by_key(|&place| (mark(place).len(), mark(place), place.axis(), place.start()));
    let ship = |place: Place| {
        let as_long = rules.kinds().iter().copied().filter(|kind| kind.length() == place.length());
        let is_alone = places.iter().filter(|&&other| mark(other) == mark(place)).count() < places.len();
        Ship { kind: abbreviated(mark(place), as_long, rules).filter(|_| is_alone), place }
    };
    places.iter().copied().map(ship).collect()
}

struct Search<'a> {
    rules: &'a Rules,
    /// The mark of each cell that no ship covers yet.
    open: Vec<Option<&'a str>>,
    placed: Vec<Place>,
    ways: Vec<Vec<Place>>,
    steps: usize,
}

impl<'a> Search<'a> {
    fn run(open: Vec<Option<&'a str>>, rules: &'a Rules) -> Self {
        let mut search = Self { rules, open, placed: Vec::new(), ways: Vec::new(), steps: 0 };
        let mut lengths: Vec<_> = rules.ships().iter().map(|kind| kind.length()).collect();
        lengths.sort_unstable();
        search.cover(0, &mut lengths);
        search
    }

    /// The first open cell in reading order can only be the top or left end of a ship.
    fn cover(&mut self, from: usize, lengths: &mut Vec<usize>) {
        let board = self.rules.board();
        let Some(first) = (from..self.open.len()).find(|&index| self.open[index].is_some()) else {
            self.ways.extend(lengths.is_empty().then(|| self.placed.clone()));
            return;
        };
        let (start, mark) = (Cell::new(first / board.columns(), first % board.columns()), self.open[first]);
        for index in 0..lengths.len() {
            let length = lengths[index];
            for &axis in Axis::for_length(length) {
                if lengths[..index].last() == Some(&length) || self.ways.len() > 1 || self.steps > MOST_STEPS
                {
                    break;
                }
                self.steps += 1;
                let place = Place::new(start, axis, length);
                if board.contains(place.end())
                    && place.cells().all(|cell| self.open[board.index(cell)] == mark)
                    && self.placed.iter().all(|&other| self.rules.touching().allows(place, other))
                {
                    place.cells().for_each(|cell| self.open[board.index(cell)] = None);
                    self.placed.push(place);
                    lengths.remove(index);
                    self.cover(first, lengths);
                    lengths.insert(index, length);
                    self.placed.pop();
                    place.cells().for_each(|cell| self.open[board.index(cell)] = mark);
                }
            }
        }
    }
}
