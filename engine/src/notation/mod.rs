//! The notation for shots and their answers: `B3=miss,C4=hit,C5=sunk:Destroyer`.
//!
//! The shots of a Salvo volley are joined by `+`, with its sinkings among them: `A1=hit+A2=hit+sunk:Destroyer`.
//! Where wrecks are shown, each sinking has its cells: `C5=sunk:Destroyer@C4-C5`.

pub mod places;
#[cfg(test)]
mod tests;
mod wreck;

use self::wreck::{read_wreck, split_wreck, struck_places};
use crate::{Cell, History, Kind, Place, Rules, Shot, Volley, Wrecks, counted, suggest};

/// Why some text is not shots and their answers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseShotsError(String);

/// Reads a game so far. It checks each volley against the rules, but not that some fleet explains them all.
pub fn parse_shots(text: &str, rules: &Rules) -> Result<History, ParseShotsError> {
    let mut history = History::default();
    let mut volley = Draft::default();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        // A sinking with no cell of its own is blamed on the shot before it.
        let is_new_shot = volley.shots.is_empty() || !is_sinking(rest);
        let number = history.shots().len() + volley.shots.len() + usize::from(is_new_shot);
        let blame = |cause| ParseShotsError(format!("shot {number}: {cause}"));
        let (cell, after) = read_cell(rest, rules).map_err(blame)?;
        let mut earlier = history.shots().iter().chain(&volley.shots);
        if let Some(cell) = cell.filter(|&cell| earlier.any(|shot| shot.cell() == cell)) {
            return Err(blame(format!("{cell} was fired at before: give each cell once")));
        }
        let after = volley.read_answer(after, cell, rules).map_err(blame)?;
        rest = after.trim_start_matches(is_separator);
        if rest.is_empty() || !after[..after.len() - rest.len()].contains('+') {
            let answered = std::mem::take(&mut volley).finish(rules).map_err(blame)?;
            let due = rules.salvo_size().unwrap_or(0).min(rules.open_cells() - history.shots().len());
            if answered.shots.len() < due {
                let found = counted(answered.shots.len(), "shot");
                return Err(blame(format!("this volley has {found}, and {due} are due: join them by +")));
            }
            history.push(answered.volley());
        }
    }
    Ok(history)
}

/// A [`Volley`] that owns its shots and answers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Answered {
    pub(crate) shots: Vec<Shot>,
    pub(crate) sunk: Vec<Option<Kind>>,
    pub(crate) wrecks: Vec<Place>,
}

impl Answered {
    /// A volley with only what its shooter is told. Neither a wreck's head nor the order of sinkings is that, so
    /// volleys that differ in those alone come out the same.
    pub fn as_told(volley: Volley<'_>, rules: &Rules) -> Self {
        let wreck = |index: usize, name| {
            let place = *volley.wrecks().get(index)?;
            Some(struck_places(place, name, volley.shots(), rules).min().unwrap_or(place))
        };
        let mut sunk: Vec<_> =
            volley.sunk().iter().enumerate().map(|(index, &name)| (name, wreck(index, name))).collect();
        sunk.sort();
        Self {
            shots: volley.shots().into(),
            sunk: sunk.iter().map(|&(name, _)| name).collect(),
            wrecks: sunk.iter().filter_map(|&(_, wreck)| wreck).collect(),
        }
    }

    /// Lends them out.
    pub fn volley(&self) -> Volley<'_> {
        Volley::new(&self.shots, &self.sunk).with_wrecks(&self.wrecks)
    }
}

impl From<Volley<'_>> for Answered {
    fn from(volley: Volley<'_>) -> Self {
        Self { shots: volley.shots().into(), sunk: volley.sunk().into(), wrecks: volley.wrecks().into() }
    }
}

/// Reads what a person types after firing at some cells: an answer for each in turn, then any further sinkings.
pub fn parse_answer(text: &str, cells: &[Cell], rules: &Rules) -> Result<Answered, ParseShotsError> {
    let mut volley = Draft::default();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let cell = cells.get(volley.shots.len()).copied();
        rest =
            volley.read_answer(rest, cell, rules).map_err(ParseShotsError)?.trim_start_matches(is_separator);
    }
    if volley.shots.len() < cells.len() {
        let (found, wanted) = (counted(volley.shots.len(), "answer"), counted(cells.len(), "shot"));
        return Err(ParseShotsError(format!("that is {found} for {wanted}: write miss or hit for each")));
    }
    volley.finish(rules).map_err(ParseShotsError)
}

/// A game in the notation that [`parse_shots`] reads.
pub fn spell_shots(history: &History, rules: &Rules) -> String {
    history.volleys().map(|volley| spell_volley(volley, rules)).collect::<Vec<_>>().join(",")
}

/// One volley in that notation.
pub fn spell_volley(volley: Volley<'_>, rules: &Rules) -> String {
    spell(volley, rules, |cell| format!("{cell}="))
}

/// A volley without its cells, as [`parse_answer`] reads it.
pub fn spell_answer(volley: Volley<'_>, rules: &Rules) -> String {
    spell(volley, rules, |_| String::new())
}

fn spell(volley: Volley<'_>, rules: &Rules, prefix: fn(Cell) -> String) -> String {
    let answer = |word: &str, kind: Option<Kind>| match kind {
        Some(kind) => format!("{word}:{}", rules.ship_name(kind)),
        None => String::from(word),
    };
    let sinking = |index: usize| match (answer("sunk", volley.sunk()[index]), volley.wrecks().get(index)) {
        (sunk, Some(wreck)) => format!("{sunk}@{wreck}"),
        (sunk, None) => sunk,
    };
    if let ([shot], [_]) = (volley.shots(), volley.sunk()) {
        return prefix(shot.cell()) + &sinking(0);
    }
    let shot =
        |shot: &Shot| prefix(shot.cell()) + &answer(if shot.is_hit() { "hit" } else { "miss" }, shot.ship());
    let sinkings = (0..volley.sunk().len()).map(sinking);
    volley.shots().iter().map(shot).chain(sinkings).collect::<Vec<_>>().join("+")
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '+')
}

/// The start of some text, as far as an error should quote it.
fn item(text: &str) -> String {
    text.chars().take_while(|c| !matches!(c, ',' | ';' | '+')).take(80).collect::<String>().trim().to_owned()
}

fn is_sinking(text: &str) -> bool {
    text.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("sunk"))
}

/// Reads `B3=`, or nothing before a sinking that belongs to its whole volley.
fn read_cell<'a>(text: &'a str, rules: &Rules) -> Result<(Option<Cell>, &'a str), String> {
    if is_sinking(text) {
        return Ok((None, text));
    }
    let Some((cell, rest)) = text.split_once('=').filter(|_| item(text).contains('=')) else {
        return Err(format!("{:?} has no answer: write CELL=ANSWER, such as B3=miss", item(text)));
    };
    match cell.parse::<Cell>().map_err(|error| error.to_string())? {
        cell if !rules.board().contains(cell) => Err(format!("{cell} is off the {} board", rules.board())),
        cell if rules.is_blocked(cell) => Err(format!("{cell} is blocked, and cannot be fired at")),
        cell => Ok((Some(cell), rest.trim_start())),
    }
}

/// Reads the ship's name that may follow an answer, after a colon or a space.
fn read_name<'a>(text: &'a str, rules: &Rules) -> Result<(Option<Kind>, &'a str), String> {
    let after_colon = text.trim_start().strip_prefix(':');
    let start = after_colon.unwrap_or(text).trim_start();
    if start.is_empty() && after_colon.is_none() {
        return Ok((None, text));
    }
    // Names may hold spaces and commas, so each is tried whole, and the longest wins.
    let matches = rules.kinds().iter().filter_map(|&kind| {
        let end = start.char_indices().nth(rules.ship_name(kind).chars().count());
        let (name, rest) = start.split_at(end.map_or(start.len(), |(end, _)| end));
        let is_whole = rest.is_empty() || rest.starts_with(is_separator) || rest.starts_with('@');
        (is_whole && !name.is_empty() && rules.kind_named(name) == Some(kind)).then_some((Some(kind), rest))
    });
    match matches.min_by_key(|(_, rest)| rest.len()) {
        Some(found) => Ok(found),
        None if after_colon.is_none() => Ok((None, text)),
        None => {
            let name = item(start.split_once('@').map_or(start, |(name, _)| name));
            let advice = suggest(&name, rules.kinds().iter().map(|&kind| rules.ship_name(kind)));
            Err(format!("no ship is named {name:?}: {advice}"))
        }
    }
}

/// A volley as far as it has been read.
#[derive(Default)]
struct Draft<'a> {
    shots: Vec<Shot>,
    /// Each sinking, and the text of its wreck.
    sunk: Vec<(Option<Kind>, Option<&'a str>)>,
}

impl<'a> Draft<'a> {
    /// Reads the answer at a cell, or else a sinking, and returns what follows.
    fn read_answer(&mut self, text: &'a str, cell: Option<Cell>, rules: &Rules) -> Result<&'a str, String> {
        let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
        let answers = rules.answers();
        let (word, is_named) = match (word.to_ascii_lowercase().as_str(), cell) {
            ("miss" | "m" | "water", Some(cell)) => {
                self.shots.push(Shot::miss(cell));
                return Ok(rest);
            }
            ("hit" | "h", Some(_)) => ("hit", answers.names_hits()),
            ("sunk" | "s" | "sank", _) if answers.announces_sinkings() => ("sunk", answers.names_sinkings()),
            ("sunk" | "s" | "sank", _) => {
                return Err("these rules announce no sinkings: write hit".to_owned());
            }
            (_, Some(_)) => {
                return Err(format!("{:?} is not an answer: write miss, hit or sunk", item(text)));
            }
            (_, None) => {
                return Err(format!("{:?} is one answer too many: give one for each shot", item(text)));
            }
        };
        let (kind, rest) = read_name(rest, rules)?;
        let kind = match (kind, is_named, rules.kinds()) {
            (None, true, &[only]) => Some(only),
            (None, true, kinds) => {
                let (names, example) =
                    (kinds.iter().map(|&kind| rules.ship_name(kind)), rules.ship_name(kinds[0]));
                let names = names.collect::<Vec<_>>().join(", ");
                return Err(format!(
                    "these rules name the ship {word}: write {word}:{example}, with one of {names}"
                ));
            }
            (Some(_), false, _) => {
                return Err(format!(
                    "the answers rule \"{answers}\" does not name the ship {word}: write {word} alone"
                ));
            }
            (kind, ..) => kind,
        };
        let (wreck, rest) = split_wreck(rest);
        match (word, rules.wrecks(), wreck) {
            ("sunk", Wrecks::Shown, None) => {
                let name = kind.map(|kind| format!(":{}", rules.ship_name(kind))).unwrap_or_default();
                let example = rules.places(kind.unwrap_or(rules.kinds()[0]))[0];
                return Err(format!(
                    "these rules show each wreck: write its cells after @, as in sunk{name}@{example}"
                ));
            }
            (_, Wrecks::Hidden, Some(_)) => {
                return Err(
                    "these rules hide wrecks: leave out the @ and its cells, or show wrecks".to_owned()
                );
            }
            ("hit", _, Some(_)) => return Err("only a sinking has a wreck: write sunk for hit".to_owned()),
            _ => {}
        }
        self.shots.extend(cell.map(|cell| Shot::hit(cell, kind.filter(|_| answers.names_hits()))));
        self.sunk.extend((word == "sunk").then_some((kind, wreck)));
        Ok(rest)
    }

    fn finish(mut self, rules: &Rules) -> Result<Answered, String> {
        let most = rules.full_volley();
        if self.shots.len() > most {
            return Err(format!(
                "a volley has at most {} under these rules: separate volleys by commas",
                counted(most, "shot")
            ));
        }
        let hits = |kind: Option<Kind>| {
            let named = kind.filter(|_| rules.answers().names_hits());
            self.shots.iter().filter(|shot| shot.is_hit() && shot.ship() == named).count()
        };
        let rivals = |kind| {
            self.sunk.iter().filter(|&&(other, _)| other == kind || !rules.answers().names_hits()).count()
        };
        if self.sunk.iter().any(|&(kind, _)| rivals(kind) > hits(kind)) {
            return Err("each sinking needs a hit on that ship in the same volley, as in C5=sunk".to_owned());
        }
        self.sunk.sort_by_key(|&(kind, _)| kind);
        let wrecks =
            self.sunk.iter().filter_map(|&(kind, text)| Some(read_wreck(text?, kind, &self.shots, rules)));
        let wrecks = wrecks.collect::<Result<_, _>>()?;
        Ok(Answered { sunk: self.sunk.iter().map(|&(kind, _)| kind).collect(), shots: self.shots, wrecks })
    }
}
