//! Links the program statically with glibc where that works, which saves half a millisecond a run.
//!
//! `-C target-feature=+crt-static` would do it, but only the user can give that flag, and it also reaches procedural
//! macros and shared libraries, which cannot be static. So this script puts a folder first on the linker's path in
//! which each system library that Rust names is a linker script for the static ones. It tries that on a small program,
//! and leaves the link alone if anything fails. `DXSIG_LINK=dynamic` leaves it alone too.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const SYSTEM_LIBRARIES: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];
const STATIC_LIBRARIES: &str = "GROUP(-l:libm.a -l:libpthread.a -l:libdl.a -l:libc.a -l:libgcc_eh.a -l:libgcc.a)";

/// Uses what is likeliest to break in a static program: threads, unwinding and the maths library.
const PROBE: &str = "
fn main() {
    let angle = std::env::args().count() as f64;
    let unwinder = std::thread::spawn(|| std::panic::resume_unwind(Box::new(())));
    assert!(unwinder.join().is_err() && angle.sin() > 0.8);
}";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=DXSIG_LINK");
    let is_native_glibc = variable("TARGET") == variable("HOST") && variable("TARGET").ends_with("-linux-gnu");
    let is_static_already = variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if !is_native_glibc || is_static_already || variable("PROFILE") != "release" || variable("DXSIG_LINK") == "dynamic"
    {
        return;
    }
    let folder = PathBuf::from(variable("OUT_DIR"));
    let arguments = [format!("-L{}", folder.display()), "-static".to_owned(), "-no-pie".to_owned()];
    if write_linker_scripts(&folder).is_ok() && probe(&folder, &arguments).unwrap_or(false) {
        for argument in arguments {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn write_linker_scripts(folder: &Path) -> io::Result<()> {
    SYSTEM_LIBRARIES.iter().try_for_each(|name| fs::write(folder.join(format!("lib{name}.so")), STATIC_LIBRARIES))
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
