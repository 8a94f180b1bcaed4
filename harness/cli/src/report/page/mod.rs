//! The HTML page. The templates escape every text, but for the plots, which escape their own, and the page's own files.

use gunnery_experiments::REPORT_MARKER;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    folder_page::FolderPage,
    section::{Figure, Listing, Section},
};

/// The page loads nothing, whatever a result folder holds.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

pub(super) fn render(folders: &[FolderPage], overview: Option<&Section>) -> String {
    let title = match folders {
        [only] => only.title.clone(),
        _ => format!("{} result folders", folders.len()),
    };
    let body = html! {
        header { p.brand { "Gunnery report" } h1 { (title) } }
        main {
            @if let Some(overview) = overview {
                section { h2 { "Side by side" } (section(overview)) }
            }
            div.studies { @for each in folders { (folder(each, overview.is_some())) } }
        }
        footer { "Made by gunnery " (gunnery_experiments::VERSION) ". Intervals are at 95%." }
    };
    document(&title, &body)
}

/// A page with nothing but games to step through, and the sentences on those that are left out.
pub(super) fn render_games(title: &str, games: Option<&str>, skipped: &[String]) -> String {
    document(title, &html! { main.bare { (viewer(games, skipped)) } })
}

fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" class=(REPORT_MARKER) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { "Gunnery: " (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { (body) script { (PreEscaped(include_str!("viewer.js"))) } }
        }
    };
    page.into_string() + "\n"
}

fn viewer(games: Option<&str>, skipped: &[String]) -> Markup {
    html! {
        @if let Some(games) = games {
            div.viewer data-games=(games) { (PreEscaped(include_str!("viewer.html"))) }
        }
        @for reason in skipped { p.hint { (reason) } }
    }
}

fn folder(folder: &FolderPage, is_one_of_several: bool) -> Markup {
    html! {
        section {
            @if is_one_of_several { h2 { (folder.name) } }
            p.lead { (folder.lead) }
            @for caveat in &folder.caveats { p.caveat { (caveat) } }
            (section(&folder.results))
            @if folder.games.is_some() || !folder.skipped.is_empty() {
                h2.minor[is_one_of_several] { "One game, shot by shot" }
            }
            (viewer(folder.games.as_deref(), &folder.skipped))
            h2.minor[is_one_of_several] { "Rules and settings" }
            dl { @for (term, value) in &folder.settings { dt { (term) } dd { (value) } } }
            p { (folder.repeating.0) }
            @if let Some(command) = &folder.repeating.1 { pre { code { (command) } } }
        }
    }
}

fn section(section: &Section) -> Markup {
    html! {
        @for table in &section.tables { (listing(table)) }
        div.figures {
            @for Figure { svg, caption, command, .. } in &section.figures {
                figure {
                    div role="img" aria-label=(caption) { (PreEscaped(svg)) }
                    @if let Some(command) = command { pre { (command) } }
                    figcaption { (caption) }
                }
            }
            @for (text, caption) in &section.excerpts {
                figure { pre { (text) } figcaption { (caption) } }
            }
        }
    }
}

fn listing(Listing { caption, lines, numeric, notes }: &Listing) -> Markup {
    html! {
        div.scroll tabindex="0" role="region" aria-label=(caption) {
            table {
                caption { (caption) }
                tr { @for (name, is_number) in lines[0].iter().zip(numeric) { th.number[*is_number] { (name) } } }
                @for line in &lines[1..] {
                    tr { @for (value, is_number) in line.iter().zip(numeric) { td.number[*is_number] { (value) } } }
                }
            }
        }
        @for note in notes { p.hint { (note) } }
    }
}
