use gunnery_engine::Rules;
use gunnery_strategies::Registry;

use crate::{
    Error,
    output::{self, Format, Printable, Table, row},
};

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

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    let own = |(name, about): (&str, &str)| (name.to_owned(), about.to_owned());
    let presets = Rules::PRESETS.iter().filter_map(|name| Rules::preset(name));
    let topics: [(_, _, Vec<_>); 3] = [
        (Topic::Strategies, "strategy", registry.strategies().map(own).collect()),
        (Topic::Placements, "placement", registry.placements().map(own).collect()),
        (Topic::Rules, "rules", presets.map(|rules| own((rules.name(), &describe(&rules)))).collect()),
    ];
    let (mut whole, mut parts) = (Table::new(["kind", "name", "description"]), Vec::new());
    for (_, kind, entries) in topics.iter().filter(|(topic, ..)| args.what.is_none_or(|what| what == *topic))
    {
        let mut part = Table::new([*kind, "description"]);
        for (name, about) in entries {
            whole.push(row![*kind, name, about]);
            part.push(row![name, about]);
        }
        parts.push(part.text());
    }
    if args.format == Format::Table { output::print(parts.join("\n")) } else { whole.print(args.format) }
}

fn describe(rules: &Rules) -> String {
    let lengths: Vec<_> = rules.ships().iter().map(|kind| kind.length().to_string()).collect();
    let (board, touching, answers, turns) = (rules.board(), rules.touching(), rules.answers(), rules.turns());
    format!("{board}, fleet {}, touching {touching}, answers {answers}, turns {turns}", lengths.join(","))
}
