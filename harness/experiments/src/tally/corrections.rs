use gunnery_engine::Corrections;
use serde::{Deserialize, Serialize};

/// The most illegal replies that a game is believed to have had, which keeps a damaged count from overflowing.
const MOST_IN_A_GAME: u64 = 1 << 20;

/// One player's illegal replies and random shots, if it is a player that is corrected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CorrectionTally(Option<[u64; 2]>);

impl CorrectionTally {
    pub(crate) fn total(self) -> Option<Corrections> {
        self.0.map(|[illegal_replies, random_shots]| Corrections { illegal_replies, random_shots })
    }

    pub(crate) fn add(&mut self, more: Option<Corrections>) {
        let mut total = self.total();
        Corrections::add_to(&mut total, more);
        self.0 = total.map(|it| [it.illegal_replies, it.random_shots]);
    }

    /// Whether so many games could have given it.
    pub(super) fn fits(self, games: u64) -> bool {
        self.0.into_iter().flatten().all(|count| count <= games.saturating_mul(MOST_IN_A_GAME))
    }
}
