//! Rules told by how they differ from a preset, in a label or in flags.

use gunnery_engine::Rules;

use super::{Blocked, SalvoSize, Ships};

/// The most ships that a label spells out, and the longest text of them or of blocked cells.
const MOST_SPELT_SHIPS: usize = 10;
const LONGEST_SPELT_FLEET: usize = 30;
const LONGEST_SPELT_CELLS: usize = 12;

/// Names rules that were made by changing `base`, as in `classic+8x8+salvo`.
///
/// Rules that come out as a preset take its name, and no others do.
pub fn relabel(base: &Rules, rules: &Rules) -> Rules {
    let named = |name: &str| rules.to_builder().name(name).build().ok();
    let preset = preset_behind(base);
    let mut presets =
        Rules::PRESETS.iter().filter(|_| preset.is_some()).filter_map(|name| Rules::preset(name));
    if let Some(same) = presets.find(|preset| differences(preset, rules).is_empty()) {
        return same;
    }
    let base = preset.as_ref().unwrap_or(base);
    let parts = differences(base, rules).into_iter().map(|(flag, value)| label_part(rules, flag, &value));
    let label = [base.name().to_owned()].into_iter().chain(parts).collect::<Vec<_>>().join("+");
    named(&label).or_else(|| named("custom")).expect("valid rules stay valid under a plain name")
}

fn label_part(rules: &Rules, flag: &str, value: &str) -> String {
    let ships = rules.ships().len();
    match (flag, value) {
        ("fleet", _) if ships > MOST_SPELT_SHIPS || value.len() > LONGEST_SPELT_FLEET => {
            format!("{ships}-ships")
        }
        ("fleet", _) => value.replace(',', "-"),
        ("blocked", _) if value.len() > LONGEST_SPELT_CELLS => format!("{}-blocked", rules.blocked().len()),
        ("board" | "answers" | "turns", _) => value.to_owned(),
        (_, "true") => flag.to_owned(),
        (_, "false") => format!("no-{flag}"),
        _ => format!("{flag}-{}", value.replace(',', "_")),
    }
}

/// The flags that give these very rules, label included; `None` if only a file can.
pub fn rules_flags(rules: &Rules) -> Option<Vec<String>> {
    let preset = preset_behind(rules)?;
    let (mut flags, ships) = (differences(&preset, rules), Ships::of(rules));
    let names_fit = ships == Ships::of(&preset) || ships.to_string().parse() == Ok(ships);
    if preset.name() != "classic" {
        flags.insert(0, ("rules", preset.name().to_owned()));
    }
    let words = flags.into_iter().flat_map(|(flag, value)| match value.as_str() {
        "true" => vec![format!("--{flag}")],
        "false" => vec![format!("--{flag}=false")],
        _ => vec![format!("--{flag}"), value],
    });
    (names_fit && relabel(&preset, rules) == *rules).then(|| words.collect())
}

/// The flag and the value of each setting that most rules leave as `classic` has it.
pub(crate) fn house_rules(rules: &Rules) -> [(&'static str, String); 5] {
    [
        ("flips", rules.flips().to_string()),
        ("blocked", Blocked::of(rules).to_string()),
        ("wrecks", rules.wrecks().to_string()),
        ("salvo-size", SalvoSize(rules.salvo_size()).to_string()),
        ("equal-turns", rules.equal_turns().to_string()),
    ]
}

fn preset_behind(rules: &Rules) -> Option<Rules> {
    Rules::preset(rules.name().split('+').next()?)
}

/// The flag and the value of each setting that differs.
fn differences(base: &Rules, rules: &Rules) -> Vec<(&'static str, String)> {
    let settings = [
        (rules.board() != base.board(), "board", rules.board().to_string()),
        (Ships::of(rules) != Ships::of(base), "fleet", Ships::of(rules).to_string()),
        (rules.touching() != base.touching(), "touching", rules.touching().to_string()),
        (rules.answers() != base.answers(), "answers", rules.answers().to_string()),
        (rules.turns() != base.turns(), "turns", rules.turns().to_string()),
    ];
    let usual = house_rules(base);
    let house = house_rules(rules).into_iter().filter(|setting| !usual.contains(setting));
    settings
        .into_iter()
        .filter(|(differs, ..)| *differs)
        .map(|(_, flag, value)| (flag, value))
        .chain(house)
        .collect()
}
