//! Runs the README and the manual, each page in a folder of its own.
//!
//! A block whose first line is `# NAME` is saved as that file. An `sh` block must succeed, and a `console` block
//! must also print what it shows. A `bash` block needs more than the program, and is not run here.

use std::{env, fs, iter, path::Path};

use crate::scratch::{PROGRAM, Ran, Scratch, column, source};

/// The name and text of each page.
fn pages() -> Vec<(String, String)> {
    let manual = fs::read_dir(source("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages =
        manual.filter(|path| path.extension().is_some_and(|it| it == "md")).chain([source("README.md")]);
    pages
        .map(|path| (path.file_name().unwrap().display().to_string(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// The language and text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn needs_python(page: &str) -> bool {
    blocks(page).any(|(language, text)| ["sh", "toml"].contains(&language) && text.contains("python3"))
}

fn needs_gpu(page: &str) -> bool {
    blocks(page).any(|(language, text)| language == "sh" && text.contains("--device gpu"))
}

fn run(name: &str, page: &str) {
    let scratch = Scratch::new();
    // trycmd runs the commands of `page.md` in `page.in`.
    scratch.write("page.md", page);
    scratch.copy("examples", "page.in/examples");
    let inherited = env::var_os("PATH").unwrap();
    let folders = iter::once(Path::new(PROGRAM).with_file_name("")).chain(env::split_paths(&inherited));
    let path = env::join_paths(folders).unwrap();
    for (language, text) in blocks(page) {
        if language == "sh" {
            let mut shell = scratch.command("sh");
            shell.args(["-ec", text]).env("PATH", &path).current_dir(scratch.path("page.in"));
            let ran = Ran::from(shell.output().unwrap());
            assert_eq!(ran.status, Some(0), "{name}:\n{text}\n{}", ran.err);
        } else if let Some(file) = text.lines().next().and_then(|line| line.strip_prefix("# ")) {
            scratch.write(&format!("page.in/{file}"), text);
        }
    }
    eprintln!("page.md is {name}");
    trycmd::TestCases::new()
        .env("PATH", path.to_string_lossy())
        .register_bin("gunnery", Path::new(PROGRAM))
        .case(scratch.path("page.md"))
        .run();
}

#[test]
fn the_commands_in_the_manual_work() {
    pages()
        .iter()
        .filter(|(_, page)| !needs_python(page) && !needs_gpu(page))
        .for_each(|(name, page)| run(name, page));
}

#[test]
#[ignore = "needs Python 3"]
fn the_commands_in_the_manual_that_need_python_work() {
    pages().iter().filter(|(_, page)| needs_python(page)).for_each(|(name, page)| run(name, page));
}

#[test]
#[cfg(feature = "gpu")]
fn the_commands_in_the_manual_that_need_a_gpu_work() {
    pages().iter().filter(|(_, page)| needs_gpu(page)).for_each(|(name, page)| run(name, page));
}

#[test]
fn every_strategy_placement_and_preset_is_in_the_manual() {
    let scratch = Scratch::new();
    for (what, page) in [("strategies", "strategies"), ("placements", "strategies"), ("rules", "rules")] {
        let page = fs::read_to_string(source(&format!("docs/{page}.md"))).unwrap();
        for name in column(&scratch.succeed(&format!("list {what} --format csv")).out, "name") {
            assert!(['`', ':'].iter().any(|end| page.contains(&format!("| `{name}{end}"))), "{name}");
        }
    }
}
