//! An experiment in words: labels for tables, and the command that shows one of its games.

use std::path::Path;

use super::Experiment;
use crate::{BotOptions, Dealing, input::rules_flags, shell_line};

impl Experiment {
    /// Each player's name in tables and files. In a tournament the second `random` is `random#2`.
    pub fn labels(&self) -> Vec<String> {
        let names: Vec<_> = self.players.iter().map(|player| without_folders(player)).collect();
        let label = |(position, name): (usize, &String)| {
            let earlier = names[..position].iter().filter(|&other| other == name).count();
            if self.is_tournament() && earlier > 0 { format!("{name}#{}", earlier + 1) } else { name.clone() }
        };
        names.iter().enumerate().map(label).collect()
    }

    /// The placement's name in tables and files.
    pub fn placement_label(&self) -> String {
        without_folders(&self.placement)
    }

    /// Whether a strategy or placement, with or without options, is one of the bots.
    pub fn is_bot(&self, text: &str) -> bool {
        let name = text.split(':').next().unwrap_or(text).trim();
        self.bots.keys().any(|bot| bot.eq_ignore_ascii_case(name))
    }

    /// Whether a strategy or placement of this name takes part.
    pub(crate) fn names(&self, name: &str) -> bool {
        let halves = self.players.iter().flat_map(|player| player.splitn(2, '@')).chain([&*self.placement]);
        halves
            .filter_map(|half| half.split(':').next())
            .any(|own| own.trim().eq_ignore_ascii_case(name.trim()))
    }

    /// The command that shows one game of some players, given by their labels or names.
    ///
    /// `folder` holds these settings, which flags cannot always give.
    /// Where they cannot and there is no folder, there is no command.
    pub fn replay_command(&self, players: &[String], game: u64, folder: Option<&Path>) -> Option<String> {
        let labels = self.labels();
        let name = |player: &String| {
            labels.iter().position(|it| it == player).map_or(player, |at| &self.players[at]).clone()
        };
        // Fresh dealing goes by labels, and a file may have changed or gone.
        let needs_folder = self.dealing().is_some() && players.iter().any(|label| label.contains('#'))
            || !self.entrants.is_empty()
            || !self.fleets.is_empty()
            || !self.attachments.is_empty();
        let (mut players, mut flags) = match rules_flags(&self.rules).filter(|_| !needs_folder) {
            Some(rules) => (players.iter().map(name).collect(), [rules, self.game_flags()].concat()),
            None => {
                let allowed = (!self.bots.is_empty()).then(|| "--allow-bots".to_owned());
                (players.to_vec(), flag("--from", folder?.display()).into_iter().chain(allowed).collect())
            }
        };
        flags.splice(..0, flag("--game", game));
        flags.extend(self.time_flags());
        // An entrant's name may look like a flag.
        if players.iter().any(|player| player.starts_with('-')) {
            flags.push("--".to_owned());
            std::mem::swap(&mut players, &mut flags);
        }
        Some(format!("gunnery replay {}", shell_line(players.into_iter().chain(flags))))
    }

    /// The bots' time limits, where they are not the usual ones.
    fn time_flags(&self) -> Vec<String> {
        let limits = |it: &BotOptions| {
            [("--move-timeout", it.move_timeout), ("--greeting-timeout", it.greeting_timeout)]
        };
        let own = limits(&self.resources.bots)
            .into_iter()
            .filter(|it| !limits(&BotOptions::default()).contains(it));
        own.flat_map(|(name, time)| flag(name, time.as_secs_f64())).collect()
    }

    /// The flags, other than the rules, on which a single game depends.
    pub(crate) fn game_flags(&self) -> Vec<String> {
        let mut flags = vec![flag("--seed", self.seed)];
        flags.extend((self.placement != "uniform").then(|| flag("--placement", &self.placement)));
        flags.extend((self.match_length > 1).then(|| flag("--match-length", self.match_length)));
        flags
            .extend(self.dealing().filter(|&it| it != Dealing::FreshForBots).map(|it| flag("--dealing", it)));
        flags.extend(self.bots.iter().map(|(name, command)| flag("--bot", format!("{name}={command}"))));
        flags.concat()
    }
}

fn flag(name: &str, value: impl ToString) -> [String; 2] {
    [name.to_owned(), value.to_string()]
}

/// Result files hold no path, so `file:path=/data/fleets.csv` is shown as `file:path=fleets.csv`.
pub(crate) fn without_folders(name: &str) -> String {
    match name.split_once("path=") {
        Some((before, path)) => format!("{before}path={}", path.rsplit(['/', '\\']).next().unwrap_or(path)),
        None => name.to_owned(),
    }
}
