//! The values that an experiment may have.

use super::{Experiment, Mode};
use crate::{
    Error, Message,
    message::{set, setting, switch},
};

impl Experiment {
    /// Tallies are safe up to here: a sum of turns is then under 2^53, and a sum of squares under 2^127.
    pub const MAX_GAMES: u64 = 10_u64.pow(13);
    /// A match is played on one thread and held in memory.
    const MAX_MATCH_LENGTH: u64 = 100_000;
    const MAX_PLAYERS: u64 = 64;
    pub(crate) const MAX_THREADS: u64 = 1024;

    /// Why the luck cannot be taken out of these games, if it cannot.
    pub fn why_luck_is_invalid(&self) -> Option<String> {
        if self.is_tournament() {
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
    pub(crate) fn check_luck(&self) -> Result<(), Error> {
        self.why_luck_is_invalid().map_or(Ok(()), |why| Err(Self::luck_refusal(&why)))
    }

    pub(crate) fn luck_refusal(why: &str) -> Error {
        bad_input!(switch("luck_adjusted"), " is not valid here: {why}; leave it out")
    }

    /// Refuses values that are out of range, or that do not go together.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let players = self.players.len() as u64;
        match self.mode {
            Mode::Run(_) => within("the number of strategies", players, 1, Self::MAX_PLAYERS),
            Mode::Compare { .. } => {
                within("the number of strategies to compare", players, 2, Self::MAX_PLAYERS)
            }
            Mode::Tournament(_) => within("the number of players", players, 2, Self::MAX_PLAYERS),
            Mode::Analyse { .. } if players == 2 => Ok(()),
            Mode::Analyse { .. } => {
                Err(bad_input!("analyse takes one strategy, and another as ", setting("against")))
            }
        }?;
        within(setting("games"), self.games, 1, Self::MAX_GAMES)?;
        within(setting("match_length"), self.match_length, 1, Self::MAX_MATCH_LENGTH)?;
        within(setting("threads"), self.resources.threads.unwrap_or(1) as u64, 1, Self::MAX_THREADS)?;
        match self.mode {
            Mode::Analyse { .. } if self.forfeit => Err(bad_input!(
                "analyse cannot say where the shots of a forfeited game went: leave out ",
                set("on_fault", "forfeit")
            )),
            Mode::Run(extras) | Mode::Compare { extras, .. } if extras.luck_adjusted => self.check_luck(),
            _ => Ok(()),
        }?;
        if self.seed_is_secret && self.is_part() {
            return Err(bad_input!(
                setting("shard"),
                " with ",
                setting("entrants"),
                " needs ",
                setting("seed"),
                ", since every shard must have the same one: choose a large random number, and keep it from the entrants"
            ));
        }
        self.margin().map_or(Ok(()), |margin| self.check_margin(margin))
    }

    fn check_margin(&self, margin: f64) -> Result<(), Error> {
        let (key, unit) = if self.is_tournament() { ("margin_elo", "Elo") } else { ("margin", "shots") };
        if self.is_part() {
            Err(bad_input!(
                switch("until_decided"),
                " cannot be sharded, since no shard sees the verdict: give ",
                setting("games"),
                " instead"
            ))
        } else if margin.is_finite() && margin >= 0.0 {
            Ok(())
        } else {
            Err(bad_input!(setting(key), " must be 0 or more {unit}, not {margin}"))
        }
    }
}

pub(crate) fn within(what: impl Into<Message>, value: u64, least: u64, most: u64) -> Result<(), Error> {
    match (least..=most).contains(&value) {
        true => Ok(()),
        false => Err(bad_input!(what, " must be from {least} to {most}, not {value}")),
    }
}
