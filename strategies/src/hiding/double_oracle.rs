//! Solves the hiding game on a small board, by the double oracle method (McMahan, Gordon and Blum, 2003).
//!
//! A linear program mixes the plays found so far, and the solver finds the best reply to the hider's side of that.
//! The bounds trust neither: the lower is the best reply's mean, and the upper is the mixture's hardest fleet.
//! Both sides keep to the board's symmetry, so fleets are taken in classes of images.

use gunnery_engine::{ExactError, Fleet, Limits, Rules, Solution, SolveError, Solver, Symmetry};
use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

use super::{Equilibrium, Mixtures, Sides};
use crate::priors::groups::numbered;

/// Bounds this close are the value. The solver's weights are whole numbers, which blurs a lower bound by about as much.
const SETTLED: f64 = 2e-6;
/// The linear program's own tolerance, with some room.
const SLACK: f64 = 5e-7;
/// The solver is asked about a mixture this far from the program's towards the best so far (Wentges's smoothing),
/// which needs far fewer rounds than the program's own, since that jumps from corner to corner.
const SMOOTHING: f64 = 0.8;

/// The search for the value of a small game, a round at a time.
pub struct DoubleOracle {
    rules: Rules,
    solver: Solver,
    /// The class of each fleet, and the size of each class.
    classes: Vec<usize>,
    sizes: Vec<f64>,
    /// Each play, with its mean shots against each class.
    plays: Vec<(Solution, Vec<f64>)>,
    /// The program's mixture of classes, and what that costs the best of the plays.
    proposed: (Vec<f64>, f64),
    /// The best mixtures so far, of classes and of plays, each with its bound.
    hider: (Vec<f64>, f64),
    shooter: (Vec<f64>, f64),
    smoothing: f64,
    is_settled: bool,
}

impl DoubleOracle {
    /// Lists the fleets, and plays the first round.
    ///
    /// # Errors
    /// As [`Solution::new`].
    pub fn new(rules: &Rules, most_fleets: usize, limits: &Limits<'_>) -> Result<Self, SolveError> {
        let solver = Solver::new(rules, limits)?;
        if solver.fleets().len() > most_fleets {
            return Err(SolveError::TooLarge);
        }
        let symmetries = rules.symmetries();
        let least_image = |fleet| symmetries.iter().map(|&symmetry| image(fleet, symmetry, rules)).min();
        let classes = numbered(solver.fleets().iter().map(least_image));
        let mut sizes = vec![0.0; classes.iter().max().map_or(0, |last| last + 1)];
        classes.iter().for_each(|&class| sizes[class] += 1.0);
        let uniform: Vec<_> = sizes.iter().map(|size| size / classes.len() as f64).collect();
        let mut oracle = Self {
            rules: rules.clone(),
            solver,
            classes,
            sizes,
            plays: Vec::new(),
            proposed: (uniform.clone(), f64::INFINITY),
            hider: (uniform, 0.0),
            shooter: (Vec::new(), f64::INFINITY),
            smoothing: SMOOTHING,
            is_settled: false,
        };
        oracle.play_round(limits)?;
        Ok(oracle)
    }

    /// The proven lower and upper bound on the mean shots.
    pub fn bounds(&self) -> (f64, f64) {
        (self.hider.1.min(self.shooter.1), self.shooter.1)
    }

    /// Whether more rounds would bring the bounds no closer.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// The solver's [work](Limits::work) so far.
    pub fn work(&self) -> u64 {
        self.solver.work()
    }

    /// Finds one more play.
    ///
    /// # Errors
    /// The limit that was met. The bounds so far still hold.
    pub fn play_round(&mut self, limits: &Limits<'_>) -> Result<(), ExactError> {
        let blend =
            |(best, proposed): (&f64, &f64)| self.smoothing * best + (1.0 - self.smoothing) * proposed;
        let mixture: Vec<_> = self.hider.0.iter().zip(&self.proposed.0).map(blend).collect();
        let spare = f64::from(Solver::MOST_WEIGHT) - 2.0 * self.classes.len() as f64;
        let weight = |&class: &usize| ((spare * mixture[class] / self.sizes[class]).round() as u32).max(1);
        let weights: Vec<_> = self.classes.iter().map(weight).collect();
        let play = self.solver.best_reply(&weights, limits)?;

        let total: f64 = weights.iter().copied().map(f64::from).sum();
        let (mut costs, mut rounded) = (vec![0.0; self.sizes.len()], vec![0.0; self.sizes.len()]);
        for ((&class, &shots), &weight) in self.classes.iter().zip(play.shots_by_fleet()).zip(&weights) {
            costs[class] += f64::from(shots) / self.sizes[class];
            rounded[class] += f64::from(weight) / total;
        }
        let lower = dot(&rounded, &costs);
        if lower > self.hider.1 {
            self.hider = (rounded, lower);
        }
        if dot(&self.proposed.0, &costs) < self.proposed.1 - SLACK {
            self.plays.push((play, costs));
            // A program that fails leaves the bounds as they are, and no more can be done.
            (self.smoothing, self.is_settled) = (SMOOTHING, self.mix().is_none());
        } else {
            self.is_settled = self.smoothing == 0.0;
            self.smoothing =
                if self.smoothing < SMOOTHING / 2.0 { 0.0 } else { self.smoothing * self.smoothing };
        }
        self.is_settled |= self.shooter.1 - self.hider.1 <= SETTLED;
        Ok(())
    }

    /// The hider makes the least cost of any play as large as it can be. The prices of the plays are their mixture.
    fn mix(&mut self) -> Option<()> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let shares: Vec<Variable> =
            self.sizes.iter().map(|_| problem.add_var(0.0, (0.0, f64::INFINITY))).collect();
        let value = problem.add_var(1.0, (0.0, f64::INFINITY));
        for (_, costs) in &self.plays {
            let mean = shares.iter().zip(costs).map(|(&share, &cost)| (share, -cost));
            problem.add_constraint(mean.chain([(value, 1.0)]), ComparisonOp::Le, 0.0);
        }
        problem.add_constraint(shares.iter().map(|&share| (share, 1.0)), ComparisonOp::Eq, 1.0);
        let solution = problem.solve().ok()?.into_solution().ok()?;
        self.proposed =
            (normalised(shares.iter().map(|&share| solution.var_value(share)))?, solution.objective());
        let mixture = normalised(solution.duals()?[..self.plays.len()].iter().copied())?;
        let cost =
            |class: usize| mixture.iter().zip(&self.plays).map(|(share, (_, it))| share * it[class]).sum();
        let upper = (0..self.sizes.len()).map(cost).fold(0.0, f64::max);
        if upper < self.shooter.1 {
            self.shooter = (mixture, upper);
        }
        Some(())
    }

    /// The mixtures that prove the bounds.
    pub fn equilibrium(&self) -> Equilibrium {
        let fleets = self.solver.fleets().iter().zip(&self.classes);
        let fleets = fleets.map(|(fleet, &class)| (self.hider.0[class] / self.sizes[class], fleet.clone()));
        let plays = self.shooter.0.iter().zip(&self.plays).filter(|(share, _)| **share > 0.0);
        let plays = plays.map(|(&share, (play, _))| (share, play.clone())).collect();
        Equilibrium::new(&self.rules, Sides::Solved(Mixtures { fleets: fleets.collect(), plays }.into()))
    }
}

/// A fleet's image, in a form that does not depend on the order of ships with one name.
fn image(fleet: &Fleet, symmetry: Symmetry, rules: &Rules) -> impl Ord + std::hash::Hash + use<> {
    let moved = fleet.places().iter().map(|place| place.moved(|cell| symmetry.apply(cell)));
    let mut ships: Vec<_> = rules.ships().iter().copied().zip(moved).collect();
    ships.sort();
    ships
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// The same shares without the program's noise, unless nothing is left.
fn normalised(shares: impl Iterator<Item = f64>) -> Option<Vec<f64>> {
    let shares: Vec<_> = shares.map(|share| if share > 1e-12 { share } else { 0.0 }).collect();
    let total: f64 = shares.iter().sum();
    (total > 0.0).then(|| shares.iter().map(|share| share / total).collect())
}
