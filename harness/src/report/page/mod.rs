//! The HTML page. The template escapes everything but the plots, which escape their own text.

use minijinja::{Environment, context, value::Serde};

use super::{MARKER, section::Section, study::Study};
use crate::Error;

pub(super) fn render(studies: &[Study], overview: Option<&Section>) -> Result<String, Error> {
    let title = match studies {
        [only] => only.title.clone(),
        _ => format!("{} result folders", studies.len()),
    };
    let context = context! {
        title => title,
        studies => Serde(studies),
        overview => Serde(overview),
        marker => MARKER,
        version => env!("CARGO_PKG_VERSION"),
        style => include_str!("style.css"),
        script => include_str!("viewer.js"),
    };
    // The name's extension is what turns escaping on.
    let page = Environment::new().render_named_str(super::PAGE, include_str!("report.html"), context);
    let page = page.map_err(|error| Error::failed(format!("cannot lay out the report: {error}")))?;
    Ok(page.lines().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect())
}
