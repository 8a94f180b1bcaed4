//! Grades the shots of a game against an engine, as a chess engine does.
//!
//! Let V be the shots that the engine still needs from a position, on average over the fleets that fit. A volley
//! *loses* the expected V after it, less that after the engine's own choice. Each answer then leaves V above or below
//! its expectation, which is *luck*. Those steps add up, so the luck is what is left of a game's length after
//! V of the empty board and the shots lost. No hidden fleet is needed.

mod playouts;

use gunnery_engine::{
    Cell, ExactError, Fault, Gunner, History, Key, Keys, LARGE, OddsCalculator, PositionError,
    PositionSampler, Posterior, Prior, Purpose, Rules, Stream, View, Volley,
};
use playouts::{Opening, Playouts};

/// The times that the engine is asked for its choice, since it draws lots among equal ones.
const CHOICES: usize = 32;

/// A number of shots that was measured by playouts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    /// The estimate.
    pub mean: f64,
    /// Its standard error, which is 0 where no playout was needed.
    pub std_err: f64,
}

/// How good one volley was.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The chance of a ship on its cell, or the mean of that over its cells.
    pub probability: f64,
    /// One of the engine's choices, which is the player's own if the engine might have made that.
    pub best: Vec<Cell>,
    /// The shots that it adds to the game, on average, beside the mean of those. It is negative for a better one.
    pub shots_lost: Figure,
    /// What its size alone adds, if it is shorter than those that the engine plays on with, as in a Salvo duel.
    pub short_volley: Figure,
    /// Whether the playouts' fleets were [exactly uniform](PositionSampler::is_exact).
    pub is_exact: bool,
}

/// A game's grades, and what follows from them.
#[derive(Clone, Debug, PartialEq)]
pub struct GameReview {
    /// One for each volley.
    pub grades: Vec<Grade>,
    /// The shots fired.
    pub shots: usize,
    /// The shots that the engine needs from the empty board.
    pub par: Figure,
    /// The shots that it would still need, unless the game is over.
    pub shots_left: Option<Figure>,
}

impl GameReview {
    /// The length of the game without its luck. The engine is taken to finish one that is not over.
    pub fn adjusted_shots(&self) -> Figure {
        let parts =
            || self.grades.iter().flat_map(|grade| [grade.shots_lost, grade.short_volley]).chain([self.par]);
        let variance: f64 = parts().map(|part| part.std_err * part.std_err).sum();
        Figure { mean: parts().map(|part| part.mean).sum(), std_err: variance.sqrt() }
    }

    /// The shots that the answers added, beside what was to be expected of them. Good luck is negative.
    pub fn luck(&self) -> f64 {
        self.shots as f64 + self.shots_left.unwrap_or_default().mean - self.adjusted_shots().mean
    }
}

/// Why a game cannot be reviewed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// No fleet gives its answers.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// The shot with this number, from 1, comes after the end.
    #[error("shot {0} comes after the last ship sank: end the game before it")]
    AfterTheEnd(usize),
    /// No fleet could be drawn for the position after so many shots.
    #[error("no fleet that fits the first {0} shots could be found to play out: {1}")]
    NoSample(usize, ExactError),
    /// The engine failed, or the [token](gunnery_engine::Cancel) in scope was requested.
    #[error("the engine {0}")]
    Engine(#[from] Fault),
}

/// Grades a game one volley at a time, so that a caller can share out the work, show progress, or stop.
///
/// Each figure depends on its position and its key alone.
///
/// ```
/// use gunnery_engine::{Key, Rules, parse_shots};
/// use gunnery_luck::Reviewer;
///
/// let rules = Rules::builder().board("1x5".parse()?).lengths([3]).build()?;
/// let engine = gunnery_strategies::Registry::new().strategy("admiral2", &rules)?.gunner(&rules)?;
/// let game = parse_shots("A2=miss,A1=miss", &rules)?;
/// let grade = Reviewer::new(&rules, engine).grade(&game, 1, 0.25, Key::new([1, 2, 3, 4]))?;
/// assert_eq!((grade.probability, grade.shots_lost.mean), (0.0, 1.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reviewer {
    rules: Rules,
    prior: Prior,
    playouts: Playouts,
    odds: OddsCalculator,
}

impl Reviewer {
    /// A reviewer whose engine is a gunner for these rules.
    pub fn new(rules: &Rules, engine: Box<dyn Gunner>) -> Self {
        Self::expecting(&Prior::uniform(rules), engine)
    }

    /// A reviewer of games against an opponent who hides as a prior says. Its engine should expect that too.
    pub fn expecting(prior: &Prior, engine: Box<dyn Gunner>) -> Self {
        Self {
            rules: prior.rules().clone(),
            prior: prior.clone(),
            playouts: Playouts::new(prior, engine),
            odds: OddsCalculator::expecting(prior),
        }
    }

    /// Checks that a game can have been played, and says whether it is over.
    /// Where the answers [do not show that](Rules::hides_the_end), a game that may be over is taken to be.
    ///
    /// # Errors
    /// [`ReviewError::Position`] or [`ReviewError::AfterTheEnd`].
    pub fn check(rules: &Rules, game: &History) -> Result<bool, ReviewError> {
        PositionError::check(rules, game)?;
        if rules.hides_the_end() {
            let mut going_on = game.clone();
            going_on.push(Volley::new(&[], &[]));
            return Ok(match [game, &going_on].map(|it| Posterior::new(rules, it).map(|it| it.fleets())) {
                [Ok(Some(all)), Ok(Some(afloat))] => afloat < all,
                [_, afloat] => afloat == Err(ExactError::NoFleet),
            });
        } else if rules.has_heads() {
            return Ok(game.sunk().len() == rules.ships().len());
        }
        let (mut shots, mut hits) = (0, 0);
        for volley in game.volleys() {
            if hits == rules.ship_cells() {
                return Err(ReviewError::AfterTheEnd(shots + 1));
            }
            shots += volley.shots().len();
            hits += volley.shots().iter().filter(|shot| shot.is_hit()).count();
        }
        Ok(hits == rules.ship_cells())
    }

    /// The shots that the engine needs from a position that is not the end, to at most this standard error.
    ///
    /// # Errors
    /// [`ReviewError::NoSample`] or [`ReviewError::Engine`].
    pub fn shots_left(&mut self, position: &History, std_err: f64, key: Key) -> Result<Figure, ReviewError> {
        let (mut sampler, stream) = (self.sampler(position)?, &mut Stream::new(key));
        Ok(self.playouts.mean(position, &mut sampler, std_err, stream)?)
    }

    /// Grades the volley with this index of a [checked](Self::check) game, to at most this standard error.
    ///
    /// # Errors
    /// [`ReviewError::NoSample`] or [`ReviewError::Engine`].
    ///
    /// # Panics
    /// If the game has no such volley.
    pub fn grade(
        &mut self,
        game: &History,
        volley: usize,
        std_err: f64,
        key: Key,
    ) -> Result<Grade, ReviewError> {
        let fired = game.volleys_from(volley).next().expect("the game has the volley");
        let cells: Vec<_> = fired.shots().iter().map(|shot| shot.cell()).collect();
        let (mut position, stream) = (game.clone(), &mut Stream::new(key));
        position.truncate(volley);

        let odds = self
            .odds
            .odds(0, &position)
            .map_err(|error| ReviewError::NoSample(position.shots().len(), error))?;
        let probability = cells.iter().map(|&cell| odds.ship(cell)).sum::<f64>() / cells.len() as f64;
        let is_water = |cell| {
            !self.rules.has_heads() && !View::<LARGE>::after(&self.rules, &position).unknown().contains(cell)
        };
        // Such a shot tells nothing, and so leaves the game as it was.
        let is_wasted = self.rules.full_volley() == 1
            && if odds.is_exact() { probability == 0.0 } else { is_water(cells[0]) };
        let best = self.choice(&position, &cells)?;
        let shots_lost = Figure { mean: f64::from(is_wasted), std_err: 0.0 };
        let mut grade =
            Grade { probability, best, shots_lost, short_volley: Figure::default(), is_exact: true };

        let (is_settled, is_short) =
            (is_wasted || grade.best == cells, cells.len() < self.playouts.volley_size(&position));
        if !is_settled || is_short {
            let mut sampler = self.sampler(&position)?;
            let mut difference =
                |openings| self.playouts.difference(&position, openings, &mut sampler, std_err, stream);
            // The engine's ties need not be equally good, so each playout draws its own.
            let best =
                if grade.best == cells { Opening::Forced(&cells) } else { Opening::Chosen(cells.len()) };
            if !is_settled {
                grade.shots_lost = difference([Opening::Forced(&cells), best])?;
            }
            if is_short {
                grade.short_volley = difference([best, Opening::Free])?;
            }
            grade.is_exact = sampler.is_exact();
        }
        Ok(grade)
    }

    /// The player's cells if the engine ever chooses them, and otherwise its first choice. No seed changes that.
    fn choice(&mut self, position: &History, cells: &[Cell]) -> Result<Vec<Cell>, Fault> {
        if self.playouts.may_call(position, cells) {
            return Ok(cells.into());
        }
        let mut choices = Vec::new();
        for key in Keys::new(0, Purpose::Shots(0), 0).take(CHOICES) {
            let choice = self.playouts.choose(position, cells.len(), key)?;
            if choice.iter().all(|cell| cells.contains(cell)) {
                return Ok(cells.into());
            }
            choices.push(choice);
        }
        Ok(choices.swap_remove(0))
    }

    fn sampler(&self, position: &History) -> Result<PositionSampler, ReviewError> {
        PositionSampler::expecting(&self.prior, position)
            .map_err(|error| ReviewError::NoSample(position.shots().len(), error))
    }
}
