use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::Duration,
};

use gunnery_strategies::Registry;

use super::{bots::BotArgs, games::GameArgs, rules::RulesArgs, speed::SpeedArgs};
use crate::{
    Error,
    experiment::{Experiment, Mode, Plan, Shard, shell_line},
    input,
    output::Format,
    store::Manifest,
};

/// The flags that `run`, `compare` and `tournament` share.
#[derive(clap::Args)]
pub(crate) struct ExperimentArgs {
    /// Games for each strategy or pairing: 5000, 250k, 1M, 1e6 [default: 1M for run, 100k for compare, 10k for tournament]
    #[arg(long, value_name = "N", value_parser = input::parse_count, allow_negative_numbers = true)]
    games: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
    /// What a panic, an illegal shot or a broken bot does [default: stop]
    #[arg(long, value_enum, value_name = "ACTION", ignore_case = true)]
    on_fault: Option<OnFault>,
    /// Take settings from a run.toml, or from a shorter file like it; flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Let the --config file start the bots that it names
    #[arg(long)]
    allow_bots: bool,
    /// Play only part K of N, from 1; `merge` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    speed: SpeedArgs,
}

/// Where an experiment's results go.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    /// The result folder; the same command resumes it [default: under results/runs/, named from the settings]
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
    /// Use a folder that holds a finished or different run, or other files; only gunnery's own files are replaced
    #[arg(long)]
    pub(crate) force: bool,
    /// Also write games.csv, with a row for each game
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true)]
    per_game: Option<bool>,
    /// How the result is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(crate) format: Format,
    /// Check the settings and print their run.toml; play and write nothing
    #[arg(long)]
    pub(crate) dry_run: bool,
    /// The time between checkpoints
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = parse_seconds)]
    pub(crate) checkpoint_every: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum OnFault {
    /// End the run, with the command that shows the game
    Stop,
    /// Score a lost duel, or a solo game of the whole board, and count it
    Forfeit,
}

impl ExperimentArgs {
    /// The settings: the defaults, then the `--config` file, then the flags.
    pub(crate) fn resolve(&self, mode: Mode, players: Vec<String>) -> Result<Experiment, Error> {
        let mut base = match &self.config {
            Some(path) => Manifest::for_command(path, mode)?.experiment,
            None => Experiment::new(mode, Vec::<String>::new()),
        };
        // A file of fleets that the command line names is read from the disk.
        base.fleets
            .retain(|path, _| !players.iter().chain(&self.game.placement).any(|text| text.contains(path)));
        let experiment = Experiment {
            rules: self.rules.resolve_over(base.rules)?,
            players: if players.is_empty() { base.players } else { players },
            games: self.games.unwrap_or(base.games),
            forfeit: self.on_fault.map_or(base.forfeit, |action| action == OnFault::Forfeit),
            per_game: self.output.per_game.unwrap_or(base.per_game),
            shard: self.shard.or(base.shard),
            ..base
        };
        Ok(self.speed.apply(self.game.apply(experiment)))
    }

    /// Builds the players, bots included.
    pub(crate) fn plan(&self, experiment: Experiment, registry: Registry) -> Result<Plan, Error> {
        let file = self.config.as_deref().unwrap_or(Path::new(""));
        plan_with_bots(experiment, registry, &self.bots, (!self.allow_bots).then_some(file))
    }
}

/// Builds the players of an experiment whose own bots come from a file, and adds the bots of the command line.
/// If the file is `distrusted`, a bot that only it names is refused.
pub(crate) fn plan_with_bots(
    mut experiment: Experiment,
    registry: Registry,
    bots: &BotArgs,
    distrusted: Option<&Path>,
) -> Result<Plan, Error> {
    let given = bots.commands();
    let is_given = |name: &str| given.keys().any(|given| given.eq_ignore_ascii_case(name));
    let stored = experiment.bots.iter().filter(|(name, _)| !is_given(name) && experiment.names(name));
    let stored: BTreeMap<_, _> = stored.map(|(name, command)| (name.clone(), command.clone())).collect();
    if let Some(file) = distrusted.filter(|_| !stored.is_empty()) {
        let flags =
            stored.iter().flat_map(|(name, command)| ["--bot".to_owned(), format!("{name}={command}")]);
        return Err(Error::input(format!(
            "{file:?} would start programs with your rights: {}\nif you trust them, pass --allow-bots",
            shell_line(flags)
        )));
    }
    let registry = bots.register_with(registry, &stored)?;
    experiment.bots = stored.into_iter().chain(given).collect();
    let mut plan = Plan::new(&experiment, &registry)?;
    plan.cancel = crate::interrupt::token();
    Ok(plan)
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "give a number of seconds, such as 3 or 0.5".to_owned())
}
