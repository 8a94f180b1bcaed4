//! A bot as the arena drives it.

use gunnery_engine::{Cell, Debrief, Fault, Fleet, Gunner, History, Key, Placer, Rules, Stream};

use super::{
    Bot, Connection, Role,
    conversation::shortened,
    protocol::{self, Request},
};

/// One bot in one role. A fault ends its process, and the next match starts another.
pub(super) struct Player {
    bot: Bot,
    rules: Rules,
    role: Role,
    connection: Option<Connection>,
    /// The volleys of this game that the bot has been told about.
    answered: usize,
}

impl Player {
    pub(super) fn start(bot: Bot, rules: &Rules, role: Role) -> Result<Self, Fault> {
        let mut player = Self { bot, rules: rules.clone(), role, connection: None, answered: 0 };
        if !player.bot.starts_late {
            player.connection()?;
        }
        Ok(player)
    }

    /// Starts the bot, if it offers this role.
    pub(super) fn start_if_offered(bot: &Bot, rules: &Rules, role: Role) -> Result<Option<Self>, Fault> {
        let connection = Connection::open(bot, rules)?;
        if !connection.offer().roles().contains(&role) {
            return Ok(None);
        }
        let connection = Some(checked(connection, role, rules)?);
        Ok(Some(Self { bot: bot.clone(), rules: rules.clone(), role, connection, answered: 0 }))
    }

    /// The running process, started if need be.
    fn connection(&mut self) -> Result<&mut Connection, Fault> {
        if self.connection.is_none() {
            self.connection =
                Some(checked(Connection::open(&self.bot, &self.rules)?, self.role, &self.rules)?);
        }
        Ok(self.connection.as_mut().expect("it was just started"))
    }

    fn begin(&mut self, stream: &mut Stream) -> Result<(), Fault> {
        self.answered = 0;
        let connection = self.connection()?;
        connection.outbox.begin_game(stream);
        connection.send_backlog()
    }

    fn catch_up(&mut self, history: &History) {
        if let Some(connection) = &mut self.connection {
            history
                .volleys_from(self.answered)
                .for_each(|volley| connection.outbox.answer(volley, &self.rules));
        }
        self.answered = history.volleys().len();
    }
}

/// Ends a bot that has not offered all that a role needs under some rules.
fn checked(mut connection: Connection, role: Role, rules: &Rules) -> Result<Connection, Fault> {
    connection.offer().check(role, rules).map_err(|refusal| connection.fail(refusal))?;
    Ok(connection)
}

impl Gunner for Player {
    fn begin_match(&mut self) -> Result<(), Fault> {
        self.connection().map(|connection| connection.outbox.begin_match())
    }

    fn begin_game(&mut self, key: Key) -> Result<(), Fault> {
        self.begin(&mut Stream::new(key))
    }

    fn aim(&mut self, history: &History, size: usize, cells: &mut Vec<Cell>) -> Result<(), Fault> {
        self.catch_up(history);
        protocol::read_cells(self.connection()?.ask(Request::Shoot(size))?, cells)
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        if let Some(history) = debrief.own_shots() {
            self.catch_up(history);
        }
        Placer::end_game(self, debrief)
    }

    fn abandon(&mut self, fault: Fault) -> Fault {
        match self.connection.take() {
            Some(mut connection) => connection.fail(fault),
            None => fault,
        }
    }
}

impl Placer for Player {
    fn begin_match(&mut self) -> Result<(), Fault> {
        Gunner::begin_match(self)
    }

    fn place(&mut self, rules: &Rules, _game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        let fleet = self.begin(stream).and_then(|()| {
            // The error quotes the reply, which can be long.
            Fleet::parse(self.connection()?.ask(Request::Place)?, rules)
                .map_err(|error| Fault::Failed(shortened(&Fault::from(error).to_string(), 200)))
        });
        fleet.map_err(|fault| self.abandon(fault))
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        self.connection().map(|connection| connection.outbox.end_game(debrief))
    }
}
