use gunnery_engine::Cell;
use gunnery_experiments::Error;

use super::args::position::{Position, PositionArgs};
use crate::output::{self, Chart, Format, Printable, Table, Value, counted, row};

/// The cells listed under the drawn board.
const LISTED: usize = 5;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery heatmap
  gunnery heatmap --shots \"B3=miss,C4=hit,C5=sunk:Destroyer\"
  gunnery heatmap --rules german --format csv")]
pub(super) struct Args {
    /// How to print the heatmap: table draws the board, and the others list every cell
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    position: PositionArgs,
}

pub(super) fn execute(args: Args) -> Result<(), Error> {
    let position = args.position.count()?;
    match args.format {
        Format::Table => output::print(drawing(&position)),
        format => table(&position, position.rules.board().cells()).print(format),
    }
}

fn table(position: &Position, cells: impl Iterator<Item = Cell>) -> Table {
    let mut table = Table::new(["cell", "fleets", "probability"]);
    for cell in cells {
        let fleets = Value::integer(position.covering(cell));
        table.push(row![&cell.to_string(), fleets, position.posterior.probability(cell)]);
    }
    table
}

fn drawing(position: &Position) -> String {
    let Position { rules, history, posterior } = position;
    let chances: Vec<_> = rules.board().cells().map(|cell| posterior.probability(cell)).collect();
    let chart = Chart::new(rules.board()).shots(history.shots()).shaded(&chances).draw();
    let fleets = counted(position.fleets(), "fleet");

    let is_untried = |cell: &Cell| history.shots().iter().all(|shot| shot.cell() != *cell);
    let open =
        rules.board().cells().filter(|cell| is_untried(cell) && chances[rules.board().index(*cell)] > 0.0);
    let mut cells: Vec<_> = open.map(|cell| (cell, position.covering(cell))).collect();
    cells.sort_by_key(|cell| std::cmp::Reverse(cell.1));
    let Some((likeliest, _)) = cells.first() else {
        return format!("{chart}\n{fleets}. Every ship is sunk.\n");
    };
    let best = table(position, cells.iter().map(|&(cell, _)| cell).take(LISTED)).text();
    format!("{chart}{}\n\n{fleets}. The likeliest cell is {likeliest}.\n\n{best}", Chart::SHADED_LEGEND)
}
