use std::{fmt, sync::Arc};

use gunnery_engine::{AnyShooter, Fault, Gunner, Rules, gunner, with_width};

use crate::shooters::Textbook;

type MakeGunner = dyn Fn(&Rules) -> Result<Box<dyn Gunner>, Fault> + Send + Sync;

/// A way of shooting that threads can share: each makes its own [`Gunner`] from it.
#[derive(Clone)]
pub struct Strategy {
    pub(crate) name: String,
    make: Arc<MakeGunner>,
    remembers: bool,
    external: bool,
    pub(crate) textbook: Option<Textbook>,
}

impl Strategy {
    /// The strategy that plays clones of a shooter.
    pub fn new(shooter: impl AnyShooter) -> Self {
        Self::from_fn(move |rules| {
            Ok(with_width!(rules.board(), W => gunner::<W, _>(rules, shooter.clone())))
        })
    }

    /// The strategy whose gunners a function makes, one for each thread.
    pub fn from_fn(make: impl Fn(&Rules) -> Result<Box<dyn Gunner>, Fault> + Send + Sync + 'static) -> Self {
        Self { name: String::new(), make: Arc::new(make), remembers: true, external: false, textbook: None }
    }

    /// Promises that no game depends on an earlier one of its match, which lets games be shared and reordered.
    pub fn memoryless(self) -> Self {
        Self { remembers: false, ..self }
    }

    /// Says that the gunners run outside the process. Their duels are then always played turn by turn,
    /// and never worked out from two solo games.
    pub fn external(self) -> Self {
        Self { external: true, ..self }
    }

    /// Whether the gunners run outside the process.
    pub fn is_external(&self) -> bool {
        self.external
    }

    /// The name and options under which the registry built it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a game may depend on the earlier ones of its match.
    pub fn remembers(&self) -> bool {
        self.remembers
    }

    /// Makes a gunner for one thread, under the rules that the strategy was built for.
    pub fn gunner(&self, rules: &Rules) -> Result<Box<dyn Gunner>, Fault> {
        (self.make)(rules)
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Strategy").field(&self.name).finish()
    }
}
