//! Closes the cells of sunk ships, and counts the ships as sunk.

use gunnery_engine::{Kind, Rules, Touching, Turns};

use super::{
    bits::{Bits, kernel, unrolled},
    grid::{Block, Grid},
    known::Known,
    number::Binary,
    referee::{LENGTH_DIGITS, Volley},
    shape_wrecks::ShapeWrecks,
    wreck_search::WreckSearch,
};

/// Working space for one volley's sinkings.
pub(super) struct Wrecks<B> {
    /// The cells that are surely a wreck's. One shot sinks at most one ship, but each name in a Salvo has its own.
    wrecks: Vec<Block<B>>,
    search: WreckSearch<B>,
    /// It takes the place of the search if the rules have shapes.
    shaped: Option<ShapeWrecks<B>>,
    /// The cells just closed, if the water around them is to be closed too.
    closed: Option<Grid<B>>,
}

impl<B: Bits> Wrecks<B> {
    pub(super) fn new(rules: &Rules, bits: B) -> Self {
        let apart = rules.answers().names_sinkings() && rules.turns() == Turns::Salvo;
        Self {
            wrecks: vec![Block::empty(rules.board(), bits); if apart { rules.kinds().len() } else { 1 }],
            search: WreckSearch::new(rules, bits),
            shaped: rules.has_shapes().then(|| ShapeWrecks::new(rules, bits)),
            closed: (rules.touching() != Touching::Any).then(|| Grid::empty(rules.board(), bits)),
        }
    }

    #[inline(always)]
    pub(super) fn restart(&mut self, lanes: B) {
        if let Some(shaped) = &mut self.shaped {
            shaped.restart(lanes);
        }
    }

    /// Closes the cells on which every explanation of a sinking agrees, and counts the ships as sunk.
    pub(super) fn close(&mut self, known: &mut Known<B>, volley: &Volley<'_, B>) {
        let (kinds, bits) = (known.rules.kinds(), known.unexplained.0[0]);
        if !volley.wrecks.is_empty() {
            return kernel!(bits, self.close_shown(known, volley));
        }
        if let Some(shaped) = &mut self.shaped {
            return kernel!(bits, {
                shaped.find(known, volley);
                let sinking = count_sunk(known, volley, &shaped.shapes);
                shaped.close(known, sinking & known.unexplained.equals(0));
            });
        }
        let together = if self.wrecks.len() > 1 { 1 } else { kinds.len() };
        for (suspects, wreck) in kinds.chunks(together).zip(&mut self.wrecks) {
            if known.named_hits.is_empty() {
                kernel!(bits, self.search.find(known, volley, suspects, wreck));
            } else {
                kernel!(bits, recall(known, volley, suspects, wreck));
            }
        }
        kernel!(bits, {
            let sinking = count_sunk(known, volley, &self.search.shapes);
            let all_explained = sinking & known.unexplained.equals(0);
            close_each(known, &self.wrecks, all_explained, &mut self.closed);
        });
    }

    /// Shown wrecks need no search. Each strikes off its kind if that is named, or else the first of its length.
    #[inline(always)]
    fn close_shown(&mut self, known: &mut Known<B>, volley: &Volley<'_, B>) {
        let Known { rules, afloat, .. } = known;
        for (&ship, &(mut unclaimed)) in rules.ships().iter().zip(volley.wrecked) {
            for &kind in rules.kinds() {
                if kind == ship || !rules.answers().names_sinkings() && kind.length() == ship.length() {
                    let lanes = unclaimed & afloat[kind.index()].some();
                    afloat[kind.index()].decrement(lanes);
                    unclaimed ^= lanes;
                }
            }
        }
        close_each(known, volley.wrecks, volley.wrecked[0].zeros(), &mut self.closed);
    }
}

/// Strikes off each sunk ship whose kind is named or can be told from the `shapes` that its wreck may have.
/// Returns the lanes with a sinking.
#[inline(always)]
fn count_sunk<B: Bits>(known: &mut Known<B>, volley: &Volley<'_, B>, shapes: &[B]) -> B {
    let zeros = shapes[0].zeros();
    let (mut some_shape, mut two_shapes) = (zeros, zeros);
    for &lanes in shapes {
        two_shapes |= some_shape & lanes;
        some_shape |= lanes;
    }
    let Known { rules, afloat, unexplained, .. } = known;
    let mut sinking = zeros;
    for (name, count) in volley.sunk.iter().enumerate() {
        sinking |= count.some();
        let named = rules.answers().names_sinkings();
        let suspects = if named { &rules.kinds()[name..=name] } else { rules.kinds() };
        for &(mut unclaimed) in &count.0 {
            for &kind in suspects {
                let afloat = &mut afloat[kind.index()];
                let only_shape = shapes[rules.shape_index(kind)] & !two_shapes & afloat.some();
                let lanes = if named { unclaimed } else { unclaimed & only_shape };
                unclaimed ^= lanes;
                afloat.decrement(lanes);
                let mut length = Binary::<B, LENGTH_DIGITS>::zero(zeros);
                length.set(lanes, kind.length());
                unexplained.subtract(&length.resize());
            }
        }
    }
    sinking
}

/// Writes the cells of whichever suspect has just sunk, which are the hits that named it.
#[inline(always)]
fn recall<B: Bits>(known: &Known<B>, volley: &Volley<'_, B>, suspects: &[Kind], wreck: &mut Block<B>) {
    wreck.clear();
    for kind in suspects {
        wreck.extend(&known.named_hits[kind.index()], volley.sunk[kind.index()].some());
    }
}

/// `closed` is working space, if the water round a wreck is to be closed too.
#[inline(always)]
fn close_each<B: Bits>(
    known: &mut Known<B>,
    wrecks: &[Block<B>],
    all_explained: B,
    closed: &mut Option<Grid<B>>,
) {
    for wreck in wrecks {
        match closed {
            None => close_cells(known, wreck, all_explained),
            Some(closed) => close_with_water(known, wreck, all_explained, closed),
        }
    }
}

/// Closes a wreck's cells, and every hit in the lanes where sunk ships explain them all.
#[inline(always)]
fn close_cells<B: Bits>(Known { open, room, .. }: &mut Known<B>, wreck: &Block<B>, all_explained: B) {
    unrolled!(columns = wreck.columns.len(), {
        for ((open, room), &in_row) in open.rows_mut(columns).zip(room.rows_mut(columns)).zip(&wreck.rows) {
            for ((open, room), &in_column) in open.iter_mut().zip(room).zip(&wreck.columns[..columns]) {
                let closed = (in_row & in_column) | (*open & all_explained);
                (*open, *room) = (*open & !closed, *room & !closed);
            }
        }
    });
}

/// The same, and the water beside those cells. Their corners were closed, if the rules say so, when they were hit.
#[inline(always)]
fn close_with_water<B: Bits>(known: &mut Known<B>, wreck: &Block<B>, all_explained: B, closed: &mut Grid<B>) {
    let span = closed.span();
    for (closed, open) in closed.cells_mut(span).iter_mut().zip(known.open.cells(span)) {
        *closed = *open & all_explained;
    }
    closed.insert(wreck, all_explained.ones());
    let (open, room, here) = (known.open.cells_mut(span), known.room.cells_mut(span), closed.cells(span));
    let (up, down) = (closed.shifted(span, -1, 0), closed.shifted(span, 1, 0));
    let (left, right) = (closed.shifted(span, 0, -1), closed.shifted(span, 0, 1));
    for i in 0..span {
        open[i] &= !here[i];
        room[i] &= !(here[i] | up[i] | down[i] | left[i] | right[i]);
    }
}
