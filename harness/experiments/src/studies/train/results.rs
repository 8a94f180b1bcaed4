//! What a training made, and its files.

use std::path::Path;

use gunnery_engine::Rules;
use gunnery_strategies::training::Weights;
pub use gunnery_train::Point as TrainingPoint;

use super::{MEAN_UNIT, OWN_FOLDER, PUPIL};
use crate::{Message, Table, TuneTest, Verdict, input::WEIGHTS, row, studies::Played};

/// Where weights that tested worse are kept.
const REJECTED: &str = "rejected.txt";
/// The files, besides tables, that the folder may have.
pub(crate) const FILES: [&str; 2] = [WEIGHTS, REJECTED];

/// A training and its test.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TrainResults {
    /// The rows of `training.csv`. There are none until the test begins.
    pub curve: Vec<TrainingPoint>,
    /// The trained weights against the shipped ones. It is absent until the end.
    pub test: Option<TuneTest>,
    /// The text of `weights.txt`, at the end. If the test rejects the trained weights, it stands for the shipped ones.
    pub weights: Option<String>,
    /// The text of the trained weights, if they took more shots in the test than the shipped ones.
    pub rejected: Option<String>,
    pub(in crate::studies) caveats: Vec<Message>,
}

impl TrainResults {
    pub(in crate::studies) fn new(rules: &Rules, trials: &[Played]) -> Self {
        let Some((played, trained)) = trials.iter().find_map(|it| Some((it, it.trained()?))) else {
            return Self::default();
        };
        let point =
            |&[step, games, mean]: &[u64; 3]| TrainingPoint { step, games, mean: mean as f64 * MEAN_UNIT };
        let mut found = Self { curve: trained.curve.iter().map(point).collect(), ..Self::default() };
        if played.is_finished() {
            let results = played.results();
            let test = TuneTest::new(&results, Vec::new());
            found.weights = Some(trained.weights.clone());
            if test.mean_difference > 0.0 {
                let shipped = Weights { rules: rules.clone(), fitted: None, prior: None };
                found.rejected = found.weights.replace(shipped.to_text());
            }
            found.caveats = results.caveats();
            let strategy = found.strategy(OWN_FOLDER.as_ref());
            found.test = Some(TuneTest { strategy, ..test });
        }
        found
    }

    /// The strategy that the test's figures are of, given the folder of the training.
    pub fn strategy(&self, folder: &Path) -> String {
        let file = self.rejected.as_ref().map(|_| format!("/{REJECTED}")).unwrap_or_default();
        format!("{PUPIL}:weights={}{file}", folder.components().as_path().display())
    }

    pub(in crate::studies) fn conclusion(&self) -> Option<String> {
        let test = self.test.as_ref()?;
        let shots = test.mean_difference.abs();
        let finding = match test.verdict {
            _ if self.rejected.is_some() => format!(
                "The trained weights took {shots:.3} shots a game more than {PUPIL}'s own, so the folder plays as plain {PUPIL}, and keeps them in {REJECTED}"
            ),
            Verdict::Better => {
                format!("The trained weights are better than {PUPIL}'s own, by {shots:.3} shots a game")
            }
            _ => format!("No gain is shown: the trained weights against {PUPIL}'s own are undecided"),
        };
        Some(format!("{finding}. {}, on fleets that the training never saw.", test.extent()))
    }

    pub(in crate::studies) fn tables(&self) -> Vec<(&'static str, Table)> {
        let mut training = Table::new(["step", "games", "mean"]);
        self.curve.iter().for_each(|it| training.push(row![it.step, it.games, it.mean]));
        vec![("trained.csv", TuneTest::table(self.test.as_ref())), ("training.csv", training)]
    }

    /// Each file of weights, by its name.
    pub(in crate::studies) fn files(&self) -> impl Iterator<Item = (&'static str, String)> {
        FILES
            .into_iter()
            .zip([&self.weights, &self.rejected])
            .filter_map(|(name, text)| Some((name, text.clone()?)))
    }
}
