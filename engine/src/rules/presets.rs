use super::{Answers, Rules, Touching, Turns};
use crate::Board;

impl Rules {
    /// The names that [`Rules::preset`] knows.
    pub const PRESETS: &[&str] =
        &["classic", "paper", "hasbro", "salvo", "salvo-hidden", "russian", "german", "planes"];

    /// Five ships on 10x10, which may touch and are named as they sink.
    pub fn classic() -> Self {
        Self::preset("classic").expect("classic is a preset")
    }

    /// The preset with this name, in any letter case.
    pub fn preset(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase();
        let (carrier, battleship, cruiser) = (("Carrier", 5), ("Battleship", 4), ("Cruiser", 3));
        let (destroyer, submarine) = (("Destroyer", 2), ("Submarine", 1));
        let classic = Self::builder().ships([carrier, battleship, cruiser, ("Submarine", 3), destroyer]);
        let apart = Self::builder().touching(Touching::None).answers(Answers::Sunk).turns(Turns::AgainOnHit);
        let builder = match name.as_str() {
            "classic" => classic,
            "paper" => classic
                .board(Board::new(8, 8).expect("8 is a valid side"))
                .ships([carrier, battleship, cruiser, destroyer, destroyer, submarine, submarine]),
            "hasbro" => classic.answers(Answers::HitName),
            "salvo" => classic.answers(Answers::HitName).turns(Turns::Salvo),
            "salvo-hidden" => classic.turns(Turns::Salvo),
            "russian" => apart.lengths([4, 3, 3, 2, 2, 2, 1, 1, 1, 1]),
            "german" => apart.lengths([5, 4, 4, 3, 3, 3, 2, 2, 2, 2]),
            "planes" => {
                let plane = "..H../XXXXX/..X../.XXX.".parse().expect("it is a drawing");
                Self::builder().shapes([("Plane", plane); 3]).answers(Answers::Sunk)
            }
            _ => return None,
        };
        Some(builder.name(&name).build().expect("presets are valid"))
    }
}
