//! A list of fleets, one to a line: typed, saved from a spreadsheet, or a `games.csv`.

use std::{collections::BTreeMap, path::Path};

use gunnery_engine::{Cell, Fleet, Rules};

use super::{
    read_text,
    text::{error_at, shown},
};
use crate::Error;

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Reads the fleets of a file, of which there is at least one.
pub(super) fn read_fleets(path: &Path, rules: &Rules) -> Result<Vec<Fleet>, Error> {
    let text = super::tidy(&read_text(path, "fleets file", 64 << 20)?).into_owned();
    let fleets =
        parse_fleets(&text, rules).map_err(|(offset, cause)| error_at(path, &text, offset, &cause))?;
    if fleets.is_empty() {
        let advice = "write one on each line, such as A1-A5 B1-B4 C1-C3 D1-D3 E1-E2";
        return Err(Error::input(format!("{} holds no fleets: {advice}", shown(path))));
    }
    Ok(fleets)
}

/// The fleets, or the offset of a bad line and what is wrong with it.
fn parse_fleets(text: &str, rules: &Rules) -> Result<Vec<Fleet>, (usize, String)> {
    let mut columns = Columns::default();
    // A `games.csv` has a row for each game and strategy, and a spreadsheet may have sorted them.
    let mut fleets = BTreeMap::new();
    let (mut end, mut headings) = (0, Vec::new());
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let start = end;
        end += line.len();
        let words = line.trim_matches(|c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c));
        if words.is_empty() || (!fleets.is_empty() && (words.starts_with('#') || headings.contains(&words))) {
            continue;
        }
        if fleets.is_empty() && (words.starts_with('#') || !mentions_a_cell(line)) {
            // Titles and a header may come before the first fleet.
            columns = Columns::from_header(line, rules).unwrap_or(columns);
            headings.extend((headings.len() < 16).then_some(words));
            continue;
        }
        let (game, ships) = columns.read(line).map_err(|cause| (start, cause))?;
        let fleet = Fleet::parse(&ships, rules).map_err(|error| (start, error.to_string()))?;
        fleets.entry(game.unwrap_or(index as u64)).or_insert(fleet);
    }
    Ok(fleets.into_values().collect())
}

/// Whether a line looks like an attempt at a fleet, which must then be read or refused, never skipped.
fn mentions_a_cell(line: &str) -> bool {
    let words: Vec<_> = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_cell = |text: &str| text.parse::<Cell>().is_ok();
    words.iter().any(|word| is_cell(word)) || words.windows(2).any(|pair| is_cell(&pair.concat()))
}

/// Where a header says that things are. With no header, the whole line is the fleet.
#[derive(Default)]
struct Columns {
    delimiter: Option<char>,
    ships: Vec<usize>,
    game: Option<usize>,
}

impl Columns {
    fn from_header(line: &str, rules: &Rules) -> Option<Self> {
        let delimiter =
            DELIMITERS.into_iter().rev().max_by_key(|&delimiter| fields(line, delimiter).len())?;
        let names = fields(line, delimiter);
        let column = |name: &str| names.iter().position(|other| other.eq_ignore_ascii_case(name));
        let mut ships = Vec::new();
        for &kind in rules.ships() {
            let is_free =
                |index: &usize| !ships.contains(index) && rules.kind_named(&names[*index]) == Some(kind);
            ships.extend((0..names.len()).find(is_free));
        }
        if ships.len() < rules.ships().len() {
            ships =
                vec![column("fleet").filter(|_| names.iter().filter(|name| !name.is_empty()).count() > 1)?];
        }
        Some(Self { delimiter: Some(delimiter), ships, game: column("strategy").and(column("game")) })
    }

    /// A row's game number, if the file is a `games.csv`, and its ships.
    fn read(&self, line: &str) -> Result<(Option<u64>, String), String> {
        let fields = self.delimiter.map_or_else(Vec::new, |delimiter| fields(line, delimiter));
        let field = |index: usize| fields.get(index).map_or("", String::as_str);
        let number = |index| {
            let digits = field(index).strip_suffix(".0").unwrap_or(field(index)).replace([',', ' '], "");
            digits.parse().map_err(|_| format!("{:?} is not a game number", field(index)))
        };
        let game = self.game.map(number).transpose()?;
        let ships = self.ships.iter().map(|&index| field(index)).collect::<Vec<_>>().join(" ");
        // A column headed "fleet" may only number the rows.
        if game.is_some() || mentions_a_cell(&ships) {
            return Ok((game, ships));
        }
        let line = line.split('#').next().unwrap_or_default().replace(['"', '|'], " ");
        let unnumbered = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        let unnumbered = unnumbered.strip_prefix(['.', ')', ':']).unwrap_or(unnumbered);
        let is_numbered = unnumbered.starts_with(|c: char| c.is_whitespace() || DELIMITERS.contains(&c));
        Ok((None, if is_numbered { unnumbered.to_owned() } else { line }))
    }
}

/// The trimmed fields of one line. Reading line by line keeps a stray quote from swallowing the rest of the file.
fn fields(line: &str, delimiter: char) -> Vec<String> {
    let mut quoted = false;
    let splits = line.split(|c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    });
    splits.map(|field| field.replace('"', "").trim().to_owned()).collect()
}
