//! The text in which priors, equilibria and weights are stored: a header, and then a `key: value` on each line.

use std::fmt::Display;

use gunnery_engine::{Kind, Rules, Wrecks};

const VERSION: &str = "1";

/// A text that is being read.
pub(crate) struct Sheet<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Sheet<'a> {
    /// The header of a text of this kind, for these rules.
    pub(crate) fn header(kind: &str, rules: &Rules) -> String {
        format!("gunnery {kind}: {VERSION}\nrules: {}\n", solo_rules(rules))
    }

    /// Fails unless the text is whole, of this kind and for these rules. Errors go on from the file's name.
    pub(crate) fn read(text: &'a str, kind: &str, rules: &Rules) -> Result<Self, String> {
        let lines = text.lines().filter_map(|line| line.split_once(':'));
        let sheet = Self(lines.map(|(key, value)| (key.trim(), value.trim())).collect());
        match sheet.get(&format!("gunnery {kind}")) {
            Ok(VERSION) => {}
            Ok(other) => return Err(format!("has version {other}, and this program reads {VERSION}")),
            Err(_) => return Err(format!("holds no {kind} of Gunnery's")),
        }
        let (own, wanted) = (sheet.get("rules")?, solo_rules(rules));
        if own != wanted {
            return Err(format!("is for other rules: {own}; and not {wanted}"));
        }
        match text.trim_end().ends_with("\nend") {
            true => Ok(sheet),
            false => Err("is damaged: it is cut short".to_owned()),
        }
    }

    pub(crate) fn get(&self, key: &str) -> Result<&'a str, String> {
        self.all(key).next().ok_or_else(|| format!("is damaged: it has no line for {key:?}"))
    }

    pub(crate) fn all(&self, key: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(own, _)| *own == key).map(|&(_, value)| value)
    }

    /// A line of so many numbers, each within a range.
    pub(crate) fn numbers(
        &self,
        key: &str,
        count: usize,
        (low, high): (f64, f64),
    ) -> Result<Vec<f64>, String> {
        let is_right = |all: &Vec<f64>| all.len() == count && all.iter().all(|it| (low..=high).contains(it));
        let numbers: Option<Vec<_>> =
            self.get(key)?.split_whitespace().map(|word| word.parse().ok()).collect();
        numbers.filter(is_right).ok_or_else(|| damaged(key))
    }
}

/// The last line of every text.
pub(crate) const END: &str = "end\n";

pub(crate) fn damaged(key: &str) -> String {
    format!("is damaged, in a line for {key:?}")
}

pub(crate) fn line(key: &str, values: impl IntoIterator<Item: Display>) -> String {
    format!("{key}: {}\n", values.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" "))
}

/// All of some rules that bears on a solo game, in words. Names do not.
#[doc(hidden)]
pub fn solo_rules(rules: &Rules) -> String {
    let ships = |&kind: &Kind| match kind.count() {
        1 => rules.shape(kind).to_string(),
        count => format!("{count}*{}", rules.shape(kind)),
    };
    let blocked: Vec<_> = rules.blocked().iter().map(ToString::to_string).collect();
    let parts = [
        (rules.board().to_string(), true),
        (format!("fleet {}", rules.kinds().iter().map(ships).collect::<Vec<_>>().join(" ")), true),
        (format!("touching {}", rules.touching()), true),
        (format!("answers {}", rules.answers()), true),
        (format!("volleys of {}", rules.full_volley()), rules.full_volley() > 1),
        ("flips".to_owned(), rules.flips()),
        ("wrecks shown".to_owned(), rules.wrecks() == Wrecks::Shown),
        (format!("blocked {}", blocked.join(" ")), !blocked.is_empty()),
    ];
    parts.into_iter().filter_map(|(text, applies)| applies.then_some(text)).collect::<Vec<_>>().join(", ")
}
