//! The `outflank` binary.

fn main() -> std::process::ExitCode {
    outflank::cli::main()
}
