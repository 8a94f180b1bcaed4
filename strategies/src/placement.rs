use std::{fmt, sync::Arc};

use gunnery_engine::{Debrief, Fault, Fleet, Placer, Rules, Sampler, Shuffle, Stream};

use crate::{Order, identity::Identity};

type MakePlacer = dyn Fn(&Rules) -> Result<Box<dyn Placer>, Fault> + Send + Sync;

/// A way of hiding that threads can share: each makes its own [`Placer`] from it.
#[derive(Clone)]
pub struct Placement {
    pub(crate) identity: Identity,
    make: Arc<MakePlacer>,
    remembers: bool,
    external: bool,
    code: Option<u64>,
    sampler: Option<Arc<Sampler>>,
    /// The length of its list, if it deals one, and the order that the user chose.
    list: Option<(u64, Option<Order>)>,
}

impl Placement {
    /// The placement that starts each match from a fresh clone of a placer.
    pub fn new(placer: impl Placer + Clone + Send + Sync + 'static) -> Self {
        Self::from_fn(move |_| Ok(Box::new(FreshEachMatch { fresh: placer.clone(), placer: placer.clone() })))
    }

    /// The placement whose placers a function makes, one for each thread. They must reset themselves for each match.
    pub fn from_fn(make: impl Fn(&Rules) -> Result<Box<dyn Placer>, Fault> + Send + Sync + 'static) -> Self {
        Self {
            identity: Identity::default(),
            make: Arc::new(make),
            remembers: true,
            external: false,
            code: None,
            sampler: None,
            list: None,
        }
    }

    /// The placement that hides a sampler's fleets.
    pub(crate) fn sampled(sampler: Sampler) -> Self {
        let sampler = Arc::new(sampler);
        let shared = Arc::clone(&sampler);
        // `Self::new` would clone for each match, and all threads would contend for the one reference count.
        let placement = Self::from_fn(move |_| Ok(Box::new(Sampled(Arc::clone(&shared)))));
        Self { sampler: Some(sampler), ..placement.memoryless() }
    }

    /// Promises that a fleet depends only on the game's number and stream, which lets strategies share it.
    pub fn memoryless(self) -> Self {
        Self { remembers: false, ..self }
    }

    /// Says that it deals a list of this length, in this order or else in the caller's usual one.
    /// When the list is shuffled, its placers are given a game's [entry](Shuffle::entry) in place of its number.
    pub fn listed(self, length: u64, order: Option<Order>) -> Self {
        Self { list: Some((length, order)), ..self }
    }

    /// Says that its placers may hand the game on to those of another placement, whose list is then its own.
    pub fn listed_like(self, other: &Self) -> Self {
        Self { list: other.list, ..self }
    }

    /// How a seat meets its list, if it has one and that is shuffled.
    pub fn shuffle(&self, seed: u64, seat: u8, usual: Order) -> Option<Shuffle> {
        let (length, order) = self.list?;
        (order.unwrap_or(usual) == Order::Shuffled).then(|| Shuffle::new(seed, seat, length))
    }

    /// Says that the placers run outside the process, so that their duels are always played turn by turn.
    pub fn external(self) -> Self {
        Self { external: true, ..self }
    }

    /// Gives a digest of all the code and data that its play depends on, by which a result folder knows an edit.
    /// Without one, a folder knows it by the running program's file.
    pub fn with_code_digest(self, digest: u64) -> Self {
        Self { code: Some(digest), ..self }
    }

    /// The digest of its code, if it was given one.
    pub fn code_digest(&self) -> Option<u64> {
        self.code
    }

    /// Whether the placers run outside the process.
    pub fn is_external(&self) -> bool {
        self.external
    }

    /// The sampler whose fleets it hides, if the engine draws them. It is not part of the supported interface.
    #[doc(hidden)]
    pub fn sampler(&self) -> Option<&Arc<Sampler>> {
        self.sampler.as_ref()
    }

    /// The name and options under which the registry built it.
    pub fn name(&self) -> &str {
        &self.identity.name
    }

    /// The name with each declared option in its one spelling, and without those at their defaults.
    /// `parity` and `parity:smart=false` have the same one.
    pub fn canonical_name(&self) -> &str {
        &self.identity.canonical_name
    }

    /// Whether it comes with Gunnery, and was not added by the user.
    pub fn is_built_in(&self) -> bool {
        self.identity.is_built_in
    }

    /// Whether a fleet may depend on the earlier games of its match.
    pub fn remembers(&self) -> bool {
        self.remembers
    }

    /// Makes a placer for one thread, under the rules that the placement was built for.
    ///
    /// # Errors
    /// If it cannot be started, as when a bot's program is missing.
    pub fn placer(&self, rules: &Rules) -> Result<Box<dyn Placer>, Fault> {
        (self.make)(rules)
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Placement").field(&self.name()).finish()
    }
}

struct Sampled(Arc<Sampler>);

impl Placer for Sampled {
    fn place(&mut self, _: &Rules, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        self.0.try_sample(game, stream)
    }
}

struct FreshEachMatch<P> {
    fresh: P,
    placer: P,
}

impl<P: Placer + Clone> Placer for FreshEachMatch<P> {
    fn place(&mut self, rules: &Rules, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        self.placer.place(rules, game, stream)
    }

    fn begin_match(&mut self) -> Result<(), Fault> {
        self.placer.clone_from(&self.fresh);
        self.placer.begin_match()
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        self.placer.end_game(debrief)
    }
}
