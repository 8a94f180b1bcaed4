//! Joins the pairings of some newcomers to those that a tournament already has.

use std::{
    collections::HashMap,
    fs, io,
    iter::Peekable,
    path::{Path, PathBuf},
};

use super::{Folder, Keeper, Start, Stored, Timing, Writer, files};
use crate::{
    Error, Experiment, Study, StudyResults,
    execute::Digests,
    observe::{disqualification_rows, label_fields},
    studies::Played,
    tally::{Ledger, RowFile, Tally, probes},
};

/// The folder, inside a tournament's, in which its newcomers' pairings are played.
pub(crate) fn newcomers_place(folder: &Folder) -> PathBuf {
    folder.path().join(files::NEWCOMERS)
}

/// Gives up whatever is there.
pub(crate) fn discard_newcomers(folder: &Folder) -> Result<(), Error> {
    let place = newcomers_place(folder);
    files::remove_folder(&place).map_err(|error| files::cannot_write(&place, error))
}

/// Copies a result to a new folder, which appears only once it is whole.
pub(crate) fn copy(from: &Path, to: &Path) -> Result<(), Error> {
    let draft = to.with_file_name(format!(".copy-{}", std::process::id()));
    let copy = || -> io::Result<()> {
        fs::create_dir_all(&draft)?;
        for entry in fs::read_dir(from)? {
            let (name, path) = entry.map(|it| (it.file_name(), it.path()))?;
            if path.is_file() && name != files::LOCK {
                fs::copy(&path, draft.join(name))?;
            }
        }
        files::rename(&draft, to)
    };
    copy().map_err(|error| files::cannot_write(to, error))
}

/// Where each pairing of the whole comes from: a part, and a position among its pairings.
type Sources = Vec<(usize, usize)>;

/// Writes the tournament that has had the newcomers' pairings from the start. Where the old one has them too, they go.
///
/// If it is finished, it replaces the folder's result. Otherwise it waits, as its successor, to be resumed.
pub(crate) fn join(
    folder: &mut Folder,
    study @ Study { experiment: whole, .. }: &Study,
    (old, replaced): (&Stored, &[String]),
    digests: Digests,
) -> Result<Option<StudyResults>, Error> {
    let new = Stored::read_finished(&newcomers_place(folder))?;
    let parts = [&new, old];
    let sources = sources(whole, parts);
    let mut ledger = joined_ledger(whole, parts, &sources);
    let mut writer = Writer::open(folder, study, digests, Start::AllAtOnce)?;
    for file in RowFile::of(whole) {
        let [new, old] = [0, 1].map(|part| keyed_rows(whole, parts[part], file, (&sources, part)));
        let mut both = [new?.peekable(), old?.peekable()];
        for tally in ledger.tallies_mut() {
            let is_first = file == RowFile::Faults && tally.games.contains(&0);
            let first = if is_first { disqualification_rows(whole) } else { String::new() };
            let rest = std::iter::from_fn(|| next_row(&mut both, tally.games.end));
            *tally.checksum_mut(file) =
                writer.add_lines(file, first.lines().map(|line| Ok(line.to_owned())).chain(rest))?;
        }
    }
    let mut timing = Timing::read(&old.path);
    replaced.iter().for_each(|label| timing.forget(label));
    let timing = timing.plus(&Timing::read(&new.path));
    let trials = [Played { trial: study.fixed_trials()?.remove(0), ledger }];
    let results = trials[0].is_finished().then(|| StudyResults::new(study, &trials, true)).transpose()?;
    match &results {
        Some(results) => writer.close(&trials, results, &timing)?,
        None => writer.save(&[trials[0].parts()], &timing)?,
    }
    discard_newcomers(folder).map(|()| results)
}

/// Where both parts have a pairing, the first counts.
fn sources(whole: &Experiment, parts: [&Stored; 2]) -> Sources {
    let named = |it: &Experiment| {
        let labels = it.labels();
        it.pairings().into_iter().map(move |both| both.map(|at| labels[at].clone()))
    };
    let of_part = |part: usize| {
        named(&parts[part].study.experiment).zip(0..).map(move |(names, at)| (names, (part, at)))
    };
    let known: HashMap<_, _> = of_part(1).chain(of_part(0)).collect();
    named(whole).map(|names| known[&names]).collect()
}

/// The tallies of all the pairings, with the checksums of their rows still to come.
fn joined_ledger(whole: &Experiment, parts: [&Stored; 2], sources: &Sources) -> Ledger {
    let [new, old] = parts.map(|part| part.ledger().expect("both parts have games"));
    let mut ledger = new.clone();
    for (tally, other) in ledger.tallies_mut().zip(old.tallies()) {
        tally.duels = sources.iter().map(|&(part, at)| [&*tally, other][part].duels[at].clone()).collect();
        renew_probes(whole, tally);
    }
    ledger.inherits_stop = old.inherits_stop;
    ledger.reconsider(whole);
    ledger
}

/// A probe is a digest of all the pairings, so there are none if a pairing lacks its own part in them.
fn renew_probes(experiment: &Experiment, tally: &mut Tally) {
    tally.probes.clear();
    if tally.lacks_records() {
        return;
    }
    for duel in &tally.duels {
        let games = probes::within(experiment, tally.games.clone())
            .flatten()
            .map(|game| (game - tally.games.start) as usize);
        let winners: HashMap<_, _> = games.zip(duel.probe_winners.chars()).collect();
        probes::note(experiment, &tally.games, &mut tally.probes, |index| {
            winners.get(&index).and_then(|digit| digit.to_digit(10)).unwrap_or_default() as u16
        });
    }
}

/// A row, after its game and its pairing's position in the whole.
type Keyed = Result<((u64, usize), String), Error>;

/// The rows of those of a part's pairings that the whole takes from it, in order.
fn keyed_rows(
    whole: &Experiment,
    part: &Stored,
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
    let lines = part.rows(file).lines()?;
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
