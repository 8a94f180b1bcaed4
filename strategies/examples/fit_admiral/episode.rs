//! One game played with exploration, and what it says about the weights.

use gunnery_engine::{Fleet, Referee, Stream};
use gunnery_strategies::admiral_model::{GAME_FEATURES, Network, UNITS, Units};

use crate::{
    goal::Goal,
    luck::{Luck, Outlook},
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
    while truth.afloat().next().is_some() {
        scout.list_cells();
        let (evaluator, shortlist) = scout.parts();
        let mut cell = shortlist.cells[0].0;
        let outlook = (shortlist.cells.len() > 1).then(|| Outlook::new(evaluator, shortlist, shots));
        if let Some(outlook) = outlook {
            let (choice, gradient, surprise) = choose(network, &scout, stream);
            episode.decisions.push(Decision { outlook, luck: episode.luck, gradient, surprise });
            cell = shortlist.cells[choice].0;
        }
        let surprises = truth.fire(cell);
        episode.luck.add_wounded(evaluator, cell, surprises.struck);
        if let Some(outlook) = outlook {
            episode.luck.add_hidden(evaluator, &outlook, cell, surprises.found);
        }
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

    let mut gradient = vec![0.0; network.0.len()];
    let (rows, rest) = gradient.as_chunks_mut::<UNITS>().0.split_at_mut(INPUTS);
    let (game_rows, output) = rest.split_at_mut(GAME_FEATURES);
    let (mut straight, mut shared) = ([0.0; INPUTS], [0.0; UNITS]);
    for (index, (cell, units)) in cells.iter().zip(&units).enumerate() {
        let pull = f32::from(index == choice) - chances[index];
        if pull.abs() > 1e-3 {
            let back: Units =
                std::array::from_fn(
                    |unit| if units[unit] > 0.0 { pull * network.output()[unit] } else { 0.0 },
                );
            rows.iter_mut().zip(cell).for_each(|(row, &feature)| add_scaled(row, feature, &back));
            add_scaled(&mut shared, 1.0, &back);
            add_scaled(&mut output[0], pull, units);
            add_scaled(&mut straight, pull, cell);
        }
    }
    game_rows.iter_mut().zip(game).for_each(|(row, feature)| add_scaled(row, feature, &shared));
    gradient[network.0.len() - INPUTS..].copy_from_slice(&straight);
    (choice, gradient, surprise)
}
