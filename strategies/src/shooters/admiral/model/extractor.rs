//! Turns the answers of one game into a shortlist and its features, for `admiral2`'s heads and wide networks.

use gunnery_engine::{Bitboard, Cell, Rules, Touching, Volley};

use super::{
    belief::PlaceOdds,
    chances::{Chances, OddsFeatures},
    evaluator::{Evaluator, Formula},
    features::{CELL_FEATURES, CellFeatures, GAME_FEATURES, GameFeatures, concatenate},
    head::{GATED_FEATURES, GATES, Gates, Terms},
    network::TIE,
    odds::Odds,
    plane::with_avx2,
    promise::{promise, turns_on_news},
    regime::has_volleys,
    shortlist::{LEAST_SHARE, MOST_CELLS, SURE, Shortlist, keep_best, list_above},
    weights::CLASSIC,
    wide::{self, WIDE_GAME_FEATURES, WideExtractor, WideGameFeatures, WideInputs},
};

/// Rounds of belief propagation. Each starts from the last one's messages, so a small change needs few.
const OPENING_ROUNDS: usize = 8;
const ROUNDS_AFTER_HIT: usize = 4;
const ROUNDS_AFTER_MISS: usize = 2;
/// The likeliest cells join the shortlist, whatever the formula makes of them.
const LIKELIEST_CELLS: usize = 4;
/// What a hidden ship of one cell counts for. Unless finding it clears the water around, it only breaks ties.
const SINGLE_WORTH_APART: f32 = 0.5;
const SINGLE_WORTH_TOUCHING: f32 = 0.001;
/// A feature of the game stops here, so that a huge board or fleet looks like a large one.
const LARGEST_INPUT: f32 = 3.0;

#[derive(Clone)]
pub struct FeatureExtractor<const W: usize> {
    pub evaluator: Evaluator<W>,
    pub shortlist: Shortlist<W>,
    pub(crate) odds: Odds,
    /// If a wide network reads it.
    wide: Option<WideExtractor<W>>,
    /// The rounds that the odds need to take in the new answers.
    rounds_due: usize,
    round_multiplier: usize,
    shots: usize,
    chances: Chances,
    best_chance: f32,
    best_single: f32,
    likeliest: Vec<(Cell, f32)>,
}

impl<const W: usize> FeatureExtractor<W> {
    /// After each answer the odds get `round_multiplier` times the usual rounds of belief propagation.
    pub fn new(rules: &Rules, round_multiplier: usize, is_wide: bool) -> Self {
        let evaluator = Evaluator::new(rules);
        let classes: Vec<_> = evaluator.knowledge.classes.iter().map(|it| (it.kind, it.count)).collect();
        Self {
            odds: Odds::new(rules, &classes),
            evaluator,
            wide: is_wide.then(|| WideExtractor::new(rules)),
            shortlist: Shortlist::new(rules),
            rounds_due: OPENING_ROUNDS,
            round_multiplier,
            shots: 0,
            chances: Chances::new(rules),
            best_chance: 0.0,
            best_single: 0.0,
            likeliest: Vec::new(),
        }
    }

    pub fn record(&mut self, volley: Volley<'_>) {
        self.evaluator.knowledge.record(volley);
        self.shots += volley.shots().len();
        let is_hit = volley.shots().iter().any(|shot| shot.is_hit());
        let rounds = if is_hit { ROUNDS_AFTER_HIT } else { ROUNDS_AFTER_MISS };
        self.rounds_due = self.rounds_due.max(rounds * self.round_multiplier);
    }

    /// Has the next update take in weights of places that have changed.
    pub(crate) fn expect_other_odds(&mut self) {
        self.rounds_due = self.rounds_due.max(ROUNDS_AFTER_HIT);
    }

    /// Brings the odds up to date with the answers.
    pub fn update_odds(&mut self, prior: &PlaceOdds) {
        if self.rounds_due > 0 {
            self.odds.update(&self.evaluator.knowledge, prior, std::mem::take(&mut self.rounds_due));
        }
    }

    /// Works out the chances of each cell from the odds.
    pub fn spread(&mut self, pending: Bitboard<W>) {
        self.chances.spread(&self.odds.candidates, &mut self.evaluator, pending);
    }

    /// A cell that is sure to hold a wounded ship, unless shots come in volleys.
    fn sure_hit(&self, pending: Bitboard<W>) -> Option<Cell> {
        let wounded = &self.chances.wounded;
        let has_one = !has_volleys(&self.evaluator.knowledge.rules) && wounded.max() > SURE;
        let cells = if has_one { self.evaluator.candidates() - pending } else { Bitboard::EMPTY };
        cells.into_iter().find(|&cell| wounded[cell] > SURE)
    }

    /// Works out the worth of each cell, unless one is a sure hit, which it returns. If ships have heads, [`promise`]
    /// takes the place of the chance in the formula, or of the whole formula if the game turns on news.
    fn weigh_cells(&mut self, formula: Formula, pending: Bitboard<W>) -> Option<Cell> {
        self.spread(pending);
        let has_heads = self.evaluator.knowledge.rules.has_heads();
        if let Some(sure) = self.sure_hit(pending).filter(|_| !has_heads) {
            return Some(sure);
        }
        self.evaluator.apply(formula, pending);
        let (Chances { any, harmless, single, .. }, rules) = (&self.chances, &self.evaluator.knowledge.rules);
        let may_touch = rules.touching() == Touching::Any;
        self.evaluator.worth.add(if may_touch { SINGLE_WORTH_TOUCHING } else { SINGLE_WORTH_APART }, single);
        if has_heads {
            let (promise, is_all) = (promise(rules), turns_on_news(rules));
            self.evaluator.worth.update([any, harmless], |worth, [any, harmless]| {
                promise((any - harmless).max(0.0), harmless)
                    * if is_all { 1.0 } else { worth / any.max(1e-12) }
            });
        }
        None
    }

    /// The best cells by the formula alone. Call it after [`Self::update_odds`].
    pub fn best_by_formula(&mut self, formula: Formula, pending: Bitboard<W>) -> Bitboard<W> {
        if let Some(sure) = self.weigh_cells(formula, pending) {
            return sure.into();
        }
        let (cells, worth) = (self.evaluator.candidates() - pending, |cell| self.evaluator.worth[cell]);
        let enough = (1.0 - TIE) * cells.into_iter().map(worth).fold(0.0, f32::max);
        cells.into_iter().filter(|&cell| worth(cell) >= enough).collect()
    }

    /// Lists the cells for the next shot. Call it once a shot, after [`Self::update_odds`].
    pub fn list_cells(&mut self, formula: Formula, pending: Bitboard<W>) {
        self.shortlist.cells.clear();
        if let Some(sure) = self.weigh_cells(formula, pending) {
            return self.shortlist.cells.push((sure, 1.0));
        }
        let cells = (self.evaluator.candidates() - pending).into_iter();
        let (evaluator, chances, list) = (&self.evaluator, &self.chances, &mut self.shortlist.cells);
        let best_worth = evaluator.worth.max().max(1e-12);
        (self.best_chance, self.best_single) =
            (chances.any.max().max(1e-12), chances.single.max().max(1e-12));
        let entry = |cell| (cell, evaluator.worth[cell] / best_worth);
        let (most_cells, least_share) = if self.wide.is_some() {
            wide::list_limits(&evaluator.belief)
        } else {
            (MOST_CELLS, LEAST_SHARE)
        };
        list_above(list, cells.clone().map(entry), least_share);
        list_above(
            &mut self.likeliest,
            cells.map(|cell| (cell, chances.any[cell] / self.best_chance)),
            LEAST_SHARE,
        );
        keep_best(list, most_cells);
        keep_best(&mut self.likeliest, LIKELIEST_CELLS);
        for &(cell, _) in &self.likeliest {
            if list.iter().all(|&(listed, _)| listed != cell) {
                list.push(entry(cell));
            }
        }
        self.shortlist.best_worth = best_worth;
        if self.shortlist.cells.len() > 1 {
            self.shortlist.describe(evaluator);
            if let Some(wide) = &mut self.wide {
                wide.update(evaluator, &self.shortlist, &self.odds.candidates);
            }
        }
    }

    /// Roughly how many fleets fit the answers, as a search would list them.
    pub fn fleets(&self) -> f64 {
        self.odds.fleets()
    }

    /// The chance that a cell is vital to a ship, as of the last [spread](Self::spread).
    pub fn chance(&self, cell: Cell) -> f32 {
        (self.chances.any[cell] - self.chances.harmless[cell]).max(0.0)
    }

    /// `admiral`'s features of the game.
    pub fn game_inputs(&self) -> [f32; GAME_FEATURES] {
        GameFeatures::new(&self.evaluator, &self.shortlist).inputs().map(|input| input.min(LARGEST_INPUT))
    }

    /// For a shot of a volley of `size`, of which `called` are pending.
    pub fn gates(&self, called: usize, size: usize) -> [f32; GATES] {
        let (rules, belief) = (&self.evaluator.knowledge.rules, &self.evaluator.belief);
        let long = || belief.hidden.iter().filter(|hidden| hidden.length > 1);
        let ships: f32 = long().map(|hidden| hidden.ships).sum();
        let cells: f32 = long().map(|hidden| hidden.ships * hidden.length as f32).sum();
        let is_salvo = f32::from(has_volleys(rules));
        let gates = Gates {
            none_hidden: (1.0 - ships).max(0.0),
            hidden_ships: (ships / 4.0).min(1.0),
            crowding: (3.0 * cells / belief.open.sum().max(1.0)).min(1.5),
            single_is_hidden: self.chances.single.sum().min(1.0),
            spacing: match rules.touching() {
                Touching::Any => 0.0,
                Touching::Corners => 0.7,
                Touching::None => 1.0,
            },
            sinkings_are_silent: f32::from(!rules.answers().announces_sinkings()),
            shots_left_in_volley: is_salvo * ((size - called - 1) as f32 / 4.0).min(1.0),
            volley_has_shrunk: is_salvo * f32::from(size < rules.full_volley()),
        };
        gates.inputs()
    }

    /// For each cell of the shortlist, its terms for a [`Head`](super::head::Head).
    pub fn terms(&self, called: usize, size: usize) -> impl Iterator<Item = Terms> {
        let (prepared, gates) = (CLASSIC.prepare(&self.game_inputs()), self.gates(called, size));
        self.shortlist.cells.iter().map(move |&entry| {
            let features = self.cell_inputs(entry);
            let units = prepared.activate(&features);
            let odds = self.odds_features(entry.0).for_head(prepared.score(&units, &features));
            let gated =
                gates.map(|gate| std::array::from_fn::<_, GATED_FEATURES, _>(|index| gate * odds[index]));
            concatenate([&units, &features, &odds, gated.as_flattened()])
        })
    }

    /// What a wide network reads of the game.
    pub fn wide_game_inputs(&self) -> [f32; WIDE_GAME_FEATURES] {
        let features = WideGameFeatures::new(&self.evaluator, &self.shortlist, self.shots);
        features.inputs(&self.game_inputs()).map(|input| input.min(LARGEST_INPUT))
    }

    /// What it reads of each cell of the shortlist.
    pub fn wide_inputs(&self) -> Vec<WideInputs> {
        let wide = self.wide.as_ref().expect("it was made for a wide network");
        let mut all = Vec::with_capacity(self.shortlist.cells.len());
        with_avx2(
            #[inline(always)]
            || {
                for &entry in &self.shortlist.cells {
                    let known = (&self.cell_inputs(entry), &self.odds_features(entry.0).for_network());
                    all.push(wide.inputs((&self.evaluator, &self.shortlist), entry.0, known));
                }
            },
        );
        all
    }

    #[inline(always)]
    fn cell_inputs(&self, entry: (Cell, f32)) -> [f32; CELL_FEATURES] {
        let mut inputs = CellFeatures::new(&self.evaluator, &self.shortlist, entry).inputs();
        for input in &mut inputs {
            *input = if *input < LARGEST_INPUT { *input } else { LARGEST_INPUT };
        }
        inputs
    }

    #[inline(always)]
    fn odds_features(&self, cell: Cell) -> OddsFeatures {
        let chances = &self.chances;
        let (chance, wounded) = (chances.any[cell], chances.wounded[cell]);
        let hidden = chance - self.evaluator.belief.wounded[cell];
        let [near_hidden, near_struck] = match self.evaluator.knowledge.rules.touching() {
            Touching::Any => [0.0; 2],
            _ => {
                let [hidden_ships, struck_ships] = self.odds.ships_near(cell);
                [hidden_ships - hidden, struck_ships - wounded].map(|ships| ships.max(0.0))
            }
        };
        OddsFeatures {
            chance: chance / self.best_chance,
            hidden: hidden / self.best_chance,
            single_of_best_single: chances.single[cell] / self.best_single,
            single_of_best_chance: chances.single[cell] / self.best_chance,
            wounded,
            untested: chances.untested[cell],
            sinking: chances.sinking[cell],
            near_hidden,
            near_struck,
            waste: (near_hidden + near_struck) / (near_hidden + near_struck + 3.0 * chance + 1e-6),
        }
    }
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Answers, SMALL};

    use super::*;

    fn fleets(answers: Answers) -> f64 {
        let rules = Rules::preset("paper").unwrap().to_builder().answers(answers).build().unwrap();
        let mut extractor = FeatureExtractor::<SMALL>::new(&rules, 1, false);
        extractor.update_odds(&[]);
        extractor.fleets()
    }

    #[test]
    fn ships_of_one_cell_that_sink_by_name_are_left_out_of_the_fleets() {
        // The longer ships leave 48 cells for the two.
        let share = fleets(Answers::Sunk) / fleets(Answers::SunkName) / (48.0 * 47.0 / 2.0);
        assert!((0.5..2.0).contains(&share), "{share}");
    }
}
