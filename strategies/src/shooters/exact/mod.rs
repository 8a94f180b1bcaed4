//! Fires at the likeliest cell under the exact posterior. Of a ship with a head, only the head counts.

mod following;

use std::sync::Arc;

use following::Following;
use gunnery_engine::{
    Cell, InstructionSet, PositionCache, PositionKey, Posterior, Prior, Rules, Shooter, Stream, Symmetry,
    View,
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
        frame: None,
        estimated: false,
        is_novel: false,
        position: PositionKey::default(),
        posterior: Following::new(prior.filter(|prior| !prior.is_uniform()), instructions),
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
    /// The way up in which this game's board is seen. Ties go to the first cell in it, so that games
    /// share positions, and yet no corner is always left for last. A prior has only one way up.
    frame: Option<Symmetry>,
    estimated: bool,
    /// Whether the cache lacked a costly position of this game. It then seldom has the later ones.
    is_novel: bool,
    position: PositionKey,
    posterior: Following,
}

impl<const W: usize> Shooter<W> for Exact {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let frame = *self.frame.get_or_insert_with(|| {
            let frames = view.rules().symmetries();
            frames[if self.posterior.has_prior() { 0 } else { stream.below(frames.len()) }]
        });
        let position = self.position.spell((view.rules().board(), frame), view.history(), view.pending());
        let stored = if self.is_novel { None } else { self.cache.get(position) };
        let choice = stored.unwrap_or_else(|| {
            let (choice, work) = match view.pending().is_empty() {
                true => likeliest(self.posterior.now(view, frame), Posterior::likeliest),
                false => likeliest(self.posterior.supposing_misses(view, frame), |it| {
                    likeliest_untried(it, view, frame)
                }),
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
        self.position.clear();
        self.posterior.begin_game();
    }

    fn scores(&mut self, view: &View<W>) -> Option<Vec<f64>> {
        let board = view.rules().board();
        let frame = self.frame.or(Symmetry::all(board).next())?;
        let heard = frame.apply_to_history(view.history());
        let work_out = |history: &_| self.posterior.afresh(view.rules(), history);
        let posterior = Posterior::in_play(view.rules(), &heard, work_out).ok()?;
        Some(board.cells().map(|cell| posterior.vital_probability(frame.apply(cell))).collect())
    }

    fn estimated(&self) -> bool {
        self.estimated
    }
}

/// The best cell of a posterior, as seen in the frame, and the work of finding it.
fn likeliest(posterior: Option<&Posterior>, best: impl Fn(&Posterior) -> Option<Cell>) -> (Choice, u64) {
    let choice =
        Choice { cell: posterior.and_then(best), is_exact: posterior.is_some_and(Posterior::is_exact) };
    (choice, posterior.map_or(u64::MAX, Posterior::work))
}

/// A pending cell that is sure to hit would otherwise be the likeliest.
fn likeliest_untried<const W: usize>(posterior: &Posterior, view: &View<W>, frame: Symmetry) -> Option<Cell> {
    let cells = view.untried().into_iter().map(|cell| frame.apply(cell));
    let chances = cells.map(|cell| (posterior.vital_probability(cell), cell));
    chances.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))).map(|(_, cell)| cell)
}
