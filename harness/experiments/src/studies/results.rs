//! What a study found.

use super::{
    ExploitResults, Study, StudyKind, SweepPoint, TuneResults, exploit, sweep, trials::Trials, tune,
};
use crate::{Error, Table};

/// What a [`Study`] found, or has found so far.
#[derive(Clone, Debug)]
pub struct StudyResults {
    study: Study,
    findings: Findings,
    is_final: bool,
}

/// The figures of each kind of study.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Findings {
    /// Each combination, with the last key changing fastest.
    Sweep(Vec<SweepPoint>),
    /// The search for the best options, and their test.
    Tune(TuneResults),
    /// The search for the hardest fleets, and their test.
    Exploit(ExploitResults),
}

impl StudyResults {
    /// Those of a study that was stopped before any game.
    pub(crate) fn empty(study: &Study) -> Self {
        let findings = match study.kind {
            StudyKind::Sweep => Findings::Sweep(Vec::new()),
            StudyKind::Tune => Findings::Tune(TuneResults::default()),
            StudyKind::Exploit => Findings::Exploit(ExploitResults::default()),
        };
        Self { study: study.clone(), findings, is_final: false }
    }

    /// Runs a study's procedure, to its end or until a trial is interrupted.
    pub(crate) fn gather(study: &Study, trials: &mut dyn Trials) -> Result<Self, Error> {
        let mut results = Self::empty(study);
        let ended = match &mut results.findings {
            Findings::Sweep(points) => sweep::conduct(study, trials, points),
            Findings::Tune(found) => tune::conduct(study, trials, found),
            Findings::Exploit(found) => exploit::conduct(study, trials, found),
        };
        match ended {
            Err(Error::Interrupted) => Ok(results),
            ended => ended.map(|()| Self { is_final: true, ..results }),
        }
    }

    /// The settings that were played.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The figures.
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// Whether every trial was played.
    pub fn is_final(&self) -> bool {
        self.is_final
    }

    /// Each file's name and table, starting with the one that `--format csv` prints.
    pub fn tables(&self) -> Vec<(&'static str, Table)> {
        match &self.findings {
            Findings::Sweep(points) => vec![("sweep.csv", sweep::table(&self.study, points))],
            Findings::Tune(found) => found.tables(&self.study),
            Findings::Exploit(found) => found.tables(&self.study),
        }
    }

    /// What a search found, in a sentence or two.
    pub fn conclusion(&self) -> Option<String> {
        match &self.findings {
            Findings::Sweep(_) => None,
            Findings::Tune(found) => found.conclusion(),
            Findings::Exploit(found) => found.conclusion(&self.study),
        }
    }

    /// A sentence for each limit of these figures. Show them wherever the figures are shown.
    pub fn caveats(&self) -> Vec<String> {
        match &self.findings {
            Findings::Sweep(points) => sweep::caveats(points),
            Findings::Tune(found) => found.caveats.clone(),
            Findings::Exploit(found) => found.caveats(),
        }
    }
}
