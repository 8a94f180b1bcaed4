use gunnery_engine::{Cell, Fault, Fleet, Game, History, Rules};
use serde::{Deserialize, Serialize};

use super::{PlayerFault, Record, Step};

/// A duel as it was played, from which it can be shown with no player running. The first mover comes first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    /// Its number in its pairing.
    pub game: u64,
    /// The side of the pairing that moved first.
    pub first_mover: u8,
    /// The fleet that each fired at, and its shots.
    targets: [String; 2],
    shots: [String; 2],
    /// Who lost it by a fault, and what that was.
    pub(crate) fault: Option<(String, String)>,
}

impl Transcript {
    pub(super) fn new(
        game: u64,
        first_mover: u8,
        attacks: [(&Fleet, &History); 2],
        fault: Option<(String, String)>,
    ) -> Self {
        let cells = |history: &History| history.shots().iter().map(|shot| shot.cell().to_string()).collect();
        Self {
            game,
            first_mover,
            targets: attacks.map(|it| it.0.to_string()),
            shots: attacks.map(|it| cells(it.1)),
            fault,
        }
    }

    /// The player that lost it by a fault.
    pub fn offender(&self) -> Option<&str> {
        self.fault.as_ref().map(|(culprit, _)| culprit.as_str())
    }

    /// Has the shots refereed again. `None` if they are not those of a game under these rules.
    pub fn record(&self, rules: &Rules) -> Option<Record> {
        let targets =
            [Fleet::parse(&self.targets[0], rules).ok()?, Fleet::parse(&self.targets[1], rules).ok()?];
        let mut cells = [Vec::new(), Vec::new()];
        self.shots
            .iter()
            .zip(&mut cells)
            .try_for_each(|(shots, cells)| Cell::parse_list(shots, cells))
            .ok()?;
        let (mut duel, mut steps) = (Game::duel(rules, [&targets[1], &targets[0]], 0), Vec::new());
        while !duel.is_over() {
            let (player, history) = (duel.mover(), duel.history(duel.mover()));
            let Some(volley) = cells[player][history.shots().len()..].get(..duel.shots_due()) else { break };
            steps.push(Step { player, volley: history.volleys().len(), scores: None });
            duel.fire(volley).ok()?;
        }
        let fault = self.fault.as_ref().map(|(culprit, what)| {
            PlayerFault::in_game(culprit, self.game, &[], Fault::Failed(what.clone()))
        });
        Some(Record {
            targets: targets.into(),
            histories: [0, 1].map(|player| duel.history(player).clone()).into(),
            steps,
            fault,
        })
    }
}
