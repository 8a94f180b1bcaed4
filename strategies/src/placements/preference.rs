//! What the placements that choose a place for each ship in turn have in common.

use std::{marker::PhantomData, sync::Arc};

use arrayvec::ArrayVec;
use gunnery_engine::{Bitboard, Fault, Fleet, Place, PlaceSet, Placer, Rules, Sampler, Stream, with_width};

use crate::{BuildError, Options, Placement};

/// How often a fleet is begun again, after a ship found no room, before a uniform one is taken instead.
const TRIES: usize = 100;

/// A board with some of its ships laid.
pub(super) struct PartialFleet<const W: usize> {
    /// Every cell.
    pub(super) board: Bitboard<W>,
    /// The cells of the ships so far.
    pub(super) ships: Bitboard<W>,
    /// The cells that they leave to the next.
    pub(super) room: Bitboard<W>,
}

impl<const W: usize> PartialFleet<W> {
    /// Lays the ships in the rules' order, each where `choose` puts one of its length within the room.
    /// `None` if the rules are too crowded for that.
    pub(super) fn lay(
        rules: &Rules,
        board: Bitboard<W>,
        mut choose: impl FnMut(&Self, usize) -> Option<Place>,
    ) -> Option<Fleet> {
        let places = (0..TRIES).find_map(|_| {
            let mut partial = Self { board, ships: Bitboard::EMPTY, room: board };
            let next = |length| {
                let place = choose(&partial, length)?;
                partial.ships |= place.into();
                partial.room -= Bitboard::from(place).berth(rules.touching());
                Some(place)
            };
            let lengths = rules.ships().iter().map(|kind| kind.length());
            lengths.map(next).collect::<Option<ArrayVec<_, { Rules::MAX_SHIPS }>>>()
        })?;
        Some(Fleet::new(&places, rules).expect("each ship lies in the room that the others leave"))
    }
}

/// Draws evenly from the places that lie within `room` and cover a cell of `mark`.
pub(super) fn draw<const W: usize>(
    length: usize,
    room: Bitboard<W>,
    mark: Bitboard<W>,
    stream: &mut Stream,
) -> Option<Place> {
    let places = PlaceSet::within(room, length).through(mark, 1);
    if places.is_empty() { None } else { places.nth(stream.below(places.count())) }
}

/// A fixed liking for some places.
pub(super) trait Preference: 'static {
    /// Draws a place that it likes for the next ship, if there is one.
    fn choose<const W: usize>(
        rules: &Rules,
        partial: &PartialFleet<W>,
        length: usize,
        stream: &mut Stream,
    ) -> Option<Place>;
}

/// The placement that follows a preference where it can, and otherwise lays a ship anywhere.
pub(super) fn build<T: Preference>(options: &mut Options, rules: &Rules) -> Result<Placement, BuildError> {
    options.refuse_others()?;
    let sampler = Arc::new(Sampler::new(rules).map_err(BuildError::new)?);
    let placement = Placement::from_fn(move |rules| {
        let (sampler, preference) = (sampler.clone(), PhantomData::<T>);
        Ok(with_width!(rules.board(), W => {
            Box::new(PreferencePlacer { sampler, preference, board: Bitboard::<W>::full(rules.board()) })
        }))
    });
    Ok(placement.memoryless())
}

struct PreferencePlacer<T, const W: usize> {
    sampler: Arc<Sampler>,
    preference: PhantomData<T>,
    board: Bitboard<W>,
}

impl<T: Preference, const W: usize> Placer for PreferencePlacer<T, W> {
    fn place(&mut self, rules: &Rules, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        let fleet = PartialFleet::lay(rules, self.board, |partial, length| {
            T::choose(rules, partial, length, stream)
                .or_else(|| draw(length, partial.room, partial.board, stream))
        });
        Ok(fleet.unwrap_or_else(|| self.sampler.sample(game, stream)))
    }
}
