//! Chooses each shot of one game: by the plan for the last ship, by the network, or by the formula.

use gunnery_engine::{Bitboard, Cell, InstructionSet, PlaceSet, Rules, Shot, Stream, Turns, View, Volley};

use super::{
    last_ship::Planner,
    model::{
        CellFeatures, Evaluator, Formula, GameFeatures, Network, PlaceOdds, Shortlist, TIE, best_scored,
        network_for,
    },
    plan::{Aim, drop_if_ignored},
    stage::Stage,
};

#[derive(Clone)]
pub(super) struct Aimer<const W: usize> {
    evaluator: Evaluator<W>,
    network: Option<(&'static Network, Shortlist<W>)>,
    formula: Formula,
    /// How many volleys the knowledge holds.
    recorded: usize,
    tries: usize,
    instructions: InstructionSet,
    /// The shots that will find the last ship, last first.
    plan: Vec<Cell>,
}

impl<const W: usize> Aimer<W> {
    pub(super) fn new(
        rules: &Rules,
        stage: Stage,
        formula: Formula,
        tries: usize,
        instructions: InstructionSet,
    ) -> Self {
        Self {
            evaluator: Evaluator::new(rules),
            network: network_for(rules)
                .filter(|_| stage == Stage::Network)
                .map(|network| (network, Shortlist::new(rules))),
            formula,
            recorded: 0,
            tries: if rules.turns() == Turns::Salvo { 0 } else { tries },
            instructions,
            plan: Vec::new(),
        }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.evaluator.knowledge.rules
    }

    pub(super) fn aim(&mut self, view: &View<W>, prior: &PlaceOdds, stream: &mut Stream) -> Aim<W> {
        self.catch_up(view);
        let plans = self.tries > 0 && prior.is_empty();
        let planned = self
            .evaluator
            .knowledge
            .last_ship()
            .filter(|_| plans)
            .and_then(|length| self.next_planned(length, view, stream));
        let best =
            || Aim::Among(self.best_cells(view.pending(), prior).or(view.unknown()).or(view.untried()));
        planned.map_or_else(best, Aim::Planned)
    }

    /// Call it once a position, in a game that somebody else plays.
    pub(super) fn stop_planning_if_ignored(&mut self, view: &View<W>) {
        if drop_if_ignored(&mut self.plan, view) {
            self.tries = 0;
        }
    }

    /// What the formula makes of each cell of the board.
    pub(super) fn worth(mut self, view: &View<W>, prior: &PlaceOdds) -> Vec<f64> {
        self.catch_up(view);
        self.evaluator.update(self.formula, view.pending(), prior);
        view.rules().board().cells().map(|cell| self.evaluator.worth[cell].into()).collect()
    }

    fn catch_up(&mut self, view: &View<W>) {
        view.history().volleys_from(self.recorded).for_each(|volley| self.evaluator.knowledge.record(volley));
        self.recorded = view.history().volleys().len();
    }

    fn best_cells(&mut self, pending: Bitboard<W>, prior: &PlaceOdds) -> Bitboard<W> {
        self.evaluator.update(self.formula, pending, prior);
        let evaluator = &self.evaluator;
        // The network was fitted to uniform fleets.
        let Some((network, shortlist)) = self.network.as_mut().filter(|_| prior.is_empty()) else {
            let enough = (1.0 - TIE) * evaluator.worth.max();
            return (evaluator.candidates() - pending)
                .into_iter()
                .filter(|&cell| evaluator.worth[cell] >= enough)
                .collect();
        };
        shortlist.update(evaluator);
        if let [(only, _)] = shortlist.cells[..] {
            return only.into();
        }
        let prepared = network.prepare(&GameFeatures::new(evaluator, shortlist).inputs());
        best_scored(shortlist.cells.iter().map(|&entry| {
            let features = CellFeatures::new(evaluator, shortlist, entry).inputs();
            (entry.0, prepared.score(&prepared.activate(&features), &features))
        }))
    }

    fn next_planned(&mut self, length: usize, view: &View<W>, stream: &mut Stream) -> Option<Cell> {
        // Someone who takes advice may have fired elsewhere.
        self.plan.retain(|&cell| view.untried().contains(cell));
        if self.plan.is_empty() {
            let first_guess = self.clone().shots_while_missing(length, stream);
            self.plan = Planner::new(self.evaluator.knowledge.room, length, self.instructions).improve(
                &first_guess,
                self.tries,
                stream,
            );
            self.plan.reverse();
        }
        self.plan.last().copied()
    }

    /// The shots that it would fire without a plan, until the last ship has no place left.
    fn shots_while_missing(mut self, length: usize, stream: &mut Stream) -> Vec<Cell> {
        let mut shots = Vec::new();
        while !PlaceSet::within(self.evaluator.knowledge.room, length).is_empty() {
            let cell = stream.pick(self.best_cells(Bitboard::EMPTY, &[]).or(self.evaluator.knowledge.room));
            self.evaluator.knowledge.record(Volley::new(&[Shot::miss(cell)], &[]));
            shots.push(cell);
        }
        shots
    }
}
