//! Makes the program start sooner where it is built on and for Linux with glibc.
//!
//! Each set of linker arguments is tried on a small program first, and is left out if anything fails.
//! `DXSIG_LINK=dynamic` leaves the link alone.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const SYSTEM_LIBRARIES: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];
const STATIC_LIBRARIES: &str = "GROUP(-l:libm.a -l:libpthread.a -l:libdl.a -l:libc.a -l:libgcc_eh.a -l:libgcc.a)";

const USUAL_FUNCTIONS: &str = include_str!("usual-functions.txt");

/// Uses what is likeliest to break in a static program: threads, unwinding and the maths library.
const PROBE: &str = "
fn main() {
    let angle = std::env::args().count() as f64;
    let unwinder = std::thread::spawn(|| std::panic::resume_unwind(Box::new(())));
    assert!(unwinder.join().is_err() && angle.sin() > 0.8);
}";

fn main() {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-env-changed=DXSIG_LINK");
    let is_native_glibc = variable("TARGET") == variable("HOST") && variable("TARGET").ends_with("-linux-gnu");
    if !is_native_glibc || variable("PROFILE") != "release" || variable("DXSIG_LINK") == "dynamic" {
        return;
    }
    let (folder, mut accepted) = (PathBuf::from(variable("OUT_DIR")), Vec::new());
    for arguments in [link_statically, group_rust_functions, group_c_functions, write_through_mapping] {
        let tried = [accepted.clone(), arguments(&folder).unwrap_or_default()].concat();
        if probe(&folder, &tried).unwrap_or(false) {
            accepted = tried;
        }
    }
    accepted.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// Loading glibc takes half a millisecond a run.
///
/// `-C target-feature=+crt-static` would save that, but only the user can give that flag, and it also reaches procedural
/// macros and shared libraries, which cannot be static. So this puts a folder first on the linker's path in which each
/// system library that Rust names is a linker script for the static ones.
fn link_statically(folder: &Path) -> io::Result<Vec<String>> {
    if variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
        return Ok(Vec::new());
    }
    SYSTEM_LIBRARIES.iter().try_for_each(|name| fs::write(folder.join(format!("lib{name}.so")), STATIC_LIBRARIES))?;
    Ok(vec![format!("-L{}", folder.display()), "-static".to_owned(), "-no-pie".to_owned()])
}

/// A run calls a fifth of the program's code. Where that lies scattered, mapping it takes a seventh of a short run.
/// A list that is out of date only makes this gain smaller.
fn group_rust_functions(folder: &Path) -> io::Result<Vec<String>> {
    let symbols = USUAL_FUNCTIONS.lines().filter(|line| line.starts_with("_ZN") || line.starts_with("_R"));
    // A pattern also fits the other instances of a generic function, so it is only the second choice.
    let names = symbols.clone().map(str::to_owned).chain(symbols.map(pattern));
    let sections: String = names.map(|name| format!("*(.text.{name} .text.unlikely.{name})\n")).collect();
    let script = folder.join("usual.ld");
    fs::write(&script, format!("SECTIONS {{ .text.usual : {{\n{sections}}} }} INSERT BEFORE .text;"))?;
    Ok(vec![format!("-T{}", script.display())])
}

/// A symbol with `*` for the hashes in it, which change with the compiler.
fn pattern(symbol: &str) -> String {
    if let Some((path, _)) = symbol.strip_prefix("_ZN").and_then(|rest| rest.rsplit_once("17h")) {
        return format!("_ZN{path}17h*");
    }
    // In the newer mangling, a crate is `Cs`, its hash and an underscore.
    let mut pieces = symbol.split('.').next().unwrap_or(symbol).split("Cs");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |start, piece| start + "Cs*" + &piece[piece.find('_').unwrap_or(0)..]) + "*"
}

/// glibc's functions have no sections of their own. Only LLVM's linker can move them by name.
fn group_c_functions(folder: &Path) -> io::Result<Vec<String>> {
    let list = folder.join("usual.txt");
    fs::write(&list, USUAL_FUNCTIONS)?;
    Ok(vec![format!("-Wl,--symbol-ordering-file={}", list.display()), "-Wl,--no-warn-symbol-ordering".to_owned()])
}

/// Linux then caches the file in large pieces. For as long as they stay cached, that saves a tenth of a short run.
fn write_through_mapping(_: &Path) -> io::Result<Vec<String>> {
    Ok(vec!["-Wl,--mmap-output-file".to_owned()])
}

/// Whether a program builds and runs with these arguments, under the user's own linker and flags.
fn probe(folder: &Path, arguments: &[String]) -> io::Result<bool> {
    fs::write(folder.join("probe.rs"), PROBE)?;
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg(folder.join("probe.rs")).arg("-o").arg(folder.join("probe"));
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split('\x1f').filter(|flag| !flag.is_empty()));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    Ok(rustc.output()?.status.success() && Command::new(folder.join("probe")).output()?.status.success())
}
