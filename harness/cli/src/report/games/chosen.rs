//! The game that a reader asks for, as each strategy or pairing played it.

use gunnery_experiments::{Error, Plan, Replays};
use gunnery_strategies::Registry;

use super::{Game, Samples, duels::MOST_PAIRINGS, ending};
use crate::output::printable;

/// One game of all who have the named players among them. `plan` is for those whose game was not stored.
///
/// Those who cannot play it are left out with the reason, unless none can.
pub(crate) fn chosen(
    replays: &Replays,
    number: u64,
    names: &[String],
    registry: &Registry,
    plan: impl Fn(&[usize]) -> Result<Plan, Error>,
) -> Result<Samples, Error> {
    let (experiment, choices) = (replays.experiment(), replays.choices(names, number, registry)?);
    if experiment.is_tournament() && choices.len() > MOST_PAIRINGS {
        return Err(Error::input(format!(
            "{} pairings played game {number}: name the players",
            choices.len()
        )));
    }
    let game = |places: &[usize], players: &[&str], name: &str| -> Result<Game, Error> {
        let (record, source) = match replays.stored(places, number)? {
            Some(record) => (record, "as it was stored"),
            None => (plan(places)?.record(number, places.len() == 1)?, "played again"),
        };
        match record.fault {
            // The experiment would have ended here, so the reader wants the error, with its cause.
            Some(fault) if !experiment.forfeit => Err(fault.into()),
            _ => {
                let source = format!("This is game {number}, {source}. {}", ending(&record, players));
                let shooters = if players.len() == 2 { players } else { &[] };
                Ok(Game::new(name, source.trim_end(), shooters, &record, &experiment.rules))
            }
        }
    };
    let (labels, mut samples, mut first_error) = (experiment.labels(), Samples::default(), None);
    for places in &choices {
        let players: Vec<_> = places.iter().map(|&place| labels[place].as_str()).collect();
        let name = players.join(" against ");
        match game(places, &players, &name) {
            Ok(game) => samples.games.push(game),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => {
                let why = error.to_string().lines().next().map(str::to_owned).unwrap_or_default();
                samples.skipped.push(printable(&format!("No game of {name} is shown: {why}")).into_owned());
                first_error.get_or_insert(error);
            }
        }
    }
    first_error.filter(|_| samples.games.is_empty()).map_or(Ok(samples), Err)
}
