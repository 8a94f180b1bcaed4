//! Serves a built-in strategy over the bot protocol.
//!
//! `gunnery compare density served --bot "served=target/release/examples/serve density"`

use anyhow::{Context, Result};
use gunnery::{BotServer, Registry};

fn main() -> Result<()> {
    let name = std::env::args().nth(1).context("name the strategy to serve")?;
    let mut server = BotServer::new(Registry::new(), Some(&name), None);
    for line in std::io::stdin().lines() {
        if let Some(reply) = server.hear(&line?)? {
            println!("{reply}");
        }
    }
    Ok(())
}
