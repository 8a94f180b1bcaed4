//! A bot takes its options through its command: `mine:weight=3` puts 3 in place of `{weight}`.

use gunnery_strategies::BuildError;

/// The words of a command with the options' values in them. A value stays inside its word, and is not read again.
pub(super) fn fill(
    bot: &str,
    words: &[String],
    options: &[(String, String)],
) -> Result<Vec<String>, BuildError> {
    let mut unused: Vec<_> = options.iter().map(|(key, _)| key).collect();
    let mut fill_word = |word: &String| {
        let mut pieces = word.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unzip();
            match options.iter().find(|(key, _)| name.is_some_and(|name| name.eq_ignore_ascii_case(key))) {
                Some((key, value)) => {
                    unused.retain(|&other| other != key);
                    filled.extend([value, rest.unwrap_or_default()]);
                }
                None => filled.extend(["{", piece]),
            }
        }
        filled
    };
    let words = words.iter().map(&mut fill_word).collect();
    match unused.first() {
        Some(key) => Err(BuildError::new(format!(
            "unknown option {key:?} for {bot}: its command has no placeholder for it, so put {{{key}}} where the value goes"
        ))),
        None => Ok(words),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(words: &[&str], options: &[(&str, &str)]) -> Result<Vec<String>, BuildError> {
        let options: Vec<_> = options.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        fill("mine", &words.iter().map(|&word| word.into()).collect::<Vec<_>>(), &options)
    }

    #[test]
    fn a_value_stays_one_word_of_text_and_other_braces_stay() {
        let words = filled(&["--a={a}{a}", "{B}", "{c}{{a}}", "{a"], &[("a", "1 ; {b}"), ("b", "$HOME")]);
        assert_eq!(words.unwrap(), ["--a=1 ; {b}1 ; {b}", "$HOME", "{c}{1 ; {b}}", "{a"]);
    }

    #[test]
    fn an_option_with_no_placeholder_is_refused() {
        assert!(filled(&["{a}"], &[("b", "1")]).unwrap_err().to_string().contains("put {b} where"));
    }
}
