//! What the report says of each entrant.

use super::CONTEST;
use crate::{
    bots::shell::SWEEP,
    scratch::{Scratch, assert_says, number},
};

/// The rows of the report's table of this caption, with `|` between the cells.
fn table(page: &str, caption: &str) -> Vec<String> {
    let (_, rest) = page.split_once(&format!("<caption>{caption}</caption>")).expect("the table is there");
    let (table, _) = rest.split_once("</table>").expect("the table ends");
    let cells = |row: &str| {
        let cells = row.split("<td").skip(1).filter_map(|cell| cell.split(['>', '<']).nth(1));
        cells.collect::<Vec<_>>().join("|")
    };
    table.split("<tr>").skip(2).map(cells).collect()
}

/// All hide at A1-A2. One sinks that in 2 shots and one in 3, and the third forfeits every game.
fn contest() -> Scratch {
    let scratch = Scratch::new();
    scratch.enter("quick", SWEEP, "name = \"=<b>quick\"");
    scratch.enter("slow", "echo A$((4 - shot))", "");
    scratch.enter("stuck", "echo A6", "");
    scratch.succeed(&format!("{CONTEST} --games 4 --out it"));
    scratch
}

fn report(scratch: &Scratch) -> String {
    scratch.succeed("report it");
    scratch.read("it/report.html")
}

#[test]
fn mean_shots_are_of_the_duels_that_nobody_forfeited() {
    let scratch = contest();
    // The slow one has fired once or twice when it is sunk. The stuck one is sunk only when it moves second.
    assert_eq!(
        table(&report(&scratch), "Mean shots in a duel"),
        ["=&lt;b&gt;quick|6|0|2.00|2.00|-", "slow|0|4|1.50|-|2.00", "stuck|0|2|1.00|-|2.00"]
    );
}

#[test]
fn tallied_shots_are_those_of_the_rows_and_are_not_guessed_for_longer_turns() {
    let scratch = Scratch::new();
    let line = "tournament parity density --board 6x6 --fleet 3,2 --games 300 --out it --force";
    for turns in ["single", "again-on-hit", "salvo"] {
        scratch.succeed(&format!("{line} --turns {turns} --per-game"));
        let rows = scratch.rows("it/games.csv");
        let mean = |column: &str, winners: &[&str]| {
            let shots: Vec<_> = rows
                .iter()
                .filter(|row| winners.contains(&&*row["winner"]))
                .map(|row| number(row, column))
                .collect();
            format!("{:.2}", shots.iter().sum::<f64>() / shots.len() as f64)
        };
        let expected = [
            mean("shots", &["parity", "density"]),
            mean("shots", &["parity"]),
            mean("opponent_shots", &["density"]),
        ];
        let with_rows = table(&report(&scratch), "Mean shots in a duel");
        assert!(
            with_rows[1].starts_with("parity|") && with_rows[1].ends_with(&expected.join("|")),
            "{with_rows:?}"
        );

        scratch.succeed(&format!("{line} --turns {turns}"));
        match report(&scratch) {
            page if turns == "single" => assert_eq!(table(&page, "Mean shots in a duel"), with_rows),
            page => assert_says(&page, &["no count of the shots", "--per-game"]),
        }
    }
}

#[test]
fn a_player_with_a_pairing_whose_shots_were_not_counted_gets_no_mean() {
    let scratch = Scratch::new();
    scratch.enter("ada", SWEEP, "");
    scratch.succeed(&format!("{CONTEST} parity density --turns again-on-hit --games 6 --out it"));
    let page = report(&scratch);
    let rows = table(&page, "Mean shots in a duel");
    assert!(rows.len() == 1 && rows[0].starts_with("ada|"), "{rows:?}");
    assert_says(&page, &["no count of the shots in some duels of"]);
}

#[test]
fn faults_are_counted_by_cause() {
    let scratch = Scratch::new();
    // A bot is restarted after each fault, so it counts in a file. Games before the contest only shift the cycle.
    let in_turn = "echo >> count; case $(($(wc -l < count) % 6)) in \
        1) exit 3 ;; 2) echo '<b>' ;; 3) sleep 9 ;; 4) echo Z8 ;; *) echo Z9 ;; esac";
    scratch.enter("ada", SWEEP, "");
    scratch.enter("mixed", in_turn, "move_timeout = \"2s\"");
    scratch.enter("starter", SWEEP, "");
    scratch.write("class/starter/bot.sh", "exit 4");
    scratch.succeed(&format!("{CONTEST} --games 6 --threads 1 --out it"));
    let page = report(&scratch);
    assert_eq!(
        table(&page, "Faults by cause"),
        [
            "mixed|Crash|1|exited with status 3",
            "mixed|Time limit|1|did not reply within 2 s (--move-timeout): it hangs, is slow, or does not flush its output",
            "mixed|Broken protocol|1|replied &quot;&lt;b&gt;&quot; where a cell such as B3 was due",
            "mixed|Illegal shot|3|fired at Z9, which is off the board",
            "starter|Disqualified|-|exited with status 4",
        ]
    );
}

#[test]
fn the_cross_table_names_its_rows_and_columns() {
    let scratch = contest();
    report(&scratch);
    let svg = scratch.read("it/cross-table.svg");
    assert_eq!(["=&lt;b&gt;quick", "slow", "stuck"].map(|name| svg.matches(name).count()), [2; 3]);
}
