//! The HTML page. Every text goes through [`escaped`], but the plots, which escape their own.

use super::{
    MARKER,
    section::{Figure, Listing, Section},
    study::Study,
};

pub(super) fn render(studies: &[Study], overview: Option<&Section>) -> String {
    let title = match studies {
        [only] => only.title.clone(),
        _ => format!("{} result folders", studies.len()),
    };
    let side_by_side =
        overview.map(|it| format!("<section>\n<h2>Side by side</h2>\n{}</section>\n", section(it)));
    format!(
        include_str!("report.html"),
        marker = MARKER,
        title = escaped(&title),
        style = include_str!("style.css"),
        overview = side_by_side.unwrap_or_default(),
        studies = each(studies, |it| study(it, overview.is_some())),
        version = env!("CARGO_PKG_VERSION"),
        script = include_str!("viewer.js"),
    )
}

fn study(study: &Study, is_one_of_several: bool) -> String {
    let heading =
        |text: &str| format!("<h2{}>{text}</h2>\n", if is_one_of_several { " class=\"minor\"" } else { "" });
    let paragraph = |class: &str, text: &str| format!("<p class=\"{class}\">{}</p>\n", escaped(text));
    let has_games = study.games.is_some() || !study.skipped.is_empty();
    format!(
        include_str!("study.html"),
        name = each(is_one_of_several.then_some(&study.name), |name| format!("<h2>{}</h2>\n", escaped(name))),
        lead = paragraph("lead", &study.lead) + &each(&study.caveats, |caveat| paragraph("caveat", caveat)),
        results = section(&study.results),
        games_heading = each(has_games.then_some("One game, shot by shot"), heading),
        viewer = each(&study.games, |games| format!(include_str!("viewer.html"), games = escaped(games))),
        skipped = each(&study.skipped, |reason| paragraph("hint", reason)),
        settings_heading = heading("Rules and settings"),
        settings =
            each(&study.settings, |(term, value)| format!("<dt>{term}</dt><dd>{}</dd>\n", escaped(value))),
        command = escaped(&study.command),
    )
}

fn section(section: &Section) -> String {
    let figure = |Figure { svg, caption, .. }: &Figure| {
        let caption = escaped(caption);
        format!(
            "<figure>\n<div role=\"img\" aria-label=\"{caption}\">{svg}</div>\n<figcaption>{caption}</figcaption>\n</figure>\n"
        )
    };
    let position = |(drawing, caption): &(String, String)| {
        format!(
            "<figure>\n<pre>{}</pre>\n<figcaption>{}</figcaption>\n</figure>\n",
            escaped(drawing),
            escaped(caption)
        )
    };
    format!(
        "{}<div class=\"figures\">\n{}</div>\n",
        each(&section.tables, listing),
        each(&section.figures, figure) + &each(&section.positions, position)
    )
}

fn listing(Listing { caption, lines, numeric }: &Listing) -> String {
    let row = |(number, line): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        let cell = |(value, &is_number): (&String, &bool)| {
            format!("<{tag}{}>{}</{tag}>", if is_number { " class=\"number\"" } else { "" }, escaped(value))
        };
        format!("<tr>{}</tr>\n", each(line.iter().zip(numeric), cell))
    };
    let (caption, rows) = (escaped(caption), each(lines.iter().enumerate(), row));
    format!(
        "<div class=\"scroll\" tabindex=\"0\" role=\"region\" aria-label=\"{caption}\">\n\
         <table>\n<caption>{caption}</caption>\n{rows}</table>\n</div>\n"
    )
}

fn each<T>(items: impl IntoIterator<Item = T>, html: impl FnMut(T) -> String) -> String {
    items.into_iter().map(html).collect()
}

/// Text for an element or a quoted attribute.
fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(text).into_owned()
}
