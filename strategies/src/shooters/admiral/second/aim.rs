//! Chooses each shot of one game: by a search once few fleets remain, and by the regime's weights until then.

use std::sync::Arc;

use gunnery_engine::{Bitboard, Cell, History, InstructionSet, PlaceSet, Rules, Shot, Stream, View, Volley};

use super::{book::Book, effort::Effort, scorer::Scorer, search::Search};
use crate::shooters::admiral::{
    last_ship::Planner,
    model::{FeatureExtractor, Formula, PlaceOdds, best_scored, has_volleys},
    plan::{Aim, drop_if_ignored},
};

#[derive(Clone)]
pub(super) struct Method {
    pub(super) effort: Effort,
    pub(super) formula: Formula,
    /// What takes the place of the shipped weights.
    pub(super) trained: Option<Arc<Scorer>>,
    pub(super) instructions: InstructionSet,
}

impl Method {
    pub(super) fn usual(rules: &Rules, instructions: InstructionSet) -> Self {
        Self { effort: Effort::USUAL, formula: Formula::for_rules(rules), trained: None, instructions }
    }
}

#[derive(Clone)]
pub(super) struct Aimer<const W: usize> {
    pub(super) extractor: FeatureExtractor<W>,
    /// With none, the formula chooses.
    scorer: Option<Arc<Scorer>>,
    formula: Formula,
    search: Option<Search>,
    /// How many volleys the extractor holds.
    recorded: usize,
    tries: usize,
    instructions: InstructionSet,
    /// The shots that will find the last ship, last first.
    plan: Vec<Cell>,
    /// While the game is one that others may have played.
    book: Option<Book<W>>,
}

impl<const W: usize> Aimer<W> {
    pub(super) fn new(rules: &Rules, prior: &PlaceOdds, method: &Method) -> Self {
        let Method { effort, formula, instructions, .. } = *method;
        let scorer = method.trained.clone().or_else(|| Scorer::shipped(rules));
        let is_wide = matches!(scorer.as_deref(), Some(Scorer::Network(_)));
        let mut extractor = FeatureExtractor::new(rules, effort.round_multiplier(rules), is_wide);
        extractor.update_odds(prior);
        // The search and the planner assume single shots and uniform fleets.
        let looks_ahead = !has_volleys(rules) && prior.is_empty();
        Self {
            search: looks_ahead.then(|| effort.search(rules, extractor.fleets())),
            extractor,
            scorer,
            formula,
            recorded: 0,
            tries: if looks_ahead { effort.tries(rules) } else { 0 },
            instructions,
            plan: Vec::new(),
            book: prior.is_empty().then(Book::new),
        }
    }

    /// A copy that is about to be given other weights of places.
    pub(super) fn with_other_odds(&self) -> Self {
        let mut aimer = self.clone();
        aimer.extractor.expect_other_odds();
        aimer.book = None;
        aimer
    }

    /// Records the new answers. Returns false if no fleet fits them under this aimer's rules.
    pub(super) fn catch_up(&mut self, history: &History, prior: &PlaceOdds) -> bool {
        history.volleys_from(self.recorded).for_each(|volley| self.extractor.record(volley));
        self.book.iter_mut().for_each(|book| book.hear(history.volleys_from(self.recorded)));
        self.recorded = history.volleys().len();
        if self.plan.is_empty() || self.extractor.evaluator.knowledge.last_ship().is_none() {
            self.extractor.update_odds(prior);
        }
        self.extractor.fleets() > 0.0
    }

    /// The next shot of a volley of `size`.
    pub(super) fn aim(
        &mut self,
        view: &View<W>,
        pending: Bitboard<W>,
        size: usize,
        stream: &mut Stream,
    ) -> Aim<W> {
        let last_ship = self.extractor.evaluator.knowledge.last_ship().filter(|_| self.tries > 0);
        let planned = last_ship.and_then(|length| self.next_planned(length, view, stream));
        planned.map(Aim::Planned).unwrap_or_else(|| {
            let searched = self.searched(view.history());
            let best = if searched.is_empty() { self.best_cells(pending, size) } else { searched };
            Aim::Among(best.or(view.unknown() - pending).or(view.untried() - pending))
        })
    }

    pub(super) fn volley(&mut self, view: &View<W>, size: usize, stream: &mut Stream) -> Bitboard<W> {
        let add_shot = |called, _| called | self.aim(view, called, size, stream).pick(stream).into();
        (0..size).fold(Bitboard::EMPTY, add_shot)
    }

    /// Call it once a position, before [`Self::catch_up`], in a game that somebody else plays.
    pub(super) fn stop_planning_if_ignored(&mut self, view: &View<W>) {
        if drop_if_ignored(&mut self.plan, view) {
            self.tries = 0;
        }
    }

    /// The chance that each cell of the board is vital to a ship.
    pub(super) fn chances(mut self, view: &View<W>) -> Vec<f64> {
        self.extractor.update_odds(&[]);
        self.extractor.spread(view.pending());
        view.rules().board().cells().map(|cell| self.extractor.chance(cell).min(1.0).into()).collect()
    }

    /// Whether the search chooses the next shot.
    pub(super) fn searches(&self) -> bool {
        let odds = &self.extractor.odds;
        // A search counts all misses alike. A network or the formula knows that early ones are free while a ship of one cell hides.
        let has_single = odds.candidates.classes.iter().any(|class| class.length == 1 && class.ships > 0);
        let misleads = has_single && !matches!(self.scorer.as_deref(), Some(Scorer::Head(_)));
        self.search.as_ref().is_some_and(|search| !misleads && search.is_in_range(odds.fleets()))
    }

    fn searched(&mut self, history: &History) -> Bitboard<W> {
        let (searches, FeatureExtractor { evaluator, odds, .. }) = (self.searches(), &self.extractor);
        let search = self.search.as_mut().filter(|_| searches);
        let best = search.map(|search| {
            let open = evaluator.candidates().into_iter().collect();
            search.best_cells((&evaluator.knowledge.rules, history), (&odds.candidates, odds.fleets()), open)
        });
        best.into_iter().flatten().collect()
    }

    fn best_cells(&mut self, pending: Bitboard<W>, size: usize) -> Bitboard<W> {
        let Some(scorer) = &self.scorer else { return self.extractor.best_by_formula(self.formula, pending) };
        self.extractor.list_cells(self.formula, pending);
        self.book.iter_mut().for_each(|book| book.list(pending, size));
        let cells = self.extractor.shortlist.cells.iter().map(|&(cell, _)| cell);
        match cells.len() {
            ..2 => cells.collect(),
            _ => Book::choose(&mut self.book, || {
                best_scored(cells.zip(scorer.scores(&self.extractor, pending.count(), size)))
            }),
        }
    }

    fn next_planned(&mut self, length: usize, view: &View<W>, stream: &mut Stream) -> Option<Cell> {
        self.book = None;
        // Someone who takes advice may have fired elsewhere.
        self.plan.retain(|&cell| view.untried().contains(cell));
        if self.plan.is_empty() {
            let room = self.extractor.evaluator.knowledge.room;
            let mut guesses = vec![self.clone().shots_while_missing(length, stream)];
            // Against a lone ship the plan is the whole hunt, and small changes cannot take it to another lattice.
            if view.rules().ships().len() == 1 {
                let diagonal = |cell: &Cell| (cell.row() + cell.column()) % length;
                let lattice = |offset| room.into_iter().filter(|cell| diagonal(cell) == offset).collect();
                guesses.extend((0..length).map(lattice));
            }
            let planner = Planner::new(room, length, self.instructions);
            let plans = guesses.iter().map(|guess| planner.improve(guess, self.tries, stream));
            self.plan = plans.min_by_key(|plan| planner.cost(plan)).expect("there is a guess");
            self.plan.reverse();
        }
        self.plan.last().copied()
    }

    /// The shots that it would fire without a plan, until the last ship has no place left.
    fn shots_while_missing(mut self, length: usize, stream: &mut Stream) -> Vec<Cell> {
        let mut shots = Vec::new();
        while !PlaceSet::within(self.extractor.evaluator.knowledge.room, length).is_empty() {
            self.extractor.update_odds(&[]);
            let cell =
                stream.pick(self.best_cells(Bitboard::EMPTY, 1).or(self.extractor.evaluator.knowledge.room));
            self.extractor.record(Volley::new(&[Shot::miss(cell)], &[]));
            shots.push(cell);
        }
        shots
    }
}
