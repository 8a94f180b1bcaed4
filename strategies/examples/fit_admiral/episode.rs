//! One game played with exploration.

use gunnery_engine::{Fleet, Referee, Stream};

use crate::{
    extractor::Extractor,
    goal::{Goal, Powers},
    layers::{Layers, Pass},
    luck::Luck,
    outlook::Outlook,
    policy::Draw,
    truth::Truth,
};

/// A cell less likely than this has no part in a slope, unless it is chosen.
const LEAST_CHANCE: f32 = 0.02;

/// A choice among two cells or more.
pub(crate) struct Decision {
    pub(crate) pass: Pass,
    pub(crate) choice: usize,
    /// For some cells, the slope of the log of the choice's chance by that cell's score.
    pub(crate) pulls: Vec<(usize, f32)>,
    /// How much less likely the choice was than the average one, as a log.
    pub(crate) surprise: f32,
    pub(crate) misses: usize,
    pub(crate) prices: Powers,
    pub(crate) outlook: Vec<f32>,
    pub(crate) luck: Luck,
}

pub(crate) struct Episode {
    pub(crate) decisions: Vec<Decision>,
    pub(crate) powers: Powers,
}

/// Plays one game, drawing each cell from the softmax of the scores.
pub(crate) fn play(
    layers: &Layers,
    (goal, opening): (&Goal, &impl Extractor),
    fleet: &Fleet,
    stream: &mut Stream,
) -> Episode {
    let (mut referee, mut truth) = (Referee::new(&goal.rules, fleet), Truth::new(&goal.rules, fleet));
    let (mut extractor, mut decisions, mut misses) = (opening.clone(), Vec::with_capacity(64), 0);
    while truth.afloat() > 0 {
        extractor.list_cells();
        let cells = &extractor.parts().1.cells;
        let mut cell = cells[0].0;
        if cells.len() > 1 {
            let pass = layers.forward(extractor.inputs());
            let draw = Draw::new(&pass.scores, stream);
            cell = cells[draw.index].0;
            let afloat = truth.surprises(cell, stream);
            let outlook = Outlook::new(extractor.parts(), goal.rules.touching(), &afloat);
            decisions.push(Decision {
                pass,
                choice: draw.index,
                pulls: pulls(&draw),
                surprise: draw.surprise,
                misses,
                prices: goal.prices(misses, referee.afloat() - truth.afloat()),
                outlook: outlook.features(&afloat, misses),
                luck: Luck::new(&outlook, cell, &afloat),
            });
        }
        misses += usize::from(!truth.fire(cell));
        extractor.record(referee.fire(&[cell]).expect("a shortlist holds untried cells"));
    }
    Episode { decisions, powers: goal.powers(misses) }
}

fn pulls(draw: &Draw) -> Vec<(usize, f32)> {
    let cells = draw
        .chances
        .iter()
        .enumerate()
        .filter(|&(cell, &chance)| chance > LEAST_CHANCE || cell == draw.index);
    let total: f32 = cells.clone().map(|(_, chance)| chance).sum();
    cells.map(|(cell, chance)| (cell, f32::from(cell == draw.index) - chance / total)).collect()
}
