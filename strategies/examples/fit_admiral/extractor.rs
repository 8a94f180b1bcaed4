//! What a network is shown of a game: `admiral`'s view of it, or `admiral2`'s wider one.

use faer::Mat;
use gunnery_engine::{Bitboard, Rules, SMALL, Volley};
use gunnery_strategies::admiral_model::{
    CELL_FEATURES, CellFeatures, DEEP_UNITS, Evaluator, FeatureExtractor, Formula, GAME_FEATURES,
    GameFeatures, MOTIFS, Network, Shortlist, UNITS, WIDE_FEATURES, WIDE_GAME_FEATURES, WIDE_UNITS,
    WideNetwork,
};

use crate::layers::{Inputs, Shape};

pub(crate) trait Extractor: Clone + Sync {
    const SHAPE: Shape;
    /// Before the first shot.
    fn new(rules: &Rules) -> Self;
    fn record(&mut self, volley: Volley<'_>);
    /// Call it once a shot.
    fn list_cells(&mut self);
    fn parts(&self) -> (&Evaluator<SMALL>, &Shortlist<SMALL>);
    fn inputs(&self) -> Inputs;
    /// What the strategy itself makes of the shortlist with a file of weights.
    fn scores(&self, weights: &str) -> Option<Vec<f32>>;
}

pub(crate) type Narrow = (Evaluator<SMALL>, Shortlist<SMALL>);
pub(crate) type Wide = FeatureExtractor<SMALL>;

fn narrow_inputs((evaluator, shortlist): &Narrow) -> ([f32; GAME_FEATURES], Vec<[f32; CELL_FEATURES]>) {
    let cells = shortlist.cells.iter().map(|&entry| CellFeatures::new(evaluator, shortlist, entry).inputs());
    (GameFeatures::new(evaluator, shortlist).inputs(), cells.collect())
}

impl Extractor for Narrow {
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

    fn record(&mut self, volley: Volley<'_>) {
        self.0.knowledge.record(volley);
    }

    fn list_cells(&mut self) {
        self.0.update(Formula::FULL, Bitboard::EMPTY, &[]);
        self.1.update(&self.0);
    }

    fn parts(&self) -> (&Evaluator<SMALL>, &Shortlist<SMALL>) {
        (&self.0, &self.1)
    }

    fn inputs(&self) -> Inputs {
        let (game, cells) = narrow_inputs(self);
        Inputs {
            game: game.into_iter().collect(),
            cells: Mat::from_fn(CELL_FEATURES, cells.len(), |feature, cell| cells[cell][feature]),
            motifs: Vec::new(),
        }
    }

    fn scores(&self, weights: &str) -> Option<Vec<f32>> {
        let (network, (game, cells)) = (Network::parse(weights)?, narrow_inputs(self));
        let prepared = network.prepare(&game);
        Some(cells.iter().map(|cell| prepared.score(&prepared.activate(cell), cell)).collect())
    }
}

impl Extractor for Wide {
    const SHAPE: Shape = Shape {
        features: WIDE_FEATURES,
        game: WIDE_GAME_FEATURES,
        motifs: MOTIFS,
        units: WIDE_UNITS,
        deep: DEEP_UNITS,
        is_gated: true,
    };

    fn new(rules: &Rules) -> Self {
        let mut extractor = FeatureExtractor::new(rules, 1);
        extractor.update_odds(&[]);
        extractor
    }

    fn record(&mut self, volley: Volley<'_>) {
        FeatureExtractor::record(self, volley);
    }

    fn list_cells(&mut self) {
        self.update_odds(&[]);
        FeatureExtractor::list_cells(self, Bitboard::EMPTY);
    }

    fn parts(&self) -> (&Evaluator<SMALL>, &Shortlist<SMALL>) {
        (&self.evaluator, &self.shortlist)
    }

    fn inputs(&self) -> Inputs {
        let cells = self.wide_inputs();
        Inputs {
            game: self.wide_game_inputs().into_iter().collect(),
            cells: Mat::from_fn(WIDE_FEATURES, cells.len(), |feature, cell| cells[cell].features[feature]),
            motifs: cells.iter().map(|cell| cell.motifs).collect(),
        }
    }

    fn scores(&self, weights: &str) -> Option<Vec<f32>> {
        Some(WideNetwork::parse(weights)?.scores(&self.wide_game_inputs(), &self.wide_inputs()))
    }
}
