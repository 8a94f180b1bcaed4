//! Grades the shots of played games.

mod show;

use std::path::PathBuf;

use gunnery_experiments::{Error, GamesSource, Review, parse_count, parse_number, parse_seed};
use indicatif::{ProgressBar, ProgressStyle};
pub use show::review_text;

use super::args::{prior::PriorArgs, rules::RulesArgs};
use crate::{
    interrupt,
    output::{self, Format, Printable},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery review --shots E5=miss,A1=miss,C4=hit,J10=miss
  gunnery run density --games 3 --per-shot --out mine && gunnery review mine --out mine
  gunnery replay parity --format json > game.json && gunnery review game.json --format csv")]
pub(super) struct Args {
    /// A shots.csv or its result folder, the JSON of replay, or a file with a game on each line
    #[arg(value_name = "FILE", required_unless_present = "shots", conflicts_with = "shots")]
    file: Option<PathBuf>,
    /// One game's answers, in firing order: B3=miss,C4=hit,C5=sunk:Destroyer
    #[arg(long, value_name = "ANSWERS")]
    shots: Option<String>,
    /// Only this player's games
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only the game with this number, from 0
    #[arg(long, value_name = "N", value_parser = parse_number, allow_negative_numbers = true)]
    game: Option<u64>,
    /// Only the first N games of each player
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    games: Option<u64>,
    /// The largest standard error of a shot's grade. Half of it takes up to four times as long
    #[arg(long, value_name = "SHOTS", default_value_t = Review::STD_ERR, allow_negative_numbers = true)]
    std_err: f64,
    /// Any 64-bit number; the same seed gives the same playouts
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: u64,
    /// Worker threads [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
    /// A folder for review.csv and reviewed.csv
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace those files
    #[arg(long, requires = "out")]
    force: bool,
    /// How to print the review: table shows the shots that mattered, and the others list every shot
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    prior: PriorArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn execute(args: Args) -> Result<(), Error> {
    let Args { file, shots, player, game, games, std_err, seed, threads, out, force, format, prior, rules } =
        args;
    let advice =
        if file.is_some() { ". A result folder or a replay has its own rules, and needs none" } else { "" };
    let source = file.map_or_else(|| GamesSource::Shots(shots.into_iter().collect()), GamesSource::File);
    let rules = rules.are_given().then(|| rules.resolve()).transpose();
    let rules = rules.map_err(|error| Error::BadInput(error.message() + advice.into()))?;
    let review =
        Review { source, rules, prior: prior.prior, player, game, games, std_err, seed, threads, out, force };

    let style = ProgressStyle::with_template("{bar:20} {pos} of {len} graded, {elapsed}");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let reviewed = review.run(|progress| {
        // Until the games are read, Ctrl-C loses nothing.
        interrupt::catch();
        bar.set_length(progress.total as u64);
        bar.set_position(progress.volleys as u64);
        !interrupt::requested()
    });
    bar.finish_and_clear();
    let reviewed = reviewed?;
    match format {
        _ if reviewed.games.is_empty() => {}
        Format::Table => output::print(show::drawing(&reviewed))?,
        format => reviewed.tables()[0].1.print(format)?,
    }
    reviewed.caveats().into_iter().for_each(output::note);
    if reviewed.is_finished() { Ok(()) } else { Err(Error::Interrupted) }
}
