//! The games of a `shots.csv`, as it was written or as a spreadsheet saved it again.

use std::{borrow::Cow, collections::HashMap};

use gunnery_engine::{Rules, Turns};
use serde::Deserialize;

use super::{Written, spell_shot, spell_sinking};
use crate::text::unguarded;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

#[derive(Deserialize)]
struct Row<'a> {
    #[serde(alias = "player")]
    strategy: Option<&'a str>,
    #[serde(default)]
    game: u64,
    shot: usize,
    turn: Option<usize>,
    cell: &'a str,
    hit: &'a str,
    ship: Option<&'a str>,
    sunk: Option<&'a str>,
    wrecks: Option<&'a str>,
}

/// What is kept of a row, since a sorted sheet may have them in any order.
struct Shot {
    number: usize,
    turn: Option<usize>,
    is_hit: bool,
    text: Box<str>,
}

/// The text from the header on. A spreadsheet may put a line before that.
fn from_header(text: &str) -> &str {
    let text = text.trim_start();
    text.strip_prefix("sep=").and_then(|rest| rest.split_once('\n')).map_or(text, |(_, rest)| rest)
}

pub(super) fn has_header(text: &str) -> bool {
    let mut names = from_header(text).lines().next().unwrap_or_default().split(DELIMITERS);
    names.any(|name| name.trim_matches([' ', '"']).eq_ignore_ascii_case("cell"))
}

pub(super) fn read(text: &str, rules: &Rules) -> Result<Vec<Written>, String> {
    let (text, refuse) = (from_header(text), |error: csv::Error| format!("it is not a shots.csv: {error}"));
    let delimiter = text.chars().find(|c| DELIMITERS.contains(c)).unwrap_or(',');
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter as u8).flexible(true).from_reader(text.as_bytes());
    let header: csv::StringRecord =
        reader.headers().map_err(refuse)?.iter().map(|name| name.trim().to_lowercase()).collect();
    let (mut games, mut places) = (Vec::<((String, u64), Vec<Shot>)>::new(), HashMap::new());
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).map_err(refuse)? {
        if record.iter().any(|field| field.starts_with(' ') || field.ends_with(' ')) {
            record.trim();
        }
        if record.iter().all(str::is_empty) {
            continue;
        }
        let row: Row<'_> =
            record.deserialize(Some(&header)).map_err(|error| misread(&error, &header, &record))?;
        let key = (unguarded(row.strategy.unwrap_or(Written::ANYONE)).into_owned(), row.game);
        let line = record.position().map_or(0, csv::Position::line);
        let shot = row.shot(rules).map_err(|cause| format!("line {line}: {cause}"))?;
        let place = *places.entry(key).or_insert_with_key(|key| {
            games.push((key.clone(), Vec::new()));
            games.len() - 1
        });
        games[place].1.push(shot);
    }
    games.into_iter().map(|((player, game), shots)| written(player, game, shots, rules)).collect()
}

/// Names the line, the column and the value.
fn misread(error: &csv::Error, header: &csv::StringRecord, record: &csv::StringRecord) -> String {
    let line = record.position().map_or(0, csv::Position::line);
    let field = match error.kind() {
        csv::ErrorKind::Deserialize { err, .. } => err.field().map(|field| field as usize),
        _ => None,
    };
    match field.and_then(|field| header.get(field).zip(record.get(field))) {
        Some((name, value)) => format!("line {line}: {name} is {value:?}: write a whole number"),
        None => format!(
            "line {line}: a shots.csv gives shot, cell and hit on each line; of a replay, give its JSON"
        ),
    }
}

/// A ship's name, without the `.0` that a data frame gives a number in a column with gaps.
fn ship_name<'a>(field: &'a str, rules: &Rules) -> Cow<'a, str> {
    let is_named = |name: &&str| rules.kind_named(name).is_some();
    unguarded(field.strip_suffix(".0").filter(|name| is_named(name) && !is_named(&field)).unwrap_or(field))
}

impl Row<'_> {
    fn shot(&self, rules: &Rules) -> Result<Shot, String> {
        let is_hit = match self.hit.to_ascii_lowercase().as_str() {
            "1" | "true" => true,
            "0" | "false" => false,
            other => return Err(format!("hit is {other:?}: write 0 or 1")),
        };
        let mut text = spell_shot(self.cell, is_hit, self.ship.map(|name| ship_name(name, rules)).as_deref());
        let (sunk, mut wrecks) =
            (ship_name(self.sunk.unwrap_or_default(), rules), self.wrecks.unwrap_or_default().split('+'));
        let mut rest = &*sunk;
        while !rest.is_empty() {
            // Names are joined by a mark that a name may hold, so the longest that is a ship's wins.
            let ends = || rest.match_indices('+').map(|(end, _)| end).chain([rest.len()]);
            let named = ends()
                .rfind(|&end| rules.answers().names_sinkings() && rules.kind_named(&rest[..end]).is_some());
            let end = named.or(ends().next()).unwrap_or(rest.len());
            let ship = Some(&rest[..end]).filter(|&name| named.is_some() || name != "sunk");
            text = format!("{text}+{}", spell_sinking(ship, wrecks.next()));
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        Ok(Shot { number: self.shot, turn: self.turn, is_hit, text: text.into() })
    }
}

fn written(player: String, game: u64, mut shots: Vec<Shot>, rules: &Rules) -> Result<Written, String> {
    let origin = format!("game {game} of {player}");
    shots.sort_by_key(|shot| shot.number);
    if let Some((due, found)) = (1..).zip(&shots).find(|(due, shot)| shot.number != *due) {
        return Err(format!(
            "{origin} has a shot {} where shot {due} is due: give each once, from 1",
            found.number
        ));
    }
    // A turn that goes on after a miss is a volley under any rules, and those without volleys then refuse it.
    let is_one_volley = |one: &Shot, next: &Shot| {
        one.turn.is_some() && one.turn == next.turn && (rules.turns() == Turns::Salvo || !one.is_hit)
    };
    let spell = |volley: &[Shot]| volley.iter().map(|shot| &*shot.text).collect::<Vec<_>>().join("+");
    Ok(Written {
        player,
        game,
        shots: shots.chunk_by(is_one_volley).map(spell).collect::<Vec<_>>().join(","),
        origin,
    })
}
