//! Answers the page's requests, which are JSON. `web/src/engine/protocol.ts` has the same types.
//!
//! A request holds all that its answer depends on, so the page may drop a busy worker and start another.
//! Cells travel as their indices, row by row.

mod answers;
mod board;
#[cfg(target_arch = "wasm32")]
mod browser;
mod duel;
mod editor;
mod fleet;
mod odds;
mod players;
mod review;
mod rules;
#[cfg(test)]
mod tests;

use gunnery_engine::{History, Rules, parse_shots};
use gunnery_experiments::{prior_from_bytes, rules_from_bytes};
use gunnery_strategies::NamedPrior;
use serde::Deserialize;
use serde_json::{Value, json};

/// Any error is shown to the person as it is.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
/// Is told what is being done, and the share of that which is done.
type Watch<'a> = &'a dyn Fn(&str, f64);

#[derive(Deserialize)]
struct Request {
    /// A preset's name, or the text of a rules file.
    rules: String,
    #[serde(default)]
    shots: String,
    /// `people`, or the text of a fitted prior.
    prior: Option<String>,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Question {
    Catalogue,
    Rules,
    RulesFile { name: String, bytes: Vec<u8> },
    EditRules { draft: editor::Draft },
    FitPrior { name: String, bytes: Vec<u8>, options: String },
    Position,
    Odds { ship: Option<usize>, effort: odds::Effort },
    Advice { strategy: String, size: usize },
    Answer(answers::Marking),
    Hide { placement: String, seed: u32 },
    Arrange { ships: Vec<fleet::Ship> },
    Duel(duel::Match),
    Review,
    Signature { strategy: String },
}

/// What one worker remembers from request to request. That changes only its speed.
#[derive(Default)]
pub struct Engine {
    /// For the last rules and prior.
    setting: Option<Setting>,
}

struct Setting {
    given: (String, Option<String>),
    rules: Rules,
    players: players::Players,
    odds: odds::Oddsmaker,
    duel: Option<duel::Duel>,
}

impl Engine {
    /// Answers with `{"value": ...}` or `{"error": "..."}`.
    pub fn answer(&mut self, request: &str, watch: &dyn Fn(&str, f64)) -> String {
        match self.try_answer(request, watch) {
            Ok(value) => json!({ "value": value }),
            Err(error) => json!({ "error": error.to_string() }),
        }
        .to_string()
    }

    fn try_answer(&mut self, request: &str, watch: Watch<'_>) -> Result<Value> {
        let Request { rules, shots, prior, question } = serde_json::from_str(request)?;
        let given = (rules, prior);
        let known = self.setting.take_if(|setting| setting.given == given);
        let Setting { rules, players, odds, duel, .. } =
            self.setting.insert(known.map_or_else(|| Setting::new(given), Ok)?);
        let history: History = parse_shots(&gunnery_experiments::tidy(&shots), rules)?;
        match question {
            Question::Catalogue => Ok(players.catalogue()),
            Question::Rules => rules::describe(rules),
            Question::RulesFile { name, bytes } => rules::describe(&rules_from_bytes(&name, &bytes)?),
            Question::EditRules { draft } => rules::describe(&draft.build()?),
            Question::FitPrior { name, bytes, options } => {
                let (prior, note) = prior_from_bytes(&name, &bytes, &options, rules)?;
                Ok(json!({ "name": name, "text": prior.to_text(), "about": prior.about, "note": note }))
            }
            Question::Position => board::position(rules, &history),
            Question::Odds { ship, effort } => odds.odds(&history, ship, effort, watch),
            Question::Advice { strategy, size } => players.advice(&strategy, &history, size),
            Question::Answer(marking) => marking.choices(rules, &history),
            Question::Hide { placement, seed } => {
                Ok(json!(fleet::ships(rules, &players.hide(&placement, seed)?)))
            }
            Question::Arrange { ships } => Ok(fleet::check(rules, &ships)),
            Question::Duel(played) => duel::Duel::follow(duel, &played, players),
            Question::Review => review::review(odds.prior(), shots, watch),
            Question::Signature { strategy } => Ok(players.signature(&strategy, watch)?.into()),
        }
    }
}

impl Setting {
    fn new(given: (String, Option<String>)) -> Result<Self> {
        let rules = rules::read(&given.0)?;
        let prior = match given.1.as_deref() {
            None => None,
            Some(NamedPrior::PEOPLE) => Some(NamedPrior::people(&rules)),
            Some(text) => {
                Some(NamedPrior::from_text(text, &rules).map_err(|cause| format!("the prior {cause}"))?)
            }
        };
        let (players, odds) =
            (players::Players::new(&rules, prior.as_ref()), odds::Oddsmaker::new(&rules, prior));
        Ok(Self { given, rules, players, odds, duel: None })
    }
}
