use std::{path::PathBuf, time::Duration};

use gunnery_strategies::Registry;

use super::{
    args::{bots::BotArgs, experiment::plan_with_bots, speed::SpeedArgs},
    session::{self, Progress},
};
use crate::{
    Error,
    experiment::{Crew, Halt, Ledger, Plan, SpotCheck},
    interrupt,
    output::{counted, print_line, printable},
    store::{Audit, MANIFEST, Manifest},
};

/// How long `--quick` goes on starting samples.
const QUICK: Duration = Duration::from_millis(1500);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery verify results/classic --quick
  gunnery verify mine-against-density --allow-bots")]
pub(super) struct Args {
    /// A result folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Check the files against the stored tallies and play only a sample of the games, in a few seconds
    #[arg(long)]
    quick: bool,
    /// Start the bots that the folder's run.toml names
    #[arg(long)]
    allow_bots: bool,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    speed: SpeedArgs,
}

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    let Args { folder, quick, allow_bots, bots, speed } = args;
    let Manifest { experiment, version, .. } = Manifest::in_folder(&folder)?;
    let (audit, manifest) = (Audit::new(&folder, &experiment)?, folder.join(MANIFEST));
    let distrusted = (!allow_bots).then_some(manifest.as_path());
    let plan = plan_with_bots(speed.apply(experiment.clone()), registry, &bots, distrusted)?;
    let verdict = if quick { sample(&audit, &plan) } else { replay(&audit, &plan) };
    match verdict.map_err(|halt| session::explain(halt, &plan.experiment, &folder)) {
        Ok(verdict) => {
            print_line(format_args!("{} is verified: {verdict}", printable(&folder.to_string_lossy())))
        }
        Err(Error::Failed(difference)) if version != env!("CARGO_PKG_VERSION") => {
            Err(Error::failed(format!("{difference}\nthe folder was written by gunnery {version}")))
        }
        Err(error) => Err(error),
    }
}

fn sample(audit: &Audit<'_>, plan: &Plan) -> Result<String, Halt> {
    let rows = if audit.check_rows_quickly()? {
        ""
    } else {
        "; games.csv is so large that only its length was checked"
    };
    match audit.stored()?.spot_check(plan, QUICK)? {
        SpotCheck::Agrees(samples) => Ok(format!(
            "its files agree with its tallies and with {} played again{rows}",
            counted(samples, "sample")
        )),
        SpotCheck::Differs(game) => {
            Err(Error::failed(format!("the sample at game {game} plays differently from the one stored"))
                .into())
        }
    }
}

fn replay(audit: &Audit<'_>, plan: &Plan) -> Result<String, Halt> {
    interrupt::catch();
    let (mut ledger, mut file) = (Ledger::new(&plan.experiment), audit.rows()?);
    let progress = Progress::new(&plan.experiment, &ledger);
    Crew::start(plan, plan.experiment.range())?.play(&mut ledger, |ledger, rows| {
        progress.update(ledger);
        file.iter_mut().try_for_each(|file| file.expect(rows))
    })?;
    file.iter_mut().try_for_each(|file| file.expect_end())?;
    audit.check_against(&ledger)?;
    Ok(format!("its files agree with {} played again", counted(ledger.count(), "game")))
}
