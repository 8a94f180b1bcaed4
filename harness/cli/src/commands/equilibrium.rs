use std::{path::PathBuf, time::Duration};

use gunnery_experiments::{
    EquilibriumProgress, EquilibriumSearch, Error, FoundEquilibrium, parse_count, parse_seed, parse_time,
};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::rules::RulesArgs;
use crate::{
    interrupt,
    output::{self, Format, Printable, grouped},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery equilibrium --board 3x4 --fleet 2
  gunnery equilibrium --board 4x4 --fleet 3,2 --max-time 1m --out small
  gunnery equilibrium --board 8x8 --games 200k --out mine && gunnery exploit robust:from=mine --board 8x8")]
pub(super) struct Args {
    /// The budget of self-play, on a board that is too large to prove
    #[arg(long, value_name = "N", default_value_t = EquilibriumSearch::GAMES, value_parser = parse_count, allow_negative_numbers = true)]
    games: u64,
    /// Any 64-bit number; the same seed gives the same self-play
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: u64,
    /// Stop by this time, such as 90s, 10m or 2h, with the bounds so far
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    max_time: Option<Duration>,
    /// Worker threads for self-play [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
    /// A folder for the tables, and for robust:from=DIR to play
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace its files
    #[arg(long, requires = "out")]
    force: bool,
    /// How to print the figures
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn execute(args: Args) -> Result<(), Error> {
    let Args { games, seed, max_time, threads, out, force, format, rules } = args;
    let search = EquilibriumSearch { rules: rules.resolve()?, games, seed, max_time, threads, out, force };
    let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed}");
    let bar = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    interrupt::catch();
    let found = search.run(|progress| {
        bar.set_message(match progress {
            EquilibriumProgress::Playing(played) => {
                format!("{} of {} games", grouped(played), grouped(games))
            }
            EquilibriumProgress::Proving(Some((lower, upper))) => {
                format!("between {lower:.6} and {upper:.6}")
            }
            _ => "trying a proof".to_owned(),
        });
        !interrupt::requested()
    });
    bar.finish_and_clear();
    let found = found?;
    match format {
        Format::Table => output::print(drawing(&found))?,
        format => found.tables()[0].1.print(format)?,
    }
    found.caveats().into_iter().for_each(output::note);
    output::note(match &search.out {
        Some(out) => format!("saved in {0}: robust:from={0} plays either side", out.display()),
        None => "nothing was saved: --out DIR keeps both sides".to_owned(),
    });
    if interrupt::requested() { Err(Error::Interrupted) } else { Ok(()) }
}

/// What the command prints of an equilibrium, without colours.
pub fn equilibrium_text(found: &FoundEquilibrium) -> String {
    anstream::adapter::strip_str(&drawing(found)).to_string()
}

fn drawing(found: &FoundEquilibrium) -> String {
    let (rules, figures) = (found.equilibrium.rules(), found.tables()[0].1.text());
    if !found.is_proven {
        return figures;
    }
    let mut cover = vec![0.0; rules.board().area()];
    for (chance, fleet) in &found.mixture {
        let cells = fleet.places().iter().flat_map(|place| place.cells());
        cells.for_each(|cell| cover[rules.board().index(cell)] += chance);
    }
    let percent = |row: &[f64]| row.iter().map(|it| format!("{:6.1}", 100.0 * it)).collect::<String>() + "\n";
    let grid: String = cover.chunks(rules.board().columns()).map(percent).collect();
    format!("{figures}\nThe percentage of the hider's fleets with a ship on each cell:\n{grid}")
}
