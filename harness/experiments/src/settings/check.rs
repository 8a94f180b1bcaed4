//! The limits of the settings.

use super::{Experiment, Mode};
use crate::Error;

impl Experiment {
    /// Tallies are safe up to here: a sum of turns is then under 2^53, and a sum of squares under 2^127.
    pub const MAX_GAMES: u64 = 10_u64.pow(13);
    /// A match is played on one thread and held in memory.
    const MAX_MATCH_LENGTH: u64 = 100_000;
    const MAX_PLAYERS: usize = 64;
    const MAX_THREADS: usize = 1024;

    /// Why the luck cannot be taken out of these games, if it cannot.
    pub fn why_luck_is_invalid(&self) -> Option<String> {
        if self.mode == Mode::Tournament {
            Some("it adjusts the shots of solo games, and a tournament counts wins".to_owned())
        } else if !self.placement.trim().trim_end_matches(':').eq_ignore_ascii_case("uniform") {
            Some(format!(
                "luck is known only for uniform fleets, and the placement is {}",
                self.placement_label()
            ))
        } else {
            self.forfeit.then(|| {
                "a forfeited game is scored without its shots, which would bias the figure".to_owned()
            })
        }
    }

    /// Refuses games whose luck cannot be taken out.
    ///
    /// # Errors
    /// [`Error::BadInput`], with the reason.
    pub fn check_luck(&self) -> Result<(), Error> {
        let refusal = |why| Error::input(format!("--luck-adjusted is not valid here: {why}; leave it out"));
        self.why_luck_is_invalid().map(refusal).map_or(Ok(()), Err)
    }

    /// Refuses settings that are out of range, or that do not go together.
    ///
    /// # Errors
    /// [`Error::BadInput`], which names the setting.
    pub fn check(&self) -> Result<(), Error> {
        let Self { mode, games, match_length, margin, .. } = *self;
        let within = |setting: &str, value: u64, least: u64, most: u64| match (least..=most).contains(&value)
        {
            true => Ok(()),
            false => Err(Error::input(format!("{setting} must be from {least} to {most}, not {value}"))),
        };
        let (players, fewest, most) = match mode {
            Mode::Run => ("the number of strategies", 1, Self::MAX_PLAYERS),
            Mode::Compare => ("the number of strategies to compare", 2, Self::MAX_PLAYERS),
            Mode::Tournament => ("the number of players", 2, Self::MAX_PLAYERS),
            Mode::Analyse => ("the number of strategies, with the one to hold it against,", 2, 2),
        };
        within(players, self.players.len() as u64, fewest, most as u64)?;
        within("--games", games, 1, Self::MAX_GAMES)?;
        within("--match-length", match_length, 1, Self::MAX_MATCH_LENGTH)?;
        within("--threads", self.threads.unwrap_or(1) as u64, 1, Self::MAX_THREADS as u64)?;
        if self.luck_adjusted && mode != Mode::Analyse {
            self.check_luck()?;
        }
        let refusal = match margin {
            _ if self.gauntlet && mode != Mode::Tournament => {
                format!("gauntlet is for tournament, not for {mode}")
            }
            _ if self.dealing.is_some() && mode != Mode::Tournament => {
                format!("--dealing is for tournament, not for {mode}")
            }
            _ if self.seed_is_secret && self.is_part() => {
                "--shard with --entrants needs --seed, since every shard must have the same one: \
                 choose a large random number, and keep it from the entrants"
                    .into()
            }
            _ if self.per_shot && mode == Mode::Tournament => {
                "--per-shot is for solo games, not for tournament".into()
            }
            _ if self.forfeit && mode == Mode::Analyse => {
                "analyse cannot say where the shots of a forfeited game went: leave out --on-fault forfeit"
                    .into()
            }
            Some(_) if ![Mode::Compare, Mode::Tournament].contains(&mode) => {
                format!("--until-decided is for compare and tournament, not for {mode}")
            }
            Some(_) if self.is_part() => {
                "--until-decided cannot be sharded, since no shard sees the verdict: give --games instead"
                    .into()
            }
            Some(margin) if !(margin.is_finite() && margin >= 0.0) => {
                let (flag, unit) =
                    if mode == Mode::Tournament { ("--margin-elo", "Elo") } else { ("--margin", "shots") };
                format!("{flag} must be 0 or more {unit}, not {margin}")
            }
            _ => return Ok(()),
        };
        Err(Error::input(refusal))
    }
}
