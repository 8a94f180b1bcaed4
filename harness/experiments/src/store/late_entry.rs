//! Joins the pairings of some newcomers to those that a tournament already has.

use std::{
    collections::HashMap,
    fs, io,
    iter::Peekable,
    path::{Path, PathBuf},
};

use super::{Checkpoint, Folder, FolderWriter, Manifest, Start, Timing, checkpoint, rows};
use crate::{
    Error, Experiment, Results,
    execute::Digests,
    observe::{disqualification_rows, label_fields},
    tally::{Ledger, RowFile, Tally, probes},
};

/// A tournament's games in a folder, finished or not.
pub(crate) struct Part {
    pub(crate) path: PathBuf,
    pub(crate) experiment: Experiment,
    pub(crate) checkpoint: Checkpoint,
}

impl Part {
    pub(crate) fn read(path: &Path) -> Option<Self> {
        let experiment = Manifest::in_folder(path).ok()?.experiment;
        Some(Self {
            path: path.to_owned(),
            checkpoint: checkpoint::read(path, &experiment).ok()??,
            experiment,
        })
    }
}

/// Copies a result to a new folder, which appears only once it is whole.
pub(crate) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let draft = to.with_file_name(format!(".copy-{}", std::process::id()));
    fs::create_dir_all(&draft)?;
    for entry in fs::read_dir(from)? {
        let (name, path) = entry.map(|it| (it.file_name(), it.path()))?;
        if path.is_file() && name != super::files::LOCK {
            fs::copy(&path, draft.join(name))?;
        }
    }
    fs::rename(draft, to)
}

/// Where each pairing of the whole comes from: a part, and a position among its pairings.
type Sources = Vec<(usize, usize)>;

/// Writes the tournament that has had all these pairings from the start. Where both parts have one, the first counts.
///
/// If it is finished, it replaces the folder's result and its ledger is returned. Otherwise it waits to be resumed.
pub(crate) fn join(
    folder: &mut Folder,
    whole: &Experiment,
    parts: [&Part; 2],
    (digests, timing): (Digests, Timing),
) -> Result<Option<Ledger>, Error> {
    let named = |it: &Experiment| {
        let labels = it.labels();
        it.pairings().into_iter().map(move |both| both.map(|at| labels[at].clone()))
    };
    let known = [1, 0]
        .into_iter()
        .flat_map(|part| named(&parts[part].experiment).zip(0..).map(move |(names, at)| (names, (part, at))));
    let known: HashMap<_, _> = known.collect();
    let sources: Sources = named(whole).map(|names| known[&names]).collect();

    let mut writer = FolderWriter::open(folder, whole, (&Ledger::new(whole), digests), Start::AllAtOnce)?;
    let [mut ledger, mut other] = parts.map(|part| part.checkpoint.ledger.clone());
    for (tally, other) in ledger.tallies_mut().zip(other.tallies_mut()) {
        tally.duels = sources.iter().map(|&(part, at)| [&*tally, other][part].duels[at].clone()).collect();
        renew_probes(whole, tally);
    }
    for file in RowFile::of(whole) {
        let [new, old] = [0, 1].map(|part| keyed_rows(whole, parts[part], file, (&sources, part)));
        let mut both = [new?.peekable(), old?.peekable()];
        for tally in ledger.tallies_mut() {
            let is_first = file == RowFile::Faults && tally.games.contains(&0);
            let first = if is_first { disqualification_rows(whole) } else { String::new() };
            let rest = std::iter::from_fn(|| next_row(&mut both, tally.games.end));
            *tally.checksum_mut(file) =
                writer.append_lines(file, first.lines().map(|line| Ok(line.to_owned())).chain(rest))?;
        }
    }
    ledger.reconsider(whole);
    writer.timing = timing;
    if !ledger.is_finished(whole) {
        return writer.save(&ledger).map(|()| None);
    }
    writer.close(&ledger, &Results::new(whole, &ledger)).map(|()| Some(ledger))
}

/// A probe is a digest of all the pairings. Format 1 keeps no pairing's own part in it, and so loses its probes.
fn renew_probes(experiment: &Experiment, tally: &mut Tally) {
    tally.probes.clear();
    for duel in tally.duels.iter().filter(|_| experiment.keeps_evidence()) {
        let games = probes::within(experiment, tally.games.clone())
            .flatten()
            .map(|game| (game - tally.games.start) as usize);
        let winners: HashMap<_, _> = games.zip(duel.probe_winners.chars()).collect();
        probes::note(experiment, &tally.games, &mut tally.probes, |index| {
            u16::from(winners.get(&index) == Some(&'1'))
        });
    }
}

/// A row, after its game and its pairing's position in the whole.
type Keyed = Result<((u64, usize), String), Error>;

/// The rows of those of a part's pairings that the whole takes from it, in order.
fn keyed_rows(
    whole: &Experiment,
    part: &Part,
    file: RowFile,
    (sources, number): (&Sources, usize),
) -> Result<impl Iterator<Item = Keyed> + use<>, Error> {
    let labels = label_fields(whole);
    let taken =
        whole.pairings().into_iter().zip(sources).enumerate().filter(|(_, (_, source))| source.0 == number);
    // Every row starts with its two players, in either order, and its game.
    let starts: HashMap<_, _> = taken
        .flat_map(|(at, ([one, other], _))| {
            [[one, other], [other, one]].map(|both| (format!("{},{},", labels[both[0]], labels[both[1]]), at))
        })
        .collect();
    let key = move |line: &str| {
        let (pairing, rest) = line
            .match_indices(',')
            .find_map(|(end, _)| Some((*starts.get(&line[..=end])?, &line[end + 1..])))?;
        Some((rest.split(',').next()?.parse().ok()?, pairing))
    };
    let lines =
        rows::lines(&part.path, file, file.header(&part.experiment), part.checkpoint.ledger.checksum(file))?;
    Ok(lines.filter_map(move |line| line.map(|line| Some((key(&line)?, line))).transpose()))
}

/// The earlier of two parts' next rows, if it is of a game before `end`.
fn next_row(
    both: &mut [Peekable<impl Iterator<Item = Keyed>>; 2],
    end: u64,
) -> Option<Result<String, Error>> {
    let key = |row: &Keyed| row.as_ref().map_or((0, 0), |(key, _)| *key);
    let heads = both.iter_mut().filter_map(|rows| Some((key(rows.peek()?), rows)));
    let (_, rows) = heads.filter(|((game, _), _)| *game < end).min_by_key(|(key, _)| *key)?;
    Some(rows.next()?.map(|(_, line)| line))
}
