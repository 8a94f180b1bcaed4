use gunnery_engine::{Answers, Board, Rules, Touching, Turns};

use crate::{
    Error,
    input::{Ships, load_rules, relabel},
};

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
        self.resolve_over(Rules::classic())
    }

    /// The rules that the flags give, starting from `base` when there is no `--rules`.
    pub(crate) fn resolve_over(&self, base: Rules) -> Result<Rules, Error> {
        let base = self.rules.as_deref().map_or(Ok(base), load_rules)?;
        let mut builder = base
            .to_builder()
            .board(self.board.unwrap_or(base.board()))
            .touching(self.touching.unwrap_or(base.touching()))
            .answers(self.answers.unwrap_or(base.answers()))
            .turns(self.turns.unwrap_or(base.turns()));
        if let Some(ships) = &self.fleet {
            builder = builder.ships(ships.iter());
        }
        let rules = builder.build().map_err(Error::input)?;
        Ok(if rules == base { rules } else { relabel(&base, &rules) })
    }
}
