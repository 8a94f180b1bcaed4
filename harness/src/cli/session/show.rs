//! Results on standard output: for people, or as the first CSV table.

use crate::{
    AcrossFleets, Comparison, Ending, Error, Interval, Mode, Results, Verdict,
    output::{Format, Printable, Table, Value, counted, grouped, histograms, note, print, printable, row},
};

/// Prints a finished experiment or shard.
pub(crate) fn show(results: &Results, format: Format) -> Result<(), Error> {
    let experiment = results.experiment();
    let shard = experiment.shard.filter(|_| experiment.is_part());
    let label = shard.map(|shard| format!("partial: shard {shard} of {}", counted(experiment.games, "game")));
    match format {
        _ if results.games() == 0 => note("this shard has no games"),
        Format::Table => print(page(results, label))?,
        Format::Csv | Format::Json => {
            results.tables()[0].1.print(format)?;
            let open = results.comparisons().iter().filter(|it| it.verdict == Verdict::Undecided);
            label
                .into_iter()
                .chain(open.map(|it| sentence(results, it)))
                .chain(results.caveats())
                .for_each(note);
        }
    }
    results.estimate_notes().for_each(|clause| note(format_args!("note: {clause}")));
    Ok(())
}

/// Prints what an experiment that was stopped has found so far.
pub(super) fn show_partial(results: &Results, ending: Ending, format: Format) -> Result<(), Error> {
    let label = format!("partial: {}, so these figures are not final", ending_in_words(ending));
    match format {
        Format::Table => print(page(results, Some(label))),
        // A program that reads the output must not take partial figures for final ones, unless it asked for them.
        _ if ending == Ending::OutOfTime => results.tables()[0].1.print(format).map(|()| note(label)),
        _ => {
            note(anstream::adapter::strip_str(&page(results, Some(label))));
            Ok(())
        }
    }
}

pub(super) fn ending_in_words(ending: Ending) -> &'static str {
    if ending == Ending::OutOfTime { "out of time" } else { "interrupted" }
}

fn page(results: &Results, label: Option<String>) -> String {
    let mut parts = vec![label.map(|label| label + "\n").unwrap_or_default() + &title(results)];
    match results.experiment().mode {
        Mode::Run => {
            let series = results.summaries().iter().map(|it| (it.strategy.as_str(), it.histogram.as_slice()));
            parts.extend([summaries(results).text(), histograms(series)]);
        }
        Mode::Compare => {
            let sentences =
                results.comparisons().iter().map(|it| printable(&sentence(results, it)).into_owned() + "\n");
            parts.extend([summaries(results).text(), comparisons(results).text(), sentences.collect()]);
        }
        Mode::Tournament => {
            parts.extend([standings(results).text(), cross_table(results).text(), first_move(results)])
        }
    }
    let caveats: String = results.caveats().iter().map(|caveat| format!("{}\n", printable(caveat))).collect();
    parts.extend((!caveats.is_empty()).then_some(caveats));
    parts.join("\n")
}

fn title(results: &Results) -> String {
    let experiment = results.experiment();
    let each = if experiment.mode == Mode::Tournament { "a pairing" } else { "each" };
    let matches = match experiment.match_length {
        1 => String::new(),
        length => format!(" in matches of {}", grouped(length)),
    };
    let (rules, placement, games) =
        (experiment.rules.name(), experiment.placement_label(), counted(results.games(), "game"));
    let title =
        format!("{rules} rules, {placement} placement, seed {}, {games} {each}{matches}", experiment.seed);
    format!("{}\n", printable(&title))
}

fn summaries(results: &Results) -> Table {
    let with_turns = results.summaries().iter().any(|it| it.mean_turns != it.mean);
    let rows = results.summaries().iter().map(|it| {
        let [mean, turns] = [it.mean, it.mean_turns].map(|mean| Value::fixed(mean, 3));
        let mut row = row![&it.strategy, mean, span(it.interval, 3), Value::fixed(it.std_dev, 2)];
        row.extend(row![it.min, it.median, it.p90, it.p99, it.max]);
        row.extend(with_turns.then_some(turns).into_iter().chain(row![it.faults]));
        row
    });
    let turns = if with_turns { "mean turns," } else { "" };
    let table = results.table(
        &format!("strategy,mean shots,95% interval,std dev,min,median,p90,p99,max,{turns}faults"),
        rows,
    );
    table
        .with_columns(ACROSS_FLEETS, results.summaries().iter().map(|it| it.across_fleets.map(across_fleets)))
}

const ACROSS_FLEETS: &str = "95% across fleets";

fn across_fleets(across: AcrossFleets) -> Vec<Value> {
    row![span(across.interval, 3)]
}

fn comparisons(results: &Results) -> Table {
    let rows = results.comparisons().iter().map(|it| {
        let (difference, p_value) = (Value::fixed(it.mean_difference, 3), Value::p_value(it.p_value));
        row![&it.strategy, &it.baseline, difference, span(it.interval, 3), p_value, it.verdict.name()]
    });
    let table = results.table("strategy,baseline,difference,95% interval,p-value,verdict", rows);
    table.with_columns(
        ACROSS_FLEETS,
        results.comparisons().iter().map(|it| it.across_fleets.map(across_fleets)),
    )
}

fn sentence(results: &Results, it: &Comparison) -> String {
    let (strategy, baseline, shots) = (&it.strategy, &it.baseline, it.mean_difference.abs());
    let scope =
        it.across_fleets.map(|it| format!(", on these {} only", counted(it.distinct_fleets, "fleet")));
    let scope = scope.unwrap_or_default();
    let outlook = match (it.verdict, results.experiment().margin, it.games_needed) {
        (Verdict::Better, ..) => {
            return format!("{strategy} is better than {baseline}, by {shots:.3} shots a game{scope}.");
        }
        (Verdict::Worse, ..) => {
            return format!("{strategy} is worse than {baseline}, by {shots:.3} shots a game{scope}.");
        }
        (_, Some(margin), _) if it.within_margin => {
            format!("any difference is within the margin of {margin} shots")
        }
        (_, _, Some(games)) => {
            format!("about {} would decide a difference of this size", counted(games, "game"))
        }
        _ if it.interval.is_none() => "there are too few games or matches to tell".to_owned(),
        _ => "they needed the same number of shots, so more games may never decide".to_owned(),
    };
    format!("{strategy} against {baseline} is undecided: {outlook}.")
}

fn standings(results: &Results) -> Table {
    let rows = results.standings().iter().map(|it| {
        let (rate, elo) = (Value::fixed(100.0 * it.win_rate, 2), Value::fixed(it.elo, 1));
        row![it.rank, &it.player, it.games, it.wins, rate, elo, span(Some(it.interval), 1), it.faults]
    });
    results.table("rank,player,games,wins,win %,elo,95% interval,faults", rows)
}

/// Each row's wins against each column, in the order of the standings. Columns are numbered, since names are long.
fn cross_table(results: &Results) -> Table {
    let players: Vec<_> = results.standings().iter().map(|it| &it.player).collect();
    let share = |player: &String, opponent: &String| {
        results.pairings().iter().find_map(|it| match (&it.player, &it.opponent) {
            pair if pair == (player, opponent) => Some(100.0 * it.win_rate),
            pair if pair == (opponent, player) => Some(100.0 * (1.0 - it.win_rate)),
            _ => None,
        })
    };
    let numbers = (1..=players.len()).map(|number| format!("({number})"));
    let mut table = Table::new(["win % against".to_owned()].into_iter().chain(numbers.clone()));
    for (number, &player) in numbers.zip(&players) {
        let shares = players.iter().map(|opponent| Value::fixed(share(player, opponent), 1));
        table.push(row![format!("{number} {player}")].into_iter().chain(shares).collect());
    }
    table
}

fn first_move(results: &Results) -> String {
    let wins: u64 = results.pairings().iter().map(|it| it.first_mover_wins).sum();
    let games = results.games() * results.pairings().len() as u64;
    format!("The first mover won {:.2}% of the games.\n", 100.0 * wins as f64 / games as f64)
}

fn span(interval: Option<Interval>, decimals: usize) -> Option<String> {
    let end = |end: f64| Value::fixed(end, decimals).shown().into_owned();
    interval.map(|interval| format!("{} to {}", end(interval.low), end(interval.high)))
}
