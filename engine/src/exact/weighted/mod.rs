//! The fleets that give some answers, summed by their weight under a prior.
//!
//! Each part of the prior is summed under its own touching rule, by the same three methods as a count.

mod boxes;
mod hidden;

use hidden::Enumeration;
use rustc_hash::FxHashMap;

use super::{
    Count, ExactError, Limits, Meter, Sweep,
    count::Wide,
    draw::{Naming, unless_too_hard},
    ended::for_each_ended,
    enumerate::MOST_WORK,
    estimate::{ImportanceSampler, fixed_stream},
    evidence::{ByShip, Evidence},
    explain::Laid,
    footing::{Footing, heatmap_size},
    posterior::{LIGHT_WORK, QUICK_TRIES},
    quick::{allowance, may_sweep},
};
use crate::{Bitboard, Board, Cell, History, Kind, Prior, Rules, prior::Part, with_width};

/// A share this close to 1 is a certainty that rounding has blurred.
const BLUR: f64 = 1e-13;

/// The weight of the fleets that give some answers.
pub(crate) struct Weighed {
    pub(crate) total: f64,
    /// The share of it for each count of a heatmap.
    pub(crate) cells: Vec<f64>,
    /// For each kind, the share with such a ship on each cell.
    pub(crate) by_kind: Vec<Vec<f64>>,
    pub(crate) untried: Vec<Cell>,
    pub(crate) is_exact: bool,
    pub(crate) work: u64,
}

/// How much a sum may cost.
#[derive(Clone, Copy)]
pub(crate) enum Budget<'a> {
    /// What a strategy can wait for, and then an estimate.
    Quick,
    /// These limits, and then an estimate from so many tries, or else an error.
    Within(&'a Limits<'a>, Option<usize>),
}

/// The sums over one part: of its fleets, and for each class, of those with a ship of it on each count of a heatmap.
struct Sums {
    board: Board,
    total: f64,
    by_class: Vec<Vec<f64>>,
}

impl Weighed {
    pub(crate) fn new(prior: &Prior, history: &History, budget: Budget<'_>) -> Result<Self, ExactError> {
        let (rules, board) = (prior.rules(), prior.rules().board());
        let mut weighed = Self {
            total: 0.0,
            cells: vec![0.0; heatmap_size(board, rules.has_heads())],
            by_kind: vec![vec![0.0; board.area()]; rules.kinds().len()],
            untried: Vec::new(),
            is_exact: true,
            work: 0,
        };
        for part in prior.parts() {
            match with_width!(board, W => weighed.add_part::<W>(prior, part, history, budget)) {
                Ok(()) | Err(ExactError::NoFleet) => {}
                Err(error) => return Err(error),
            }
        }
        if weighed.total == 0.0 {
            return Err(if weighed.is_exact { ExactError::NoFleet } else { ExactError::Work });
        }
        for weight in weighed.cells.iter_mut().chain(weighed.by_kind.iter_mut().flatten()) {
            *weight = Some(*weight / weighed.total).filter(|&share| share < 1.0 - BLUR).unwrap_or(1.0);
        }
        Ok(weighed)
    }

    fn add_part<const W: usize>(
        &mut self,
        prior: &Prior,
        Part { rules, factor }: &Part,
        history: &History,
        budget: Budget<'_>,
    ) -> Result<(), ExactError> {
        let evidence = &Evidence::<W>::new(rules, history)?;
        self.untried = evidence.untried.into_iter().collect();
        let (limits, tries, sweeps) = match budget {
            Budget::Quick => {
                (Limits::default().work(allowance(rules, evidence)), Some(QUICK_TRIES), may_sweep(evidence))
            }
            Budget::Within(limits, tries) => (*limits, tries, true),
        };
        let meter = &mut Meter::new(&limits);
        let summed = sum_exactly((prior, rules), history, evidence, sweeps, meter);
        self.work += meter.spent();
        let sums = match (summed, tries) {
            (Err(ExactError::Work | ExactError::Memory), Some(tries)) => {
                (self.is_exact, self.work) = (false, self.work + 1_000 * tries as u64);
                estimated(prior, evidence, tries)
            }
            (summed, _) => summed?,
        };
        let (factor, naming) = (factor * evidence.namings as f64, Naming::new(rules, evidence));
        let add = |all: &mut [f64], times: f64, own: &[f64]| {
            all.iter_mut().zip(own).for_each(|(all, own)| *all += times * own);
        };
        self.total += factor * sums.total;
        sums.by_class.iter().for_each(|cells| add(&mut self.cells, factor, cells));
        for (&kind, all) in rules.kinds().iter().zip(&mut self.by_kind) {
            let classes = naming.shares(kind, rules).into_iter().zip(&sums.by_class);
            classes.for_each(|(share, cells)| add(all, factor * share, cells));
        }
        Ok(())
    }
}

impl Sums {
    fn new<const W: usize>(evidence: &Evidence<W>) -> Self {
        let zeros = vec![0.0; heatmap_size(evidence.board, evidence.has_heads)];
        Self { board: evidence.board, total: 0.0, by_class: vec![zeros; evidence.classes.len()] }
    }

    /// Adds the weight of the fleets that have a ship.
    fn add<const W: usize>(&mut self, Laid { class, place }: Laid, weight: f64) {
        let footing = Footing::default().with(place, Bitboard::<W>::from(place));
        footing.for_each_index(self.board, |index| self.by_class[class][index] += weight);
    }
}

/// The product of some ships' weights.
pub(super) fn weight_of<const W: usize>(prior: &Prior, evidence: &Evidence<W>, ships: &[Laid]) -> f64 {
    ships.iter().map(|ship| f64::from(prior.weight(kind_of(evidence, ship), ship.place))).product()
}

/// The same as an integer, which a sweep's sums need.
pub(super) fn whole_weight_of<const W: usize>(prior: &Prior, evidence: &Evidence<W>, ships: &[Laid]) -> Wide {
    ships.iter().map(|ship| Wide::from(prior.weight(kind_of(evidence, ship), ship.place))).product()
}

fn kind_of<const W: usize>(evidence: &Evidence<W>, ship: &Laid) -> Kind {
    evidence.classes[ship.class].kind
}

/// By enumeration if that is light, or else by a sweep, or else by enumeration after all.
fn sum_exactly<const W: usize>(
    (prior, rules): (&Prior, &Rules),
    history: &History,
    evidence: &Evidence<W>,
    sweeps: bool,
    meter: &mut Meter<'_>,
) -> Result<Sums, ExactError> {
    let enumeration = unless_too_hard(Enumeration::new(prior, evidence, meter))?;
    let within = |work: u64, meter: &Meter<'_>| {
        enumeration.as_ref().filter(|it| it.work() <= work.min(meter.work_left()))
    };
    if let Some(light) = within(LIGHT_WORK, meter) {
        return light.sum(meter);
    }
    match if sweeps { swept((prior, rules), history, evidence, meter) } else { Err(ExactError::Work) } {
        Err(error @ (ExactError::Work | ExactError::Memory)) => {
            within(MOST_WORK, meter).ok_or(error)?.sum(meter)
        }
        settled => settled,
    }
}

fn swept<const W: usize>(
    (prior, rules): (&Prior, &Rules),
    history: &History,
    evidence: &Evidence<W>,
    meter: &mut Meter<'_>,
) -> Result<Sums, ExactError> {
    let sweep = Sweep::weighted(rules, history, Some(prior), meter)?;
    let (mut total, mut by_ship) = (sweep.fleets(), FxHashMap::<_, Wide>::default());
    let mut add = |Laid { class, place }, weight| *by_ship.entry((class, place)).or_default() += weight;
    sweep.weigh_ships(meter, &mut add)?;
    for_each_ended(evidence, meter, |_, ships| {
        let weight = whole_weight_of(prior, evidence, ships);
        total -= weight;
        ships.iter().for_each(|&ship| add(ship, -weight));
    })?;
    // Floats are added in a fixed order.
    let mut by_ship: Vec<_> = by_ship.into_iter().collect();
    by_ship.sort_unstable_by_key(|&(ship, _)| ship);
    let mut sums = Sums { total: Count(total).to_f64(), ..Sums::new(evidence) };
    for ((class, place), weight) in by_ship {
        sums.add::<W>(Laid { class, place }, Count(weight).to_f64());
    }
    Ok(sums)
}

/// An estimate of the fleets' total weight.
pub(super) fn estimated_weight<const W: usize>(prior: &Prior, evidence: &Evidence<W>, tries: usize) -> f64 {
    estimated(prior, evidence, tries).total
}

fn estimated<const W: usize>(prior: &Prior, evidence: &Evidence<W>, tries: usize) -> Sums {
    let (mut sampler, mut stream) = (ImportanceSampler::new(evidence).guided_by(prior), fixed_stream());
    let mut sums = Sums::new(evidence);
    for _ in 0..tries {
        let mut ships = ByShip::new();
        if let Some((_, weight)) = sampler.draw(&mut stream, |ship| ships.push(ship)) {
            let weight = weight * weight_of(prior, evidence, &ships) / tries as f64;
            sums.total += weight;
            ships.into_iter().for_each(|ship| sums.add::<W>(ship, weight));
        }
    }
    sums
}

#[cfg(test)]
mod tests;
