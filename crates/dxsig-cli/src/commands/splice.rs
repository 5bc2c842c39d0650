//! `dxsig splice`.

use std::path::PathBuf;

use crate::failure::Failure;
use crate::input::{DxcOptions, Input};
use crate::{output, render};

#[derive(clap::Args)]
pub struct Arguments {
    /// Where ISG1, OSG1, PSG1 and PSV0 come from: a container, or an HLSL file with dxc's options
    parts: PathBuf,
    /// The container that gives all other parts
    into: PathBuf,
    /// The container to write; it may be INTO itself
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    dxc: DxcOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let source = arguments.dxc.load(&arguments.parts)?.inspect()?;
    let into = Input::read(&arguments.into)?;
    // Its own four parts may be damaged or missing: replacing them is the point.
    let container = into.container()?;
    container.check_kind().map_err(|error| into.unreadable(&error))?;
    if let Some(stage) = container.program_stage().filter(|&stage| stage != source.shader.stage()) {
        let warning =
            format!("the parts describe a {} shader, but the program is a {stage} shader", source.shader.stage());
        output::eprint(&render::plain_line("warning", &warning));
    }
    let spliced = container.splice(&source.input.container()?);
    output::write_file(&arguments.output, &spliced.map_err(|error| Failure::unwritable(&arguments.output, error))?)
}
