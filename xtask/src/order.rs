//! `cargo xtask order`: lists the functions that a run of the program usually calls, so that the linker can put them
//! side by side. Callgrind tells which they are.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Result, release_program, root, samples};

const LIST: &str = "crates/dxsig-cli/build/usual-functions.txt";
/// The samples that are most like users' shaders. What they call comes first.
const TYPICAL_FOLDER: &str = "basics/";
/// What fewer samples call is too rare to list.
const LEAST_RUNS: usize = 2;

/// How many runs call a function.
#[derive(Default)]
struct Runs {
    typical: usize,
    all: usize,
}

/// Builds the program and writes the list.
pub fn run() -> Result {
    let (program, scratch) = (release_program()?, tempfile::tempdir()?);
    let mut calls = BTreeMap::<String, Runs>::new();
    for sample in samples::all()?.iter().filter(|sample| !sample.is_invalid()) {
        let is_typical = sample.name().starts_with(TYPICAL_FOLDER);
        for line in sample.option_lines().take(if is_typical { usize::MAX } else { 1 }) {
            let mut command = under_callgrind(&program, scratch.path());
            command.current_dir(sample.directory()).args(dxsig::split_words(line)?.iter().map(|word| &**word));
            crate::run(command.arg(&sample.path).arg("-Fo").arg(scratch.path().join("out.dxo")))?;
            for name in called_functions(scratch.path())? {
                let runs = calls.entry(name).or_default();
                (runs.typical, runs.all) = (runs.typical + usize::from(is_typical), runs.all + 1);
            }
        }
    }
    calls.retain(|_, runs| runs.typical > 0 || runs.all >= LEAST_RUNS);
    let mut usual: Vec<&String> = calls.keys().collect();
    usual.sort_by_key(|&name| Reverse(calls[name].typical));

    crate::run(under_callgrind(&program, scratch.path()).args(["batch", "-", "-j", "1"]).stdin(Stdio::null()))?;
    let of_batch = called_functions(scratch.path())?;
    usual.extend(of_batch.iter().filter(|&name| !calls.contains_key(name)));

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
