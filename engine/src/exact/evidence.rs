//! Turns a history into conditions on single ships, which every counting method shares.
//!
//! A fleet gives the answers heard if and only if it covers every hit, each of its ships lies in a
//! [`Role`] of its [`Class`], and each unnamed sinking is taken by one ship.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::{ExactError, count::choose};
use crate::{Axis, Bitboard, Board, History, Kind, PlaceSet, Rules, Touching};

/// A small number for each class, or for each volley with unnamed sinkings.
pub(crate) type Quotas = [u8; Rules::MAX_SHIPS];

/// A list with at most one entry for each ship.
type ByShip<T> = ArrayVec<T, { Rules::MAX_SHIPS }>;

/// Ships that the answers do not tell apart.
#[derive(Clone, Copy)]
pub(crate) struct Class {
    pub(crate) length: usize,
    pub(crate) count: usize,
    pub(crate) status: SinkStatus,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SinkStatus {
    /// Not named as sunk, so it may be anywhere, hit or not.
    Open,
    /// Named as sunk by a volley of several hits.
    Sunk,
    /// Named as sunk by one hit, which no other class can cover.
    Pinned,
}

/// The places where a ship of one class may lie if it is afloat, or if it sank in one volley.
pub(crate) struct Role<const W: usize> {
    pub(crate) class: usize,
    pub(crate) length: usize,
    pub(crate) axis: Axis,
    pub(crate) starts: Bitboard<W>,
    /// No place leaves these cells.
    pub(crate) room: Bitboard<W>,
    /// The entry of [`Evidence::sinkings`] that such a ship takes.
    pub(crate) sinking: Option<usize>,
}

pub(crate) struct Evidence<const W: usize> {
    pub(crate) board: Board,
    pub(crate) touching: Touching,
    pub(crate) untried: Bitboard<W>,
    pub(crate) hits: Bitboard<W>,
    /// The hits of volleys that sank something. They have the fewest explanations.
    pub(crate) fatal: Bitboard<W>,
    pub(crate) classes: ByShip<Class>,
    pub(crate) roles: Vec<Role<W>>,
    /// The unnamed sinkings of each volley of several hits that has any.
    pub(crate) sinkings: Quotas,
    /// The ways to share out names among the ships of each class: every count is multiplied by it.
    pub(crate) namings: u128,
}

/// A volley that sank something.
struct Sinking<'a, const W: usize> {
    names: &'a [Option<Kind>],
    fresh: Bitboard<W>,
    hits_so_far: Bitboard<W>,
}

impl<const W: usize> Sinking<'_, W> {
    /// Whether the one hit is known to be on the one ship that sank.
    fn is_pinned(&self) -> bool {
        self.names.len() == 1 && self.fresh.count() == 1
    }

    fn count(&self, name: Option<Kind>) -> usize {
        self.names.iter().filter(|&&other| other == name).count()
    }
}

impl<const W: usize> Evidence<W> {
    /// Fails on a history that no referee could give, whatever the fleet.
    pub(crate) fn new(rules: &Rules, history: &History) -> Result<Self, ExactError> {
        let mut evidence = Self {
            board: rules.board(),
            touching: rules.touching(),
            untried: Bitboard::full(rules.board()),
            hits: Bitboard::EMPTY,
            fatal: Bitboard::EMPTY,
            classes: ArrayVec::new(),
            roles: Vec::with_capacity(2 * rules.ships().len()),
            sinkings: Quotas::default(),
            namings: 1,
        };
        let most_sinkings = if rules.answers().announces_sinkings() { rules.ships().len() } else { 0 };
        let named = history.shots().iter().filter_map(|shot| shot.ship());
        let mut named = named.chain(history.sunk().iter().flatten().copied());
        if history.sunk().len() > most_sinkings || named.any(|kind| !rules.kinds().contains(&kind)) {
            return Err(ExactError::NoFleet);
        }

        let mut named_hits: ByShip<_> = rules.kinds().iter().map(|_| Bitboard::EMPTY).collect();
        let (mut sinkings, mut tried) = (ByShip::new(), Bitboard::EMPTY);
        for volley in history.volleys() {
            let mut fresh = Bitboard::EMPTY;
            for shot in volley.shots() {
                let cell = Bitboard::from(shot.cell());
                tried |= cell;
                fresh |= select_unpredictable(shot.is_hit(), cell, Bitboard::EMPTY);
                if let Some(kind) = shot.ship() {
                    named_hits[kind.index()] |= cell;
                }
            }
            evidence.hits |= fresh;
            if !volley.sunk().is_empty() {
                evidence.fatal |= fresh;
                sinkings.push(Sinking { names: volley.sunk(), fresh, hits_so_far: evidence.hits });
            }
        }
        // A shot that is repeated or off the board adds no cell.
        if (tried & evidence.untried).count() < history.shots().len() {
            return Err(ExactError::NoFleet);
        }
        evidence.untried -= tried;
        evidence.add_classes(rules, &named_hits, &sinkings)?;
        Ok(evidence)
    }

    fn add_classes(
        &mut self,
        rules: &Rules,
        named_hits: &[Bitboard<W>],
        sinkings: &[Sinking<'_, W>],
    ) -> Result<(), ExactError> {
        let pinned = sinkings.iter().filter(|sinking| sinking.is_pinned());
        let pins = pinned.fold(Bitboard::EMPTY, |pins, sinking| pins | sinking.fresh);
        let all_named = named_hits.iter().fold(Bitboard::EMPTY, |all, &hits| all | hits);
        let mut open: ByShip<(usize, Bitboard<W>)> = ByShip::new();
        for &kind in rules.kinds() {
            let length = kind.length();
            let room = (self.untried | self.hits) - (all_named - named_hits[kind.index()]);
            let mut afloat = kind.count();
            for sinking in sinkings {
                let count = sinking.count(Some(kind));
                if count > 0 {
                    afloat = afloat.checked_sub(count).ok_or(ExactError::NoFleet)?;
                    let status = if sinking.is_pinned() { SinkStatus::Pinned } else { SinkStatus::Sunk };
                    self.classes.push(Class { length, count, status });
                    self.add_wreck(self.classes.len() - 1, room, pins, sinking, None);
                }
            }
            let twin =
                open.iter().find(|&&(class, other)| self.classes[class].length == length && other == room);
            if let Some(&(class, _)) = twin {
                self.classes[class].count += afloat;
                self.namings *= choose(self.classes[class].count, afloat).expect("32! fits in 128 bits");
            } else if afloat > 0 {
                open.push((self.classes.len(), room));
                self.classes.push(Class { length, count: afloat, status: SinkStatus::Open });
            }
        }

        // A ship that is all hit would have been announced, where sinkings are.
        let announced = if rules.answers().announces_sinkings() { self.hits } else { Bitboard::EMPTY };
        for &(class, room) in &open {
            let [anywhere, sunk] =
                [room - pins, announced].map(|cells| PlaceSet::within(cells, self.classes[class].length));
            self.add_roles(class, None, room - pins, |axis| anywhere.starts(axis) - sunk.starts(axis));
        }
        for (index, sinking) in sinkings.iter().enumerate().filter(|(_, sinking)| sinking.count(None) > 0) {
            let quota = (!sinking.is_pinned()).then_some(index);
            self.sinkings[index] = quota.map_or(0, |_| sinking.count(None) as u8);
            open.iter().for_each(|&(class, room)| self.add_wreck(class, room, pins, sinking, quota));
        }
        Ok(())
    }

    /// Adds the places that were all hit after a volley, and not before it.
    fn add_wreck(
        &mut self,
        class: usize,
        room: Bitboard<W>,
        pins: Bitboard<W>,
        sinking: &Sinking<'_, W>,
        quota: Option<usize>,
    ) {
        let room = (room & sinking.hits_so_far) - (pins - sinking.fresh);
        let wrecks = PlaceSet::wrecks(room, sinking.fresh, self.classes[class].length);
        self.add_roles(class, quota, room, |axis| wrecks.starts(axis));
    }

    fn add_roles(
        &mut self,
        class: usize,
        sinking: Option<usize>,
        room: Bitboard<W>,
        starts: impl Fn(Axis) -> Bitboard<W>,
    ) {
        let length = self.classes[class].length;
        for axis in [Axis::Horizontal, Axis::Vertical] {
            let starts = starts(axis);
            if !starts.is_empty() {
                self.roles.push(Role { class, length, axis, starts, room, sinking });
            }
        }
    }

    /// The berth of a ship on these cells, unless it takes in a hit that another ship would have to cover.
    #[inline]
    pub(crate) fn clear_berth(&self, ship: Bitboard<W>) -> Option<Bitboard<W>> {
        let berth = ship.berth(self.touching);
        (!(berth - ship).intersects(self.hits)).then_some(berth)
    }
}
