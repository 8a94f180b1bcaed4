//! `gunnery.serve`: carries lines to and from the library's side of the bot protocol.

use gunnery::BotServer;
use pyo3::prelude::*;

use crate::{errors::Exceptions, players::Roster};

/// Answers each line by calling `reply`, until the lines end.
#[pyfunction]
pub(crate) fn serve(
    lines: &Bound<'_, PyAny>,
    reply: &Bound<'_, PyAny>,
    strategy: Option<&str>,
    placement: Option<&str>,
    roster: Roster<'_>,
) -> PyResult<()> {
    let exceptions = Exceptions::default();
    let mut server = BotServer::new(roster.registry(&exceptions), strategy, placement);
    for line in lines.try_iter()? {
        let heard = server.hear(&line?.extract::<String>()?);
        if let Some(answer) = heard.map_err(|error| exceptions.raise(lines.py(), error))? {
            reply.call1((answer,))?;
        }
    }
    Ok(())
}
