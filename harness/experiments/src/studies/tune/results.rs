//! What a tuning found, and its tables.

use super::{
    Candidate,
    candidate::values_in,
    effects::{Effect, effects},
};
use crate::{
    Error, Interval, Message, Results, Table, Verdict, row,
    studies::{Played, Study, Vary, trials::Stage, vary},
    text::counted,
};

/// A tuning's search and its test.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TuneResults {
    /// Everything that was tried, round by round. The last two rounds are the race between the finalists.
    pub candidates: Vec<Candidate>,
    /// The winner against the starting point. It is absent until the end.
    pub test: Option<TuneTest>,
    pub(in crate::studies) caveats: Vec<Message>,
}

/// The best options against the starting point, on fleets that the search never saw: the row of `tuned.csv`,
/// or for a training that of `trained.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TuneTest {
    /// The strategy with the best options, ready to paste.
    pub strategy: String,
    /// The value of each varied option, in their order.
    pub values: Vec<String>,
    /// The starting point.
    pub baseline: String,
    /// The games that each played in the test.
    pub games: u64,
    /// The mean shots with the best options.
    pub mean: f64,
    /// The mean shots of the starting point.
    pub baseline_mean: f64,
    /// The first less the second.
    pub mean_difference: f64,
    /// The 95% interval of that difference.
    pub interval: Option<Interval>,
    /// How the best options stand to the starting point.
    pub verdict: Verdict,
    /// Whether luck was taken out of these figures.
    pub is_luck_adjusted: bool,
    /// The seed of the test's games.
    pub seed: u64,
}

impl TuneTest {
    /// Of a player after the first, by its position from 1.
    pub(in crate::studies) fn new(results: &Results, player: usize, values: Vec<String>) -> Self {
        let (comparison, tuned) = (&results.comparisons()[player - 1], &results.summaries()[player]);
        let mean = tuned.adjusted.map_or(tuned.mean, |adjusted| adjusted.mean);
        let (mean_difference, interval, verdict) = match (&comparison.adjusted, comparison.across_fleets) {
            (Some(adjusted), _) => (adjusted.mean_difference, adjusted.interval, adjusted.verdict),
            // A gain on a few fleets that were played again and again is claimed only if it holds across them.
            (None, Some(across)) => {
                let holds = across.interval.is_some_and(|it| it.low > 0.0 || it.high < 0.0);
                let verdict = if holds { comparison.verdict } else { Verdict::Undecided };
                (comparison.mean_difference, across.interval, verdict)
            }
            (None, None) => (comparison.mean_difference, comparison.interval, comparison.verdict),
        };
        Self {
            strategy: comparison.strategy.clone(),
            values,
            baseline: comparison.baseline.clone(),
            games: comparison.games,
            mean,
            // In a short test the start's own adjusted mean can differ a little from this, and the row must add up.
            baseline_mean: mean - mean_difference,
            mean_difference,
            interval,
            verdict,
            is_luck_adjusted: comparison.adjusted.is_some(),
            seed: results.experiment().seed,
        }
    }

    /// A table with a row for each test.
    pub(in crate::studies) fn table<'a>(tests: impl IntoIterator<Item = &'a Self>) -> Table {
        let mut table =
            Table::new("strategy,baseline,games,mean,mean_difference,ci95_low,ci95_high,verdict".split(','));
        for it in tests {
            let (low, high) = it.interval.map(|interval| (interval.low, interval.high)).unzip();
            let verdict = it.verdict.name();
            table.push(row![
                &it.strategy,
                &it.baseline,
                it.games,
                it.mean,
                it.mean_difference,
                low,
                high,
                verdict
            ]);
        }
        table
    }

    /// Such as "The figures are from 100 games each".
    pub(in crate::studies) fn extent(&self) -> String {
        let figures = if self.is_luck_adjusted { "luck-adjusted figures" } else { "figures" };
        format!("The {figures} are from {} each", counted(self.games, "game"))
    }
}

impl TuneResults {
    /// The figures of a tuning's finished trials.
    pub(in crate::studies) fn new<'a>(
        options: &[Vary],
        trials: impl Iterator<Item = &'a Played>,
    ) -> Result<Self, Error> {
        let mut found = Self::default();
        for played in trials {
            match played.trial.choice.as_ref().map(|choice| choice.stage) {
                Some(Stage::Round(round)) => {
                    found.candidates.extend(Candidate::all_of(round, played, options)?)
                }
                Some(Stage::OptionsTest) => {
                    let (results, winner) = (played.results(), &played.trial.experiment.players[1]);
                    found.test = Some(TuneTest::new(&results, 1, values_in(winner, options)?));
                    found.caveats = results.caveats();
                }
                _ => {}
            }
        }
        Ok(found)
    }

    /// The candidate with the best score, after a handicap of two standard errors.
    pub fn leader(&self) -> Option<&Candidate> {
        Candidate::leader(&self.candidates)
    }

    /// The effect of each of a study's options, along its range.
    pub fn effects(&self, study: &Study) -> Vec<Effect> {
        effects(study.varied(), &self.candidates)
    }

    pub(in crate::studies) fn conclusion(&self) -> Option<String> {
        let Some(test) = &self.test else {
            let Candidate { strategy, score, .. } = self.leader()?;
            return Some(format!(
                "The best so far is {strategy}, at about {score:.2} shots. It is untested, so that figure flatters it."
            ));
        };
        let (strategy, shots) = (&test.strategy, test.mean_difference.abs());
        let finding = match test.verdict {
            Verdict::Better => format!("{strategy} is better than the start, by {shots:.3} shots a game"),
            Verdict::Worse => format!(
                "{strategy} is the best that the search found, but the start is better by {shots:.3} shots a game"
            ),
            Verdict::Undecided => format!("No gain is shown: {strategy} against the start is undecided"),
        };
        Some(format!("{finding}. {}, on fleets that the search never saw.", test.extent()))
    }

    pub(in crate::studies) fn tables(&self, study: &Study) -> Vec<(&'static str, Table)> {
        let mut tuned = TuneTest::table(self.test.as_ref());
        // The search's own score is never given as the result.
        if let (None, Some(leader)) = (&self.test, self.leader()) {
            let (start, none) = (&study.experiment.players[0], None::<f64>);
            tuned.push(row![
                &leader.strategy,
                start,
                0_u64,
                none,
                none,
                none,
                none,
                Verdict::Undecided.name()
            ]);
        }

        let own = ["round", "strategy", "games", "mean", "std_err"].map(String::from);
        let heading = |key: String| if key == own[0] { format!("option.{key}") } else { key };
        let mut search =
            Table::new(own.iter().cloned().chain(study.varied().iter().map(|vary| heading(vary.key()))));
        for it in &self.candidates {
            let figures = row![it.round, &it.strategy, it.games, it.score, it.std_err];
            search.push(figures.into_iter().chain(it.values.iter().map(|value| vary::cell(value))).collect());
        }

        let mut effects = Table::new(["option", "value", "games", "extra_shots"]);
        for it in self.effects(study) {
            effects.push(row![it.option, vary::cell(&it.value), it.games, it.extra_shots]);
        }
        vec![("tuned.csv", tuned), ("search.csv", search), ("effects.csv", effects)]
    }
}
