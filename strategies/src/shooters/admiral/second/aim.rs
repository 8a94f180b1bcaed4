//! Chooses each shot of one game: by a search once few fleets remain, and by the regime's weights until then.

use gunnery_engine::{Bitboard, Cell, History, InstructionSet, PlaceSet, Rules, Shot, Stream, View, Volley};

use super::{effort::Effort, search::Search, weights::Judge};
use crate::shooters::admiral::{
    endgame,
    model::{Prior, Survey, has_volleys},
};

#[derive(Clone)]
pub(super) struct Aimer<const W: usize> {
    survey: Survey<W>,
    judge: &'static Judge,
    search: Option<Search>,
    /// The volleys that the survey has heard.
    heard: usize,
    tries: usize,
    instructions: InstructionSet,
    /// The shots that will find the last ship, last first.
    plan: Vec<Cell>,
}

impl<const W: usize> Aimer<W> {
    pub(super) fn new(rules: &Rules, prior: &Prior, effort: Effort, instructions: InstructionSet) -> Self {
        let mut survey = Survey::new(rules, effort.care(rules));
        survey.reckon(prior);
        // Both look ahead by single shots, with every fleet as likely as any other.
        let looks_ahead = !has_volleys(rules) && prior.is_empty();
        Self {
            search: looks_ahead.then(|| effort.search(rules, survey.fleets())),
            survey,
            judge: Judge::of(rules),
            heard: 0,
            tries: if looks_ahead { effort.tries(rules) } else { 0 },
            instructions,
            plan: Vec::new(),
        }
    }

    /// Takes in the new answers, and says whether they may be true under its rules.
    pub(super) fn catch_up(&mut self, history: &History, prior: &Prior) -> bool {
        history.volleys_from(self.heard).for_each(|volley| self.survey.hear(volley));
        self.heard = history.volleys().len();
        if self.plan.is_empty() || self.survey.evaluator.knowledge.last_ship().is_none() {
            self.survey.reckon(prior);
        }
        self.survey.fleets() > 0.0
    }

    /// The next shot of a volley of `size`.
    pub(super) fn shoot(
        &mut self,
        view: &View<W>,
        pending: Bitboard<W>,
        size: usize,
        stream: &mut Stream,
    ) -> Cell {
        let last_ship = self.survey.evaluator.knowledge.last_ship().filter(|_| self.tries > 0);
        let planned = last_ship.and_then(|length| self.next_planned(length, view, stream));
        planned.unwrap_or_else(|| {
            let searched = self.searched(view.history());
            let best = if searched.is_empty() { self.best_cells(pending, size) } else { searched };
            stream.pick(best.or(view.unknown() - pending).or(view.untried() - pending))
        })
    }

    /// The chance of a ship on each cell of the board.
    pub(super) fn chances(mut self, view: &View<W>) -> Vec<f64> {
        self.survey.reckon(&[]);
        self.survey.list_cells(view.pending());
        view.rules().board().cells().map(|cell| self.survey.chance(cell).into()).collect()
    }

    fn searched(&mut self, history: &History) -> Bitboard<W> {
        let Survey { evaluator, odds, .. } = &self.survey;
        // A search counts all misses alike. A network knows that early ones are free while a ship of one cell hides.
        let has_single = odds.candidates.classes.iter().any(|class| class.length == 1 && class.ships > 0);
        let misleads = has_single && matches!(self.judge, Judge::Network(_));
        let search = self.search.as_mut().filter(|search| !misleads && search.reaches(odds.fleets()));
        let best = search.map(|search| {
            let open = evaluator.candidates().into_iter().collect();
            search.best_cells((&evaluator.knowledge.rules, history), (&odds.candidates, odds.fleets()), open)
        });
        best.into_iter().flatten().collect()
    }

    fn best_cells(&mut self, pending: Bitboard<W>, size: usize) -> Bitboard<W> {
        self.survey.list_cells(pending);
        let (survey, cells) = (&self.survey, &self.survey.shortlist.cells);
        if cells.len() < 2 {
            return cells.iter().map(|&(cell, _)| cell).collect();
        }
        self.judge.best_cells(survey, pending.count(), size)
    }

    fn next_planned(&mut self, length: usize, view: &View<W>, stream: &mut Stream) -> Option<Cell> {
        // Someone who takes advice may have fired elsewhere.
        self.plan.retain(|&cell| view.untried().contains(cell));
        if self.plan.is_empty() {
            let room = self.survey.evaluator.knowledge.room;
            let mut guesses = vec![self.clone().shots_while_missing(length, stream)];
            // Against a lone ship the plan is the whole hunt, and small changes cannot take it to another lattice.
            if view.rules().ships().len() == 1 {
                let diagonal = |cell: &Cell| (cell.row() + cell.column()) % length;
                let lattice = |offset| room.into_iter().filter(|cell| diagonal(cell) == offset).collect();
                guesses.extend((0..length).map(lattice));
            }
            let search = endgame::Search::new(room, length, self.instructions);
            let plans = guesses.iter().map(|guess| search.improve(guess, self.tries, stream));
            self.plan = plans.min_by_key(|plan| search.cost(plan)).expect("there is a guess");
            self.plan.reverse();
        }
        self.plan.last().copied()
    }

    /// The shots that it would fire without a plan, until the last ship has no place left.
    fn shots_while_missing(mut self, length: usize, stream: &mut Stream) -> Vec<Cell> {
        let mut shots = Vec::new();
        while !PlaceSet::within(self.survey.evaluator.knowledge.room, length).is_empty() {
            self.survey.reckon(&[]);
            let cell =
                stream.pick(self.best_cells(Bitboard::EMPTY, 1).or(self.survey.evaluator.knowledge.room));
            self.survey.hear(Volley::new(&[Shot::miss(cell)], &[]));
            shots.push(cell);
        }
        shots
    }
}
