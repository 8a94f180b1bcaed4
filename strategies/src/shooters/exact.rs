//! Fires at the likeliest cell under the exact posterior. Of a ship with a head, only the head counts.

use std::sync::Arc;

use gunnery_engine::{
    Cell, ExactError, History, InstructionSet, PositionCache, PositionKey, Posterior, Prior, Rules, Shooter,
    Shot, Stream, Symmetry, Tracker, View, Volley,
};

use crate::{BuildError, OptionSpec, Options, Strategy, built_in::BuiltIn};

/// The megabytes for its store of positions.
pub(super) const USUAL_CACHE: u16 = 32;

pub(super) const ENTRY: BuiltIn<Strategy> = BuiltIn {
    name: "exact",
    about: "The likeliest cell, by counting every fleet that fits the answers. cache=MB bounds its store of positions",
    options: || {
        let help = "The megabytes for its store of positions";
        vec![
            OptionSpec::whole("cache", USUAL_CACHE.into(), 0..=u16::MAX.into(), help).cost_only(),
            OptionSpec::prior(),
        ]
    },
    build,
};

fn build(options: &mut Options, rules: &Rules) -> Result<Strategy, BuildError> {
    let prior = options.prior(rules)?.map(|it| it.prior);
    Ok(strategy(options.value("cache")?, options.simd().0, prior))
}

pub(super) fn strategy(megabytes: u16, instructions: InstructionSet, prior: Option<Prior>) -> Strategy {
    let cache = Arc::new(PositionCache::new(usize::from(megabytes).saturating_mul(1_000_000), 0));
    Strategy::new(Exact {
        cache,
        instructions,
        prior: prior.filter(|prior| !prior.is_uniform()),
        frame: None,
        estimated: false,
        is_novel: false,
        heard: History::default(),
        position: PositionKey::default(),
        tracker: Tracker::new(instructions),
    })
    .memoryless()
    .positional()
}

#[derive(Clone, Copy)]
struct Choice {
    cell: Option<Cell>,
    is_exact: bool,
}

#[derive(Clone)]
struct Exact {
    cache: Arc<PositionCache<Choice>>,
    instructions: InstructionSet,
    prior: Option<Prior>,
    /// The way up in which this game's board is seen. Ties go to the first cell in it, so that games
    /// share positions, and yet no corner is always left for last. A prior has only one way up.
    frame: Option<Symmetry>,
    estimated: bool,
    /// Whether the cache lacked a costly position of this game. It then seldom has the later ones.
    is_novel: bool,
    /// The answers so far, as seen in the frame.
    heard: History,
    position: PositionKey,
    tracker: Tracker,
}

/// What works out a position afresh.
fn afresh(
    rules: &Rules,
    prior: Option<&Prior>,
    instructions: InstructionSet,
) -> impl Fn(&History) -> Result<Posterior, ExactError> {
    move |history| match prior {
        Some(prior) => Posterior::expecting(prior, history),
        None => Posterior::with_instructions(rules, history, instructions),
    }
}

impl<const W: usize> Shooter<W> for Exact {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let frame = *self.frame.get_or_insert_with(|| {
            let frames = view.rules().symmetries();
            frames[if self.prior.is_some() { 0 } else { stream.below(frames.len()) }]
        });
        let position = self.position.spell((view.rules().board(), frame), view.history(), view.pending());
        let stored = if self.is_novel { None } else { self.cache.get(position) };
        let choice = stored.unwrap_or_else(|| {
            frame.catch_up(&mut self.heard, view.history());
            let work_out = afresh(view.rules(), self.prior.as_ref(), self.instructions);
            let now = match self.prior {
                Some(_) => work_out(&self.heard).ok(),
                None => self.tracker.posterior(view.rules(), &self.heard).ok(),
            };
            let (choice, work) = match view.pending().is_empty() {
                true => likeliest(now, Posterior::likeliest),
                false => choose_within_volley(view, frame, now, work_out),
            };
            self.is_novel |= self.cache.offer(position, &choice, work);
            choice
        });
        self.estimated |= !choice.is_exact;
        // Only an estimate that found no fleet at all has no cell to offer.
        let beside_a_hit = || (view.open_hits().neighbours() & view.unknown()).or(view.unknown());
        choice.cell.map_or_else(
            || stream.pick(beside_a_hit().or(view.untried())),
            |cell| frame.inverse().apply(cell),
        )
    }

    fn begin_game(&mut self) {
        (self.frame, self.estimated, self.is_novel) = (None, false, false);
        self.heard.truncate(0);
        self.position.clear();
        self.tracker.begin_game();
    }

    fn scores(&mut self, view: &View<W>) -> Option<Vec<f64>> {
        let board = view.rules().board();
        let frame = self.frame.or(Symmetry::all(board).next())?;
        let heard = frame.apply_to_history(view.history());
        let work_out = afresh(view.rules(), self.prior.as_ref(), self.instructions);
        let posterior = Posterior::in_play(view.rules(), &heard, work_out).ok()?;
        Some(board.cells().map(|cell| posterior.vital_probability(frame.apply(cell))).collect())
    }

    fn estimated(&self) -> bool {
        self.estimated
    }
}

/// Supposes that the pending shots miss, so that a volley does not test one guess five times.
fn choose_within_volley<const W: usize>(
    view: &View<W>,
    frame: Symmetry,
    now: Option<Posterior>,
    work_out: impl Fn(&History) -> Result<Posterior, ExactError>,
) -> (Choice, u64) {
    let pending: Vec<_> = view.pending().into_iter().map(|cell| Shot::miss(frame.apply(cell))).collect();
    let supposed = now.as_ref().and_then(|now| {
        let history = suppose(frame.apply_to_history(view.history()), &pending, now);
        work_out(&history).ok()
    });
    likeliest(supposed.or(now), |posterior| {
        let cells = view.untried().into_iter().map(|cell| frame.apply(cell));
        let chances = cells.map(|cell| (posterior.vital_probability(cell), cell));
        chances.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))).map(|(_, cell)| cell)
    })
}

/// Adds the pending shots as misses, but for those that are sure to hit.
fn suppose(mut history: History, pending: &[Shot], now: &Posterior) -> History {
    let may_miss = pending.iter().copied().filter(|shot| now.probability(shot.cell()) < 1.0);
    history.push(Volley::new(&may_miss.collect::<Vec<_>>(), &[]));
    history
}

/// The best cell of a posterior, as seen in the frame, and the work of finding it.
fn likeliest(posterior: Option<Posterior>, best: impl Fn(&Posterior) -> Option<Cell>) -> (Choice, u64) {
    let is_exact = posterior.as_ref().is_some_and(Posterior::is_exact);
    (
        Choice { cell: posterior.as_ref().and_then(best), is_exact },
        posterior.map_or(u64::MAX, |posterior| posterior.work()),
    )
}
