use std::ops::RangeInclusive;

/// The value of a number that the strategy chooses for itself.
pub(crate) const AUTO: &str = "auto";

/// The declaration of one option. It serves `list`, error messages, canonical names and tuning.
///
/// ```
/// use gunnery_strategies::OptionSpec;
///
/// let weight = OptionSpec::real("weight", 0.5, 0.0..=1.0, "How much a wounded ship counts for");
/// assert_eq!(weight.normalise("0.250"), Ok("0.25".to_owned()));
/// assert!(weight.normalise("2").is_err());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct OptionSpec {
    name: String,
    kind: OptionKind,
    default: String,
    help: String,
    is_cost_only: bool,
    is_path: bool,
}

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq)]
pub enum OptionKind {
    /// `true` or `false`.
    Bool,
    /// A whole number in a range. `i64::MIN..=i64::MAX` is no range at all.
    Whole(RangeInclusive<i64>),
    /// A finite number in a range, whose ends may be infinite.
    Real(RangeInclusive<f64>),
    /// One of some words, in any letter case.
    Choice(Vec<String>),
    /// Any text.
    Text,
}

impl OptionSpec {
    fn new(name: &str, kind: OptionKind, default: String, help: &str) -> Self {
        Self {
            name: name.to_ascii_lowercase(),
            kind,
            default,
            help: help.to_owned(),
            is_cost_only: false,
            is_path: false,
        }
    }

    /// An option that is `true` or `false`.
    pub fn bool(name: &str, default: bool, help: &str) -> Self {
        Self::new(name, OptionKind::Bool, default.to_string(), help)
    }

    /// An option that is a whole number.
    pub fn whole(name: &str, default: i64, range: RangeInclusive<i64>, help: &str) -> Self {
        Self::new(name, OptionKind::Whole(range), default.to_string(), help)
    }

    /// An option that is a real number.
    pub fn real(name: &str, default: f64, range: RangeInclusive<f64>, help: &str) -> Self {
        Self::new(name, OptionKind::Real(range), spell_real(default), help)
    }

    /// A real number whose default, `auto`, leaves the choice to the strategy.
    /// [`Options::get`](crate::Options::get) reads `auto` as `None`.
    pub fn real_or_auto(name: &str, range: RangeInclusive<f64>, help: &str) -> Self {
        Self::new(name, OptionKind::Real(range), AUTO.to_owned(), help)
    }

    /// An option that is one of some words.
    pub fn choice(
        name: &str,
        default: &str,
        words: impl IntoIterator<Item = impl Into<String>>,
        help: &str,
    ) -> Self {
        Self::new(
            name,
            OptionKind::Choice(words.into_iter().map(Into::into).collect()),
            default.to_owned(),
            help,
        )
    }

    /// An option that is any text.
    pub fn text(name: &str, default: &str, help: &str) -> Self {
        Self::new(name, OptionKind::Text, default.to_owned(), help)
    }

    /// An option that names a file, which the registry's [reader](crate::Registry::with_file_reader) opens.
    pub(crate) fn path(name: &str, help: &str) -> Self {
        Self { is_path: true, ..Self::text(name, "", help) }
    }

    /// Whether it names a file.
    pub fn is_path(&self) -> bool {
        self.is_path
    }

    /// Says that the option sets speed or cost, so that a search for the best play should leave it alone.
    pub fn cost_only(self) -> Self {
        Self { is_cost_only: true, ..self }
    }

    /// The key, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The values that it takes.
    pub fn kind(&self) -> &OptionKind {
        &self.kind
    }

    /// The value that holds if none is given, as it would be typed.
    pub fn default_value(&self) -> &str {
        &self.default
    }

    /// What it does, in a few words.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// Whether it was declared [`cost_only`](Self::cost_only).
    pub fn is_cost_only(&self) -> bool {
        self.is_cost_only
    }

    /// Whether this value leaves a number to the strategy.
    pub(crate) fn is_auto(&self, value: &str) -> bool {
        matches!(self.kind, OptionKind::Real(_)) && self.default == AUTO && value.eq_ignore_ascii_case(AUTO)
    }

    /// The one spelling of a value: `true` for `True`, and `0.5` for `.50`.
    ///
    /// # Errors
    /// If the option does not take this value. The error says which it takes.
    pub fn normalise(&self, value: &str) -> Result<String, String> {
        let value = value.trim();
        let normal = match &self.kind {
            _ if self.is_auto(value) => Some(AUTO.to_owned()),
            OptionKind::Bool => value.to_lowercase().parse().ok().as_ref().map(bool::to_string),
            OptionKind::Whole(range) => {
                value.parse().ok().filter(|n| range.contains(n)).map(|n| n.to_string())
            }
            OptionKind::Real(range) => {
                value.parse().ok().filter(|x: &f64| x.is_finite() && range.contains(x)).map(spell_real)
            }
            OptionKind::Choice(words) => words.iter().find(|word| word.eq_ignore_ascii_case(value)).cloned(),
            OptionKind::Text => Some(value.to_owned()),
        };
        normal.ok_or_else(|| format!("give {}", self.values()))
    }

    /// The values that it takes, in words: `a whole number from 0 to 2`.
    pub fn values(&self) -> String {
        let values = match &self.kind {
            OptionKind::Bool => "true or false".to_owned(),
            OptionKind::Whole(range) if *range == (i64::MIN..=i64::MAX) => "a whole number".to_owned(),
            OptionKind::Whole(range) => format!("a whole number from {} to {}", range.start(), range.end()),
            OptionKind::Real(range) if *range == (f64::NEG_INFINITY..=f64::INFINITY) => "a number".to_owned(),
            OptionKind::Real(range) => format!("a number from {} to {}", range.start(), range.end()),
            OptionKind::Choice(words) => format!("one of {}", words.join(", ")),
            OptionKind::Text => "any text".to_owned(),
        };
        if self.is_auto(AUTO) { format!("{values}, or {AUTO}") } else { values }
    }
}

/// Adding 0 turns -0 into 0.
fn spell_real(number: f64) -> String {
    (number + 0.0).to_string()
}
