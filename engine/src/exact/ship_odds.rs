//! The odds of one kind of ship.

use super::{
    Count, ExactError, Limits, Meter, Sweep,
    count::Wide,
    draw::{Naming, unless_too_hard, weighted_fleets},
    ended::for_each_ended,
    enumerate::{CaseCounter, Plan},
    evidence::Evidence,
    explain::{Laid, Listing},
    quick::{allowance, may_sweep},
};
use crate::{Board, History, Kind, Place, Rules, with_width};

/// For each cell, row by row, the chance that a ship of this kind is on it. It is exact wherever
/// [`Posterior::new`](crate::Posterior::new) is, and fails as that does. The work that it took comes with it.
/// It counts within `more_work` instead, if that is given.
pub(crate) fn ship_odds(
    rules: &Rules,
    history: &History,
    kind: Kind,
    more_work: Option<u64>,
) -> Result<(Vec<f64>, u64), ExactError> {
    let (counted, work) = with_width!(rules.board(), W => {
        let evidence = Evidence::<W>::new(rules, history)?;
        let (work, shares) = (more_work.unwrap_or(allowance(rules, &evidence)), Naming::new(rules, &evidence).shares(kind, rules));
        // One meter serves both methods, as it does for all ships, so that the two give up together.
        let meter = &mut Meter::new(&Limits::default().work(work));
        match Plan::new(&evidence, work, meter) {
            Ok(plan) => (Some(enumerated(rules, &evidence, kind, &shares)?), plan.work()),
            Err(_) if more_work.is_some() || may_sweep(&evidence) => (unless_too_hard(swept(rules, history, &evidence, &shares, meter))?, work),
            Err(_) => (None, work),
        }
    });
    let (cover, fleets) = counted.map_or_else(|| estimated(rules, history, kind), Ok)?;
    if fleets == 0.0 {
        return Err(ExactError::NoFleet);
    }
    Ok((cover.iter().map(|cover| (cover / fleets).min(1.0)).collect(), work))
}

/// The fleets with the kind on each cell, and all fleets. `shares` has the chance that a ship of each class is of the kind.
fn enumerated<const W: usize>(
    rules: &Rules,
    evidence: &Evidence<W>,
    kind: Kind,
    shares: &[f64],
) -> Result<(Vec<f64>, f64), ExactError> {
    let listing = Listing::new(evidence, &mut Meter::new(&Limits::default()))?;
    let (mut counter, mut cover, mut fleets) =
        (CaseCounter::new(evidence), vec![0.0; evidence.board.area()], 0.0);
    let is_alike =
        |&class: &usize| rules.shape_index(evidence.classes[class].kind) == rules.shape_index(kind);
    let alike: Vec<_> = (0..shares.len()).filter(is_alike).collect();
    let classes = alike.iter().map(|class| 1 << class).sum();
    for (index, explanation) in listing.explanations.iter().enumerate() {
        // Hidden ships of one shape can swap places, whatever their classes.
        let hidden = |class: &usize| f64::from(explanation.ships[*class]);
        let of_kind: f64 = alike.iter().map(|class| hidden(class) * shares[*class]).sum();
        let share = of_kind / alike.iter().map(hidden).sum::<f64>().max(1.0);
        let ways =
            counter.ways((evidence, explanation), classes, |cell, ways| cover[cell] += share * ways)?;
        for ship in listing.ships(index) {
            add(&mut cover, evidence.board, ship.place, shares[ship.class] * ways);
        }
        fleets += ways;
    }
    Ok((cover, fleets))
}

/// The same from a sweep.
fn swept<const W: usize>(
    rules: &Rules,
    history: &History,
    evidence: &Evidence<W>,
    shares: &[f64],
    meter: &mut Meter<'_>,
) -> Result<(Vec<f64>, f64), ExactError> {
    let (sweep, board) = (Sweep::new(rules, history, meter)?, evidence.board);
    let (mut by_class, mut fleets) = (vec![vec![Wide::ZERO; board.area()]; shares.len()], sweep.fleets());
    let mut count = |Laid { class, place }, fleets| {
        place.cells().for_each(|cell| by_class[class][board.index(cell)] += fleets);
    };
    sweep.weigh_ships(meter, &mut count)?;
    for_each_ended(evidence, meter, |_, ships| {
        fleets -= Wide::ONE;
        ships.iter().for_each(|&ship| count(ship, -Wide::ONE));
    })?;
    let cover = |cell: usize| {
        by_class.iter().zip(shares).map(|(counts, share)| share * Count(counts[cell]).to_f64()).sum()
    };
    Ok(((0..board.area()).map(cover).collect(), Count(fleets).to_f64()))
}

/// The same from a sample, whose weights add up to 1.
fn estimated(rules: &Rules, history: &History, kind: Kind) -> Result<(Vec<f64>, f64), ExactError> {
    let mut odds = vec![0.0; rules.board().area()];
    for (fleet, weight) in weighted_fleets(rules, None, history)? {
        let own = fleet.places().iter().zip(rules.ships()).filter(|&(_, &other)| other == kind);
        own.for_each(|(&place, _)| add(&mut odds, rules.board(), place, weight));
    }
    Ok((odds, 1.0))
}

fn add(cover: &mut [f64], board: Board, place: Place, weight: f64) {
    place.cells().for_each(|cell| cover[board.index(cell)] += weight);
}
