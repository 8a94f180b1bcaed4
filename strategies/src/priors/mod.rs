//! What is known of how an opponent hides: fitted to past boards, or to people in general.

mod boards;
mod favourites;
mod fit;
pub(crate) mod groups;
mod habit;
mod people;
mod spacing;

use gunnery_engine::{Fleet, Kind, Prior, Rules};

use crate::{
    BuildError, FileKind, OptionSpec, Options,
    sheet::{END, Sheet, line},
};

const KIND: &str = "prior";
const SPACING: &str = "spacing";
/// What a stored weight or factor may be.
const RANGE: (f64, f64) = (1e-9, 1e30);

/// A prior, with a line that says what it expects.
///
/// ```
/// use gunnery_engine::{Fleet, Rules};
/// use gunnery_strategies::NamedPrior;
///
/// let rules = Rules::classic();
/// let fleets = ["A1-A5 C1-F1 J1-J3 J8-J10 A9-A10", "J4-J8 A2-A5 C10-E10 D1-F1 H1-I1"];
/// let fleets = fleets.map(|fleet| Fleet::parse(fleet, &rules).unwrap());
/// assert!(NamedPrior::fit(&rules, &fleets).about.contains("edge"));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct NamedPrior {
    /// The weights.
    pub prior: Prior,
    /// Such as `likes edges; ships never touch`.
    pub about: String,
}

impl NamedPrior {
    /// The name of [`Self::people`] wherever a prior is asked for.
    pub const PEOPLE: &str = "people";

    /// Fits an opponent's past boards by likelihood. It keeps only the habits that chance does not explain.
    pub fn fit(rules: &Rules, fleets: &[Fleet]) -> Self {
        fit::fit(rules, fleets)
    }

    /// How people hide, by published tallies.
    pub fn people(rules: &Rules) -> Self {
        Self {
            prior: people::prior(rules),
            about: "hides as people do, and so likes edges and corners".to_owned(),
        }
    }

    /// The text that a result folder stores.
    pub fn to_text(&self) -> String {
        let about = line("about", [&self.about]);
        [Sheet::header(KIND, self.prior.rules()), about, lines(&self.prior), END.to_owned()].concat()
    }

    /// Reads that text.
    ///
    /// # Errors
    /// If it is damaged, or for other rules. The error goes on from the name of what held it.
    pub fn from_text(text: &str, rules: &Rules) -> Result<Self, String> {
        let sheet = Sheet::read(text, KIND, rules)?;
        Ok(Self { prior: from_lines(&sheet, rules)?, about: sheet.get("about")?.to_owned() })
    }
}

/// The lines of a sheet that hold a prior.
pub(crate) fn lines(prior: &Prior) -> String {
    let rules = prior.rules();
    let weights = |kind| line(&key(rules, kind), rules.places(kind).iter().map(|&it| prior.weight(kind, it)));
    let factors = line(SPACING, rules.touching().stricter().iter().map(|&kept| prior.factor(kept)));
    rules.shapes().map(weights).chain([factors]).collect()
}

pub(crate) fn is_in(sheet: &Sheet<'_>) -> bool {
    sheet.get(SPACING).is_ok()
}

pub(crate) fn from_lines(sheet: &Sheet<'_>, rules: &Rules) -> Result<Prior, String> {
    let tables = rules.shapes().map(|kind| sheet.numbers(&key(rules, kind), rules.places(kind).len(), RANGE));
    let mut weights = tables.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
    let prior = Prior::new(rules, |_, _| weights.next().expect("each place has a weight"));
    let factors = sheet.numbers(SPACING, rules.touching().stricter().len(), RANGE)?;
    Ok(spacing::with_factors(prior, &factors))
}

fn key(rules: &Rules, kind: Kind) -> String {
    format!("places of {}", rules.shape(kind))
}

impl OptionSpec {
    /// The option that [`Options::prior`] reads.
    pub fn prior() -> Self {
        Self::path("prior", "The opponent's past boards in a fleets file, or people")
    }
}

impl Options {
    /// The prior that the option `prior` names, if it is given.
    ///
    /// # Errors
    /// If its file cannot be read, or holds no fleet of these rules.
    pub fn prior(&mut self, rules: &Rules) -> Result<Option<NamedPrior>, BuildError> {
        let Some(name) = self.get::<String>("prior")? else { return Ok(None) };
        if name == NamedPrior::PEOPLE {
            return Ok(Some(NamedPrior::people(rules)));
        } else if name.is_empty() {
            return Err(BuildError::new(
                "the prior has no name: give a fleets file of past boards, or people",
            ));
        }
        let text = self.read_file(FileKind::Prior, &name, rules)?;
        let refusal = |cause| BuildError::new(format!("the prior of {name:?} {cause}"));
        NamedPrior::from_text(&text, rules).map(Some).map_err(refusal)
    }
}
