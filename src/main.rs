//! The `cubeterm` program.

fn main() -> std::process::ExitCode {
    cubeterm::run()
}
