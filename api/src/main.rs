//! The `schnapps` command.

fn main() -> std::process::ExitCode {
    schnapps_api::run(std::env::args_os()).into()
}
