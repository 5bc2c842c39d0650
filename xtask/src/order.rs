//! `cargo xtask order`: lists the functions that a run of the program usually calls, so that the linker can put them
//! side by side. Callgrind tells which they are.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::samples::{self, Sample};
use crate::{Result, release_program, root};

const LIST: &str = "crates/dxsig-cli/build/usual-functions.txt";
/// The samples that are most like users' shaders. What they call comes first, from the shortest on.
const TYPICAL_FOLDER: &str = "basics/";
/// What fewer of the others call is too rare to list.
const LEAST_RUNS: usize = 2;

/// Builds the program and writes the list.
pub fn run() -> Result {
    let (program, scratch) = (release_program()?, tempfile::tempdir()?);
    let called_for = |sample: &Sample, line: &str| {
        let mut command = under_callgrind(&program, scratch.path());
        command.current_dir(sample.directory()).args(dxsig::split_words(line)?.iter().map(|word| &**word));
        crate::run(command.arg(&sample.path).arg("-Fo").arg(scratch.path().join("out.dxo")))?;
        called_functions(scratch.path())
    };
    let valid = samples::all()?.into_iter().filter(|sample| !sample.is_invalid());
    let (mut typical, others): (Vec<_>, Vec<_>) = valid.partition(|sample| sample.name().starts_with(TYPICAL_FOLDER));
    typical.sort_by_key(|sample| sample.source.len());

    let mut usual = Vec::new();
    for sample in &typical {
        for line in sample.option_lines() {
            usual.extend(called_for(sample, line)?);
        }
    }
    let mut runs = BTreeMap::<String, usize>::new();
    for sample in &others {
        for name in called_for(sample, sample.option_lines().next().unwrap_or_default())? {
            *runs.entry(name).or_default() += 1;
        }
    }
    let mut common: Vec<_> = runs.into_iter().filter(|&(_, runs)| runs >= LEAST_RUNS).collect();
    common.sort_by_key(|&(_, runs)| Reverse(runs.ilog2()));
    usual.extend(common.into_iter().map(|(name, _)| name));
    crate::run(under_callgrind(&program, scratch.path()).args(["batch", "-", "-j", "1"]).stdin(Stdio::null()))?;
    usual.extend(called_functions(scratch.path())?);

    let mut seen = BTreeSet::new();
    let lines: String = usual.iter().filter(|&name| seen.insert(name)).map(|name| format!("{name}\n")).collect();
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
    Ok(symbols.filter(|symbol| !symbol.starts_with(['0', '('])).flat_map(variants).collect())
}

/// glibc picks its string functions by processor, and valgrind pretends to be an older one.
fn variants(name: &str) -> [String; 3] {
    let newer = |kind: &str| name.replace("_avx2", kind).replace("_avx_", &format!("{kind}_"));
    [newer("_evex"), newer("_avx512"), name.to_owned()]
}
