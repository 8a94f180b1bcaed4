//! The bot's side of the protocol.

use gunnery_engine::{
    Board, Cell, Debrief, Fault, Fleet, Gunner, History, Keys, Kind, Place, Placer, Purpose, Rules, Shape,
    Shot, Stream, Volley,
};
use gunnery_strategies::Registry;

use super::Extension;
use crate::Error;

/// Makes a bot of a strategy, a placement or both. Its caller carries the lines.
///
/// ```
/// use gunnery_experiments::{BotServer, Registry};
///
/// let mut server = BotServer::new(Registry::new(), Some("parity"), None);
/// for line in ["board 1 2", "ship 2 Boat"] {
///     assert_eq!(server.hear(line)?, None);
/// }
/// assert_eq!(server.hear("ready?")?.unwrap(), "ready shoot");
/// # Ok::<(), gunnery_experiments::Error>(())
/// ```
pub struct BotServer {
    registry: Registry,
    strategy: Option<String>,
    placement: Option<String>,
    greeting: Vec<String>,
    /// Absent until the greeting has given the rules.
    players: Option<Players>,
}

impl BotServer {
    /// Serves the players that have these names in a registry.
    pub fn new(registry: Registry, strategy: Option<&str>, placement: Option<&str>) -> Self {
        let [strategy, placement] = [strategy, placement].map(|name| name.map(String::from));
        Self { registry, strategy, placement, greeting: Vec::new(), players: None }
    }

    /// Takes the next line from the harness, and returns the reply if one is due.
    ///
    /// # Errors
    /// [`Error::BadInput`] for a line that cannot be read or an unknown name, and [`Error::Failed`] for a fault.
    pub fn hear(&mut self, line: &str) -> Result<Option<String>, Error> {
        match (&mut self.players, split(line)) {
            (Some(players), (word, rest)) => players.hear(word, rest),
            (None, ("ready?", _)) => Ok(Some(self.players.insert(Players::start(self)?).offer())),
            (None, _) => {
                self.greeting.push(line.to_owned());
                Ok(None)
            }
        }
    }
}

struct Players {
    rules: Rules,
    gunner: Option<Box<dyn Gunner>>,
    placer: Option<Box<dyn Placer>>,
    games: u64,
    game: GameSoFar,
}

/// What has been said of the game in hand.
#[derive(Default)]
struct GameSoFar {
    seed: u64,
    history: History,
    /// The answers to the last volley, which is complete at the next request.
    shots: Vec<Shot>,
    sunk: Vec<Option<Kind>>,
    wrecks: Vec<Place>,
    own_fleet: Option<Fleet>,
    enemy_fleet: Option<Fleet>,
    enemy_shots: Option<History>,
}

impl Players {
    fn start(BotServer { registry, strategy, placement, greeting, .. }: &BotServer) -> Result<Self, Error> {
        let rules = read_rules(greeting)?;
        let gunner = |name: &String| {
            registry.strategy(name, &rules).map_err(Error::input)?.gunner(&rules).map_err(failed)
        };
        let placer = |name: &String| {
            registry.placement(name, &rules).map_err(Error::input)?.placer(&rules).map_err(failed)
        };
        let (gunner, placer) =
            (strategy.as_ref().map(gunner).transpose()?, placement.as_ref().map(placer).transpose()?);
        Ok(Self { rules, gunner, placer, games: 0, game: GameSoFar::default() })
    }

    fn offer(&self) -> String {
        let roles = [self.gunner.as_ref().map(|_| "shoot"), self.placer.as_ref().map(|_| "place")];
        let words = roles.into_iter().flatten().chain(Extension::needed_by(&self.rules).map(Extension::word));
        ["ready"].into_iter().chain(words).collect::<Vec<_>>().join(" ")
    }

    fn hear(&mut self, word: &str, rest: &str) -> Result<Option<String>, Error> {
        let Self { rules, gunner, placer, games, game } = self;
        if matches!(word, "shoot" | "end") && !game.shots.is_empty() {
            if ![0, game.sunk.len()].contains(&game.wrecks.len()) {
                return Err(Error::input("in the protocol, each \"wreck\" must follow its own \"sunk\""));
            }
            game.history.push(Volley::new(&game.shots, &game.sunk).with_wrecks(&game.wrecks));
            (game.shots, game.sunk, game.wrecks) = Default::default();
        }
        match (word, gunner, placer) {
            ("match", gunner, placer) => {
                *games = 0;
                gunner.iter_mut().try_for_each(|it| it.begin_match()).map_err(failed)?;
                placer.iter_mut().try_for_each(|it| it.begin_match()).map_err(failed)?;
            }
            ("game", gunner, _) => {
                (*game, *games) = (GameSoFar { seed: parse(rest)?, ..GameSoFar::default() }, *games + 1);
                let key = Keys::new(game.seed, Purpose::Shots(0), 0).next_key();
                gunner.iter_mut().try_for_each(|it| it.begin_game(key)).map_err(failed)?;
            }
            ("miss", ..) => game.shots.push(Shot::miss(parse(rest)?)),
            ("hit", ..) => game.shots.push(Shot::hit(parse(split(rest).0)?, rules.kind_named(split(rest).1))),
            ("sunk", ..) => game.sunk.push(rules.kind_named(rest)),
            ("wreck", ..) => {
                let unfit =
                    || Error::input(format!("cannot read {rest:?} in the protocol: it is no ship's wreck"));
                game.wrecks.push(Place::from_cells(&cells(rest)?, None).ok_or_else(unfit)?);
            }
            ("enemy-fleet", ..) => game.enemy_fleet = Some(Fleet::parse(rest, rules).map_err(Error::input)?),
            ("enemy-shots", ..) => {
                // The line gives no answers, and only the process that hid the fleet can tell the hits.
                let ships = game.own_fleet.iter().flat_map(Fleet::places);
                let is_hit = |cell| ships.clone().any(|ship| ship.cells().any(|own| own == cell));
                let mut history = History::default();
                for cell in cells(rest)? {
                    history.push(Volley::new(
                        &[if is_hit(cell) { Shot::hit(cell, None) } else { Shot::miss(cell) }],
                        &[],
                    ));
                }
                game.enemy_shots = Some(history);
            }
            ("shoot", Some(gunner), _) => {
                let mut cells = Vec::new();
                gunner.aim(&game.history, parse(rest)?, &mut cells).map_err(failed)?;
                return Ok(Some(cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")));
            }
            ("place", _, Some(placer)) => {
                let mut stream = Stream::new(Keys::new(game.seed, Purpose::Fleet(0), 0).next_key());
                let fleet = placer.place(rules, games.saturating_sub(1), &mut stream).map_err(failed)?;
                return Ok(Some(game.own_fleet.insert(fleet).to_string()));
            }
            ("end", gunner, placer) => {
                let debrief = game.debrief(rest);
                match game.own_fleet {
                    Some(_) => placer.iter_mut().try_for_each(|it| it.end_game(&debrief)).map_err(failed)?,
                    None => gunner.iter_mut().try_for_each(|it| it.end_game(&debrief)).map_err(failed)?,
                }
            }
            _ => {}
        }
        Ok(None)
    }
}

impl GameSoFar {
    fn debrief(&self, result: &str) -> Debrief<'_> {
        let debrief = self
            .enemy_fleet
            .iter()
            .fold(Debrief::default(), |it, fleet| it.with_attack(fleet, &self.history));
        let debrief = self.enemy_shots.iter().fold(debrief, Debrief::with_defence);
        match result {
            "" => debrief,
            "drawn" => debrief.with_draw(),
            _ => debrief.with_result(result == "won"),
        }
    }
}

fn read_rules(greeting: &[String]) -> Result<Rules, Error> {
    let (mut rules, mut ships) = (Rules::builder(), Vec::new());
    for line in greeting {
        match split(line) {
            ("board", sides) => rules = rules.board(parse::<Board>(&sides.replace(' ', "x"))?),
            ("touching", rule) => rules = rules.touching(parse(rule)?),
            ("answers", rule) => rules = rules.answers(parse(rule)?),
            ("turns", rule) => rules = rules.turns(parse(rule)?),
            ("ship", ship) => ships.push((split(ship).1, Shape::line(parse(split(ship).0)?))),
            ("shape", drawing) => match ships.last_mut() {
                Some((_, shape)) => *shape = parse(drawing)?,
                None => return Err(Error::input("in the protocol, a \"shape\" must follow its \"ship\"")),
            },
            ("flips", _) => rules = rules.flips(true),
            ("blocked", list) => rules = rules.blocked(cells(list)?),
            ("wrecks", rule) => rules = rules.wrecks(parse(rule)?),
            ("salvo-size", size) => rules = rules.salvo_size(Some(parse(size)?)),
            ("equal-turns", _) => rules = rules.equal_turns(true),
            _ => {}
        }
    }
    rules.shapes(ships).build().map_err(Error::input)
}

fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(text: &str) -> Result<T, Error> {
    text.parse().map_err(|error| Error::input(format!("cannot read {text:?} in the protocol: {error}")))
}

fn cells(list: &str) -> Result<Vec<Cell>, Error> {
    let mut cells = Vec::new();
    Cell::parse_list(list, &mut cells).map_err(Error::input)?;
    Ok(cells)
}

fn failed(fault: Fault) -> Error {
    Error::failed(format!("the bot {fault}"))
}

/// The first word, and the rest.
fn split(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(' ').unwrap_or((text, ""))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Settings, bot::protocol::Outbox};

    #[test]
    fn the_greeting_carries_every_rule() {
        let keys = "fleet = '4,3x2,X./HX'\nturns = 'salvo'\nflips = true\nblocked = 'A1,C3-C5'\n\
                    wrecks = 'shown'\nsalvo_size = 2\nequal_turns = true";
        let rules = toml::from_str::<Settings>(keys).unwrap().rules().unwrap();
        let mut outbox = Outbox::default();
        outbox.introduce(&rules);
        let heard = read_rules(&outbox.0.lines().map(String::from).collect::<Vec<_>>()).unwrap();
        assert_eq!(heard.to_builder().name(rules.name()).build(), Ok(rules));
    }
}
