//! An experiment in words: labels for tables, and the commands that show it again.

use std::{borrow::Cow, path::Path};

use super::{Experiment, Mode};
use crate::{arena::PlayerFault, input::rules_flags};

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

    /// A fault's message, with the `replay` command that shows it.
    pub(crate) fn explain(&self, fault: &PlayerFault, program: &str, manifest: &Path) -> String {
        let Some(game) = fault.game else { return fault.to_string() };
        format!("{fault}\nto see that game: {}", self.replay_command(program, &fault.players, game, manifest))
    }

    /// The command that shows one game of some players. `program` is as it is typed in a shell.
    /// `manifest` is the `run.toml`, for rules that flags cannot say.
    pub fn replay_command(&self, program: &str, players: &[String], game: u64, manifest: &Path) -> String {
        let command = |words| format!("{program} replay {}", shell_line(words));
        let mut words: Vec<_> = players.iter().cloned().chain(flag("--game", game)).collect();
        if !self.entrants.is_empty() {
            // No flag of `replay` starts a bot in its own folder.
            words.extend(flag("--from", manifest.with_file_name("").display()));
            words.push("--allow-bots".to_owned());
            return command(words);
        }
        words.extend(rules_flags(&self.rules).unwrap_or_else(|| flag("--rules", manifest.display()).into()));
        words.extend(self.game_flags());
        command(words)
    }

    /// The flags, other than the rules, on which a single game depends.
    fn game_flags(&self) -> Vec<String> {
        let mut flags = vec![flag("--seed", self.seed)];
        flags.extend((self.placement != "uniform").then(|| flag("--placement", &self.placement)));
        flags.extend((self.match_length > 1).then(|| flag("--match-length", self.match_length)));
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
