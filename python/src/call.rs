//! The keywords of a function that plays games, sorted into what to play and how to save it.

use std::{path::PathBuf, sync::Arc, time::Duration};

use gunnery::{BotOptions, Command, Device, Request, Resources, Session};
use gunnery_experiments::{ProtocolLog, parse_seconds, parse_time};
use pyo3::{prelude::*, types::PyDict};
use serde_json::Value;

use crate::{
    errors::{exception, value_error},
    keywords::Keywords,
    values::{plain, text},
    vary::read_vary,
};

/// One call of `gunnery.run` or the like.
pub(crate) struct Call {
    pub(crate) request: Request,
    pub(crate) saving: Saving,
    pub(crate) max_time: Option<Duration>,
    pub(crate) is_dry_run: bool,
}

impl Call {
    /// Whatever keyword is not named in this file is a field of [`gunnery::Settings`].
    pub(crate) fn new(command: Command, mut keywords: Keywords<'_>) -> PyResult<Self> {
        let saving = Saving::take(command, &mut keywords)?;
        let max_time = keywords.parse("max_time", parse_time)?;
        let is_dry_run = keywords.take("dry_run")?.unwrap_or_default();
        let config = keywords.take("config")?;
        let allow_bots = keywords.take("allow_bots")?.unwrap_or_default();
        let entrants = keywords.take("entrants")?;
        let mut resources = take_resources(&mut keywords)?;
        let log = keywords.take("log_protocol")?;
        let vary = keywords.read("vary", |vary| match vary.cast::<PyDict>() {
            Ok(vary) => read_vary(vary),
            Err(_) => one_or_more(vary)?.iter().map(|text| text.parse().map_err(exception)).collect(),
        })?;
        let mut settings = keywords.into_settings()?;
        settings.vary = vary;
        // It replaces a file, and so waits until every keyword has been read.
        resources.bots.log = log.map(open_log).transpose()?;
        let request = Request { command, settings, config, allow_bots, entrants, resources };
        Ok(Self { request, saving, max_time, is_dry_run })
    }
}

/// Where the results go, if anywhere, and what becomes of those already there.
pub(crate) struct Saving {
    pub(crate) out: Option<PathBuf>,
    /// Weights are of no use without a folder, so a training has one in any case.
    needs_folder: bool,
    force: bool,
    same_players: bool,
    replace: Vec<String>,
    checkpoint_every: Option<Duration>,
}

impl Saving {
    fn take(command: Command, keywords: &mut Keywords<'_>) -> PyResult<Self> {
        Ok(Self {
            out: keywords.take("out")?,
            needs_folder: command == Command::Train,
            force: keywords.take("force")?.unwrap_or_default(),
            same_players: keywords.take("same_players")?.unwrap_or_default(),
            replace: keywords.read("replace", one_or_more)?.unwrap_or_default(),
            checkpoint_every: keywords.parse("checkpoint_every", parse_seconds)?,
        })
    }

    /// A session that saves in this way.
    pub(crate) fn session<'a>(&self) -> Session<'a> {
        let session = Session::new().force(self.force).same_players(self.same_players);
        let session = if self.needs_folder { session.default_out() } else { session };
        let session = self.checkpoint_every.into_iter().fold(session, Session::checkpoint_every);
        self.out.iter().fold(self.replace.iter().fold(session, Session::replace), Session::out)
    }
}

pub(crate) fn take_resources(keywords: &mut Keywords<'_>) -> PyResult<Resources> {
    let usual = Resources::default();
    let threads = |text: &str| text.trim().parse().map_err(|_| "give a whole number from 1 up");
    let device = |device: &Bound<'_, PyAny>| text(plain(device)?)?.parse::<Device>().map_err(exception);
    Ok(Resources {
        threads: keywords.parse("threads", threads)?,
        simd: keywords.parse("simd", str::parse)?.unwrap_or(usual.simd),
        device: keywords.read("device", device)?.unwrap_or(usual.device),
        bots: BotOptions {
            greeting_timeout: (keywords.parse("greeting_timeout", parse_time)?)
                .unwrap_or(usual.bots.greeting_timeout),
            move_timeout: keywords.parse("move_timeout", parse_time)?.unwrap_or(usual.bots.move_timeout),
            log: None,
        },
    })
}

fn open_log(path: PathBuf) -> PyResult<Arc<ProtocolLog>> {
    let log = ProtocolLog::create(&path, |warning| eprintln!("{warning}"));
    log.map(Arc::new)
        .map_err(|error| value_error(format!("cannot write {path:?} for log_protocol=: {error}")))
}

fn one_or_more(value: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    match plain(value)? {
        Value::Array(values) => values.into_iter().map(text).collect(),
        value => Ok(vec![text(value)?]),
    }
}
