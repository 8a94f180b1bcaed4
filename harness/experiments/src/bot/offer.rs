//! What a bot says that it can do, in its reply to the greeting.

use gunnery_engine::{Fault, Rules};

use super::conversation::quoted;

/// What a bot can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Choose cells to fire at.
    Shoot,
    /// Hide a fleet.
    Place,
}

impl Role {
    /// The word that offers it in the greeting, and that asks for it later.
    pub fn word(self) -> &'static str {
        match self {
            Self::Shoot => "shoot",
            Self::Place => "place",
        }
    }
}

/// A rule that a bot cannot play by passing over its lines, and so must offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    /// Ships that are not plain lengths.
    Shapes,
    /// Cells that hold no ship and cannot be fired at.
    Blocked,
}

impl Extension {
    /// The word that offers it in the greeting.
    pub fn word(self) -> &'static str {
        match self {
            Self::Shapes => "shapes",
            Self::Blocked => "blocked",
        }
    }

    /// Those that some rules use.
    pub(crate) fn needed_by(rules: &Rules) -> impl Iterator<Item = Self> + use<> {
        let shapes = rules.has_shapes().then_some(Self::Shapes);
        shapes.into_iter().chain((!rules.blocked().is_empty()).then_some(Self::Blocked))
    }
}

/// The words of a reply after `ready`. Those from later versions are passed over.
#[derive(Debug, Default)]
pub(super) struct Offer(Vec<String>);

impl Offer {
    pub(super) fn read(reply: &str) -> Result<Self, Fault> {
        let mut words = reply.split_whitespace().map(str::to_ascii_lowercase);
        if words.next().as_deref() != Some("ready") {
            return Err(Fault::Failed(format!(
                "replied {} to the greeting, where \"ready shoot\", \"ready place\" or \"ready shoot place\" was due",
                quoted(reply)
            )));
        }
        Ok(Self(words.collect()))
    }

    /// A bot that names no role shoots.
    pub(super) fn roles(&self) -> Vec<Role> {
        let named: Vec<_> =
            [Role::Shoot, Role::Place].into_iter().filter(|role| self.has(role.word())).collect();
        if named.is_empty() { vec![Role::Shoot] } else { named }
    }

    /// The first thing that some rules need and it lacks.
    pub(super) fn lacks(&self, rules: &Rules) -> Option<Extension> {
        Extension::needed_by(rules).find(|extension| !self.has(extension.word()))
    }

    /// Refuses a bot that cannot play a role under some rules.
    pub(super) fn check(&self, role: Role, rules: &Rules) -> Result<(), Fault> {
        let (deed, word) = match self.lacks(rules) {
            _ if !self.roles().contains(&role) => (role.word(), role.word()),
            Some(lacking @ Extension::Shapes) => ("play shaped ships", lacking.word()),
            Some(lacking @ Extension::Blocked) => ("play with blocked cells", lacking.word()),
            None => return Ok(()),
        };
        Err(Fault::Failed(format!(
            "does not offer to {deed}: a bot that can must put \"{word}\" after \"ready\""
        )))
    }

    fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_greeting_offers_the_roles_that_it_names() {
        let roles = |reply| Offer::read(reply).map(|offer| offer.roles());
        assert_eq!(roles("ready"), Ok(vec![Role::Shoot]));
        assert_eq!(roles("ready shapes"), Ok(vec![Role::Shoot]));
        assert_eq!(roles("READY  Place dance"), Ok(vec![Role::Place]));
        assert_eq!(roles("ready place shoot"), Ok(vec![Role::Shoot, Role::Place]));
        assert!(roles("ready?").is_err());
    }
}
