//! The kinds of experiment, each with the settings that only it has.

use std::collections::BTreeMap;

use super::{Dealing, Experiment};
use crate::Command;

/// What an experiment measures.
#[derive(Clone, Debug)]
pub enum Mode {
    /// Shots to sink a fleet.
    Run(SoloExtras),
    /// Those, and each strategy's difference from the first.
    Compare {
        /// What else is wanted of the games.
        extras: SoloExtras,
        /// Present if a sequential test may end it early: a difference in shots too small to matter.
        margin: Option<f64>,
    },
    /// Where the first of two strategies loses its shots.
    Analyse {
        /// What else is wanted of the games.
        extras: SoloExtras,
        /// Whether every hand-over is played, with no check that the strategies follow it.
        trusts_handovers: bool,
    },
    /// Duels.
    Tournament(Contest),
}

/// What can be had of solo games, and not of duels.
#[derive(Clone, Copy, Debug, Default)]
pub struct SoloExtras {
    /// Figures with the luck taken out. A sequential test then decides by them.
    pub luck_adjusted: bool,
    /// A row for each shot.
    pub per_shot: bool,
}

/// Who meets whom in a tournament, and when it stops.
#[derive(Clone, Debug, Default)]
pub struct Contest {
    /// Present if a sequential test may end it early: a lead in Elo too small to matter.
    pub margin_elo: Option<f64>,
    /// Which pairings have fleets and seeds of their own. By default those with a bot do.
    pub dealing: Option<Dealing>,
    /// Whether the first player meets each of the others, who do not meet.
    pub gauntlet: bool,
    /// How often each player's pairings have been replaced under a secret seed. They are dealt anew each time.
    pub(crate) redealt: BTreeMap<String, u32>,
    /// If there are any, only their pairings are played. They are joined to a tournament that lacks them.
    pub(crate) newcomers: Vec<String>,
    /// The players that could not start, with the reason. They have no pairings.
    pub(crate) disqualified: BTreeMap<String, String>,
    /// The end of what they wrote to standard error, if anything.
    pub(crate) standard_errors: BTreeMap<String, String>,
}

impl Experiment {
    /// The command that plays it.
    pub fn command(&self) -> Command {
        match self.mode {
            Mode::Run(_) => Command::Run,
            Mode::Compare { .. } => Command::Compare,
            Mode::Analyse { .. } => Command::Analyse,
            Mode::Tournament(_) => Command::Tournament,
        }
    }

    /// Whether its games are duels.
    pub fn is_tournament(&self) -> bool {
        self.contest().is_some()
    }

    /// A tournament's own settings.
    pub fn contest(&self) -> Option<&Contest> {
        if let Mode::Tournament(contest) = &self.mode { Some(contest) } else { None }
    }

    pub(crate) fn contest_mut(&mut self) -> Option<&mut Contest> {
        if let Mode::Tournament(contest) = &mut self.mode { Some(contest) } else { None }
    }

    /// Whether it is a tournament in which only the first player meets the others.
    pub fn is_gauntlet(&self) -> bool {
        self.contest().is_some_and(|contest| contest.gauntlet)
    }

    /// What is wanted of its solo games. Duels have none of it.
    pub fn extras(&self) -> SoloExtras {
        match self.mode {
            Mode::Run(extras) | Mode::Compare { extras, .. } | Mode::Analyse { extras, .. } => extras,
            Mode::Tournament(_) => SoloExtras::default(),
        }
    }

    /// Whether it has figures with the luck taken out.
    pub fn is_luck_adjusted(&self) -> bool {
        self.extras().luck_adjusted
    }

    pub(crate) fn set_luck_adjusted(&mut self, wanted: bool) {
        if let Mode::Run(extras) | Mode::Compare { extras, .. } | Mode::Analyse { extras, .. } =
            &mut self.mode
        {
            extras.luck_adjusted = wanted;
        }
    }

    /// The margin of its sequential test, if it has one: in Elo for a tournament, and otherwise in shots.
    pub fn margin(&self) -> Option<f64> {
        match self.mode {
            Mode::Compare { margin, .. } | Mode::Tournament(Contest { margin_elo: margin, .. }) => margin,
            Mode::Run(_) | Mode::Analyse { .. } => None,
        }
    }

    /// The same games for other players, with nothing else asked of them. A tournament's one player meets itself.
    pub fn with_only(&self, mut players: Vec<String>) -> Self {
        let mode = match self.contest() {
            Some(Contest { dealing, redealt, .. }) => {
                players.extend(players.first().filter(|_| players.len() == 1).cloned());
                Mode::Tournament(Contest {
                    dealing: *dealing,
                    redealt: redealt.clone(),
                    ..Contest::default()
                })
            }
            None => Mode::Run(SoloExtras::default()),
        };
        Self { mode, players, order: Some(self.usual_order()), forfeit: false, shard: None, ..self.clone() }
    }

    /// The same games up to a number, with no sequential test to stop them.
    pub(crate) fn with_fixed_games(&self, games: u64) -> Self {
        let mut fixed = Self { games, order: Some(self.usual_order()), ..self.clone() };
        if let Mode::Compare { margin, .. } | Mode::Tournament(Contest { margin_elo: margin, .. }) =
            &mut fixed.mode
        {
            *margin = None;
        }
        fixed
    }
}
