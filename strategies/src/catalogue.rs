use std::sync::Arc;

use gunnery_engine::{Rules, suggest};

use crate::{BuildError, OptionSpec, Options, built_in::BuiltIn, context::Context, identity::Identity};

type Build<T> = dyn Fn(&mut Options, &Rules) -> Result<T, BuildError> + Send + Sync;

/// One half of the registry: the strategies, or the placements.
#[derive(Clone)]
pub(crate) struct Catalogue<T> {
    /// What an entry is called in messages.
    noun: &'static str,
    entries: Vec<Entry<T>>,
}

#[derive(Clone)]
struct Entry<T> {
    name: String,
    about: String,
    options: Vec<OptionSpec>,
    build: Arc<Build<T>>,
    is_built_in: bool,
}

impl<T: 'static> Catalogue<T> {
    pub(crate) fn new(noun: &'static str, built_ins: &[BuiltIn<T>]) -> Self {
        let entries = built_ins.iter().map(|built_in| Entry {
            name: built_in.name.to_owned(),
            about: built_in.about.to_owned(),
            options: (built_in.options)(),
            build: Arc::new(built_in.build),
            is_built_in: true,
        });
        Self { noun, entries: entries.collect() }
    }

    pub(crate) fn add(&mut self, name: &str, about: &str, options: Vec<OptionSpec>, build: Arc<Build<T>>) {
        self.remove(name);
        let (name, about) = (name.to_owned(), about.to_owned());
        self.entries.push(Entry { name, about, options, build, is_built_in: false });
    }

    pub(crate) fn remove(&mut self, name: &str) {
        self.entries.retain(|entry| !entry.name.eq_ignore_ascii_case(name));
    }

    pub(crate) fn list(&self) -> impl Iterator<Item = (&str, &str)> {
        self.entries.iter().map(|entry| (entry.name.as_str(), entry.about.as_str()))
    }

    pub(crate) fn options(&self, name: &str) -> Result<&[OptionSpec], BuildError> {
        Ok(&self.find(name)?.options)
    }

    pub(crate) fn build(
        &self,
        text: &str,
        rules: &Rules,
        context: &Context,
    ) -> Result<(Identity, T), BuildError> {
        let mut options = Options::parse(text)?;
        let entry = self.find(options.name())?;
        options.prepare(&entry.options, context)?;
        let built = (entry.build)(&mut options, rules)?;
        options.refuse_others()?;
        let (name, canonical_name) = (options.label(&entry.name), options.canonical_label(&entry.name));
        Ok((Identity { name, canonical_name, is_built_in: entry.is_built_in }, built))
    }

    fn find(&self, name: &str) -> Result<&Entry<T>, BuildError> {
        self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let advice = suggest(name, self.list().map(|(name, _)| name));
            BuildError::new(format!("unknown {} {name:?}: {advice}", self.noun))
        })
    }
}
