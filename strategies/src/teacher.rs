use std::{
    hash::{Hash, Hasher},
    mem,
};

use gunnery_engine::{Adviser, Cell, Fault, Gunner, History, Rules, Stream};
use rustc_hash::{FxHashMap, FxHasher};

use crate::Strategy;

/// The games that it keeps up with, unless it is told of more.
const USUAL_GAMES: usize = 256;
/// And the most, since one of `admiral2`'s takes about 160 kB under `classic`.
const MOST_GAMES: usize = 8192;

/// Advisers by the hash of the answers that they have heard.
type Advisers = FxHashMap<u64, Box<dyn Adviser>>;

/// A strategy that can be asked about any position, in any order. Like a gunner, it belongs to one thread.
///
/// Earlier questions change only its speed: a position that goes on from a recent one costs one shot, and any
/// other costs the game up to it. It knows no earlier game, and takes Salvo volleys to be as large as in a solo game.
///
/// ```
/// use gunnery_engine::{History, Rules, Shot, Volley};
/// use gunnery_strategies::{Registry, Teacher};
///
/// let rules = Rules::classic();
/// let mut teacher = Teacher::new(&Registry::new().strategy("hunt-target", &rules)?, &rules)?;
/// let mut history = History::default();
/// history.push(Volley::new(&[Shot::hit("A1".parse()?, None)], &[]));
/// assert_eq!(teacher.choices(&history, &[]), ["A2".parse()?, "B1".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Teacher {
    rules: Rules,
    gunner: Box<dyn Gunner>,
    is_positional: bool,
    games: usize,
    /// Nobody says when a game is over, so the older advisers are dropped whenever the recent ones are too many.
    recent: Advisers,
    older: Advisers,
}

impl Teacher {
    /// The teacher of a strategy, under the rules that it was built for.
    ///
    /// # Errors
    /// If the strategy cannot be started, or only plays whole games, as a bot does.
    pub fn new(strategy: &Strategy, rules: &Rules) -> Result<Self, Fault> {
        let gunner = strategy.gunner(rules)?;
        gunner.adviser(true).ok_or_else(|| Fault::Failed("cannot be asked about a position".to_owned()))?;
        Ok(Self {
            rules: rules.clone(),
            gunner,
            is_positional: strategy.is_positional(),
            games: USUAL_GAMES,
            recent: Advisers::default(),
            older: Advisers::default(),
        })
    }

    /// Makes room to keep up with so many games at once, up to 8,192.
    pub fn reserve(&mut self, games: usize) {
        self.games = self.games.max(games).min(MOST_GAMES);
    }

    /// The cells among which it would pick its next shot, row by row. A finished game has none.
    ///
    /// `pending` holds the cells already called in a Salvo volley.
    pub fn choices(&mut self, history: &History, pending: &[Cell]) -> Vec<Cell> {
        self.adviser(history).choices(pending)
    }

    /// One of its [choices](Self::choices), by the draw that [`Stream::pick`] would make.
    pub fn choose(&mut self, history: &History, pending: &[Cell], stream: &mut Stream) -> Option<Cell> {
        let choices = self.choices(history, pending);
        choices
            .get(((u64::from(stream.pick_bits()) * choices.len() as u64) >> Stream::PICK_BITS) as usize)
            .copied()
    }

    /// How much it likes each cell, row by row, with 0 for those that cannot be fired at.
    /// A strategy with no [scores](gunnery_engine::Shooter::scores) gives 1 to each of its choices.
    pub fn scores(&mut self, history: &History, pending: &[Cell]) -> Vec<f64> {
        let (board, adviser) = (self.rules.board(), self.adviser(history));
        let mut scores = adviser.scores(pending).unwrap_or_else(|| {
            let mut scores = vec![0.0; board.area()];
            adviser.choices(pending).into_iter().for_each(|cell| scores[board.index(cell)] = 1.0);
            scores
        });
        let closed = history.shots().iter().map(|shot| shot.cell()).chain(pending.iter().copied());
        closed.chain(self.rules.blocked().iter().copied()).for_each(|cell| scores[board.index(cell)] = 0.0);
        scores
    }

    /// An adviser that has heard these answers: the one that had heard most of them, or a new one.
    fn adviser(&mut self, history: &History) -> &mut dyn Adviser {
        let hashes = hashes_of_starts(history);
        let known = hashes.iter().rev().find_map(|hash| {
            let adviser = self.recent.remove(hash).or_else(|| self.older.remove(hash))?;
            starts_with(history, adviser.history()).then_some(adviser)
        });
        let mut adviser = known
            .or_else(|| self.gunner.adviser(self.is_positional))
            .expect("the gunner has made one before");
        adviser.follow(history);
        if self.recent.len() > self.games {
            self.older = mem::take(&mut self.recent);
        }
        self.recent.entry(hashes[hashes.len() - 1]).insert_entry(adviser).into_mut().as_mut()
    }
}

fn starts_with(history: &History, start: &History) -> bool {
    start.volleys().eq(history.volleys().take(start.volleys().len()))
}

/// A hash of the answers before the first volley, and after each.
fn hashes_of_starts(history: &History) -> Vec<u64> {
    let mut hasher = FxHasher::with_seed(1);
    let after_each = history.volleys().map(|volley| {
        (volley.shots(), volley.sunk(), volley.wrecks()).hash(&mut hasher);
        hasher.finish()
    });
    [0].into_iter().chain(after_each).collect()
}
