//! What each option does to the score, with the others allowed for.
//!
//! The search crowds towards good values of all options at once, so plain averages would credit each with the gains
//! of the rest. An additive model shares those out. It is fitted by Tukey's median polish, which one very bad
//! candidate cannot sway.

use super::{
    Candidate,
    space::{coordinate, share, value},
};
use crate::studies::vary::{Values, Vary};

/// The parts into which a range is cut.
const BINS: usize = 6;
const PASSES: usize = 50;

/// One option's effect in one part of its range: a row of `effects.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The option's key.
    pub option: String,
    /// A listed value, or the mean of those tried in one part of a range.
    pub value: String,
    /// The games played there.
    pub games: u64,
    /// The shots a game more than in the option's best part.
    pub extra_shots: f64,
}

pub(super) fn effects(options: &[Vary], candidates: &[Candidate]) -> Vec<Effect> {
    let bins: Vec<_> =
        options.iter().enumerate().map(|(index, vary)| binned(vary, index, candidates)).collect();
    let mut levels: Vec<_> = bins.iter().map(|bins| vec![0.0; bins.len()]).collect();
    let mut residuals: Vec<_> = candidates.iter().map(|candidate| candidate.score).collect();
    let games = |members: &[Member]| members.iter().map(|&(at, _)| candidates[at].games).sum::<u64>();
    for _ in 0..PASSES {
        for (members, level) in bins.iter().flatten().zip(levels.iter_mut().flatten()) {
            let mut own: Vec<_> = members.iter().map(|&(at, _)| residuals[at]).collect();
            own.sort_by(f64::total_cmp);
            let shift = (own[own.len() / 2] + own[(own.len() - 1) / 2]) / 2.0;
            *level += shift;
            members.iter().for_each(|&(at, _)| residuals[at] -= shift);
        }
    }
    let mut effects = Vec::new();
    for ((vary, bins), levels) in options.iter().zip(&bins).zip(levels) {
        let best = levels.iter().copied().fold(f64::INFINITY, f64::min);
        effects.extend(bins.iter().zip(levels).map(|(members, level)| Effect {
            option: vary.key(),
            value: value(
                &vary.values,
                members.iter().map(|member| member.1).sum::<f64>() / members.len() as f64,
            ),
            games: games(members),
            extra_shots: level - best,
        }));
    }
    effects
}

/// A candidate's number, and its coordinate for one option.
type Member = (usize, f64);

/// The candidates in each part of an option's range that has any.
fn binned(vary: &Vary, index: usize, candidates: &[Candidate]) -> Vec<Vec<Member>> {
    let count = match vary.values {
        Values::Listed(ref values) => values.len(),
        Values::Range { low, high, is_whole: true, .. } if high - low < 2.0 * BINS as f64 => {
            (high - low) as usize + 1
        }
        Values::Range { .. } => BINS,
    };
    let mut bins = vec![Vec::new(); count];
    for (number, candidate) in candidates.iter().enumerate() {
        if let Some(at) = coordinate(&vary.values, &candidate.values[index]) {
            bins[share(at, count)].push((number, at));
        }
    }
    bins.retain(|members| !members.is_empty());
    bins
}
