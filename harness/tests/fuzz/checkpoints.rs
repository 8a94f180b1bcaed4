//! `checkpoint.jsonl`, as the commands that open a result folder read it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use gunnery::{Error, SavedStudy};
use tempfile::TempDir;

use crate::fuzzer::fuzz;

const LOG: &str = "checkpoint.jsonl";
const SHAPES: &str = "--board 5x5 --fleet HX/X.,X.X,2 --blocked C3 --wrecks shown";
const COMMANDS: [&str; 7] = [
    "run density --games 20 --match-length 3 --per-game --per-shot",
    "compare parity density --games 40 --until-decided --turns salvo --salvo-size 2",
    "analyse parity --games 4",
    "tournament random parity density --games 12 --equal-turns",
    "sweep density --vary flips=true,false --games 10",
    "exploit parity --games 1000",
    "compare parity density --games 40 --shard 1/2",
];
/// Folders that earlier versions wrote.
const FIXTURES: [&str; 5] =
    ["format-1/tournament", "format-2/analysis", "format-2/contest", "format-2/exploit", "format-3/tune"];
const WORDS: &[&str] =
    &["null", "[]", "{}", "true", "false", "\"\"", "0,", ",0", "[0,0]", "A1", "Z9", "/B2", "=sunk", "@"];

/// Gives each line the checksum of what it now holds, since the reader would otherwise stop at that.
fn with_checksums(log: &str) -> String {
    let lines: Vec<_> = log.split('\n').collect();
    let mend = |index: usize| {
        let (before, after) = lines[index].split_once("\"crc32\":")?;
        let after = after.trim_start_matches(|c: char| c.is_ascii_digit());
        // The header of an older run has the checksum of the line below it.
        let json = match (index, lines[0].contains("crc32")) {
            (0, _) => lines.get(1)?,
            (_, true) => return None,
            (_, false) => after.split_once(':')?.1.strip_suffix('}')?,
        };
        Some(format!("{before}\"crc32\":{}{after}", crc32fast::hash(json.as_bytes())))
    };
    (0..lines.len())
        .map(|index| mend(index).unwrap_or_else(|| lines[index].to_owned()))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Opens a folder, and draws from it what the tables and the report show.
fn open(folder: &Path) -> Result<usize, Error> {
    let saved = SavedStudy::open_part(folder)?;
    let (results, rules) = (saved.results(), &saved.study().experiment.rules);
    let tables = results.tables().into_iter().map(|(_, table)| table.csv());
    let caveats = results.caveats().into_iter().map(|caveat| caveat.to_string());
    let transcripts = results.single().into_iter().flat_map(|single| single.transcripts().flatten());
    let duels = transcripts.filter_map(|it| Some(format!("{:?}", it.record(rules)?.winner())));
    Ok(tables.chain(caveats).chain(results.conclusion()).chain(duels).count())
}

fn folders(scratch: &Path) -> Vec<PathBuf> {
    let played = COMMANDS.iter().enumerate().map(|(number, command)| {
        let (folder, mut program) =
            (scratch.join(number.to_string()), Command::new(env!("CARGO_BIN_EXE_gunnery")));
        let ran = program.args(format!("{command} {SHAPES} --out").split(' ')).arg(&folder).output().unwrap();
        assert!(ran.status.success(), "{command}: {}", String::from_utf8_lossy(&ran.stderr));
        folder
    });
    let copied = FIXTURES.iter().map(|name| {
        let (fixture, folder) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name), scratch.join(name));
        fs::create_dir_all(&folder).unwrap();
        for file in fs::read_dir(fixture).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.join(file.file_name())).unwrap();
        }
        folder
    });
    played.chain(copied).collect()
}

#[test]
fn checkpoints() {
    let scratch = TempDir::new().unwrap();
    let with_log = |folder: PathBuf| (folder.clone(), fs::read_to_string(folder.join(LOG)).unwrap());
    fuzz(folders(scratch.path()).into_iter().map(with_log).collect(), WORDS, 500, |folder, log| {
        fs::write(folder.join(LOG), with_checksums(log)).unwrap();
        open(folder).inspect(|&parts| assert!(parts > 0)).is_ok()
    });
}

#[test]
fn sums_that_no_games_could_give_are_refused() {
    let scratch = TempDir::new().unwrap();
    let folders = folders(scratch.path());
    for (folder, key, number) in [
        (0, "shots\":[", u64::MAX),
        (0, "squared_sizes\":\"", u64::MAX),
        (0, "bytes\":", u64::MAX),
        (2, "ruled_out\":", u64::MAX),
        (3, "units\":{\"units\":", 13),
        (3, "first_mover_wins\":", 13),
    ] {
        let (folder, path) = (&folders[folder], folders[folder].join(LOG));
        let log = fs::read_to_string(&path).unwrap();
        let (before, after) = log.split_once(key).unwrap();
        let after = after.trim_start_matches(|c: char| c.is_ascii_digit());
        fs::write(&path, with_checksums(&format!("{before}{key}{number}{after}"))).unwrap();
        assert!(open(folder).is_err_and(|error| error.to_string().contains("does not belong")), "{key}");
        fs::write(&path, log).unwrap();
    }
}
