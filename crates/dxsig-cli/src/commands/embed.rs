//! `dxsig embed`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use dxsig_container::Container;
use object::write::{MachOBuildVersion, Object, StandardSection, Symbol, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, SectionKind, SymbolFlags, SymbolKind, SymbolScope, macho};

use crate::failure::Failure;
use crate::{input, output};

/// Enough for any way in which a program may read the bytes.
const CONTAINER_ALIGNMENT: u64 = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// The containers; NAME.dxo gives the symbols NAME and NAME_size (64 bits)
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// The object file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The target, such as x86_64-pc-windows-msvc or aarch64-apple-darwin [default: the host]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let host = || format!("{}-{}", std::env::consts::ARCH, std::env::consts::OS);
    let mut object = empty_object(&arguments.target.clone().unwrap_or_else(host))?;
    let mut owners: HashMap<String, &Path> = HashMap::new();
    for path in &arguments.inputs {
        let file = input::read(path)?;
        let container = Container::parse(&file).map_err(|error| Failure::unreadable(path, error))?.bytes();
        let name = symbol_name(path);
        let size = (container.len() as u64).to_le_bytes();
        for (name, bytes, alignment) in [(name.clone(), container, CONTAINER_ALIGNMENT), (name + "_size", &size, 8)] {
            if let Some(other) = owners.insert(name.clone(), path) {
                let (other, path) = (other.display(), path.display());
                return Err(Failure::usage(format!("`{other}` and `{path}` would both define the symbol `{name}`")));
            }
            add_constant(&mut object, &name, bytes, alignment);
        }
    }
    let bytes = object.write().map_err(|error| Failure::unwritable(&arguments.output, error))?;
    output::write_file(&arguments.output, &bytes)
}

/// The file's stem as a C identifier.
fn symbol_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    if name.starts_with(|character: char| character.is_ascii_digit()) { format!("_{name}") } else { name }
}

/// An object with no data yet, but with the marks without which its platform's linker warns.
fn empty_object(triple: &str) -> Result<Object<'static>, Failure> {
    let unknown = || {
        Failure::usage(format!(
            "unknown target `{triple}`; expected x86_64, i686 or aarch64 on Windows, macOS, Linux, Android or a BSD"
        ))
    };
    let (processor, system) = triple.split_once('-').ok_or_else(unknown)?;
    let architecture = match processor {
        "x86_64" | "amd64" => Architecture::X86_64,
        "aarch64" | "arm64" => Architecture::Aarch64,
        "x86" | "i386" | "i586" | "i686" => Architecture::I386,
        _ => return Err(unknown()),
    };
    let is_one_of = |names: &[&str]| names.iter().any(|name| system.contains(name));
    let new = |format| Object::new(format, architecture, Endianness::Little);
    if is_one_of(&["windows", "mingw"]) {
        Ok(with_safe_exception_mark(new(BinaryFormat::Coff)))
    } else if is_one_of(&["darwin", "macos"]) {
        Ok(with_macos_version(new(BinaryFormat::MachO)))
    } else if is_one_of(&["linux", "android", "bsd", "elf"]) {
        Ok(with_stack_note(new(BinaryFormat::Elf)))
    } else {
        Err(unknown())
    }
}

/// Without this section, the GNU linker makes the program's stack executable.
fn with_stack_note(mut object: Object) -> Object {
    object.add_section(Vec::new(), b".note.GNU-stack".to_vec(), SectionKind::Other);
    object
}

/// Without a platform, Apple's linker warns. The version is the oldest that runs on both processors.
fn with_macos_version(mut object: Object) -> Object {
    let mut version = MachOBuildVersion::default();
    version.platform = macho::PLATFORM_MACOS;
    version.minos = macho::Version::new(11, 0, 0);
    object.set_macho_build_version(version);
    object
}

/// Without bit 0 of `@feat.00`, a 32-bit link with `/SAFESEH` fails.
fn with_safe_exception_mark(mut object: Object) -> Object {
    let mangling = object.mangling();
    object.set_mangling(object::write::Mangling::None);
    object.add_symbol(Symbol {
        value: 1,
        section: SymbolSection::Absolute,
        ..symbol("@feat.00", SymbolScope::Compilation)
    });
    object.set_mangling(mangling);
    object
}

fn add_constant(object: &mut Object, name: &str, bytes: &[u8], alignment: u64) {
    let section = object.section_id(StandardSection::ReadOnlyData);
    let symbol = object.add_symbol(symbol(name, SymbolScope::Dynamic));
    object.add_symbol_data(symbol, section, bytes, alignment);
}

fn symbol(name: &str, scope: SymbolScope) -> Symbol {
    Symbol {
        name: name.into(),
        value: 0,
        size: 0,
        kind: SymbolKind::Data,
        scope,
        weak: false,
        section: SymbolSection::Undefined,
        flags: SymbolFlags::None,
    }
}
