//! The games that `replay --format json` prints: one after another, or in an array.

use gunnery_engine::Rules;
use serde::Deserialize;
use serde_json::Value;

use super::{Written, spell_shot, spell_sinking};
use crate::input::RulesFile;

#[derive(Deserialize)]
struct Game {
    #[serde(default)]
    game: u64,
    rules: Option<RulesFile>,
    #[serde(default)]
    players: Vec<String>,
    volleys: Vec<Volley>,
}

#[derive(Deserialize)]
struct Volley {
    #[serde(default)]
    player: usize,
    shots: Vec<Shot>,
    #[serde(default)]
    sunk: Vec<Option<String>>,
    #[serde(default)]
    wrecks: Vec<Vec<String>>,
}

#[derive(Deserialize)]
struct Shot {
    cell: String,
    hit: bool,
    ship: Option<String>,
}

impl Volley {
    fn spell(&self) -> String {
        let shots = self.shots.iter().map(|shot| spell_shot(&shot.cell, shot.hit, shot.ship.as_deref()));
        let wreck = |index: usize| self.wrecks.get(index).map(|cells| cells.join("/"));
        let sinkings = self
            .sunk
            .iter()
            .enumerate()
            .map(|(index, ship)| spell_sinking(ship.as_deref(), wreck(index).as_deref()));
        shots.chain(sinkings).collect::<Vec<_>>().join("+")
    }
}

/// The rules, if the games give them, and each player's side of each game.
pub(super) fn read(text: &str) -> Result<(Option<Rules>, Vec<Written>), String> {
    let refuse = |error| format!("it is not the JSON of replay: {error}");
    let (mut rules, mut written) = (None, Vec::new());
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        let games = match value.map_err(refuse)? {
            Value::Array(games) => games,
            game => vec![game],
        };
        for game in games {
            let Game { game, rules: own, players, volleys } = serde_json::from_value(game).map_err(refuse)?;
            if own.is_some_and(|RulesFile(own)| *rules.get_or_insert(own.clone()) != own) {
                return Err("its games have different rules: review them apart".to_owned());
            }
            let sides = match volleys.iter().map(|volley| volley.player).max() {
                None | Some(0) => &[Written::ANYONE][..],
                Some(1) => &["first", "second"],
                Some(other) => {
                    return Err(format!("game {game} has a player {other}, and the players are 0 and 1"));
                }
            };
            for (side, unnamed) in sides.iter().enumerate() {
                let own: Vec<_> =
                    volleys.iter().filter(|volley| volley.player == side).map(Volley::spell).collect();
                let player = players.get(side).map_or(*unnamed, String::as_str).to_owned();
                written.push(Written {
                    origin: format!("game {game} of {player}"),
                    player,
                    game,
                    shots: own.join(","),
                });
            }
        }
    }
    Ok((rules, written))
}
