use std::{mem, num::NonZero, path::Path, thread};

use gunnery_engine::Rules;
use gunnery_strategies::{Placement, Registry};

use super::{Crew, Experiment, Halt, Ledger, Mode, Results};
use crate::{
    Error,
    arena::{Conditions, Player},
    input::{self, StoredFleets},
};

/// An experiment whose settings have been checked and whose players have been built.
#[derive(Clone)]
pub struct Plan {
    /// With every name in its one spelling.
    pub experiment: Experiment,
    pub(super) conditions: Conditions,
    pub(super) players: Vec<Player>,
    pub threads: usize,
    pub cancel: crate::Cancel,
}

impl Plan {
    pub fn new(experiment: &Experiment, registry: &Registry) -> Result<Self, Error> {
        experiment.check()?;
        let Experiment { mode, rules, seed, match_length, forfeit, simd, .. } = experiment.clone();
        let fleets = experiment.read_fleets()?;
        let registry = &input::with_file_placement(registry.clone(), fleets.clone());
        let placement = registry.placement(&experiment.placement, &rules).map_err(Error::input)?;
        let mut players: Vec<Player> = Vec::new();
        for text in &experiment.players {
            if let (Some((_, hiding)), Mode::Run | Mode::Compare) = (text.split_once('@'), mode) {
                let advice = format!("{mode} hides every fleet in one way, so use --placement {hiding:?}");
                return Err(Error::input(format!("{text:?} names a placement: {advice}")));
            }
            players.push(player(text, &placement, registry, &rules)?);
        }

        let mut experiment = Experiment { fleets, ..experiment.clone() };
        experiment.players = players.iter().map(|player| player.name.clone()).collect();
        experiment.placement = placement.name().to_owned();
        let mut bots = mem::take(&mut experiment.bots);
        bots.retain(|name, _| experiment.names(name));
        experiment.bots = bots;
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = experiment.threads.unwrap_or_else(cores);
        let conditions = Conditions { rules, seed, match_length, simd, forfeit };
        Ok(Self { experiment, conditions, players, threads, cancel: crate::Cancel::new() })
    }

    /// Plays every game in memory.
    pub fn play(&self) -> Result<Results, Error> {
        self.play_after(|| {})
    }

    /// The same, and calls `ready` once the threads and the players have started.
    pub fn play_after(&self, ready: impl FnOnce()) -> Result<Results, Error> {
        let mut ledger = Ledger::new(&self.experiment);
        let played = Crew::start(self, self.experiment.range()).and_then(|mut crew| {
            ready();
            crew.play(&mut ledger, |_, _| Ok(()))
        });
        played.map_err(|halt| match halt {
            Halt::Foul(foul) => Error::failed(self.experiment.explain(&foul, "gunnery", Path::new("RULES"))),
            Halt::Error(error) => error,
        })?;
        Ok(Results::new(&self.experiment, &ledger))
    }
}

/// Builds `STRATEGY@PLACEMENT`, or `STRATEGY` with the `usual` placement.
pub fn player(text: &str, usual: &Placement, registry: &Registry, rules: &Rules) -> Result<Player, Error> {
    let (shooting, hiding) = text.split_once('@').map_or((text, None), |(left, right)| (left, Some(right)));
    let placement = hiding.map(|text| registry.placement(text, rules)).transpose().map_err(Error::input)?;
    let strategy = registry.strategy(shooting, rules).map_err(Error::input)?;
    let name = match &placement {
        Some(placement) => format!("{}@{}", strategy.name(), placement.name()),
        None => strategy.name().to_owned(),
    };
    Ok(Player { name, strategy, placement: placement.unwrap_or_else(|| usual.clone()) })
}

impl Experiment {
    /// Tallies are safe up to here: a sum of turns is then under 2^53, and a sum of squares under 2^127.
    const MAX_GAMES: u64 = 10_u64.pow(13);
    /// A match is played on one thread and held in memory.
    pub const MAX_MATCH_LENGTH: u64 = 100_000;
    const MAX_PLAYERS: usize = 64;
    const MAX_THREADS: usize = 1024;

    /// The fleets of each `file` placement that takes part, read from the disk unless they are stored already.
    fn read_fleets(&self) -> Result<StoredFleets, Error> {
        let own = self.players.iter().filter_map(|player| Some(player.split_once('@')?.1));
        let placements: Vec<_> = own.chain([self.placement.as_str()]).collect();
        let mut fleets = self.fleets.clone();
        fleets.retain(|path, _| placements.iter().any(|placement| placement.contains(path)));
        for placement in placements {
            fleets.extend(input::fleets_named(placement, &self.rules, &fleets)?);
        }
        Ok(fleets)
    }

    /// Refuses settings that are out of range, or that do not go together.
    pub fn check(&self) -> Result<(), Error> {
        let Self { mode, games, match_length, margin, .. } = *self;
        let within = |setting: &str, value: u64, least: u64, most: u64| match (least..=most).contains(&value)
        {
            true => Ok(()),
            false => Err(Error::input(format!("{setting} must be from {least} to {most}, not {value}"))),
        };
        let (players, fewest) = match mode {
            Mode::Run => ("the number of strategies", 1),
            Mode::Compare => ("the number of strategies to compare", 2),
            Mode::Tournament => ("the number of players", 2),
        };
        within(players, self.players.len() as u64, fewest, Self::MAX_PLAYERS as u64)?;
        within("--games", games, 1, Self::MAX_GAMES)?;
        within("--match-length", match_length, 1, Self::MAX_MATCH_LENGTH)?;
        within("--threads", self.threads.unwrap_or(1) as u64, 1, Self::MAX_THREADS as u64)?;
        let refusal = match margin {
            Some(_) if mode != Mode::Compare => format!("--until-decided is for compare, not for {mode}"),
            Some(_) if self.is_part() => {
                "--until-decided cannot be sharded, since no shard sees the verdict: give --games instead"
                    .into()
            }
            Some(margin) if !(margin.is_finite() && margin >= 0.0) => {
                format!("--margin must be 0 or more shots, not {margin}")
            }
            _ => return Ok(()),
        };
        Err(Error::input(refusal))
    }
}
