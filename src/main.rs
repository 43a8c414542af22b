//! The `plytree` command.

fn main() -> std::process::ExitCode {
    plytree::cli::App::with_shipped_games().run()
}
