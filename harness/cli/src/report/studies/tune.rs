//! A tuning's test, its search, and each option's effect.

use gunnery_experiments::{Candidate, Study, TuneResults, TuneTest};

use crate::{
    output::{Table, Value, counted, row},
    report::{
        plots::{Trend, TrendPoint, Trends, positions},
        section::{Section, ends},
    },
};

/// Each test comes with the name of its row. `search` is what never saw their fleets.
pub(super) fn test_table(section: &mut Section, tests: &[(&str, &TuneTest)], search: &str) {
    let (mut table, (_, first)) =
        (Table::new(["Strategy", "Mean", "Difference", "Low", "High", "Verdict"]), tests[0]);
    table.push(row![&first.baseline, Value::fixed(first.baseline_mean, 3), "", "", "", "the start"]);
    for &(name, test) in tests {
        let [mean, difference] = [test.mean, test.mean_difference].map(|it| Value::fixed(it, 3));
        let [low, high] = ends(test.interval, 3);
        table.push(row![name, mean, difference, low, high, test.verdict.name()]);
    }
    let games = counted(first.games, "game");
    section.table(&format!("The test: {games} each, on fleets that the {search} never saw"), &table);
}

pub(super) fn fill(section: &mut Section, study: &Study, found: &TuneResults) {
    let Some(test) = &found.test else { return };
    test_table(section, &[(&test.strategy, test)], "search");
    search(section, &found.candidates, test.baseline_mean);
    let effects = found.effects(study);
    let reach = effects.iter().map(|effect| effect.extra_shots).reduce(f64::max);
    for (vary, chosen) in study.varied().iter().zip(&test.values) {
        let (option, effects) = (vary.key(), effects.iter().filter(|effect| effect.option == vary.key()));
        let values: Vec<_> = effects.clone().map(|effect| effect.value.clone()).collect();
        let (positions, names) = positions(&values);
        let is_log = vary.is_logarithmic();
        let reading =
            |(x, y): (f64, f64)| TrendPoint { x: if is_log { x.log10() } else { x }, y, interval: None };
        let mut readings: Vec<_> =
            positions.into_iter().zip(effects.map(|it| it.extra_shots)).map(reading).collect();
        readings.sort_by(|one, other| one.x.total_cmp(&other.x));
        let trends = vec![Trend { name: format!("{option}, tuned to {chosen}"), readings, is_joined: true }];
        let title = &format!("The effect of {option}");
        let caption = "Shots more than in the option's best part, from an additive fit to the whole search. A flat line means that the option matters little.";
        section.figure(
            "effect",
            Trends { title, x_label: &option, y_label: "Extra shots", names, is_log, reach, trends }.svg(),
            caption,
        );
    }
}

fn search(section: &mut Section, candidates: &[Candidate], start: f64) {
    let at = |x: u32, y: f64| TrendPoint { x: x.into(), y, interval: None };
    let median = |round: &[Candidate]| {
        let mut scores: Vec<_> = round.iter().map(|it| it.score).collect();
        scores.sort_by(f64::total_cmp);
        at(round[0].round, (scores[scores.len() / 2] + scores[(scores.len() - 1) / 2]) / 2.0)
    };
    let trend = |name: &str, readings, is_joined| Trend { name: name.to_owned(), readings, is_joined };
    // A few very bad candidates would flatten the rest.
    let mut scores: Vec<_> = candidates.iter().map(|it| it.score).collect();
    scores.sort_by(f64::total_cmp);
    let ceiling = scores[scores.len() * 9 / 10].max(start);
    let shown = candidates.iter().filter(|it| it.score <= ceiling);
    let last = candidates.last().map_or(1, |last| last.round);
    let trends = vec![
        trend("Each candidate", shown.map(|it| at(it.round, it.score)).collect(), false),
        trend(
            "The round's median",
            candidates.chunk_by(|a, b| a.round == b.round).map(median).collect(),
            true,
        ),
        trend("The start, as tested", vec![at(1, start), at(last, start)], true),
    ];
    let plot = Trends {
        title: "The search",
        x_label: "Round",
        y_label: "Mean shots",
        names: &[],
        is_log: false,
        reach: None,
        trends,
    };
    let caption = "The candidates of a round met the same fleets. The last two rounds are a race between the best. Up to a tenth of the candidates, the worst, are off the top.";
    section.figure("search", plot.svg(), caption);
}
