use std::{fmt, sync::Arc};

use gunnery_engine::{AnyShooter, BatchGunner, Fault, Gunner, Rules, gunner, with_width};

use crate::{identity::Identity, textbook::Textbook};

type MakeGunner = dyn Fn(&Rules) -> Result<Box<dyn Gunner>, Fault> + Send + Sync;
type MakeBatchGunner = dyn Fn(&Rules) -> Result<Box<dyn BatchGunner>, Fault> + Send + Sync;

/// A way of shooting that threads can share: each makes its own [`Gunner`] from it.
#[derive(Clone)]
pub struct Strategy {
    pub(crate) identity: Identity,
    make: Arc<MakeGunner>,
    make_batch: Option<Arc<MakeBatchGunner>>,
    remembers: bool,
    positional: bool,
    external: bool,
    code: Option<u64>,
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
        Self {
            identity: Identity::default(),
            make: Arc::new(make),
            make_batch: None,
            remembers: true,
            positional: false,
            external: false,
            code: None,
            textbook: None,
        }
    }

    /// A strategy with a lockstep form, and the plain form whose games that plays.
    pub(crate) fn textbook(
        form: Textbook,
        plain: impl Fn(&Rules) -> Box<dyn Gunner> + Send + Sync + 'static,
    ) -> Self {
        Self {
            textbook: Some(form),
            ..Self::from_fn(move |rules| Ok(plain(rules))).memoryless().positional()
        }
    }

    /// Adds a form that plays many solo games at once. It must play the same games as the plain form.
    pub fn with_batch_form(
        self,
        make: impl Fn(&Rules) -> Result<Box<dyn BatchGunner>, Fault> + Send + Sync + 'static,
    ) -> Self {
        Self { make_batch: Some(Arc::new(make)), ..self }
    }

    /// Promises that no game depends on an earlier one of its match, which lets games be shared and reordered.
    pub fn memoryless(self) -> Self {
        Self { remembers: false, ..self }
    }

    /// Promises that its choices in a position do not depend on which earlier ones it was asked about.
    /// That spares its [`Teacher`](crate::Teacher) from going through them.
    pub fn positional(self) -> Self {
        Self { positional: true, ..self }
    }

    pub(crate) fn is_positional(&self) -> bool {
        self.positional
    }

    /// Says that the gunners run outside the process. Their duels are then always played turn by turn,
    /// and never worked out from two solo games.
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

    /// Whether the gunners run outside the process.
    pub fn is_external(&self) -> bool {
        self.external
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

    /// Which textbook strategy it is, if any. It is not part of the supported interface.
    #[doc(hidden)]
    pub fn textbook_form(&self) -> Option<Textbook> {
        self.textbook
    }

    /// Whether a game may depend on the earlier ones of its match.
    pub fn remembers(&self) -> bool {
        self.remembers
    }

    /// Makes a gunner for one thread, under the rules that the strategy was built for.
    ///
    /// # Errors
    /// If it cannot be started, as when a bot's program is missing.
    pub fn gunner(&self, rules: &Rules) -> Result<Box<dyn Gunner>, Fault> {
        (self.make)(rules)
    }

    /// Makes a gunner of the [batch form](Self::with_batch_form) for one thread, if there is such a form.
    pub fn batch_gunner(&self, rules: &Rules) -> Option<Result<Box<dyn BatchGunner>, Fault>> {
        self.make_batch.as_ref().map(|make| make(rules))
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Strategy").field(&self.name()).finish()
    }
}
