//! Unrolls the loops of a shader that are marked `// unrolled`.
//!
//! An array stays in registers only if all its indices are constants. WGSL has no way to ask for unrolling, and
//! wgpu gives every loop a second exit, which may keep a driver from doing it unasked.

use std::fmt::Write;

/// Writes each marked loop's body once for each value of its counter. `constant` gives the value of a bound's name.
///
/// A marked loop starts `for (var NAME = FIRST; NAME < END; NAME++) {` and has no `break` or `continue` of its own.
pub(super) fn unroll(source: &str, constant: &dyn Fn(&str) -> usize) -> String {
    let (mut lines, mut unrolled) = (source.lines(), String::new());
    while let Some(line) = lines.next() {
        if !line.ends_with("// unrolled") {
            unrolled.extend([line, "\n"]);
            continue;
        }
        let words: Vec<_> = line.split([' ', ';']).filter(|word| !word.is_empty()).collect();
        let ["for", "(var", name, "=", first, _, "<", end, ..] = words[..] else {
            panic!("cannot unroll {line:?}")
        };
        let value = |word: &str| word.trim_end_matches('u').parse().unwrap_or_else(|_| constant(word));
        let close = format!("{}}}", &line[..line.len() - line.trim_start().len()]);
        let body: Vec<_> = lines.by_ref().take_while(|&line| line != close).collect();
        let body = unroll(&body.join("\n"), constant);
        for counter in value(first)..value(end) {
            writeln!(unrolled, "{{ const {name} = {counter}u;\n{body}}}").expect("a string takes any text");
        }
    }
    unrolled
}
