//! The `dxsig` program.

mod commands;
mod compile;
mod failure;
mod heap;
mod input;
mod inspected;
mod jobs;
mod output;
mod render;
mod show;

use std::process::ExitCode;

use crate::failure::Failure;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            output::eprint(&failure.report());
            failure.exit_code()
        }
    }
}

fn run() -> Result<(), Failure> {
    let arguments = arguments()?;
    // A dxc command line never reaches clap, whose start-up would cost more than most compilations.
    match arguments.split_first() {
        Some((first, rest)) if first == "compile" => compile::main(rest),
        Some((first, rest)) if commands::is_meant(first, rest) => commands::main(arguments),
        Some(_) => compile::main(&arguments),
        None => commands::main(arguments),
    }
}

fn arguments() -> Result<Vec<String>, Failure> {
    let not_unicode = |word: std::ffi::OsString| Failure::usage(format!("`{}` is not valid Unicode", word.display()));
    std::env::args_os().skip(1).map(|word| word.into_string().map_err(not_unicode)).collect()
}
