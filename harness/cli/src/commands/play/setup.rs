//! Placing the person's ships.

use gunnery_engine::{Fleet, Place, Rules, Sampler, Stream};
use gunnery_experiments::Error;

use crate::{
    commands::console::{Console, object},
    output::{Chart, print, print_line},
};

pub(super) fn random_fleet(rules: &Rules, stream: &mut Stream) -> Result<Fleet, Error> {
    Ok(Sampler::new(rules).map_err(Error::input)?.sample(0, stream))
}

/// Asks for each ship in turn. It returns `None` if the person leaves.
pub(super) fn ask_for_fleet(
    console: &Console,
    rules: &Rules,
    stream: &mut Stream,
) -> Result<Option<Fleet>, Error> {
    print_line("Place each ship by its two ends, such as A1-A5. Type random for the rest, or undo.")?;
    print(Chart::new(rules.board()).draw())?;
    let mut placed: Vec<Place> = Vec::new();
    while let Some(&kind) = rules.ships().get(placed.len()) {
        let Some(line) = console.ask(&format!("{}, {} long", rules.ship_name(kind), kind.length()))? else {
            return Ok(None);
        };
        let longer = match line.to_lowercase().as_str() {
            "random" | "r" if placed.is_empty() => return random_fleet(rules, stream).map(Some),
            "random" | "r" => {
                fill(&placed, rules, stream).ok_or("found no room for the rest: type undo".to_owned())
            }
            "undo" | "u" => {
                placed.split_last().map(|(_, rest)| rest.to_vec()).ok_or("no ship is placed yet".to_owned())
            }
            _ => add(&placed, &line, rules),
        };
        match longer {
            Ok(ships) => placed = ships,
            Err(cause) => {
                object(cause)?;
                continue;
            }
        }
        if placed.len() < rules.ships().len() {
            print(Chart::new(rules.board()).ships(&placed).draw())?;
        }
    }
    Fleet::new(&placed, rules).map(Some).map_err(Error::failed)
}

/// The ships so far, and the one or more on this line.
fn add(placed: &[Place], line: &str, rules: &Rules) -> Result<Vec<Place>, String> {
    let words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let given: Result<Vec<Place>, _> =
        line.parse().map(|one| vec![one]).or_else(|_| words.map(str::parse).collect());
    let mut ships = placed.to_vec();
    for place in given.map_err(|error| error.to_string())? {
        Fleet::check_next(&ships, place, rules).map_err(|error| error.to_string())?;
        ships.push(place);
    }
    Ok(ships)
}

/// The ships so far, and the rest laid one after another at random, if a few tries find room.
fn fill(placed: &[Place], rules: &Rules, stream: &mut Stream) -> Option<Vec<Place>> {
    let mut attempt = || {
        let mut ships = placed.to_vec();
        for kind in &rules.ships()[placed.len()..] {
            let places = rules.board().places(kind.length());
            let legal: Vec<Place> =
                places.filter(|&place| Fleet::check_next(&ships, place, rules).is_ok()).collect();
            ships.push(*legal.get(stream.below(legal.len().max(1)))?);
        }
        Some(ships)
    };
    (0..500).find_map(|_| attempt())
}
