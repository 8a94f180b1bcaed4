use std::hash::BuildHasher;

use arrayvec::ArrayVec;
use rustc_hash::FxBuildHasher;

use crate::{Board, ExactError, History, InstructionSet, PositionKey, Symmetry, Tracker};

/// The last position that was asked about in one game, with the work that the next can use.
pub(super) struct Followed {
    /// The way up in which it is counted. Mirror images get frames in which they are the same.
    pub(super) frame: Symmetry,
    /// Whether the hits alone gave that frame, so that it holds for the rest of the game.
    is_settled: bool,
    /// The answers, as seen in the frame.
    pub(super) history: History,
    pub(super) key: PositionKey,
    pub(super) tracker: Tracker,
}

impl Followed {
    pub(super) fn new(frame: Symmetry) -> Self {
        let (history, key) = Default::default();
        Self { frame, is_settled: false, history, key, tracker: Tracker::new(InstructionSet::best()) }
    }

    /// Goes on to a position, or else starts afresh at it.
    pub(super) fn turn_to(
        &mut self,
        history: &History,
        board: Board,
        frames: &[Symmetry],
    ) -> Result<(), ExactError> {
        if !history.shots().iter().fold(true, |all, shot| all & board.contains(shot.cell())) {
            return Err(ExactError::NoFleet);
        }
        let last_frame = self.frame;
        let goes_on = self.history.leads_to(history, |cell| last_frame.apply(cell));
        if !(goes_on && self.is_settled) {
            (self.frame, self.is_settled) = frame(history, frames);
        }
        if !goes_on || self.frame != last_frame {
            self.history.truncate(0);
            self.key.clear();
            self.tracker.begin_game();
        }
        self.frame.catch_up(&mut self.history, history);
        Ok(())
    }
}

/// The frame in which the hits come first in reading order, and whether it is the only such.
/// The misses break a tie, in a way that does not depend on their order.
fn frame(history: &History, frames: &[Symmetry]) -> (Symmetry, bool) {
    let cells = |hit| history.shots().iter().filter(move |it| it.is_hit() == hit).map(|it| it.cell());
    let mut frames: ArrayVec<_, 8> = frames.iter().copied().collect();
    for hit in cells(true) {
        let [_, _, ..] = frames[..] else { break };
        let first = frames.iter().map(|frame| frame.apply(hit)).min();
        frames.retain(|frame| Some(frame.apply(hit)) == first);
    }
    if let [only] = frames[..] {
        return (only, true);
    }
    let hash_of_misses = |frame: &Symmetry| {
        cells(false).fold(0, |hash, miss| hash ^ FxBuildHasher.hash_one(frame.apply(miss)))
    };
    (frames.into_iter().min_by_key(hash_of_misses).expect("some frame has the hits first"), false)
}
