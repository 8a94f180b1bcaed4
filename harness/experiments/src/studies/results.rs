//! What a study found.

use super::{ExploitResults, Played, Procedure, Study, SweepPoint, TrainResults, TuneResults, sweep};
use crate::{Error, Ledger, Message, Results, Table};

/// What a [`Study`] found, or has found so far.
#[derive(Clone, Debug)]
pub struct StudyResults {
    study: Study,
    /// What the figures are drawn from.
    pub(crate) trials: Vec<Played>,
    findings: Findings,
    is_final: bool,
}

/// The figures of each kind of study.
#[derive(Clone, Debug)]
pub enum Findings {
    /// Those of a run, a comparison, an analysis or a tournament.
    Single(Box<Results>),
    /// Each combination, with the last key changing fastest.
    Sweep(Vec<SweepPoint>),
    /// The search for the best options, and their test.
    Tune(TuneResults),
    /// The search for the hardest fleets, and their test.
    Exploit(ExploitResults),
    /// The trained weights, and their test.
    Train(Box<TrainResults>),
}

impl StudyResults {
    /// The figures of a study's trials so far.
    pub(crate) fn new(study: &Study, trials: &[Played], is_final: bool) -> Result<Self, Error> {
        let (run, finished) = (&study.experiment, trials.iter().filter(|it| it.is_finished()));
        let findings = match &study.procedure {
            Procedure::Once => Findings::Single(Box::new(match trials.first() {
                Some(only) => Results::new(run, &only.ledger),
                None => Results::new(run, &Ledger::new(run)),
            })),
            Procedure::Sweep(grid) => Findings::Sweep(grid.results(run, trials)),
            Procedure::Tune(options) => Findings::Tune(TuneResults::new(options, finished)?),
            Procedure::Exploit => Findings::Exploit(ExploitResults::new(finished)?),
            Procedure::Train(_) => Findings::Train(Box::new(TrainResults::new(&run.rules, trials))),
        };
        Ok(Self { study: study.clone(), trials: trials.to_vec(), findings, is_final })
    }

    /// The settings that were played.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The figures.
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// The figures of a single experiment, if the study is one.
    pub fn single(&self) -> Option<&Results> {
        if let Findings::Single(results) = &self.findings { Some(results) } else { None }
    }

    /// Whether every trial was played.
    pub fn is_final(&self) -> bool {
        self.is_final
    }

    /// Each file's name and table, starting with the one that `--format csv` prints.
    pub fn tables(&self) -> Vec<(&'static str, Table)> {
        match &self.findings {
            Findings::Single(results) => results.tables(),
            Findings::Sweep(points) => vec![("sweep.csv", sweep::table(&self.study, points))],
            Findings::Tune(found) => found.tables(&self.study),
            Findings::Exploit(found) => found.tables(&self.study),
            Findings::Train(found) => found.tables(),
        }
    }

    /// The tables that its folder has. A shard has none, since its figures are partial.
    pub(crate) fn saved_tables(&self) -> Vec<(&'static str, Table)> {
        if self.study.experiment.is_part() { Vec::new() } else { self.tables() }
    }

    /// Each file of weights that its folder may have, with its text if it does.
    pub(crate) fn files_of_weights(&self) -> Vec<(&'static str, Option<&String>)> {
        if let Findings::Train(found) = &self.findings { found.files().collect() } else { Vec::new() }
    }

    /// What a search found, in a sentence or two.
    pub fn conclusion(&self) -> Option<String> {
        match &self.findings {
            Findings::Single(_) | Findings::Sweep(_) => None,
            Findings::Tune(found) => found.conclusion(),
            Findings::Exploit(found) => found.conclusion(&self.study),
            Findings::Train(found) => found.conclusion(),
        }
    }

    /// A sentence for each limit of these figures. Show them wherever the figures are shown.
    pub fn caveats(&self) -> Vec<Message> {
        match &self.findings {
            Findings::Single(results) => results.caveats(),
            Findings::Sweep(points) => sweep::caveats(points),
            Findings::Tune(found) => found.caveats.clone(),
            Findings::Exploit(found) => found.caveats(),
            Findings::Train(found) => found.caveats.clone(),
        }
    }
}
