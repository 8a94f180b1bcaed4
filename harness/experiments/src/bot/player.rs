//! A bot as the arena drives it.

use gunnery_engine::{Cell, Debrief, Fault, Fleet, Gunner, History, Key, Placer, Rules, Stream};

use super::{
    Bot, Link, Role,
    protocol::{self, Request},
    transcript::shortened,
};

/// One bot in one role. A fault ends its process, and the next match starts another.
pub(super) struct Player {
    bot: Bot,
    rules: Rules,
    role: Role,
    link: Option<Link>,
    /// The volleys of this game that the bot has been told about.
    answered: usize,
}

impl Player {
    pub(super) fn start(bot: Bot, rules: &Rules, role: Role) -> Result<Self, Fault> {
        let mut player = Self { bot, rules: rules.clone(), role, link: None, answered: 0 };
        player.link()?;
        Ok(player)
    }

    /// The running process, started if need be.
    fn link(&mut self) -> Result<&mut Link, Fault> {
        if self.link.is_none() {
            let mut link = Link::open(&self.bot, &self.rules)?;
            if !link.roles().contains(&self.role) {
                let word = self.role.word();
                let refusal =
                    format!("does not offer to {word}: a bot that can must put \"{word}\" after \"ready\"");
                return Err(link.fail(Fault::Failed(refusal)));
            }
            self.link = Some(link);
        }
        Ok(self.link.as_mut().expect("it was just started"))
    }

    fn begin(&mut self, stream: &mut Stream) -> Result<(), Fault> {
        self.answered = 0;
        let link = self.link()?;
        link.outbox.begin_game(stream);
        link.send_backlog()
    }

    fn catch_up(&mut self, history: &History) {
        if let Some(link) = &mut self.link {
            history.volleys_from(self.answered).for_each(|volley| link.outbox.answer(volley, &self.rules));
        }
        self.answered = history.volleys().len();
    }
}

impl Gunner for Player {
    fn begin_match(&mut self) -> Result<(), Fault> {
        self.link().map(|link| link.outbox.begin_match())
    }

    fn begin_game(&mut self, key: Key) -> Result<(), Fault> {
        self.begin(&mut Stream::new(key))
    }

    fn aim(&mut self, history: &History, size: usize, cells: &mut Vec<Cell>) -> Result<(), Fault> {
        self.catch_up(history);
        protocol::read_cells(self.link()?.ask(Request::Shoot(size))?, cells)
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        if let Some(history) = debrief.own_shots() {
            self.catch_up(history);
        }
        Placer::end_game(self, debrief)
    }

    fn abandon(&mut self, fault: Fault) -> Fault {
        match self.link.take() {
            Some(mut link) => link.fail(fault),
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
            Fleet::parse(self.link()?.ask(Request::Place)?, rules)
                .map_err(|error| Fault::Failed(shortened(&Fault::from(error).to_string(), 200)))
        });
        fleet.map_err(|fault| self.abandon(fault))
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        self.link().map(|link| link.outbox.end_game(debrief))
    }
}
