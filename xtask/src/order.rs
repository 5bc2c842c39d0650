//! `cargo xtask order`: lists the functions that a run of the program usually calls, so that the linker can put them
//! side by side. Callgrind tells which they are.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Result, release_program, root, samples};

const LIST: &str = "crates/dxsig-cli/build/usual-functions.txt";
/// Functions are sorted by the share of runs that call them, in so many steps. Finer ones would only reorder the list.
const STEPS: usize = 4;
/// What fewer samples call is too rare to list.
const LEAST_RUNS: usize = 4;

/// Builds the program and writes the list.
pub fn run() -> Result {
    let (program, scratch) = (release_program()?, tempfile::tempdir()?);
    let (mut runs, mut calls) = (0, BTreeMap::<String, usize>::new());
    for sample in samples::all()?.iter().filter(|sample| !sample.is_invalid()) {
        let words = dxsig::split_words(sample.option_lines().next().unwrap_or_default())?;
        let mut command = under_callgrind(&program, scratch.path());
        command.current_dir(sample.directory()).args(words.iter().map(|word| &**word)).arg(&sample.path);
        crate::run(command.arg("-Fo").arg(scratch.path().join("out.dxo")))?;
        called_functions(scratch.path())?.into_iter().for_each(|name| *calls.entry(name).or_default() += 1);
        runs += 1;
    }
    let mut usual: Vec<&String> = calls.keys().filter(|&name| calls[name] >= LEAST_RUNS).collect();
    usual.sort_by_key(|&name| Reverse(calls[name] * STEPS / runs));

    crate::run(under_callgrind(&program, scratch.path()).args(["batch", "-", "-j", "1"]).stdin(Stdio::null()))?;
    let of_batch = called_functions(scratch.path())?;
    usual.extend(of_batch.iter().filter(|&name| calls.get(name).is_none_or(|&runs| runs < LEAST_RUNS)));

    let lines: String = usual.iter().map(|name| format!("{name}\n")).collect();
    Ok(fs::write(root().join(LIST), format!("# Written by `cargo xtask order`.\n{lines}"))?)
}

fn under_callgrind(program: &Path, scratch: &Path) -> Command {
    let mut command = Command::new("valgrind");
    command.args(["--quiet", "--tool=callgrind", "--demangle=no", "--compress-strings=no"]);
    command.arg(format!("--callgrind-out-file={}", scratch.join("profile").display()));
    command.arg(program).stderr(Stdio::null());
    command
}

fn called_functions(scratch: &Path) -> Result<BTreeSet<String>> {
    let profile = fs::read_to_string(scratch.join("profile"))?;
    let symbols = profile.lines().filter_map(|line| line.strip_prefix("fn=")?.split('\'').next());
    Ok(symbols.filter(|symbol| !symbol.starts_with(['0', '('])).map(pattern).collect())
}

/// A symbol with `*` for the hashes in it, which change with the compiler.
fn pattern(symbol: &str) -> String {
    if let Some((path, _)) = symbol.strip_prefix("_ZN").and_then(|rest| rest.rsplit_once("17h")) {
        return format!("_ZN{path}17h*");
    }
    if !symbol.starts_with("_R") {
        return symbol.to_owned();
    }
    // In the newer mangling, a crate is `Cs`, its hash and an underscore.
    let mut pieces = symbol.split('.').next().unwrap_or(symbol).split("Cs");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |start, piece| start + "Cs*" + &piece[piece.find('_').unwrap_or(0)..]) + "*"
}
