//! Draws under a prior, by rejection: take one of its parts, try once for a fleet of that, and start again if it fails.
//!
//! A part is taken in proportion to the weight of all that it may propose, so no part's true total is needed.

use super::{FEW_TRIES, Mixture, Proposal, Swept, Weights, unless_too_hard};
use crate::{
    History, Prior, Stream,
    exact::{
        ExactError, Limits, Meter,
        evidence::{ByShip, Evidence},
        explain::{Laid, Listing},
    },
    prior::Part,
    with_width,
};

pub(super) struct Blend {
    parts: Vec<Box<dyn Proposal>>,
    weights: Weights,
}

impl Blend {
    /// With `sweeps`, a part whose ships seldom fit is drawn from a sweep, if the limits allow one.
    pub(super) fn new(
        prior: &Prior,
        history: &History,
        sweeps: bool,
        limits: &Limits<'_>,
    ) -> Result<Self, ExactError> {
        let (mut parts, mut weights) = (Vec::new(), Vec::new());
        for part in prior.parts() {
            match with_width!(part.rules.board(), W => proposal::<W>(prior, part, history, sweeps, limits)) {
                Err(ExactError::NoFleet) => {}
                proposal => {
                    let proposal = proposal?;
                    weights.push(part.factor * proposal.weight());
                    parts.push(proposal);
                }
            }
        }
        Ok(Self { parts, weights: Weights::new(weights)? })
    }
}

fn proposal<const W: usize>(
    prior: &Prior,
    Part { rules, .. }: &Part,
    history: &History,
    sweeps: bool,
    limits: &Limits<'_>,
) -> Result<Box<dyn Proposal>, ExactError> {
    let evidence = &Evidence::<W>::new(rules, history)?;
    let listing = unless_too_hard(Listing::new(evidence, &mut Meter::new(limits)))?;
    let mixture = listing.map(|listing| Mixture::new(evidence, listing, Some(prior))).transpose()?;
    if sweeps && !mixture.as_ref().is_some_and(|mixture| mixture.succeeds_within(FEW_TRIES)) {
        let swept = Swept::new(rules, history, evidence, Some(prior), &mut Meter::new(limits));
        if let Some(swept) = unless_too_hard(swept)? {
            return Ok(Box::new(swept));
        }
    }
    Ok(Box::new(mixture.ok_or(ExactError::Work)?))
}

impl Proposal for Blend {
    fn weight(&self) -> f64 {
        self.weights.total()
    }

    fn try_once(&self, stream: &mut Stream, ships: &mut ByShip<Laid>) -> bool {
        self.parts[self.weights.draw(stream)].try_once(stream, ships)
    }
}
