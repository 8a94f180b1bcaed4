use std::sync::Arc;

use gunnery_engine::{AnyShooter, Placer, Rules};

use crate::{
    BuildError, FileKind, NamedPrior, OptionSpec, Options, Placement, Simd, Strategy, catalogue::Catalogue,
    context::Context, placements, shooters,
};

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
    strategies: Catalogue<Strategy>,
    placements: Catalogue<Placement>,
    context: Context,
}

impl Registry {
    /// The built-in strategies and placements.
    pub fn new() -> Self {
        Self {
            strategies: Catalogue::new("strategy", shooters::ALL),
            placements: Catalogue::new("placement", placements::ALL),
            context: Context::new(),
        }
    }

    /// Sets the instruction set that builders are [told](Options::simd) to use. The default is the best.
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { context: Context { simd, ..self.context }, ..self }
    }

    /// Sets what reads the files that options such as `prior` name, since this crate does no I/O.
    pub fn with_file_reader(
        self,
        read: impl Fn(FileKind, &str, &mut Options, &Rules) -> Result<String, BuildError> + Send + Sync + 'static,
    ) -> Self {
        Self { context: Context { read_file: Some(Arc::new(read)), ..self.context }, ..self }
    }

    /// The prior that a text names: `people`, or a fleets file with any options for reading it.
    ///
    /// # Errors
    /// As [`Options::prior`].
    pub fn prior(&self, text: &str, rules: &Rules) -> Result<NamedPrior, BuildError> {
        let mut options = Options::parse(&format!("the prior:prior={text}"))?;
        options.prepare(&[], &self.context)?;
        let prior = options.prior(rules)?.expect("the option is given");
        options.refuse_others().map(|()| prior)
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
        self,
        name: &str,
        about: &str,
        build: impl Fn(&mut Options, &Rules) -> Result<Strategy, BuildError> + Send + Sync + 'static,
    ) -> Self {
        self.with_declared_strategy(name, about, Vec::new(), build)
    }

    /// As [`Registry::with_strategy`], with declared options. Their values are checked before `build` is called.
    pub fn with_declared_strategy(
        mut self,
        name: &str,
        about: &str,
        options: Vec<OptionSpec>,
        build: impl Fn(&mut Options, &Rules) -> Result<Strategy, BuildError> + Send + Sync + 'static,
    ) -> Self {
        self.strategies.add(name, about, options, Arc::new(build));
        self
    }

    /// Adds a placement that is built from its options and the rules, once for each experiment.
    pub fn with_placement(
        self,
        name: &str,
        about: &str,
        build: impl Fn(&mut Options, &Rules) -> Result<Placement, BuildError> + Send + Sync + 'static,
    ) -> Self {
        self.with_declared_placement(name, about, Vec::new(), build)
    }

    /// As [`Registry::with_placement`], with declared options. Their values are checked before `build` is called.
    pub fn with_declared_placement(
        mut self,
        name: &str,
        about: &str,
        options: Vec<OptionSpec>,
        build: impl Fn(&mut Options, &Rules) -> Result<Placement, BuildError> + Send + Sync + 'static,
    ) -> Self {
        self.placements.add(name, about, options, Arc::new(build));
        self
    }

    /// Takes out any strategy and placement with this name.
    pub fn without(mut self, name: &str) -> Self {
        self.strategies.remove(name);
        self.placements.remove(name);
        self
    }

    /// Builds a strategy from text such as `parity:smart=true`.
    ///
    /// # Errors
    /// If the name or an option is unknown, a value is invalid, or the strategy refuses these rules.
    pub fn strategy(&self, text: &str, rules: &Rules) -> Result<Strategy, BuildError> {
        let (identity, mut strategy) = self.strategies.build(text, rules, &self.context)?;
        strategy.identity = identity;
        Ok(strategy)
    }

    /// The declared options of the strategy with this name.
    ///
    /// # Errors
    /// If the name is unknown.
    pub fn strategy_options(&self, name: &str) -> Result<&[OptionSpec], BuildError> {
        self.strategies.options(name)
    }

    /// Builds a placement from text such as `edges`.
    ///
    /// # Errors
    /// If the name or an option is unknown, a value is invalid, or the placement refuses these rules.
    pub fn placement(&self, text: &str, rules: &Rules) -> Result<Placement, BuildError> {
        let (identity, mut placement) = self.placements.build(text, rules, &self.context)?;
        placement.identity = identity;
        Ok(placement)
    }

    /// The declared options of the placement with this name.
    ///
    /// # Errors
    /// If the name is unknown.
    pub fn placement_options(&self, name: &str) -> Result<&[OptionSpec], BuildError> {
        self.placements.options(name)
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
    fn a_canonical_name_drops_defaults_and_respells_values() {
        let specs =
            vec![OptionSpec::real("weight", 0.5, 0.0..=9.0, ""), OptionSpec::whole("depth", 1, 0..=9, "")];
        let registry = Registry::new().with_declared_strategy("mine", "", specs, |options, rules| {
            options.get::<u8>("extra")?;
            Registry::new().strategy("random", rules)
        });
        for (text, name, canonical, is_built_in) in [
            ("parity:smart=False", "parity:smart=false", "parity", true),
            ("admiral:effort=+2,stage=Network", "admiral:effort=+2,stage=network", "admiral:effort=2", true),
            ("mine:weight=.50,depth=02", "mine:depth=02,weight=.50", "mine:depth=2", false),
            ("mine:weight=-0,extra=07", "mine:extra=07,weight=-0", "mine:extra=07,weight=0", false),
        ] {
            let built = registry.strategy(text, &Rules::classic()).unwrap();
            assert_eq!(
                (built.name(), built.canonical_name(), built.is_built_in()),
                (name, canonical, is_built_in)
            );
        }
    }

    #[test]
    fn a_builder_can_take_every_option_and_is_told_the_instruction_set() {
        let registry = Registry::new().with_simd(Simd::OFF).with_strategy("any", "", |options, rules| {
            assert_eq!(options.take_all(), [("a".to_owned(), "1,2".to_owned())]);
            assert_eq!(options.simd(), Simd::OFF);
            Registry::new().strategy("random", rules)
        });
        assert!(registry.strategy("any:A=1,2", &Rules::classic()).is_ok());
    }

    #[test]
    fn a_value_that_is_set_cannot_become_a_second_option() {
        let mut options = Options::parse("mine:a=0").unwrap();
        assert!(options.set("a", "1,b=2").is_err() && options.set("a b", "1").is_err());
        options.set("A", "1,2").unwrap();
        assert_eq!(options.to_string(), "mine:a=1,2");
    }

    #[test]
    fn bad_options_name_the_cause() {
        for (text, cause) in [
            ("parity:smrat=true", "did you mean \"smart\"?"),
            ("parity:smart=maybe", "not a valid smart"),
            ("admiral:effort=3", "from 0 to 2"),
            ("parity:smart", "NAME:OPTION=VALUE"),
            ("parity:smart=true,smart=false", "twice"),
            ("random:smart=true", "there are none"),
        ] {
            assert!(build(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
