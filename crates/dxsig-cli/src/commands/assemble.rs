//! `dxsig assemble`.

use std::path::PathBuf;

use dxsig_container::json::Dump;

use crate::failure::Failure;
use crate::{input, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// What `dxsig dump --json` printed, edited or not
    #[arg(value_name = "FILE.json")]
    json: PathBuf,
    /// The container to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub fn run(Arguments { json, output }: &Arguments) -> Result<(), Failure> {
    let container = Dump::parse(&dxsig::decode_text(&input::read(json)?)).and_then(|dump| dump.assemble());
    output::write_file(output, &container.map_err(|error| Failure::unreadable(json, error))?)
}
