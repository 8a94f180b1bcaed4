//! The files that `report` writes. `scripts/check_report.py` drives the page in a browser.

use crate::scratch::{Scratch, assert_says};

#[test]
fn each_kind_of_folder_gets_its_plots_and_the_command_that_repeats_it() {
    for (experiment, plots) in [
        ("run parity", "cumulative distribution means placement"),
        ("compare random parity", "cumulative differences distribution means placement"),
        ("tournament random parity", "cross-table standings"),
    ] {
        for games in [1, 50] {
            let scratch = Scratch::new();
            scratch.succeed(&format!("{experiment} --games {games} --out it"));
            scratch.succeed("report it --out page");
            let page = scratch.read("page/report.html");
            assert_says(&page, &[&format!("gunnery {experiment} --games {games} --seed 1"), "data-games"]);
            for plot in plots.split(' ') {
                let svg = scratch.read(&format!("page/{plot}.svg"));
                assert!(svg.contains("<svg") && !svg.contains("NaN"), "{experiment}: {plot}");
            }
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows allows no such folder")]
fn names_stay_text() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", "name = \"<blink>\"\nfleet = [{ name = \"</script><blink>\", length = 2 }]");
    scratch.succeed("run density --rules mine.toml --games 5 --out '<blink>'");
    scratch.succeed("run density --games 5 --out plain");
    scratch.succeed("report '<blink>' plain --out page");
    assert_says(&scratch.read("page/report.html"), &["&lt;blink&gt;", "Side by side"]);
    for name in scratch.list("page") {
        assert!(!scratch.read(&format!("page/{name}")).contains("<blink"), "{name}");
    }
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let scratch = Scratch::new();
    scratch.succeed("run random --games 5 --out it");
    scratch.write("it/means.svg", "mine");
    scratch.fail("report it", 2, "not from an earlier report");
    assert_eq!(scratch.read("it/means.svg"), "mine");
    scratch.succeed("report it --force");
    scratch.succeed("report it");
}

#[test]
fn a_shard_or_a_plain_folder_is_refused() {
    let scratch = Scratch::new();
    scratch.succeed("run random --games 10 --shard 1/2 --out part");
    scratch.fail("report part", 2, "merge the shards first");
    scratch.fail("report .", 2, "not a result folder");
}
