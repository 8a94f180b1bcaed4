//! The flags of the commands that play games into a result folder.

use std::{path::PathBuf, time::Duration};

use gunnery_experiments::{
    Command, Error, OnFault, Request, Session, Settings, Shard, parse_count, parse_seconds, parse_time,
};

use super::{bots::BotArgs, games::GameArgs, rules::RulesArgs, speed::SpeedArgs};
use crate::output::Format;

/// One of those commands, as it was typed.
pub(crate) struct Call {
    pub(crate) request: Request,
    pub(crate) output: OutputArgs,
}

// The flags that they all have.
#[derive(clap::Args)]
pub(crate) struct StudyArgs {
    /// Games for each strategy or pairing: 5000, 250k, 1M, 1e6 [default: 1M for run, 100k for compare, 10k for tournament, 2000 for analyse]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    games: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
    /// What a panic, an illegal shot or a broken bot does: stop ends the run, and forfeit scores a lost duel or a solo game of the whole board [default: stop]
    #[arg(long, value_name = "ACTION")]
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
    output: OutputArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    bots: BotArgs,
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
        let session = self.replaced.iter().fold(session, Session::replace);
        self.out.iter().fold(session.default_out(), Session::out)
    }
}

#[derive(clap::Args)]
pub(crate) struct LuckArgs {
    /// Add figures with the luck taken out, which need far fewer games [default: on for analyse, tune and train]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true, help_heading = None)]
    pub(crate) luck_adjusted: Option<bool>,
}

// The flags of the commands that play one experiment of solo games.
#[derive(clap::Args)]
pub(crate) struct SoloArgs {
    #[command(flatten)]
    luck: LuckArgs,
    /// Also write shots.csv, with a row for each shot
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true, help_heading = "Output")]
    per_shot: Option<bool>,
}

impl SoloArgs {
    pub(crate) fn settings(self) -> Settings {
        Settings { luck_adjusted: self.luck.luck_adjusted, per_shot: self.per_shot, ..Settings::default() }
    }
}

#[derive(clap::Args)]
pub(crate) struct EntrantArgs {
    /// Enter the bot whose bot.toml is in DIR, or each folder there that has one. The bots run with your rights
    #[arg(long, value_name = "DIR", help_heading = "Bots")]
    entrants: Option<PathBuf>,
}

impl EntrantArgs {
    pub(crate) fn added_to(self, mut call: Call) -> Call {
        call.request.entrants = self.entrants;
        call
    }
}

impl StudyArgs {
    /// A command with these flags, its players and the settings of its own flags.
    pub(crate) fn call(self, command: Command, players: Vec<String>, own: Settings) -> Result<Call, Error> {
        let settings = Settings {
            strategies: Some(players).filter(|players| !players.is_empty()),
            games: self.games,
            on_fault: self.on_fault,
            per_game: self.output.per_game,
            shard: self.shard,
            bots: Some(self.bots.commands()?),
            ..self.rules.added_to(self.game.added_to(own))
        };
        let resources = self.speed.resources(self.bots.options.resolve()?);
        let request = Request {
            config: self.config,
            allow_bots: self.allow_bots,
            resources,
            ..Request::new(command, settings)
        };
        Ok(Call { request, output: self.output })
    }
}
