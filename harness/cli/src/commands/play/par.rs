//! How many shots the built-in strategies need on the fleet that the person faced.

use gunnery_engine::{Fault, Fleet, Placer, Rules, Stream};
use gunnery_strategies::{Placement, Registry};

use crate::{
    Error,
    arena::{Conditions, Record},
    output::{Format, Printable, Table, print_line, row},
};

const STRATEGIES: [&str; 7] = ["random", "hunt-target", "parity", "density", "exact", "admiral", "admiral2"];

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
    let conditions = Conditions::new(rules, seed);
    let placement = Placement::new(FixedFleet(fleet.clone()));
    let mut table = Table::new(["player", "shots"]);
    if let Some(shots) = own_shots {
        table.push(row!["you", shots as u64]);
    }
    // One that refuses these rules has no figure to show.
    for strategy in STRATEGIES.iter().filter_map(|name| registry.strategy(name, rules).ok()) {
        match Record::solo(&conditions, &strategy, &placement, 0, false) {
            Err(failure) | Ok(Record { fault: Some(failure), .. }) => {
                return Err(super::blame(&failure.culprit, failure.fault));
            }
            Ok(record) => table.push(row![strategy.name(), record.histories[0].shots().len() as u64]),
        }
    }
    table.print(Format::Table)
}
