use gunnery_engine::{Answers, Board, Rules, Touching, Turns, Wrecks};
use gunnery_experiments::{Blocked, Error, RulesSource, SalvoSize, Settings, Ships};

const HEADING: &str = "Rules";

#[derive(clap::Args, Default, PartialEq)]
pub(crate) struct RulesArgs {
    /// A preset (see `list`) or a TOML file; the flags below override its fields [default: classic]
    #[arg(long, help_heading = HEADING, value_name = "PRESET|FILE", value_hint = clap::ValueHint::FilePath)]
    rules: Option<String>,
    /// The size of the board, up to 26x26
    #[arg(long, help_heading = HEADING, value_name = "ROWSxCOLUMNS", allow_hyphen_values = true)]
    board: Option<Board>,
    /// Up to 32 ships, each a length, a rectangle or a drawing with H for a head: 5,4,3,3,2 or 3x2,X./XX,.H./XXX
    #[arg(long, help_heading = HEADING, value_name = "SHIPS", allow_hyphen_values = true)]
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
    /// Let ships be mirrored, and not only turned
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true, help_heading = HEADING)]
    flips: Option<bool>,
    /// Cells that hold no ship and cannot be fired at: A1,C3-C5, a rectangle such as E5-F6, or none
    #[arg(long, help_heading = HEADING, value_name = "CELLS")]
    blocked: Option<Blocked>,
    /// Whether a sunk ship's cells are told: hidden or shown
    #[arg(long, help_heading = HEADING, value_name = "RULE")]
    wrecks: Option<Wrecks>,
    /// Under salvo turns, the shots in every volley, or afloat for one for each ship afloat
    #[arg(long, help_heading = HEADING, value_name = "N", allow_negative_numbers = true)]
    salvo_size: Option<SalvoSize>,
    /// Let the second mover finish the round, so that a duel can be drawn
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true, help_heading = HEADING)]
    equal_turns: Option<bool>,
}

impl RulesArgs {
    /// Whether any of the flags was given.
    pub(crate) fn are_given(&self) -> bool {
        *self != Self::default()
    }

    /// The rules that the flags give.
    pub(crate) fn resolve(&self) -> Result<Rules, Error> {
        self.added_to(Settings::default()).rules()
    }

    /// Some settings, and these.
    pub(crate) fn added_to(&self, settings: Settings) -> Settings {
        let Self { board, touching, answers, turns, flips, wrecks, salvo_size, equal_turns, .. } = *self;
        let (rules, fleet) = (self.rules.clone().map(RulesSource::Named), self.fleet.clone());
        let blocked = self.blocked.clone();
        Settings {
            rules,
            board,
            fleet,
            touching,
            answers,
            turns,
            flips,
            blocked,
            wrecks,
            salvo_size,
            equal_turns,
            ..settings
        }
    }
}
