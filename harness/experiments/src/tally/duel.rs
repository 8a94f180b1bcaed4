use gunnery_engine::Rules;
use serde::{Deserialize, Serialize};

use super::{add_each, corrections::CorrectionTally, is_default};
use crate::{
    arena::{Duel, StandardErrors, Transcript},
    stats::Wins,
};

/// One pairing's duels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DuelTally {
    pub(crate) wins: Wins,
    pub(crate) first_mover_wins: u64,
    pub(crate) faults: [u64; 2],
    pub(crate) estimated: [u64; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) corrections: [CorrectionTally; 2],
    /// The side that won each game of the probes, as a digit, with 2 for a draw.
    /// From these a tournament's probes can be made anew.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) probe_winners: String,
    /// Game 0, and the first game that was forfeited.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) transcripts: Vec<Transcript>,
    #[serde(default, skip_serializing_if = "StandardErrors::is_empty")]
    pub(crate) standard_errors: StandardErrors,
    /// Absent unless they were counted in every duel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shots: Option<DuelShots>,
    /// Whether some duels came with no transcript, probe, cause of a fault, or shots in their row.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) lacks_records: bool,
}

/// The shots of the duels that nobody forfeited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DuelShots {
    /// Those that each side fired.
    pub(crate) fired: [u64; 2],
    /// Those that it fired in the duels that it won.
    pub(crate) fired_in_wins: [u64; 2],
}

impl DuelShots {
    pub(crate) fn add(&mut self, duels: &[Duel]) {
        for side in [0, 1] {
            let (mut fired, mut fired_in_wins) = (0, 0);
            for duel in duels {
                // Who wins is a toss-up, so a branch on it would be slow.
                let shots = u64::from(duel.shots[side]) * u64::from(!duel.forfeited);
                fired += shots;
                fired_in_wins += shots * u64::from(duel.won[side]);
            }
            self.fired[side] += fired;
            self.fired_in_wins[side] += fired_in_wins;
        }
    }
}

impl DuelTally {
    /// Whether so many duels under these rules could have given it.
    pub(super) fn fits(&self, games: u64, rules: &Rules) -> bool {
        let mut shots = self.shots.iter().flat_map(|shots| [shots.fired, shots.fired_in_wins]).flatten();
        self.wins.fits(games, rules.equal_turns())
            && self
                .faults
                .iter()
                .chain(&self.estimated)
                .chain([&self.first_mover_wins])
                .all(|&it| it <= games)
            && self.corrections.iter().all(|it| it.fits(games))
            && shots.all(|shots| shots <= games * rules.open_cells() as u64)
    }

    /// Adds the games that come next.
    pub(super) fn append(&mut self, next: &Self) {
        self.wins.merge(&next.wins);
        self.first_mover_wins += next.first_mover_wins;
        add_each(&mut self.faults, &next.faults);
        add_each(&mut self.estimated, &next.estimated);
        self.corrections.iter_mut().zip(next.corrections).for_each(|(own, next)| own.add(next.total()));
        self.probe_winners += &next.probe_winners;
        self.add_transcripts(&next.transcripts);
        self.standard_errors.append(&next.standard_errors);
        self.lacks_records |= next.lacks_records;
        self.shots = self.shots.zip(next.shots).map(|(mut own, more)| {
            add_each(&mut own.fired, &more.fired);
            add_each(&mut own.fired_in_wins, &more.fired_in_wins);
            own
        });
    }

    /// Takes over the gaps in another tally of the same duels.
    pub(super) fn copy_gaps(&mut self, other: &Self) {
        self.shots = other.shots.and(self.shots);
        if other.lacks_records {
            self.lacks_records = true;
            self.probe_winners.clone_from(&other.probe_winners);
            self.transcripts.clone_from(&other.transcripts);
        }
    }

    /// Keeps those of the next games' transcripts that are still wanted.
    pub(crate) fn add_transcripts(&mut self, next: &[Transcript]) {
        for transcript in next {
            if self.transcripts.iter().all(|kept| kept.fault.is_none()) {
                self.transcripts.push(transcript.clone());
            }
        }
    }
}
