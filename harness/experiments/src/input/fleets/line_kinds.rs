//! The kinds of line that every grammar knows: comments, borders and empty ones.

use super::header::DELIMITERS;

/// A line without the quotes and the empty fields that a spreadsheet puts round it.
pub(super) fn content(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '"' || DELIMITERS.contains(&c))
}

/// What follows the mark that starts a comment.
pub(super) fn comment(content: &str) -> Option<&str> {
    content.strip_prefix('#').or_else(|| content.strip_prefix("//"))
}

pub(super) fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether a line is empty, a border, or the fence of a markdown block.
pub(super) fn is_ruled(content: &str) -> bool {
    let is_rule =
        |c| matches!(c, '-' | '=' | '_' | '+' | '|' | ':' | '─'..='╿' | ' ' | ',' | ';' | '\t' | '[' | ']');
    let is_fence =
        content.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic));
    is_fence || content.chars().all(is_rule) || content.chars().all(|c| c == '*')
}
