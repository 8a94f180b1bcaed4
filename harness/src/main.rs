//! The `gunnery` program.

fn main() -> std::process::ExitCode {
    gunnery::main(gunnery::Registry::new())
}
