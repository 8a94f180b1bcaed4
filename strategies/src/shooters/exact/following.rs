//! The posterior from shot to shot of one game, as seen in its frame.

use gunnery_engine::{
    Cell, ExactError, History, InstructionSet, Posterior, Prior, Rules, Shot, Symmetry, Tracker, View, Volley,
};

#[derive(Clone)]
pub(super) struct Following {
    prior: Option<Prior>,
    instructions: InstructionSet,
    tracker: Tracker,
    /// The answers, and then a volley for each supposed miss.
    heard: History,
    /// The volleys that were really answered, once their posterior has been asked for.
    answered: Option<usize>,
    now: Option<Posterior>,
    /// The pending cells that have been taken in, and the posterior if they miss.
    called: Vec<Cell>,
    supposed: Option<Posterior>,
}

impl Following {
    pub(super) fn new(prior: Option<Prior>, instructions: InstructionSet) -> Self {
        let (heard, answered, now, called, supposed) = Default::default();
        Self {
            prior,
            instructions,
            tracker: Tracker::new(instructions),
            heard,
            answered,
            now,
            called,
            supposed,
        }
    }

    pub(super) fn has_prior(&self) -> bool {
        self.prior.is_some()
    }

    pub(super) fn begin_game(&mut self) {
        self.answered = None;
        self.called.clear();
        self.heard.truncate(0);
        self.tracker.begin_game();
    }

    /// After the answers so far.
    pub(super) fn now<const W: usize>(&mut self, view: &View<W>, frame: Symmetry) -> Option<&Posterior> {
        let volleys = view.history().volleys().len();
        if self.answered != Some(volleys) {
            self.forget_supposed();
            frame.catch_up(&mut self.heard, view.history());
            (self.answered, self.now) = (Some(volleys), self.work_out(view.rules()));
        }
        self.now.as_ref()
    }

    /// Supposes that the pending shots miss, but for those that are sure to hit, so that a volley does not test one
    /// guess five times.
    pub(super) fn supposing_misses<const W: usize>(
        &mut self,
        view: &View<W>,
        frame: Symmetry,
    ) -> Option<&Posterior> {
        self.now(view, frame)?;
        if self.called.iter().any(|&cell| !view.pending().contains(cell)) {
            self.forget_supposed();
        }
        let (now, new) = (self.now.as_ref()?, view.pending() - self.called.iter().copied().collect());
        let may_miss =
            new.into_iter().map(|cell| frame.apply(cell)).filter(|&cell| now.probability(cell) < 1.0);
        self.heard.push(Volley::new(&may_miss.map(Shot::miss).collect::<Vec<_>>(), &[]));
        self.called.extend(new);
        self.supposed = self.work_out(view.rules());
        self.supposed.as_ref().or(self.now.as_ref())
    }

    pub(super) fn afresh(&self, rules: &Rules, history: &History) -> Result<Posterior, ExactError> {
        match &self.prior {
            Some(prior) => Posterior::expecting(prior, history),
            None => Posterior::with_instructions(rules, history, self.instructions),
        }
    }

    fn work_out(&mut self, rules: &Rules) -> Option<Posterior> {
        match self.prior {
            Some(_) => self.afresh(rules, &self.heard).ok(),
            None => self.tracker.posterior(rules, &self.heard).ok(),
        }
    }

    fn forget_supposed(&mut self) {
        if let Some(answered) = self.answered.filter(|_| !self.called.is_empty()) {
            self.called.clear();
            self.heard.truncate(answered);
            self.tracker.begin_game();
        }
    }
}
