//! Commands as text, split and quoted as the system's own shells do.

use std::{borrow::Cow, iter};

/// The words of a command, unless a quote is left open.
pub fn shell_words(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { windows_words(command) } else { shlex::split(command) }
}

/// Words as a shell would read them, on one line.
pub fn shell_line(words: impl IntoIterator<Item = String>) -> String {
    let quote = |word: String| {
        let marks = if cfg!(windows) { r"+,-./:=@_\" } else { "+,-./:=@_" };
        let word = word.replace(char::is_control, " ");
        match !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c)) {
            true => word,
            false if cfg!(windows) => windows_quoted(&word),
            false => shlex::try_quote(&word).map(Cow::into_owned).expect("only NUL cannot be quoted"),
        }
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// By the rules of Microsoft's C runtime, where a backslash is plain unless a double quote follows it.
/// A word may also be in single quotes, as in PowerShell, since its older versions drop double ones inside an argument.
fn windows_words(command: &str) -> Option<Vec<String>> {
    let (mut words, mut rest) = (Vec::new(), command.trim_start());
    while !rest.is_empty() {
        let (quoted, after) =
            rest.strip_prefix('\'').map_or(Some(("", rest)), |inside| inside.split_once('\''))?;
        let (mut word, mut is_quoted, mut marks) = (quoted.to_owned(), false, after.chars().peekable());
        while let Some(mark) = marks.next().filter(|mark| is_quoted || !mark.is_whitespace()) {
            match mark {
                '\\' => {
                    let count = 1 + iter::from_fn(|| marks.next_if_eq(&'\\')).count();
                    let is_before_quote = marks.peek() == Some(&'"');
                    word.extend(iter::repeat_n('\\', if is_before_quote { count / 2 } else { count }));
                    word.extend(marks.next_if(|_| is_before_quote && count % 2 == 1));
                }
                '"' if is_quoted && marks.peek() == Some(&'"') => word.extend(marks.next()),
                '"' => is_quoted = !is_quoted,
                plain => word.push(plain),
            }
        }
        if is_quoted {
            return None;
        }
        words.push(word);
        rest = after[after.len() - marks.map(char::len_utf8).sum::<usize>()..].trim_start();
    }
    Some(words)
}

/// A doubled quote, unlike `\"`, also keeps `cmd` from acting on the marks after it.
fn windows_quoted(word: &str) -> String {
    let doubled = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
    format!("\"{}\"", word.split('"').map(doubled).collect::<Vec<_>>().join("\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes_and_their_quoted_spaces() {
        for (command, words) in [
            (r"python C:\bots\new.py", &["python", r"C:\bots\new.py"][..]),
            (
                r#" "C:\Program Files\py.exe"  \\server\a --b="c d" "#,
                &[r"C:\Program Files\py.exe", r"\\server\a", "--b=c d"],
            ),
            (r"py 'C:\My Bots\' C:\Users\O'Brien", &["py", r"C:\My Bots\", r"C:\Users\O'Brien"]),
            (r#"a\"b "" "c\\" "d""e""#, &["a\"b", "", r"c\", "d\"e"]),
        ] {
            assert_eq!(windows_words(command).unwrap(), words, "{command}");
        }
        assert_eq!([windows_words("a \"b"), windows_words("a 'b")], [None, None]);
    }

    #[test]
    fn any_word_comes_back_from_its_windows_quotes() {
        for word in ["", "a b", r"C:\My Bots\", r#"say "a&b""#, r#"\"\\""#, "'é'"] {
            assert_eq!(windows_words(&windows_quoted(word)).unwrap(), [word]);
        }
    }
}
