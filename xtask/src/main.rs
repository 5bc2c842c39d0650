//! `cargo xtask`.

use std::process::ExitCode;

use clap::Parser;
use xtask::{Result, bench, cargo, fuzz, order, record, run};

/// Development tasks of dxsig.
#[derive(Parser)]
enum Task {
    /// Store what a dxc answers for the shaders in hlsl-samples/
    Record(record::Arguments),
    /// Write the generated files again: docs/options.md and the C header
    Generate,
    /// Time the program, batch and the library, and check that costs grow linearly
    Bench(bench::Arguments),
    /// List again the functions that the linker puts side by side (needs valgrind)
    Order,
    /// Feed mutated samples to the preprocessor, the compiler or a reader
    Fuzz(fuzz::Arguments),
}

/// Set in the copy of this program that runs with optimizations.
const OPTIMIZED: &str = "XTASK_OPTIMIZED";

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Record(arguments) => record::run(&arguments),
        Task::Generate => generate(),
        Task::Bench(arguments) => in_profile("release", || bench::run(&arguments)),
        Task::Order => in_profile("release", order::run),
        Task::Fuzz(arguments) => in_profile("fuzz", || fuzz::run(&arguments)),
    };
    result.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// The tests that find a generated file stale also rewrite it when they are asked to.
fn generate() -> Result {
    run(cargo()
        .args(["test", "--package=dxsig-cli", "--package=dxsig-capi", "--tests", "generated_"])
        .env("UPDATE_EXPECT", "1"))
}

/// Runs a task that calls the library in a build of this program with another profile.
fn in_profile(profile: &str, task: impl FnOnce() -> Result) -> Result {
    if std::env::var_os(OPTIMIZED).is_some() {
        return task();
    }
    let mut again = cargo();
    again.current_dir(std::env::current_dir()?).env(OPTIMIZED, "1");
    run(again.args(["run", "--package=xtask", "--profile", profile, "--"]).args(std::env::args_os().skip(1)))
}
