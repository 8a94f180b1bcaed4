//! Files of played games: `shots.csv`, the JSON of `replay`, or a game on each line.
//!
//! Each form is turned into the text of `--shots`, so that one reader checks them all against the rules.

mod json;
mod rows;

use std::path::Path;

use gunnery_engine::Rules;

use super::text::{read_text, shown, tidy};
use crate::{Error, MANIFEST, RowFile, message::switch, store::Stored};

const MOST_BYTES: u64 = 256 << 20;

/// One player's shots in one game, not yet checked.
pub(crate) struct Written {
    pub(crate) player: String,
    pub(crate) game: u64,
    pub(crate) shots: String,
    /// Where it stands, for an error.
    pub(crate) origin: String,
}

impl Written {
    /// The player of a game that names none.
    pub(crate) const ANYONE: &str = "player";
}

/// The games of a file, or of a result folder's `shots.csv`, and their rules. Those are the file's own if it has any.
pub(crate) fn read_games(path: &Path, given: Option<&Rules>) -> Result<(Rules, Vec<Written>), Error> {
    let shots_file = RowFile::Shots.name();
    let file = if path.is_dir() { path.join(shots_file) } else { path.to_owned() };
    if path.is_dir() && !file.exists() {
        return Err(bad_input!(
            "{path:?} has no {shots_file}: a finished run keeps one with ",
            switch("per_shot")
        ));
    }
    let text = read_text(&file, "file of games", MOST_BYTES)?;
    let (text, blame) = (tidy(&text), |cause: String| Error::input(format!("{}: {cause}", shown(&file))));
    let (rules, mut games) = if text.trim_start().starts_with(['{', '[']) {
        let (own, games) = json::read(&text).map_err(blame)?;
        (agreed(own, given, &file)?, games)
    } else if rows::has_header(&text) {
        let folder =
            file.parent().filter(|folder| file.ends_with(shots_file) && folder.join(MANIFEST).exists());
        let own = folder.map(Stored::study_in).transpose()?.map(|study| study.experiment.rules);
        let rules = agreed(own, given, &file)?;
        let games = rows::read(&text, &rules).map_err(blame)?;
        (rules, games)
    } else {
        (agreed(None, given, &file)?, read_lines(&text))
    };
    games.iter_mut().for_each(|game| game.origin = format!("{}, {}", shown(&file), game.origin));
    if games.is_empty() { Err(blame("it holds no game".to_owned())) } else { Ok((rules, games)) }
}

fn agreed(own: Option<Rules>, given: Option<&Rules>, file: &Path) -> Result<Rules, Error> {
    match (own, given) {
        (Some(own), Some(given)) if given.to_builder().name(own.name()).build().as_ref() != Ok(&own) => {
            let (own, given) = (own.name(), given.name());
            Err(bad_input!(
                "{file:?} was played under the rules {own:?}, and not {given:?}: give no rules, and its own are used"
            ))
        }
        (own, given) => Ok(own.or(given.cloned()).unwrap_or_else(Rules::classic)),
    }
}

/// A line may begin with its player's name and a colon.
fn read_lines(text: &str) -> Vec<Written> {
    // A spreadsheet quotes a cell that holds commas, and fills short rows with separators.
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | ',' | ';');
    let lines = (1..).zip(text.lines().map(|line| line.trim_matches(is_padding)));
    let lines =
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#') && !line.starts_with("sep="));
    let written = |(game, (number, line)): (u64, (usize, &str))| {
        let named = line.split_once(':').filter(|(name, _)| !name.contains('='));
        let (player, shots) = named.unwrap_or((Written::ANYONE, line));
        Written {
            player: player.trim().to_owned(),
            game,
            shots: shots.to_owned(),
            origin: format!("line {number}"),
        }
    };
    (0..).zip(lines).map(written).collect()
}

/// A shot in the notation of `--shots`.
fn spell_shot(cell: &str, is_hit: bool, ship: Option<&str>) -> String {
    format!("{cell}={}{}", if is_hit { "hit" } else { "miss" }, with_mark(':', ship))
}

/// A sinking, to follow the shots of its volley.
fn spell_sinking(ship: Option<&str>, wreck: Option<&str>) -> String {
    format!("sunk{}{}", with_mark(':', ship), with_mark('@', wreck))
}

fn with_mark(mark: char, text: Option<&str>) -> String {
    text.filter(|text| !text.is_empty()).map(|text| format!("{mark}{text}")).unwrap_or_default()
}
