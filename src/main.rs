//! The `dripstone` command.

fn main() -> std::process::ExitCode {
    dripstone::main()
}
