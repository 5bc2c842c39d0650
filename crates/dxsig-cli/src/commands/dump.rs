//! `dxsig dump`.

use std::path::PathBuf;

use dxsig_container::Container;
use dxsig_container::json::Dump;

use crate::failure::Failure;
use crate::input::DxcOptions;
use crate::output;
use crate::show::{self, shader};

#[derive(clap::Args)]
pub struct Arguments {
    /// A container, or an HLSL file with dxc's options
    input: PathBuf,
    /// Print JSON, which `dxsig assemble` turns back into the same four parts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dxc: DxcOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let inspected = arguments.dxc.load(&arguments.input)?.inspect()?;
    let (container, provenance) = (inspected.input.container()?, inspected.provenance());
    if arguments.json {
        let mut dump = Dump::of(&container).map_err(|error| inspected.input.unreadable(&error))?;
        if let Some(origins) = provenance.map(|provenance| &provenance.resources) {
            dump.name_resources((0..origins.len()).map(|position| shader::name(Some(origins), position)));
        }
        return show::json::print(&dump);
    }
    let sections = [
        shader::stage(&inspected.shader),
        shader::signatures(&inspected.shader, provenance),
        shader::resources(&inspected.shader, provenance),
        shader::dependencies(&inspected.shader),
        parts(&container),
    ];
    output::print(&sections.join("\n"))
}

fn parts(container: &Container<'_>) -> String {
    let rows = Vec::from_iter(
        container.parts().iter().map(|part| [part.name.to_string(), show::count(part.data.len(), "byte")]),
    );
    format!("Container ({} bytes, hash {})\n{}", container.bytes().len(), container.hash_status(), show::table(&rows))
}
