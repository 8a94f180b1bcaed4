use std::sync::Arc;

use gunnery_engine::{AnyShooter, Placer, Rules, suggest};

use crate::{BuildError, Options, Placement, Strategy, placements, shooters};

type Build<T> = dyn Fn(&mut Options, &Rules) -> Result<T, BuildError> + Send + Sync;

/// Finds strategies and placements by name. A name added twice keeps its later meaning.
///
/// ```
/// use gunnery_engine::Rules;
/// use gunnery_strategies::Registry;
///
/// let error = Registry::new().strategy("denisty", &Rules::classic()).unwrap_err();
/// assert_eq!(error.to_string(), r#"unknown strategy "denisty": did you mean "density"?"#);
/// ```
#[derive(Clone)]
pub struct Registry {
    strategies: Shelf<Strategy>,
    placements: Shelf<Placement>,
}

impl Registry {
    /// The built-in strategies and placements.
    pub fn new() -> Self {
        let empty = Self { strategies: Shelf(Vec::new()), placements: Shelf(Vec::new()) };
        placements::register(shooters::register(empty))
    }

    /// Adds a shooter that takes no options.
    pub fn with_shooter(self, name: &str, about: &str, shooter: impl AnyShooter) -> Self {
        self.with_strategy(name, about, move |_, _| Ok(Strategy::new(shooter.clone())))
    }

    /// Adds a placer that takes no options.
    pub fn with_placer(
        self,
        name: &str,
        about: &str,
        placer: impl Placer + Clone + Send + Sync + 'static,
    ) -> Self {
        self.with_placement(name, about, move |_, _| Ok(Placement::new(placer.clone())))
    }

    /// Adds a strategy that is built from its options and the rules, once for each experiment.
    pub fn with_strategy(
        mut self,
        name: &str,
        about: &str,
        build: impl Fn(&mut Options, &Rules) -> Result<Strategy, BuildError> + Send + Sync + 'static,
    ) -> Self {
        self.strategies.add(name, about, Arc::new(build));
        self
    }

    /// Adds a placement that is built from its options and the rules, once for each experiment.
    pub fn with_placement(
        mut self,
        name: &str,
        about: &str,
        build: impl Fn(&mut Options, &Rules) -> Result<Placement, BuildError> + Send + Sync + 'static,
    ) -> Self {
        self.placements.add(name, about, Arc::new(build));
        self
    }

    /// Builds a strategy from text such as `parity:smart=true`.
    pub fn strategy(&self, text: &str, rules: &Rules) -> Result<Strategy, BuildError> {
        let (name, mut strategy) = self.strategies.build("strategy", text, rules)?;
        strategy.name = name;
        Ok(strategy)
    }

    /// Builds a placement from text such as `edges`.
    pub fn placement(&self, text: &str, rules: &Rules) -> Result<Placement, BuildError> {
        let (name, mut placement) = self.placements.build("placement", text, rules)?;
        placement.name = name;
        Ok(placement)
    }

    /// The name and description of each strategy.
    pub fn strategies(&self) -> impl Iterator<Item = (&str, &str)> {
        self.strategies.list()
    }

    /// The name and description of each placement.
    pub fn placements(&self) -> impl Iterator<Item = (&str, &str)> {
        self.placements.list()
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone)]
struct Entry<T> {
    name: String,
    about: String,
    build: Arc<Build<T>>,
}

#[derive(Clone)]
struct Shelf<T>(Vec<Entry<T>>);

impl<T> Shelf<T> {
    fn add(&mut self, name: &str, about: &str, build: Arc<Build<T>>) {
        self.0.retain(|entry| !entry.name.eq_ignore_ascii_case(name));
        self.0.push(Entry { name: name.to_owned(), about: about.to_owned(), build });
    }

    fn list(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|entry| (entry.name.as_str(), entry.about.as_str()))
    }

    fn build(&self, what: &str, text: &str, rules: &Rules) -> Result<(String, T), BuildError> {
        let mut options = Options::parse(text)?;
        let name = options.name();
        let Some(entry) = self.0.iter().find(|entry| entry.name.eq_ignore_ascii_case(name)) else {
            let advice = suggest(name, self.list().map(|(name, _)| name));
            return Err(BuildError::new(format!("unknown {what} {name:?}: {advice}")));
        };
        let built = (entry.build)(&mut options, rules)?;
        options.refuse_others()?;
        Ok((options.label(&entry.name), built))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(text: &str) -> Result<String, String> {
        let strategy = Registry::new().strategy(text, &Rules::classic());
        strategy.map(|strategy| strategy.name().to_owned()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_name_has_one_spelling() {
        assert_eq!(build(" Parity : SMART = True ").as_deref(), Ok("parity:smart=true"));
    }

    #[test]
    fn bad_options_name_the_cause() {
        for (text, cause) in [
            ("parity:smrat=true", "did you mean \"smart\"?"),
            ("parity:smart=maybe", "not a valid smart"),
            ("parity:smart", "NAME:OPTION=VALUE"),
            ("parity:smart=true,smart=false", "twice"),
            ("random:smart=true", "there are none"),
        ] {
            assert!(build(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
