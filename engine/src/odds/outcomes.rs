//! How a shot or a volley may turn out.

use std::collections::{BTreeMap, BTreeSet};

use super::{Chances, OddsCalculator};
use crate::{
    Answered, Cell, ExactError, Fleet, History, Kind, Place, PositionSampler, Prior, Referee, Rules, Shot,
    Volley, Wrecks,
    exact::{fixed_stream, weighted_fleets},
};

/// With more conceivable answers than this, their chances are estimated.
const MOST_ANSWERS: usize = 2_000;
/// The work for one answer that takes more than the quick count allows, although its position did not.
const ANSWER_WORK: u64 = 200_000_000;
/// The fleets behind an estimate where the usual one finds none.
const FLEETS: usize = 1_000;

/// The answers that some cells may get.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcomes {
    /// Each with its chance: misses before hits, and those before sinkings.
    pub answers: Vec<(Answered, f64)>,
    /// Whether the fleets were counted. An estimate may lack rare answers.
    pub is_exact: bool,
}

impl OddsCalculator {
    /// How a volley at these cells may turn out. It is exact where [`Self::odds`] is, unless a volley has
    /// thousands of answers.
    ///
    /// # Errors
    /// As [`PositionSampler::new`]. No fleet gives an answer for a cell that cannot be fired at.
    pub fn outcomes(&mut self, history: &History, cells: &[Cell]) -> Result<Outcomes, ExactError> {
        let counted =
            self.in_play(history, |this, history| this.count(0, history)).is_ok_and(|odds| odds.is_exact());
        let fleets = counted.then(|| self.count_answers(history, cells)).flatten();
        let is_exact = fleets.is_some();
        let weights = fleets.map_or_else(|| self.sample_answers(history, cells), Ok)?;
        let total: f64 = weights.values().sum();
        if weights.is_empty() {
            return Err(ExactError::NoFleet);
        }
        Ok(Outcomes {
            answers: weights.into_iter().map(|(answer, weight)| (answer, weight / total)).collect(),
            is_exact,
        })
    }

    /// The fleets that give each answer, unless counting them is too much work.
    fn count_answers(&mut self, history: &History, cells: &[Cell]) -> Option<BTreeMap<Answered, f64>> {
        let (mut counts, mut after) = (BTreeMap::new(), history.clone());
        for answer in conceivable_answers(&self.rules, history, cells)? {
            after.truncate(history.volleys().len());
            after.push(answer.volley());
            let fleets = match self.count(0, &after).map(|odds| odds.chances.fleets) {
                Ok(None) | Err(ExactError::Work | ExactError::Memory) => {
                    Chances::within(ANSWER_WORK, &self.rules, self.prior.as_ref(), &after).map(|it| it.fleets)
                }
                settled => settled,
            };
            if fleets != Err(ExactError::NoFleet) {
                counts.insert(answer, fleets.ok()??);
            }
        }
        Some(counts)
    }

    /// The weight of the fleets of a sample that give each answer.
    fn sample_answers(
        &mut self,
        history: &History,
        cells: &[Cell],
    ) -> Result<BTreeMap<Answered, f64>, ExactError> {
        let fleets =
            self.in_play(history, |this, history| weighted_fleets(&this.rules, this.prior.as_ref(), history));
        let fleets: Vec<(Fleet, f64)> = fleets.or_else(|_| {
            let prior = self.prior.clone().unwrap_or_else(|| Prior::uniform(&self.rules));
            let (mut sampler, mut stream) = (PositionSampler::expecting(&prior, history)?, fixed_stream());
            Ok((0..FLEETS).map(|_| (sampler.draw(&mut stream), 1.0)).collect())
        })?;
        let earlier: Vec<_> = history.shots().iter().map(|shot| shot.cell()).collect();
        let mut weights = BTreeMap::new();
        for (fleet, weight) in fleets {
            let mut referee = Referee::new(&self.rules, &fleet);
            referee.fire(&earlier).map_err(|_| ExactError::NoFleet)?;
            let volley = referee.fire(cells).map_err(|_| ExactError::NoFleet)?;
            *weights.entry(Answered::as_told(volley, &self.rules)).or_default() += weight;
        }
        Ok(weights)
    }
}

/// Every answer that the cells can get, among some that they cannot, unless those are too many.
fn conceivable_answers(rules: &Rules, history: &History, cells: &[Cell]) -> Option<BTreeSet<Answered>> {
    let hits = history.shots().iter().filter(|shot| shot.is_hit()).map(|shot| shot.cell());
    let may_be_hit: BTreeSet<_> = hits.chain(cells.iter().copied()).collect();
    let mut answers = BTreeSet::from([Answered::from(Volley::new(&[], &[]))]);
    for &cell in cells {
        let effects = effects(rules, cell, &may_be_hit);
        let with = |earlier: &Answered, effect: &Effect| {
            let mut answer = earlier.clone();
            answer.shots.push(effect.shot);
            answer.sunk.extend(effect.sunk);
            answer.wrecks.extend(effect.wreck);
            Answered::as_told(answer.volley(), rules)
        };
        answers =
            answers.iter().flat_map(|earlier| effects.iter().map(|effect| with(earlier, effect))).collect();
        if answers.len() > MOST_ANSWERS {
            return None;
        }
    }
    Some(answers)
}

/// What one shot adds to the answer of its volley.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Effect {
    shot: Shot,
    sunk: Option<Option<Kind>>,
    wreck: Option<Place>,
}

fn effects(rules: &Rules, cell: Cell, may_be_hit: &BTreeSet<Cell>) -> BTreeSet<Effect> {
    let (told, only) = (rules.answers(), |shot| Effect { shot, sunk: None, wreck: None });
    let may_sink = |place: &&Place| {
        place.is_vital(cell) && place.cells().all(|own| !place.is_vital(own) || may_be_hit.contains(&own))
    };
    let mut effects = BTreeSet::from([only(Shot::miss(cell))]);
    for &kind in rules.kinds() {
        let shot = Shot::hit(cell, told.names_hits().then_some(kind));
        effects.insert(only(shot));
        let wrecks = rules.places(kind).iter().filter(may_sink).take_while(|_| told.announces_sinkings());
        effects.extend(wrecks.map(|&place| Effect {
            shot,
            sunk: Some(told.names_sinkings().then_some(kind)),
            wreck: (rules.wrecks() == Wrecks::Shown).then_some(place),
        }));
    }
    effects
}
