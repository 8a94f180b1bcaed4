//! One typed line: an answer to the proposed shots, other shots, or other shots with their answers.

use gunnery_engine::{Answered, Cell, Rules, parse_answer};

#[derive(Debug, PartialEq)]
pub(super) enum Entry {
    /// Shots whose answers are still to come.
    Aimed(Vec<Cell>),
    /// Shots, and the sinkings announced for them.
    Answered(Answered),
}

impl Entry {
    pub(super) fn read(line: &str, proposed: &[Cell], rules: &Rules) -> Result<Self, String> {
        let answered = |text: &str, cells: &[Cell]| {
            parse_answer(text, cells, rules).map(Self::Answered).map_err(|e| e.to_string())
        };
        // An answer comes first, since "s 3" and a ship named U2 look like cells.
        answered(line, proposed).or_else(|refusal| match part(line, rules) {
            (cells, _) if cells.is_empty() => Err(refusal),
            (cells, answers) if answers.trim().is_empty() => Ok(Self::Aimed(cells)),
            (cells, answers) => answered(&answers, &cells),
        })
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Aimed(cells) => cells.clone(),
            Self::Answered(answered) => answered.volley().shots().iter().map(|shot| shot.cell()).collect(),
        }
    }
}

/// The cells of a line, wherever they stand, and the rest of it.
fn part(line: &str, rules: &Rules) -> (Vec<Cell>, String) {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '+' | '=');
    // The cells of a wreck must stay in one word, or they would pass for shots.
    let tight = [("@ ", "@"), (" /", "/"), ("/ ", "/"), (" - ", "-")];
    let mut line = match line.split_once('@') {
        Some((shots, wrecks)) => {
            shots.to_owned()
                + &tight.iter().fold(format!("@{wrecks}"), |text, (from, to)| text.replace(from, to))
        }
        None => line.to_owned(),
    };
    // The first cell may be written as "B 3".
    if line.get(1..2) == Some(" ") && line[2..].starts_with(|c: char| c.is_ascii_digit()) {
        line.remove(1);
    }
    let (mut cells, mut rest) = (Vec::new(), String::new());
    for piece in line.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        match word.parse() {
            Ok(cell) if rules.kind_named(word).is_none() => cells.push(cell),
            _ => rest.push_str(&piece.replace('=', " ")),
        }
    }
    (cells, rest)
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Shot, Volley};

    use super::*;

    #[test]
    fn another_shot_is_read_as_people_write_it() {
        let read = |line| Entry::read(line, &[Cell::new(0, 0)], &Rules::classic());
        for line in ["C4 hit", "c4=h", "C 4 HIT", "c-4 = hit", "hit C4"] {
            assert_eq!(
                read(line),
                Ok(Entry::Answered(Volley::new(&[Shot::hit(Cell::new(2, 3), None)], &[]).into())),
                "{line}"
            );
        }
        assert_eq!(read("h 4"), Ok(Entry::Aimed(vec![Cell::new(7, 3)])));
    }

    #[test]
    fn a_volley_may_put_its_answers_after_each_cell_or_after_all() {
        let read =
            |line| Entry::read(line, &[Cell::new(5, 5)], &Rules::preset("salvo-hidden").unwrap()).unwrap();
        assert_eq!(read("A1 A2 miss hit sunk Destroyer"), read("A1=miss+A2=hit+sunk:Destroyer"));
    }
}
