//! The kinds of rules that call for different play. `admiral2` has weights fitted to each.

use gunnery_engine::{Rules, Touching, Turns};

use super::weights::network_for;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Regime {
    /// Those for which `admiral`'s two networks were fitted.
    Classic,
    Paper,
    /// The first of those on a board of another size, where the wide network does worse.
    ResizedClassic,
    /// The board and fleet of `classic`, where ships may not touch.
    ClassicApart,
    /// Open water, where a game's length is the search for the small ships.
    Touching,
    Apart,
    /// So little water that the ships' places hang on each other.
    Crowded,
    /// Ships of one cell that keep apart: nearly all the water is tried, unless a wreck clears it.
    Singles,
    /// Many ships of two cells and none longer, so that no ship is found along the way to another.
    Pairs,
    /// In Salvo: the classic fleet, other fleets in open water, and all the rest.
    ClassicSalvo,
    Salvo,
    CrowdedSalvo,
}

impl Regime {
    /// In order.
    pub const NAMES: [(Self, &str); 12] = [
        (Self::Classic, "classic"),
        (Self::Paper, "paper"),
        (Self::ResizedClassic, "resized-classic"),
        (Self::ClassicApart, "classic-apart"),
        (Self::Touching, "touching"),
        (Self::Apart, "apart"),
        (Self::Crowded, "crowded"),
        (Self::Singles, "singles"),
        (Self::Pairs, "pairs"),
        (Self::ClassicSalvo, "classic-salvo"),
        (Self::Salvo, "salvo"),
        (Self::CrowdedSalvo, "crowded-salvo"),
    ];

    pub fn of(rules: &Rules) -> Self {
        let (may_touch, ships) = (rules.touching() == Touching::Any, rules.ships());
        let has_singles = ships.iter().any(|kind| kind.length() == 1);
        let (is_crowded, has_lone_singles) = (fullness(rules) > 1.0, has_singles && !may_touch);
        let plain = rules.to_builder().turns(Turns::Single).salvo_size(None).touching(Touching::Any).build();
        let has_known_fleet = plain.is_ok_and(|rules| network_for(&rules).is_some());
        let suits_admiral = has_known_fleet && may_touch;
        let is_classic_apart = has_known_fleet
            && rules.touching() == Touching::None
            && rules.board() == Rules::classic().board();
        match has_volleys(rules) {
            true if suits_admiral && !has_singles => Self::ClassicSalvo,
            true if is_crowded || has_lone_singles => Self::CrowdedSalvo,
            true => Self::Salvo,
            false if suits_admiral && has_singles => Self::Paper,
            false if suits_admiral && !(90..=100).contains(&rules.board().area()) => Self::ResizedClassic,
            false if suits_admiral => Self::Classic,
            false if is_classic_apart => Self::ClassicApart,
            false if has_lone_singles => Self::Singles,
            false if may_touch && ships.len() > 3 && ships.iter().all(|kind| kind.length() == 2) => {
                Self::Pairs
            }
            // Where no sinking is announced, the heads for open water do better even in a crowd.
            false if is_crowded && rules.answers().announces_sinkings() => Self::Crowded,
            false if may_touch => Self::Touching,
            false => Self::Apart,
        }
    }

    /// Whether a wide network of its own chooses the shots. If not, a [`Head`](super::head::Head) does.
    pub fn has_network(self) -> bool {
        matches!(self, Self::Classic | Self::Paper | Self::ClassicApart)
    }
}

/// Salvo with one ship, or with a salvo of one, is played a shot at a time.
pub fn has_volleys(rules: &Rules) -> bool {
    rules.full_volley() > 1
}

/// The room that the fleet takes, with the water that it keeps clear, where 1 is crowded.
pub fn fullness(rules: &Rules) -> f32 {
    let (cells, ships) = (rules.ship_cells() as f32, rules.ships().len() as f32);
    let room = match rules.touching() {
        Touching::Any => 3.0 * cells,
        Touching::Corners => 3.6 * cells + 1.2 * ships,
        Touching::None => 4.0 * (cells + ships),
    };
    room / rules.open_cells() as f32
}
