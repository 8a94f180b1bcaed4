//! A tournament of format 1 has no `faults.csv`, and its `games.csv` lacks the two columns of shots.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, BufWriter, Write},
    path::Path,
};

use crate::{
    Error, Ledger, RowFile,
    store::{Stored, files, rows::locate},
    tally::Checksum,
};

const OLD_HEADER: &str = "player,opponent,game,first_mover,winner,forfeited";
/// What the new columns add to a row.
const BLANKS: &str = ",,";

/// Whether its rows are those of such a tournament.
pub(in crate::store) fn lacks_records(stored: &Stored) -> bool {
    stored.log.as_ref().map_or(stored.format, |log| log.format) == 1
        && stored.study.experiment.is_tournament()
}

/// Makes a copy of the rows with today's columns, and gives the ledger their checksums.
///
/// Rows that are missing or were changed are left as they are, for whoever needs them to refuse.
pub(in crate::store) fn rows(stored: &mut Stored) -> Result<(), Error> {
    let experiment = &stored.study.experiment;
    if !lacks_records(stored) || RowFile::of(experiment).next().is_none() {
        return Ok(());
    }
    let cannot_write = |error| files::cannot_write(&std::env::temp_dir(), error);
    let (copy, mut ledger) = (tempfile::tempdir().map_err(cannot_write)?, stored.ledger().cloned());
    for file in RowFile::of(experiment) {
        let (path, header) = (copy.path().join(file.name()), file.header(experiment));
        fs::write(&path, header).map_err(cannot_write)?;
        if file == RowFile::Games {
            let Ok(old) = File::open(locate(&stored.path, file)) else { return Ok(()) };
            if !widen(old, &path, header, ledger.as_mut()).map_err(cannot_write)? {
                return Ok(());
            }
        }
    }
    for (only, ledger) in stored.log.iter_mut().flat_map(|log| &mut log.trials).zip(ledger) {
        only.ledger = ledger;
    }
    stored.migrated_rows = Some(copy);
    Ok(())
}

/// Adds the old rows to a file that has today's header. Returns whether they are those that the ledger counts.
fn widen(old: File, path: &Path, header: &str, ledger: Option<&mut Ledger>) -> io::Result<bool> {
    let mut lines = BufReader::new(old).lines().map_while(Result::ok);
    let mut copy = BufWriter::new(File::options().append(true).open(path)?);
    // An upgrade that was killed may have widened the file already.
    let mut is_intact = lines.next().is_some_and(|first| first == OLD_HEADER || first == header.trim_end());
    let mut rows = lines.map(|line| line.strip_suffix(BLANKS).map_or(line.clone(), String::from));
    for tally in ledger.into_iter().flat_map(Ledger::tallies_mut) {
        let (mut narrow, mut wide) = (crc32fast::Hasher::new(), crc32fast::Hasher::new());
        let (count, mut bytes) = ((tally.games.end - tally.games.start) * tally.duels.len() as u64, 0);
        for row in rows.by_ref().take(count as usize) {
            let widened = format!("{row}{BLANKS}\n");
            narrow.update(format!("{row}\n").as_bytes());
            wide.update(widened.as_bytes());
            bytes += row.len() as u64 + 1;
            copy.write_all(widened.as_bytes())?;
        }
        is_intact &= tally.checksum(RowFile::Games) == Checksum { bytes, crc32: narrow.finalize() };
        *tally.checksum_mut(RowFile::Games) =
            Checksum { bytes: bytes + count * BLANKS.len() as u64, crc32: wide.finalize() };
    }
    rows.try_for_each(|row| writeln!(copy, "{row}{BLANKS}"))?;
    copy.flush().map(|()| is_intact)
}
