/// What the registry knows of a strategy or placement that it has built.
#[derive(Clone, Debug, Default)]
pub(crate) struct Identity {
    pub(crate) name: String,
    pub(crate) canonical_name: String,
    pub(crate) is_built_in: bool,
}
