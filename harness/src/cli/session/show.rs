//! Results on standard output: for people, or as the first CSV table.

use crate::{
    Error,
    experiment::{Comparison, Mode, Results},
    output::{Format, Printable, Table, Value, counted, grouped, histograms, note, print, printable, row},
    stats::{Interval, Verdict},
};

/// Prints a finished experiment or shard.
pub(crate) fn show(results: &Results, format: Format) -> Result<(), Error> {
    let experiment = &results.experiment;
    let shard = experiment.shard.filter(|_| experiment.is_part());
    let label = shard.map(|shard| format!("partial: shard {shard} of {}", counted(experiment.games, "game")));
    match format {
        _ if results.games() == 0 => note("this shard has no games"),
        Format::Table => print(page(results, label))?,
        Format::Csv | Format::Json => {
            results.tables()[0].1.print(format)?;
            let open = results.comparisons().iter().filter(|it| it.verdict == Verdict::Undecided);
            label.into_iter().chain(open.map(|it| sentence(results, it))).for_each(note);
        }
    }
    let solos = results.summaries().iter().map(|it| (&it.strategy, it.estimated, it.games));
    let duels = results.standings().iter().map(|it| (&it.player, it.estimated, it.games));
    for (name, estimated, games) in solos.chain(duels).filter(|&(_, estimated, _)| estimated > 0) {
        let share = format!("{} of {}", grouped(estimated), counted(games, "game"));
        note(format_args!(
            "note: in {share}, {name} used a seeded estimate where the exact answer was out of reach"
        ));
    }
    Ok(())
}

/// Prints what an interrupted experiment has found so far.
pub(super) fn show_partial(results: &Results) -> Result<(), Error> {
    print(page(results, Some("partial: interrupted, so these figures are not final".to_owned())))
}

fn page(results: &Results, label: Option<String>) -> String {
    let mut parts = vec![label.map(|label| label + "\n").unwrap_or_default() + &title(results)];
    match results.experiment.mode {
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
    parts.join("\n")
}

fn title(results: &Results) -> String {
    let experiment = &results.experiment;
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
    results.table(
        &format!("strategy,mean shots,95% interval,std dev,min,median,p90,p99,max,{turns}faults"),
        rows,
    )
}

fn comparisons(results: &Results) -> Table {
    let rows = results.comparisons().iter().map(|it| {
        let (difference, p_value) = (Value::fixed(it.mean_difference, 3), Value::p_value(it.p_value));
        row![&it.strategy, &it.baseline, difference, span(it.interval, 3), p_value, it.verdict.name()]
    });
    results.table("strategy,baseline,difference,95% interval,p-value,verdict", rows)
}

fn sentence(results: &Results, it: &Comparison) -> String {
    let (strategy, baseline, shots) = (&it.strategy, &it.baseline, it.mean_difference.abs());
    let outlook = match (it.verdict, results.experiment.margin, it.games_needed) {
        (Verdict::Better, ..) => {
            return format!("{strategy} is better than {baseline}, by {shots:.3} shots a game.");
        }
        (Verdict::Worse, ..) => {
            return format!("{strategy} is worse than {baseline}, by {shots:.3} shots a game.");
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
