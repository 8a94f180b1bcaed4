use gunnery_experiments::{Dealing, Settings, parse_count, parse_seed};

// The flags that, with the rules and the players, fix every game.
#[derive(clap::Args)]
pub(crate) struct GameArgs {
    /// Any 64-bit number; the same seed gives the same games [default: 1; with --entrants, a secret one]
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// How fleets are hidden, unless a player says otherwise [default: uniform]
    #[arg(long, value_name = "NAME")]
    placement: Option<String>,
    /// Group games into matches of N, within which players may remember earlier games [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    match_length: Option<u64>,
}

impl GameArgs {
    /// Some settings, and these.
    pub(crate) fn added_to(&self, settings: Settings) -> Settings {
        Settings {
            seed: self.seed,
            placement: self.placement.clone(),
            match_length: self.match_length,
            ..settings
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct DealingArgs {
    /// shared deals every pairing the same fleets and seeds; fresh draws them for each duel [default: fresh where a bot plays]
    #[arg(long, value_name = "HOW")]
    pub(crate) dealing: Option<Dealing>,
}
