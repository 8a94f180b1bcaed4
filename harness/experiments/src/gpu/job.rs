//! What a GPU can play, and the reason where it cannot.

use std::sync::Arc;

use gunnery_engine::{Rules, Sampler, ShipGroup, Turns, Wrecks};
use gunnery_strategies::Textbook;

use super::records::Layout;
use crate::{
    Device, Error, Experiment, Message, Mode,
    arena::Player,
    device::Gpu,
    message::{set, switch},
};

/// A few threads keep a GPU's queue full. More would only share it out in smaller dispatches.
const FEEDING_THREADS: usize = 4;

/// The games of an experiment, as a GPU plays them.
#[derive(Clone)]
pub(crate) struct Job {
    pub(super) gpu: Gpu,
    pub(super) layout: Arc<Layout>,
    pub(super) strategies: Vec<Textbook>,
    pub(super) hiding: Hiding,
    /// Whether the observers need every game, where otherwise the device's counts will do.
    pub(super) reads_every_game: bool,
}

/// Where the fleets are drawn, and how.
#[derive(Clone)]
pub(super) enum Hiding {
    OnDevice {
        groups: Vec<ShipGroup>,
        in_sequence: bool,
    },
    /// Crowded rules need the sampler's tables, or more tries than a dispatch has time for.
    OnCpu(Arc<Sampler>),
}

impl Job {
    pub(crate) fn new(gpu: &Gpu, experiment: &Experiment, players: &[Player]) -> Result<Self, Error> {
        check_settings(experiment)?;
        check_rules(gpu, &experiment.rules)?;
        let strategies = players.iter().map(|Player { strategy, .. }| {
            strategy.textbook_form().ok_or_else(|| {
                refusal(
                    format!("plays only random, hunt-target, parity and density, not {}", strategy.name()),
                    "leave that out",
                )
            })
        });
        Ok(Self {
            gpu: gpu.clone(),
            layout: Arc::new(Layout::new(&experiment.rules, players.len())),
            strategies: strategies.collect::<Result<_, _>>()?,
            hiding: hiding(&players[0])?,
            reads_every_game: experiment.per_game || experiment.match_length > 1,
        })
    }

    /// What a user should hear of work that is left to the CPU.
    pub(crate) fn note(&self) -> Option<String> {
        matches!(self.hiding, Hiding::OnCpu(_))
            .then(|| "note: crowded fleets are drawn on the CPU, which limits the speed".to_owned())
    }

    /// The most threads that have work to do.
    pub(crate) fn most_threads(&self) -> usize {
        let needs_cpu = self.reads_every_game || matches!(self.hiding, Hiding::OnCpu(_));
        if needs_cpu { usize::MAX } else { FEEDING_THREADS }
    }
}

fn check_settings(experiment: &Experiment) -> Result<(), Error> {
    let needs_shots =
        |key| refusal(message!("keeps no single shots, which ", switch(key), " needs"), "leave that out");
    match experiment.mode {
        Mode::Analyse { .. } | Mode::Tournament(_) => Err(Device::unfit_for(experiment.command())),
        _ if experiment.is_luck_adjusted() => Err(needs_shots("luck_adjusted")),
        _ if experiment.extras().per_shot => Err(needs_shots("per_shot")),
        _ => Ok(()),
    }
}

fn check_rules(gpu: &Gpu, rules: &Rules) -> Result<(), Error> {
    let (board, widest) = (rules.board(), gpu.widest_bitboard());
    if rules.turns() == Turns::Salvo {
        Err(refusal("plays single shots, not Salvo", "choose other rules"))
    } else if rules.has_shapes() {
        Err(refusal("plays straight ships, not shapes or heads", "choose other rules"))
    } else if !rules.blocked().is_empty() {
        Err(refusal("plays open boards, not blocked cells", "choose other rules"))
    } else if rules.wrecks() == Wrecks::Shown {
        Err(refusal("plays hidden wrecks, not shown ones", "choose other rules"))
    } else if Layout::bits(board) > widest {
        let side = widest.isqrt() - 1;
        let limit = format!("up to {side}x{side}, or any with rows x (columns + 1) of at most {widest}");
        Err(refusal(format!("plays boards {limit}, not {board}"), "choose a smaller one"))
    } else {
        Ok(())
    }
}

fn hiding(Player { placement, .. }: &Player) -> Result<Hiding, Error> {
    let in_sequence = placement.is_built_in() && placement.canonical_name() == "sequential";
    let sampler =
        placement.sampler().filter(|sampler| in_sequence || sampler.is_uniform()).ok_or_else(|| {
            refusal(
                format!("hides only uniform and sequential fleets, not {}", placement.name()),
                "choose one of those",
            )
        })?;
    Ok(match sampler.roomy_groups() {
        Some(groups) => Hiding::OnDevice { groups, in_sequence },
        None => Hiding::OnCpu(Arc::clone(sampler)),
    })
}

fn refusal(reason: impl Into<Message>, fix: &str) -> Error {
    bad_input!(set("device", "gpu"), " ", reason, ": {fix}, or use ", set("device", "cpu"))
}
