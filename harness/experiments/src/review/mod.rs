//! `review`: reads played games, has threads grade their shots, and makes the tables.

mod reviewed;
mod tasks;
mod threads;

use std::{
    collections::{BTreeSet, HashMap},
    fmt::Display,
    path::PathBuf,
};

use gunnery_engine::{History, Prior, Rules, parse_shots, suggest};
use gunnery_luck::Reviewer;
pub use reviewed::{GradedVolley, Reviewed};
pub use tasks::ReviewProgress;

use crate::{
    Error, Experiment,
    experiment::within,
    input::{Written, read_games, read_prior, tidy},
    message::setting,
    store::LooseTables,
    text::{counted, grouped},
};

/// Where the games to review are.
#[derive(Clone, Debug)]
pub enum GamesSource {
    /// Here, each in the notation of `--shots`.
    Shots(Vec<String>),
    /// In a `shots.csv` or its result folder, in the JSON of `replay`, or one to a line of a file.
    File(PathBuf),
}

/// A request to grade played games against `admiral2`.
///
/// ```
/// use gunnery_experiments::{GamesSource, Review, Rules};
///
/// let rules = Rules::builder().board("1x5".parse()?).lengths([3]).build()?;
/// let games = GamesSource::Shots(vec!["A2=miss,A1=miss".to_owned()]);
/// let reviewed = Review { rules: Some(rules), ..Review::of(games) }.run(|_| true)?;
/// assert_eq!(reviewed.games[0].1.grades[1].shots_lost.mean, 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    /// The games.
    pub source: GamesSource,
    /// By default those of the file, or else `classic`.
    pub rules: Option<Rules>,
    /// How the opponent hides, as [`read_prior`] takes it. By default every fleet is as likely.
    pub prior: Option<String>,
    /// Only this player's games.
    pub player: Option<String>,
    /// Only the games with this number.
    pub game: Option<u64>,
    /// Only the first so many games of each player.
    pub games: Option<u64>,
    /// The largest standard error of a shot's grade.
    pub std_err: f64,
    /// The seed of the playouts.
    pub seed: u64,
    /// By default, one for each core. It changes no figure.
    pub threads: Option<usize>,
    /// A folder for the tables.
    pub out: Option<PathBuf>,
    /// Whether they may replace files there.
    pub force: bool,
}

/// One player's side of one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// Who fired.
    pub player: String,
    /// The game's number.
    pub game: u64,
    /// The shots and their answers.
    pub history: History,
    is_over: bool,
    origin: String,
}

impl Review {
    /// The strategy whose play is the measure.
    pub const ENGINE: &str = "admiral2";
    /// The usual [`Self::std_err`].
    pub const STD_ERR: f64 = 0.25;
    /// The smallest. It takes some hours a game.
    pub const LEAST_STD_ERR: f64 = 0.005;
    /// The most games in one review.
    pub const MAX_GAMES: usize = 10_000;

    /// A review of all these games, with the usual settings.
    pub fn of(source: GamesSource) -> Self {
        Self {
            source,
            rules: None,
            prior: None,
            player: None,
            game: None,
            games: None,
            std_err: Self::STD_ERR,
            seed: 1,
            threads: None,
            out: None,
            force: false,
        }
    }

    /// Grades the games, and saves the tables if there is a folder for them.
    ///
    /// `watch` is called on this thread some times a second. If it returns `false`, the review ends with the games
    /// that are done.
    ///
    /// # Errors
    /// [`Error::BadInput`] if a setting is wrong or a game cannot have been played, which is found before any is graded.
    pub fn run(&self, watch: impl FnMut(ReviewProgress) -> bool) -> Result<Reviewed, Error> {
        self.check()?;
        let (rules, games) = self.read()?;
        let (prior, notes) = match &self.prior {
            Some(text) => read_prior(text, &rules).map(|(named, notes)| (named.prior, notes))?,
            None => (Prior::uniform(&rules), Vec::new()),
        };
        let folder = self
            .out
            .as_deref()
            .map(|out| LooseTables::prepare(out, &Reviewed::FILES, self.force))
            .transpose()?;
        let reviews = threads::grade(self, &prior, &games, watch)?;
        let reviewed = Reviewed::new(rules, notes, games, reviews);
        if let Some(folder) = folder.filter(|_| !reviewed.games.is_empty()) {
            reviewed.tables().iter().try_for_each(|(name, table)| folder.write(name, table))?;
        }
        Ok(reviewed)
    }

    /// Grades the games on this thread, under a prior and its rules, and saves nothing. It needs no clock.
    ///
    /// # Errors
    /// As [`Self::run`].
    pub fn run_here(self, prior: &Prior, watch: impl FnMut(ReviewProgress)) -> Result<Reviewed, Error> {
        let review = Self { rules: Some(prior.rules().clone()), ..self };
        review.check()?;
        let (rules, games) = review.read()?;
        let reviews = tasks::grade_in_turn(&review, prior, &games, watch)?;
        Ok(Reviewed::new(rules, Vec::new(), games, reviews))
    }

    fn check(&self) -> Result<(), Error> {
        let (least, std_err) = (Self::LEAST_STD_ERR, self.std_err);
        if !(least..f64::INFINITY).contains(&std_err) {
            return Err(bad_input!(setting("std_err"), " must be {least} or more, not {std_err}"));
        }
        within(setting("games"), self.games.unwrap_or(1), 1, Self::MAX_GAMES as u64)?;
        within(setting("threads"), self.threads.unwrap_or(1) as u64, 1, Experiment::MAX_THREADS)
    }

    fn read(&self) -> Result<(Rules, Vec<PlayedGame>), Error> {
        let (rules, written) = match &self.source {
            GamesSource::File(path) => read_games(path, self.rules.as_ref())?,
            GamesSource::Shots(texts) => {
                let origin = |game| if texts.len() > 1 { format!("game {game}") } else { String::new() };
                let written = |(game, text): (u64, &String)| Written {
                    player: Written::ANYONE.to_owned(),
                    game,
                    shots: tidy(text).into_owned(),
                    origin: origin(game),
                };
                (self.rules.clone().unwrap_or_else(Rules::classic), (0..).zip(texts).map(written).collect())
            }
        };
        let checked = |Written { player, game, shots, origin }| {
            let history = parse_shots(&shots, &rules).map_err(|error| blame(&origin, error))?;
            if history.shots().is_empty() {
                return Err(blame(&origin, "there is no shot to review: write them as in E5=miss,C4=hit"));
            }
            let is_over = Reviewer::check(&rules, &history).map_err(|error| blame(&origin, error))?;
            Ok(PlayedGame { player, game, history, is_over, origin })
        };
        let games = self.select(written)?.into_iter().map(checked).collect::<Result<_, _>>()?;
        Ok((rules, games))
    }

    fn select(&self, mut games: Vec<Written>) -> Result<Vec<Written>, Error> {
        if let Some(player) = &self.player {
            if games.iter().all(|game| game.player != *player) {
                let players: BTreeSet<_> = games.iter().map(|game| game.player.as_str()).collect();
                let advice = suggest(player, players.iter().copied());
                return Err(bad_input!("no player is named {player:?}: {advice}"));
            }
            games.retain(|game| game.player == *player);
        }
        let (numbers, mut taken) = (games.iter().map(|game| game.game), HashMap::new());
        let Some((first, last)) = numbers.clone().min().zip(numbers.max()) else {
            return Err(bad_input!("there is no game to review"));
        };
        games.retain(|game| self.game.is_none_or(|number| game.game == number));
        games.retain(|game| {
            *taken.entry(game.player.clone()).and_modify(|it| *it += 1).or_insert(1)
                <= self.games.unwrap_or(u64::MAX)
        });
        let (found, most) = (counted(games.len(), "game"), grouped(Self::MAX_GAMES));
        match games.len() {
            0 => Err(bad_input!(
                "no game has that ",
                setting("game"),
                ": their numbers run from {first} to {last}"
            )),
            1..=Self::MAX_GAMES => Ok(games),
            _ => Err(bad_input!(
                "that is {found}, of some seconds each, and a review takes at most {most}: choose some with ",
                setting("games"),
                ", ",
                setting("game"),
                " or ",
                setting("player")
            )),
        }
    }
}

/// An error in one game.
fn blame(origin: &str, cause: impl Display) -> Error {
    Error::input(if origin.is_empty() { cause.to_string() } else { format!("{origin}: {cause}") })
}
