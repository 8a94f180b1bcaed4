use gunnery_engine::{Kind, Rules, Touching};

use super::{
    bits::{Bits, kernel},
    grid::{Block, Grid},
    known::Known,
    number::{Binary, Unary},
    referee::{Shot, Volley},
    wreck::Wrecks,
};

/// A [`View`](gunnery_engine::View) for each lane, which makes the same deductions.
pub(super) struct View<B> {
    pub(super) known: Known<B>,
    /// Whether a named hit narrows its ship's room. Only a shooter that counts places can tell.
    narrows_by_name: bool,
    near: Block<B>,
    wrecks: Wrecks<B>,
}

impl<B: Bits> View<B> {
    pub(super) fn new(rules: &Rules, bits: B, narrows_by_name: bool) -> Self {
        let empty = Grid::empty(rules.board(), bits);
        let (names_hits, kinds) = (rules.answers().names_hits(), rules.kinds().len());
        let tells_ships_apart = names_hits && kinds == rules.ships().len();
        let needs_allowed = names_hits && (narrows_by_name || !tells_ships_apart);
        let known = Known {
            rules: rules.clone(),
            open: empty.clone(),
            room: empty.clone(),
            allowed: vec![empty; if needs_allowed { kinds } else { 0 }],
            named_hits: vec![Block::empty(rules.board(), bits); if tells_ships_apart { kinds } else { 0 }],
            afloat: rules.kinds().iter().map(|kind| Unary::zero(bits, kind.count())).collect(),
            unexplained: Binary::zero(bits),
        };
        Self {
            known,
            narrows_by_name,
            near: Block::empty(rules.board(), bits),
            wrecks: Wrecks::new(rules, bits),
        }
    }

    pub(super) fn restart(&mut self, lanes: B) {
        let known = &mut self.known;
        kernel!(lanes, {
            known.open.clear(lanes);
            known.room.fill_open(&known.rules, lanes);
            known.unexplained.set(lanes, 0);
            self.wrecks.restart(lanes);
            for allowed in &mut known.allowed {
                allowed.fill(lanes);
            }
            for hits in &mut known.named_hits {
                hits.keep(!lanes);
            }
            for afloat in &mut known.afloat {
                afloat.fill(lanes);
            }
        });
    }

    pub(super) fn hear(&mut self, volley: &Volley<'_, B>) {
        kernel!(self.near.rows[0], {
            for shot in volley.shots {
                self.known.open.insert(&shot.cell, shot.hit);
                self.known.room.remove(&shot.cell, !shot.hit);
                self.known.unexplained.add_at(0, shot.hit);
                for (hits, &named) in self.known.named_hits.iter_mut().zip(&shot.named) {
                    hits.extend(&shot.cell, named);
                }
                for kind in 0..self.known.allowed.len() {
                    self.note_name(shot, self.known.rules.kinds()[kind]);
                }
            }
            self.close_water_beside_hits();
        });
        if !volley.sunk.is_empty() {
            self.wrecks.close(&mut self.known, volley);
        }
    }

    #[inline(always)]
    fn note_name(&mut self, Shot { cell, hit, named }: &Shot<B>, kind: Kind) {
        let (allowed, named) = (&mut self.known.allowed[kind.index()], named[kind.index()]);
        if !self.narrows_by_name || kind.count() > 1 {
            return allowed.remove(cell, *hit & !named);
        }
        widen(&cell.rows, kind.length() - 1, &mut self.near.rows);
        widen(&cell.columns, kind.length() - 1, &mut self.near.columns);
        for (row, (&in_row, &near_row)) in cell.rows.iter().zip(&self.near.rows).enumerate() {
            // What to keep of this row: in the shot's column, in the columns near it, and in the rest.
            let in_column = named.select(near_row, !(*hit & in_row));
            let columns = allowed.row_mut(row).iter_mut().zip(&cell.columns).zip(&self.near.columns);
            for ((allowed, &is_column), &is_near) in columns {
                *allowed &= is_column.select(in_column, !named | (in_row & is_near));
            }
        }
    }

    #[inline(always)]
    fn close_water_beside_hits(&mut self) {
        let Known { rules, open, room, .. } = &mut self.known;
        let span = open.span();
        let room = room.cells_mut(span);
        let (up_left, up_right) = (open.shifted(span, -1, -1), open.shifted(span, -1, 1));
        let (down_left, down_right) = (open.shifted(span, 1, -1), open.shifted(span, 1, 1));
        match rules.touching() {
            Touching::Any => {}
            _ if rules.has_shapes() => {}
            Touching::Corners => {
                let (up, down) = (open.shifted(span, -1, 0), open.shifted(span, 1, 0));
                let (left, right) = (open.shifted(span, 0, -1), open.shifted(span, 0, 1));
                for i in 0..span {
                    let above = (up_left[i] & (up[i] | left[i])) | (up_right[i] & (up[i] | right[i]));
                    let below = (down_left[i] & (down[i] | left[i])) | (down_right[i] & (down[i] | right[i]));
                    room[i] &= !(above | below);
                }
            }
            Touching::None => {
                for i in 0..span {
                    room[i] &= !(up_left[i] | up_right[i] | down_left[i] | down_right[i]);
                }
            }
        }
    }
}

/// The positions within `reach` of one that is set.
#[inline(always)]
fn widen<B: Bits>(positions: &[B], reach: usize, wide: &mut [B]) {
    for (centre, wide) in wide.iter_mut().enumerate() {
        let mut near = wide.zeros();
        for &position in &positions[centre.saturating_sub(reach)..positions.len().min(centre + reach + 1)] {
            near |= position;
        }
        *wide = near;
    }
}
