//! Development tasks of dxsig, and what they share with its tests.

pub mod bench;
pub mod fuzz;
pub mod order;
pub mod record;
pub mod samples;
pub mod tokens;

use std::path::{Path, PathBuf};
use std::process::Command;

/// A task fails with a message.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository")
}

/// The cargo that runs this task, in the repository.
pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root());
    command
}

/// Builds the optimized program, for a task that runs in the same profile.
pub fn release_program() -> Result<PathBuf> {
    run(cargo().args(["build", "--release", "--package=dxsig-cli"]))?;
    Ok(std::env::current_exe()?.with_file_name(format!("dxsig{}", std::env::consts::EXE_SUFFIX)))
}

/// Runs a command, and fails if it does.
pub fn run(command: &mut Command) -> Result {
    let status = command.status().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} ended with {status}").into()) }
}
