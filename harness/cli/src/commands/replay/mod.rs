//! One game, from flags or from a result folder.

mod show;

use std::path::{Path, PathBuf};

use gunnery_strategies::Registry;
use show::Replay;

use super::args::{bots::BotArgs, dealing::DealingArgs, games::GameArgs, rules::RulesArgs};
use crate::{
    Error, Experiment, Plan,
    arena::{Conditions, Player, Record},
    input::parse_number,
    output::{Format, printable},
    store::{MANIFEST, Replays},
};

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
        None => args.replay_from_flags(registry)?,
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
    fn replay_from_flags(&self, registry: Registry) -> Result<Replay, Error> {
        if self.game >= Experiment::MAX_GAMES {
            return Err(Error::input(format!("no run has a game {}: give --game below 1e13", self.game)));
        }
        let (rules, registry) = (self.rules.resolve()?, self.bots.register(registry)?);
        let conditions =
            self.games.conditions(rules.clone(), self.dealing.dealing, self.players.len() > 1)?;
        let players = self.players.iter().map(|text| self.games.player(text, &registry, &rules));
        let mut players = players.collect::<Result<Vec<_>, _>>()?;
        let labels = Experiment::tournament(players.iter().map(|player| &player.name)).labels();
        players.iter_mut().zip(labels).for_each(|(player, label)| player.label = label);
        let record = self.play(&conditions, &players)?;
        let names = players.into_iter().map(|player| player.name).collect();
        Ok(Replay { game: self.game, rules, names, record, with_scores: self.scores })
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
                let experiment = self.bots.apply(replays.settings_of(&players), distrusted.as_deref())?;
                let mut players = Plan::new(&experiment, registry)?.players().to_vec();
                players.iter_mut().zip(&names).for_each(|(player, label)| player.label.clone_from(label));
                self.play(&experiment.conditions(), &players)?
            }
        };
        Ok(Replay { game: self.game, rules, names, record, with_scores: self.scores })
    }

    fn play(&self, conditions: &Conditions, players: &[Player]) -> Result<Record, Error> {
        match players {
            [solo] => Ok(Record::solo(conditions, &solo.strategy, &solo.placement, self.game, self.scores)?),
            [first, second] if !self.scores => Ok(Record::duel(conditions, [first, second], self.game)?),
            [_, _] => Err(Error::input("--scores is for a solo game: leave it out, or name one strategy")),
            _ => Err(Error::input("a game has one player or two: name a strategy, or two for a duel")),
        }
    }
}
