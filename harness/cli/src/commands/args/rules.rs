use gunnery_engine::{Answers, Board, Rules, Touching, Turns};
use gunnery_experiments::{Error, RulesSource, Settings, Ships};

const HEADING: &str = "Rules";

#[derive(clap::Args)]
pub(crate) struct RulesArgs {
    /// A preset (see `list`) or a TOML file; the flags below override its fields [default: classic]
    #[arg(long, help_heading = HEADING, value_name = "PRESET|FILE", value_hint = clap::ValueHint::FilePath)]
    rules: Option<String>,
    /// The size of the board, up to 26x26
    #[arg(long, help_heading = HEADING, value_name = "ROWSxCOLUMNS", allow_hyphen_values = true)]
    board: Option<Board>,
    /// The lengths of up to 32 ships, such as 5,4,3,3,2
    #[arg(long, help_heading = HEADING, value_name = "LENGTHS", allow_hyphen_values = true)]
    fleet: Option<Ships>,
    /// How close ships may lie: any, corners or none
    #[arg(long, help_heading = HEADING, value_name = "RULE")]
    touching: Option<Touching>,
    /// What a shooter is told: hit, sunk, sunk-name or hit-name
    #[arg(long, help_heading = HEADING, value_name = "RULE")]
    answers: Option<Answers>,
    /// How players take turns: single, again-on-hit or salvo
    #[arg(long, help_heading = HEADING, value_name = "RULE")]
    turns: Option<Turns>,
}

impl RulesArgs {
    /// Whether any of the flags was given.
    pub(crate) fn are_given(&self) -> bool {
        let Self { rules, board, fleet, touching, answers, turns } = self;
        rules.is_some()
            || board.is_some()
            || fleet.is_some()
            || touching.is_some()
            || answers.is_some()
            || turns.is_some()
    }

    /// The rules that the flags give.
    pub(crate) fn resolve(&self) -> Result<Rules, Error> {
        self.added_to(Settings::default()).rules()
    }

    /// Some settings, and these.
    pub(crate) fn added_to(&self, settings: Settings) -> Settings {
        let Self { board, touching, answers, turns, .. } = *self;
        let (rules, fleet) = (self.rules.clone().map(RulesSource::Named), self.fleet.clone());
        Settings { rules, board, fleet, touching, answers, turns, ..settings }
    }
}
