//! A run or a comparison, for people.

use gunnery_experiments::{AcrossFleets, Comparison, Results, Verdict};

use super::figures::span;
use crate::output::{Table, Value, counted, row};

pub(super) fn summaries(results: &Results) -> Table {
    let with_turns = results.summaries().iter().any(|it| it.mean_turns != it.mean);
    let rows = results.summaries().iter().map(|it| {
        let [mean, turns] = [it.mean, it.mean_turns].map(|mean| Value::fixed(mean, 3));
        let mut row = row![&it.strategy, mean, span(it.interval, 3), Value::fixed(it.std_dev, 2)];
        row.extend(row![it.min, it.median, it.p90, it.p99, it.max]);
        row.extend(with_turns.then_some(turns).into_iter().chain(row![it.faults]));
        row
    });
    let turns = if with_turns { "mean turns," } else { "" };
    let table = results.table(
        &format!("strategy,mean shots,95% interval,std dev,min,median,p90,p99,max,{turns}faults"),
        rows,
    );
    let adjusted = results
        .summaries()
        .iter()
        .map(|it| it.adjusted.map(|it| row![Value::fixed(it.mean, 3), span(it.interval, 3)]));
    let table = table.with_columns("luck-adjusted,95% interval", adjusted);
    table
        .with_columns(ACROSS_FLEETS, results.summaries().iter().map(|it| it.across_fleets.map(across_fleets)))
}

const ACROSS_FLEETS: &str = "95% across fleets";

fn across_fleets(across: AcrossFleets) -> Vec<Value> {
    row![span(across.interval, 3)]
}

pub(super) fn comparisons(results: &Results) -> Table {
    let adjusted =
        if results.comparisons().iter().all(|it| it.adjusted.is_some()) { "luck-adjusted " } else { "" };
    let rows = results.comparisons().iter().map(Comparison::at_its_most_precise).map(|it| {
        let (difference, p_value) = (Value::fixed(it.mean_difference, 3), Value::p_value(it.p_value));
        row![&it.strategy, &it.baseline, difference, span(it.interval, 3), p_value, it.verdict.name()]
    });
    let table =
        results.table(&format!("strategy,baseline,{adjusted}difference,95% interval,p-value,verdict"), rows);
    table.with_columns(
        ACROSS_FLEETS,
        results.comparisons().iter().map(|it| it.across_fleets.map(across_fleets)),
    )
}

pub(super) fn sentence(results: &Results, it: &Comparison) -> String {
    let (it, experiment) = (it.at_its_most_precise(), results.experiment());
    let (strategy, baseline, shots) = (&it.strategy, &it.baseline, it.mean_difference.abs());
    let scope =
        it.across_fleets.map(|it| format!(", on these {} only", counted(it.distinct_fleets, "fleet")));
    let scope = scope.unwrap_or_default();
    let outlook = match (it.verdict, experiment.margin(), it.games_needed) {
        (Verdict::Better, ..) => {
            return format!("{strategy} is better than {baseline}, by {shots:.3} shots a game{scope}.");
        }
        (Verdict::Worse, ..) => {
            return format!("{strategy} is worse than {baseline}, by {shots:.3} shots a game{scope}.");
        }
        (_, Some(margin), _) if it.within_margin => {
            format!("any difference is within the margin of {margin} shots")
        }
        (_, _, Some(games)) => {
            format!("about {} would decide a difference of this size", counted(games, "game"))
        }
        _ if it.interval.is_none() => "there are too few games or matches to tell".to_owned(),
        _ if shots > 0.0 => "a difference of this size is too small for more games to decide".to_owned(),
        _ => "they needed the same number of shots, so more games may never decide".to_owned(),
    };
    let could_adjust = !experiment.is_luck_adjusted()
        && experiment.why_luck_is_invalid().is_none()
        && it.games_needed.is_some();
    let advice = if could_adjust { " With --luck-adjusted, far fewer games would do." } else { "" };
    format!("{strategy} against {baseline} is undecided: {outlook}.{advice}")
}
