//! The heat map.

use gunnery_engine::{
    ExactError, History, Limits, OddsCalculator, Posterior, Prior, Progress, Rules, grouped,
};
use gunnery_strategies::NamedPrior;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Result, Watch};

/// Some seconds.
const PATIENT_WORK: u64 = 2_000_000_000;
const PATIENT_TRIES: usize = 100_000;
/// What a phone can spare.
const MOST_BYTES: usize = 500_000_000;

/// How long the page will wait for exact odds.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Effort {
    Quick,
    Patient,
    Unlimited,
}

pub(crate) struct Oddsmaker {
    prior: Prior,
    calculator: OddsCalculator,
}

impl Oddsmaker {
    pub(crate) fn new(rules: &Rules, prior: Option<NamedPrior>) -> Self {
        let prior = prior.map_or_else(|| Prior::uniform(rules), |it| it.prior);
        Self { calculator: OddsCalculator::expecting(&prior), prior }
    }

    pub(crate) fn prior(&self) -> &Prior {
        &self.prior
    }

    /// For all ships, or for those of one kind. Only the former gain from patience.
    pub(crate) fn odds(
        &mut self,
        history: &History,
        ship: Option<usize>,
        effort: Effort,
        watch: Watch<'_>,
    ) -> Result<Value> {
        let rules = &self.prior.rules().clone();
        let cells = || rules.board().cells();
        let posterior = self.posterior(history, effort, watch);
        let (chances, heads): (Vec<_>, Vec<_>) = match (ship, &posterior) {
            (Some(ship), _) => {
                let kind = *rules.kinds().get(ship).ok_or("there is no such ship")?;
                (self.calculator.ship_odds(history, kind)?, Vec::new())
            }
            (None, Ok(it)) => cells().map(|cell| (it.probability(cell), it.head_probability(cell))).unzip(),
            (None, Err(error)) if effort == Effort::Unlimited => return Err(error.to_string().into()),
            (None, Err(_)) => {
                let (rough, mut heads) = (self.calculator.odds(0, history)?, vec![0.0; rules.board().area()]);
                rough.write_heads(&mut heads);
                (cells().map(|cell| rough.ship(cell)).collect(), heads)
            }
        };
        let posterior = posterior.ok();
        Ok(json!({
            "chances": chances,
            "heads": heads,
            "isExact": posterior.as_ref().is_some_and(Posterior::is_exact),
            "fleets": posterior.and_then(|it| it.fleets()).map(grouped),
        }))
    }

    fn posterior(
        &self,
        history: &History,
        effort: Effort,
        watch: Watch<'_>,
    ) -> std::result::Result<Posterior, ExactError> {
        let (prior, rules) = (&self.prior, self.prior.rules());
        let watcher = |progress: Progress| {
            watch(progress.stage, progress.done);
            true
        };
        let unlimited = Limits::default().memory(MOST_BYTES).watch(&watcher);
        let patient = unlimited.work(PATIENT_WORK);
        Posterior::in_play(rules, history, |history| match (effort, prior.is_uniform()) {
            (Effort::Quick, true) => Posterior::new(rules, history),
            (Effort::Quick, false) => Posterior::expecting(prior, history),
            (Effort::Patient, true) => Posterior::exact_or_estimate(rules, history, &patient, PATIENT_TRIES),
            (Effort::Patient, false) => {
                Posterior::expecting_within(prior, history, &patient, Some(PATIENT_TRIES))
            }
            (Effort::Unlimited, true) => Posterior::exact(rules, history, &unlimited),
            (Effort::Unlimited, false) => Posterior::expecting_within(prior, history, &unlimited, None),
        })
    }
}
