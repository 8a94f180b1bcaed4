use std::{
    fmt::{self, Display},
    str::FromStr,
};

use gunnery_engine::{Rules, suggest};

use crate::{FileKind, OptionSpec, Simd, context::Context};

/// Why a name, with its options, gives no strategy or placement under some rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BuildError(String);

impl BuildError {
    /// An error with this message, which should give the cause and the fix.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}

/// A name and the options after it, as in `admiral:effort=2,learn=false`.
///
/// The registry hands one to each builder. An option that is neither declared nor asked for is an error.
/// It also serves to take such text apart, and to put it together again:
///
/// ```
/// use gunnery_strategies::Options;
///
/// let mut options = Options::parse("admiral:learn=false")?;
/// options.set("effort", "2")?;
/// assert_eq!(options.to_string(), "admiral:effort=2,learn=false");
/// # Ok::<(), gunnery_strategies::BuildError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    name: String,
    /// Sorted by key.
    given: Vec<(String, String)>,
    declared: Vec<OptionSpec>,
    asked: Vec<String>,
    pub(crate) context: Context,
}

impl Options {
    /// Splits `NAME` or `NAME:KEY=VALUE,KEY=VALUE`. Keys are read in lower case.
    ///
    /// # Errors
    /// If an option has no `=`, or is given twice.
    pub fn parse(text: &str) -> Result<Self, BuildError> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim().to_owned();
        let mut given: Vec<(String, String)> = Vec::new();
        for part in options.split(',').filter(|_| !options.trim().is_empty()) {
            let is_key =
                |key: &str| key.trim().chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
            match (part.split_once('=').filter(|(key, _)| is_key(key)), given.last_mut()) {
                (Some((key, value)), _) => given.push((key.trim().to_ascii_lowercase(), value.to_owned())),
                // A comma that starts no new option belongs to the value, as in a file's name.
                (None, Some((_, value))) => *value = format!("{value},{part}"),
                (None, None) => {
                    return Err(BuildError::new(format!(
                        "{text:?} has a malformed option: write NAME:OPTION=VALUE"
                    )));
                }
            }
        }
        given.iter_mut().for_each(|(_, value)| *value = value.trim().to_owned());
        given.sort();
        match given.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(BuildError::new(format!("{text:?} gives the option {:?} twice", pair[0].0))),
            None => {
                Ok(Self { name, given, declared: Vec::new(), asked: Vec::new(), context: Context::new() })
            }
        }
    }

    /// Checks the given values against their declarations, and readies the options for a builder.
    pub(crate) fn prepare(&mut self, declared: &[OptionSpec], context: &Context) -> Result<(), BuildError> {
        (self.declared, self.context) = (declared.to_vec(), context.clone());
        self.asked.extend(declared.iter().map(|spec| spec.name().to_owned()));
        for (key, value) in &self.given {
            if let Some(Err(advice)) = self.spec(key).map(|spec| spec.normalise(value)) {
                return Err(BuildError::new(format!(
                    "{value:?} is not a valid {key} for {}: {advice}",
                    self.name
                )));
            }
        }
        Ok(())
    }

    fn spec(&self, key: &str) -> Option<&OptionSpec> {
        self.declared.iter().find(|spec| spec.name() == key)
    }

    /// The name before the options.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The instruction set that the user chose, for a builder whose strategy has vector code.
    pub fn simd(&self) -> Simd {
        self.context.simd
    }

    /// The text behind a path, from the registry's [reader](crate::Registry::with_file_reader).
    pub(crate) fn read_file(
        &mut self,
        kind: FileKind,
        path: &str,
        rules: &Rules,
    ) -> Result<String, BuildError> {
        let missing = || format!("{path:?} cannot be read by this registry: give it to gunnery::with_files");
        let read = self.context.read_file.clone().ok_or_else(|| BuildError::new(missing()))?;
        read(kind, path, self, rules)
    }

    /// Each key and value that was given, in the order of the keys. Looking does not count as asking.
    pub fn given(&self) -> impl Iterator<Item = (&str, &str)> {
        self.given.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Each key and value that was given, for a builder that takes any key. None is then refused as unknown.
    pub fn take_all(&mut self) -> Vec<(String, String)> {
        self.asked.extend(self.given.iter().map(|(key, _)| key.clone()));
        self.given.clone()
    }

    /// Gives an option this value, in place of any that it had.
    ///
    /// # Errors
    /// If the key or the value would be read back as something else, as `1,b=2` would.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), BuildError> {
        let option = (key.trim().to_ascii_lowercase(), value.trim().to_owned());
        let read_back = Self::parse(&format!(":{key}={value}"));
        if option.0.is_empty() || !read_back.is_ok_and(|read| read.given == [option.clone()]) {
            return Err(BuildError::new(format!(
                "{key:?} with the value {value:?} is not one option: a key has letters, digits, - and _, and a value holds no \",KEY=\""
            )));
        }
        self.given.retain(|(given, _)| *given != option.0);
        self.given.push(option);
        self.given.sort();
        Ok(())
    }

    /// The value of a declared option: the one given, or else its default.
    ///
    /// # Errors
    /// If the value is not a `T`, or there is neither a value nor a default.
    pub fn value<T: FromStr<Err: Display>>(&mut self, key: &'static str) -> Result<T, BuildError> {
        let given = self.get(key)?;
        let value = given.or_else(|| self.spec(key)?.default_value().parse().ok());
        value.ok_or_else(|| {
            BuildError::new(format!("{0} needs a value for {key}: write {0}:{key}=VALUE", self.name))
        })
    }

    /// The value of an option, declared or not, if it was given.
    ///
    /// # Errors
    /// If the value is not a `T`.
    pub fn get<T: FromStr<Err: Display>>(&mut self, key: &'static str) -> Result<Option<T>, BuildError> {
        if !self.asked.iter().any(|asked| asked == key) {
            self.asked.push(key.to_owned());
        }
        let Some(index) = self.given.iter().position(|(given, _)| given == key) else { return Ok(None) };
        if self.spec(key).is_some_and(|spec| spec.is_auto(&self.given[index].1)) {
            return Ok(None);
        }
        let value = &mut self.given[index].1;
        value.parse().map(Some).or_else(|error| {
            // `True` is read as `true`, and then labelled so.
            let lower = value.to_lowercase();
            let invalid =
                |_| BuildError::new(format!("{value:?} is not a valid {key} for {}: {error}", self.name));
            let parsed = lower.parse().map_err(invalid)?;
            *value = lower;
            Ok(Some(parsed))
        })
    }

    /// Refuses unknown options. Call it before slow set-up; the registry does so after.
    ///
    /// # Errors
    /// If an option was given that is neither declared nor asked for so far.
    pub fn refuse_others(&self) -> Result<(), BuildError> {
        let Some((key, _)) = self.given.iter().find(|(key, _)| !self.asked.contains(key)) else {
            return Ok(());
        };
        let advice = suggest(key, self.asked.iter().map(String::as_str));
        Err(BuildError::new(format!("unknown option {key:?} for {}: {advice}", self.name)))
    }

    /// A name with the options as given, whatever their order and case.
    pub(crate) fn label(&self, name: &str) -> String {
        join(name, self.given.iter().cloned())
    }

    /// A name with the options in their one spelling, and without those at their defaults.
    pub(crate) fn canonical_label(&self, name: &str) -> String {
        let normal = self.given.iter().filter_map(|(key, value)| {
            let Some(spec) = self.spec(key) else { return Some((key.clone(), value.clone())) };
            let value = spec.normalise(value).ok().filter(|value| value != spec.default_value())?;
            Some((key.clone(), value))
        });
        join(name, normal)
    }
}

impl Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label(&self.name))
    }
}

fn join(name: &str, options: impl Iterator<Item = (String, String)>) -> String {
    let options: Vec<_> = options.map(|(key, value)| format!("{key}={value}")).collect();
    if options.is_empty() { name.to_owned() } else { format!("{name}:{}", options.join(",")) }
}
