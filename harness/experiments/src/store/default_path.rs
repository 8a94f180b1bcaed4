use std::path::PathBuf;

use crate::{Procedure, Study};

/// What stands for a secret seed in a folder's name.
pub(crate) const SECRET_SEED: &str = "-secret-";

/// A folder under `results/runs` named from the settings, with a digest of those that the name leaves out.
pub(crate) fn default_path(study @ Study { experiment, .. }: &Study) -> PathBuf {
    let plain = |text: &str, most: usize| -> String {
        text.chars().map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' }).take(most).collect()
    };
    let (seed, digest) = match experiment.seed_is_secret {
        true => (SECRET_SEED.to_owned(), experiment.clone().seed(0).fingerprint()),
        false if !experiment.entrants.is_empty() => ("-".to_owned(), experiment.fingerprint()),
        false => (format!("-seed{}-", experiment.seed), experiment.fingerprint()),
    };
    let (command, games, varied) = (study.command(), experiment.games, digest_of_varied(study));
    let (rules, players) = (plain(experiment.rules.name(), 24), plain(&experiment.labels().join("_"), 60));
    let shard = experiment.shard.map(|it| format!("-shard{}of{}", it.part, it.parts)).unwrap_or_default();
    ["results", "runs", &format!("{command}-{rules}-{players}-{games}{seed}{digest:08x}{shard}{varied}")]
        .iter()
        .collect()
}

fn digest_of_varied(study: &Study) -> String {
    let mut texts: Vec<_> = study.varied().iter().map(ToString::to_string).collect();
    if let Procedure::Sweep(grid) = &study.procedure {
        let digests =
            grid.rule_files.values().map(|file| study.experiment.clone().rules(file.0.clone()).fingerprint());
        texts.extend(digests.map(|digest| digest.to_string()));
    }
    if let Procedure::Train(start) = study.procedure {
        texts.push(start.to_string());
    }
    if texts.is_empty() {
        String::new()
    } else {
        format!("-{:08x}", crc32fast::hash(texts.join("\n").as_bytes()))
    }
}
