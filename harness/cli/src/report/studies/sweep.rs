//! A sweep's table, its lines with their bands, and heat maps for two keys.

use gunnery_experiments::{Interval, Study, Summary, SweepPoint};

use crate::{
    output::{Table, Value, grouped, row},
    report::{
        plots::{Heatmap, Scale, Trend, TrendPoint, Trends, positions},
        section::{Section, ends},
    },
};

const MOST_ROWS: usize = 200;
/// More lines than this in one plot, or more heat maps, could not be told apart.
const MOST_LINES: usize = 12;

pub(super) fn fill(section: &mut Section, study: &Study, points: &[SweepPoint]) {
    table(section, study, points);
    let sweep = Sweep { study, points };
    let keys: Vec<_> = (0..study.varied().len()).filter(|&key| sweep.values(key).len() > 1).collect();
    if let [rows, columns] = keys[..] {
        (0..study.experiment.players.len().min(MOST_LINES))
            .for_each(|strategy| sweep.heat_map(section, strategy, [rows, columns]));
    }
    let along = keys.iter().rev().copied().max_by_key(|&key| sweep.values(key).len()).unwrap_or_default();
    let lines = points.len() / sweep.values(along).len() * study.experiment.players.len();
    if keys.len() < 2 || lines <= MOST_LINES {
        sweep.lines(section, along, &keys);
    } else {
        keys.iter().for_each(|&key| sweep.averages(section, key));
    }
}

/// The most precise mean that a summary has, and its interval.
fn figure(summary: &Summary) -> (f64, Option<Interval>) {
    summary.adjusted.map_or((summary.mean, summary.interval), |adjusted| (adjusted.mean, adjusted.interval))
}

fn table(section: &mut Section, study: &Study, points: &[SweepPoint]) {
    let keys: Vec<_> = study.varied().iter().map(|vary| vary.key()).collect();
    let mut table = Table::new([&keys.join(", "), "Strategy", "Mean", "Low", "High"]);
    let rows = points.iter().flat_map(|point| {
        study.experiment.players.iter().zip(point.results.summaries()).map(move |row| (point, row))
    });
    for (point, (strategy, summary)) in rows.clone().take(MOST_ROWS) {
        let (mean, interval) = figure(summary);
        let [low, high] = ends(interval, 3);
        table.push(row![point.values.join(", "), strategy, Value::fixed(mean, 3), low, high]);
    }
    let adjusted =
        if study.experiment.is_luck_adjusted() { ", luck-adjusted where that is valid" } else { "" };
    let count = rows.count();
    let cut = (count > MOST_ROWS)
        .then(|| format!(": the first {MOST_ROWS} of the {} rows of sweep.csv", grouped(count)));
    section.table(&format!("Shots to sink the fleet{adjusted}{}", cut.unwrap_or_default()), &table);
}

struct Sweep<'a> {
    study: &'a Study,
    points: &'a [SweepPoint],
}

impl Sweep<'_> {
    fn values(&self, key: usize) -> &[String] {
        self.study.varied()[key].values()
    }

    /// How far apart two points are that differ by one step of a key.
    fn stride(&self, key: usize) -> usize {
        (key + 1..self.study.varied().len()).map(|later| self.values(later).len()).product()
    }

    /// The points at which a key has its first value.
    fn starts(&self, key: usize) -> impl Iterator<Item = usize> + Clone {
        let (stride, count) = (self.stride(key), self.values(key).len());
        (0..self.points.len()).filter(move |point| (point / stride).is_multiple_of(count))
    }

    fn figure(&self, point: usize, strategy: usize) -> (f64, Option<Interval>) {
        figure(&self.points[point].results.summaries()[strategy])
    }

    /// A line along a key. `at` is given how far each of its points is from the first.
    fn trend(&self, name: String, key: usize, at: impl Fn(usize) -> (f64, Option<Interval>)) -> Trend {
        let reading = |(step, x): (usize, f64)| {
            let (y, interval) = at(step * self.stride(key));
            TrendPoint { x, y, interval }
        };
        let mut readings: Vec<_> =
            positions(self.values(key)).0.into_iter().enumerate().map(reading).collect();
        readings.sort_by(|one, other| one.x.total_cmp(&other.x));
        Trend { name, readings, is_joined: true }
    }

    fn plot(&self, title: &str, y_label: &str, key: usize, trends: Vec<Trend>) -> String {
        let (x_label, names) = (&self.study.varied()[key].key(), positions(self.values(key)).1);
        Trends {
            title: &format!("{title} by {x_label}"),
            x_label,
            y_label,
            names,
            is_log: false,
            reach: None,
            trends,
        }
        .svg()
    }

    /// A line for each strategy and each combination of the other keys, and then the gaps between the strategies.
    fn lines(&self, section: &mut Section, key: usize, keys: &[usize]) {
        let players = &self.study.experiment.players;
        let name = |start: usize, strategy: usize| {
            let others = keys.iter().filter(|&&other| other != key);
            let values = others.map(|&other| {
                format!(", {}={}", self.study.varied()[other].key(), self.points[start].values[other])
            });
            players[strategy].clone() + &values.collect::<String>()
        };
        let lines =
            self.starts(key).flat_map(|start| (0..players.len()).map(move |strategy| (start, strategy)));
        let means = lines.clone().map(|(start, strategy)| {
            self.trend(name(start, strategy), key, |step| self.figure(start + step, strategy))
        });
        let caption =
            "Each band is the 95% interval, and may be thinner than its line. Fewer shots are better.";
        section.figure("sweep", self.plot("Mean shots", "Shots", key, means.collect()), caption);

        let gap = |(start, strategy): (usize, usize)| {
            let at = |step| (self.figure(start + step, strategy).0 - self.figure(start + step, 0).0, None);
            self.trend(name(start, strategy), key, at)
        };
        if players.len() > 1 {
            let caption = format!("Each strategy's mean less that of {}, on the same fleets.", players[0]);
            section.figure(
                "sweep",
                self.plot("The gap", "Extra shots", key, lines.map(gap).collect()),
                &caption,
            );
        }
    }

    fn averages(&self, section: &mut Section, key: usize) {
        let count = self.starts(key).count() as f64;
        let trends = self.study.experiment.players.iter().enumerate().map(|(strategy, name)| {
            let mean = |step| {
                self.starts(key).map(|start| self.figure(start + step, strategy).0).sum::<f64>() / count
            };
            self.trend(name.clone(), key, |step| (mean(step), None))
        });
        let caption = "Averaged over all values of the other keys.";
        section.figure("sweep", self.plot("Mean shots", "Shots", key, trends.collect()), caption);
    }

    fn heat_map(&self, section: &mut Section, strategy: usize, [rows, columns]: [usize; 2]) {
        let [row_key, column_key] = [rows, columns].map(|key| self.study.varied()[key].key());
        let plot = Heatmap {
            title: &self.study.experiment.players[strategy],
            scale_label: "Mean shots",
            rows: self.values(rows).to_vec(),
            columns: self.values(columns).to_vec(),
            squares: (0..self.points.len()).map(|point| Some(self.figure(point, strategy).0)).collect(),
            scale: Scale::Shots,
            key: Vec::new(),
        };
        let caption =
            format!("A row for each {row_key} and a column for each {column_key}. Lighter is better.");
        section.figure("sweep", plot.svg(), &caption);
    }
}
