//! `analyse`, on strategies with a planted weakness, and `--per-shot`.

use gunnery::{
    Analysis, Bitboard, Cell, CellScores, Experiment, Handover, Registry, Rules, SavedStudy, Session,
    Shooter, Stream, StudyPlan, View,
};

use crate::{
    bots::shell::{ROW, SWEEP},
    scratch::{Scratch, assert_says, number},
};

/// Fires where the most ships could lie, but for its weakness.
#[derive(Clone)]
enum Planted {
    HuntsBlindly,
    ChasesBlindly,
    /// Panics if it hears of more shots than it has fired.
    Counts(usize),
}

impl<const W: usize> Shooter<W> for Planted {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let beside = view.open_hits().neighbours() & view.untried();
        match self {
            Self::HuntsBlindly if beside.is_empty() => return view.untried().first().unwrap(),
            Self::ChasesBlindly if !beside.is_empty() => return stream.pick(beside),
            Self::Counts(fired) => {
                assert_eq!(std::mem::replace(fired, *fired + 1), view.history().shots().len())
            }
            _ => {}
        }
        let mut scores = CellScores::new();
        for (kind, ships) in view.afloat() {
            scores.add(view.cover(kind, usize::from(!beside.is_empty())), ships);
            scores.add(view.cover(kind, 2), 16 * ships);
        }
        stream.pick(scores.best(view.untried()))
    }
}

fn analyse(planted: Planted) -> Analysis {
    let rules = Rules::builder().board("8x8".parse().unwrap()).lengths([4, 3]).build().unwrap();
    let experiment = Experiment::analyse("mine", "density").rules(rules).games(200);
    experiment.play(&Registry::new().with_shooter("mine", "", planted)).unwrap().analysis().unwrap().clone()
}

fn saved(analysis: &Analysis, handover: Handover) -> f64 {
    analysis.savings.iter().find(|it| it.handover == Some(handover)).unwrap().saved
}

#[test]
fn it_points_at_the_phase_that_is_weak() {
    use Handover::{Chasing, Hunting};
    for (planted, weak, sound) in
        [(Planted::HuntsBlindly, Hunting, Chasing), (Planted::ChasesBlindly, Chasing, Hunting)]
    {
        let analysis = analyse(planted);
        assert!(
            saved(&analysis, weak) > 1.0 && saved(&analysis, sound).abs() < 0.2 * saved(&analysis, weak),
            "{:?}",
            analysis.savings
        );
        assert_says(&analysis.diagnosis()[0], &[&format!("Its {weak} costs it the most")]);
        let more = |kind: usize| analysis.spending[0].shots[kind] - analysis.spending[1].shots[kind];
        assert_eq!(more(1) > more(2), weak == Hunting);
    }
}

#[test]
fn a_hand_over_that_a_strategy_cannot_bear_is_left_out_and_said() {
    let analysis = analyse(Planted::Counts(0));
    assert_says(&analysis.unplayed[0].to_string(), &["hunting, chasing"]);
    assert!(
        analysis.savings.len() == 6
            && analysis.savings.iter().all(|it| it.handover != Some(Handover::Hunting))
    );
}

/// Hunts at random, and fires beside its hits from a stack.
#[derive(Clone, Default)]
struct Stacker {
    /// Whether it asks only if its own last shot hit, or reads all the answers that are new to it.
    heeds_only_its_own: bool,
    stack: Vec<Cell>,
    last: Option<Cell>,
    heard: usize,
}

impl<const W: usize> Shooter<W> for Stacker {
    fn begin_game(&mut self) {
        *self = Self { heeds_only_its_own: self.heeds_only_its_own, ..Self::default() };
    }

    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let shots = view.history().shots();
        for shot in
            shots[std::mem::replace(&mut self.heard, shots.len())..].iter().filter(|shot| shot.is_hit())
        {
            if !self.heeds_only_its_own || self.last == Some(shot.cell()) {
                self.stack.extend(Bitboard::<W>::from(shot.cell()).neighbours() & view.untried());
            }
        }
        self.stack.retain(|&cell| view.untried().contains(cell));
        *self.last.insert(self.stack.pop().unwrap_or_else(|| stream.pick(view.untried())))
    }
}

#[test]
fn a_hand_over_is_played_only_for_strategies_that_follow_the_shots_of_another() {
    let registry = Registry::new().with_shooter("reads", "", Stacker::default());
    let registry =
        registry.with_shooter("deaf", "", Stacker { heeds_only_its_own: true, ..Stacker::default() });
    let rules = Rules::builder().board("6x6".parse().unwrap()).lengths([3, 2]).build().unwrap();
    let from_shots = "shot-1 shot-3 shot-7 shot-10 shot-14";
    for (strategy, against, played) in [
        ("reads", "density", format!("none hunting chasing {from_shots}")),
        ("deaf", "density", format!("none {from_shots}")),
        ("density", "deaf", "none shot-1".to_owned()),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let plan = |games| {
            StudyPlan::new(
                &Experiment::analyse(strategy, against).rules(rules.clone()).games(games).into(),
                &registry,
            )
            .unwrap()
        };
        for games in [5, 10] {
            Session::new().out(folder.path()).study(&plan(games)).unwrap();
        }
        let results = SavedStudy::open(folder.path()).unwrap().results().single().unwrap().clone();
        let names: Vec<_> = results.analysis().unwrap().savings.iter().map(|it| it.name()).collect();
        assert_eq!(names.join(" "), played);
        assert_eq!(
            results.caveats().iter().any(|it| it.to_string().contains("was not shown to follow")),
            strategy != "reads"
        );
    }
}

#[test]
fn its_tables_agree_with_each_other_with_the_exact_odds_and_with_the_replay() {
    let scratch = Scratch::new();
    let rules = "--board 6x6 --fleet 3,2";
    let ran =
        scratch.succeed(&format!("analyse hunt-target {rules} --games 60 --per-shot --threads 1 --out it"));
    let spending = scratch.rows("it/spending.csv");
    for (kinds, summary) in spending.chunks(4).zip(scratch.rows("it/summary.csv")) {
        let total: f64 = kinds.iter().map(|row| number(row, "shots_per_game")).sum();
        assert!((total - number(&summary, "mean")).abs() < 1e-5);
    }
    assert!(number(&spending[3], "shots_per_game") > 0.1 && spending[7]["shots_per_game"] == "0.000000");

    let blunder = &scratch.rows("it/blunders.csv")[0];
    let shots = scratch.rows("it/shots.csv");
    let game: Vec<_> = shots
        .iter()
        .filter(|row| row["strategy"] == "hunt-target" && row["game"] == blunder["game"])
        .collect();
    let (before, rest) = game.split_at(number(blunder, "shot") as usize - 1);
    assert_eq!(rest[0]["cell"], blunder["cell"]);
    let answers = before.iter().map(|row| match (&*row["hit"], &*row["sunk"]) {
        ("0", _) => format!("{}=miss", row["cell"]),
        (_, "") => format!("{}=hit", row["cell"]),
        (_, ship) => format!("{}=sunk:{ship}", row["cell"]),
    });
    let odds = scratch
        .succeed(&format!("heatmap {rules} --format csv --shots {}", answers.collect::<Vec<_>>().join(",")))
        .out;
    for (cell, chance) in [("cell", "probability"), ("best_cell", "best_probability")] {
        let row = odds.lines().find(|row| row.starts_with(&format!("{},", blunder[cell]))).unwrap();
        assert!(row.ends_with(&blunder[chance]), "{row} against {blunder:?}");
    }
    let replay = ran.out.lines().find_map(|line| line.split_once(": gunnery ")).unwrap().1;
    assert_says(&scratch.succeed(replay).out, &[&format!("shot {}: {}=", blunder["shot"], blunder["cell"])]);

    for games in [25, 60] {
        scratch.succeed(&format!("analyse --config it --games {games} --threads 3 --out resumed"));
    }
    scratch.assert_same("it", "resumed");
    scratch.succeed("verify it");
    scratch.succeed("report it");
    assert_says(
        &scratch.read("it/report.html"),
        &["Where hunt-target fires", "gunnery replay hunt-target", "--against density"],
    );
    assert_says(&scratch.read("it/1-blunder.svg"), &["Shot ", "<circle", "<polygon"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_bot_is_analysed_as_far_as_the_protocol_allows() {
    let scratch = Scratch::with_bot(SWEEP);
    let out = scratch.with_mine(&format!("analyse mine {ROW} --games 30 --out it")).success();
    assert_says(&out, &["cannot be handed over: mine is a bot"]);
    let handovers: Vec<_> =
        scratch.rows("it/handover.csv").iter().map(|row| row["handover"].clone()).collect();
    assert_eq!(handovers, ["none", "shot-1", "shot-2"]);
}

#[test]
fn the_shots_of_every_kind_of_turn_add_up_to_their_games() {
    for rules in ["hasbro", "salvo-hidden", "russian"] {
        let scratch = Scratch::new();
        scratch
            .succeed(&format!("run parity density --rules {rules} --games 3 --per-game --per-shot --out it"));
        let shots = scratch.rows("it/shots.csv");
        for game in scratch.rows("it/games.csv") {
            let own: Vec<_> = shots
                .iter()
                .filter(|shot| ["strategy", "game"].iter().all(|&key| shot[key] == game[key]))
                .collect();
            let last = own.last().unwrap();
            assert_eq!([&last["shot"], &last["turn"]], [&game["shots"], &game["turns"]]);
            let sinkings = own.iter().flat_map(|shot| shot["sunk"].split_terminator('+')).count();
            assert_eq!(sinkings, game["fleet"].split(' ').count());
            assert!(
                own.iter().all(|shot| shot["ship"].is_empty() != (rules == "hasbro" && shot["hit"] == "1"))
            );
        }
    }
}
