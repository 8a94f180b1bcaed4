use std::{collections::HashMap, num::NonZero, sync::Arc, thread};

use gunnery_engine::Fault;
use gunnery_strategies::{Placement, Registry};

use crate::{
    Dealing, Error, Experiment,
    arena::{Player, PlayerFault, Record},
    bot::{self, Bot},
    cancel,
    gpu::Job,
    input,
    message::{set, switch},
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
        if let Some(why) = experiment.why_luck_is_invalid().filter(|_| experiment.is_luck_adjusted()) {
            notes.push(format!("note: the figures are not luck-adjusted: {why}"));
            experiment.set_luck_adjusted(false);
        }
        let registry = input::with_file_placement(registry.clone(), Arc::clone(&experiment.fleets));
        let reader = input::AttachmentReader::new(Arc::clone(&experiment.attachments));
        let registry = reader.serve(registry);
        let Cast { registry, mut bots, placement } =
            Cast::new(&experiment, registry.with_simd(experiment.resources.simd))?;
        if experiment.is_luck_adjusted() && !placement.is_built_in() {
            return Err(bad_input!(
                switch("luck_adjusted"),
                " needs the built-in uniform placement, and this program has its own"
            ));
        }
        let players = experiment.players.iter().map(|text| player(text, &experiment, &placement, &registry));
        let mut players = players.collect::<Result<Vec<_>, _>>()?;
        let (attachments, learnt) = reader.finish()?;
        experiment.attachments = attachments;
        notes.extend(learnt);
        notes.extend(twin_notes(&players).filter(|_| !experiment.is_tournament()));

        experiment.players = players.iter().map(|player| player.name.clone()).collect();
        players.iter_mut().zip(experiment.labels()).for_each(|(player, label)| player.label = label);
        experiment.placement = placement.name().to_owned();
        let is_open = |dealing: Option<Dealing>| dealing.is_none_or(|it| it == Dealing::FreshForBots);
        if let Some(contest) = experiment.contest_mut().filter(|contest| is_open(contest.dealing)) {
            contest.dealing = players.iter().any(Player::is_external).then_some(Dealing::FreshForBots);
        }
        bots.retain(|name, _| experiment.names(name));
        experiment.bots.retain(|name, _| bots.contains_key(name));
        experiment.entrants.retain(|name, _| bots.contains_key(name));
        let device = &experiment.resources.device;
        let gpu = device.0.as_ref().map(|gpu| Job::new(gpu, &experiment, &players)).transpose()?;
        notes.extend(device.note().into_iter().chain(gpu.as_ref().and_then(Job::note)));
        Ok(Self { experiment, players, registry, bots, gpu, notes })
    }

    /// The settings, with every name in its one spelling.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// The strategy and the placement of each player.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The most threads that will play.
    pub fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.experiment
            .resources
            .threads
            .unwrap_or_else(cores)
            .min(self.gpu.as_ref().map_or(usize::MAX, Job::most_threads))
    }

    /// What a user should hear before it is played.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The same players in an experiment that may name them otherwise, or give them other games.
    pub(crate) fn recast(&self, experiment: Experiment) -> Self {
        let mut plan = Self { experiment, ..self.clone() };
        plan.players
            .iter_mut()
            .zip(&plan.experiment.players)
            .for_each(|(player, name)| player.name.clone_from(name));
        let labels = plan.experiment.labels();
        plan.labelled(labels)
    }

    /// The same players with their labels in a larger field, by which fresh fleets are dealt.
    pub fn labelled(mut self, labels: Vec<String>) -> Self {
        self.players.iter_mut().zip(labels).for_each(|(player, label)| player.label = label);
        self
    }

    /// One game in full: of its one strategy, or between a tournament's two players, of whom the first fires first.
    ///
    /// # Errors
    /// [`Error::BadInput`] for more players or the scores of a duel, and [`Error::Fault`] for a fault before any shot.
    pub fn record(&self, game: u64, with_scores: bool) -> Result<Record, Error> {
        let conditions = &self.experiment.conditions();
        match &self.players[..] {
            [solo] => Ok(Record::solo(conditions, &solo.strategy, &solo.placement, game, with_scores)?),
            [_, _] if with_scores => {
                Err(bad_input!(switch("scores"), " is for a solo game: leave it out, or name one strategy"))
            }
            [first, second] => Ok(Record::duel(conditions, [first, second], game)?),
            _ => Err(Error::input("a game has one player or two: name a strategy, or two for a duel")),
        }
    }

    /// Whether some texts name its players, in order.
    pub(crate) fn is_named_by(&self, texts: &[String]) -> bool {
        self.players.len() == texts.len()
            && self.players.iter().zip(texts).all(|(own, text)| self.is_named(own, text))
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

    /// Where a tournament forfeits faults, has it leave out each of these players that cannot start.
    pub(crate) fn disqualify(
        &self,
        experiment: &mut Experiment,
        notes: &mut Vec<String>,
    ) -> Result<(), Error> {
        let Some(contest) = experiment.contest_mut() else { return Ok(()) };
        contest.disqualified.clear();
        contest.standard_errors.clear();
        for player in self.players.iter().filter(|player| self.experiment.forfeit && player.is_external()) {
            let fault = match player.try_to_start(&self.experiment.rules) {
                Ok(()) => continue,
                Err(Fault::Interrupted) => return Err(Error::Interrupted),
                Err(fault) => fault,
            };
            let (label, text) = (&player.label, bot::standard_error(&fault));
            notes.push(format!("{label} is disqualified: it {fault}"));
            contest.standard_errors.extend((!text.is_empty()).then(|| (label.clone(), text)));
            contest
                .disqualified
                .insert(label.clone(), fault.to_string().lines().next().unwrap_or_default().to_owned());
        }
        match experiment.disqualified().next().filter(|_| experiment.pairings().is_empty()) {
            Some((label, reason)) => {
                Err(Error::failed(format!("no pairing is left to play: {label} {reason}")))
            }
            None => Ok(()),
        }
    }

    /// The error for a fault, with the command that shows it.
    pub(crate) fn explain(&self, fault: PlayerFault) -> Error {
        Error::from(fault).with_replay(&self.experiment, None)
    }
}

/// All that an experiment's players are built from.
struct Cast {
    /// The caller's, with the bots.
    registry: Registry,
    bots: HashMap<String, Bot>,
    /// That of a player who has none of its own.
    placement: Placement,
}

impl Cast {
    fn new(experiment: &Experiment, mut registry: Registry) -> Result<Self, Error> {
        let (options, mut bots) = (&experiment.resources.bots, HashMap::new());
        for (name, command) in &experiment.bots {
            let mut bot = match experiment.entrants.get(name) {
                Some(entrant) => entrant.bot(name, command, options)?,
                None => Bot::new(name, command, options.clone())?,
            };
            if experiment.shadowed.contains(name) {
                registry = registry.without(name);
            }
            bot.starts_late = experiment.forfeit && experiment.is_tournament();
            if !experiment.entrants.contains_key(name) {
                registry = bot.register(registry)?;
            }
            bots.insert(name.clone(), bot);
        }
        // An entrant falls back on this placement, which may itself be a bot.
        let placement = registry.placement(&experiment.placement, &experiment.rules).map_err(Error::input)?;
        for bot in experiment.entrants.keys().filter_map(|name| bots.get(name)) {
            registry = bot.register_as_entrant(registry, &placement)?;
        }
        Ok(Self { registry, bots, placement })
    }
}

/// Builds a player. In a tournament an entrant hides its own fleets, unless it names a placement.
fn player(
    text: &str,
    experiment: &Experiment,
    usual: &Placement,
    registry: &Registry,
) -> Result<Player, Error> {
    let (rules, name) = (&experiment.rules, text.split(':').next().unwrap_or(text).trim());
    let is_entrant = experiment.entrants.keys().any(|it| it.eq_ignore_ascii_case(name));
    match (text.split_once('@'), experiment.is_tournament()) {
        (Some((_, hiding)), false) => Err(bad_input!(
            "{text:?} names a placement: ",
            experiment.command().name(),
            " hides every fleet in one way, so use ",
            set("placement", hiding)
        )),
        (None, true) if is_entrant => {
            Player::build(text, &registry.placement(text, rules).map_err(Error::input)?, registry, rules)
        }
        _ => Player::build(text, usual, registry, rules),
    }
}

/// A note for each player that is the first one under another name.
fn twin_notes(players: &[Player]) -> impl Iterator<Item = String> {
    let first = &players[0];
    let is_twin = |it: &&Player| {
        it.strategy.canonical_name() == first.strategy.canonical_name() && it.name != first.name
    };
    players.iter().filter(is_twin).map(|it| format!("note: {} and {} are one strategy", first.name, it.name))
}
