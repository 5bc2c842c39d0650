//! `dxsig extract`.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::path::PathBuf;

use dxsig_container::Container;
use object::read::archive::ArchiveFile;
use object::{BinaryFormat, Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::failure::Failure;
use crate::{input, output};

/// Longer symbols, such as mangled C++ names, would not make file names everywhere.
const MAX_NAME_LENGTH: usize = 120;

#[derive(clap::Args)]
pub struct Arguments {
    /// An ELF, PE, COFF or Mach-O file, or a static library of them
    binary: PathBuf,
    /// The folder to save the containers in; it is created if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let binary = input::read(&arguments.binary)?;
    let containers = find_containers(&binary);
    if containers.is_empty() {
        object::FileKind::parse(&*binary)
            .map_err(|_| Failure::unreadable(&arguments.binary, "it is no executable, library or object file"))?;
        output::eprint(&format!("`{}` holds no container\n", arguments.binary.display()));
    }
    std::fs::create_dir_all(&arguments.output).map_err(|error| Failure::unwritable(&arguments.output, error))?;

    let symbols = symbols_by_offset(&binary);
    let mut taken = HashSet::new();
    let mut listing = String::new();
    for (offset, container) in containers {
        // Many file systems ignore letter case. No symbol that passes has a dash, so none can take a fallback's name.
        let symbol = symbols.get(&offset).filter(|name| is_file_name(name) && taken.insert(name.to_ascii_lowercase()));
        let name = symbol.map_or_else(|| format!("offset-{offset:08x}.dxo"), |name| format!("{name}.dxo"));
        let path = arguments.output.join(name);
        output::write_file(&path, container)?;
        _ = writeln!(listing, "{}", path.display());
    }
    output::print(&listing)
}

/// Searches the whole file, as containers also lie in resources, in appended archives and in stripped programs.
fn find_containers(binary: &[u8]) -> Vec<(u64, &[u8])> {
    let mut containers = Vec::new();
    let mut end_of_last = 0;
    for offset in memchr::memmem::find_iter(binary, b"DXBC") {
        if offset >= end_of_last
            && let Ok(container) = Container::parse(&binary[offset..])
        {
            end_of_last = offset + container.bytes().len();
            containers.push((offset as u64, container.bytes()));
        }
    }
    containers
}

fn symbols_by_offset(binary: &[u8]) -> HashMap<u64, &str> {
    let objects: Vec<(u64, &[u8])> = match ArchiveFile::parse(binary) {
        Ok(archive) => {
            let members = archive.members().map_while(Result::ok);
            members.filter_map(|member| Some((member.file_range().0, member.data(binary).ok()?))).collect()
        }
        Err(_) => vec![(0, binary)],
    };
    let mut symbols = HashMap::new();
    for (start, bytes) in objects {
        let Ok(file) = object::File::parse(bytes) else { continue };
        // Of several symbols at one place the last stays, and local ones come first.
        let named = file.symbols().chain(file.dynamic_symbols()).filter_map(|symbol| locate(&file, &symbol));
        symbols.extend(named.map(|(offset, name)| (start.wrapping_add(offset), name)));
    }
    symbols
}

/// A symbol's offset in its file, and its name as C spells it.
fn locate<'a>(file: &object::File<'a>, symbol: &object::Symbol<'a, '_>) -> Option<(u64, &'a str)> {
    let name = symbol.name().ok().filter(|_| symbol.kind() != SymbolKind::Section)?;
    let section = file.section_by_index(symbol.section_index()?).ok()?;
    let offset = section.file_range()?.0.checked_add(symbol.address().checked_sub(section.address())?)?;
    let has_underscore = match file.format() {
        BinaryFormat::MachO => true,
        BinaryFormat::Coff | BinaryFormat::Pe => file.architecture() == object::Architecture::I386,
        _ => false,
    };
    Some((offset, name.strip_prefix('_').filter(|_| has_underscore).unwrap_or(name)))
}

/// Whether a symbol is safe as a file name: it cannot leave the folder, or name a Windows device.
fn is_file_name(name: &str) -> bool {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit()).to_ascii_lowercase();
    (1..=MAX_NAME_LENGTH).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.as_str())
}
