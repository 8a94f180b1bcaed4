//! Everything that reads finished games. Each observer adds to a tally, or writes the rows of a file.

mod audit;
mod blunders;
mod fields;
mod fleets;
mod game_rows;
mod luck;
mod rows;
mod scores;
mod shot_rows;
mod spending;

use std::{collections::BTreeMap, ops::Range};

pub(crate) use audit::disqualification_rows;
pub(crate) use fields::label_fields;
use gunnery_engine::PackedFleets;
use rows::Rows;
use serde::{Deserialize, Serialize};

use crate::{
    Experiment, Mode,
    arena::{DuelSeries, Series},
    tally::{RowFile, Tally},
};

/// What the observers have made of a range of games.
#[derive(Serialize, Deserialize)]
pub struct Observed {
    pub(crate) tally: Tally,
    pub(crate) rows: BTreeMap<RowFile, Vec<u8>>,
}

impl Observed {
    /// Workers format rows, so that writing scales too.
    fn rows_of(&mut self, file: RowFile) -> Rows<'_> {
        Rows::after(self.rows.entry(file).or_default())
    }
}

/// A batch of solo games, which starts a unit.
pub(crate) struct SoloGames<'a> {
    pub(crate) experiment: &'a Experiment,
    pub(crate) games: Range<u64>,
    /// Each strategy's games, and the fleets that it met.
    pub(crate) series: Vec<(&'a Series, &'a PackedFleets)>,
}

/// One pairing's part of a batch of duels, which starts a unit. The pairings come in order.
pub(crate) struct DuelGames<'a> {
    pub(crate) experiment: &'a Experiment,
    pub(crate) games: Range<u64>,
    /// The pairing's position among the pairings, and those of its two players.
    pub(crate) pairing: usize,
    pub(crate) players: [usize; 2],
    pub(crate) series: &'a DuelSeries,
}

/// A reader of finished games.
pub(crate) trait Observer {
    /// Whether it reads shots, which the fastest ways of playing do not keep.
    fn needs_shots(&self) -> bool {
        false
    }

    fn solos(&mut self, _batch: &SoloGames<'_>, _observed: &mut Observed) {}

    fn duels(&mut self, _batch: &DuelGames<'_>, _observed: &mut Observed) {}
}

/// The observers that an experiment needs, for one thread.
pub(crate) fn observers(experiment: &Experiment) -> Vec<Box<dyn Observer>> {
    let mut observers: Vec<Box<dyn Observer>> = vec![Box::new(scores::Scores), Box::new(fleets::FleetCounts)];
    observers.extend(RowFile::of(experiment).map(|file| -> Box<dyn Observer> {
        match file {
            RowFile::Games => Box::new(game_rows::GameRows::new(experiment)),
            RowFile::Shots => Box::new(shot_rows::ShotRows::new(experiment)),
            RowFile::Faults => Box::new(audit::FaultRows::new(experiment)),
        }
    }));
    if experiment.is_tournament() {
        observers.push(Box::new(audit::AuditTrail));
    }
    if experiment.is_luck_adjusted() {
        observers.push(Box::new(luck::LuckTerms::new(&experiment.rules)));
    }
    if matches!(experiment.mode, Mode::Analyse { .. }) {
        observers.extend([Box::new(spending::MissKinds) as _, Box::new(blunders::Blunders::default()) as _]);
    }
    observers
}
