//! Placing the person's ships.

use gunnery_engine::{Cell, Fleet, Kind, ParsePlaceError, Place, Rules, Sampler, Stream, places::fit_place};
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
    print_line(format_args!("{} Type random for the rest, or undo.", instructions(rules)))?;
    print(Chart::new(rules).draw())?;
    let mut placed: Vec<Place> = Vec::new();
    while let Some(&kind) = rules.ships().get(placed.len()) {
        let Some(line) = console.ask(&prompt(kind, rules))? else {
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
            print(Chart::new(rules).ships(&placed).draw())?;
        }
    }
    Fleet::new(&placed, rules).map(Some).map_err(Error::failed)
}

fn instructions(rules: &Rules) -> String {
    let Some(&kind) = rules.kinds().iter().find(|kind| !kind.is_line()) else {
        return "Place each ship by its two ends, such as A1-A5.".to_owned();
    };
    let head = if rules.has_heads() { ", with any head first" } else { "" };
    let moves = if rules.flips() { "turned or mirrored" } else { "turned" };
    let lines = rules.kinds().iter().any(|kind| kind.is_line());
    let lines = if lines { " A straight ship needs only its ends, such as A1-A3." } else { "" };
    format!(
        "Place each shape by its cells{head}, such as {}.\nIt may be {moves}.{lines}",
        rules.places(kind)[0]
    )
}

fn prompt(kind: Kind, rules: &Rules) -> String {
    match (rules.ship_name(kind), rules.shape(kind).to_string()) {
        (name, length) if kind.is_line() => format!("{name}, {length} long"),
        (name, drawing) if name.eq_ignore_ascii_case(&drawing) => drawing,
        (name, drawing) => format!("{name}, {drawing}"),
    }
}

/// The ships so far, and the one or more on this line.
fn add(placed: &[Place], line: &str, rules: &Rules) -> Result<Vec<Place>, String> {
    let mut words: Vec<_> = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect();
    // The cells of one shape may have spaces between them.
    let (next, joined) = (rules.ships()[placed.len()], words.join("/"));
    if !next.is_line() && words.iter().all(|word| word.parse::<Cell>().is_ok()) {
        words = vec![&joined];
    } else if line.parse::<Place>().is_ok() {
        words = vec![line];
    }
    let mut ships = placed.to_vec();
    for word in words {
        let place =
            read_place(word, rules.ships().get(ships.len()), rules).map_err(|error| error.to_string())?;
        Fleet::check_next(&ships, place, rules).map_err(|error| error.to_string())?;
        ships.push(place);
    }
    Ok(ships)
}

/// The place that a text means for a ship of this kind, if the fleet still lacks one.
fn read_place(text: &str, kind: Option<&Kind>, rules: &Rules) -> Result<Place, ParsePlaceError> {
    let written = Place::parse(text, kind.is_some_and(|&kind| rules.shape(kind).has_head()))?;
    Ok(kind.and_then(|&kind| fit_place(written, kind, rules)).unwrap_or(written))
}

/// The ships so far, and the rest laid one after another at random, if a few tries find room.
fn fill(placed: &[Place], rules: &Rules, stream: &mut Stream) -> Option<Vec<Place>> {
    let mut attempt = || {
        let mut ships = placed.to_vec();
        for &kind in &rules.ships()[placed.len()..] {
            let places = rules.places(kind).iter().copied();
            let legal: Vec<Place> =
                places.filter(|&place| Fleet::check_next(&ships, place, rules).is_ok()).collect();
            ships.push(*legal.get(stream.below(legal.len().max(1)))?);
        }
        Some(ships)
    };
    (0..500).find_map(|_| attempt())
}
