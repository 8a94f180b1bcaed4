//! The cheapest bot there is, for timing the protocol: it fires at each cell in turn.

use std::io::{self, BufRead, Write};

fn main() -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let (mut line, mut reply) = (String::new(), Vec::new());
    let (mut columns, mut next) = (1, 0);
    while input.read_line(&mut line)? > 0 {
        let number = |word: &str| word.parse::<usize>().map_err(io::Error::other);
        let mut words = line.split_ascii_whitespace();
        match (words.next(), words.next_back()) {
            (Some("board"), Some(last)) => columns = number(last)?,
            (Some("ready?"), _) => output.write_all(b"ready\n")?,
            (Some("game"), _) => next = 0,
            (Some("shoot"), Some(size)) => {
                for _ in 0..number(size)? {
                    write!(reply, "{}{} ", char::from(b'A' + (next / columns) as u8), next % columns + 1)?;
                    next += 1;
                }
                reply.push(b'\n');
                output.write_all(&reply)?;
                reply.clear();
            }
            _ => {}
        }
        line.clear();
    }
    Ok(())
}
