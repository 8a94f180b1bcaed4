//! One game played with exploration, and what it says about the weights.

use gunnery_engine::{Bitboard, Fleet, Referee, SMALL, Stream};
use gunnery_strategies::admiral_model::{
    CELL_FEATURES, CellFeatures, Evaluator, Formula, GAME_FEATURES, GameFeatures, Network, Shortlist, UNITS,
    Units, WEIGHTS,
};

use crate::{
    goal::Goal,
    luck::{Luck, Outlook},
    policy::Draw,
    vectors::add_scaled,
};

/// A choice among two cells or more.
pub(crate) struct Decision {
    pub(crate) outlook: Outlook,
    /// What chance has brought before this shot.
    pub(crate) luck: Luck,
    /// The gradient of the log of the chance of the cell chosen.
    pub(crate) gradient: [f32; WEIGHTS],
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
pub(crate) fn play(network: &Network, goal: &Goal, fleet: &Fleet, stream: &mut Stream) -> Episode {
    let (rules, mut shots) = (&goal.rules, 0);
    let mut referee = Referee::new(rules, fleet);
    let (mut evaluator, mut shortlist) = (Evaluator::<SMALL>::new(rules), Shortlist::new(rules));
    let mut episode = Episode { decisions: Vec::with_capacity(64), cost: 0.0, luck: Luck::default() };
    let mut struck = vec![false; fleet.places().len()];
    while referee.afloat() > 0 {
        evaluator.update(Formula::FULL, Bitboard::EMPTY, &[]);
        shortlist.update(&evaluator);
        let mut cell = shortlist.cells[0].0;
        let mut outlook = None;
        if shortlist.cells.len() > 1 {
            let (choice, gradient, surprise) = choose(network, &evaluator, &shortlist, stream);
            let seen = *outlook.insert(Outlook::new(&evaluator, &shortlist, shots));
            episode.decisions.push(Decision { outlook: seen, luck: episode.luck, gradient, surprise });
            cell = shortlist.cells[choice].0;
        }
        let ship = fleet.places().iter().position(|place| place.contains(cell));
        let found = ship.filter(|&ship| !std::mem::replace(&mut struck[ship], true));
        episode.luck.add_wounded(&evaluator, cell, ship.is_some() && found.is_none());
        if let Some(outlook) = outlook {
            episode.luck.add_hidden(
                &evaluator,
                &shortlist,
                &outlook,
                cell,
                found.map(|ship| fleet.places()[ship].length()),
            );
        }
        evaluator.knowledge.hear(referee.fire(&[cell]).expect("a shortlist holds untried cells"));
        shots += 1;
    }
    Episode { cost: goal.cost(shots), ..episode }
}

fn choose(
    network: &Network,
    evaluator: &Evaluator<SMALL>,
    shortlist: &Shortlist<SMALL>,
    stream: &mut Stream,
) -> (usize, [f32; WEIGHTS], f32) {
    let game = GameFeatures::new(evaluator, shortlist).inputs();
    let context = network.context(&game);
    let cells: Vec<_> =
        shortlist.cells.iter().map(|&cell| CellFeatures::new(evaluator, shortlist, cell).inputs()).collect();
    let units: Vec<_> = cells.iter().map(|cell| network.activate(context, cell)).collect();
    let scores: Vec<_> = units.iter().zip(&cells).map(|(units, cell)| network.score(units, cell)).collect();
    let Draw { index: choice, chances, surprise } = Draw::new(&scores, stream);

    let mut gradient = [0.0; WEIGHTS];
    let (rows, rest) = gradient.as_chunks_mut::<UNITS>().0.split_at_mut(CELL_FEATURES);
    let (game_rows, output) = rest.split_at_mut(GAME_FEATURES);
    let (mut straight, mut shared) = ([0.0; CELL_FEATURES], [0.0; UNITS]);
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
    gradient[WEIGHTS - CELL_FEATURES..].copy_from_slice(&straight);
    (choice, gradient, surprise)
}
