//! One result folder, as the page shows it.

use gunnery_engine::{Rules, Turns, Wrecks};
use gunnery_experiments::{Blocked, Experiment, Mode, Results, Snapshot};

use super::{analysis, commands::Commands, duels, games::Samples, section::Section, solos};
use crate::output::{counted, grouped, printable};

pub(super) struct FolderPage {
    pub(super) name: String,
    /// What kind of experiment it is, in a few words.
    pub(super) title: String,
    pub(super) lead: String,
    pub(super) caveats: Vec<String>,
    pub(super) results: Section,
    /// JSON for the script, if there is any game.
    pub(super) games: Option<String>,
    pub(super) skipped: Vec<String>,
    pub(super) settings: Vec<(&'static str, String)>,
    /// A sentence on how to repeat it, and the command.
    pub(super) repeating: (String, Option<String>),
}

impl FolderPage {
    pub(super) fn new(
        snapshot: &Snapshot,
        results: &Results,
        name: &str,
        samples: Samples,
        commands: &Commands,
    ) -> Self {
        let experiment = results.experiment();
        let (rules, games) = (experiment.rules.name(), counted(results.games(), "game"));
        let (title, each, section) = match experiment.mode {
            Mode::Run(_) => ("Shots to sink a fleet", "strategy", solos::section(results)),
            Mode::Tournament(_) => ("A tournament", "pairing", duels::section(snapshot, results)),
            Mode::Analyse { .. } => ("An analysis", "strategy", analysis::section(results, commands)),
            Mode::Compare { .. } => ("A comparison", "strategy", solos::section(results)),
        };
        let diagnosis: String = results
            .analysis()
            .iter()
            .flat_map(|it| it.diagnosis())
            .map(|it| printable(&it).into_owned() + " ")
            .collect();
        let lead = format!(
            "{diagnosis}{games} for each {each}, under the rules {rules}. Low and High bound a 95% interval."
        );
        let caveats = results
            .caveats()
            .into_iter()
            .map(|caveat| caveat.to_string())
            .chain(results.estimate_notes().map(|clause| format!("Note: {clause}.")));
        Self {
            name: name.to_owned(),
            title: format!("{title}: {rules}"),
            lead,
            caveats: caveats.map(|caveat| printable(&caveat).into_owned()).collect(),
            results: section,
            games: samples.json(&experiment.rules),
            skipped: samples.skipped,
            settings: [describe(&experiment.rules), settings(experiment, results.games(), &snapshot.version)]
                .concat(),
            repeating: commands.repeat(snapshot.results.study()),
        }
    }
}

/// Each folder's own name, without the path to it, and numbered if that does not tell it from the others.
pub(super) fn names(folders: &[Snapshot]) -> Vec<String> {
    let name = |snapshot: &Snapshot| {
        let path = snapshot.folder.clone().unwrap_or_default();
        let path = path.canonicalize().unwrap_or(path);
        printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
    };
    let names: Vec<_> = folders.iter().map(name).collect();
    let is_shared = |name: &String| names.iter().filter(|&other| other == name).count() > 1;
    let numbered = |(name, number): (&String, u32)| {
        if is_shared(name) { format!("{name} ({number})") } else { name.clone() }
    };
    names.iter().zip(1..).map(numbered).collect()
}

pub(super) fn describe(rules: &Rules) -> Vec<(&'static str, String)> {
    let ship = |&kind| match (rules.ship_name(kind), rules.shape(kind)) {
        (name, shape) if name == shape.to_string() || !shape.is_line() && name.parse() == Ok(shape) => {
            name.to_owned()
        }
        (name, shape) => format!("{name} {shape}"),
    };
    let (touching, answers) = (rules.touching().meaning(), rules.answers().meaning());
    let turns = match (rules.turns(), rules.salvo_size()) {
        (Turns::Single, _) => "one shot a turn",
        (Turns::AgainOnHit, _) => "a turn lasts until a miss",
        (Turns::Salvo, None) => "one shot for each ship afloat, answered together",
        (Turns::Salvo, Some(_)) => "a fixed number of shots, answered together",
    };
    let moves = if rules.flips() {
        "ships may be turned and mirrored"
    } else {
        "ships may be turned, but not mirrored"
    };
    let blocked = Blocked::of(rules).to_string().replace(',', ", ");
    let volley = rules.salvo_size().map(|size| size.to_string());
    let house_rules = [
        ("Heads", rules.has_heads(), "a hit on its H sinks a ship, and nothing else does"),
        ("Flips", rules.has_shapes(), moves),
        ("Blocked", !rules.blocked().is_empty(), &blocked),
        ("Salvo size", volley.is_some(), volley.as_deref().unwrap_or_default()),
        ("Wrecks", rules.wrecks() == Wrecks::Shown, "shown: a sunk ship's cells are told"),
        ("Equal turns", rules.equal_turns(), "the second mover finishes the round, so a duel can be drawn"),
    ];
    let mut terms = vec![
        ("Rules", rules.name().to_owned()),
        ("Board", rules.board().to_string()),
        ("Fleet", rules.ships().iter().map(ship).collect::<Vec<_>>().join(", ")),
        ("Touching", format!("{}: {touching}", rules.touching())),
        ("Answers", format!("{}: {answers}", rules.answers())),
        ("Turns", format!("{}: {turns}", rules.turns())),
    ];
    terms.extend(house_rules.into_iter().filter(|it| it.1).map(|(term, _, text)| (term, text.to_owned())));
    terms
}

pub(super) fn settings(experiment: &Experiment, games: u64, version: &str) -> Vec<(&'static str, String)> {
    let mut settings = vec![
        ("Placement", experiment.placement_label()),
        ("Games", grouped(games)),
        ("Seed", experiment.seed.to_string()),
        ("Match length", grouped(experiment.match_length)),
    ];
    let unit = if experiment.is_tournament() { "Elo" } else { "shots" };
    settings.extend(
        experiment.margin().map(|margin| ("Stopping", format!("once decided, or within {margin} {unit}"))),
    );
    settings.extend(experiment.forfeit.then(|| ("Faults", "forfeit the game".to_owned())));
    settings.extend(experiment.dealing().map(|dealing| ("Dealing", dealing.to_string())));
    settings.push(("Played by", format!("gunnery {version}")));
    settings.into_iter().map(|(term, value)| (term, printable(&value).into_owned())).collect()
}
