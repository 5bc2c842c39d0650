//! The subcommands. Each is a module with its clap `Arguments` and a `run` function.

mod assemble;
mod batch;
mod completions;
mod cost;
mod diff;
mod dump;
mod embed;
mod extract;
mod link;
mod splice;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::failure::Failure;
use crate::{compile, input, output};

/// Writes the signature and PSV0 parts of a DXIL container from HLSL, byte for byte as DXC does.
#[derive(Parser)]
#[command(name = "dxsig", version, defer = true, override_usage = USAGE, after_help = AFTER_HELP)]
enum Command {
    /// Compile one shader, taking dxc's options (the default command)
    #[command(disable_help_flag = true)]
    Compile {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<String>,
    },
    /// Compile each line of a job file, on all cores
    Batch(batch::Arguments),
    /// Print every field of the signatures and PSV0, in words or as JSON
    Dump(dump::Arguments),
    /// Write the container that a JSON dump describes
    Assemble(assemble::Arguments),
    /// Name each field in which two containers, or dxc and dxsig, differ
    Diff(diff::Arguments),
    /// Put the signatures and PSV0 of one container into a whole one
    Splice(splice::Arguments),
    /// Check that the stages of a pipeline fit together, and list what they waste
    Link(link::Arguments),
    /// Count a shader's attributes, draw its registers and say what would save some
    Cost(cost::Arguments),
    /// Put containers into an ELF, COFF or Mach-O object file
    Embed(embed::Arguments),
    /// Save each container found in an executable, library or object file
    Extract(extract::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

const USAGE: &str = "dxsig [compile] -T PROFILE [DXC OPTIONS] FILE.hlsl\n       dxsig <COMMAND> ...";
const AFTER_HELP: &str = "\
`dxsig compile --help` lists the dxc options.

Exit status: 0 for success; 1 when the shader has errors, the inputs differ, the stages do not link or a budget is
exceeded; 2 for a wrong call or a file that cannot be read or written.";

/// Whether arguments that start with this word are for clap rather than a dxc command line.
pub fn is_meant(first: &str, rest: &[String]) -> bool {
    // A lone word with no dot is more likely a mistyped command than a shader.
    let is_bare_word = first.bytes().all(|byte| byte.is_ascii_lowercase()) && !std::path::Path::new(first).is_file();
    let asks_about_program = matches!(first, "--help" | "-h" | "--version" | "-V") && rest.is_empty();
    asks_about_program || <Command as clap::Subcommand>::has_subcommand(first) || is_bare_word
}

pub fn main(arguments: Vec<String>) -> Result<(), Failure> {
    let program = Command::command();
    let arguments = input::mark_dxc_options(&program, arguments);
    let matches = program.try_get_matches_from(std::iter::once("dxsig".to_owned()).chain(arguments));
    match matches.and_then(|matches| Command::from_arg_matches(&matches)) {
        Ok(command) => run(command),
        Err(error) if error.use_stderr() => error.exit(),
        Err(help) => output::print(&help.to_string()),
    }
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Compile { arguments } => compile::main(&arguments),
        Command::Batch(arguments) => batch::run(&arguments),
        Command::Dump(arguments) => dump::run(&arguments),
        Command::Assemble(arguments) => assemble::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Splice(arguments) => splice::run(&arguments),
        Command::Link(arguments) => link::run(&arguments),
        Command::Cost(arguments) => cost::run(&arguments),
        Command::Embed(arguments) => embed::run(&arguments),
        Command::Extract(arguments) => extract::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments, Command::command()),
    }
}
