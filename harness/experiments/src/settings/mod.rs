//! What a user asks for. Flags, TOML and Python's keywords all fill one [`Settings`], which `check` makes a study of.

mod bots;
mod check;
mod command;
mod of_study;
mod recorded;
mod rules;
mod values;

pub use bots::Bots;
pub use command::Command;
use gunnery_engine::{Answers, Board, Touching, Turns, Wrecks};
use gunnery_strategies::Order;
pub(crate) use recorded::Recorded;
pub use rules::RulesSource;
use serde::{Deserialize, Serialize};
pub use values::OnFault;

use crate::{
    Dealing, Shard, Start, Vary,
    input::{Blocked, SalvoSize, Ships, as_text},
};

/// What decides the games, with `None` for whatever was not given. A field is named like its flag and its key.
///
/// Values are read as people write them, so `games` may be `20000` or `"20k"`.
///
/// ```
/// use gunnery_experiments::{Command, Registry, Request, Settings};
///
/// let settings: Settings = toml::from_str("strategies = ['random', 'parity'] \n games = '2k' \n board = [6, 6]")?;
/// let plan = Request::new(Command::Compare, settings).plan(&Registry::new())?;
/// assert_eq!(plan.study().experiment.games, 2000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The strategies, or the players of a tournament.
    #[serde(deserialize_with = "values::names")]
    pub strategies: Option<Vec<String>>,
    /// The strategy that an analysis holds the first against.
    pub against: Option<String>,
    /// What a sweep or a tuning varies.
    #[serde(with = "values::varied")]
    pub vary: Option<Vec<Vary>>,
    /// The weights that a training starts from.
    #[serde(with = "as_text")]
    pub start: Option<Start>,
    /// How fleets are hidden, unless a player names its own way.
    pub placement: Option<String>,
    /// For each strategy, pairing or combination; for a search, in all.
    #[serde(deserialize_with = "values::count")]
    pub games: Option<u64>,
    /// With a game's number, it fixes that game.
    #[serde(with = "values::seed")]
    pub seed: Option<u64>,
    /// Which pairings have fleets and seeds of their own.
    #[serde(with = "as_text")]
    pub dealing: Option<Dealing>,
    /// How a file's fleets are taken where its placement does not say.
    #[serde(with = "as_text")]
    pub order: Option<Order>,
    /// The games within which players may remember the earlier ones.
    #[serde(deserialize_with = "values::count")]
    pub match_length: Option<u64>,
    /// What a player's fault does.
    #[serde(with = "as_text")]
    pub on_fault: Option<OnFault>,
    /// Whether there is a row for each game.
    #[serde(deserialize_with = "values::yes_or_no")]
    pub per_game: Option<bool>,
    /// Whether there is a row for each shot.
    #[serde(deserialize_with = "values::yes_or_no")]
    pub per_shot: Option<bool>,
    /// Whether there are figures with the luck taken out.
    #[serde(deserialize_with = "values::yes_or_no")]
    pub luck_adjusted: Option<bool>,
    /// Whether a sequential test may end the games early.
    #[serde(deserialize_with = "values::yes_or_no")]
    pub until_decided: Option<bool>,
    /// For that test, a difference in shots too small to matter.
    #[serde(deserialize_with = "as_text::deserialize")]
    pub margin: Option<f64>,
    /// The same for a tournament, in Elo.
    #[serde(deserialize_with = "as_text::deserialize")]
    pub margin_elo: Option<f64>,
    /// Whether the first player meets each of the others, who do not meet.
    #[serde(deserialize_with = "values::yes_or_no")]
    pub gauntlet: Option<bool>,
    /// The part of the games to play.
    #[serde(serialize_with = "as_text::serialize", deserialize_with = "values::shard")]
    pub shard: Option<Shard>,
    /// The rules that the next ten settings change.
    pub rules: Option<RulesSource>,
    /// The size of the board.
    #[serde(serialize_with = "as_text::serialize", deserialize_with = "values::board")]
    pub board: Option<Board>,
    /// The ships.
    pub fleet: Option<Ships>,
    /// How close they may lie.
    #[serde(with = "as_text")]
    pub touching: Option<Touching>,
    /// What a shooter is told.
    #[serde(with = "as_text")]
    pub answers: Option<Answers>,
    /// How players take turns.
    #[serde(with = "as_text")]
    pub turns: Option<Turns>,
    /// Whether ships may be mirrored.
    #[serde(deserialize_with = "values::yes_or_no")]
    pub flips: Option<bool>,
    /// The cells that hold no ship and cannot be fired at.
    #[serde(serialize_with = "as_text::serialize", deserialize_with = "values::blocked")]
    pub blocked: Option<Blocked>,
    /// Whether a sunk ship's cells are told.
    #[serde(with = "as_text")]
    pub wrecks: Option<Wrecks>,
    /// The shots in every Salvo volley.
    #[serde(with = "as_text")]
    pub salvo_size: Option<SalvoSize>,
    /// Whether the second mover of a duel finishes each round.
    #[serde(deserialize_with = "values::yes_or_no")]
    pub equal_turns: Option<bool>,
    /// The programs that can be named as strategies and placements.
    #[serde(alias = "bot")]
    pub bots: Option<Bots>,
}

impl Settings {
    /// These settings, and those of a file for whatever they leave out.
    pub(crate) fn over(self, file: Self) -> Self {
        // Other rules replace the file's whole. Changed ones are named after the file's, if those stand alone.
        let rules = match self.rules.is_none().then(|| file.rules()) {
            None => Self::default(),
            Some(Ok(rules)) => Self { rules: Some(RulesSource::Given(rules)), ..Self::default() },
            Some(Err(_)) => file.clone(),
        };
        // A test that is turned off has no margin.
        let has_test = self.until_decided != Some(false);
        Self {
            strategies: self.strategies.or(file.strategies),
            against: self.against.or(file.against),
            vary: Some(Vary::over(self.vary.unwrap_or_default(), file.vary.unwrap_or_default())),
            start: self.start.or(file.start),
            placement: self.placement.or(file.placement),
            games: self.games.or(file.games),
            seed: self.seed.or(file.seed),
            dealing: self.dealing.or(file.dealing),
            order: self.order.or(file.order),
            match_length: self.match_length.or(file.match_length),
            on_fault: self.on_fault.or(file.on_fault),
            per_game: self.per_game.or(file.per_game),
            per_shot: self.per_shot.or(file.per_shot),
            luck_adjusted: self.luck_adjusted.or(file.luck_adjusted),
            until_decided: self.until_decided.or(file.until_decided),
            margin: self.margin.or(file.margin.filter(|_| has_test)),
            margin_elo: self.margin_elo.or(file.margin_elo.filter(|_| has_test)),
            gauntlet: self.gauntlet.or(file.gauntlet),
            shard: self.shard.or(file.shard),
            rules: self.rules.or(rules.rules),
            board: self.board.or(rules.board),
            fleet: self.fleet.or(rules.fleet),
            touching: self.touching.or(rules.touching),
            answers: self.answers.or(rules.answers),
            turns: self.turns.or(rules.turns),
            flips: self.flips.or(rules.flips),
            blocked: self.blocked.or(rules.blocked),
            wrecks: self.wrecks.or(rules.wrecks),
            salvo_size: self.salvo_size.or(rules.salvo_size),
            equal_turns: self.equal_turns.or(rules.equal_turns),
            bots: self.bots.or(file.bots),
        }
    }
}
