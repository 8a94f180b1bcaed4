//! Why each player of a tournament forfeited games.

use gunnery_experiments::{Results, Snapshot, Standing};

use super::section::Section;
use crate::output::{Table, Value, row};

/// Each cause, and how its messages start. A folder stores only the message.
const CAUSES: [(&str, &[&str]); 6] = [
    ("Crash", &["exited with ", "crashed with ", "closed its ", "could not be started", "panicked"]),
    ("Time limit", &["did not reply ", "did not finish "]),
    ("Broken protocol", &["replied ", "flooded ", "wrote ", "stopped reading ", "does not offer "]),
    ("Illegal shot", &["fired ", "called "]),
    ("Illegal fleet", &["placed an illegal fleet"]),
    ("Other", &[""]),
];

fn cause(message: &str) -> Option<&'static str> {
    let fits = |starts: &[&str]| starts.iter().any(|start| message.starts_with(start));
    CAUSES.iter().find(|(_, starts)| fits(starts)).map(|&(name, _)| name)
}

pub(super) fn add(snapshot: &Snapshot, results: &Results, section: &mut Section) {
    let Some(messages) = &snapshot.fault_messages else {
        return section
            .note("The causes of faults are not shown: faults.csv cannot be read, or was changed.");
    };
    let mut table = Table::new(["Player", "Cause", "Games", "Commonest message"]);
    for Standing { player, faults, .. } in results.standings() {
        let own = messages.get(player).cloned().unwrap_or_default();
        for (name, _) in CAUSES {
            let alike = own.iter().filter(|(message, _)| cause(message) == Some(name));
            if let Some((commonest, _)) = alike.clone().max_by_key(|&(_, games)| games) {
                table.push(row![player, name, alike.map(|(_, games)| games).sum::<u64>(), commonest]);
            }
        }
        if let unknown @ 1.. = faults.saturating_sub(own.values().sum()) {
            table.push(row![player, "Not recorded", unknown, Value::EMPTY]);
        }
    }
    for (player, reason) in results.disqualified() {
        table.push(row![player, "Disqualified", Value::EMPTY, reason]);
    }
    if table.lines().nth(1).is_some() {
        section.table("Faults by cause", &table);
    }
}
