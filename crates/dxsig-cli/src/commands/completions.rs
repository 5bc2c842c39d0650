//! `dxsig completions`.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(arguments: &Arguments, program: Command) -> Result<(), Failure> {
    let mut program =
        program.arg(dxc_options()).mut_subcommand("compile", |_| Command::new("compile").arg(dxc_options()));
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, "dxsig", &mut script);
    output::print(&String::from_utf8_lossy(&script))
}

/// clap has no long options with one dash, so dxc's are offered as the values of a positional argument.
fn dxc_options() -> Arg {
    let options = dxsig::option_reference().into_iter().flat_map(|group| group.options);
    let names = options.filter(|option| option.is_accepted).flat_map(|option| option.names);
    Arg::new("dxc").num_args(0..).value_hint(ValueHint::FilePath).value_parser(PossibleValuesParser::new(names))
}
