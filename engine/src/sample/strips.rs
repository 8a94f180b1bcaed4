//! Rejection sampling from a tighter proposal, for a board too wide for one table and too full for plain rejection.
//!
//! The board is cut into strips, and a table counts the fleets whose ships keep clear of those that start in the same
//! strip. That includes every legal fleet once, so drawing until the seams are clear too is exactly uniform.
//!
//! ```text
//!   a a . . | . c .
//!   . . . b | b . .     b starts on the left, so the table cannot see that it touches c
//! ```

use crate::{
    Fleet, Limits, Rules, Stream,
    exact::{Meter, Sweep, fixed_stream},
};

/// Each seam multiplies the draws that a fleet takes.
const MOST_STRIPS: usize = 4;
/// The work allowed for each number of strips.
const WORK: u64 = 2_000_000_000;
/// The method is used if this many draws give a few legal fleets.
const TRIAL_DRAWS: usize = 20_000;
const TRIAL_FLEETS: usize = 3;

pub(super) struct StripSampler(Sweep);

impl StripSampler {
    /// `None` if no table is small enough, or too few of its fleets are legal.
    pub(super) fn new(rules: &Rules, limits: Limits<'_>) -> Option<Self> {
        let limits = limits.work(WORK);
        let sweep = |strips| Sweep::in_strips(rules, strips, &mut Meter::new(&limits)).ok();
        let (sampler, mut stream) = (Self((2..=MOST_STRIPS).find_map(sweep)?), fixed_stream());
        let legal = (0..TRIAL_DRAWS).filter_map(|_| sampler.try_once(rules, &mut stream));
        (legal.take(TRIAL_FLEETS).count() == TRIAL_FLEETS).then_some(sampler)
    }

    pub(super) fn draw(&self, rules: &Rules, stream: &mut Stream) -> Fleet {
        std::iter::repeat_with(|| self.try_once(rules, stream)).flatten().next().expect("the draws never end")
    }

    fn try_once(&self, rules: &Rules, stream: &mut Stream) -> Option<Fleet> {
        Fleet::new(&self.0.draw(stream), rules).ok()
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashMap;

    use super::*;
    use crate::{History, Posterior, Touching};

    #[test]
    fn every_fleet_is_drawn_equally_often() {
        for (board, lengths, touching, strips) in [
            ("4x4", &[3, 2, 1][..], Touching::None, 2),
            ("3x5", &[3, 2, 2], Touching::Corners, 2),
            ("3x3", &[3, 2, 2], Touching::Any, 3),
        ] {
            let ships = ["a", "b", "c"].into_iter().zip(lengths.iter().copied());
            let rules = Rules::builder()
                .board(board.parse().unwrap())
                .ships(ships)
                .touching(touching)
                .build()
                .unwrap();
            let fleets = Posterior::new(&rules, &History::default()).unwrap().fleets().unwrap().to_f64();
            let sweep = Sweep::in_strips(&rules, strips, &mut Meter::new(&Limits::default())).unwrap();
            let (sampler, mut stream) = (StripSampler(sweep), fixed_stream());
            assert!((0..1000).any(|_| sampler.try_once(&rules, &mut stream).is_none()), "{board} has a seam");

            let mut seen = FxHashMap::<Fleet, f64>::default();
            (0..50 * fleets as usize)
                .for_each(|_| *seen.entry(sampler.draw(&rules, &mut stream)).or_default() += 1.0);
            assert_eq!(seen.len() as f64, fleets, "{board}");
            let chi_square: f64 = seen.values().map(|seen| (seen - 50.0).powi(2) / 50.0).sum();
            assert!(
                (chi_square - fleets).abs() < 4.0 * (2.0 * fleets).sqrt(),
                "{board}: {chi_square} on {fleets}"
            );
        }
    }
}
