//! The file in which `train` hands its weights to `admiral2`.

use std::sync::Arc;

use gunnery_engine::{Prior, Rules};

use super::scorer::{Layout, Scorer};
use crate::{
    BuildError, FileKind, Options, priors,
    sheet::{END, Sheet, damaged, line},
    shooters::admiral::model::{format_weights, parse_weights},
};

const KIND: &str = "weights";
/// The layout of a file that leaves `admiral2` as it is.
const SHIPPED: &str = "shipped";
const CHECKSUM: &str = "checksum";
const WEIGHTS_A_LINE: usize = 80;

/// All that a training changes in `admiral2`.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub rules: Rules,
    /// In the layout that is [trained for](Layout::trained_for) the rules. With none, the shipped ones play.
    pub fitted: Option<Vec<f32>>,
    /// How the opponent was taken to hide, unless uniformly.
    pub prior: Option<Prior>,
}

impl Weights {
    /// Those that the option `weights` names, if it is given.
    pub(super) fn named_by(options: &mut Options, rules: &Rules) -> Result<Option<Self>, BuildError> {
        let Some(path) = options.get::<String>("weights")? else { return Ok(None) };
        if path.is_empty() {
            return Err(BuildError::new("the weights have no name: give a folder that train wrote"));
        }
        let text = options.read_file(FileKind::Weights, &path, rules)?;
        let refusal = |cause| BuildError::new(format!("the file of weights of {path:?} {cause}"));
        Self::from_text(&text, rules).map(Some).map_err(refusal)
    }

    pub(super) fn scorer(&self) -> Option<Arc<Scorer>> {
        Some(Arc::new(Scorer::new(Layout::trained_for(&self.rules), self.fitted.as_ref()?)))
    }

    /// It rounds the weights to three decimals.
    pub fn to_text(&self) -> String {
        let layout = if self.fitted.is_some() { layout_name(&self.rules) } else { SHIPPED.to_owned() };
        let header = Sheet::header(KIND, &self.rules) + &line("layout", [layout]);
        let prior = self.prior.as_ref().map(priors::lines);
        let fitted = self.fitted.as_ref().map(|weights| format_weights(weights, WEIGHTS_A_LINE));
        let body = prior.into_iter().chain(fitted).collect::<String>() + END;
        format!("{header}{}{body}", line(CHECKSUM, [checksum(&format!("{header}{body}"))]))
    }

    /// Fails if the text is damaged, or for other rules. The error goes on from the name of what held it.
    pub fn from_text(text: &str, rules: &Rules) -> Result<Self, String> {
        let sheet = Sheet::read(text, KIND, rules)?;
        if sheet.get(CHECKSUM)? != checksum(text) {
            return Err("is damaged: it does not match its checksum".to_owned());
        }
        let numbers: Vec<_> =
            text.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())).collect();
        let fitted = match (sheet.get("layout")?, layout_name(rules)) {
            (SHIPPED, _) => None,
            (own, wanted) if own != wanted => {
                return Err(format!("has the layout {own}, and this program plays {wanted}"));
            }
            _ => parse_weights(&numbers.join("\n"), Layout::trained_for(rules).weights())
                .filter(|weights| weights.iter().all(|weight| weight.is_finite()))
                .map(Some)
                .ok_or_else(|| damaged("weights"))?,
        };
        let prior = priors::is_in(&sheet).then(|| priors::from_lines(&sheet, rules)).transpose()?;
        Ok(Self { rules: rules.clone(), fitted, prior })
    }
}

/// Such as `wide 294x80 112x32 32x211`.
fn layout_name(rules: &Rules) -> String {
    let layout = Layout::trained_for(rules);
    let name = if layout == Layout::Wide { "wide" } else { "head" };
    layout.layers().iter().fold(name.to_owned(), |text, (rows, columns)| format!("{text} {rows}x{columns}"))
}

/// Of the words of every other line, so that it outlasts a change of line endings.
fn checksum(text: &str) -> String {
    let words = text.lines().filter(|line| !line.starts_with(CHECKSUM)).flat_map(str::split_whitespace);
    format!("{:08x}", crc32fast::hash(words.collect::<Vec<_>>().join(" ").as_bytes()))
}
