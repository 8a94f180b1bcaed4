//! The CSV files of a result. The counts of faults are columns only where faults are forfeited.

use gunnery_engine::Corrections;

use super::{AcrossFleets, Results};
use crate::{
    Mode, row,
    stats::Interval,
    table::{Table, Value},
};

impl Results {
    /// Each file's name and table, starting with the one that `--format csv` prints.
    pub fn tables(&self) -> Vec<(&'static str, Table)> {
        let solos = || [("summary.csv", self.summary_table()), ("histogram.csv", self.histogram_table())];
        match self.experiment.mode {
            Mode::Run(_) => solos().into(),
            Mode::Compare { .. } => {
                [("comparison.csv", self.comparison_table())].into_iter().chain(solos()).collect()
            }
            Mode::Analyse { .. } => {
                let own =
                    self.analysis().into_iter().flat_map(|it| it.tables(&self.experiment, self.games()));
                own.chain([("comparison.csv", self.comparison_table())]).chain(solos()).collect()
            }
            Mode::Tournament(_) => {
                vec![("standings.csv", self.standings_table()), ("pairings.csv", self.pairings_table())]
            }
        }
    }

    /// A table from its header and rows, without the last columns, named `..faults`, unless faults are forfeited.
    pub fn table(&self, header: &str, rows: impl IntoIterator<Item = Vec<Value>>) -> Table {
        let columns = header.split(',').filter(|name| self.experiment.forfeit || !name.ends_with("faults"));
        let mut table = Table::new(columns.clone());
        let width = columns.count();
        rows.into_iter().for_each(|row| table.push(row[..width].to_vec()));
        table
    }

    /// The columns are there whenever they were asked for, and empty where there are too few games.
    fn with_adjusted(
        &self,
        table: Table,
        names: &str,
        rows: impl Iterator<Item = Option<Vec<Value>>>,
    ) -> Table {
        table.with_columns(
            names,
            rows.map(|row| self.experiment.is_luck_adjusted().then(|| row.unwrap_or_default())),
        )
    }

    /// Under equal turns, adds a column with this name, which has the draws of each row.
    pub fn with_draws<V: Into<Value>>(
        &self,
        table: Table,
        name: &str,
        draws: impl Iterator<Item = V>,
    ) -> Table {
        table.with_columns(name, draws.map(|it| self.experiment.rules.equal_turns().then(|| vec![it.into()])))
    }

    fn summary_table(&self) -> Table {
        let experiment = &self.experiment;
        let rows = self.summaries().iter().map(|it| {
            let (placement, seed) = (experiment.placement_label(), Value::serial(experiment.seed));
            let (low, high) = ends(it.interval);
            [
                row![experiment.rules.name(), placement, &it.strategy, seed, it.games],
                row![it.mean, it.std_dev, it.std_err, low, high],
                row![it.min, it.p25, it.median, it.p75, it.p90, it.p99, it.max, it.mean_turns, it.faults],
            ]
            .concat()
        });
        let table = self.table(
            "rules,placement,strategy,seed,games,mean,std_dev,std_err,ci95_low,ci95_high,\
             min,p25,median,p75,p90,p99,max,mean_turns,faults",
            rows,
        );
        let adjusted = self.summaries().iter().map(|it| {
            it.adjusted.map(|it| row![it.mean, it.std_err, ends(it.interval).0, ends(it.interval).1])
        });
        let table = self.with_adjusted(
            table,
            "adjusted_mean,adjusted_std_err,adjusted_ci95_low,adjusted_ci95_high",
            adjusted,
        );
        let table = with_across_fleets(table, self.summaries().iter().map(|it| it.across_fleets));
        with_corrections(table, self.summaries().iter().map(|it| it.corrections))
    }

    fn histogram_table(&self) -> Table {
        let rows = self.summaries().iter().flat_map(|it| {
            let seen = it.histogram.iter().enumerate().filter(|&(_, &games)| games > 0);
            seen.map(|(shots, &games)| row![&it.strategy, shots, games])
        });
        self.table("strategy,shots,games", rows)
    }

    fn comparison_table(&self) -> Table {
        let rows = self.comparisons().iter().zip(&self.summaries()[1..]).map(|(it, own)| {
            let ((low, high), baseline_faults) = (ends(it.interval), self.summaries()[0].faults);
            [
                row![&it.baseline, &it.strategy, it.games, it.mean_difference, low, high],
                row![Value::p_value(it.p_value), it.verdict.name(), own.faults, baseline_faults],
            ]
            .concat()
        });
        let table = self.table(
            "baseline,strategy,games,mean_difference,ci95_low,ci95_high,p_value,verdict,faults,baseline_faults",
            rows,
        );
        let adjusted = self.comparisons().iter().map(|it| {
            let (it, (low, high)) = it.adjusted.map(|it| (it, ends(it.interval)))?;
            Some(row![it.mean_difference, low, high, Value::p_value(it.p_value), it.verdict.name()])
        });
        let names =
            "adjusted_difference,adjusted_ci95_low,adjusted_ci95_high,adjusted_p_value,adjusted_verdict";
        let table = self.with_adjusted(table, names, adjusted);
        with_across_fleets(table, self.comparisons().iter().map(|it| it.across_fleets))
    }

    fn standings_table(&self) -> Table {
        let rows = self.standings().iter().map(|it| {
            let [elo, low, high] =
                [it.elo, it.interval.low, it.interval.high].map(|elo| Value::fixed(elo, 2));
            row![it.rank, &it.player, it.games, it.wins, it.win_rate, elo, low, high, it.faults]
        });
        let unrated = self.disqualified().map(|(player, _)| {
            [vec![Value::EMPTY], row![player, 0u64, 0u64], vec![Value::EMPTY; 5]].concat()
        });
        let table =
            self.table("rank,player,games,wins,win_rate,elo,elo_low,elo_high,faults", rows.chain(unrated));
        let draws = self.standings().iter().map(|it| it.draws).chain(self.disqualified().map(|_| 0));
        let corrections = self.standings().iter().map(|it| it.corrections);
        with_corrections(
            self.with_draws(table, "draws", draws),
            corrections.chain(self.disqualified().map(|_| None)),
        )
    }

    fn pairings_table(&self) -> Table {
        let rows = self.pairings().iter().map(|it| {
            [
                row![
                    &it.player,
                    &it.opponent,
                    it.games,
                    it.wins,
                    it.win_rate,
                    it.interval.low,
                    it.interval.high
                ],
                row![it.first_mover_wins, it.faults, it.opponent_faults],
            ]
            .concat()
        });
        let table = self.table(
            "player,opponent,games,wins,win_rate,ci95_low,ci95_high,first_mover_wins,faults,opponent_faults",
            rows,
        );
        let verdicts = self.pairings().iter().map(|it| it.verdict.map(|verdict| row![verdict.name()]));
        self.with_draws(
            table.with_columns("verdict", verdicts),
            "draws",
            self.pairings().iter().map(|it| it.draws),
        )
    }
}

fn with_across_fleets(table: Table, rows: impl Iterator<Item = Option<AcrossFleets>>) -> Table {
    let values = |it: AcrossFleets| row![it.distinct_fleets, ends(it.interval).0, ends(it.interval).1];
    table.with_columns("distinct_fleets,across_fleets_low,across_fleets_high", rows.map(|it| it.map(values)))
}

/// Where some player is corrected, the others have zeros.
fn with_corrections(table: Table, rows: impl Iterator<Item = Option<Corrections>>) -> Table {
    let rows: Vec<_> = rows.collect();
    let is_counted = rows.iter().any(Option::is_some);
    let values = |it: Corrections| is_counted.then(|| row![it.illegal_replies, it.random_shots]);
    table.with_columns(
        "illegal_replies,random_shots",
        rows.into_iter().map(Option::unwrap_or_default).map(values),
    )
}

fn ends(interval: Option<Interval>) -> (Option<f64>, Option<f64>) {
    interval.map(|interval| (interval.low, interval.high)).unzip()
}
