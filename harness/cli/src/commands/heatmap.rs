use gunnery_engine::Cell;
use gunnery_experiments::Error;

use super::{
    args::{
        position::{Position, PositionArgs},
        prior::PriorArgs,
    },
    odds,
};
use crate::output::{self, Chart, Format, Printable, Table, Value, counted, row};

/// The cells listed under the drawn board.
const LISTED: usize = 5;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery heatmap
  gunnery heatmap --shots \"B3=miss,C4=hit,C5=sunk:Destroyer\"
  gunnery heatmap --prior people
  gunnery heatmap --rules planes --shots E5=hit
  gunnery heatmap --rules german --format csv")]
pub(super) struct Args {
    /// How to print the heatmap: table draws the board, and the others list every cell
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    prior: PriorArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub(super) fn execute(args: Args) -> Result<(), Error> {
    let position = args.position.count(Some(&args.prior))?;
    match args.format {
        Format::Table => output::print(drawing(&position)),
        format => table(&position, position.rules.board().cells()).print(format),
    }
}

fn table(position: &Position, cells: impl Iterator<Item = Cell>) -> Table {
    let Position { rules, posterior, .. } = position;
    let heads = rules.has_heads().then_some("head_probability");
    let mut table = Table::new(["cell", "fleets", "probability"].into_iter().chain(heads));
    for cell in cells {
        let mut row = row![
            &cell.to_string(),
            posterior.covering(cell).map_or(Value::EMPTY, Value::integer),
            posterior.probability(cell)
        ];
        row.extend(heads.map(|_| posterior.head_probability(cell).into()));
        table.push(row);
    }
    table
}

fn drawing(position: &Position) -> String {
    let Position { rules, history, posterior } = position;
    let boards = odds::boards(rules, history, posterior);
    let fleets =
        posterior.fleets().map_or("Fleets are weighed by the prior".to_owned(), |it| counted(it, "fleet"));

    let is_untried = |cell: &Cell| history.shots().iter().all(|shot| shot.cell() != *cell);
    let vital = |cell| posterior.vital_probability(cell);
    let mut cells: Vec<_> =
        rules.board().cells().filter(|&cell| is_untried(&cell) && vital(cell) > 0.0).collect();
    // Counts can differ by less than a float shows.
    let count = |cell| (!rules.has_heads()).then(|| posterior.covering(cell));
    cells.sort_by(|&one, &other| vital(other).total_cmp(&vital(one)).then(count(other).cmp(&count(one))));
    let Some(likeliest) = cells.first() else {
        return format!("{boards}\n{fleets}. Every ship is sunk.\n");
    };
    let best = table(position, cells.iter().copied().take(LISTED)).text();
    let (legend, for_what) = (Chart::shaded_legend(rules), odds::for_what(rules));
    format!("{boards}{legend}\n\n{fleets}. The likeliest cell{for_what} is {likeliest}.\n\n{best}")
}
