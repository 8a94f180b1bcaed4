//! One game played with exploration, and what it says about the weights.

use std::array;

use gunnery_engine::{Fleet, Referee, Stream};
use gunnery_strategies::admiral_model::{Network, add_scaled};

use crate::{
    goal::Goal,
    luck::{Luck, Stakes},
    outlook::Outlook,
    policy::Draw,
    scout::Scout,
    truth::Truth,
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
pub(crate) fn play<const CELL: usize, const GAME: usize, const WIDTH: usize>(
    network: &Network<CELL, GAME, WIDTH>,
    (goal, opening): (&Goal, &impl Scout<CELL, GAME>),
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

fn choose<const CELL: usize, const GAME: usize, const WIDTH: usize>(
    network: &Network<CELL, GAME, WIDTH>,
    scout: &impl Scout<CELL, GAME>,
    stream: &mut Stream,
) -> (usize, Vec<f32>, f32) {
    let game = scout.game_inputs();
    let scorer = network.scorer(&game);
    let cells: Vec<_> = scout.parts().1.cells.iter().map(|&entry| scout.cell_inputs(entry)).collect();
    let units: Vec<_> = cells.iter().map(|cell| scorer.activate(cell)).collect();
    let scores: Vec<_> = units.iter().zip(&cells).map(|(units, cell)| scorer.score(units, cell)).collect();
    let Draw { index: choice, chances, surprise } = Draw::new(&scores, stream);

    let (mut pulls, mut output, mut straight) = (Vec::with_capacity(cells.len()), [0.0; WIDTH], [0.0; CELL]);
    for (index, (cell, units)) in cells.iter().zip(&units).enumerate() {
        let pull = f32::from(index == choice) - chances[index];
        if pull.abs() > 2e-3 {
            let back: [f32; WIDTH] =
                array::from_fn(|unit| f32::from(units[unit] > 0.0) * pull * scorer.from_units[unit]);
            pulls.push((cell, back));
            add_scaled(&mut output, pull, units);
            add_scaled(&mut straight, pull, cell);
        }
    }
    // In the order of the weights, and a row at a time, so that each sum stays in registers.
    let mut gradient = Vec::with_capacity(network.0.len());
    for input in 0..CELL {
        gradient.extend(weighted_sum(pulls.iter().map(|(cell, back)| (cell[input], back))));
    }
    let shared = weighted_sum(pulls.iter().map(|(_, back)| (1.0, back)));
    game.iter().for_each(|input| gradient.extend(shared.map(|back| input * back)));
    for gate in network.gates(&game) {
        gradient.extend(output.iter().chain(&straight).map(|slope| gate * slope));
    }
    (choice, gradient, surprise)
}

fn weighted_sum<'a, const WIDTH: usize>(rows: impl Iterator<Item = (f32, &'a [f32; WIDTH])>) -> [f32; WIDTH] {
    rows.fold([0.0; WIDTH], |sum, (weight, row)| array::from_fn(|unit| sum[unit] + weight * row[unit]))
}
