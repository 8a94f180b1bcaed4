//! `timing.csv`: how near each bot of a tournament came to its time limit. It differs from run to run.

use std::{collections::HashMap, io, path::Path};

use serde::{Deserialize, Serialize};

use super::files::{self, PARTIAL_TIMING, TIMING};
use crate::{
    Table, Value,
    execute::Plan,
    row,
    text::{spreadsheet_safe, unguarded},
};

/// For each bot, its replies, and in milliseconds their mean, their 99th percentile and the longest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timing(HashMap<String, (u64, [f64; 3])>);

impl Timing {
    /// What a plan's bots have taken since it was started.
    pub(crate) fn of(plan: &Plan) -> Self {
        let bots = plan.bots.iter().filter(|_| plan.experiment().is_tournament());
        Self(
            bots.map(|(name, bot)| (spreadsheet_safe(name).into_owned(), bot.reply_times.summary()))
                .collect(),
        )
    }

    /// What a folder holds; nothing, if it has no bots or no such file.
    pub(crate) fn read(folder: &Path) -> Self {
        let reader = [PARTIAL_TIMING, TIMING]
            .into_iter()
            .find_map(|name| csv::Reader::from_path(folder.join(name)).ok());
        let rows =
            reader.into_iter().flat_map(csv::Reader::into_deserialize::<(String, u64, [f64; 3])>).flatten();
        Self(rows.map(|(name, replies, times)| (name, (replies, times))).collect())
    }

    /// Adds the replies of another part of the tournament. The larger percentile is a bound on that of the whole.
    pub(crate) fn plus(mut self, more: &Self) -> Self {
        for (name, &(replies, [mean, p99, longest])) in &more.0 {
            let (own, times) = self.0.entry(name.clone()).or_default();
            let total = times[0] * *own as f64 + mean * replies as f64;
            *own += replies;
            *times = [total / (*own).max(1) as f64, times[1].max(p99), times[2].max(longest)];
        }
        self
    }

    pub(crate) fn forget(&mut self, bot: &str) {
        self.0.remove(&*spreadsheet_safe(bot));
    }

    /// The table, if there is any bot. It has their names as they were given.
    pub fn table(&self) -> Option<Table> {
        let mut table = Table::new(["player", "replies", "mean_ms", "p99_ms", "max_ms"]);
        let mut bots: Vec<_> = self.0.iter().collect();
        bots.sort_by_key(|&(name, _)| name);
        for (name, &(replies, times)) in bots {
            table.push(
                [row![&*unguarded(name), replies], times.map(|time| Value::fixed(time, 3)).into()].concat(),
            );
        }
        (!self.0.is_empty()).then_some(table)
    }

    pub(super) fn write(&self, folder: &Path, is_finished: bool) -> io::Result<()> {
        let Some(table) = self.table() else { return Ok(()) };
        let [name, other] = if is_finished { [TIMING, PARTIAL_TIMING] } else { [PARTIAL_TIMING, TIMING] };
        files::replace(&folder.join(name), &table.csv(), false)
            .and_then(|()| files::remove(&folder.join(other)))
    }
}
