//! The chance of a ship on each place, under any rules.
//!
//! Which ships explain the hits is [summed exactly](explanations). How ships get in each other's way is estimated by
//! belief propagation over [sites], each shot starting from the messages of the one before.

mod candidates;
mod explanations;
mod scaling;
mod sites;

use std::sync::Arc;

pub(crate) use candidates::{Candidate, Candidates, Class};
use explanations::Explanations;
use gunnery_engine::{Cell, Kind, Rules};
use sites::Sites;

use super::{
    belief::PlaceOdds,
    knowledge::Knowledge,
    plane::{Plane, with_avx2},
};

/// No estimate holds a site more surely than this.
const SUREST: f32 = 0.999;
const MOST_ODDS: f32 = 1e4;

#[derive(Clone)]
pub(crate) struct Odds {
    pub(crate) candidates: Candidates,
    /// The total weight of the fleets. It is 0 only if none fits the answers, and infinite if unknown.
    weight: f64,
    sites: Arc<Sites>,
    explanations: Explanations,
    /// The messages: for each class and site, the odds that its hidden ships would hold the site if no other wanted it.
    claims: Vec<Vec<f32>>,
    struck_claims: Vec<f32>,
    /// 1 more than the sum of the hidden ships' claims.
    crowding: Vec<f32>,
    /// For each site, the chance that a hidden ship holds it, and that a struck one does.
    held_by_hidden: Vec<f32>,
    held_by_struck: Vec<f32>,
    scratch: [Vec<f32>; 2],
}

impl Odds {
    /// For classes of these kinds, with this many ships.
    pub(super) fn new(rules: &Rules, classes: &[(Kind, usize)]) -> Self {
        let sites = Arc::new(Sites::new(rules));
        let zeros = || vec![0.0; sites.count];
        Self {
            candidates: Candidates::new(rules, classes.iter().copied()),
            weight: f64::INFINITY,
            explanations: Explanations::default(),
            claims: vec![zeros(); classes.len()],
            struck_claims: zeros(),
            crowding: vec![1.0; sites.count],
            held_by_hidden: zeros(),
            held_by_struck: zeros(),
            scratch: [sites.factors(), zeros()],
            sites,
        }
    }

    pub(super) fn update<const W: usize>(
        &mut self,
        knowledge: &Knowledge<W>,
        prior: &PlaceOdds,
        rounds: usize,
    ) {
        self.candidates.list(knowledge, prior);
        self.propagate(rounds);
    }

    /// Roughly how many fleets fit the answers, not counting where loose ships lie. It is 0 only if none does, and
    /// infinite if unknown.
    pub(crate) fn fleets(&self) -> f64 {
        let mut fleets = self.weight;
        for class in self.candidates.classes.iter().filter(|class| class.ships > 0) {
            if class.is_loose {
                fleets /= (0..class.ships).map(|_| f64::from(class.room.max(1e-30))).product::<f64>();
                continue;
            }
            // The weight counts each clash of two ships against both, and tells the ships of a class apart.
            let places = class.priors.iter().map(Plane::sum).sum::<f32>();
            let twice_counted = f64::from(places.max(1e-30) / class.room.max(1e-30)).sqrt();
            fleets *= (0..(class.hiding + 0.5) as usize).map(|_| twice_counted).product::<f64>();
            fleets /= (1..=class.ships).map(|ships| ships as f64).product::<f64>();
        }
        fleets
    }

    /// The mean number of hidden ships, and of struck ones, that lie on a cell or keep it clear.
    pub(super) fn ships_near(&self, cell: Cell) -> [f32; 2] {
        [&self.held_by_hidden, &self.held_by_struck].map(|held| self.sites.clashes(cell, held))
    }

    fn propagate(&mut self, rounds: usize) {
        let is_summed = self.explanations.build(&self.candidates);
        for (class, claims) in self.candidates.classes.iter().zip(&mut self.claims) {
            if class.ships == 0 {
                claims.fill(0.0);
            }
        }
        self.crowding.fill(1.0);
        for claims in &self.claims {
            self.crowding.iter_mut().zip(claims).for_each(|(crowding, claim)| *crowding += claim);
        }
        if self.candidates.clues == 0 {
            self.struck_claims.fill(0.0);
            self.held_by_struck.fill(0.0);
            self.candidates.classes.iter_mut().for_each(|class| class.hiding = class.ships as f32);
        }
        for _ in 0..rounds {
            self.held_by_hidden.fill(0.0);
            for class in 0..self.claims.len() {
                with_avx2(
                    #[inline(always)]
                    || self.place_hidden(class),
                );
            }
            self.place_struck(is_summed);
        }
    }

    #[inline(always)]
    fn place_hidden(&mut self, class: usize) {
        let (claims, class) = (&mut self.claims[class], &mut self.candidates.classes[class]);
        if class.ships == 0 {
            return;
        }
        // A ship is not in its own way. Less than one ship is one that is not always hidden.
        let ships = class.hiding.max(1.0);
        let (own, presence) = (1.0 / ships, class.hiding / ships);
        let [factors, held] = &mut self.scratch;
        let (crowding, freedom) = factors.split_at_mut(self.sites.count);
        let others = self.crowding.iter().zip(&self.struck_claims).zip(&*claims);
        for ((crowding, freedom), ((hidden, struck), claim)) in crowding.iter_mut().zip(freedom).zip(others) {
            *crowding = at_least(hidden + struck - own * claim, 1.0);
            *freedom = 1.0 / *crowding;
        }
        held.fill(0.0);
        class.room = 0.0;
        for (form, (weights, prior)) in class.weights.iter_mut().zip(&class.priors).enumerate() {
            self.sites.weigh((class.shape, form), factors, prior, weights);
            self.sites.add_all((class.shape, form), weights, held);
            class.room += weights.sum();
        }
        let scale = 1.0 / class.room.max(1e-30);
        let totals = self.crowding.iter_mut().zip(&mut self.held_by_hidden);
        for (((claim, held), crowding), (all_claims, all_held)) in
            claims.iter_mut().zip(&*held).zip(&*factors).zip(totals)
        {
            let held = presence * scale * held;
            let new = ships * claim_for(held, *crowding);
            *all_claims += new - *claim;
            *all_held += ships * held;
            *claim = new;
        }
    }

    fn place_struck(&mut self, is_summed: bool) {
        let Candidates { classes, struck, .. } = &mut self.candidates;
        for candidate in struck {
            // If the ship lies here, it is not among the hidden ones.
            let (class, claims) = (&classes[candidate.class], &self.claims[candidate.class]);
            let own = (class.hiding + 1.0 - class.ships as f32).max(0.0) / class.hiding.max(1e-9);
            let crowding = |site: usize| at_least(self.crowding[site] - own * claims[site], 1.0);
            candidate.weight =
                candidate.prior * self.sites.free(candidate.form, candidate.place.start(), crowding);
        }
        self.weight = if is_summed { self.explanations.weigh(&mut self.candidates) } else { f64::INFINITY };
        if !self.weight.is_normal() {
            scaling::scale(&mut self.candidates);
        }
        if self.candidates.clues > 0 {
            let held = &mut self.held_by_struck;
            held.fill(0.0);
            self.candidates
                .struck
                .iter()
                .for_each(|it| self.sites.add(it.form, it.place.start(), it.chance, held));
            for ((claim, held), crowding) in self.struck_claims.iter_mut().zip(held).zip(&self.crowding) {
                *claim = claim_for(*held, *crowding);
            }
        }
    }
}

/// The claim of a ship that holds a site with this chance in spite of this crowding.
#[inline]
fn claim_for(held: f32, crowding: f32) -> f32 {
    let claim = crowding * held / at_least(1.0 - held, 1.0 - SUREST);
    if claim < MOST_ODDS { claim } else { MOST_ODDS }
}

/// Unlike `max`, this is one vector instruction.
#[inline]
fn at_least(value: f32, least: f32) -> f32 {
    if value > least { value } else { least }
}
