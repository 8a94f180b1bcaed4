//! What the placements that choose a place for each ship in turn have in common.

use std::marker::PhantomData;

use gunnery_engine::{
    Axis, Bitboard, Board, FLEETS_AT_ONCE, FormSet, InstructionSet, Kind, Place, PlaceSet, Rules, SMALL,
    Sampler, SequentialSampler, Stream, Touching, with_width,
};

use crate::{BuildError, Options, Placement};

/// A board with some of its ships laid.
#[derive(Clone, Copy)]
pub(super) struct PartialFleet<const W: usize> {
    /// Every cell.
    pub(super) board: Bitboard<W>,
    /// The cells of the ships so far.
    pub(super) ships: Bitboard<W>,
    /// The cells that they leave to the next.
    pub(super) room: Bitboard<W>,
}

impl<const W: usize> PartialFleet<W> {
    pub(super) fn empty(rules: &Rules) -> Self {
        Self { board: Bitboard::full(rules.board()), ships: Bitboard::EMPTY, room: Bitboard::open(rules) }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, ship: Bitboard<W>, touching: Touching) {
        self.ships |= ship;
        self.room -= ship.berth(touching);
    }
}

/// A fixed liking for some places.
pub(super) trait Preference: Send + Sync + 'static {
    /// The places that it likes for the next ship, if any. `within` gives those in some room.
    fn liked<const W: usize, P: Places<W>>(
        rules: &Rules,
        partial: &PartialFleet<W>,
        within: impl Fn(Bitboard<W>) -> P,
    ) -> P;
}

/// What a preference needs of a set of places, be they of a line or of a shape.
pub(super) trait Places<const W: usize>: Copy {
    /// Those that cover a marked cell.
    fn meeting(self, marked: Bitboard<W>) -> Self;
    fn is_empty(self) -> bool;
    /// One of them at random, if there are any.
    fn draw(self, stream: &mut Stream) -> Option<Place>;
}

macro_rules! places {
    ($($set:ty),+) => {$(
        impl<const W: usize> Places<W> for $set {
            #[inline(always)]
            fn meeting(self, marked: Bitboard<W>) -> Self {
                self.through(marked, 1)
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                Self::is_empty(self)
            }

            #[inline(always)]
            fn draw(self, stream: &mut Stream) -> Option<Place> {
                if self.is_empty() { None } else { self.nth(stream.below(self.count())) }
            }
        }
    )+};
}

places!(PlaceSet<W>, FormSet<'_, W>);

/// The placement that follows a preference where it can, and otherwise lays a ship anywhere.
pub(super) fn build<T: Preference>(options: &mut Options, rules: &Rules) -> Result<Placement, BuildError> {
    options.refuse_others()?;
    let sampler = Sampler::fallback(rules).map_err(BuildError::new)?;
    let layer: Box<dyn SequentialSampler> =
        with_width!(rules.board(), W => Box::new(Preferring::<T, W>::new(rules, options.simd().0)));
    Ok(Placement::sampled(sampler.laying(layer)))
}

/// Some fleets under way, their streams, and their places from the next ship of the first on.
type Fleets<'a, const W: usize> = (&'a mut [PartialFleet<W>], &'a mut [Stream], &'a mut [Place]);

struct Preferring<T, const W: usize> {
    rules: Rules,
    instructions: InstructionSet,
    empty: PartialFleet<W>,
    /// By length, start and axis, the cells of each line.
    cells: Vec<Vec<[Bitboard<W>; 2]>>,
    preference: PhantomData<T>,
}

impl<T: Preference, const W: usize> Preferring<T, W> {
    fn new(rules: &Rules, instructions: InstructionSet) -> Self {
        let (empty, cells) = (PartialFleet::empty(rules), cells_of_lines(rules));
        Self { rules: rules.clone(), instructions, empty, cells, preference: PhantomData }
    }

    /// Lays the first ship of every fleet, then the second, and so on. Returns a bit for each that ran out of room.
    #[inline(always)]
    fn lay_each(&self, streams: &mut [Stream], places: &mut [Place]) -> u64 {
        let (mut partials, mut failed) = ([self.empty; FLEETS_AT_ONCE], 0);
        for (ship, &kind) in self.rules.ships().iter().enumerate() {
            let fleets = (&mut partials[..], &mut *streams, &mut places[ship..]);
            if !kind.is_line() {
                failed = self.lay_shape(kind, fleets, failed);
                continue;
            }
            let (board, cells) = (self.rules.board(), &self.cells[kind.length()][..]);
            let cells = |place: Place| cells[board.index(place.start())][place.axis() as usize];
            // On the usual boards the commonest lengths have a copy each, in which the loops are unrolled.
            failed = match kind.length() {
                2 if W == SMALL => self.lay_ship(|room| PlaceSet::within(room, 2), cells, fleets, failed),
                3 if W == SMALL => self.lay_ship(|room| PlaceSet::within(room, 3), cells, fleets, failed),
                length => self.lay_ship(|room| PlaceSet::within(room, length), cells, fleets, failed),
            };
        }
        failed
    }

    #[inline(never)]
    fn lay_shape(&self, kind: Kind, fleets: Fleets<'_, W>, failed: u64) -> u64 {
        self.lay_ship(|room| FormSet::within(room, self.rules.forms(kind)), Bitboard::from, fleets, failed)
    }

    /// Adds one ship to each fleet that has not `failed`, and returns those that now have.
    #[inline(always)]
    fn lay_ship<P: Places<W>>(
        &self,
        within: impl Fn(Bitboard<W>) -> P + Copy,
        cells: impl Fn(Place) -> Bitboard<W>,
        (partials, streams, places): Fleets<'_, W>,
        mut failed: u64,
    ) -> u64 {
        let (ships, touching) = (self.rules.ships().len(), self.rules.touching());
        for (fleet, (partial, stream)) in partials.iter_mut().zip(streams).enumerate() {
            if failed >> fleet & 1 == 1 {
                continue;
            }
            let liked = T::liked(&self.rules, partial, within);
            let choices = if liked.is_empty() { within(partial.room) } else { liked };
            match choices.draw(stream) {
                Some(place) => {
                    partial.add(cells(place), touching);
                    places[fleet * ships] = place;
                }
                None => failed |= 1 << fleet,
            }
        }
        failed
    }
}

impl<T: Preference, const W: usize> SequentialSampler for Preferring<T, W> {
    fn try_each(&self, streams: &mut [Stream], places: &mut [Place]) -> u64 {
        // A second copy for the rarer large boards would not repay its time to compile.
        if W != SMALL {
            return self.lay_each(streams, places);
        }
        self.instructions.up_to_avx2(
            #[inline(always)]
            || self.lay_each(streams, places),
        )
    }
}

fn cells_of_lines<const W: usize>(rules: &Rules) -> Vec<Vec<[Bitboard<W>; 2]>> {
    let mut cells = vec![Vec::new(); Board::MAX_SIDE + 1];
    for kind in rules.kinds().iter().filter(|kind| kind.is_line()) {
        let from = |start| {
            [Axis::Horizontal, Axis::Vertical].map(|axis| Place::new(start, axis, kind.length()).into())
        };
        cells[kind.length()] = rules.board().cells().map(from).collect();
    }
    cells
}
