//! An estimate for positions with too many explanations to sum.
//!
//! By iterative proportional fitting, the chances are scaled in turn so that each clue has one ship, and each class
//! its number of ships.

use super::candidates::Candidates;

const ROUNDS: usize = 20;

/// Sets the chance of each struck place, and the ships hiding.
pub(super) fn scale(candidates: &mut Candidates) {
    let mut explaining = vec![Vec::new(); candidates.clues];
    for (index, candidate) in candidates.struck.iter().enumerate() {
        candidates.clues_of(candidate).iter().for_each(|&clue| explaining[usize::from(clue)].push(index));
    }
    let Candidates { classes, struck, .. } = candidates;
    let mut chances: Vec<f64> = struck.iter().map(|candidate| candidate.weight.into()).collect();
    let mut hiding: Vec<f64> = classes.iter().map(|class| class.room.into()).collect();
    for _ in 0..ROUNDS {
        let mut ships = hiding.clone();
        struck.iter().zip(&chances).for_each(|(candidate, chance)| ships[candidate.class] += chance);
        let factor = |class: usize| classes[class].ships as f64 / ships[class].max(1e-100);
        hiding.iter_mut().enumerate().for_each(|(class, hiding)| *hiding *= factor(class));
        struck.iter().zip(&mut chances).for_each(|(candidate, chance)| *chance *= factor(candidate.class));
        for places in &explaining {
            let ships = places.iter().map(|&place| chances[place]).sum::<f64>().max(1e-100);
            places.iter().for_each(|&place| chances[place] /= ships);
        }
    }
    struck.iter_mut().zip(chances).for_each(|(candidate, chance)| candidate.chance = chance as f32);
    classes.iter_mut().zip(hiding).for_each(|(class, hiding)| class.hiding = hiding as f32);
}
