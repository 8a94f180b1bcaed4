//! The notation for shots and their answers: `B3=miss,C4=hit,C5=sunk:Destroyer`.
//!
//! The shots of a Salvo volley are joined by `+`, with its sinkings among them: `A1=hit+A2=hit+sunk:Destroyer`.

use gunnery_engine::{Cell, History, Kind, Rules, Shot, Turns, Volley, suggest};

use crate::{Error, text::counted};

/// Reads a game so far. It checks each volley against the rules, but not that some fleet explains them all.
pub fn parse_shots(text: &str, rules: &Rules) -> Result<History, Error> {
    let mut history = History::default();
    let mut volley = Draft::default();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let number = history.shots().len() + volley.shots.len() + 1;
        let blame = |cause| Error::input(format!("shot {number}: {cause}"));
        let (cell, after) = read_cell(rest, rules).map_err(blame)?;
        let mut earlier = history.shots().iter().chain(&volley.shots);
        if let Some(cell) = cell.filter(|&cell| earlier.any(|shot| shot.cell() == cell)) {
            return Err(blame(format!("{cell} was fired at before: give each cell once")));
        }
        let after = volley.read_answer(after, cell, rules).map_err(blame)?;
        rest = after.trim_start_matches(is_separator);
        if rest.is_empty() || !after[..after.len() - rest.len()].contains('+') {
            let (shots, sunk) = std::mem::take(&mut volley).finish(rules).map_err(blame)?;
            history.push(Volley::new(&shots, &sunk));
        }
    }
    Ok(history)
}

/// The shots of a volley, and the sinkings announced for it.
type Answered = (Vec<Shot>, Vec<Option<Kind>>);

/// Reads what a person types after firing at some cells: an answer for each in turn, then any further sinkings.
pub fn parse_answer(text: &str, cells: &[Cell], rules: &Rules) -> Result<Answered, Error> {
    let mut volley = Draft::default();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let cell = cells.get(volley.shots.len()).copied();
        rest = volley.read_answer(rest, cell, rules).map_err(Error::input)?.trim_start_matches(is_separator);
    }
    if volley.shots.len() < cells.len() {
        let (found, wanted) = (counted(volley.shots.len(), "answer"), counted(cells.len(), "shot"));
        return Err(Error::input(format!("that is {found} for {wanted}: write miss or hit for each")));
    }
    volley.finish(rules).map_err(Error::input)
}

/// A volley in the notation that [`parse_shots`] reads.
pub fn spell_volley(volley: Volley<'_>, rules: &Rules) -> String {
    let answer = |word: &str, kind: Option<Kind>| match kind {
        Some(kind) => format!("{word}:{}", rules.ship_name(kind)),
        None => String::from(word),
    };
    if let ([shot], &[kind]) = (volley.shots(), volley.sunk()) {
        return format!("{}={}", shot.cell(), answer("sunk", kind));
    }
    let shot = |shot: &Shot| {
        format!("{}={}", shot.cell(), answer(if shot.is_hit() { "hit" } else { "miss" }, shot.ship()))
    };
    let sinkings = volley.sunk().iter().map(|&kind| answer("sunk", kind));
    volley.shots().iter().map(shot).chain(sinkings).collect::<Vec<_>>().join("+")
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '+')
}

/// The start of some text, as far as an error should quote it.
fn item(text: &str) -> String {
    text.chars().take_while(|c| !matches!(c, ',' | ';' | '+')).take(80).collect::<String>().trim().to_owned()
}

/// Reads `B3=`, or nothing before a sinking that belongs to its whole volley.
fn read_cell<'a>(text: &'a str, rules: &Rules) -> Result<(Option<Cell>, &'a str), String> {
    if text.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("sunk")) {
        return Ok((None, text));
    }
    let Some((cell, rest)) = text.split_once('=').filter(|_| item(text).contains('=')) else {
        return Err(format!("{:?} has no answer: write CELL=ANSWER, such as B3=miss", item(text)));
    };
    match cell.parse::<Cell>().map_err(|error| error.to_string())? {
        cell if rules.board().contains(cell) => Ok((Some(cell), rest.trim_start())),
        cell => Err(format!("{cell} is off the {} board", rules.board())),
    }
}

/// Reads the ship's name that may follow an answer, after a colon or a space.
fn read_name<'a>(text: &'a str, rules: &Rules) -> Result<(Option<Kind>, &'a str), String> {
    let after_colon = text.trim_start().strip_prefix(':');
    let start = after_colon.unwrap_or(text).trim_start();
    // Names may hold spaces and commas, so each is tried whole, and the longest wins.
    let matches = rules.kinds().iter().filter_map(|&kind| {
        let end = start.char_indices().nth(rules.ship_name(kind).chars().count());
        let (name, rest) = start.split_at(end.map_or(start.len(), |(end, _)| end));
        let is_whole = rest.is_empty() || rest.starts_with(is_separator);
        (is_whole && rules.kind_named(name) == Some(kind)).then_some((Some(kind), rest))
    });
    match matches.min_by_key(|(_, rest)| rest.len()) {
        Some(found) => Ok(found),
        None if after_colon.is_none() => Ok((None, text)),
        None => {
            let advice = suggest(&item(start), rules.kinds().iter().map(|&kind| rules.ship_name(kind)));
            Err(format!("no ship is named {:?}: {advice}", item(start)))
        }
    }
}

/// A volley as far as it has been read.
#[derive(Default)]
struct Draft {
    shots: Vec<Shot>,
    sunk: Vec<Option<Kind>>,
}

impl Draft {
    /// Reads the answer at a cell, or else a sinking, and returns what follows.
    fn read_answer<'a>(
        &mut self,
        text: &'a str,
        cell: Option<Cell>,
        rules: &Rules,
    ) -> Result<&'a str, String> {
        let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
        let answers = rules.answers();
        let (word, is_named) = match (word.to_lowercase().as_str(), cell) {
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
        self.shots.extend(cell.map(|cell| Shot::hit(cell, kind.filter(|_| answers.names_hits()))));
        self.sunk.extend((word == "sunk").then_some(kind));
        Ok(rest)
    }

    fn finish(mut self, rules: &Rules) -> Result<Answered, String> {
        let most = if rules.turns() == Turns::Salvo { rules.ships().len() } else { 1 };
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
        let rivals =
            |kind| self.sunk.iter().filter(|&&other| other == kind || !rules.answers().names_hits()).count();
        if self.sunk.iter().any(|&kind| rivals(kind) > hits(kind)) {
            return Err("each sinking needs a hit on that ship in the same volley, as in C5=sunk".to_owned());
        }
        self.sunk.sort();
        Ok((self.shots, self.sunk))
    }
}
