//! How fleets and seeds reach the games, so that no player can know them beforehand.

use std::{fmt, str::FromStr};

use gunnery_engine::Shuffle;
use gunnery_strategies::Order;

use super::Experiment;
use crate::{Error, input::FilePlacement};

/// Which pairings of a tournament have fleets and seeds of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dealing {
    /// None. Every pairing meets the same ones, each twice, which is precise and fast among players that forget.
    Shared,
    /// All. Each game of each pairing has its own, keyed by the players' names.
    Fresh,
    /// Those with a bot, which could remember what it has seen.
    FreshForBots,
}

impl FromStr for Dealing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |dealing: &Self| dealing.to_string().eq_ignore_ascii_case(text.trim());
        let found = [Self::Shared, Self::Fresh, Self::FreshForBots].into_iter().find(is_named);
        found.ok_or("the dealing is shared, fresh or fresh-for-bots")
    }
}

impl fmt::Display for Dealing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Shared => "shared",
            Self::Fresh => "fresh",
            Self::FreshForBots => "fresh-for-bots",
        })
    }
}

/// A seed that nobody can foresee.
pub(crate) fn secret_seed() -> Result<u64, Error> {
    getrandom::u64().map_err(|error| Error::failed(format!("cannot draw a seed: {error}")))
}

impl Experiment {
    /// Draws a seed that no entrant can have practised on. A folder stores it, and resuming takes it from there.
    pub(crate) fn draw_secret_seed(&mut self) -> Result<(), Error> {
        self.seed = secret_seed()?;
        self.seed_is_secret = true;
        Ok(())
    }

    /// Gives some players' pairings new fleets, since a bot has seen the old ones. A seed that was given keeps its games.
    pub(crate) fn deal_anew(&mut self, labels: &[String]) {
        let is_secret = self.seed_is_secret;
        if let Some(contest) =
            self.contest_mut().filter(|it| is_secret && it.dealing != Some(Dealing::Shared))
        {
            labels.iter().for_each(|label| *contest.redealt.entry(label.clone()).or_default() += 1);
        }
    }

    /// A tournament's dealing, if it names one.
    pub fn dealing(&self) -> Option<Dealing> {
        self.contest()?.dealing
    }

    /// Every placement that is named, with its options.
    pub(crate) fn placements(&self) -> impl Iterator<Item = &str> {
        let own = self.players.iter().filter_map(|player| Some(player.split_once('@')?.1));
        own.chain([self.placement.as_str()])
    }

    /// How a file's fleets are taken where its placement does not say.
    pub(crate) fn usual_order(&self) -> Order {
        // A test that stops early would see only the top of the file, and a duel's two sides the same fleet.
        let shuffles = self.margin().is_some() || self.is_tournament();
        self.order.unwrap_or(if shuffles { Order::Shuffled } else { Order::File })
    }

    /// Whether a file's fleets take part that leave their order to the experiment.
    pub(crate) fn leaves_order_open(&self) -> bool {
        self.files().any(|file| file.order.is_none())
    }

    /// Whether no file is taken from its top.
    pub(crate) fn shuffles_every_file(&self) -> bool {
        self.files().all(|file| file.order.unwrap_or(self.usual_order()) == Order::Shuffled)
    }

    fn files(&self) -> impl Iterator<Item = FilePlacement> {
        self.placements().filter_map(|text| FilePlacement::parse(text).ok()?)
    }

    /// The order that the placement of solo games names.
    pub(crate) fn named_order(&self) -> Option<Order> {
        FilePlacement::parse(&self.placement).ok()??.order
    }

    /// How solo games meet the lines of their file, if that is shuffled.
    pub(crate) fn shuffle(&self) -> Option<Shuffle> {
        let lines = self.fleets.values().next()?.len() as u64;
        let order = self.named_order().unwrap_or(self.usual_order());
        (order == Order::Shuffled && lines > 0).then(|| Shuffle::new(self.seed, 0, lines))
    }

    /// Takes from stored settings what these leave open, so that the command which made a folder goes on with it.
    pub(crate) fn adopt_dealing(&mut self, stored: &Self) {
        if self.seed_is_secret {
            self.seed = stored.seed;
        }
        self.order = self.order.or(stored.order.filter(|_| !stored.fleets.is_empty()));
        // Games without a bot are the same either way, and a bot that joins them late is dealt afresh.
        let had_bots = !stored.bots.is_empty() || stored.players == self.players;
        let Some((own, stored)) = self.contest_mut().zip(stored.contest()) else { return };
        if own.dealing == Some(Dealing::FreshForBots) && stored.dealing == Some(Dealing::Shared) && had_bots {
            own.dealing = stored.dealing;
        }
        for (label, &times) in &stored.redealt {
            let own = own.redealt.entry(label.clone()).or_default();
            *own = times.max(*own);
        }
    }
}
