//! The mutations, and the loop that watches a reader.

use std::{
    env,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use gunnery::{Keys, Purpose, Stream};

/// A reader that takes this long over one small input has hung, however busy the machine is.
const HANG: Duration = Duration::from_secs(60);
/// Inputs that were accepted are mutated further, up to this many for each example and this size.
const MOST_KEPT: usize = 64;
const LONGEST_KEPT: usize = 1 << 16;
const NUMBERS: &str = "0 1 2 3 8 9 10 26 27 32 33 64 65 99 100 255 256 65535 65536 4294967295 4294967296 \
                       9223372036854775807 18446744073709551615 18446744073709551616 -1 0.5 1e308";
const MARKS: &str =
    " \t\n\r,;:|/\\.-–+=@#\"'`[]{}()<>^~*_019AHXZahxzé×İß→🌊\u{0}\u{1b}\u{a0}\u{200b}\u{feff}";

/// Gives `read` each example, and then mutations of them, with the example's context. It says whether it took them.
///
/// `words` are those of the reader's grammar, and `quick` is the number of inputs unless a time is given.
pub fn fuzz<C: Send + 'static>(
    examples: Vec<(C, String)>,
    words: &'static [&str],
    quick: usize,
    read: impl Fn(&C, &str) -> bool + Send + 'static,
) {
    let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let deadline = setting("FUZZ_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let mut stream =
        Stream::new(Keys::new(setting("FUZZ_SEED").unwrap_or(1), Purpose::Shots(0), 0).next_key());
    let (sender, inputs) = mpsc::channel();
    let reader = thread::spawn(move || {
        let attempt = |example: usize, text: &str| {
            sender.send((example, text.to_owned())).unwrap();
            read(&examples[example].0, text)
        };
        let mut kept: Vec<_> = examples.iter().map(|(_, text)| vec![text.clone()]).collect();
        (0..kept.len())
            .for_each(|example| assert!(attempt(example, &kept[example][0]), "an example is refused"));
        let (mut tried, mut taken) = (0, 0);
        while deadline.map_or(tried < quick, |deadline| Instant::now() < deadline) {
            let (example, donor) = (stream.below(kept.len()), &examples[stream.below(kept.len())].1);
            let mut text = pick(&kept[example], &mut stream);
            (0..=stream.below(3)).for_each(|_| mutate(&mut text, donor, words, &mut stream));
            let is_taken = attempt(example, &text);
            (tried, taken) = (tried + 1, taken + usize::from(is_taken));
            if is_taken && text.len() <= LONGEST_KEPT {
                kept[example].push(text);
            }
            if kept[example].len() > MOST_KEPT {
                kept[example].swap_remove(1 + stream.below(MOST_KEPT));
            }
        }
        eprintln!("{taken} of {tried} inputs were taken");
        assert!(0 < taken && taken < tried, "the mutations are too strong or too weak");
    });
    let mut last = (0, String::new());
    let has_hung = loop {
        match inputs.recv_timeout(HANG) {
            Ok(input) => last = input,
            Err(error) => break error == RecvTimeoutError::Timeout,
        }
    };
    let (example, text) = last;
    assert!(!has_hung, "it hung on this mutation of example {example}: {text:?}");
    assert!(reader.join().is_ok(), "it panicked on this mutation of example {example}: {text:?}");
}

fn mutate(text: &mut String, donor: &str, words: &[&str], stream: &mut Stream) {
    let part = span(text, stream);
    let (start, end) = (part.start, part.end);
    match stream.below(9) {
        0 => text.replace_range(part, ""),
        1 => text.insert(start, pick(&MARKS.chars().collect::<Vec<_>>(), stream)),
        2 => text.replace_range(part, pick(words, stream)),
        3 => text.insert_str(start, pick(words, stream)),
        4 => text.replace_range(part, &donor[span(donor, stream)]),
        5 => text.insert_str(end, &text[part].repeat(pick(&[1, 1, 2, 40], stream))),
        6 => {
            let mut lines: Vec<_> = text.split('\n').collect();
            let (from, to) = (stream.below(lines.len()), stream.below(lines.len()));
            if stream.below(2) == 0 {
                lines.swap(from, to)
            } else {
                lines.insert(to, lines[from])
            }
            *text = lines.join("\n");
        }
        // Most damage is refused at the first step, and another number gets further.
        _ => {
            let Some(first) = text[start..].find(|c: char| c.is_ascii_digit()).map(|at| start + at) else {
                return;
            };
            let digits = text[first..].bytes().take_while(u8::is_ascii_digit).count();
            text.replace_range(first..first + digits, pick(&NUMBERS.split(' ').collect::<Vec<_>>(), stream));
        }
    }
}

/// A part of a text, which is mostly short.
fn span(text: &str, stream: &mut Stream) -> std::ops::Range<usize> {
    let (start, longest) = (stream.below(text.len() + 1), pick(&[1, 1, 4, 12, 80], stream));
    text.floor_char_boundary(start)
        ..text.ceil_char_boundary(text.len().min(start + 1 + stream.below(longest)))
}

fn pick<T: Clone>(choices: &[T], stream: &mut Stream) -> T {
    choices[stream.below(choices.len())].clone()
}
