use std::{fmt, sync::Arc};

use super::{Chances, Odds, followed::Followed, rough};
use crate::{
    ExactError, History, Kind, Limits, PositionCache, Prior, Rules, Symmetry,
    exact::{Budget, QUICK_TRIES, Tail, Weighed, in_play, is_light, ship_odds, weighted_fleets},
};

/// The most memory for the odds of costly positions, and for those of single ships.
const CACHE_BYTES: usize = 64_000_000;
const SHIP_CACHE_BYTES: usize = 16_000_000;
/// An estimate that is worth fewer fleets than this gives way to a count, if that takes at most this work.
const FEWEST_FLEETS: f64 = 20.0;
const RESCUE_WORK: u64 = 500_000_000;

/// Works out the odds of one position after another, for a player who is [to fire again](crate::Posterior::in_play).
///
/// It remembers costly positions, and where each game stood. That changes only its speed.
///
/// ```
/// use gunnery_engine::{OddsCalculator, Rules, parse_shots};
///
/// let rules = Rules::builder().board("1x4".parse()?).lengths([2]).build()?;
/// let (mut calculator, history) = (OddsCalculator::new(&rules), parse_shots("A1=miss", &rules)?);
/// assert_eq!(calculator.odds(0, &history)?.ship("A2".parse()?), 0.5);
/// assert_eq!(calculator.outcomes(&history, &["A3".parse()?])?.answers.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct OddsCalculator {
    pub(super) rules: Rules,
    /// Unless fleets are uniform.
    pub(super) prior: Option<Prior>,
    /// The ways up in which a position may be counted, so that mirror images share the work.
    frames: Vec<Symmetry>,
    cache: PositionCache<Arc<Chances>>,
    ship_cache: PositionCache<Arc<[f64]>>,
    games: Vec<Followed>,
    space: Option<Tail>,
}

impl OddsCalculator {
    /// A calculator for the games of these rules.
    pub fn new(rules: &Rules) -> Self {
        Self::expecting(&Prior::uniform(rules))
    }

    /// A calculator for games against an opponent who hides as a prior says.
    pub fn expecting(prior: &Prior) -> Self {
        let (rules, prior) = (prior.rules(), (!prior.is_uniform()).then(|| prior.clone()));
        let mut frames = rules.symmetries();
        // A prior or an estimate would differ from one frame to another, and so would the point where counting gives up.
        if prior.is_some() || !is_light(rules) {
            frames.truncate(1);
        }
        let plane_bytes = rules.board().area() * size_of::<f64>();
        Self {
            rules: rules.clone(),
            prior,
            frames,
            cache: PositionCache::new(
                CACHE_BYTES,
                size_of::<Chances>() + plane_bytes * (1 + usize::from(rules.has_heads())),
            ),
            ship_cache: PositionCache::new(SHIP_CACHE_BYTES, plane_bytes),
            games: Vec::new(),
            space: None,
        }
    }

    /// The odds after some answers: those of [`Posterior::new`](crate::Posterior::new). Where its estimate finds few
    /// fleets they are counted with more work, and failing that, worked out roughly by belief propagation if it finds none.
    ///
    /// Number the games that are played side by side from 0: a position is quicker if it goes on from its game's last.
    ///
    /// # Errors
    /// If it is proven that no fleet gives the answers.
    pub fn odds(&mut self, game: usize, history: &History) -> Result<Odds, ExactError> {
        match self.in_play(history, |this, history| this.count(game, history)) {
            Err(ExactError::Work | ExactError::Memory) => {
                let rough::Rough { ships, heads, .. } = rough::odds(&self.rules, history);
                let chances = Arc::new(Chances { cells: [ships, heads].concat(), fleets: None });
                Ok(Odds { board: self.rules.board(), frame: self.frames[0], chances })
            }
            settled => settled,
        }
    }

    /// For each cell, row by row, the chance of a ship of this kind. It is as exact as [`Self::odds`].
    ///
    /// # Errors
    /// As that.
    pub fn ship_odds(&mut self, history: &History, kind: Kind) -> Result<Vec<f64>, ExactError> {
        match self.in_play(history, |this, history| this.count_ship(history, kind)) {
            Err(ExactError::Work | ExactError::Memory) => {
                Ok(rough::odds(&self.rules, history).by_kind.swap_remove(kind.index()))
            }
            settled => settled,
        }
    }

    pub(super) fn in_play<T>(
        &mut self,
        history: &History,
        work_out: impl Fn(&mut Self, &History) -> Result<T, ExactError>,
    ) -> Result<T, ExactError> {
        // Most rules are spared the clone.
        match self.rules.hides_the_end() {
            true => in_play(&self.rules.clone(), history, |history| work_out(self, history)),
            false => work_out(self, history),
        }
    }

    /// Those odds, but for the rough ones.
    pub(super) fn count(&mut self, game: usize, history: &History) -> Result<Odds, ExactError> {
        let board = self.rules.board();
        self.games.resize_with(self.games.len().max(game + 1), || Followed::new(self.frames[0]));
        let game = &mut self.games[game];
        game.turn_to(history, board, &self.frames)?;
        let (frame, key) = (game.frame, game.key.spell((board, game.frame), history, []));
        if let Some(chances) = self.cache.get(key) {
            return Ok(Odds { board, frame, chances });
        }
        let (rules, prior) = (&self.rules, self.prior.as_ref());
        let mut found = if let Some(prior) = prior {
            Weighed::new(prior, history, Budget::Quick).map(|it| (it.work, Chances::from(it)))
        } else {
            game.tracker.swap_space(&mut self.space);
            let posterior = game.tracker.posterior(rules, &game.history);
            game.tracker.swap_space(&mut self.space);
            posterior.map(|it| (it.work(), Chances::from(&it)))
        };
        let is_estimate =
            found.as_ref().map_or_else(|&it| it == ExactError::Work, |it| it.1.fleets.is_none());
        if is_estimate && is_poorly_sampled(rules, prior, &game.history) {
            let counted = Chances::within(RESCUE_WORK, rules, prior, &game.history);
            found = counted.or(found.map(|(_, estimate)| estimate)).map(|chances| (RESCUE_WORK, chances));
        }
        let (work, chances) = found.map(|(work, chances)| (work, Arc::new(chances)))?;
        self.cache.offer(key, &chances, work);
        Ok(Odds { board, frame, chances })
    }

    fn count_ship(&mut self, history: &History, kind: Kind) -> Result<Vec<f64>, ExactError> {
        let (board, mut game) = (self.rules.board(), Followed::new(self.frames[0]));
        game.turn_to(history, board, &self.frames)?;
        let key = [&[kind.index() as u16], game.key.spell((board, game.frame), history, [])].concat();
        let in_frame = match self.ship_cache.get(&key) {
            Some(known) => known,
            None => {
                let prior = self.prior.as_ref();
                let more_work =
                    || is_poorly_sampled(&self.rules, prior, &game.history).then_some(RESCUE_WORK);
                let more_work = (!is_light(&self.rules)).then(more_work).flatten();
                let limits = more_work.map(|work| Limits::default().work(work));
                let budget =
                    limits.as_ref().map_or(Budget::Quick, |it| Budget::Within(it, Some(QUICK_TRIES)));
                let (odds, work) = match prior {
                    Some(prior) => Weighed::new(prior, history, budget)
                        .map(|mut it| (it.by_kind.swap_remove(kind.index()), it.work))?,
                    None => ship_odds(&self.rules, &game.history, kind, more_work)?,
                };
                let odds = Arc::from(odds);
                self.ship_cache.offer(&key, &odds, work);
                odds
            }
        };
        let mut odds = vec![0.0; board.area()];
        game.frame.read_grid(&in_frame, &mut odds);
        Ok(odds)
    }
}

/// Whether an estimate would rest on a handful of fleets, by Kish's effective sample size.
fn is_poorly_sampled(rules: &Rules, prior: Option<&Prior>, history: &History) -> bool {
    let fleets = weighted_fleets(rules, prior, history).unwrap_or_default();
    fleets.is_empty() || fleets.iter().map(|(_, share)| share * share).sum::<f64>() > 1.0 / FEWEST_FLEETS
}

impl fmt::Debug for OddsCalculator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OddsCalculator").finish_non_exhaustive()
    }
}
