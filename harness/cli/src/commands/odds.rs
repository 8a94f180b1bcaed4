//! The chance that each cell holds a ship, for a person to look at.

use gunnery_engine::{Cell, ExactError, History, Limits, Posterior, Prior, Rules};

use crate::{
    interrupt,
    output::{Chart, counted, side_by_side},
};

/// About half a second, after which an estimate serves a waiting person better.
const WORK: u64 = 500_000_000;
/// Enough for the empty board of `classic`.
const WORK_WITH_A_PRIOR: u64 = 4 * WORK;
const TRIES: usize = 100_000;

pub(super) struct Odds {
    posterior: Posterior,
    has_heads: bool,
}

impl Odds {
    /// Exact where that is quick. `ExactError::NoFleet` is a proof that the answers contradict each other.
    pub(super) fn new(rules: &Rules, prior: Option<&Prior>, history: &History) -> Result<Self, ExactError> {
        let limits = Limits::default().work(WORK).watch(&|_| !interrupt::requested());
        let weighing = limits.work(WORK_WITH_A_PRIOR);
        let posterior = Posterior::in_play(rules, history, |history| match prior {
            Some(prior) => Posterior::expecting_within(prior, history, &weighing, Some(TRIES)),
            None => Posterior::exact_or_estimate(rules, history, &limits, TRIES),
        })?;
        Ok(Self { posterior, has_heads: rules.has_heads() })
    }

    /// The heatmap, with its legend and the likeliest cell.
    pub(super) fn draw(&self, rules: &Rules, history: &History) -> String {
        let basis = match self.posterior.fleets() {
            Some(fleets) => format!("Possible: {}.", counted(fleets, "fleet")),
            None if self.posterior.is_exact() => "Fleets are weighed by the prior.".to_owned(),
            None => "These odds are estimated.".to_owned(),
        };
        let likeliest = self.posterior.likeliest();
        let likeliest = likeliest.map(|cell| format!(" Likeliest{}: {}.", for_what(rules), self.spell(cell)));
        let (boards, legend) = (boards(rules, history, &self.posterior), Chart::shaded_legend(rules));
        format!("{boards}{legend}\n{basis}{}", likeliest.unwrap_or_default())
    }

    /// A cell and its chance: `E5 (21.4%)`, or where ships have heads `E5 (61.4%, head 5.2%)`.
    pub(super) fn spell(&self, cell: Cell) -> String {
        let head =
            self.has_heads.then(|| format!(", head {:.1}%", 100.0 * self.posterior.head_probability(cell)));
        format!("{cell} ({:.1}%{})", 100.0 * self.posterior.probability(cell), head.unwrap_or_default())
    }

    /// Whether it is proven that no ship is afloat.
    pub(super) fn leave_no_ship(&self) -> bool {
        let Self { posterior, .. } = self;
        posterior.is_exact()
            && posterior.likeliest().is_none_or(|cell| posterior.vital_probability(cell) == 0.0)
    }
}

/// The board shaded by the chance of a ship. Where ships have heads, a second shows the cells that sink them.
pub(super) fn boards(rules: &Rules, history: &History, posterior: &Posterior) -> String {
    let [ships, vital] = [Posterior::probability, Posterior::vital_probability]
        .map(|chance| rules.board().cells().map(|cell| chance(posterior, cell)).collect::<Vec<_>>());
    let chart = |chances| Chart::new(rules).history(history).shaded(chances);
    match vital_cell(rules) {
        Some(what) => side_by_side(&chart(&ships).title("a ship"), &chart(&vital).title(what)),
        None => chart(&ships).draw(),
    }
}

/// What a shooter looks for, unless that is any cell of any ship.
pub(super) fn vital_cell(rules: &Rules) -> Option<&'static str> {
    let all_have_heads = rules.kinds().iter().all(|&kind| rules.shape(kind).has_head());
    rules.has_heads().then_some(if all_have_heads { "a head" } else { "a head or a headless ship" })
}

/// The words that follow "likeliest".
pub(super) fn for_what(rules: &Rules) -> String {
    vital_cell(rules).map(|what| format!(" for {what}")).unwrap_or_default()
}
