//! One game played with exploration, with all that the critic needs to judge it.

use gunnery_engine::{Bitboard, Cell, Fleet, Referee, Rules, SMALL, Stream, Turns};
use gunnery_strategies::admiral_model::{
    FeatureExtractor, GAME_FEATURES, GATES, UNITS, add_scaled,
    head::{Head, SCORE_TERM, Terms},
};

use crate::policy::Draw;

/// Ships of this length and more are alike to the critic.
const LENGTHS: usize = 5;
pub(crate) const OUTLOOK: usize = GAME_FEATURES + GATES + LENGTHS + 9;
/// The terms that tell the critic about a cell: its features, without the units and the gates.
const CELL_TERMS: std::ops::Range<usize> = UNITS..SCORE_TERM + 12;
pub(crate) const SHOT_INPUTS: usize = OUTLOOK + CELL_TERMS.end - CELL_TERMS.start;
/// Finding a ship of each length, hitting a wounded one, and sinking it.
pub(crate) const SURPRISES: usize = LENGTHS + 2;
/// In a duel, the chance of losing a ship in each turn from the third.
const LOSS: f64 = 0.4;
/// In a duel, the cost of each shot that the enemy fires, so that a turn costs about as much as in a solo game.
const ENEMY_SHOT: usize = 3;

/// A choice among two cells or more.
pub(crate) struct Choice {
    terms: Terms,
    /// The gradient of the log of its chance.
    pub(crate) gradient: Terms,
    pub(crate) surprise: f32,
}

pub(crate) struct Shot {
    pub(crate) inputs: [f32; SHOT_INPUTS],
    pub(crate) surprises: [f32; SURPRISES],
    pub(crate) choice: Option<Choice>,
}

pub(crate) struct Turn {
    pub(crate) outlook: [f32; OUTLOOK],
    pub(crate) shots: Vec<Shot>,
    pub(crate) cost: f32,
}

pub(crate) struct Episode {
    pub(crate) turns: Vec<Turn>,
    /// The size of a forecast on this board.
    pub(crate) scale: f32,
}

/// The cost is the misses. In a Salvo duel, whose volleys shrink as ships are lost, it is the shots that the enemy gets.
pub(crate) fn play(
    head: &Head,
    (rules, opening): (&Rules, &FeatureExtractor<SMALL>),
    fleet: &Fleet,
    is_duel: bool,
    stream: &mut Stream,
) -> Episode {
    let (mut referee, mut extractor) = (Referee::new(rules, fleet), opening.clone());
    let (mut turns, mut untried) = (Vec::new(), Bitboard::<SMALL>::full(rules.board()));
    let mut size = if rules.turns() == Turns::Salvo { rules.ships().len() } else { 1 };
    while referee.afloat() > 0 {
        size -= usize::from(is_duel && size > 1 && turns.len() >= 2 && stream.fraction() < LOSS);
        size = size.min(untried.count());
        extractor.update_odds(&[]);
        extractor.list_cells(Bitboard::EMPTY);
        let outlook = outlook(&mut extractor, rules, size, is_duel);
        // Later shots of the volley see other chances, but only these make a surprise average 0.
        let before = (size > 1).then(|| extractor.clone());
        let (mut shots, mut called) = (Vec::new(), Bitboard::EMPTY);
        for shot in 0..size {
            if shot > 0 {
                extractor.list_cells(called);
            }
            let (cell, choice) = aim(head, &extractor, (shot, size), untried - called, stream);
            let mut inputs = [0.0; SHOT_INPUTS];
            inputs[..OUTLOOK].copy_from_slice(&outlook);
            if let Some(choice) = &choice {
                inputs[OUTLOOK..].copy_from_slice(&choice.terms[CELL_TERMS]);
            }
            let surprises = surprises(before.as_ref().unwrap_or(&extractor), fleet, untried, cell);
            shots.push(Shot { inputs, surprises, choice });
            called |= cell.into();
        }
        untried -= called;
        let volley = referee.fire(&called.into_iter().collect::<Vec<_>>()).expect("the cells are untried");
        let misses = volley.shots().iter().filter(|shot| !shot.is_hit()).count();
        extractor.record(volley);
        turns.push(Turn {
            outlook,
            shots,
            cost: if is_duel { ENEMY_SHOT * referee.afloat() } else { misses } as f32,
        });
    }
    Episode { turns, scale: rules.board().area() as f32 / 25.0 }
}

fn aim(
    head: &Head,
    extractor: &FeatureExtractor<SMALL>,
    (called, size): (usize, usize),
    untried: Bitboard<SMALL>,
    stream: &mut Stream,
) -> (Cell, Option<Choice>) {
    match &extractor.shortlist.cells[..] {
        [] => (stream.pick(untried), None),
        &[(only, _)] => (only, None),
        _ => {
            let cells: Vec<_> = extractor.terms(called, size).collect();
            let draw =
                Draw::new(&cells.iter().map(|(_, terms)| head.score(terms)).collect::<Vec<_>>(), stream);
            let (cell, terms) = cells[draw.index];
            let mut gradient = terms;
            cells
                .iter()
                .zip(draw.chances)
                .for_each(|((_, terms), chance)| add_scaled(&mut gradient, -chance, terms));
            (cell, Some(Choice { terms, gradient, surprise: draw.surprise }))
        }
    }
}

fn outlook(
    extractor: &mut FeatureExtractor<SMALL>,
    rules: &Rules,
    size: usize,
    is_duel: bool,
) -> [f32; OUTLOOK] {
    if extractor.shortlist.cells.len() < 2 {
        extractor.shortlist.count_hidden(&extractor.evaluator);
    }
    let (belief, area) = (&extractor.evaluator.belief, rules.board().area() as f32);
    let mut outlook = [0.0; OUTLOOK];
    let (game, rest) = outlook.split_at_mut(GAME_FEATURES + GATES);
    game[..GAME_FEATURES].copy_from_slice(&extractor.game_inputs());
    game[GAME_FEATURES..].copy_from_slice(&extractor.gates(0, size));
    let (room, rest) = rest.split_at_mut(LENGTHS);
    for hidden in belief.hidden.iter().filter(|hidden| hidden.ships > 0.0) {
        let ships = hidden.ships;
        room[hidden.length.min(LENGTHS) - 1] += 2.0 * ships / (1.0 + ships) * hidden.places / area;
    }
    let (wounded, open) = (belief.wounded.sum(), belief.open.sum() / area);
    // The doubt about the wounded ships' cells, which is about the misses that they will cost.
    let doubt: f32 =
        rules.board().cells().map(|cell| belief.wounded[cell] * (1.0 - belief.wounded[cell])).sum();
    let singles: f32 = belief.hidden.iter().filter(|it| it.length == 1).map(|it| it.ships).sum();
    let fleets = extractor.fleets().clamp(1.0, 1e20).ln() as f32;
    rest.copy_from_slice(&[
        f32::from(is_duel),
        size as f32 / 5.0,
        singles / 4.0,
        open,
        area / 100.0,
        40.0 / area,
        50.0 * doubt / area,
        20.0 * wounded / area,
        fleets / 15.0,
    ]);
    outlook
}

fn surprises(
    extractor: &FeatureExtractor<SMALL>,
    fleet: &Fleet,
    untried: Bitboard<SMALL>,
    cell: Cell,
) -> [f32; SURPRISES] {
    let mut surprises = [0.0; SURPRISES];
    for hidden in extractor.evaluator.belief.hidden.iter().filter(|hidden| hidden.ships > 0.0) {
        surprises[hidden.length.min(LENGTHS) - 1] -= hidden.ships * hidden.chance[cell];
    }
    surprises[LENGTHS..].copy_from_slice(&extractor.wounded_chances(cell).map(|chance| -chance));
    if let Some(&place) = fleet.places().iter().find(|place| place.contains(cell)) {
        let unhit = (untried & place.into()).count();
        if unhit == place.length() {
            surprises[unhit.min(LENGTHS) - 1] += 1.0;
        } else {
            surprises[LENGTHS] += 1.0;
            surprises[LENGTHS + 1] += f32::from(unhit == 1);
        }
    }
    surprises
}
