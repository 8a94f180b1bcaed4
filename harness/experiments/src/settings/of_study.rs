//! From a study back to settings that ask for it, and to the command line that gives them.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use super::{Bots, Command, OnFault, Recorded, RulesSource, Settings};
use crate::{Mode, Procedure, Study, input::rules_flags, shell_line};

impl Study {
    /// Every setting that has a value worth stating, with the rules in full.
    pub(crate) fn settings(&self) -> (Settings, Recorded) {
        let (experiment, command) = (&self.experiment, self.command());
        let (contest, extras) = (experiment.contest().cloned().unwrap_or_default(), experiment.extras());
        let settings = Settings {
            strategies: Some(experiment.players.clone()),
            vary: Some(self.varied().to_vec()).filter(|vary| !vary.is_empty()),
            start: if let Procedure::Train(start) = self.procedure { Some(start) } else { None },
            placement: Some(experiment.placement.clone()),
            games: Some(experiment.games),
            seed: Some(experiment.seed),
            dealing: contest.dealing,
            order: experiment.order.filter(|_| !experiment.fleets.is_empty()),
            match_length: Some(experiment.match_length),
            on_fault: Some(if experiment.forfeit { OnFault::Forfeit } else { OnFault::Stop }),
            per_game: Some(experiment.per_game),
            per_shot: extras.per_shot.then_some(true),
            luck_adjusted: (extras.luck_adjusted || command.adjusts_luck()).then_some(extras.luck_adjusted),
            until_decided: Some(experiment.margin().is_some())
                .filter(|&is_on| is_on || command == Command::Compare),
            margin: experiment.margin().filter(|_| command == Command::Compare),
            margin_elo: contest.margin_elo,
            gauntlet: contest.gauntlet.then_some(true),
            shard: experiment.shard,
            rules: Some(RulesSource::Given(experiment.rules.clone())),
            bots: unless_empty(experiment.bots.clone()).map(Bots),
            ..Settings::default()
        };
        let grid =
            if let Procedure::Sweep(grid) = &self.procedure { grid.clone() } else { Default::default() };
        let recorded = Recorded {
            trusts_handovers: matches!(experiment.mode, Mode::Analyse { trusts_handovers: true, .. })
                .then_some(true),
            newcomers: Some(contest.newcomers).filter(|names| !names.is_empty()),
            shadowed: Some(experiment.shadowed.clone()).filter(|names| !names.is_empty()),
            lacking: unless_empty(grid.lacking),
            rule_files: unless_empty(grid.rule_files),
            entrants: unless_empty(experiment.entrants.clone()),
            disqualified: unless_empty(contest.disqualified),
            standard_errors: unless_empty(contest.standard_errors),
            redealt: unless_empty(contest.redealt),
            attachments: Some(experiment.attachments.to_vec()).filter(|all| !all.is_empty()),
            fleets: Arc::clone(&experiment.fleets),
        };
        (settings, recorded)
    }

    /// The shell command that plays it. `manifest` is its `run.toml`, for what flags cannot say.
    pub fn command_line(&self, manifest: &Path) -> String {
        let from_file = || {
            let allowed = (!self.experiment.bots.is_empty()).then(|| "--allow-bots".to_owned());
            ["--config".to_owned(), manifest.display().to_string()].into_iter().chain(allowed).collect()
        };
        let start = ["gunnery".to_owned(), self.command().to_string()];
        shell_line(start.into_iter().chain(self.arguments().unwrap_or_else(from_file)))
    }

    /// Whether [`Self::command_line`] names the settings file.
    pub fn needs_settings_file(&self) -> bool {
        self.arguments().is_none()
    }

    /// The players and the flags, unless it has files that only its folder is sure to keep.
    fn arguments(&self) -> Option<Vec<String>> {
        let (experiment, (settings, recorded)) = (&self.experiment, self.settings());
        let has_files = !recorded.fleets.is_empty() || recorded.attachments.is_some();
        if has_files
            || recorded.shadowed.is_some()
            || recorded.entrants.is_some()
            || recorded.rule_files.is_some()
        {
            return None;
        }
        let mut words =
            if self.command() == Command::Train { Vec::new() } else { experiment.players.clone() };
        if self.command() == Command::Analyse {
            words.insert(words.len() - 1, "--against".to_owned());
        }
        let flag = |name: &str, value: String| [format!("--{name}"), value];
        let switch = |name: &str, value: Option<bool>| (value == Some(true)).then(|| format!("--{name}"));
        words.extend(rules_flags(&experiment.rules)?);
        words.extend(flag("games", experiment.games.to_string()));
        words.extend(settings.start.iter().flat_map(|start| flag("start", start.to_string())));
        words.extend(experiment.game_flags());
        words.extend(
            experiment.forfeit.then(|| flag("on-fault", OnFault::Forfeit.to_string())).into_iter().flatten(),
        );
        words.extend(switch("until-decided", settings.until_decided));
        words.extend(settings.margin.iter().flat_map(|margin| flag("margin", margin.to_string())));
        words.extend(settings.margin_elo.iter().flat_map(|margin| flag("margin-elo", margin.to_string())));
        words.extend(switch("gauntlet", settings.gauntlet));
        words.extend(switch("per-game", settings.per_game));
        words.extend(switch("per-shot", settings.per_shot));
        let unusual_luck = settings.luck_adjusted.filter(|&wanted| wanted != self.command().adjusts_luck());
        words.extend(unusual_luck.map(|wanted| format!("--luck-adjusted={wanted}")));
        words.extend(self.varied().iter().flat_map(|vary| flag("vary", vary.to_string())));
        Some(words)
    }
}

fn unless_empty<T>(table: BTreeMap<String, T>) -> Option<BTreeMap<String, T>> {
    (!table.is_empty()).then_some(table)
}
