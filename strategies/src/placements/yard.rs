//! What the placements that choose a place for each ship in turn have in common.

use std::{marker::PhantomData, sync::Arc};

use arrayvec::ArrayVec;
use gunnery_engine::{Axis, Bitboard, Fault, Fleet, Place, Placer, Rules, Sampler, Stream, with_width};

use crate::{BuildError, Options, Placement};

/// How often a fleet is begun again, after a ship found no room, before a uniform one is taken instead.
const TRIES: usize = 100;

/// A board with some of its ships laid.
pub(super) struct Yard<const W: usize> {
    /// Every cell.
    pub(super) board: Bitboard<W>,
    /// The cells of the ships so far.
    pub(super) ships: Bitboard<W>,
    /// The cells that they leave to the next.
    pub(super) room: Bitboard<W>,
}

impl<const W: usize> Yard<W> {
    /// Lays the ships in the rules' order, each where `choose` puts one of its length within the room.
    /// `None` if the rules are too crowded for that.
    pub(super) fn lay(
        rules: &Rules,
        board: Bitboard<W>,
        mut choose: impl FnMut(&Self, usize) -> Option<Place>,
    ) -> Option<Fleet> {
        let places = (0..TRIES).find_map(|_| {
            let mut yard = Self { board, ships: Bitboard::EMPTY, room: board };
            let next = |length| {
                let place = choose(&yard, length)?;
                yard.ships |= place.into();
                yard.room -= Bitboard::from(place).berth(rules.touching());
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
    let starts = |axis| room.starts(length, axis) & mark.reaching(length, axis);
    let across = starts(Axis::Horizontal);
    let down = if length > 1 { starts(Axis::Vertical) } else { Bitboard::EMPTY };
    let count = across.count() + down.count();
    let index = (count > 0).then(|| stream.below(count))?;
    match index.checked_sub(across.count()) {
        None => Some(Place::new(across.nth(index)?, Axis::Horizontal, length)),
        Some(index) => Some(Place::new(down.nth(index)?, Axis::Vertical, length)),
    }
}

/// A fixed liking for some places.
pub(super) trait Taste: 'static {
    /// Draws a place that it likes for the next ship, if there is one.
    fn choose<const W: usize>(
        rules: &Rules,
        yard: &Yard<W>,
        length: usize,
        stream: &mut Stream,
    ) -> Option<Place>;
}

/// The placement that follows a taste where it can, and otherwise lays a ship anywhere.
pub(super) fn build<T: Taste>(options: &mut Options, rules: &Rules) -> Result<Placement, BuildError> {
    options.refuse_others()?;
    let sampler = Arc::new(Sampler::new(rules).map_err(BuildError::new)?);
    let placement = Placement::from_fn(move |rules| {
        let (sampler, taste) = (sampler.clone(), PhantomData::<T>);
        Ok(with_width!(rules.board(), W => {
            Box::new(Tasteful { sampler, taste, board: Bitboard::<W>::full(rules.board()) })
        }))
    });
    Ok(placement.memoryless())
}

struct Tasteful<T, const W: usize> {
    sampler: Arc<Sampler>,
    taste: PhantomData<T>,
    board: Bitboard<W>,
}

impl<T: Taste, const W: usize> Placer for Tasteful<T, W> {
    fn place(&mut self, rules: &Rules, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        let fleet = Yard::lay(rules, self.board, |yard, length| {
            T::choose(rules, yard, length, stream).or_else(|| draw(length, yard.room, yard.board, stream))
        });
        Ok(fleet.unwrap_or_else(|| self.sampler.sample(game, stream)))
    }
}
