//! What a sweep, a tuning, a search for exploits or a training shows.

mod exploit;
mod sweep;
mod train;
mod tune;

use gunnery_experiments::{Command, Findings, Snapshot};

use super::{commands::Commands, folder_page, section::Section};
use crate::output::{counted, printable};

pub(super) fn describe(snapshot: &Snapshot, name: &str, commands: &Commands) -> folder_page::FolderPage {
    let (results, settings) = (&snapshot.results, snapshot.results.study());
    let (experiment, mut section) = (&settings.experiment, Section::default());
    let (strategy, games) = (&experiment.players[0], counted(experiment.games, "game"));
    let keys: Vec<_> = settings.varied().iter().map(|vary| vary.key()).collect();
    match results.findings() {
        Findings::Sweep(points) => sweep::fill(&mut section, settings, points),
        Findings::Tune(found) => tune::fill(&mut section, settings, found),
        Findings::Exploit(found) => exploit::fill(&mut section, settings, found),
        Findings::Train(found) => train::fill(&mut section, found),
        Findings::Single(_) => {}
    }
    let (title, budget) = match settings.command() {
        Command::Sweep => {
            (format!("A sweep over {}", keys.join(", ")), "for each strategy at each combination")
        }
        Command::Tune => (format!("Tuning {strategy}"), "in all"),
        Command::Train => (format!("Training {strategy}"), "in training"),
        _ => (format!("The hardest fleets for {strategy}"), "in all"),
    };
    let conclusion = results.conclusion().map(|sentence| sentence + " ").unwrap_or_default();
    let mut fixed = [
        folder_page::describe(&experiment.rules),
        folder_page::settings(experiment, experiment.games, &snapshot.version),
    ]
    .concat();
    let is_varied =
        |term: &str| keys.iter().any(|key| key.replace(['_', '-'], " ").eq_ignore_ascii_case(term));
    let is_of_rules =
        |term: &str| folder_page::describe(&experiment.rules).iter().any(|(own, _)| *own == term);
    fixed.retain(|(term, _)| match *term {
        "Placement" if settings.command() == Command::Exploit => false,
        "Heads" if is_varied("fleet") => false,
        // Where the size of a salvo is varied, it is neither fixed nor one for each ship.
        "Turns" if is_varied("salvo size") => false,
        term => !(is_varied(term) || is_varied("rules") && is_of_rules(term)),
    });
    let shown = |text: &str| printable(text).into_owned();
    folder_page::FolderPage {
        name: name.to_owned(),
        title: shown(&title),
        lead: shown(&format!("{conclusion}{games} were played {budget}. Low and High bound a 95% interval.")),
        caveats: results.caveats().iter().map(|caveat| shown(&caveat.to_string())).collect(),
        results: section,
        games: None,
        skipped: Vec::new(),
        settings: settings
            .varied()
            .iter()
            .map(|vary| ("Varied", shown(&vary.to_string())))
            .chain(fixed)
            .collect(),
        repeating: commands.repeat(settings),
    }
}
