//! How many shots the built-in strategies need on the fleet that the person faced.

use gunnery_engine::{Fault, Fleet, Placer, Rules, Stream};
use gunnery_experiments::{Error, Experiment, Plan};
use gunnery_strategies::Registry;

use crate::output::{Format, Printable, Table, print_line, row};

const STRATEGIES: [&str; 7] = ["random", "hunt-target", "parity", "density", "exact", "admiral", "admiral2"];
const PLACEMENT: &str = "the-hidden-fleet";

#[derive(Clone)]
struct FixedFleet(Fleet);

impl Placer for FixedFleet {
    fn place(&mut self, _: &Rules, _: u64, _: &mut Stream) -> Result<Fleet, Fault> {
        Ok(self.0.clone())
    }
}

/// Prints the table, with the person's own shots first if they sank the fleet.
pub(super) fn print(
    registry: &Registry,
    rules: &Rules,
    fleet: &Fleet,
    seed: u64,
    own_shots: Option<usize>,
) -> Result<(), Error> {
    print_line("\nShots to sink that fleet:")?;
    let registry = &registry.clone().with_placer(PLACEMENT, "", FixedFleet(fleet.clone()));
    let plan = |name| {
        Plan::new(&Experiment::run([name]).rules(rules.clone()).placement(PLACEMENT).seed(seed), registry)
    };
    let mut table = Table::new(["player", "shots"]);
    if let Some(shots) = own_shots {
        table.push(row!["you", shots as u64]);
    }
    // One that refuses these rules has no figure to show.
    for plan in STRATEGIES.into_iter().flat_map(plan) {
        let record = plan.record(0, false)?;
        record.fault.map_or(Ok(()), Err)?;
        table.push(row![&plan.experiment().players[0], record.histories[0].shots().len()]);
    }
    table.print(Format::Table)
}
