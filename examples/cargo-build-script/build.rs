//! Turns a vertex shader into Rust constants: its container, and the attributes that it really reads.

use std::path::Path;
use std::{env, fs};

use dxsig::{Compiler, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let compilation = Compiler::new().compile("shaders/mesh.hlsl", &Options::parse(["-T", "vs_6_0"])?);
    for source in compilation.map.files() {
        println!("cargo::rerun-if-changed={}", source.display());
    }
    let shader = compilation.into_result().map_err(|errors| errors.to_string())?.shader;

    let read = shader.inputs.iter().filter(|input| !input.usage.is_empty());
    let attributes: Vec<_> = read.map(|input| (&input.name, input.indices[0])).collect();
    let folder = env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?;
    fs::write(Path::new(&folder).join("attributes.rs"), format!("&{attributes:?}"))?;
    fs::write(Path::new(&folder).join("mesh.dxo"), shader.to_container()?)?;
    Ok(())
}
