//! The bot's side of the protocol, for `gunnery.serve`.

use gunnery::{
    Board, Debrief, Error, Fault, Fleet, Gunner, History, Keys, Kind, Placer, Purpose, Registry, Rules, Shot,
    Stream, Volley,
};
use pyo3::prelude::*;

use crate::{errors::Exceptions, players::Roster};

/// Answers each line by calling `reply`, until the lines end.
#[pyfunction]
pub(crate) fn serve(
    lines: &Bound<'_, PyAny>,
    reply: &Bound<'_, PyAny>,
    names: (Option<String>, Option<String>),
    roster: Roster<'_>,
) -> PyResult<()> {
    let exceptions = Exceptions::default();
    let registry = roster.registry(&exceptions);
    let (mut greeting, mut bot) = (Vec::new(), None::<Bot>);
    for line in lines.try_iter()? {
        let line: String = line?.extract()?;
        let answer = match (&mut bot, split(&line)) {
            (Some(bot), (word, rest)) => bot.hear(word, rest),
            (None, ("ready?", _)) => {
                Bot::start(&greeting, &names, &registry).map(|started| Some(bot.insert(started).offer()))
            }
            (None, _) => {
                greeting.push(line);
                continue;
            }
        };
        if let Some(answer) = answer.map_err(|error| exceptions.raise(lines.py(), error))? {
            reply.call1((answer,))?;
        }
    }
    Ok(())
}

struct Bot {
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
    own_fleet: Option<Fleet>,
    enemy_fleet: Option<Fleet>,
    enemy_shots: Option<History>,
}

impl Bot {
    fn start(
        greeting: &[String],
        names: &(Option<String>, Option<String>),
        registry: &Registry,
    ) -> Result<Self, Error> {
        let rules = read_rules(greeting)?;
        let gunner = |name: &String| {
            registry.strategy(name, &rules).map_err(Error::input)?.gunner(&rules).map_err(failed)
        };
        let placer = |name: &String| {
            registry.placement(name, &rules).map_err(Error::input)?.placer(&rules).map_err(failed)
        };
        let (gunner, placer) =
            (names.0.as_ref().map(gunner).transpose()?, names.1.as_ref().map(placer).transpose()?);
        Ok(Self { rules, gunner, placer, games: 0, game: GameSoFar::default() })
    }

    fn offer(&self) -> String {
        let roles = [self.gunner.as_ref().map(|_| " shoot"), self.placer.as_ref().map(|_| " place")];
        ["ready"].into_iter().chain(roles.into_iter().flatten()).collect()
    }

    fn hear(&mut self, word: &str, rest: &str) -> Result<Option<String>, Error> {
        let Self { rules, gunner, placer, games, game } = self;
        if matches!(word, "shoot" | "end") && !game.shots.is_empty() {
            game.history.push(Volley::new(&game.shots, &game.sunk));
            (game.shots, game.sunk) = Default::default();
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
            ("enemy-fleet", ..) => game.enemy_fleet = Some(Fleet::parse(rest, rules).map_err(Error::input)?),
            ("enemy-shots", ..) => {
                let mut cells = Vec::new();
                gunnery::Cell::parse_list(rest, &mut cells).map_err(Error::input)?;
                // The line gives no answers, and only the process that hid the fleet can tell the hits.
                let ships = game.own_fleet.iter().flat_map(Fleet::places);
                let is_hit = |cell| ships.clone().any(|ship| ship.cells().any(|own| own == cell));
                let mut history = History::default();
                for cell in cells {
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
        if result.is_empty() { debrief } else { debrief.with_result(result == "won") }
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
            ("ship", ship) => ships.push((split(ship).1, parse(split(ship).0)?)),
            _ => {}
        }
    }
    rules.ships(ships).build().map_err(Error::input)
}

fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(text: &str) -> Result<T, Error> {
    text.parse().map_err(|error| Error::input(format!("cannot read {text:?} in the protocol: {error}")))
}

fn failed(fault: Fault) -> Error {
    Error::failed(format!("the bot {fault}"))
}

/// The first word, and the rest.
fn split(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(' ').unwrap_or((text, ""))
}
