//! `admiral`, and [`admiral2`](second), which builds on it. `docs/admiral.md` explains their method.

mod aim;
mod habits;
mod last_ship;
#[doc(hidden)]
pub(crate) mod model;
mod plan;
#[doc(hidden)]
pub(crate) mod second;
mod stage;

use std::sync::Arc;

use aim::Aimer;
use gunnery_engine::{Bitboard, Cell, Debrief, Fleet, Rules, Shooter, Stream, View, gunner, with_width};
use habits::Habits;
use model::Formula;
use stage::Stage;

use crate::{BuildError, OptionSpec, Options, Strategy, built_in::BuiltIn};

pub(super) const ENTRY: BuiltIn<Strategy> = BuiltIn {
    name: "admiral",
    about: "Made for the classic game: hunts the small ships, plans the last search, and learns its \
            opponent's habits. effort is 0, 1 or 2",
    options,
    build,
};

/// For each effort, the orders of shots that are tried for the last ship.
const TRIES: [usize; 3] = [0, 300, 2_000];

fn options() -> Vec<OptionSpec> {
    vec![
        OptionSpec::whole("effort", 1, 0..=2, "How long it plans the search for the last ship").cost_only(),
        OptionSpec::bool("learn", true, "Learn where the opponent hides, within a match"),
        OptionSpec::choice(
            "stage",
            "network",
            Stage::NAMES,
            "The last ingredient of its method that it uses",
        ),
        OptionSpec::real_or_auto(
            "small",
            0.0..=3.0,
            "The exponent by which small hidden ships count for more",
        ),
        OptionSpec::real_or_auto("wounded", 0.0..=1.0, "What a wounded ship counts for"),
        OptionSpec::real_or_auto(
            "cover",
            0.0..=1.0,
            "The bonus for a cell of a least cover of a ship of two",
        ),
        OptionSpec::real_or_auto("lattice", 0.0..=1.0, "The bonus for a cell of the sparsest lattice"),
    ]
}

fn build(options: &mut Options, rules: &Rules) -> Result<Strategy, BuildError> {
    let tries = TRIES[options.value::<usize>("effort")?];
    let (learns, stage) = (options.value("learn")?, options.value("stage")?);
    let auto = Stage::formula(stage, rules);
    let formula = Formula {
        small: options.get("small")?.unwrap_or(auto.small),
        wounded: options.get("wounded")?.unwrap_or(auto.wounded),
        cover: options.get("cover")?.unwrap_or(auto.cover),
        lattice: options.get("lattice")?.unwrap_or(auto.lattice),
    };
    let instructions = options.simd().0;
    if rules.has_shapes() {
        return Ok(second::least_effort(rules, formula, instructions, learns));
    }
    let strategy = Strategy::from_fn(move |rules| {
        Ok(with_width!(rules.board(), W => {
            gunner(rules, Admiral::<W>::new(Aimer::new(rules, stage, formula, tries, instructions), learns))
        }))
    });
    Ok(if learns { strategy } else { strategy.memoryless() })
}

#[derive(Clone)]
struct Admiral<const W: usize> {
    opening: Arc<Aimer<W>>,
    aimer: Option<Aimer<W>>,
    learns: bool,
    /// Learnt from when the next game begins, so that a match of one game pays nothing for learning.
    last_fleet: Option<Fleet>,
    habits: Option<Habits>,
}

impl<const W: usize> Admiral<W> {
    fn new(opening: Aimer<W>, learns: bool) -> Self {
        Self { opening: Arc::new(opening), aimer: None, learns, last_fleet: None, habits: None }
    }
}

impl<const W: usize> Shooter<W> for Admiral<W> {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let aimer = self.aimer.get_or_insert_with(|| Aimer::clone(&self.opening));
        aimer.aim(view, self.habits.as_ref().map_or(&[], Habits::prior), stream).pick(stream)
    }

    fn choices(&mut self, view: &View<W>, _: usize, stream: &mut Stream) -> Bitboard<W> {
        let aimer = self.aimer.get_or_insert_with(|| Aimer::clone(&self.opening));
        aimer.stop_planning_if_ignored(view);
        aimer.aim(view, self.habits.as_ref().map_or(&[], Habits::prior), stream).cells()
    }

    fn begin_game(&mut self) {
        self.aimer = None;
        if let Some(fleet) = self.last_fleet.take() {
            self.habits.get_or_insert_with(|| Habits::new(self.opening.rules())).learn(&fleet);
        }
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) {
        self.last_fleet = debrief.enemy_fleet().filter(|_| self.learns).cloned();
    }

    fn scores(&mut self, view: &View<W>) -> Option<Vec<f64>> {
        let aimer = self.aimer.as_ref().unwrap_or(&self.opening).clone();
        Some(aimer.worth(view, self.habits.as_ref().map_or(&[], Habits::prior)))
    }
}
