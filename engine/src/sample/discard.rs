//! The simple method: drop each ship anywhere, and discard the whole fleet if any two clash.
//!
//! Retrying only the ship that clashed would not be uniform. One 64-bit draw drops several ships, by
//! Brackett-Rozinsky and Lemire's batched method, and they are checked together without a branch.

use super::spot::{Spot, spots};
use crate::{Bitboard, Place, Rules, Stream, with_width};

/// A draw stands for at most this many outcomes, so that few are rejected.
const MOST_OUTCOMES: u64 = 1 << 56;

pub(super) trait Discarder: Send + Sync {
    /// Draws a legal fleet from each stream, and writes their places one after another.
    fn draw(&self, streams: &mut [Stream], places: &mut [Place]);
}

pub(super) fn discarder(rules: &Rules) -> Box<dyn Discarder> {
    with_width!(rules.board(), W => Box::new(Throws::<W>::new(rules)))
}

/// The ships that one draw drops.
struct Throw<const W: usize> {
    ships: Vec<Vec<Spot<W>>>,
    /// A draw that leaves less than this would favour some outcomes.
    least_rest: u64,
}

struct Throws<const W: usize> {
    throws: Vec<Throw<W>>,
    ships: usize,
}

impl<const W: usize> Throws<W> {
    fn new(rules: &Rules) -> Self {
        let (mut throws, mut outcomes) = (Vec::new(), MOST_OUTCOMES + 1);
        for spots in spots(rules) {
            outcomes = outcomes.saturating_mul(spots.len() as u64);
            if outcomes > MOST_OUTCOMES {
                throws.push(Throw { ships: Vec::new(), least_rest: 0 });
                outcomes = spots.len() as u64;
            }
            let throw = throws.last_mut().expect("the first ship starts a throw");
            throw.ships.push(spots);
            throw.least_rest = outcomes.wrapping_neg() % outcomes;
        }
        Self { throws, ships: rules.ships().len() }
    }
}

impl<const W: usize> Discarder for Throws<W> {
    fn draw(&self, streams: &mut [Stream], places: &mut [Place]) {
        // The usual fleet gets a copy of the loop, unrolled.
        if let [throw] = &self.throws[..]
            && let Ok(ships) = <&[_; 5]>::try_from(&throw.ships[..])
        {
            let ships = ships.each_ref().map(Vec::as_slice);
            return retry(
                streams,
                places,
                ships.len(),
                #[inline(always)]
                |stream, places| {
                    drop_ships(ships, throw.least_rest, stream, places, &mut Bitboard::default())
                },
            );
        }
        retry(streams, places, self.ships, |stream, mut places| {
            let mut taken = Bitboard::EMPTY;
            self.throws.iter().all(|Throw { ships, least_rest }| {
                let own = places.split_off_mut(..ships.len()).expect("each ship has a place");
                drop_ships(ships.iter().map(Vec::as_slice), *least_rest, stream, own, &mut taken)
            })
        });
    }
}

/// Tries for each stream until it gives a fleet. Taking them in turn spares a branch that cannot be foreseen.
#[inline(always)]
fn retry(
    streams: &mut [Stream],
    places: &mut [Place],
    ships: usize,
    try_once: impl Fn(&mut Stream, &mut [Place]) -> bool,
) {
    if let [stream] = streams {
        while !try_once(stream, &mut places[..ships]) {}
        return;
    }
    let (mut waiting, mut failed): (Vec<_>, _) = ((0..streams.len()).collect(), vec![true; streams.len()]);
    while !waiting.is_empty() {
        for (&game, failed) in waiting.iter().zip(&mut failed) {
            *failed = !try_once(&mut streams[game], &mut places[game * ships..][..ships]);
        }
        // In one loop with the tries, each of these stores would hold up the next try until its address was known.
        let mut kept = 0;
        for index in 0..waiting.len() {
            waiting[kept] = waiting[index];
            kept += usize::from(failed[index]);
        }
        waiting.truncate(kept);
    }
}

/// Drops some ships with one draw. Returns whether none clashed and the draw was fair.
#[inline(always)]
fn drop_ships<'a, const W: usize>(
    ships: impl IntoIterator<Item = &'a [Spot<W>]>,
    least_rest: u64,
    stream: &mut Stream,
    places: &mut [Place],
    taken: &mut Bitboard<W>,
) -> bool {
    let (mut rest, mut clashes) = (stream.next_u64(), Bitboard::EMPTY);
    for (spots, place) in ships.into_iter().zip(places) {
        let product = u128::from(rest) * spots.len() as u128;
        let spot = &spots[(product >> 64) as usize];
        clashes |= spot.cells & *taken;
        (*taken, *place, rest) = (*taken | spot.berth, spot.place, product as u64);
    }
    clashes.is_empty() & (rest >= least_rest)
}
