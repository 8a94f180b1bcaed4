//! `admiral2`'s odds cell by cell, and the features that they give.

use gunnery_engine::{Bitboard, Board, Place, Rules};

use super::{
    evaluator::Evaluator,
    features::concatenate,
    head::{HEAD_ODDS_FEATURES, SCORE_SCALE},
    odds::{Candidate, Candidates, Class},
    plane::Plane,
};

/// What a wide network reads of [`OddsFeatures`].
pub(super) const ODDS_FEATURES: usize = 8;
/// A class with fewer ships than this hiding has none.
const NEGLIGIBLE: f32 = 1e-6;

/// For each cell, the chance of...
#[derive(Clone)]
pub(super) struct Chances {
    /// Any ship, where places that a pending shot tests count for less.
    pub(super) any: Plane,
    /// A hidden ship of one cell.
    pub(super) single: Plane,
    /// A wounded ship: at all, on a place that no pending shot tests, and so that the shot would sink it.
    pub(super) wounded: Plane,
    pub(super) untested: Plane,
    pub(super) sinking: Plane,
    /// A ship with a head, on a cell that is not that head.
    pub(super) harmless: Plane,
    /// For each cell in order: whether it is hit, or pending.
    states: Vec<State>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    Pending,
    Hit,
}

impl Chances {
    pub(super) fn new(rules: &Rules) -> Self {
        let [any, single, wounded, untested, sinking, harmless] =
            std::array::from_fn(|_| Plane::zeros(rules));
        Self {
            any,
            single,
            wounded,
            untested,
            sinking,
            harmless,
            states: vec![State::Open; rules.board().area()],
        }
    }

    /// Fills these and the belief from the chances of places. Hidden ships are supposed to escape the pending shots.
    pub(super) fn spread<const W: usize>(
        &mut self,
        candidates: &Candidates,
        evaluator: &mut Evaluator<W>,
        pending: Bitboard<W>,
    ) {
        let Evaluator { knowledge, belief, .. } = evaluator;
        let board = knowledge.rules.board();
        self.states.fill(State::Open);
        knowledge.hits.into_iter().for_each(|cell| self.states[board.index(cell)] = State::Hit);
        pending.into_iter().for_each(|cell| self.states[board.index(cell)] = State::Pending);
        belief.open.copy_from(&candidates.open);
        pending.into_iter().for_each(|cell| belief.open[cell] = 0.0);
        self.spread_struck(board, &candidates.struck, &mut belief.wounded);
        self.any.copy_from(&belief.wounded);
        self.single.fill(0.0);
        for (hidden, class) in belief.hidden.iter_mut().zip(&candidates.classes) {
            hidden.ships = if class.hiding > NEGLIGIBLE { class.hiding } else { 0.0 };
            if hidden.ships > 0.0 {
                if class.kind.is_line() {
                    hidden.chance.spread(
                        &belief.open,
                        hidden.length,
                        Some(&class.weights),
                        &mut belief.scratch,
                    );
                } else {
                    let forms = knowledge.rules.forms(class.kind);
                    self.spread_shape(class, forms, &belief.open, [&mut hidden.chance, &mut belief.scratch]);
                }
                hidden.places = hidden.chance.sum() / hidden.length as f32;
                hidden.chance.scale(1.0 / class.room.max(1e-30));
                self.any.add(hidden.ships, &hidden.chance);
                if hidden.length == 1 {
                    self.single.add(hidden.ships, &hidden.chance);
                }
            }
        }
    }

    /// Makes `total` the weight of the places over each cell that stay within the `open` ones.
    fn spread_shape(
        &mut self,
        class: &Class,
        forms: &[Place],
        open: &Plane,
        [total, starts]: [&mut Plane; 2],
    ) {
        total.fill(0.0);
        for (&form, weights) in forms.iter().zip(&class.weights) {
            starts.copy_from(weights);
            starts.weigh_form(open, form);
            total.add_places(starts, form.cells());
            if form.head().is_some() {
                starts.scale(class.hiding / class.room.max(1e-30));
                self.harmless.add_places(starts, form.cells_from_head().skip(1));
            }
        }
    }

    /// Also makes `worth` the chance of a wounded ship, with a place halved for each pending shot that tests it.
    fn spread_struck(&mut self, board: Board, struck: &[Candidate], worth: &mut Plane) {
        [&mut self.wounded, &mut self.untested, &mut self.sinking, &mut self.harmless, worth]
            .into_iter()
            .for_each(|it| it.fill(0.0));
        for &Candidate { place, chance, .. } in struck.iter().filter(|it| it.chance > 1e-9) {
            // The body of a ship that sank by its head is not worth a shot.
            if place.head().is_some_and(|head| self.states[board.index(head)] == State::Hit) {
                continue;
            }
            let cells = |state| {
                let states = &self.states;
                place.cells().filter(move |&cell| states[board.index(cell)] == state)
            };
            let (open, tests) = (cells(State::Open).count(), cells(State::Pending).count());
            for cell in cells(State::Open) {
                self.wounded[cell] += chance;
                self.untested[cell] += if tests == 0 { chance } else { 0.0 };
                self.sinking[cell] += if open == 1 { chance } else { 0.0 };
                let tested = chance / (1u64 << tests) as f32;
                worth[cell] += tested;
                if place.head().is_some_and(|head| head != cell) {
                    self.harmless[cell] += tested;
                }
            }
        }
    }
}

/// What the odds say of one cell, besides `admiral`'s features.
pub(super) struct OddsFeatures {
    /// The chance of any ship, and of a hidden one, as a share of the best cell's chance.
    pub(super) chance: f32,
    pub(super) hidden: f32,
    /// The chance of a ship of one cell, as a share of the best such chance and of the best of all.
    pub(super) single_of_best_single: f32,
    pub(super) single_of_best_chance: f32,
    /// As in [`Chances`].
    pub(super) wounded: f32,
    pub(super) untested: f32,
    pub(super) sinking: f32,
    /// The hidden ships, and the struck ones, that keep the cell clear.
    pub(super) near_hidden: f32,
    pub(super) near_struck: f32,
    /// How those weigh against a hit. A miss beside such a ship is wasted: finding it would have shown the water.
    pub(super) waste: f32,
}

impl OddsFeatures {
    /// In the order of a head's weights, after the score of `admiral`'s network. The gated features come first.
    pub(super) fn for_head(&self, score: f32) -> [f32; HEAD_ODDS_FEATURES] {
        let Self { chance, hidden, wounded, untested, sinking, waste, .. } = *self;
        concatenate([
            &[score / SCORE_SCALE, chance, wounded, untested, sinking, waste],
            &[hidden, self.single_of_best_single, self.single_of_best_chance],
            &[self.near_hidden, self.near_struck, wounded * wounded],
        ])
    }

    /// In the order of a wide network's rows.
    #[inline(always)]
    pub(super) fn for_network(&self) -> [f32; ODDS_FEATURES] {
        let Self { chance, hidden, wounded, sinking, near_hidden, near_struck, waste, .. } = *self;
        [chance, wounded, sinking, hidden, wounded * wounded, waste, near_hidden, near_struck]
    }
}
