use crate::Dealing;

#[derive(clap::Args)]
pub(crate) struct DealingArgs {
    /// shared deals every pairing the same fleets and seeds; fresh draws them for each duel [default: fresh where a bot plays]
    #[arg(long, value_name = "HOW")]
    pub(crate) dealing: Option<Dealing>,
}
