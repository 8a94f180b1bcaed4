//! A result's main figures in one narrow table, each rounded to the precision that its interval warrants.

use gunnery_experiments::{
    Comparison, ExploitResults, Findings, Interval, Results, Study, StudyResults, SweepPoint, TuneTest,
};

use super::solos;
use crate::output::{Value, counted, printable};

/// Beyond this a figure is exact for any purpose.
const MOST_DECIMALS: f64 = 4.0;
const MEAN_SHOTS: &str = "Mean shots to sink the fleet";

/// A table of plain text, for the caller to escape.
pub struct PaperTable {
    /// What the figures are, and from how many games.
    pub caption: String,
    /// From left to right.
    pub columns: Vec<PaperColumn>,
}

/// A heading, whether the cells under it are figures, and those cells.
pub type PaperColumn = (String, bool, Vec<String>);

/// A figure and its interval, unless the row has none.
type Reading = Option<(f64, Option<Interval>)>;

/// `None` for a tuning or a training that has not come to its test.
pub(super) fn table(results: &StudyResults) -> Option<PaperTable> {
    let study = results.study();
    let (what, columns) = match results.findings() {
        Findings::Single(results) if study.experiment.is_tournament() => standings(results),
        Findings::Single(results) => means(results),
        Findings::Sweep(points) => sweep(study, points),
        Findings::Tune(found) => tested(found.test.as_ref()?, ["tuning", "search"]),
        Findings::Train(found) => tested(found.test.as_ref()?, ["training"; 2]),
        Findings::Exploit(found) => exploits(study, found),
    };
    let is_varied = |key| study.varied().iter().any(|vary| vary.key() == key);
    let rules = (!is_varied("rules")).then(|| format!(" Rules: {}.", study.experiment.rules.name()));
    let caption = format!("{what}.{}", rules.unwrap_or_default());
    Some(PaperTable { caption: printable(&caption).into_owned(), columns })
}

fn means(results: &Results) -> (String, Vec<PaperColumn>) {
    let estimates: Vec<_> = results.summaries().iter().map(solos::estimate).collect();
    let mut columns = vec![names("Strategy", estimates.iter().map(|it| &it.name))];
    columns.extend(figures("Mean shots", estimates.iter().map(|it| Some((it.value, it.interval)))));
    if !results.comparisons().is_empty() {
        let precise = results.comparisons().iter().map(Comparison::at_its_most_precise);
        let differences = precise.map(|it| Some((it.mean_difference, it.interval)));
        columns.extend(figures("Difference", [None].into_iter().chain(differences)));
    }
    let luck = luck(results.summaries().iter().any(|it| it.adjusted.is_some()));
    (format!("{MEAN_SHOTS}{luck}, over {} each", counted(results.games(), "game")), columns)
}

fn standings(results: &Results) -> (String, Vec<PaperColumn>) {
    let standings = results.standings();
    let mut columns = vec![names("Player", standings.iter().map(|it| &it.player))];
    columns.extend(figures("Elo", standings.iter().map(|it| Some((it.elo, Some(it.interval))))));
    columns.push((
        "Won (%)".to_owned(),
        true,
        standings.iter().map(|it| fixed(100.0 * it.win_rate, 1)).collect(),
    ));
    (format!("Ratings from {} for each pairing", counted(results.games(), "game")), columns)
}

fn sweep(study: &Study, points: &[SweepPoint]) -> (String, Vec<PaperColumn>) {
    let values = |key: usize| points.iter().map(move |point| &point.values[key]);
    let mut columns: Vec<_> =
        study.varied().iter().enumerate().map(|(key, it)| names(&it.key(), values(key))).collect();
    for (strategy, name) in study.experiment.players.iter().enumerate() {
        let estimates = points.iter().map(|point| solos::estimate(&point.results.summaries()[strategy]));
        columns.extend(figures(name, estimates.map(|it| Some((it.value, it.interval)))));
    }
    let luck = if study.experiment.is_luck_adjusted() { ", luck-adjusted where that is valid" } else { "" };
    (format!("{MEAN_SHOTS}{luck}, over {} each", counted(study.experiment.games, "game")), columns)
}

fn tested(test: &TuneTest, [work, search]: [&str; 2]) -> (String, Vec<PaperColumn>) {
    let difference = [None, Some((test.mean_difference, test.interval))];
    let means = [test.baseline_mean, test.mean].map(|mean| fixed(mean, decimals(&difference)));
    let mut columns = vec![
        names("Strategy", [&test.baseline, &test.strategy]),
        ("Mean shots".to_owned(), true, means.into()),
    ];
    columns.extend(figures("Difference", difference));
    let (luck, games) = (luck(test.is_luck_adjusted), counted(test.games, "game"));
    (
        format!("{MEAN_SHOTS}{luck}, before and after {work}, over {games} each that the {search} never saw"),
        columns,
    )
}

fn exploits(study: &Study, found: &ExploitResults) -> (String, Vec<PaperColumn>) {
    let mut columns = vec![names("Fleet", found.fleets.iter().map(|it| it.fleet.to_string()))];
    columns.extend(figures("Mean shots", found.fleets.iter().map(|it| Some((it.mean, it.interval)))));
    let games = counted(found.fleets.first().map_or(0, |it| it.games), "game");
    (
        format!(
            "The hardest fleets found for {}, over {games} each on fresh seeds",
            study.experiment.players[0]
        ),
        columns,
    )
}

fn luck(is_adjusted: bool) -> &'static str {
    if is_adjusted { ", with the luck taken out" } else { "" }
}

fn names(heading: &str, names: impl IntoIterator<Item: AsRef<str>>) -> PaperColumn {
    let cells = names.into_iter().map(|name| printable(name.as_ref()).into_owned());
    (printable(heading).into_owned(), false, cells.collect())
}

/// A column of figures, and one of their intervals.
fn figures(heading: &str, readings: impl IntoIterator<Item = Reading>) -> [PaperColumn; 2] {
    let readings: Vec<_> = readings.into_iter().collect();
    let decimals = decimals(&readings);
    let span = |it: Interval| format!("[{}, {}]", fixed(it.low, decimals), fixed(it.high, decimals));
    let values = readings.iter().map(|it| it.map(|(value, _)| fixed(value, decimals)).unwrap_or_default());
    let intervals =
        readings.iter().map(|it| it.and_then(|(_, interval)| interval).map(span).unwrap_or_default());
    [
        (printable(heading).into_owned(), true, values.collect()),
        ("95% interval".to_owned(), true, intervals.collect()),
    ]
}

/// Enough for two digits of the narrowest interval's half-width; or 2, if no interval has any width.
fn decimals(readings: &[Reading]) -> usize {
    let halves = readings.iter().flatten().filter_map(|it| it.1).map(|it| (it.high - it.low) / 2.0);
    let narrowest = halves.filter(|half| half.is_normal()).reduce(f64::min);
    narrowest.map_or(2, |half| (1.0 - half.log10().floor()).clamp(0.0, MOST_DECIMALS) as usize)
}

fn fixed(figure: f64, decimals: usize) -> String {
    Value::fixed(figure, decimals).shown().into_owned()
}
