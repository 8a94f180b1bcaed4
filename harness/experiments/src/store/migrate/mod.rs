//! The door for folders of formats 1 and 2, which turns what they hold into today's values. Nothing writes them.
//!
//! | Format | Beside the next one, it |
//! |---|---|
//! | 1 | Has no digests of players, shots by fleet, stored duels, `faults.csv`, `timing.csv` or shots in a duel's row |
//! | 2 | Has one log for runs and another for studies, lists neither its files nor a search's choices, counts no shots of duels, always deals shared fleets in a file's order, and plays every hand-over |

mod log;
mod revisions;
mod rows;

use std::{fs, path::Path};

use gunnery_strategies::Order;
pub(super) use log::{ledger, log};
pub(super) use revisions::excuse;
pub(super) use rows::{lacks_records, rows};

use super::{
    FORMAT, Manifest, Stored,
    files::{CHECKPOINT, FLEETS, MANIFEST, TIMING},
    own_files,
    rows::locate,
};
use crate::{Command, Dealing, Error, RowFile};

/// Built-in players whose names a bot of those formats may have.
const LATER_NAMES: [&str; 3] = ["like", "people", "robust"];

/// Whether writing to a folder must upgrade it.
pub(super) fn is_needed(stored: &Stored) -> bool {
    stored.format < FORMAT
}

/// States what older settings left unsaid, since there was only one way.
pub(super) fn settings(Manifest { stamp, settings, recorded, .. }: &mut Manifest, command: Option<Command>) {
    if stamp.format.is_some_and(|format| format < FORMAT) {
        settings.order.get_or_insert(Order::File);
        settings.dealing =
            settings.dealing.or((command == Some(Command::Tournament)).then_some(Dealing::Shared));
        recorded.trusts_handovers = Some(true);
        let is_taken = |name: &&String| LATER_NAMES.iter().any(|later| later.eq_ignore_ascii_case(name));
        let taken: Vec<_> =
            settings.bots.iter().flat_map(|bots| bots.0.keys()).filter(is_taken).cloned().collect();
        recorded.shadowed = Some(taken).filter(|names| !names.is_empty());
    }
}

/// The files that an older folder's settings account for, and whether its study came to an end.
pub(super) fn listing(folder: &Path) -> (Vec<String>, bool) {
    let names = || {
        let manifest = Manifest::at(&folder.join(MANIFEST)).ok()?;
        let (is_first, has_fleets_file) = (manifest.stamp.format == Some(1), manifest.fleets_file.is_some());
        let mut names = own_files::names(&manifest.study(&folder.join(MANIFEST)).ok()?);
        names.retain(|name| {
            if name == FLEETS {
                has_fleets_file
            } else {
                !(is_first && [TIMING, RowFile::Faults.name()].contains(&&**name))
            }
        });
        Some(names)
    };
    // Settings cannot be read without their fleets, and a kill may have come between the two.
    let awaits_fleets = || {
        !folder.join(FLEETS).exists()
            && fs::read_to_string(folder.join(MANIFEST)).is_ok_and(|text| text.contains("\nfleets_file ="))
    };
    let least =
        || awaits_fleets().then_some(FLEETS).into_iter().chain([CHECKPOINT]).map(String::from).collect();
    // Its files show an end that a log which was cut short, or settings whose games were raised, do not.
    let has_ended =
        |stored: Stored| stored.is_finished || own_files::has_its_tables(folder) || has_final_rows(&stored);
    (names().unwrap_or_else(least), Stored::read(folder).map_or(true, has_ended))
}

/// Whether the rows that its log counts have their final name.
fn has_final_rows(stored: &Stored) -> bool {
    let is_final = |file: RowFile| locate(&stored.path, file) == stored.path.join(file.name());
    let is_played = |file: &RowFile| *file != RowFile::Faults;
    let mut files = RowFile::of(&stored.study.experiment).filter(is_played);
    stored.has_games() && files.any(is_final) && stored.check_rows().is_ok()
}

/// Where an older sequential test stopped, if only the tables are left to say so.
pub(super) fn stop_in_tables(stored: &Stored) -> Result<Option<u64>, Error> {
    let experiment = &stored.study.experiment;
    if !(is_needed(stored) && stored.log.is_none() && experiment.margin().is_some()) {
        return Ok(None);
    }
    let path = stored.path.join(if experiment.is_tournament() { "pairings.csv" } else { "summary.csv" });
    let games = || {
        let mut table = csv::Reader::from_path(&path).ok()?;
        let column = table.headers().ok()?.iter().position(|name| name == "games")?;
        table.records().next()?.ok()?.get(column)?.parse().ok()
    };
    let is_stop = |&games: &u64| {
        games == experiment.games || (1..experiment.games).contains(&games) && experiment.looks_at(games)
    };
    let no_stop =
        || Error::failed(format!("{path:?} does not give a number of games at which the test looks"));
    games().filter(is_stop).map(Some).ok_or_else(no_stop)
}
