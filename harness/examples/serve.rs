//! Serves a built-in strategy over the bot protocol, from nothing but the lines that any bot is sent.
//!
//! `gunnery compare density served --bot "served=target/release/examples/serve density"`

use std::io;

use anyhow::{Context, Result};
use gunnery::{Board, Gunner, History, Keys, Kind, Purpose, Registry, Rules, Shot, Volley};

fn main() -> Result<()> {
    let name = std::env::args().nth(1).context("name the strategy to serve")?;
    let mut lines = io::stdin().lines();
    let rules = read_rules(&mut lines)?;
    let mut gunner = Registry::new().strategy(&name, &rules)?.gunner(&rules)?;
    println!("ready shoot");
    play(gunner.as_mut(), &rules, lines)
}

fn read_rules(lines: impl Iterator<Item = io::Result<String>>) -> Result<Rules> {
    let (mut rules, mut ships) = (Rules::builder(), Vec::new());
    for line in lines {
        match split(&line?) {
            ("board", sides) => {
                rules = rules.board(Board::new(split(sides).0.parse()?, split(sides).1.parse()?)?)
            }
            ("touching", rule) => rules = rules.touching(rule.parse()?),
            ("answers", rule) => rules = rules.answers(rule.parse()?),
            ("turns", rule) => rules = rules.turns(rule.parse()?),
            ("ship", ship) => ships.push((split(ship).1.to_owned(), split(ship).0.parse()?)),
            ("ready?", _) => break,
            _ => {}
        }
    }
    Ok(rules.ships(ships).build()?)
}

fn play(
    gunner: &mut dyn Gunner,
    rules: &Rules,
    lines: impl Iterator<Item = io::Result<String>>,
) -> Result<()> {
    let mut history = History::default();
    // The answers to the last volley, which is complete when the next is asked for.
    let (mut shots, mut sunk): (Vec<Shot>, Vec<Option<Kind>>) = Default::default();
    for line in lines {
        match split(&line?) {
            ("match", _) => gunner.begin_match()?,
            ("game", seed) => {
                (history, shots, sunk) = Default::default();
                gunner.begin_game(Keys::new(seed.parse()?, Purpose::Shots(0), 0).next_key())?;
            }
            ("miss", cell) => shots.push(Shot::miss(cell.parse()?)),
            ("hit", hit) => shots.push(Shot::hit(split(hit).0.parse()?, rules.kind_named(split(hit).1))),
            ("sunk", name) => sunk.push(rules.kind_named(name)),
            ("shoot", size) => {
                if !shots.is_empty() {
                    history.push(Volley::new(&shots, &sunk));
                    (shots, sunk) = Default::default();
                }
                let mut cells = Vec::new();
                gunner.aim(&history, size.parse()?, &mut cells)?;
                println!("{}", cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The first word, and the rest.
fn split(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}
