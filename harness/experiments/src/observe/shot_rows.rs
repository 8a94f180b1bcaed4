//! The rows of `shots.csv`: every shot, as its shooter heard it answered.

use gunnery_engine::{Kind, Place, Turns, Wrecks};

use super::{
    Observed, Observer, SoloGames,
    fields::{field, label_fields},
    rows::{Fields, Rows},
};
use crate::{Experiment, tally::RowFile};

pub(super) struct ShotRows {
    labels: Vec<String>,
    /// For each kind of ship, its name as a field.
    names: Vec<String>,
}

impl ShotRows {
    pub(super) fn new(experiment: &Experiment) -> Self {
        let names = experiment.rules.kinds().iter().map(|&kind| field(experiment.rules.ship_name(kind)));
        Self { labels: label_fields(experiment), names: names.collect() }
    }
}

impl Observer for ShotRows {
    fn needs_shots(&self) -> bool {
        true
    }

    fn solos(&mut self, batch: &SoloGames<'_>, observed: &mut Observed) {
        let (rules, mut rows) = (&batch.experiment.rules, observed.rows_of(RowFile::Shots));
        let mut start = Vec::new();
        for (index, game) in batch.games.clone().enumerate() {
            for (label, (series, _)) in self.labels.iter().zip(&batch.series) {
                let (mut number, mut turn) = (0, 1);
                start.clear();
                Rows::after(&mut start).text(label).number(game);
                let start = Fields::new(&start);
                for volley in series.histories[index].volleys() {
                    for (position, shot) in (1..).zip(volley.shots()) {
                        number += 1;
                        rows.fields(&start).number(number).number(turn).cell(shot.cell());
                        rows.number(shot.is_hit().into())
                            .text(shot.ship().map_or("", |kind| &self.names[kind.index()]));
                        // Sinkings are announced for a volley as a whole, so they stand on its last row.
                        let is_last = position == volley.shots().len();
                        match if is_last { volley.sunk() } else { &[] } {
                            [] => rows.text(""),
                            [Some(kind)] => rows.text(&self.names[kind.index()]),
                            sunk => {
                                let name =
                                    |kind: &Option<Kind>| kind.map_or("sunk", |kind| rules.ship_name(kind));
                                rows.text(&field(&sunk.iter().map(name).collect::<Vec<_>>().join("+")))
                            }
                        };
                        if rules.wrecks() == Wrecks::Shown {
                            let wrecks = volley.wrecks().iter().filter(|_| is_last).map(Place::to_string);
                            rows.text(&wrecks.collect::<Vec<_>>().join("+"));
                        }
                        rows.end();
                    }
                    turn += u64::from(rules.turns() != Turns::AgainOnHit || !volley.shots()[0].is_hit());
                }
            }
        }
    }
}
