//! What the placements that choose a place for each ship in turn have in common.

use std::marker::PhantomData;

use gunnery_engine::{
    Axis, Bitboard, Board, FLEETS_AT_ONCE, InstructionSet, Place, PlaceSet, Rules, SMALL, Sampler,
    SequentialSampler, Stream, Touching, with_width,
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
    #[inline(always)]
    pub(super) fn empty(board: Bitboard<W>) -> Self {
        Self { board, ships: Bitboard::EMPTY, room: board }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, ship: Bitboard<W>, touching: Touching) {
        self.ships |= ship;
        self.room -= ship.berth(touching);
    }
}

/// A fixed liking for some places.
pub(super) trait Preference: Send + Sync + 'static {
    /// The places that it likes for the next ship, if any.
    fn liked<const W: usize>(rules: &Rules, partial: &PartialFleet<W>, length: usize) -> PlaceSet<W>;
}

/// The placement that follows a preference where it can, and otherwise lays a ship anywhere.
pub(super) fn build<T: Preference>(options: &mut Options, rules: &Rules) -> Result<Placement, BuildError> {
    options.refuse_others()?;
    let sampler = Sampler::fallback(rules).map_err(BuildError::new)?;
    let layer: Box<dyn SequentialSampler> =
        with_width!(rules.board(), W => Box::new(Preferring::<T, W>::new(rules, options.simd().0)));
    Ok(Placement::sampled(sampler.laying(layer)))
}

struct Preferring<T, const W: usize> {
    rules: Rules,
    instructions: InstructionSet,
    board: Bitboard<W>,
    /// By length, start and axis, the cells of each place.
    cells: Vec<Vec<[Bitboard<W>; 2]>>,
    preference: PhantomData<T>,
}

impl<T: Preference, const W: usize> Preferring<T, W> {
    fn new(rules: &Rules, instructions: InstructionSet) -> Self {
        let (board, cells) = (Bitboard::full(rules.board()), cells_of_places(rules));
        Self { rules: rules.clone(), instructions, board, cells, preference: PhantomData }
    }

    /// Lays the first ship of every fleet, then the second, and so on. Returns a bit for each that ran out of room.
    #[inline(always)]
    fn lay_each(&self, streams: &mut [Stream], places: &mut [Place]) -> u64 {
        let (ships, mut failed) = (self.rules.ships(), 0);
        let mut partials = [PartialFleet::empty(self.board); FLEETS_AT_ONCE];
        for (ship, kind) in ships.iter().enumerate() {
            for (fleet, (partial, stream)) in partials.iter_mut().zip(&mut *streams).enumerate() {
                if failed >> fleet & 1 == 0 {
                    match self.lay_next(partial, kind.length(), stream) {
                        Some(place) => places[fleet * ships.len() + ship] = place,
                        None => failed |= 1 << fleet,
                    }
                }
            }
        }
        failed
    }

    /// Draws a place for the next ship and adds it, unless there is no room.
    #[inline(always)]
    fn lay_next(&self, partial: &mut PartialFleet<W>, length: usize, stream: &mut Stream) -> Option<Place> {
        let mut places = T::liked(&self.rules, partial, length);
        if places.is_empty() {
            places = PlaceSet::within(partial.room, length);
        }
        if places.is_empty() {
            return None;
        }
        let place = places.nth(stream.below(places.count()))?;
        let cells = self.cells[length][self.rules.board().index(place.start())][place.axis() as usize];
        partial.add(cells, self.rules.touching());
        Some(place)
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

fn cells_of_places<const W: usize>(rules: &Rules) -> Vec<Vec<[Bitboard<W>; 2]>> {
    let mut cells = vec![Vec::new(); Board::MAX_SIDE + 1];
    for kind in rules.kinds() {
        let from = |start| {
            [Axis::Horizontal, Axis::Vertical].map(|axis| Place::new(start, axis, kind.length()).into())
        };
        cells[kind.length()] = rules.board().cells().map(from).collect();
    }
    cells
}
