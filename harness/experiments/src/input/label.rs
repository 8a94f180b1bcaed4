//! Rules told by how they differ from a preset, in a label or in flags.

use gunnery_engine::Rules;

use super::Ships;

/// The longest list of lengths that a label spells out.
const MOST_SPELT_SHIPS: usize = 10;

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
    let part = |(flag, value): (&str, String)| match flag {
        "fleet" if rules.ships().len() > MOST_SPELT_SHIPS => format!("+{}-ships", rules.ships().len()),
        "fleet" => format!("+{}", value.replace(',', "-")),
        "touching" => format!("+touching-{value}"),
        _ => format!("+{value}"),
    };
    let label =
        format!("{}{}", base.name(), differences(base, rules).into_iter().map(part).collect::<String>());
    named(&label).or_else(|| named("custom")).expect("valid rules stay valid under a plain name")
}

/// The flags that give these very rules, label included; `None` if only a file can.
pub fn rules_flags(rules: &Rules) -> Option<Vec<String>> {
    let preset = preset_behind(rules)?;
    let mut flags = differences(&preset, rules);
    let names_fit = Ships::of(rules) == Ships::of(&preset)
        || Ships::of(rules).iter().all(|(name, length)| name == length.to_string());
    if preset.name() != "classic" {
        flags.insert(0, ("rules", preset.name().to_owned()));
    }
    let words = flags.into_iter().flat_map(|(flag, value)| [format!("--{flag}"), value]);
    (names_fit && relabel(&preset, rules) == *rules).then(|| words.collect())
}

fn preset_behind(rules: &Rules) -> Option<Rules> {
    Rules::preset(rules.name().split('+').next()?)
}

/// The flag and the value of each setting that differs.
fn differences(base: &Rules, rules: &Rules) -> Vec<(&'static str, String)> {
    let lengths: Vec<_> = rules.ships().iter().map(|kind| kind.length().to_string()).collect();
    let settings = [
        (rules.board() != base.board(), "board", rules.board().to_string()),
        (Ships::of(rules) != Ships::of(base), "fleet", lengths.join(",")),
        (rules.touching() != base.touching(), "touching", rules.touching().to_string()),
        (rules.answers() != base.answers(), "answers", rules.answers().to_string()),
        (rules.turns() != base.turns(), "turns", rules.turns().to_string()),
    ];
    settings.into_iter().filter(|(differs, ..)| *differs).map(|(_, flag, value)| (flag, value)).collect()
}
