//! Draws fleets that give the answers heard.

mod blend;
mod chain;
mod descent;
mod mixture;
mod naming;
mod prior_sampler;
mod spacing;

use blend::Blend;
use chain::Chain;
use descent::Descent;
use mixture::Mixture;
pub(super) use naming::Naming;
pub use prior_sampler::PriorSampler;

use super::{
    Count, ExactError, Limits, Meter, Sweep,
    count::Wide,
    ended::for_each_ended,
    enumerate::Plan,
    estimate::{ImportanceSampler, fixed_stream},
    evidence::{ByShip, Evidence},
    explain::{Laid, Listing},
    footing::Footing,
    posterior::{QUICK_TRIES, in_play},
    quick::{allowance, may_sweep},
    weighted::whole_weight_of,
};
use crate::{Bitboard, Fleet, History, Prior, Rules, Stream, with_width};

/// The tries a fleet, of some 20 ns each, up to which rejection beats building a sweep.
const FEW_TRIES: usize = 200;
/// The tries a fleet up to which exactness is worth the wait.
const MANY_TRIES: usize = 20_000;
/// The work of a last sweep, where nothing else finds any fleet.
const LAST_WORK: u64 = 4_000_000_000;

/// Draws from the fleets that give some answers, for a player who is [to fire again](crate::Posterior::in_play).
///
/// The draws are independent and exactly uniform wherever [`Posterior::new`](crate::Posterior::new) is exact, and
/// in many other positions: [`Self::is_exact`] tells. They depend on the position and the stream alone.
///
/// ```
/// use gunnery_engine::{Key, PositionSampler, Rules, Stream, parse_shots};
///
/// let rules = Rules::classic();
/// let mut sampler = PositionSampler::new(&rules, &parse_shots("C4=hit,C5=sunk:Destroyer", &rules)?)?;
/// let fleet = sampler.draw(&mut Stream::new(Key::new([1, 2, 3, 4])));
/// assert_eq!(fleet.places()[4].to_string(), "C4-C5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PositionSampler {
    method: Box<dyn Method>,
    naming: Naming,
}

trait Method: Send {
    /// Adds the ships of one fleet to the empty list.
    fn draw(&mut self, stream: &mut Stream, ships: &mut ByShip<Laid>);

    fn is_exact(&self) -> bool {
        true
    }
}

/// A method that draws by rejection, and has no state.
trait Proposal: Send + Sync {
    /// The weight of all that it may propose, be it a fleet or not.
    fn weight(&self) -> f64;

    /// Replaces the ships by those of one try, and says whether they are a fleet.
    fn try_once(&self, stream: &mut Stream, ships: &mut ByShip<Laid>) -> bool;

    /// Roughly the tries that a fleet takes, unless that is more than `most`. It depends on the position alone.
    fn tries_a_fleet(&self, most: usize) -> Option<usize> {
        const FLEETS: usize = 3;
        let (mut stream, mut ships) = (fixed_stream(), ByShip::new());
        let successes =
            (1..=FLEETS * most).filter(|_| self.try_once(&mut stream, &mut ships)).nth(FLEETS - 1);
        successes.map(|tries| tries / FLEETS)
    }

    fn succeeds_within(&self, tries: usize) -> bool {
        self.tries_a_fleet(tries).is_some()
    }
}

impl<P: Proposal> Method for P {
    fn draw(&mut self, stream: &mut Stream, ships: &mut ByShip<Laid>) {
        while !self.try_once(stream, ships) {}
    }
}

impl PositionSampler {
    /// The sampler of a position.
    ///
    /// # Errors
    /// [`ExactError::NoFleet`] if it is proven that no fleet gives the answers, or the limit that was met if some
    /// seconds' work found none.
    pub fn new(rules: &Rules, history: &History) -> Result<Self, ExactError> {
        in_play(rules, history, |history| {
            with_width!(rules.board(), W => {
                let evidence = Evidence::<W>::new(rules, history)?;
                Ok(Self { naming: Naming::new(rules, &evidence), method: choose_method(rules, history, evidence)? })
            })
        })
    }

    /// The sampler that draws the fleets of a position as a prior weighs them.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn expecting(prior: &Prior, history: &History) -> Result<Self, ExactError> {
        let rules = prior.rules();
        if prior.is_uniform() {
            return Self::new(rules, history);
        }
        in_play(rules, history, |history| {
            with_width!(rules.board(), W => {
                let evidence = Evidence::<W>::new(rules, history)?;
                let naming = Naming::new(rules, &evidence);
                Ok(Self { naming, method: choose_weighted_method(prior, history, evidence)? })
            })
        })
    }

    /// Whether the draws are exactly uniform, or as the prior says. If not they come from a Markov chain, which is so only in the long run.
    pub fn is_exact(&self) -> bool {
        self.method.is_exact()
    }

    /// One fleet.
    pub fn draw(&mut self, stream: &mut Stream) -> Fleet {
        let mut ships = ByShip::new();
        self.method.draw(stream, &mut ships);
        self.naming.fleet(&ships, stream)
    }
}

/// The quickest exact method, or else the chain.
fn choose_method<const W: usize>(
    rules: &Rules,
    history: &History,
    evidence: Evidence<W>,
) -> Result<Box<dyn Method>, ExactError> {
    let work = allowance(rules, &evidence);
    let meter = || Meter::new(&Limits::default().work(work));
    let mixture = unless_too_hard(Listing::new(&evidence, &mut meter()))?;
    let mixture = match mixture.map(|listing| Mixture::new(&evidence, listing, None)).transpose()? {
        Some(mixture) if mixture.succeeds_within(FEW_TRIES) => return Ok(Box::new(mixture)),
        slower => slower,
    };
    if may_sweep(&evidence)
        && let Some(swept) = unless_too_hard(Swept::new(rules, history, &evidence, None, &mut meter()))?
    {
        return Ok(Box::new(swept));
    }
    match mixture {
        Some(mixture) if mixture.succeeds_within(MANY_TRIES) => Ok(Box::new(mixture)),
        Some(mixture) if Plan::new(&evidence, work, &mut meter()).is_ok() => {
            Ok(Box::new(Descent::new(evidence, mixture.into_listing())?))
        }
        _ => match Chain::pace(&evidence) {
            Some(pace) => Ok(Box::new(Chain::new(evidence, None, pace))),
            None => {
                let mut meter = Meter::new(&Limits::default().work(LAST_WORK));
                Ok(Box::new(Swept::new(rules, history, &evidence, None, &mut meter)?))
            }
        },
    }
}

/// The same under a prior.
fn choose_weighted_method<const W: usize>(
    prior: &Prior,
    history: &History,
    evidence: Evidence<W>,
) -> Result<Box<dyn Method>, ExactError> {
    let work = allowance(prior.rules(), &evidence);
    let blend = |sweeps, work, tries| {
        let blend = unless_too_hard(Blend::new(prior, history, sweeps, &Limits::default().work(work)))?;
        Ok(blend.filter(|blend| blend.succeeds_within(tries)))
    };
    for (sweeps, tries) in [(false, FEW_TRIES), (may_sweep(&evidence), MANY_TRIES)] {
        if let Some(blend) = blend(sweeps, work, tries)? {
            return Ok(Box::new(blend));
        }
    }
    match Chain::pace(&evidence) {
        Some(pace) => Ok(Box::new(Chain::new(evidence, Some(prior), pace))),
        None => Ok(Box::new(blend(true, LAST_WORK, MANY_TRIES)?.ok_or(ExactError::Work)?)),
    }
}

/// `None` in place of the errors after which another method may succeed.
pub(super) fn unless_too_hard<T>(result: Result<T, ExactError>) -> Result<Option<T>, ExactError> {
    match result {
        Err(ExactError::Work | ExactError::Memory) => Ok(None),
        settled => settled.map(Some),
    }
}

/// Draws from a sweep, and again if the fleet would have ended the game.
struct Swept<const W: usize> {
    sweep: Sweep,
    unheard_end: Option<Bitboard<W>>,
}

impl<const W: usize> Swept<W> {
    fn new(
        rules: &Rules,
        history: &History,
        evidence: &Evidence<W>,
        prior: Option<&Prior>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, ExactError> {
        let sweep = Sweep::weighted(rules, history, prior, meter)?;
        let mut fleets = sweep.fleets();
        for_each_ended(evidence, meter, |_, ships| {
            fleets -= prior.map_or(Wide::ONE, |prior| whole_weight_of(prior, evidence, ships));
        })?;
        if fleets.is_zero() {
            Err(ExactError::NoFleet)
        } else {
            Ok(Self { sweep, unheard_end: evidence.unheard_end })
        }
    }
}

impl<const W: usize> Proposal for Swept<W> {
    fn weight(&self) -> f64 {
        Count(self.sweep.fleets()).to_f64()
    }

    fn try_once(&self, stream: &mut Stream, ships: &mut ByShip<Laid>) -> bool {
        ships.clear();
        self.sweep.draw_ships(stream, |ship| ships.push(ship));
        let with = |all: Footing<W>, ship: &Laid| all.with(ship.place, ship.place.into());
        !self.unheard_end.is_some_and(|hits| ships.iter().fold(Footing::default(), with).is_sunk_by(hits))
    }
}

/// The fleets behind the estimate of [`Posterior::new`](crate::Posterior::new), each with its share of their weight.
///
/// # Errors
/// As that.
pub(crate) fn weighted_fleets(
    rules: &Rules,
    prior: Option<&Prior>,
    history: &History,
) -> Result<Vec<(Fleet, f64)>, ExactError> {
    let mut fleets: Vec<_> = with_width!(rules.board(), W => {
        let evidence = Evidence::<W>::new(rules, history)?;
        let (mut sampler, naming) = (ImportanceSampler::new(&evidence), Naming::new(rules, &evidence));
        let (mut stream, mut for_names) = (fixed_stream(), fixed_stream());
        let draw = |_| {
            let mut ships = ByShip::new();
            let (_, weight) = sampler.draw(&mut stream, |ship| ships.push(ship))?;
            let fleet = naming.fleet(&ships, &mut for_names);
            let weight = prior.map_or(weight, |prior| weight * prior.fleet_weight(fleet.places()));
            Some((fleet, weight))
        };
        (0..QUICK_TRIES).filter_map(draw).collect()
    });
    let total: f64 = fleets.iter().map(|(_, weight)| weight).sum();
    fleets.iter_mut().for_each(|(_, weight)| *weight /= total);
    if fleets.is_empty() { Err(ExactError::Work) } else { Ok(fleets) }
}

/// Weights to draw an index by.
struct Weights {
    running_totals: Vec<f64>,
}

impl Weights {
    /// Fails if they are all 0.
    fn new(weights: impl IntoIterator<Item = f64>) -> Result<Self, ExactError> {
        let mut total = 0.0;
        let add = |weight| {
            total += weight;
            total
        };
        let running_totals = weights.into_iter().map(add).collect();
        if total > 0.0 { Ok(Self { running_totals }) } else { Err(ExactError::NoFleet) }
    }

    fn total(&self) -> f64 {
        self.running_totals[self.running_totals.len() - 1]
    }

    #[inline]
    fn draw(&self, stream: &mut Stream) -> usize {
        let totals = &self.running_totals;
        if totals.len() == 1 {
            return 0;
        }
        // A fraction is below 1, and rounding cannot lift its product to the total.
        let point = stream.fraction() * self.total();
        totals.partition_point(|&total| total <= point)
    }
}

#[cfg(test)]
mod tests;
