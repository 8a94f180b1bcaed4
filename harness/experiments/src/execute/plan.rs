use std::{collections::HashMap, mem, num::NonZero, path::PathBuf, sync::Arc, thread};

use gunnery_engine::Fault;
use gunnery_strategies::Registry;

use crate::{
    Dealing, Error, Experiment, Mode, REPLAY_LEAD,
    arena::{Player, PlayerFault},
    bot::{self, Bot},
    cancel,
    gpu::Job,
    input,
};

/// An experiment whose settings have been checked and whose players have been built. No bot is running yet.
#[derive(Clone)]
pub struct Plan {
    pub(crate) experiment: Experiment,
    pub(crate) players: Vec<Player>,
    /// The caller's, with the bots and the stored fleets.
    pub(crate) registry: Registry,
    /// Those that take part, by name.
    pub(crate) bots: HashMap<String, Bot>,
    /// If a GPU is to play.
    pub(crate) gpu: Option<Job>,
    /// What a user should hear of how the input was read.
    pub(crate) notes: Vec<String>,
    /// A folder with these settings, which the command for replaying a fault may name.
    folder: Option<PathBuf>,
}

impl Plan {
    /// Builds the players of an experiment from a registry and from the experiment's own bots.
    ///
    /// # Errors
    /// [`Error::BadInput`] for an unknown name, a setting out of range or a file that cannot be read.
    /// [`Error::Interrupted`] if the token in scope stops a player's set-up.
    pub fn new(experiment: &Experiment, registry: &Registry) -> Result<Self, Error> {
        Self::build(experiment, registry)
            .map_err(|error| if cancel::requested() { Error::Interrupted } else { error })
    }

    fn build(experiment: &Experiment, registry: &Registry) -> Result<Self, Error> {
        experiment.check()?;
        let mut experiment = experiment.clone();
        let mut notes = input::load_fleets(&mut experiment)?;
        if let Some(why) = experiment.why_luck_is_invalid().filter(|_| experiment.luck_adjusted) {
            notes.push(format!("note: the figures are not luck-adjusted: {why}"));
            experiment.luck_adjusted = false;
        }
        let mut registry = input::with_file_placement(registry.clone(), Arc::clone(&experiment.fleets));
        registry = registry.with_simd(experiment.simd);
        let (mode, rules, mut ready_bots) = (experiment.mode, &experiment.rules, HashMap::new());
        let mut ready = |name: &String, mut bot: Bot| {
            bot.starts_late = experiment.forfeit && mode == Mode::Tournament;
            ready_bots.insert(name.clone(), bot.clone());
            bot
        };
        for (name, command) in
            experiment.bots.iter().filter(|(name, _)| !experiment.entrants.contains_key(*name))
        {
            registry =
                ready(name, Bot::new(name, command, experiment.bot_options.clone())?).register(registry)?;
        }
        let placement = registry.placement(&experiment.placement, rules).map_err(Error::input)?;
        for (name, entrant) in &experiment.entrants {
            let Some(command) = experiment.bots.get(name) else { continue };
            let bot = ready(name, entrant.bot(name, command, &experiment.bot_options)?);
            registry = bot.register_as_entrant(registry, &placement)?;
        }
        if experiment.luck_adjusted && !placement.is_built_in() {
            return Err(Error::input(
                "--luck-adjusted needs the built-in uniform placement, and this program has its own",
            ));
        }
        let mut players: Vec<Player> = Vec::new();
        for text in &experiment.players {
            if let Some((_, hiding)) = text.split_once('@').filter(|_| mode != Mode::Tournament) {
                let advice = format!("{mode} hides every fleet in one way, so use --placement {hiding:?}");
                return Err(Error::input(format!("{text:?} names a placement: {advice}")));
            }
            let name = text.split(':').next().unwrap_or(text).trim();
            let is_entrant = mode == Mode::Tournament
                && experiment.entrants.keys().any(|it| it.eq_ignore_ascii_case(name));
            let own = (is_entrant && !text.contains('@'))
                .then(|| registry.placement(text, rules).map_err(Error::input))
                .transpose()?;
            players.push(Player::build(text, own.as_ref().unwrap_or(&placement), &registry, rules)?);
        }

        if let [baseline, others @ ..] = &players[..] {
            let twins =
                others.iter().filter(|it| it.strategy.canonical_name() == baseline.strategy.canonical_name());
            let twins = twins.filter(|it| mode != Mode::Tournament && it.name != baseline.name);
            notes.extend(twins.map(|it| format!("note: {} and {} are one strategy", baseline.name, it.name)));
        }
        experiment.players = players.iter().map(|player| player.name.clone()).collect();
        players.iter_mut().zip(experiment.labels()).for_each(|(player, label)| player.label = label);
        experiment.placement = placement.name().to_owned();
        if mode == Mode::Tournament && experiment.dealing.is_none_or(|it| it == Dealing::FreshForBots) {
            experiment.dealing = players.iter().any(Player::is_external).then_some(Dealing::FreshForBots);
        }
        let mut bots = mem::take(&mut experiment.bots);
        bots.retain(|name, _| experiment.names(name));
        experiment.entrants.retain(|name, _| bots.contains_key(name));
        ready_bots.retain(|name, _| bots.contains_key(name));
        experiment.bots = bots;
        let gpu = experiment.device.0.as_ref().map(|gpu| Job::new(gpu, &experiment, &players)).transpose()?;
        notes.extend(experiment.device.note().into_iter().chain(gpu.as_ref().and_then(Job::note)));
        Ok(Self { experiment, players, registry, bots: ready_bots, gpu, notes, folder: None })
    }

    /// Names a folder with its settings in the command for replaying a fault, where flags cannot give them.
    #[doc(hidden)]
    pub fn saved_in(self, folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..self }
    }

    /// The settings, with every name in its one spelling.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// The strategy and the placement of each player.
    #[doc(hidden)]
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The most threads that will play.
    pub fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.experiment
            .threads
            .unwrap_or_else(cores)
            .min(self.gpu.as_ref().map_or(usize::MAX, Job::most_threads))
    }

    /// What a user should hear before it is played.
    #[doc(hidden)]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Takes over the format of a stored experiment, and its names for the same players, so as to go on with it.
    pub(crate) fn adopt(&mut self, stored: &Experiment) {
        self.experiment.format = stored.format_to_write();
        self.experiment.adopt_dealing(stored);
        self.experiment.disqualified.clone_from(&stored.disqualified);
        self.experiment.standard_errors.clone_from(&stored.standard_errors);
        let (own, others) = (&self.players, &stored.players);
        if own.len() == others.len() && own.iter().zip(others).all(|(own, other)| self.is_named(own, other)) {
            self.experiment.players.clone_from(others);
            for (player, (name, label)) in self.players.iter_mut().zip(others.iter().zip(stored.labels())) {
                (player.name, player.label) = (name.clone(), label);
            }
        }
    }

    /// Whether some text names a player, be it with more or fewer of the options that are at their defaults.
    fn is_named(&self, player: &Player, text: &str) -> bool {
        let halves =
            |it: &Player| [it.strategy.canonical_name(), it.placement.canonical_name()].map(String::from);
        let bare = |text: &str| {
            text.split('@').map(|half| half.split(':').next().map(String::from)).collect::<Vec<_>>()
        };
        let built = || Player::build(text, &player.placement, &self.registry, &self.experiment.rules);
        text == player.name
            || bare(text) == bare(&player.name) && built().is_ok_and(|it| halves(&it) == halves(player))
    }

    /// Where a tournament forfeits faults, leaves out each player that cannot start.
    pub(crate) fn disqualify(&mut self) -> Result<(), Error> {
        let experiment = &mut self.experiment;
        experiment.disqualified.clear();
        experiment.standard_errors.clear();
        if !(experiment.forfeit && experiment.mode == Mode::Tournament) {
            return Ok(());
        }
        let bots = self.players.iter().zip(experiment.labels());
        for (player, label) in bots.filter(|(player, _)| player.is_external()) {
            match player.try_to_start(&experiment.rules) {
                Err(Fault::Interrupted) => return Err(Error::Interrupted),
                Err(fault) => {
                    let reason = fault.to_string().lines().next().unwrap_or_default().to_owned();
                    self.notes.push(format!("{label} is disqualified: it {fault}"));
                    let text = bot::standard_error(&fault);
                    experiment.standard_errors.extend((!text.is_empty()).then(|| (label.clone(), text)));
                    experiment.disqualified.insert(label, reason);
                }
                Ok(()) => {}
            }
        }
        match experiment.disqualified.iter().next().filter(|_| experiment.pairings().is_empty()) {
            Some((label, reason)) => {
                Err(Error::failed(format!("no pairing is left to play: {label} {reason}")))
            }
            None => Ok(()),
        }
    }

    /// The error for a fault, with the command that shows it.
    pub(crate) fn explain(&self, fault: PlayerFault) -> Error {
        if fault.is_interruption() {
            return Error::Interrupted;
        }
        let replay = |game| self.experiment.replay_command(&fault.players, game, self.folder.as_deref());
        match fault.game.and_then(replay) {
            Some(command) => Error::failed(format!("{fault}\n{REPLAY_LEAD}{command}")),
            None => Error::failed(fault),
        }
    }
}
