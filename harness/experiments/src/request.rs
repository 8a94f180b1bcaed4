//! A call of a command, from its settings to a plan. The command line and Python both start here.

use std::path::PathBuf;

use gunnery_strategies::Registry;

use crate::{Command, Error, Resources, Settings, StudyPlan, store::Manifest};

/// The strategies of a run that names none.
pub const TEXTBOOK: [&str; 4] = ["random", "hunt-target", "parity", "density"];

/// A command, with all that the user gave for what it is to play.
#[derive(Clone, Debug)]
pub struct Request {
    /// The command.
    pub command: Command,
    /// They override those of the file.
    pub settings: Settings,
    /// A settings file, or a result folder that has one.
    pub config: Option<PathBuf>,
    /// Whether that file may start the bots that it defines.
    pub allow_bots: bool,
    /// A folder of entrants, who take the place of the file's. To name it is to trust it.
    pub entrants: Option<PathBuf>,
    /// What plays the games.
    pub resources: Resources,
}

impl Request {
    /// A command with these settings, and no file.
    pub fn new(command: Command, settings: Settings) -> Self {
        Self {
            command,
            settings,
            config: None,
            allow_bots: false,
            entrants: None,
            resources: Resources::default(),
        }
    }

    /// Reads the files, checks the settings and builds the players. It starts no bot.
    ///
    /// # Errors
    /// [`Error::BadInput`] for a setting, a name or a file that is wrong.
    pub fn plan(self, registry: &Registry) -> Result<StudyPlan, Error> {
        let Self { command, mut settings, config, allow_bots, entrants, resources } = self;
        let file = config.as_deref().map(|path| Manifest::for_command(path, command)).transpose()?;
        let Manifest { settings: from_file, mut recorded, .. } = file.unwrap_or_default();
        recorded.forget_files_named_in(&settings);
        let given_bots = settings.bots.take().unwrap_or_default();
        let settings = settings.over(from_file);
        let has_seed = settings.seed.is_some();

        let mut study = settings.study(command, recorded)?;
        let experiment = &mut study.experiment;
        experiment.resources = resources;
        if entrants.is_some() {
            experiment.forget_entrants();
        } else if command == Command::Run && experiment.players.is_empty() {
            experiment.players = TEXTBOOK.map(String::from).into();
        }
        let mut study = study.with_bots(given_bots, config.as_deref().filter(|_| !allow_bots))?;
        let Some(folder) = entrants else { return StudyPlan::new(&study, registry) };

        let notes = study.experiment.add_entrants(&folder, registry)?;
        if !has_seed {
            study.experiment.draw_secret_seed()?;
        }
        let mut plan = StudyPlan::new(&study, registry)?;
        plan.notes.splice(..0, notes);
        Ok(plan)
    }
}
