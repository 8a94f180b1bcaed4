//! The positions before a game's first hit cost the most to count, and games share them.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{
    ExactError, Limits, Meter, Posterior, enumerate::Plan, evidence::Evidence, posterior::LIGHT_WORK,
};
use crate::{Cell, History, Rules, Symmetry, with_width};

/// Remembers such positions under one set of rules, without bound. It is not part of the supported interface.
#[derive(Default)]
pub struct Openings {
    /// By the misses, in the frame where they come first.
    counted: FxHashMap<Vec<Cell>, Posterior>,
}

impl Openings {
    /// [`Posterior::exact`] under a limit of work. It gives the same result, with the same work, when it remembers.
    ///
    /// # Errors
    /// As that.
    pub fn exact(
        &mut self,
        rules: &Rules,
        history: &History,
        limits: &Limits<'_>,
    ) -> Result<Posterior, ExactError> {
        with_width!(rules.board(), W => {
            let evidence = Evidence::<W>::new(rules, history)?;
            // Only an enumeration of lines takes the same work whichever way up the board is.
            let is_shared = evidence.hits.is_empty()
                && !rules.has_shapes()
                && Plan::new(&evidence, LIGHT_WORK, &mut Meter::new(limits)).is_ok();
            if !is_shared {
                return Posterior::exact(rules, history, limits);
            }
            let (misses, frame) = first_frame(rules, history);
            let known = match self.counted.entry(misses) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Posterior::exact(rules, &frame.apply_to_history(history), limits)?),
            };
            Ok(known.upright(frame, &evidence))
        })
    }
}

fn first_frame(rules: &Rules, history: &History) -> (Vec<Cell>, Symmetry) {
    let seen_in = |frame: Symmetry| {
        let mut misses: Vec<_> = history.shots().iter().map(|shot| frame.apply(shot.cell())).collect();
        misses.sort_unstable();
        (misses, frame)
    };
    let frames = rules.symmetries().into_iter().map(seen_in);
    frames.min_by(|one, other| one.0.cmp(&other.0)).expect("the board as it lies is one frame")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse_shots;

    #[test]
    fn mirror_images_share_a_count_and_give_what_a_fresh_one_does() {
        let rules = Rules::builder().board("6x6".parse().unwrap()).lengths([4, 3, 2, 2]).build().unwrap();
        let mut openings = Openings::default();
        let told = |posterior: Posterior| {
            let cells: Vec<_> = rules.board().cells().map(|cell| posterior.covering(cell)).collect();
            (cells, posterior.likeliest(), posterior.work())
        };
        for shots in ["A2=miss,C4=miss", "D3=miss,B1=miss", "F5=miss,D3=miss", "A2=miss,C4=hit"] {
            for limits in [1_000_000_000, 1_000].map(|work| Limits::default().work(work)) {
                let history = parse_shots(shots, &rules).unwrap();
                let afresh = Posterior::exact(&rules, &history, &limits).map(told);
                assert_eq!(openings.exact(&rules, &history, &limits).map(told), afresh, "{shots}");
            }
        }
        assert_eq!(openings.counted.len(), 1);
    }
}
