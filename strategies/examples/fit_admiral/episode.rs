//! One game played with exploration, and what it says about the weights.

use std::array;

use gunnery_engine::{Fleet, Referee, Stream};
use gunnery_strategies::admiral_model::{Network, UNITS, Units};

use crate::{
    goal::Goal,
    luck::{Luck, Stakes},
    outlook::Outlook,
    policy::Draw,
    scout::Scout,
    truth::Truth,
    vectors::add_scaled,
};

/// A choice among two cells or more.
pub(crate) struct Decision {
    pub(crate) outlook: Outlook,
    /// What chance has brought before this shot.
    pub(crate) luck: Luck,
    /// The gradient of the log of the chance of the cell chosen.
    pub(crate) gradient: Vec<f32>,
    /// How much less likely that cell was than the average choice, as a log.
    pub(crate) surprise: f32,
}

pub(crate) struct Episode {
    pub(crate) decisions: Vec<Decision>,
    /// The shots, as the goal counts them.
    pub(crate) cost: f32,
    pub(crate) luck: Luck,
}

/// Plays one game, drawing each cell from the softmax of the scores.
pub(crate) fn play<const INPUTS: usize>(
    network: &Network<INPUTS>,
    (goal, opening): (&Goal, &impl Scout<INPUTS>),
    fleet: &Fleet,
    stream: &mut Stream,
) -> Episode {
    let (mut referee, mut truth) = (Referee::new(&goal.rules, fleet), Truth::new(&goal.rules, fleet));
    let (mut scout, mut shots) = (opening.clone(), 0);
    let mut episode = Episode { decisions: Vec::with_capacity(64), cost: 0.0, luck: Luck::default() };
    while !truth.is_over() {
        scout.list_cells();
        let (evaluator, shortlist) = scout.parts();
        let mut cell = shortlist.cells[0].0;
        if shortlist.cells.len() > 1 {
            let outlook = Outlook::new(evaluator, shortlist, shots);
            let (choice, gradient, surprise) = choose(network, &scout, stream);
            episode.decisions.push(Decision { outlook, luck: episode.luck, gradient, surprise });
            cell = shortlist.cells[choice].0;
            let stakes =
                Stakes { evaluator, shortlist, outlook: &outlook, touching: goal.rules.touching(), cell };
            truth.surprises(cell, stream).iter().for_each(|surprise| episode.luck.add(&stakes, surprise));
        }
        truth.fire(cell);
        scout.hear(referee.fire(&[cell]).expect("a shortlist holds untried cells"));
        shots += 1;
    }
    Episode { cost: goal.cost(shots), ..episode }
}

fn choose<const INPUTS: usize>(
    network: &Network<INPUTS>,
    scout: &impl Scout<INPUTS>,
    stream: &mut Stream,
) -> (usize, Vec<f32>, f32) {
    let game = scout.game_inputs();
    let context = network.context(&game);
    let cells: Vec<_> = scout.parts().1.cells.iter().map(|&entry| scout.cell_inputs(entry)).collect();
    let units: Vec<_> = cells.iter().map(|cell| network.activate(context, cell)).collect();
    let scores: Vec<_> = units.iter().zip(&cells).map(|(units, cell)| network.score(units, cell)).collect();
    let Draw { index: choice, chances, surprise } = Draw::new(&scores, stream);

    let (mut pulls, mut output, mut straight) =
        (Vec::with_capacity(cells.len()), [0.0; UNITS], [0.0; INPUTS]);
    for (index, (cell, units)) in cells.iter().zip(&units).enumerate() {
        let pull = f32::from(index == choice) - chances[index];
        if pull.abs() > 2e-3 {
            let back: Units =
                array::from_fn(|unit| f32::from(units[unit] > 0.0) * pull * network.output()[unit]);
            pulls.push((cell, back));
            add_scaled(&mut output, pull, units);
            add_scaled(&mut straight, pull, cell);
        }
    }
    // In the order of the weights, and a row at a time, so that each sum stays in registers.
    let mut gradient = Vec::with_capacity(network.0.len());
    for input in 0..INPUTS {
        gradient.extend(weighted_sum(pulls.iter().map(|(cell, back)| (cell[input], back))));
    }
    let shared = weighted_sum(pulls.iter().map(|(_, back)| (1.0, back)));
    game.iter().for_each(|input| gradient.extend(shared.map(|back| input * back)));
    gradient.extend(output.into_iter().chain(straight));
    (choice, gradient, surprise)
}

fn weighted_sum<'a>(rows: impl Iterator<Item = (f32, &'a Units)>) -> Units {
    rows.fold([0.0; UNITS], |sum, (weight, row)| array::from_fn(|unit| sum[unit] + weight * row[unit]))
}
