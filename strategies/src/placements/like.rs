//! The placements that draw new fleets from a prior.

use std::sync::Arc;

use gunnery_engine::{Fault, Fleet, Placer, Prior, PriorSampler, Rules, SampleError, Sampler, Stream};

use crate::{BuildError, NamedPrior, OptionSpec, Options, Placement, built_in::BuiltIn};

pub(super) const LIKE: BuiltIn<Placement> = BuiltIn {
    name: "like",
    about: "New fleets like an opponent's past boards (like:prior=boards.txt)",
    options: || vec![OptionSpec::prior()],
    build: like,
};

pub(super) const PEOPLE: BuiltIn<Placement> = BuiltIn {
    name: NamedPrior::PEOPLE,
    about: "As people hide, by published tallies: more on the edges and in the corners",
    options: Vec::new,
    build: |_, rules| drawing_from(&NamedPrior::people(rules).prior).map_err(BuildError::new),
};

fn like(options: &mut Options, rules: &Rules) -> Result<Placement, BuildError> {
    let missing = || BuildError::new("the placement like needs a prior: write like:prior=FILE");
    drawing_from(&options.prior(rules)?.ok_or_else(missing)?.prior).map_err(BuildError::new)
}

pub(super) fn drawing_from(prior: &Prior) -> Result<Placement, SampleError> {
    if prior.is_uniform() {
        return Sampler::new(prior.rules()).map(Placement::sampled);
    }
    let sampler = Arc::new(PriorSampler::new(prior)?);
    Ok(Placement::from_fn(move |_| Ok(Box::new(Drawn(Arc::clone(&sampler))))).memoryless())
}

struct Drawn(Arc<PriorSampler>);

impl Placer for Drawn {
    fn place(&mut self, _: &Rules, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        self.0.sample(game, stream)
    }
}
