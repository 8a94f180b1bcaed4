//! Fits `admiral2`'s weights, and tests them against the shipped ones on fresh fleets.

mod results;

use std::ops::Range;

use gunnery_engine::{Fault, Fleet, Rules};
use gunnery_strategies::{
    NamedPrior, Order, Registry,
    training::{Weights, searches_throughout},
};
pub use gunnery_train::Start;
use gunnery_train::Trainer;
pub(crate) use results::FILES;
pub use results::{TrainResults, TrainingPoint};
use serde::{Deserialize, Serialize};

use super::{
    held_out::HeldOut,
    trials::{Choice, Stage, Trial, Trials, search_stream},
};
use crate::{
    Attachment, Command, Error, Experiment, Hide, Plan,
    message::{set, setting},
    text::counted,
};

/// The strategy that is trained.
pub(crate) const PUPIL: &str = "admiral2";
/// What the test calls the folder, so that its files do not depend on where that is.
const OWN_FOLDER: &str = ".";
/// What the test calls the trained weights, and the untrained ones with the prior.
const TESTED: [&str; 2] = [OWN_FOLDER, "./untrained.txt"];
const UNIFORM: &str = "uniform";
const FEWEST_GAMES: u64 = 100;
/// The fleets of a placement that its prior is fitted to: as many as the games, within these.
const SAMPLED_FLEETS: Range<u64> = 1_000..30_000;
/// A log holds no fractions, so it counts a mean in these.
const MEAN_UNIT: f64 = 1e-4;

/// What a training made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trained {
    /// Each point's step, games and mean.
    curve: Vec<[u64; 3]>,
    /// The text of their file.
    weights: String,
    /// Against an opponent with habits, that of the shipped weights with the same prior.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    untrained: Option<String>,
}

impl Trained {
    pub(crate) fn by(trainer: &Trainer, run: &Experiment) -> Self {
        let curve =
            trainer.curve().into_iter().map(|it| [it.step, it.games, (it.mean / MEAN_UNIT).round() as u64]);
        let weights = trainer.weights();
        let untrained = has_opponent(run).then(|| Weights { fitted: None, ..weights.clone() }.to_text());
        Self { curve: curve.collect(), weights: weights.to_text(), untrained }
    }

    pub(super) fn attachments(&self, rules: &Rules) -> impl Iterator<Item = Attachment> {
        let texts = [Some(&self.weights), self.untrained.as_ref()];
        TESTED
            .into_iter()
            .zip(texts)
            .filter_map(|(path, text)| Some(Attachment::of_weights(path, rules, text?)))
    }
}

fn has_opponent(run: &Experiment) -> bool {
    run.placement != UNIFORM
}

/// The shipped weights, and then each of the others.
fn tested_players(run: &Experiment) -> Vec<String> {
    let others =
        TESTED[..1 + usize::from(has_opponent(run))].iter().map(|path| format!("{PUPIL}:weights={path}"));
    [PUPIL.to_owned()].into_iter().chain(others).collect()
}

/// Those of the training and of the test.
pub(super) fn all_games(run: &Experiment) -> u64 {
    run.games.saturating_add(tested_players(run).len() as u64 * test_games(run))
}

/// The games that each side plays in the test. They come on top of those of the training.
fn test_games(run: &Experiment) -> u64 {
    (run.games / 10).clamp(1_000, 40_000)
}

/// Returns notes for the user.
pub(super) fn check(run: &mut Experiment, registry: &Registry) -> Result<Vec<String>, Error> {
    if run.players != [PUPIL] {
        return Err(bad_input!("train fits {PUPIL} and takes no other: leave out ", setting("strategies")));
    } else if run.match_length > 1 {
        return Err(bad_input!("train plays single games: leave out ", setting("match_length")));
    } else if run.rules.ships().len() == 1 && run.rules.full_volley() > 1 {
        return Err(bad_input!(
            "in Salvo against a lone ship {PUPIL} plays as exact does, and has no weights to fit"
        ));
    } else if run.games < FEWEST_GAMES {
        let games = counted(run.games, "game");
        return Err(bad_input!(
            "a budget of {games} is too small to learn from: give ",
            set("games", FEWEST_GAMES),
            " or more"
        ));
    }
    let mut notes = Vec::new();
    if let Some(why) = run.why_luck_is_invalid().filter(|_| run.is_luck_adjusted()) {
        notes.push(format!("note: the test gives plain means: {why}"));
        run.set_luck_adjusted(false);
    }
    let plan = Plan::new(run, registry)?;
    *run = plan.experiment;
    HeldOut::new(run, Command::Train)?;
    if !has_opponent(run) && searches_throughout(&run.rules) {
        notes.push(format!(
            "note: this game is so small that {PUPIL} searches every shot, and weights change nothing"
        ));
    }
    Ok([notes, plan.notes].concat())
}

pub(super) fn search(run: &Experiment, start: Start, trials: &mut dyn Trials) -> Result<(), Error> {
    let (trained, games) = (Some(trials.train(start)?), test_games(run));
    let test =
        Choice::new(Stage::OptionsTest, tested_players(run), games, search_stream(run.seed).next_u64());
    let fleets = HeldOut::new(run, Command::Train)?.for_test().iter().take(games as usize).cloned().collect();
    trials.play(Trial::chosen(run, Choice { fleets, trained, ..test })).map(drop)
}

/// What the training's fleets are drawn from, unless they are uniform. Taking the luck out needs each fleet's chance,
/// which only a prior gives, so one is fitted to the placement.
pub(crate) fn fitted_prior(plan: &Plan) -> Result<Option<NamedPrior>, Error> {
    let (run, placement) = (&plan.experiment, &plan.players[0].placement);
    if placement.is_built_in() && placement.canonical_name() == UNIFORM {
        return Ok(None);
    }
    let mut held_out = HeldOut::new(run, Command::Train)?;
    let fleets = match held_out.for_search(&mut search_stream(run.seed)) {
        [] => Hide::draw(
            placement,
            &run.rules,
            (!run.seed, Order::Shuffled),
            run.games.clamp(SAMPLED_FLEETS.start, SAMPLED_FLEETS.end),
        ),
        lines => lines.iter().map(|line| Ok(Fleet::parse(line, &run.rules)?)).collect(),
    };
    let fleets: Vec<_> = fleets.map_err(|fault| match fault {
        Fault::Interrupted => Error::Interrupted,
        fault => Error::failed(format!("{} {fault}", placement.name())),
    })?;
    Ok(Some(NamedPrior::fit(&run.rules, &fleets)))
}
