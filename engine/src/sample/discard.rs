//! The simple method: drop each ship anywhere, and discard the whole fleet if any two clash.
//!
//! Retrying only the ship that clashed would not be uniform. One 64-bit draw drops several ships, by
//! Brackett-Rozinsky and Lemire's batched method, and they are checked together without a branch.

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

struct Spot<const W: usize> {
    place: Place,
    cells: Bitboard<W>,
    berth: Bitboard<W>,
}

/// The ships that one draw drops.
struct Throw<const W: usize> {
    /// For each ship, every spot where it fits on an empty board.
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
        let spot = |place: Place| {
            let cells = Bitboard::from(place);
            Spot { place, cells, berth: cells.berth(rules.touching()) }
        };
        let (mut throws, mut outcomes) = (Vec::new(), MOST_OUTCOMES + 1);
        for kind in rules.ships() {
            let spots: Vec<_> = rules.board().places(kind.length()).map(spot).collect();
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

    #[inline(always)]
    fn try_once(&self, stream: &mut Stream, places: &mut [Place]) -> bool {
        let (mut taken, mut places, mut legal) = (Bitboard::EMPTY, places.iter_mut(), true);
        for throw in &self.throws {
            let (mut rest, mut clashes) = (stream.next_u64(), Bitboard::EMPTY);
            for (spots, place) in throw.ships.iter().zip(&mut places) {
                let product = u128::from(rest) * spots.len() as u128;
                let spot = &spots[(product >> 64) as usize];
                clashes |= spot.cells & taken;
                (taken, *place, rest) = (taken | spot.berth, spot.place, product as u64);
            }
            legal = clashes.is_empty() & (rest >= throw.least_rest);
            // The last throw must not branch on its result, which no processor can foresee.
            if places.len() * usize::from(!legal) > 0 {
                break;
            }
        }
        legal
    }
}

impl<const W: usize> Discarder for Throws<W> {
    fn draw(&self, streams: &mut [Stream], places: &mut [Place]) {
        if let [stream] = streams {
            while !self.try_once(stream, places) {}
            return;
        }
        let mut waiting: Vec<_> = (0..streams.len()).collect();
        while !waiting.is_empty() {
            let mut kept = 0;
            for index in 0..waiting.len() {
                let game = waiting[index];
                waiting[kept] = game;
                kept += usize::from(
                    !self.try_once(&mut streams[game], &mut places[game * self.ships..][..self.ships]),
                );
            }
            waiting.truncate(kept);
        }
    }
}
