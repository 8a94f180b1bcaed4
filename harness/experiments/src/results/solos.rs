//! Each strategy's summary, and its difference from the first.

use super::{
    AcrossFleets, AdjustedDifference, AdjustedMean, Comparison, Summary, across_fleets::DistinctFleets,
};
use crate::{
    Experiment,
    stats::{Difference, Interval},
    tally::{SoloTally, Tally},
};

pub(super) fn figures(experiment: &Experiment, tally: &Tally) -> (Vec<Summary>, Vec<Comparison>) {
    let labels = experiment.labels();
    let fleets = DistinctFleets::repeated(experiment, &tally.games).filter(|_| tally.has_shots_by_fleet());
    let summaries = labels.iter().zip(&tally.solos).enumerate().map(|(at, (label, solo))| {
        let adjusted = tally.luck.as_ref().and_then(|luck| luck.mean(at));
        Summary {
            adjusted: adjusted.map(|it| AdjustedMean {
                mean: it.mean,
                std_err: it.std_err,
                interval: it.interval(),
            }),
            across_fleets: fleets.as_ref().map(|fleets| fleets.interval(|line| solo.by_fleet[line] as i64)),
            ..summary(experiment, label, solo)
        }
    });
    let adjusted = tally.adjusted_differences(experiment);
    let comparisons = (1..labels.len()).zip(tally.differences(experiment)).map(|(at, found)| {
        let more = |line: usize| tally.solos[at].by_fleet[line] as i64 - tally.solos[0].by_fleet[line] as i64;
        Comparison {
            adjusted: adjusted.as_ref().map(|all| adjusted_difference(all[at - 1])),
            across_fleets: fleets.as_ref().map(|it| no_narrower(it.interval(more), found.interval)),
            ..comparison(&labels[0], &labels[at], found)
        }
    });
    (summaries.collect(), comparisons.collect())
}

/// Other fleets cannot be known better than those that were played, however alike those came out.
fn no_narrower(across: AcrossFleets, played: Option<Interval>) -> AcrossFleets {
    let both = across.interval.zip(played);
    let interval =
        both.map(|(own, played)| Interval { low: own.low.min(played.low), high: own.high.max(played.high) });
    AcrossFleets { interval, ..across }
}

fn summary(experiment: &Experiment, label: &str, solo: &SoloTally) -> Summary {
    // With a `match_length` above 1, the error and the interval are over matches.
    let estimate = solo.units(experiment).estimate();
    let [min, p25, median, p75, p90, p99, max] =
        [0, 25, 50, 75, 90, 99, 100].map(|p| solo.shots.percentile(p));
    Summary {
        strategy: label.to_owned(),
        games: estimate.games,
        mean: estimate.mean,
        std_dev: solo.shots.std_dev(),
        std_err: estimate.std_err,
        interval: estimate.interval(),
        min,
        p25,
        median,
        p75,
        p90,
        p99,
        max,
        mean_turns: solo.mean_turns(&experiment.rules),
        histogram: solo.shots.counts().to_vec(),
        faults: solo.faults,
        estimated: solo.estimated,
        corrections: solo.corrections.total(),
        adjusted: None,
        across_fleets: None,
    }
}

fn comparison(baseline: &str, strategy: &str, difference: Difference) -> Comparison {
    let Difference { games, mean, interval, p_value, verdict, games_needed, within_margin, .. } = difference;
    Comparison {
        baseline: baseline.to_owned(),
        strategy: strategy.to_owned(),
        games,
        mean_difference: mean,
        interval,
        p_value,
        verdict,
        games_needed,
        within_margin,
        adjusted: None,
        across_fleets: None,
    }
}

fn adjusted_difference(difference: Difference) -> AdjustedDifference {
    let Difference { mean, interval, p_value, verdict, games_needed, within_margin, .. } = difference;
    AdjustedDifference { mean_difference: mean, interval, p_value, verdict, games_needed, within_margin }
}
