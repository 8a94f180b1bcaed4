//! An experiment in words: labels for tables, and the commands that show it again.

use std::{borrow::Cow, path::Path};

use super::{Experiment, Mode};
use crate::{BotOptions, Dealing, input::rules_flags};

/// What starts the line of a fault's message that gives the command for showing it.
pub const REPLAY_LEAD: &str = "to see that game: ";

impl Experiment {
    /// Each player's name in tables and files. In a tournament the second `random` is `random#2`.
    pub fn labels(&self) -> Vec<String> {
        let names: Vec<_> = self.players.iter().map(|player| without_folders(player)).collect();
        let label = |(position, name): (usize, &String)| {
            let earlier = names[..position].iter().filter(|&other| other == name).count();
            match self.mode {
                Mode::Tournament if earlier > 0 => format!("{name}#{}", earlier + 1),
                _ => name.clone(),
            }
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
    pub fn names(&self, name: &str) -> bool {
        let halves = self.players.iter().flat_map(|player| player.splitn(2, '@')).chain([&*self.placement]);
        halves
            .filter_map(|half| half.split(':').next())
            .any(|own| own.trim().eq_ignore_ascii_case(name.trim()))
    }

    pub(crate) fn on_fault(&self) -> &'static str {
        if self.forfeit { "forfeit" } else { "stop" }
    }

    /// The command that plays this experiment. `manifest` is its `run.toml`, for what flags cannot say.
    pub fn command(&self, manifest: &Path) -> String {
        let mut words = vec!["gunnery".to_owned(), self.mode.to_string()];
        match rules_flags(&self.rules).filter(|_| self.fleets.is_empty() && self.entrants.is_empty()) {
            Some(rules) => {
                words.extend(self.players.iter().cloned());
                if self.mode == Mode::Analyse {
                    words.insert(words.len() - 1, "--against".to_owned());
                }
                words.extend(rules);
                words.extend(flag("--games", self.games).into_iter().chain(self.game_flags()));
                words.extend(self.forfeit.then(|| flag("--on-fault", self.on_fault())).into_iter().flatten());
                words.extend(self.margin.map(|_| "--until-decided".to_owned()));
                let margin_flag = if self.mode == Mode::Tournament { "--margin-elo" } else { "--margin" };
                words.extend(self.margin.into_iter().flat_map(|margin| flag(margin_flag, margin)));
                words.extend(self.gauntlet.then(|| "--gauntlet".to_owned()));
                words.extend(self.per_game.then(|| "--per-game".to_owned()));
                words.extend(self.per_shot.then(|| "--per-shot".to_owned()));
                let is_usual = self.luck_adjusted == (self.mode == Mode::Analyse);
                words.extend((!is_usual).then(|| format!("--luck-adjusted={}", self.luck_adjusted)));
            }
            None => {
                words.extend(flag("--config", manifest.display()));
                words.extend((!self.bots.is_empty()).then(|| "--allow-bots".to_owned()));
            }
        }
        shell_line(words)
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
        let needs_folder = self.dealing.is_some() && players.iter().any(|label| label.contains('#'))
            || !self.entrants.is_empty()
            || !self.fleets.is_empty();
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
        let own =
            limits(&self.bot_options).into_iter().filter(|it| !limits(&BotOptions::default()).contains(it));
        own.flat_map(|(name, time)| flag(name, time.as_secs_f64())).collect()
    }

    /// The flags, other than the rules, on which a single game depends.
    fn game_flags(&self) -> Vec<String> {
        let mut flags = vec![flag("--seed", self.seed)];
        flags.extend((self.placement != "uniform").then(|| flag("--placement", &self.placement)));
        flags.extend((self.match_length > 1).then(|| flag("--match-length", self.match_length)));
        flags.extend(self.dealing.filter(|&it| it != Dealing::FreshForBots).map(|it| flag("--dealing", it)));
        flags.extend(self.bots.iter().map(|(name, command)| flag("--bot", format!("{name}={command}"))));
        flags.concat()
    }
}

/// Words as a POSIX shell must be given them.
pub fn shell_line(words: impl IntoIterator<Item = String>) -> String {
    let quote = |word: String| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "+,-./:=@_".contains(c);
        let word = word.replace(char::is_control, " ");
        match !word.is_empty() && word.chars().all(is_plain) {
            true => word,
            false => shlex::try_quote(&word).map(Cow::into_owned).expect("only NUL cannot be quoted"),
        }
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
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
