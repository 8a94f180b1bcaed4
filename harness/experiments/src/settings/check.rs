//! From settings to the study that they ask for.

use super::{Command, OnFault, Recorded, Settings};
use crate::{
    Contest, Error, Experiment, Grid, Mode, Procedure, SoloExtras, Study,
    message::{set, setting, switch},
    studies::train::PUPIL,
};

/// The margins of sequential tests, in shots and in Elo.
const MARGIN: f64 = 0.1;
const MARGIN_ELO: f64 = 10.0;
/// The games at each point of a sweep, and those of a whole search.
const SWEEP_GAMES: u64 = 10_000;
const SEARCH_GAMES: u64 = 100_000;
/// With its test, this stays within 10 million games of the yardstick on a board like `classic`.
const TRAINING_GAMES: u64 = 600_000;

impl Settings {
    /// The study of a command, with defaults for the rest. It refuses a setting that the command does not have.
    pub(crate) fn study(self, command: Command, mut recorded: Recorded) -> Result<Study, Error> {
        self.check_keys(command)?;
        let rules = self.rules().map_err(|error| self.advise_on_rules(error))?;
        let usual = Experiment::new(self.mode(command, &mut recorded)?, self.players(command));
        let vary = self.vary.unwrap_or_default();
        let (procedure, usual_games) = match command {
            Command::Sweep => {
                let (lacking, rule_files) = (recorded.lacking, recorded.rule_files);
                let grid = Grid {
                    vary,
                    lacking: lacking.unwrap_or_default(),
                    rule_files: rule_files.unwrap_or_default(),
                };
                (Procedure::Sweep(grid), SWEEP_GAMES)
            }
            Command::Tune => (Procedure::Tune(vary), SEARCH_GAMES),
            Command::Exploit => (Procedure::Exploit, SEARCH_GAMES),
            Command::Train => (Procedure::Train(self.start.unwrap_or_default()), TRAINING_GAMES),
            _ => (Procedure::Once, usual.games),
        };
        let experiment = Experiment {
            rules,
            placement: self.placement.unwrap_or(usual.placement),
            games: self.games.unwrap_or(usual_games),
            seed: self.seed.unwrap_or(usual.seed),
            order: self.order,
            match_length: self.match_length.unwrap_or(usual.match_length),
            forfeit: self.on_fault == Some(OnFault::Forfeit),
            per_game: self.per_game.unwrap_or(usual.per_game),
            shard: self.shard,
            bots: self.bots.unwrap_or_default().0,
            entrants: recorded.entrants.unwrap_or_default(),
            shadowed: recorded.shadowed.unwrap_or_default(),
            fleets: recorded.fleets,
            attachments: recorded.attachments.unwrap_or_default().into(),
            ..usual
        };
        // These commands do without the adjustment where it is not valid, unless it was asked for.
        if command.adjusts_luck() && self.luck_adjusted == Some(true) {
            experiment.check_luck()?;
        }
        Ok(Study { experiment, procedure })
    }

    fn check_keys(&self, command: Command) -> Result<(), Error> {
        use Command::{Analyse, Compare, Run, Sweep, Tournament, Train, Tune};
        let is_on = |switch: Option<bool>| switch == Some(true);
        let limited: [(_, _, &[_]); 10] = [
            ("start", self.start.is_some(), &[Train]),
            ("against", self.against.is_some(), &[Analyse]),
            ("vary", self.vary.iter().flatten().next().is_some(), &[Sweep, Tune]),
            ("margin", self.margin.is_some(), &[Compare]),
            ("margin_elo", self.margin_elo.is_some(), &[Tournament]),
            ("until_decided", is_on(self.until_decided), &[Compare, Tournament]),
            ("gauntlet", is_on(self.gauntlet), &[Tournament]),
            ("dealing", self.dealing.is_some(), &[Tournament]),
            ("per_shot", is_on(self.per_shot), &[Run, Compare, Analyse]),
            ("luck_adjusted", is_on(self.luck_adjusted), &[Run, Compare, Analyse, Sweep, Tune, Train]),
        ];
        match limited.iter().find(|(_, is_given, commands)| *is_given && !commands.contains(&command)) {
            Some(&(key, _, commands)) => {
                let commands = commands.iter().map(|it| it.name()).collect::<Vec<_>>().join(" or ");
                Err(bad_input!(setting(key), " is for {commands}, not for {command}"))
            }
            None => Ok(()),
        }
    }

    fn players(&self, command: Command) -> Vec<String> {
        if command == Command::Train && self.strategies.is_none() {
            return vec![PUPIL.to_owned()];
        }
        let against = (command == Command::Analyse).then(|| self.against.as_deref().unwrap_or("density"));
        self.strategies.iter().flatten().cloned().chain(against.map(String::from)).collect()
    }

    fn mode(&self, command: Command, recorded: &mut Recorded) -> Result<Mode, Error> {
        let extras = SoloExtras {
            luck_adjusted: self.luck_adjusted.unwrap_or(command.adjusts_luck()),
            per_shot: self.per_shot.unwrap_or_default(),
        };
        Ok(match command {
            Command::Compare => Mode::Compare { extras, margin: self.margin_or(MARGIN, "margin")? },
            Command::Analyse => {
                Mode::Analyse { extras, trusts_handovers: recorded.trusts_handovers == Some(true) }
            }
            Command::Tournament => Mode::Tournament(Contest {
                margin_elo: self.margin_or(MARGIN_ELO, "margin_elo")?,
                dealing: self.dealing,
                gauntlet: self.gauntlet.unwrap_or_default(),
                redealt: recorded.redealt.take().unwrap_or_default(),
                newcomers: recorded.newcomers.take().unwrap_or_default(),
                disqualified: recorded.disqualified.take().unwrap_or_default(),
                standard_errors: recorded.standard_errors.take().unwrap_or_default(),
            }),
            Command::Run | Command::Sweep | Command::Tune | Command::Exploit | Command::Train => {
                Mode::Run(extras)
            }
        })
    }

    /// The margin of the sequential test, if there is one. `key` is the command's name for it.
    fn margin_or(&self, usual: f64, key: &'static str) -> Result<Option<f64>, Error> {
        match (self.until_decided, self.margin.or(self.margin_elo)) {
            (Some(true), margin) => Ok(Some(margin.unwrap_or(usual))),
            (_, Some(_)) => Err(bad_input!(setting(key), " needs ", switch("until_decided"))),
            (_, None) => Ok(None),
        }
    }

    /// The rules that a sweep starts from must be valid too.
    fn advise_on_rules(&self, error: Error) -> Error {
        match self.vary.iter().flatten().any(|vary| ["board", "fleet"].contains(&&*vary.key())) {
            true => bad_input!(
                error.message(),
                "\nif that setting suits only the varied values, give it as a key too: ",
                set("vary", "board=4x4"),
                " or ",
                set("vary", "fleet=12,3;")
            ),
            false => error,
        }
    }
}
