//! What a network is shown of a game: `admiral`'s view of it, or `admiral2`'s wider one.

use faer::{Col, Mat};
use gunnery_engine::{Bitboard, Rules, SMALL, Volley};
use gunnery_strategies::admiral_model::{
    CELL_FEATURES, CellFeatures, DEEP_UNITS, Evaluator, Formula, GAME_FEATURES, GameFeatures, MOTIFS,
    MOTIFS_A_CELL, Network, Shortlist, Survey, UNITS, WIDE_FEATURES, WIDE_GAME_FEATURES, WIDE_UNITS,
    WideNetwork,
};

use crate::layers::Shape;

pub(crate) struct Sight {
    pub(crate) game: Col<f32>,
    /// A column for each cell of the shortlist.
    pub(crate) cells: Mat<f32>,
    /// For each of those cells, if the network reads motifs.
    pub(crate) motifs: Vec<[u8; MOTIFS_A_CELL]>,
}

pub(crate) trait Scout: Clone + Sync {
    const SHAPE: Shape;
    /// Before the first shot.
    fn new(rules: &Rules) -> Self;
    fn hear(&mut self, volley: Volley<'_>);
    /// Call it once a shot.
    fn list_cells(&mut self);
    fn parts(&self) -> (&Evaluator<SMALL>, &Shortlist<SMALL>);
    fn sight(&self) -> Sight;
    /// What the strategy itself makes of the shortlist with a file of weights.
    fn scores(&self, weights: &str) -> Option<Vec<f32>>;
}

pub(crate) type Narrow = (Evaluator<SMALL>, Shortlist<SMALL>);
pub(crate) type Wide = Survey<SMALL>;

fn narrow_inputs((evaluator, shortlist): &Narrow) -> ([f32; GAME_FEATURES], Vec<[f32; CELL_FEATURES]>) {
    let cells = shortlist.cells.iter().map(|&entry| CellFeatures::new(evaluator, shortlist, entry).inputs());
    (GameFeatures::new(evaluator, shortlist).inputs(), cells.collect())
}

impl Scout for Narrow {
    const SHAPE: Shape = Shape {
        features: CELL_FEATURES,
        game: GAME_FEATURES,
        motifs: 0,
        units: UNITS,
        deep: 0,
        is_gated: false,
    };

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

    fn sight(&self) -> Sight {
        let (game, cells) = narrow_inputs(self);
        Sight {
            game: game.into_iter().collect(),
            cells: Mat::from_fn(CELL_FEATURES, cells.len(), |feature, cell| cells[cell][feature]),
            motifs: Vec::new(),
        }
    }

    fn scores(&self, weights: &str) -> Option<Vec<f32>> {
        let (network, (game, cells)) = (Network::parse(weights)?, narrow_inputs(self));
        let scorer = network.scorer(&game);
        Some(cells.iter().map(|cell| scorer.score(&scorer.activate(cell), cell)).collect())
    }
}

impl Scout for Wide {
    const SHAPE: Shape = Shape {
        features: WIDE_FEATURES,
        game: WIDE_GAME_FEATURES,
        motifs: MOTIFS,
        units: WIDE_UNITS,
        deep: DEEP_UNITS,
        is_gated: true,
    };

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

    fn sight(&self) -> Sight {
        let cells = self.wide_inputs();
        Sight {
            game: self.wide_game_inputs().into_iter().collect(),
            cells: Mat::from_fn(WIDE_FEATURES, cells.len(), |feature, cell| cells[cell].features[feature]),
            motifs: cells.iter().map(|cell| cell.motifs).collect(),
        }
    }

    fn scores(&self, weights: &str) -> Option<Vec<f32>> {
        Some(WideNetwork::parse(weights)?.scores(&self.wide_game_inputs(), &self.wide_inputs()))
    }
}
