//! Explanations: ways to lay ships over every hit. The ships left over are hidden among the untried cells.

use super::{
    ExactError, Meter,
    enumerate::STEP_WORK,
    evidence::{ByShip, Evidence, Quotas, SinkStatus},
    footing::Footing,
};
use crate::{Bitboard, Cell, Place, form_set::starts_reaching};

/// A ship of some class, in its place.
#[derive(Clone, Copy)]
pub(super) struct Laid {
    pub(super) class: usize,
    pub(super) place: Place,
}

/// Some ships laid over some hits.
#[derive(Clone, Copy)]
pub(super) struct Explanation<const W: usize> {
    pub(super) covered: Footing<W>,
    /// The cells that other ships may still use.
    pub(super) room: Bitboard<W>,
    /// The ships of each class still to lay.
    pub(super) ships: Quotas,
    sinkings: Quotas,
    cells_left: u16,
    /// How many ships [`Self::extend`] has laid, and the role and start of the last. They take only padding.
    steps: u8,
    last: (u16, Cell),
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
            cells_left: evidence.classes.iter().map(|class| (class.kind.length() * class.count) as u16).sum(),
            steps: 0,
            last: (0, Cell::new(0, 0)),
        }
    }

    /// This explanation with one more ship.
    #[inline]
    fn with(mut self, class: usize, place: Place, ship: Bitboard<W>, berth: Bitboard<W>) -> Self {
        self.covered = self.covered.with(place, ship);
        self.room -= berth;
        self.ships[class] -= 1;
        self.cells_left -= place.length() as u16;
        self
    }

    /// This explanation with one more ship, which lies on no hit.
    #[inline]
    pub(super) fn with_hidden(self, evidence: &Evidence<W>, Laid { class, place }: Laid) -> Self {
        let ship = Bitboard::from(place);
        self.with(class, place, ship, ship.berth(evidence.touching))
    }

    /// The ship that [`Self::extend`] laid last.
    pub(super) fn last_ship(&self, evidence: &Evidence<W>) -> Laid {
        let role = &evidence.roles[usize::from(self.last.0)];
        Laid { class: role.class, place: role.form.at(self.last.1) }
    }

    /// Whether only hidden ships are left to lay.
    pub(super) fn is_whole(&self, evidence: &Evidence<W>) -> bool {
        self.covers_every_hit(evidence) && self.explains_every_sinking(evidence)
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
        for (index, role) in evidence.roles.iter().enumerate().filter(|(_, role)| role.room.intersects(hit)) {
            if self.ships[role.class] == 0 || role.sinking.is_some_and(|sinking| self.sinkings[sinking] == 0)
            {
                continue;
            }
            for start in role.starts & starts_reaching(hit, role.form) {
                let ship = role.cells(start);
                if !(ship - self.room).is_empty()
                    || (open - ship).count() > usize::from(self.cells_left) - role.form.length()
                {
                    continue;
                }
                if let Some(berth) = evidence.clear_berth(ship) {
                    let mut next = self.with(role.class, role.form.at(start), ship, berth);
                    (next.steps, next.last) = (self.steps + 1, (index as u16, start));
                    if let Some(sinking) = role.sinking {
                        next.sinkings[sinking] -= 1;
                    }
                    into.push(next);
                }
            }
        }
    }
}

/// Visits the explanations, whole or not, with their ships. The visitor says whether to extend each.
pub(super) fn walk<const W: usize>(
    evidence: &Evidence<W>,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(&Explanation<W>, &[Laid]) -> bool,
) -> Result<(), ExactError> {
    let (mut stack, mut ships) = (vec![Explanation::empty(evidence)], ByShip::new());
    while let Some(explanation) = stack.pop() {
        meter.spend(STEP_WORK)?;
        if let Some(earlier) = explanation.steps.checked_sub(1) {
            ships.truncate(earlier.into());
            ships.push(explanation.last_ship(evidence));
        }
        if visit(&explanation, &ships) {
            explanation.extend(evidence, &mut stack);
        }
    }
    Ok(())
}

/// Every whole explanation, with its ships.
pub(super) struct Listing<const W: usize> {
    pub(super) explanations: Vec<Explanation<W>>,
    ships: Vec<Laid>,
    /// Where the ships of each begin.
    starts: Vec<usize>,
}

impl<const W: usize> Listing<W> {
    pub(super) fn new(evidence: &Evidence<W>, meter: &mut Meter<'_>) -> Result<Self, ExactError> {
        let mut listing = Self { explanations: Vec::new(), ships: Vec::new(), starts: Vec::new() };
        walk(evidence, meter, |explanation, ships| {
            if explanation.is_whole(evidence) {
                listing.explanations.push(*explanation);
                listing.starts.push(listing.ships.len());
                listing.ships.extend_from_slice(ships);
            }
            true
        })?;
        if listing.explanations.is_empty() { Err(ExactError::NoFleet) } else { Ok(listing) }
    }

    /// The cells where a hidden ship of some class may be, if it has any.
    pub(super) fn hiding_room(&self, class: usize) -> Option<Bitboard<W>> {
        let hiding = self.explanations.iter().filter(|explanation| explanation.ships[class] > 0);
        hiding.map(|explanation| explanation.room).reduce(|all, room| all | room)
    }

    pub(super) fn ships(&self, index: usize) -> &[Laid] {
        &self.ships[self.starts[index]..][..self.explanations[index].steps.into()]
    }
}
