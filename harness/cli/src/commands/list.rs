use gunnery_engine::Rules;
use gunnery_experiments::{Error, Ships};
use gunnery_strategies::{OptionSpec, Registry};

use crate::output::{self, Format, Printable, Table, row};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery list
  gunnery list strategies --format csv")]
pub(super) struct Args {
    /// List only these [default: all three]
    #[arg(value_enum, ignore_case = true)]
    what: Option<Topic>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Topic {
    Strategies,
    Placements,
    Rules,
}

/// A name, its description and its options.
type Entry<'a> = (String, String, &'a [OptionSpec]);

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    let entry = |name: &str, about: &str, options| (name.to_owned(), about.to_owned(), options);
    let strategies = registry
        .strategies()
        .map(|(name, about)| entry(name, about, registry.strategy_options(name).unwrap_or_default()));
    let placements = registry
        .placements()
        .map(|(name, about)| entry(name, about, registry.placement_options(name).unwrap_or_default()));
    let presets = Rules::PRESETS.iter().filter_map(|name| Rules::preset(name));
    let topics: [(_, _, Vec<Entry<'_>>); 3] = [
        (Topic::Strategies, "strategy", strategies.collect()),
        (Topic::Placements, "placement", placements.collect()),
        (Topic::Rules, "rules", presets.map(|rules| entry(rules.name(), &describe(&rules), &[])).collect()),
    ];
    let (mut whole, mut parts) = (Table::new(["kind", "name", "description", "options"]), Vec::new());
    for (_, kind, entries) in topics.iter().filter(|(topic, ..)| args.what.is_none_or(|what| what == *topic))
    {
        let mut part = Table::new([*kind, "description"]);
        for (name, about, options) in entries {
            whole.push(row![*kind, name, about, &summarise(options)]);
            part.push(row![name, about]);
        }
        parts.push(part.text());
        parts.extend(options_table(entries));
    }
    if args.format == Format::Table { output::print(parts.join("\n")) } else { whole.print(args.format) }
}

/// A row for each option, if there are any.
fn options_table(entries: &[Entry<'_>]) -> Option<String> {
    let mut table = Table::new(["option", "default", "values", "meaning"]);
    for (name, _, options) in entries {
        for option in *options {
            let key = format!("{name}:{}", option.name());
            table.push(row![&key, option.default_value(), &option.values(), option.help()]);
        }
    }
    entries.iter().any(|(.., options)| !options.is_empty()).then(|| table.text())
}

/// The options in one field: `smart=false (true or false)`.
fn summarise(options: &[OptionSpec]) -> String {
    let spell =
        |option: &OptionSpec| format!("{}={} ({})", option.name(), option.default_value(), option.values());
    options.iter().map(spell).collect::<Vec<_>>().join("; ")
}

fn describe(rules: &Rules) -> String {
    let (board, touching, answers, turns) = (rules.board(), rules.touching(), rules.answers(), rules.turns());
    format!("{board}, fleet {}, touching {touching}, answers {answers}, turns {turns}", Ships::of(rules))
}
