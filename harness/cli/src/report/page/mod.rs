//! The HTML page. Every text goes through [`escaped`], but the plots, which escape their own.

use super::{
    MARKER,
    folder_page::FolderPage,
    section::{Figure, Listing, Section},
};

pub(super) fn render(folders: &[FolderPage], overview: Option<&Section>) -> String {
    let title = match folders {
        [only] => only.title.clone(),
        _ => format!("{} result folders", folders.len()),
    };
    let side_by_side =
        overview.map(|it| format!("<section>\n<h2>Side by side</h2>\n{}</section>\n", section(it)));
    format!(
        include_str!("report.html"),
        marker = MARKER,
        title = escaped(&title),
        style = include_str!("style.css"),
        overview = side_by_side.unwrap_or_default(),
        folders = each(folders, |it| folder(it, overview.is_some())),
        version = env!("CARGO_PKG_VERSION"),
        script = include_str!("viewer.js"),
    )
}

fn folder(folder: &FolderPage, is_one_of_several: bool) -> String {
    let heading =
        |text: &str| format!("<h2{}>{text}</h2>\n", if is_one_of_several { " class=\"minor\"" } else { "" });
    let paragraph = |class: &str, text: &str| format!("<p class=\"{class}\">{}</p>\n", escaped(text));
    let has_games = folder.games.is_some() || !folder.skipped.is_empty();
    format!(
        include_str!("folder.html"),
        name =
            each(is_one_of_several.then_some(&folder.name), |name| format!("<h2>{}</h2>\n", escaped(name))),
        lead = paragraph("lead", &folder.lead) + &each(&folder.caveats, |caveat| paragraph("caveat", caveat)),
        results = section(&folder.results),
        games_heading = each(has_games.then_some("One game, shot by shot"), heading),
        viewer = each(&folder.games, |games| format!(include_str!("viewer.html"), games = escaped(games))),
        skipped = each(&folder.skipped, |reason| paragraph("hint", reason)),
        settings_heading = heading("Rules and settings"),
        settings =
            each(&folder.settings, |(term, value)| format!("<dt>{term}</dt><dd>{}</dd>\n", escaped(value))),
        repeating = escaped(&folder.repeating),
        command = each(&folder.command, |command| format!("<pre><code>{}</code></pre>\n", escaped(command))),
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
