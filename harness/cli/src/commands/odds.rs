//! The chance that each cell holds a ship, for a person to look at.

use gunnery_engine::{Cell, ExactError, History, Limits, Posterior, Rules};

use crate::{
    interrupt,
    output::{Chart, counted},
};

/// About half a second, after which an estimate serves a waiting person better.
const WORK: u64 = 500_000_000;
const TRIES: usize = 100_000;

pub(super) struct Odds(Posterior);

impl Odds {
    /// Exact where that is quick. `ExactError::NoFleet` is a proof that the answers contradict each other.
    pub(super) fn new(rules: &Rules, history: &History) -> Result<Self, ExactError> {
        let limits = Limits::default().work(WORK).watch(&|_| !interrupt::requested());
        Posterior::exact_or_estimate(rules, history, &limits, TRIES).map(Self)
    }

    /// The heatmap, with its legend and the likeliest cell.
    pub(super) fn draw(&self, rules: &Rules, history: &History) -> String {
        let chances: Vec<f64> = rules.board().cells().map(|cell| self.0.probability(cell)).collect();
        let chart = Chart::new(rules.board()).shots(history.shots()).shaded(&chances).draw();
        let basis = match self.0.fleets() {
            Some(fleets) => format!("Possible: {}.", counted(fleets, "fleet")),
            None => "These odds are estimated.".to_owned(),
        };
        let likeliest = self.0.likeliest().map(|cell| format!(" Likeliest: {}.", self.spell(cell)));
        format!("{chart}{}\n{basis}{}", Chart::SHADED_LEGEND, likeliest.unwrap_or_default())
    }

    /// A cell and its chance: `E5 (21.4%)`.
    pub(super) fn spell(&self, cell: Cell) -> String {
        format!("{cell} ({:.1}%)", 100.0 * self.0.probability(cell))
    }
}
