//! What a review found, and its tables.

use gunnery_engine::{Cell, Rules, Volley, spell_answer};
use gunnery_luck::{GameReview, Grade};

use super::{PlayedGame, Review};
use crate::{Table, Value, row, text::counted};

/// The decimals of a number of shots.
const DECIMALS: i32 = 4;
/// A loss stands out from the noise of a game's fifty grades at this many standard errors.
const CLEAR: f64 = 2.5;
/// A smaller loss is not worth a look, however sure.
const LEAST_LOSS: f64 = 0.2;

/// Some games and their grades.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reviewed {
    /// The rules that they were graded under.
    pub rules: Rules,
    /// What was read and learnt of a prior.
    notes: Vec<String>,
    /// The games in the order given.
    pub games: Vec<(PlayedGame, GameReview)>,
    /// How many were asked for. There are fewer if the review was stopped.
    pub games_due: usize,
}

/// One volley of a reviewed game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GradedVolley<'a> {
    /// Its game.
    pub game: &'a PlayedGame,
    /// Its index in that.
    pub index: usize,
    /// The number of its first shot, from 1.
    pub shot: usize,
    /// Its shots and their answers.
    pub volley: Volley<'a>,
    /// Its grade.
    pub grade: &'a Grade,
}

impl GradedVolley<'_> {
    /// The cells that were fired at, joined by `+`.
    pub fn cells(&self) -> String {
        joined(self.volley.shots().iter().map(|shot| shot.cell()))
    }

    /// The same for the engine's choice.
    pub fn best_cells(&self) -> String {
        joined(self.grade.best.iter().copied())
    }
}

fn joined(cells: impl Iterator<Item = Cell>) -> String {
    cells.map(|cell| cell.to_string()).collect::<Vec<_>>().join("+")
}

impl Reviewed {
    pub(super) const FILES: [&str; 2] = ["review.csv", "reviewed.csv"];

    pub(super) fn new(
        rules: Rules,
        notes: Vec<String>,
        games: Vec<PlayedGame>,
        reviews: Vec<GameReview>,
    ) -> Self {
        Self { rules, notes, games_due: games.len(), games: games.into_iter().zip(reviews).collect() }
    }

    /// Whether every game was graded.
    pub fn is_finished(&self) -> bool {
        self.games.len() == self.games_due
    }

    /// Every volley, game by game.
    pub fn volleys(&self) -> impl Iterator<Item = GradedVolley<'_>> {
        self.games.iter().flat_map(|(game, review)| {
            let mut fired = 0;
            game.history.volleys().zip(&review.grades).enumerate().map(move |(index, (volley, grade))| {
                let shot = fired + 1;
                fired += volley.shots().len();
                GradedVolley { game, index, shot, volley, grade }
            })
        })
    }

    /// The volleys that clearly lost shots, the worst first.
    pub fn mistakes(&self) -> Vec<GradedVolley<'_>> {
        let lost = |it: &GradedVolley<'_>| it.grade.shots_lost;
        let mut mistakes: Vec<_> =
            self.volleys().filter(|it| lost(it).mean >= LEAST_LOSS.max(CLEAR * lost(it).std_err)).collect();
        mistakes.sort_by(|one, other| lost(other).mean.total_cmp(&lost(one).mean));
        mistakes
    }

    /// `review.csv`, with a row for each volley, and `reviewed.csv`, with one for each game.
    pub fn tables(&self) -> [(&'static str, Table); 2] {
        let shots = |figure: f64| Value::fixed(figure, DECIMALS as usize);
        let mut volleys =
            Table::new("player,game,shot,cell,answer,probability,best_cell,shots_lost,std_err".split(','));
        for it in self.volleys() {
            let (Grade { probability, shots_lost, .. }, answer) =
                (it.grade, spell_answer(it.volley, &self.rules));
            let (player, game) = (&it.game.player, Value::serial(it.game.game));
            volleys.push(row![
                player,
                game,
                it.shot,
                it.cells(),
                answer,
                *probability,
                it.best_cells(),
                shots(shots_lost.mean),
                shots(shots_lost.std_err)
            ]);
        }
        let mut games = Table::new("player,game,shots,luck,adjusted_shots".split(','));
        for (PlayedGame { player, game, .. }, review) in &self.games {
            // One rounding serves both figures, so that they add up as written.
            let (adjusted, scale) = (review.adjusted_shots().mean, 10_f64.powi(DECIMALS));
            let rounding = (adjusted * scale).round() / scale - adjusted;
            games.push(row![
                player,
                Value::serial(*game),
                review.shots,
                shots(review.luck() - rounding),
                shots(adjusted + rounding)
            ]);
        }
        [(Self::FILES[0], volleys), (Self::FILES[1], games)]
    }

    /// A sentence for what was learnt of a prior, and for each limit of the figures.
    pub fn caveats(&self) -> Vec<String> {
        let (done, due) = (self.games.len(), counted(self.games_due, "game"));
        let inexact = self.volleys().filter(|it| !it.grade.is_exact).count();
        let unfinished = self.games.iter().filter(|(_, review)| review.shots_left.is_some()).count();
        let caveats = [
            (self.rules.hides_the_end() && unfinished < done).then(|| "the answers do not show the end, so a game that may be over is taken to be".to_owned()),
            (!self.is_finished()).then(|| format!("stopped after {done} of {due}")),
            (inexact > 0).then(|| format!("the playouts of {} met fleets that are only close to uniform, so their errors may be understated", counted(inexact, "grade"))),
            (unfinished > 0).then(|| format!("{} did not end, and {} is taken to play on there", counted(unfinished, "game"), Review::ENGINE)),
        ];
        self.notes.iter().cloned().chain(caveats.into_iter().flatten()).collect()
    }
}
