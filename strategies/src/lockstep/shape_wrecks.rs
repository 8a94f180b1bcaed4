//! Closes the cells of sunk ships where the rules have shapes, by trying every place in the table.
//!
//! A place is a possible wreck in few lanes or none, so only the test of its own cells has to be quick.

use gunnery_engine::{Kind, Rules, Touching};

use super::{bits::Bits, grid::Grid, known::Known, referee::Volley};

pub(super) struct ShapeWrecks<B> {
    /// For each kind, the positions in a [`Grid`] of the cells of each place in turn.
    places: Vec<Vec<u16>>,
    /// Every hit, and those of the last volley.
    hits: Grid<B>,
    fresh: Grid<B>,
    /// The cells that some possible wreck of one sinking lacks.
    doubted: Grid<B>,
    /// The cells that are surely a wreck's.
    wrecks: Grid<B>,
    /// For each shape, the lanes with a possible wreck of it.
    pub(super) shapes: Vec<B>,
}

impl<B: Bits> ShapeWrecks<B> {
    pub(super) fn new(rules: &Rules, bits: B) -> Self {
        let [hits, fresh, doubted, wrecks] = [(); 4].map(|()| Grid::empty(rules.board(), bits));
        let positions = |&kind: &Kind| {
            let cells = rules.places(kind).iter().flat_map(|place| place.cells());
            cells.map(|cell| (cell.row() * hits.stride() + cell.column()) as u16).collect()
        };
        let places = rules.kinds().iter().map(positions).collect();
        Self { places, hits, fresh, doubted, wrecks, shapes: bits.zeroed_vec(rules.kinds().len()) }
    }

    #[inline(always)]
    pub(super) fn restart(&mut self, lanes: B) {
        self.hits.clear(lanes);
    }

    /// Takes in a volley's hits, and finds the cells on which every explanation of each of its sinkings agrees.
    #[inline(always)]
    pub(super) fn find(&mut self, known: &Known<B>, volley: &Volley<'_, B>) {
        let (rules, all, span) = (&known.rules, self.shapes[0].ones(), self.hits.span());
        self.fresh.clear(all);
        for shot in volley.shots {
            self.hits.insert(&shot.cell, shot.hit);
            self.fresh.insert(&shot.cell, shot.hit);
        }
        self.wrecks.clear(all);
        self.shapes.fill(all.zeros());
        let together = if rules.answers().names_sinkings() { 1 } else { rules.kinds().len() };
        for (suspects, sunk) in rules.kinds().chunks(together).zip(volley.sunk) {
            self.doubted.clear(all);
            let mut found = all.zeros();
            for &kind in suspects {
                let of_kind = self.try_places(known, kind, sunk.some() & known.afloat[kind.index()].some());
                self.shapes[rules.shape_index(kind)] |= of_kind;
                found |= of_kind;
            }
            let sure = self.doubted.cells(span).iter().zip(self.hits.cells(span));
            for (wreck, (&doubted, &hit)) in self.wrecks.cells_mut(span).iter_mut().zip(sure) {
                *wreck |= found & hit & !doubted;
            }
        }
    }

    /// Doubts the cells outside each place where a ship of one kind can just have sunk. Returns the lanes with any.
    #[inline(always)]
    fn try_places(&mut self, known: &Known<B>, kind: Kind, lanes: B) -> B {
        let (span, mut found) = (self.hits.span(), lanes.zeros());
        let (open, fresh) = (known.open.cells(span), self.fresh.cells(span));
        for cells in self.places[kind.index()].chunks_exact(kind.length()) {
            let (mut all_hit, mut any_fresh) = (lanes, lanes.zeros());
            for &cell in cells {
                all_hit &= open[usize::from(cell)];
                any_fresh |= fresh[usize::from(cell)];
            }
            let mut possible = all_hit & any_fresh;
            if !possible.any() {
                continue;
            }
            // Where ships cannot share an edge, hits that do are one ship.
            if known.rules.touching() != Touching::Any {
                possible &= !hits_beside(&self.hits, cells);
            }
            found |= possible;
            let (doubted, mut next) = (self.doubted.cells_mut(span), 0);
            for end in cells.iter().map(|&cell| usize::from(cell)).chain([span]) {
                for doubted in &mut doubted[next..end] {
                    *doubted |= possible;
                }
                next = end + 1;
            }
        }
        found
    }

    /// Closes the wrecks that were found, every hit in the lanes where sunk ships explain them all, and the water
    /// that the touching rule keeps round those.
    #[inline(always)]
    pub(super) fn close(&mut self, Known { rules, open, room, .. }: &mut Known<B>, all_explained: B) {
        let span = self.hits.span();
        for (wreck, &hit) in self.wrecks.cells_mut(span).iter_mut().zip(self.hits.cells(span)) {
            *wreck |= hit & all_explained;
        }
        let most_steps = match rules.touching() {
            Touching::Any => 0,
            Touching::Corners => 1,
            Touching::None => 2,
        };
        let (open, room) = (open.cells_mut(span), room.cells_mut(span));
        for (down, right) in (-1..=1isize).flat_map(|down| (-1..=1isize).map(move |right| (down, right))) {
            if down.abs() + right.abs() <= most_steps {
                let wrecks = self.wrecks.shifted(span, down, right);
                for i in 0..span {
                    (open[i], room[i]) = (open[i] & !wrecks[i], room[i] & !wrecks[i]);
                }
            }
        }
    }
}

/// The lanes with a hit that is not on these cells, and shares an edge with one of them.
#[inline(always)]
fn hits_beside<B: Bits>(hits: &Grid<B>, cells: &[u16]) -> B {
    let mut beside = hits.cells(1)[0].zeros();
    for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
        let (near, step) = (hits.shifted(hits.span(), down, right), down * hits.stride() as isize + right);
        for &cell in cells.iter().filter(|cell| !cells.contains(&cell.wrapping_add_signed(step as i16))) {
            beside |= near[usize::from(cell)];
        }
    }
    beside
}
