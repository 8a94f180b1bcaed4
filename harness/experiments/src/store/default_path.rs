use std::{fs, path::PathBuf};

use crate::{Experiment, execute::Digests};

/// A folder under `results/runs` named from the settings, with a digest of those that the name leaves out.
pub fn default_path(experiment: &Experiment, digests: &Digests) -> PathBuf {
    let plain = |text: &str, most: usize| -> String {
        text.chars().map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' }).take(most).collect()
    };
    // An edited bot is another player, and must not be shown the results of the old one.
    let mut digest = crc32fast::Hasher::new_with_initial(experiment.fingerprint());
    let bot = |name: &str| experiment.bots.get(name.trim_start_matches('@').split(':').next()?);
    for (command, played) in digests.0.iter().filter_map(|(name, played)| Some((bot(name)?, played))) {
        // One that does not repeat itself is known by its script, the first file in its command.
        let mut files =
            shlex::split(command).into_iter().flatten().filter_map(|word| fs::metadata(word).ok());
        let mut edited = || files.find(fs::Metadata::is_file).map(|script| script.modified().ok());
        digest
            .update(played.map_or_else(|| format!("{:?}", edited()), |played| played.to_string()).as_bytes());
    }
    let Experiment { mode, games, seed, .. } = experiment;
    let (rules, players) = (plain(experiment.rules.name(), 24), plain(&experiment.labels().join("_"), 60));
    let shard = experiment.shard.map(|it| format!("-shard{}of{}", it.part, it.parts)).unwrap_or_default();
    let name = format!("{mode}-{rules}-{players}-{games}-seed{seed}-{:08x}{shard}", digest.finalize());
    ["results", "runs", &name].iter().collect()
}
