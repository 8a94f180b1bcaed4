//! What a file that gives fleets may also mean: counts with no name, and fleets in a second form.

use gunnery_engine::Rules;

use super::{
    Reading, Refusal,
    drawn::is_picture,
    marks::{self, is_water},
    notation::{self, Written},
    tokens::{Token, tokens, words},
};

/// Each text is read in four more ways, which would slow the refusal of a large file of something else.
const MOST_TEXTS: usize = 10_000;

#[derive(Default)]
pub(super) struct Doubts {
    /// Each number that stands beside a fleet under no clear name, and its offset.
    pub(super) numbers: Vec<(u64, usize)>,
    other_form: Option<Refusal>,
    texts: usize,
}

impl Doubts {
    /// Looks for ships in a text that is left out.
    pub(super) fn examine(&mut self, text: &str, at: usize, rules: &Rules) {
        self.texts += 1;
        if self.other_form.is_none() && self.texts <= MOST_TEXTS {
            self.other_form = other_form(text, rules).map(|form| {
                Refusal(at, format!("this {form}, unlike the file's other fleets: keep to one form"))
            });
        }
    }

    /// Requires that no ships were left out, and that the numbers weight no fleet above another.
    pub(super) fn settle(&mut self) -> Result<(), Refusal> {
        let numbers = &self.numbers;
        let gap = numbers.windows(2).find(|pair| pair[0].0.checked_add(1) != Some(pair[1].0));
        let odd = match (gap, &numbers[..]) {
            _ if numbers.iter().all(|&(number, _)| number == 1) => None,
            // Two numbers may follow each other by chance.
            (_, [first @ (2.., _), _]) => Some(*first),
            (gap, _) => gap.map(|pair| pair[1]),
        };
        let counts = odd.map(|(number, at)| {
            let cause = format!(
                "{number} stands beside a fleet, and the numbers do not go 1, 2, 3: name them \"count\" or \"id\", \
                 in a header such as count,fleet or as a key in JSON"
            );
            Refusal(at, cause)
        });
        self.other_form.take().or(counts).map_or(Ok(()), Err)
    }
}

fn other_form(text: &str, rules: &Rules) -> Option<&'static str> {
    let is_reversed = |word: &str| {
        word.strip_suffix(|c: char| c.is_ascii_alphabetic())
            .is_some_and(|number| number.parse::<u8>().is_ok())
    };
    let reversed = words(text).filter(|word| is_reversed(word)).count();
    if reversed > 1 && 2 * reversed > words(text).count() {
        return Some("has cells with the number first, such as 3B");
    }
    let mut row = Vec::new();
    let is_row = marks::row(text, rules.board().columns(), false, &mut row).is_some()
        && is_picture(text)
        && row.iter().any(|mark| is_water(mark))
        && row.iter().any(|mark| !is_water(mark))
        && row.iter().filter(|mark| mark.len() > 2 && mark.is_ascii()).count() != 1;
    if is_row || marks::whole_board(text, rules.board()).is_some() {
        return Some("is a drawn board");
    }
    let list = text[text.find('[').unwrap_or(0)..].replace('\n', " ");
    let is_paired = |reading| match notation::read(&list, 0, rules, reading) {
        Ok(Written::Fleet(_)) => true,
        // A date or a row of totals may pass for one ship.
        Ok(Written::Ship(ship)) => {
            ship.place.length() > 1
                && rules.board().contains(ship.place.end())
                && !tokens(text, rules, reading).iter().any(|token| matches!(token, Token::Word(_)))
        }
        _ => false,
    };
    Reading::PAIRED.into_iter().any(is_paired).then_some("has cells that are pairs of numbers")
}
