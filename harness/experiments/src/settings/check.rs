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
