//! What a network is shown of a game: `admiral`'s view of it, or `admiral2`'s wider one.

use gunnery_engine::{Bitboard, Cell, Rules, SMALL, Volley};
use gunnery_strategies::admiral_model::{
    CELL_FEATURES, CellFeatures, Evaluator, Formula, GAME_FEATURES, GameFeatures, Shortlist, Survey,
    WIDE_FEATURES, WIDE_GAME_FEATURES,
};

pub(crate) trait Scout<const CELL: usize, const GAME: usize>: Clone + Sync {
    /// Before the first shot.
    fn new(rules: &Rules) -> Self;
    fn hear(&mut self, volley: Volley<'_>);
    /// Call it once a shot.
    fn list_cells(&mut self);
    fn parts(&self) -> (&Evaluator<SMALL>, &Shortlist<SMALL>);
    fn game_inputs(&self) -> [f32; GAME];
    fn cell_inputs(&self, entry: (Cell, f32)) -> [f32; CELL];
}

pub(crate) type Narrow = (Evaluator<SMALL>, Shortlist<SMALL>);

impl Scout<CELL_FEATURES, GAME_FEATURES> for Narrow {
    fn new(rules: &Rules) -> Self {
        (Evaluator::new(rules), Shortlist::new(rules))
    }

    fn hear(&mut self, volley: Volley<'_>) {
        self.0.knowledge.hear(volley);
    }

    fn list_cells(&mut self) {
        self.0.update(Formula::FULL, Bitboard::EMPTY, &[]);
        self.1.update(&self.0);
    }

    fn parts(&self) -> (&Evaluator<SMALL>, &Shortlist<SMALL>) {
        (&self.0, &self.1)
    }

    fn game_inputs(&self) -> [f32; GAME_FEATURES] {
        GameFeatures::new(&self.0, &self.1).inputs()
    }

    fn cell_inputs(&self, entry: (Cell, f32)) -> [f32; CELL_FEATURES] {
        CellFeatures::new(&self.0, &self.1, entry).inputs()
    }
}

impl Scout<WIDE_FEATURES, WIDE_GAME_FEATURES> for Survey<SMALL> {
    fn new(rules: &Rules) -> Self {
        let mut survey = Survey::new(rules, 1);
        survey.reckon(&[]);
        survey
    }

    fn hear(&mut self, volley: Volley<'_>) {
        Survey::hear(self, volley);
    }

    fn list_cells(&mut self) {
        self.reckon(&[]);
        Survey::list_cells(self, Bitboard::EMPTY);
    }

    fn parts(&self) -> (&Evaluator<SMALL>, &Shortlist<SMALL>) {
        (&self.evaluator, &self.shortlist)
    }

    fn game_inputs(&self) -> [f32; WIDE_GAME_FEATURES] {
        self.wide_game_inputs()
    }

    fn cell_inputs(&self, entry: (Cell, f32)) -> [f32; WIDE_FEATURES] {
        self.wide_inputs(entry)
    }
}
