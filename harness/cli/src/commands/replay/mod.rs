//! One game, from flags or from a result folder.

mod show;

use std::path::{Path, PathBuf};

use gunnery_experiments::{
    Command, Error, Experiment, MANIFEST, Replays, Request, Resources, Settings, parse_number,
};
use gunnery_strategies::Registry;
use show::Replay;

use super::args::{
    bots::BotArgs,
    games::{DealingArgs, GameArgs},
    rules::RulesArgs,
};
use crate::output::{Format, printable};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery replay density --game 7
  gunnery replay density --game 7 --scores
  gunnery replay density parity@edges --game 0 --rules salvo --format json")]
pub(super) struct Args {
    /// One strategy for a game of a run; two players for a duel, in which the first fires first
    #[arg(value_name = "PLAYER", required_unless_present = "from", num_args = 1..)]
    players: Vec<String>,
    /// The number of the game, from 0
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_number, allow_negative_numbers = true)]
    game: u64,
    /// Show the game as this result folder played it, with its settings and its first mover
    #[arg(long, value_name = "DIR", conflicts_with_all = ["GameArgs", "RulesArgs", "dealing"])]
    from: Option<PathBuf>,
    /// Let the --from folder start its bots, for a game that it did not store
    #[arg(long, requires = "from")]
    allow_bots: bool,
    /// Beside a solo game, shade the strategy's own scores before each shot
    #[arg(long)]
    scores: bool,
    /// How to print the game
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    dealing: DealingArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    bots: BotArgs,
}

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    let mut replay = match &args.from {
        Some(folder) => args.replay_from(folder, &registry)?,
        None => args.replay_from_flags(&registry)?,
    };
    replay.names = match &replay.names[..] {
        [first, second] if first == second => vec![format!("{first} (first)"), format!("{second} (second)")],
        names => names.to_vec(),
    };
    replay.names.iter_mut().for_each(|name| *name = printable(name).into_owned());
    replay.print(args.format)?;
    replay.record.fault.map_or(Ok(()), |fault| Err(fault.into()))
}

impl Args {
    fn replay_from_flags(&self, registry: &Registry) -> Result<Replay, Error> {
        if self.game >= Experiment::MAX_GAMES {
            return Err(Error::input(format!("no run has a game {}: give --game below 1e13", self.game)));
        }
        let mut settings = self.rules.added_to(self.games.added_to(Settings::default()));
        (settings.strategies, settings.bots) = (Some(self.players.clone()), Some(self.bots.commands()?));
        settings.dealing = self.dealing.dealing;
        // A lone player may name the placement that it fires at.
        if let [only] = &self.players[..]
            && let Some((strategy, placement)) = only.split_once('@')
        {
            (settings.strategies, settings.placement) =
                (Some(vec![strategy.to_owned()]), Some(placement.to_owned()));
        }
        let command = if self.players.len() == 1 { Command::Run } else { Command::Tournament };
        let study =
            Request { resources: self.resources()?, ..Request::new(command, settings) }.plan(registry)?;
        let experiment = &study.study().experiment;
        let record = study.trial(experiment)?.record(self.game, self.scores)?;
        Ok(Replay {
            game: self.game,
            rules: experiment.rules.clone(),
            names: experiment.players.clone(),
            record,
            with_scores: self.scores,
        })
    }

    fn replay_from(&self, folder: &Path, registry: &Registry) -> Result<Replay, Error> {
        let replays = Replays::open(folder)?;
        let players = replays.players(&self.players, self.game, registry)?;
        let (rules, labels) = (replays.experiment().rules.clone(), replays.experiment().labels());
        let names: Vec<_> = players.iter().map(|&place| labels[place].clone()).collect();
        let record = match replays.stored(&players, self.game)?.filter(|_| !self.scores) {
            Some(record) => record,
            None => {
                let distrusted = (!self.allow_bots).then(|| folder.join(MANIFEST));
                let (bots, resources) = (self.bots.commands()?, self.resources()?);
                let plan = replays.plan(&players, bots, distrusted.as_deref(), resources, registry)?;
                plan.record(self.game, self.scores)?
            }
        };
        Ok(Replay { game: self.game, rules, names, record, with_scores: self.scores })
    }

    fn resources(&self) -> Result<Resources, Error> {
        Ok(Resources { bots: self.bots.options.prepare()?, ..Resources::default() })
    }
}
