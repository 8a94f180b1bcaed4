//! Rejection sampling of lines on an open board for many games at once, which gives the same fleets as [`rejection`](super::rejection).
//!
//! Each game has a lane in arrays of small integers, and every step is a loop over the lanes that the compiler
//! turns into vector code. It is all inlined, so that the caller chooses the instruction set.

use super::rejection::{RejectionSampler, ShipGroup, groups};
use crate::{Axis, Board, Bounds, Key, Place, Rules, Stream, Touching, bitboard::pack_flags};

const LANES: usize = u64::BITS as usize;

type Lanes<T> = [T; LANES];

pub(super) struct LaneSampler {
    groups: Vec<ShipGroup>,
    ships: Vec<Ship>,
    touching: Touching,
}

/// A ship's places: the horizontal ones row by row, and then the vertical ones.
struct Ship {
    /// Their number, in every lane: multiplying by one shared number compiles to twice the work.
    count: Lanes<u16>,
    horizontal: u16,
    /// The places that start in one row, by axis.
    per_row: [u16; 2],
    /// 2¹⁵ over each of those, since vectors cannot divide. That is exact enough for any board.
    inverse: [u16; 2],
    /// From its first cell to its last.
    reach: u8,
}

/// Where one ship was dropped in each lane.
#[derive(Clone)]
#[repr(align(64))]
struct Dropped {
    /// The two halves of its [`Bounds`]: its first cell, and its rows and columns.
    start: Lanes<u16>,
    size: Lanes<u16>,
    top: Lanes<u8>,
    left: Lanes<u8>,
    bottom: Lanes<u8>,
    right: Lanes<u8>,
}

impl Dropped {
    const EMPTY: Self =
        Self { start: [0; _], size: [0; _], top: [0; _], left: [0; _], bottom: [0; _], right: [0; _] };

    #[inline(always)]
    fn place(&self, lane: usize) -> Bounds {
        Bounds::from_halves(self.start[lane].to_le_bytes(), self.size[lane].to_le_bytes())
    }
}

impl LaneSampler {
    /// It works a place out from its number, and so needs [plain places](Rules::has_plain_places).
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        let ships = || rules.ships().iter().map(|kind| Ship::new(rules.board(), kind.length())).collect();
        rules.has_plain_places().then(|| Self {
            groups: groups(rules),
            ships: ships(),
            touching: rules.touching(),
        })
    }

    /// Draws a legal fleet from each key, and writes their places one after another.
    #[inline(always)]
    pub(super) fn draw(&self, keys: &[Key], places: &mut [Bounds]) {
        let mut dropped_ships = vec![Dropped::EMPTY; self.ships.len()];
        let (mut streams, mut games) = ([[0; LANES]; 4], [0; LANES]);
        let (mut waiting, mut busy) = (keys.iter().enumerate(), 0);
        loop {
            for (lane, (game, key)) in each_lane(!busy).zip(&mut waiting) {
                for (words, word) in streams.iter_mut().zip(key.words()) {
                    words[lane] = word;
                }
                (games[lane], busy) = (game, busy | 1 << lane);
            }
            if busy == 0 {
                return;
            }
            let done = busy & self.try_once(&self.groups, &mut streams, &mut dropped_ships);
            // The usual number of ships gets a loop of its own, which is unrolled.
            match dropped_ships.as_array::<5>() {
                Some(five) => copy_fleets(five, done, &games, places),
                None => copy_fleets(&dropped_ships, done, &games, places),
            }
            busy ^= done;
        }
    }

    /// Draws one fleet that takes very many tries, as `plain` does alone.
    ///
    /// Most tries end with their first draw. Each lane tests one of the stream's next draws as if it were a first,
    /// and only those that pass are tried in full.
    #[inline(always)]
    pub(super) fn draw_rare(
        &self,
        plain: &dyn RejectionSampler,
        stream: &mut Stream,
        places: &mut [Place],
        stop: super::Stop,
    ) -> Option<()> {
        let mut dropped_ships = vec![Dropped::EMPTY; self.ships.len()];
        while !stop() {
            let (mut ahead, mut starts) = (stream.clone(), [[0; LANES]; 4]);
            for lane in 0..LANES {
                starts.iter_mut().zip(ahead.words()).for_each(|(words, word)| words[lane] = word);
                ahead.next_u64();
            }
            *stream = ahead;
            let mut passed = self.try_once(&self.groups[..1], &mut starts.clone(), &mut dropped_ships);
            while passed != 0 {
                let lane = passed.trailing_zeros() as usize;
                let mut own = Stream::from_words(starts.each_ref().map(|words| words[lane]));
                let start = own.clone();
                match plain.failing_draws(&mut own) {
                    None => {
                        *stream = start;
                        plain.draw(stream, places);
                        return Some(());
                    }
                    Some(draws) if lane + draws < LANES => passed &= u64::MAX << (lane + draws),
                    Some(_) => (*stream, passed) = (own, 0),
                }
            }
        }
        None
    }

    /// Drops some groups of ships, and returns a bit for each lane where none clashed and every draw was fair.
    #[inline(always)]
    fn try_once(
        &self,
        groups: &[ShipGroup],
        streams: &mut [Lanes<u32>; 4],
        dropped_ships: &mut [Dropped],
    ) -> u64 {
        let mut legal = [true; LANES];
        for ShipGroup { ships, threshold } in groups {
            let mut rest = next_draws(streams, &legal);
            for ship in ships.clone() {
                let (earlier, later) = dropped_ships.split_at_mut(ship);
                self.ships[ship].drop_at(&mut rest, &mut later[0]);
                for other in earlier {
                    self.check_gap(&later[0], other, &mut legal);
                }
            }
            check_fair(&rest, *threshold, &mut legal);
        }
        let mut bits = 0;
        for (eighth, flags) in legal.as_chunks::<8>().0.iter().enumerate() {
            bits |= u64::from(pack_flags(*flags)) << (8 * eighth);
        }
        bits
    }

    #[inline(always)]
    fn check_gap(&self, one: &Dropped, other: &Dropped, legal: &mut Lanes<bool>) {
        // A step both down and across counts as two only if ships may meet at a corner.
        let (least, diagonal) = match self.touching {
            Touching::Any => (1, 0),
            Touching::Corners => (2, 1),
            Touching::None => (2, 0),
        };
        for (i, legal) in legal.iter_mut().enumerate() {
            let down =
                one.top[i].saturating_sub(other.bottom[i]) | other.top[i].saturating_sub(one.bottom[i]);
            let across =
                one.left[i].saturating_sub(other.right[i]) | other.left[i].saturating_sub(one.right[i]);
            *legal &= (down | across).wrapping_add(down & across & diagonal) >= least;
        }
    }
}

impl Ship {
    fn new(board: Board, length: usize) -> Self {
        let horizontal = board.places(length).filter(|place| place.axis() == Axis::Horizontal).count() as u16;
        let columns = board.columns() as u16;
        let per_row = [(columns + 1).saturating_sub(length as u16).max(1), columns];
        let inverse = per_row.map(|count| ((1 << 15) + count / 2) / count);
        Self {
            count: [board.places(length).count() as u16; _],
            horizontal,
            per_row,
            inverse,
            reach: length as u8 - 1,
        }
    }

    /// Multiplies each draw, a fraction, by the number of places. The whole part is the place, and the rest is kept.
    #[inline(always)]
    fn drop_at(&self, rest: &mut Draws, dropped: &mut Dropped) {
        let Self { horizontal, per_row, inverse, reach, .. } = *self;
        let length = u16::from(reach) + 1;
        // As one loop over the lanes, this is not vectorised.
        let mut places = [0; LANES];
        for digits in rest {
            for ((digit, carry), &count) in digits.iter_mut().zip(&mut places).zip(&self.count) {
                let (low, high) = (digit.wrapping_mul(count), high_product(*digit, count));
                *digit = low.wrapping_add(*carry);
                // The usual test for a carry becomes an instruction that vectors lack.
                *carry = high.wrapping_add((*digit != low.saturating_add(*carry)).into());
            }
        }
        for (lane, &place) in places.iter().enumerate() {
            let vertical = u16::from(place >= horizontal).wrapping_neg();
            let by_axis = |[across, down]: [u16; 2]| across ^ ((across ^ down) & vertical);
            let index = place.wrapping_sub(horizontal & vertical);
            let row = high_product(index << 1 | 1, by_axis(inverse));
            let column = index.wrapping_sub(row.wrapping_mul(by_axis(per_row)));
            (dropped.top[lane], dropped.left[lane]) = (row as u8, column as u8);
            dropped.bottom[lane] = (row as u8).wrapping_add(reach & vertical as u8);
            dropped.right[lane] = (column as u8).wrapping_add(reach & !vertical as u8);
            dropped.start[lane] = row | column << 8;
            dropped.size[lane] = by_axis([1 | length << 8, length | 1 << 8]);
        }
    }
}

/// Writes the fleets of some lanes among the places of all the games.
#[inline(always)]
fn copy_fleets(ships: &[Dropped], lanes: u64, games: &Lanes<usize>, places: &mut [Bounds]) {
    for lane in each_lane(lanes) {
        let fleet = &mut places[games[lane] * ships.len()..][..ships.len()];
        for (place, ship) in fleet.iter_mut().zip(ships) {
            *place = ship.place(lane);
        }
    }
}

/// A 64-bit number for each lane, as four digits from the lowest.
type Draws = [Lanes<u16>; 4];

/// A draw from each stream. One whose try has already failed does not move on.
#[inline(always)]
fn next_draws(streams: &mut [Lanes<u32>; 4], legal: &Lanes<bool>) -> Draws {
    let mut draws = [[0; LANES]; 4];
    for lane in 0..LANES {
        let old = [streams[0][lane], streams[1][lane], streams[2][lane], streams[3][lane]];
        let mut stream = Stream::from_words(old);
        for half in 0..2 {
            let draw = stream.next_u32();
            (draws[2 * half][lane], draws[2 * half + 1][lane]) = (draw as u16, (draw >> 16) as u16);
        }
        let moves = u32::from(legal[lane]).wrapping_neg();
        for word in 0..4 {
            streams[word][lane] ^= moves & (stream.words()[word] ^ old[word]);
        }
    }
    draws
}

#[inline(always)]
fn check_fair(rest: &Draws, least: u64, legal: &mut Lanes<bool>) {
    for (lane, legal) in legal.iter_mut().enumerate() {
        let mut is_fair = true;
        for (place, digits) in rest.iter().enumerate() {
            let least = (least >> (16 * place)) as u16;
            is_fair = (digits[lane] > least) | (is_fair & (digits[lane] == least));
        }
        *legal &= is_fair;
    }
}

#[inline(always)]
fn high_product(a: u16, b: u16) -> u16 {
    ((u32::from(a) * u32::from(b)) >> 16) as u16
}

#[inline(always)]
fn each_lane(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

#[cfg(test)]
mod tests {
    use super::{super::rejection::rejection_sampler, *};
    use crate::{Keys, Purpose};

    #[test]
    fn a_rare_fleet_is_the_one_that_plain_rejection_finds() {
        let many = Rules::builder().board(Board::new(26, 26).unwrap()).lengths([4; 20]).build().unwrap();
        for rules in [Rules::preset("russian").unwrap(), Rules::classic(), many] {
            let (lanes, plain) = (LaneSampler::new(&rules).unwrap(), rejection_sampler(&rules));
            for key in Keys::new(1, Purpose::Fleet(0), 0).take(200) {
                let mut streams = [(); 2].map(|()| Stream::new(key));
                let mut fleets = [(); 2].map(|()| vec![Place::BLANK; rules.ships().len()]);
                plain.draw(&mut streams[0], &mut fleets[0]);
                lanes.draw_rare(&*plain, &mut streams[1], &mut fleets[1], || false);
                assert_eq!((&fleets[0], streams[0].words()), (&fleets[1], streams[1].words()));
            }
        }
    }

    #[test]
    fn every_place_of_every_ship_is_worked_out_from_its_number() {
        for (columns, length) in (1..=26).flat_map(|columns| (1..=26).map(move |length| (columns, length))) {
            let board = Board::new(26, columns).unwrap();
            let ship = Ship::new(board, length);
            let (count, mut dropped) = (board.places(length).count(), Dropped::EMPTY);
            for (number, place) in board.places(length).enumerate() {
                let mut draws = [[u16::MAX; LANES]; 4];
                draws[3] = [(((2 * number + 1) << 15) / count) as u16; LANES];
                ship.drop_at(&mut draws, &mut dropped);
                let (start, end) = (place.start(), place.end());
                let sides = [dropped.top, dropped.left, dropped.bottom, dropped.right]
                    .map(|side| usize::from(side[0]));
                assert_eq!(sides, [start.row(), start.column(), end.row(), end.column()], "{place}");
                assert_eq!(dropped.place(0), place.bounds());
            }
        }
    }
}
