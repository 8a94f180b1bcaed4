//! Explanations: ways to lay ships over every hit. The ships left over are hidden among the untried cells.

use super::{
    evidence::{Evidence, Quotas, SinkStatus},
    footing::Footing,
};
use crate::{Bitboard, Place, form_set::starts_reaching};

/// Some ships laid over some hits.
#[derive(Clone, Copy)]
pub(super) struct Explanation<const W: usize> {
    pub(super) covered: Footing<W>,
    /// The cells that other ships may still use.
    pub(super) room: Bitboard<W>,
    /// The ships of each class still to lay.
    pub(super) ships: Quotas,
    sinkings: Quotas,
    cells_left: usize,
}

impl<const W: usize> Explanation<W> {
    pub(super) fn empty(evidence: &Evidence<W>) -> Self {
        let mut ships = Quotas::default();
        ships.iter_mut().zip(&evidence.classes).for_each(|(left, class)| *left = class.count as u8);
        Self {
            covered: Footing::default(),
            room: evidence.untried | evidence.hits,
            ships,
            sinkings: evidence.sinkings,
            cells_left: evidence.classes.iter().map(|class| class.kind.length() * class.count).sum(),
        }
    }

    /// This explanation with one more ship.
    #[inline]
    pub(super) fn with(mut self, class: usize, place: Place, ship: Bitboard<W>, berth: Bitboard<W>) -> Self {
        self.covered = self.covered.with(place, ship);
        self.room -= berth;
        self.ships[class] -= 1;
        self.cells_left -= place.length();
        self
    }

    pub(super) fn covers_every_hit(&self, evidence: &Evidence<W>) -> bool {
        (evidence.hits - self.covered.cells()).is_empty()
    }

    /// Whether it is a whole fleet that would have ended the game before the last volley.
    pub(super) fn ended_unheard(&self, evidence: &Evidence<W>) -> bool {
        evidence.unheard_end.is_some_and(|hits| self.cells_left == 0 && self.covered.is_sunk_by(hits))
    }

    pub(super) fn explains_every_sinking(&self, evidence: &Evidence<W>) -> bool {
        let mut classes = evidence.classes.iter().zip(self.ships);
        self.sinkings == Quotas::default()
            && !self.ended_unheard(evidence)
            && classes.all(|(class, left)| left == 0 || class.status == SinkStatus::Open)
    }

    /// Adds to `into` every way to cover the next hit. Taking hits in a fixed order meets each explanation once.
    pub(super) fn extend(&self, evidence: &Evidence<W>, into: &mut Vec<Self>) {
        let open = evidence.hits - self.covered.cells();
        let Some(hit) = (open & evidence.fatal).or(open).first() else { return };
        let hit = Bitboard::from(hit);
        for role in evidence.roles.iter().filter(|role| role.room.intersects(hit)) {
            if self.ships[role.class] == 0 || role.sinking.is_some_and(|sinking| self.sinkings[sinking] == 0)
            {
                continue;
            }
            for start in role.starts & starts_reaching(hit, role.form) {
                let ship = role.cells(start);
                if !(ship - self.room).is_empty()
                    || (open - ship).count() > self.cells_left - role.form.length()
                {
                    continue;
                }
                if let Some(berth) = evidence.clear_berth(ship) {
                    let mut next = self.with(role.class, role.form.at(start), ship, berth);
                    if let Some(sinking) = role.sinking {
                        next.sinkings[sinking] -= 1;
                    }
                    into.push(next);
                }
            }
        }
    }
}
