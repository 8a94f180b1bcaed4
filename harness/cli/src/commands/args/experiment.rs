use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use gunnery_strategies::Registry;

use super::{
    bots::{BotArgs, parse_time},
    entrants::EntrantArgs,
    games::GameArgs,
    rules::RulesArgs,
    speed::SpeedArgs,
};
use crate::{
    Error, Experiment, Mode, Plan, Session, Shard, Study, StudyKind, StudyPlan, Vary, input, output::Format,
    store::Manifest,
};

// The flags that `run`, `compare` and `tournament` share.
#[derive(clap::Args)]
pub(crate) struct ExperimentArgs {
    /// Games for each strategy or pairing: 5000, 250k, 1M, 1e6 [default: 1M for run, 100k for compare, 10k for tournament, 2000 for analyse]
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
    pub(crate) bots: BotArgs,
    #[command(flatten)]
    speed: SpeedArgs,
}

// Where an experiment's results go.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    /// The result folder; the same command resumes it [default: under results/runs/, named from the settings]
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
    /// Use a folder that holds a finished or different run, or other files; only gunnery's own files are replaced
    #[arg(long)]
    pub(crate) force: bool,
    /// Go on from saved games although a bot or plug-in seems to have changed
    #[arg(long)]
    pub(crate) same_players: bool,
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
    /// Stop by this time, such as 90s, 10m or 2h, and print the figures so far; the same command goes on
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub(crate) max_time: Option<Duration>,
    /// The time between checkpoints
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = parse_seconds)]
    pub(crate) checkpoint_every: Duration,
    /// The players of a tournament whose saved games are to be played again.
    #[arg(skip)]
    pub(crate) replaced: Vec<String>,
}

impl OutputArgs {
    /// Has a session save as the flags say.
    pub(crate) fn apply<'a>(&self, session: Session<'a>) -> Session<'a> {
        let session =
            session.force(self.force).same_players(self.same_players).checkpoint_every(self.checkpoint_every);
        let session = self.max_time.into_iter().fold(session, Session::max_time);
        let session = self.replaced.iter().fold(session, Session::replace);
        self.out.iter().fold(session, Session::out)
    }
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
        let experiment = match &self.config {
            Some(path) => Manifest::for_command(path, mode)?.experiment,
            None => Experiment::new(mode, Vec::<String>::new()),
        };
        self.resolve_over(experiment, players)
    }

    /// The same for a study. Each key of `vary` takes the place of the file's.
    pub(crate) fn resolve_study(
        &self,
        kind: StudyKind,
        players: Vec<String>,
        vary: Vec<Vary>,
    ) -> Result<Study, Error> {
        let mut study =
            self.config.as_deref().map_or(Ok(Study::new(kind)), |path| Study::from_config(path, kind))?;
        let varies_rules = vary.iter().any(|vary| ["board", "fleet"].contains(&&*vary.key()));
        study.experiment = self.resolve_over(study.experiment, players).map_err(|error| match varies_rules {
            true => Error::input(format!(
                "{error}\nif that flag suits only the varied values, give it as a key too: --vary board=4x4 or --vary 'fleet=12,3;'"
            )),
            false => error,
        })?;
        for (position, own) in vary.iter().enumerate() {
            if vary[..position].iter().any(|earlier| earlier.key() == own.key()) {
                return Err(Error::input(format!(
                    "--vary {} is given twice: list all its values once",
                    own.key()
                )));
            }
            Arc::make_mut(&mut study.experiment.fleets).retain(|path, _| !own.to_string().contains(path));
        }
        Ok(vary.into_iter().fold(study, Study::vary))
    }

    fn resolve_over(&self, mut experiment: Experiment, players: Vec<String>) -> Result<Experiment, Error> {
        // A file of fleets that the command line names is read from the disk.
        let is_typed =
            |path: &String| players.iter().chain(&self.game.placement).any(|text| text.contains(path));
        Arc::make_mut(&mut experiment.fleets).retain(|path, _| !is_typed(path));
        experiment.rules = self.rules.resolve_over(experiment.rules)?;
        if !players.is_empty() {
            experiment.players = players;
        }
        experiment.games = self.games.unwrap_or(experiment.games);
        experiment.forfeit = self.on_fault.map_or(experiment.forfeit, |action| action == OnFault::Forfeit);
        experiment.per_game = self.output.per_game.unwrap_or(experiment.per_game);
        experiment.shard = self.shard.or(experiment.shard);
        Ok(self.speed.apply(self.game.apply(experiment)))
    }

    /// Builds the players, bots included.
    pub(crate) fn plan(&self, experiment: Experiment, registry: Registry) -> Result<Plan, Error> {
        Plan::new(&self.bots.apply(experiment, self.distrusted())?, &registry)
    }

    /// The same with any entrants, from whom the seed is kept unless one is given.
    pub(crate) fn plan_with(
        &self,
        EntrantArgs { entrants }: &EntrantArgs,
        experiment: Experiment,
        registry: Registry,
    ) -> Result<Plan, Error> {
        let Some(folder) = entrants else { return self.plan(experiment, registry) };
        let config =
            self.config.as_deref().map(|path| Manifest::for_command(path, experiment.mode)).transpose()?;
        let has_seed = self.game.seed.is_some() || config.is_some_and(|config| config.has_seed);
        let experiment = if has_seed { experiment } else { experiment.secret_seed()? };
        Plan::new(
            &self.bots.apply_with_entrants(experiment, self.distrusted(), (folder, &registry))?,
            &registry,
        )
    }

    /// The file whose bots may not start.
    fn distrusted(&self) -> Option<&Path> {
        self.config.as_deref().filter(|_| !self.allow_bots)
    }

    /// Whether neither a flag nor a file can have set the number of games.
    pub(crate) fn leaves_games_open(&self) -> bool {
        self.games.is_none() && self.config.is_none()
    }

    /// Checks a study, bots included.
    pub(crate) fn plan_study(&self, study: Study, registry: Registry) -> Result<StudyPlan, Error> {
        StudyPlan::new(&self.bots.apply_to_study(study, self.distrusted())?, &registry)
    }
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "give a number of seconds, such as 3 or 0.5".to_owned())
}
