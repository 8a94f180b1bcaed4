//! A review for people: the few shots that mattered, and then luck against skill.

use gunnery_engine::Rules;
use gunnery_experiments::{GameReview, GradedVolley, Review, Reviewed};

use crate::output::{Chart, Printable, Table, Value, counted, printable, row};

/// The mistakes that are drawn.
const DRAWN: usize = 3;

/// What the command prints of a review, without colours.
pub fn review_text(reviewed: &Reviewed) -> String {
    anstream::adapter::strip_str(&drawing(reviewed)).to_string()
}

pub(super) fn drawing(reviewed: &Reviewed) -> String {
    let Some((_, first)) = reviewed.games.first() else { return String::new() };
    let (rules, engine, mistakes) = (&reviewed.rules, Review::ENGINE, reviewed.mistakes());
    let (name, par) = (printable(rules.name()), first.par.mean);
    let mut text = format!("Rules {name}, where {engine} needs {par:.1} shots on average.\n\n");
    let unit = if rules.full_volley() > 1 { "volley" } else { "shot" };
    text += &match mistakes.len() {
        0 => format!("No {unit} was clearly worse than {engine}'s.\n\n"),
        found => {
            let worst = if found > DRAWN { format!(" The worst {DRAWN}:") } else { String::new() };
            format!(
                "{} clearly lost shots.{worst}\n{}\n\n",
                counted(found, unit),
                Chart::choice_legend(rules)
            )
        }
    };
    text.extend(mistakes.iter().take(DRAWN).map(|it| mistake(it, rules, reviewed.games.len() > 1)));
    text + &if reviewed.games.len() == 1 { verdict(first) } else { players(reviewed).text() }
}

fn mistake(it: &GradedVolley<'_>, rules: &Rules, names_game: bool) -> String {
    let (mut before, lost) = (it.game.history.clone(), it.grade.shots_lost);
    before.truncate(it.index);
    let chart = Chart::new(rules).history(&before).latest(it.volley.shots().iter().map(|shot| shot.cell()));
    let board = it.grade.best.iter().fold(chart, |chart, &cell| chart.best(cell)).draw();
    let which = if rules.full_volley() > 1 {
        format!("Volley {}", it.index + 1)
    } else {
        format!("Shot {}", it.shot)
    };
    let game = if names_game {
        format!(" of {}'s game {}", printable(&it.game.player), it.game.game)
    } else {
        String::new()
    };
    let loss = match it.grade.probability {
        0.0 if lost.std_err == 0.0 => "lost a shot, since no ship could be there".to_owned(),
        chance => format!(
            "lost {:.1} ± {:.1} shots, with a chance of {:.0}% to hit",
            lost.mean,
            lost.std_err,
            100.0 * chance
        ),
    };
    format!(
        "{which}{game}, {}, {loss}. {} fires at {}.\n{board}\n",
        it.cells(),
        Review::ENGINE,
        it.best_cells()
    )
}

fn verdict(review: &GameReview) -> String {
    let (adjusted, luck) = (review.adjusted_shots(), review.luck());
    let length = match review.shots_left {
        None => counted(review.shots, "shot"),
        Some(left) => format!("{} so far, and {:.1} to go", counted(review.shots, "shot"), left.mean),
    };
    let effect = if luck < 0.0 { "Good luck saved" } else { "Bad luck cost" };
    format!(
        "{length}. {effect} {:.1}, so the play was worth {:.1} ± {:.1}.\n",
        luck.abs(),
        adjusted.mean,
        adjusted.std_err
    )
}

/// Each player's means.
fn players(reviewed: &Reviewed) -> Table {
    let mut players: Vec<(&str, Vec<&GameReview>)> = Vec::new();
    for (game, review) in &reviewed.games {
        match players.iter_mut().find(|(player, _)| *player == game.player) {
            Some((_, own)) => own.push(review),
            None => players.push((&game.player, vec![review])),
        }
    }
    let mut table = Table::new(["player", "games", "mean_shots", "mean_luck", "mean_adjusted_shots"]);
    for (player, own) in players {
        let mean = |of: fn(&GameReview) -> f64| {
            Value::fixed(own.iter().map(|it| of(it)).sum::<f64>() / own.len() as f64, 2)
        };
        table.push(row![
            player,
            own.len(),
            mean(|it| it.shots as f64),
            mean(GameReview::luck),
            mean(|it| it.adjusted_shots().mean)
        ]);
    }
    table
}
