//! Turns a history into conditions on single ships, which every counting method shares.
//!
//! A fleet gives the answers heard if and only if it covers every hit, each of its ships lies in a
//! [`Role`] of its [`Class`], each unnamed sinking is taken by one ship, and it was afloat for the last volley.

use std::{cmp::Reverse, hint::select_unpredictable};

use arrayvec::ArrayVec;

use super::{ExactError, count::choose};
use crate::{
    Bitboard, Board, Cell, FormSet, History, Kind, Place, PlaceSet, Rules, Symmetry, Touching, Volley,
    Wrecks,
    form_set::{starts_reaching, starts_sunk, starts_within},
};

/// A small number for each class, or for each volley with unnamed sinkings.
pub(crate) type Quotas = [u8; Rules::MAX_SHIPS];

/// A list with at most one entry for each ship.
pub(crate) type ByShip<T> = ArrayVec<T, { Rules::MAX_SHIPS }>;

/// Ships that the answers do not tell apart.
#[derive(Clone, Copy)]
pub(crate) struct Class {
    /// One of their kinds, which all have one shape.
    pub(crate) kind: Kind,
    /// All their kinds, a bit each.
    pub(crate) kinds: u32,
    pub(crate) count: usize,
    pub(crate) status: SinkStatus,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SinkStatus {
    /// Not named as sunk, so it may be anywhere, hit or not.
    Open,
    /// Named as sunk by a volley of several hits.
    Sunk,
    /// Named as sunk on a known hit, which no other class can cover.
    Pinned,
}

/// The places of one form where a ship of one class may lie if it is afloat, or if it sank in one volley.
pub(crate) struct Role<const W: usize> {
    pub(crate) class: usize,
    pub(crate) form: Place,
    /// The form's cells.
    stencil: Bitboard<W>,
    pub(crate) starts: Bitboard<W>,
    /// No place leaves these cells.
    pub(crate) room: Bitboard<W>,
    /// The entry of [`Evidence::sinkings`] that such a ship takes.
    pub(crate) sinking: Option<usize>,
}

impl<const W: usize> Role<W> {
    /// The cells of the place with this start.
    #[inline]
    pub(crate) fn cells(&self, start: Cell) -> Bitboard<W> {
        self.stencil.slid_forward(Bitboard::<W>::offset(start))
    }
}

pub(crate) struct Evidence<const W: usize> {
    pub(crate) board: Board,
    pub(crate) touching: Touching,
    pub(crate) has_heads: bool,
    /// Those of the rules before the first shot, and none after it.
    pub(crate) symmetries: Vec<Symmetry>,
    pub(crate) untried: Bitboard<W>,
    pub(crate) hits: Bitboard<W>,
    /// The hits of volleys that sank something. They have the fewest explanations.
    pub(crate) fatal: Bitboard<W>,
    /// The hits before the last volley, if they may have sunk a fleet although the answers do not show it.
    pub(crate) unheard_end: Option<Bitboard<W>>,
    pub(crate) classes: ByShip<Class>,
    /// By kind. It is empty if all are lines, which need only their length.
    forms: Vec<Vec<Place>>,
    pub(crate) roles: Vec<Role<W>>,
    /// The unnamed sinkings of each volley of several hits that has any.
    pub(crate) sinkings: Quotas,
    /// The ways to share out names among the ships of each class: every count is multiplied by it.
    pub(crate) namings: u128,
}

/// A volley that sank something, or where wrecks are shown, one of its sinkings.
struct Sinking<'a, const W: usize> {
    names: &'a [Option<Kind>],
    fresh: Bitboard<W>,
    hits_so_far: Bitboard<W>,
    wreck: Option<Bitboard<W>>,
}

impl<'a, const W: usize> Sinking<'a, W> {
    /// A part of the one ship that sank, if any is known.
    fn pins(&self) -> Bitboard<W> {
        let is_one_hit = self.names.len() == 1 && self.fresh.count() == 1;
        self.wreck.unwrap_or(if is_one_hit { self.fresh } else { Bitboard::EMPTY })
    }

    fn is_pinned(&self) -> bool {
        !self.pins().is_empty()
    }

    /// Adds itself to a list, as a sinking for each wreck if its volley shows those.
    fn add_to(self, sinkings: &mut ByShip<Self>, volley: Volley<'a>, board: Board) -> Result<(), ExactError> {
        if volley.wrecks().is_empty() {
            sinkings.push(self);
            return Ok(());
        }
        for (names, &place) in volley.sunk().chunks(1).zip(volley.wrecks()) {
            let wreck = Bitboard::from(place);
            let overlaps = sinkings.iter().any(|earlier| earlier.pins().intersects(wreck));
            if overlaps || !wreck.intersects(self.fresh) || !board.contains(place.end()) {
                return Err(ExactError::NoFleet);
            }
            sinkings.push(Self { names, fresh: self.fresh & wreck, wreck: Some(wreck), ..self });
        }
        Ok(())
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
            has_heads: rules.has_heads(),
            symmetries: if history.shots().is_empty() { rules.symmetries() } else { Vec::new() },
            untried: Bitboard::open(rules),
            hits: Bitboard::EMPTY,
            fatal: Bitboard::EMPTY,
            unheard_end: None,
            classes: ArrayVec::new(),
            forms: rules
                .kinds()
                .iter()
                .filter(|_| rules.has_shapes())
                .map(|&kind| rules.forms(kind).into())
                .collect(),
            roles: Vec::with_capacity(2 * rules.ships().len()),
            sinkings: Quotas::default(),
            namings: 1,
        };
        let most_sinkings = if rules.answers().announces_sinkings() { rules.ships().len() } else { 0 };
        let named = history.shots().iter().filter_map(|shot| shot.ship());
        let mut named = named.chain(history.sunk().iter().flatten().copied());
        let has_stray_wreck = rules.wrecks() == Wrecks::Hidden && !history.wrecks().is_empty();
        if history.sunk().len() > most_sinkings
            || has_stray_wreck
            || named.any(|kind| !rules.kinds().contains(&kind))
        {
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
                Sinking { names: volley.sunk(), fresh, hits_so_far: evidence.hits, wreck: None }.add_to(
                    &mut sinkings,
                    volley,
                    evidence.board,
                )?;
            }
        }
        // A shot that is repeated, blocked or off the board adds no cell.
        if (tried & evidence.untried).count() < history.shots().len() {
            return Err(ExactError::NoFleet);
        }
        evidence.untried -= tried;
        if let Some(last) = history.volleys().next_back().filter(|_| rules.has_heads()) {
            if history.sunk().len() - last.sunk().len() == rules.ships().len() {
                return Err(ExactError::NoFleet);
            }
            let earlier = evidence.hits - last.shots().iter().map(|shot| shot.cell()).collect();
            evidence.unheard_end =
                (rules.hides_the_end() && earlier.count() >= rules.vital_cells()).then_some(earlier);
        }
        evidence.add_classes(rules, &named_hits, &sinkings)?;
        Ok(evidence)
    }

    fn add_classes(
        &mut self,
        rules: &Rules,
        named_hits: &[Bitboard<W>],
        sinkings: &[Sinking<'_, W>],
    ) -> Result<(), ExactError> {
        let pins = sinkings.iter().fold(Bitboard::EMPTY, |pins, sinking| pins | sinking.pins());
        let all_named = named_hits.iter().fold(Bitboard::EMPTY, |all, &hits| all | hits);
        let mut open: ByShip<(usize, Bitboard<W>)> = ByShip::new();
        for &kind in rules.kinds() {
            let room = (self.untried | self.hits) - (all_named - named_hits[kind.index()]);
            let (kinds, mut afloat) = (1 << kind.index(), kind.count());
            for sinking in sinkings {
                let count = sinking.count(Some(kind));
                if count > 0 {
                    afloat = afloat.checked_sub(count).ok_or(ExactError::NoFleet)?;
                    let status = if sinking.is_pinned() { SinkStatus::Pinned } else { SinkStatus::Sunk };
                    self.classes.push(Class { kind, kinds, count, status });
                    self.add_wreck(
                        rules,
                        self.classes.len() - 1,
                        room - (pins - sinking.pins()),
                        sinking,
                        None,
                    );
                }
            }
            let is_alike =
                |class: usize| rules.shape_index(self.classes[class].kind) == rules.shape_index(kind);
            let twin = open.iter().find(|&&(class, other)| is_alike(class) && other == room);
            if let Some(&(class, _)) = twin {
                self.classes[class].kinds |= kinds;
                self.classes[class].count += afloat;
                self.namings *= choose(self.classes[class].count, afloat).expect("32! fits in 128 bits");
            } else if afloat > 0 {
                open.push((self.classes.len(), room));
                self.classes.push(Class { kind, kinds, count: afloat, status: SinkStatus::Open });
            }
        }

        // A ship whose vital cells are all hit would have been announced, where sinkings are.
        let announced = if rules.answers().announces_sinkings() { self.hits } else { Bitboard::EMPTY };
        for &(class, room) in &open {
            let afloat = |form| starts_within(room - pins, form) - starts_sunk(announced, form);
            self.add_roles(rules, class, None, room - pins, afloat);
        }
        for (index, sinking) in sinkings.iter().enumerate().filter(|(_, sinking)| sinking.count(None) > 0) {
            let quota = (!sinking.is_pinned()).then_some(index);
            self.sinkings[index] = quota.map_or(0, |_| sinking.count(None) as u8);
            for &(class, room) in &open {
                self.add_wreck(rules, class, room - (pins - sinking.pins()), sinking, quota);
            }
        }
        Ok(())
    }

    /// Adds the places that were sunk after a volley, and not before it.
    fn add_wreck(
        &mut self,
        rules: &Rules,
        class: usize,
        room: Bitboard<W>,
        sinking: &Sinking<'_, W>,
        quota: Option<usize>,
    ) {
        let kind = self.classes[class].kind;
        if sinking.wreck.is_some_and(|wreck| wreck.count() != kind.length()) {
            return;
        }
        let has_head = self.has_heads && rules.shape(kind).has_head();
        let room = room & sinking.wreck.unwrap_or(room) & if has_head { room } else { sinking.hits_so_far };
        let struck = if has_head { starts_sunk } else { starts_reaching };
        self.add_roles(rules, class, quota, room, |form| {
            starts_within(room, form) & struck(sinking.fresh, form)
        });
    }

    #[inline]
    fn add_roles(
        &mut self,
        rules: &Rules,
        class: usize,
        sinking: Option<usize>,
        room: Bitboard<W>,
        starts: impl Fn(Place) -> Bitboard<W>,
    ) {
        for &form in rules.forms(self.classes[class].kind) {
            let starts = starts(form);
            if !starts.is_empty() {
                self.roles.push(Role { class, form, stencil: form.into(), starts, room, sinking });
            }
        }
    }

    /// The forms of a class that is not of lines.
    pub(crate) fn forms(&self, class: usize) -> &[Place] {
        &self.forms[self.classes[class].kind.index()]
    }

    /// The classes in the order that meets a dead end soonest.
    pub(crate) fn longest_first(&self) -> ByShip<usize> {
        let mut classes: ByShip<_> = (0..self.classes.len()).collect();
        classes.sort_by_key(|&class| Reverse(self.classes[class].kind.length()));
        classes
    }

    /// Visits a class's places within a room that has no hit, until one gives an answer.
    #[inline]
    pub(crate) fn find_place<T>(
        &self,
        class: usize,
        room: Bitboard<W>,
        visit: impl FnMut(Place) -> Option<T>,
    ) -> Option<T> {
        match self.classes[class].kind {
            kind if kind.is_line() => PlaceSet::within(room, kind.length()).iter().find_map(visit),
            _ => FormSet::within(room, self.forms(class)).iter().find_map(visit),
        }
    }

    /// All those places.
    pub(crate) fn places(&self, class: usize, room: Bitboard<W>) -> Vec<Place> {
        let mut places = Vec::new();
        self.find_place(class, room, |place| {
            places.push(place);
            None::<()>
        });
        places
    }

    /// The berth of a ship on these cells, unless it takes in a hit that another ship would have to cover.
    #[inline]
    pub(crate) fn clear_berth(&self, ship: Bitboard<W>) -> Option<Bitboard<W>> {
        let berth = ship.berth(self.touching);
        (!(berth - ship).intersects(self.hits)).then_some(berth)
    }
}
