//! What a training made, and its files.

use std::path::Path;

use gunnery_engine::Rules;
use gunnery_strategies::training::Weights;
pub use gunnery_train::Point as TrainingPoint;

use super::{MEAN_UNIT, OWN_FOLDER, PUPIL, Trained};
use crate::{Message, Results, Table, TuneTest, Verdict, input::WEIGHTS, row, studies::Played};

/// Where weights that tested worse are kept, and the shipped ones with an opponent's prior.
const REJECTED: &str = "rejected.txt";
const UNTRAINED: &str = "untrained.txt";
/// The files, besides tables, that the folder may have.
pub(crate) const FILES: [&str; 3] = [WEIGHTS, REJECTED, UNTRAINED];

/// A training and its test.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TrainResults {
    /// The rows of `training.csv`. There are none until the test begins.
    pub curve: Vec<TrainingPoint>,
    /// The trained weights against plain `admiral2`. It is absent until the end.
    pub test: Option<TuneTest>,
    /// Against any placement but `uniform`, the same for the shipped weights with the prior that was fitted to it.
    pub test_of_prior: Option<TuneTest>,
    /// At the end, the text of `weights.txt`: whichever of those three took the fewest shots.
    pub weights: Option<String>,
    /// The text of the trained weights, unless they did.
    pub rejected: Option<String>,
    untrained: Option<String>,
    pub(in crate::studies) caveats: Vec<Message>,
}

impl TrainResults {
    pub(in crate::studies) fn new(rules: &Rules, trials: &[Played]) -> Self {
        let Some((played, trained)) = trials.iter().find_map(|it| Some((it, it.trained()?))) else {
            return Self::default();
        };
        let point =
            |&[step, games, mean]: &[u64; 3]| TrainingPoint { step, games, mean: mean as f64 * MEAN_UNIT };
        let found = if played.is_finished() {
            Self::tested(rules, trained, &played.results())
        } else {
            Self::default()
        };
        Self { curve: trained.curve.iter().map(point).collect(), ..found }
    }

    fn tested(rules: &Rules, trained: &Trained, results: &Results) -> Self {
        let test = TuneTest::new(results, 1, Vec::new());
        let test_of_prior = trained.untrained.as_ref().map(|_| TuneTest::new(results, 2, Vec::new()));
        let (rival, difference) = match trained.untrained.as_ref().zip(test_of_prior.as_ref()) {
            Some((text, test)) if test.mean_difference <= 0.0 => (text.clone(), test.mean_difference),
            _ => (Weights { rules: rules.clone(), fitted: None, prior: None }.to_text(), 0.0),
        };
        let mut found = Self {
            test_of_prior,
            weights: Some(trained.weights.clone()),
            untrained: trained.untrained.clone(),
            caveats: results.caveats(),
            ..Self::default()
        };
        if test.mean_difference > difference {
            found.rejected = found.weights.replace(rival);
        }
        let [strategy, _] = found.strategies(OWN_FOLDER.as_ref());
        Self { test: Some(TuneTest { strategy, ..test }), ..found }
    }

    /// The strategies that the two tests are of, given the folder of the training.
    pub fn strategies(&self, folder: &Path) -> [String; 2] {
        let file = |name| format!("/{name}");
        [self.rejected.as_ref().map(|_| file(REJECTED)).unwrap_or_default(), file(UNTRAINED)]
            .map(|file| format!("{PUPIL}:weights={}{file}", folder.components().as_path().display()))
    }

    pub(in crate::studies) fn conclusion(&self) -> Option<String> {
        let test = self.test.as_ref()?;
        let (shots, by_prior) =
            (test.mean_difference, self.test_of_prior.as_ref().map(|it| it.mean_difference));
        let finding = match (by_prior, test.verdict) {
            (Some(by_prior @ ..=0.0), _) if self.rejected.is_some() => format!(
                "The opponent's prior saves {PUPIL} {:.3} shots a game. The trained weights took {:.3} more than that, so the folder plays the shipped ones with the prior, and keeps them in {REJECTED}",
                by_prior.abs(),
                shots - by_prior
            ),
            _ if self.rejected.is_some() => format!(
                "The trained weights took {shots:.3} shots a game more than {PUPIL}'s own, so the folder plays as plain {PUPIL}, and keeps them in {REJECTED}"
            ),
            (Some(by_prior), Verdict::Better) => format!(
                "The trained weights, with the opponent's prior, are better than plain {PUPIL} by {:.3} shots a game. The prior alone gives {:.3} of that",
                -shots, -by_prior
            ),
            (None, Verdict::Better) => {
                format!("The trained weights are better than {PUPIL}'s own, by {:.3} shots a game", -shots)
            }
            _ => format!("No gain is shown: the trained weights against {PUPIL}'s own are undecided"),
        };
        Some(format!("{finding}. {}, on fleets that the training never saw.", test.extent()))
    }

    pub(in crate::studies) fn tables(&self) -> Vec<(&'static str, Table)> {
        let mut training = Table::new(["step", "games", "mean"]);
        self.curve.iter().for_each(|it| training.push(row![it.step, it.games, it.mean]));
        let trained = TuneTest::table(self.test.iter().chain(&self.test_of_prior));
        vec![("trained.csv", trained), ("training.csv", training)]
    }

    /// Each of the [`FILES`], with its text if the folder has it.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&'static str, Option<&String>)> {
        FILES.into_iter().zip([&self.weights, &self.rejected, &self.untrained].map(Option::as_ref))
    }
}
