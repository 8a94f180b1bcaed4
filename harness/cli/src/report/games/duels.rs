//! A tournament's duels, as they were stored when they were played.

use std::collections::HashSet;

use gunnery_experiments::Results;

use super::{Game, Samples, ending};

/// With more pairings than twelve players have, the menu would be too long to choose from.
pub(super) const MOST_PAIRINGS: usize = 66;

/// `None` if the folder stored no duel.
pub(super) fn stored(results: &Results) -> Option<Samples> {
    let experiment = results.experiment();
    let shows_all = results.pairings().len() <= MOST_PAIRINGS || experiment.is_gauntlet();
    let place = |name: &String| results.standings().iter().position(|it| it.player == *name);
    let pairings = results.pairings().iter().zip(results.transcripts());
    let mut pairings: Vec<_> =
        pairings.map(|(it, transcripts)| (place(&it.player), place(&it.opponent), it, transcripts)).collect();
    pairings.sort_by_key(|&(one, other, ..)| (one.min(other), one.max(other)));

    let (mut games, mut offenders) = (Vec::new(), HashSet::new());
    for (one, other, pairing, transcripts) in pairings {
        let are_neighbours = one.zip(other).is_some_and(|(one, other)| one.abs_diff(other) == 1);
        for transcript in transcripts {
            let offender = transcript.offender().map(str::to_owned);
            if !(offender.is_some_and(|it| offenders.insert(it)) || shows_all || are_neighbours) {
                continue;
            }
            let Some(record) = transcript.record(&experiment.rules) else { continue };
            let mut players = [pairing.player.as_str(), &pairing.opponent];
            players.swap(0, usize::from(transcript.first_mover != 0));
            let forfeited = if record.fault.is_some() { ", forfeited" } else { "" };
            let name = format!("{} against {}, game {}{forfeited}", players[0], players[1], transcript.game);
            let source = format!("This duel was stored when it was played. {}", ending(&record, &players));
            games.push(Game::new(&name, &source, &players, &record, &experiment.rules));
        }
    }
    let selection = "These are the duels of neighbours in the standings, and a forfeit of each player that had one. \
                     The command replay shows any other, with the flag --from.";
    (!games.is_empty())
        .then(|| Samples { games, skipped: (!shows_all).then(|| selection.to_owned()).into_iter().collect() })
}
