//! `cargo xtask record`: stores DXC's answers beside the samples.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;
use crate::samples::{self, REJECTED, Sample};

/// Which samples to record, and with what.
#[derive(clap::Args)]
pub struct Arguments {
    /// The dxc to run, which should be release 1.9.2607 for Linux
    #[arg(long, value_name = "PATH")]
    dxc: PathBuf,
    /// Only samples that lack an answer for one of their option lines
    #[arg(long)]
    missing: bool,
    /// Only samples whose path contains one of these
    names: Vec<String>,
}

/// Records every chosen sample that it can, and fails if there was one that it could not.
pub fn run(arguments: &Arguments) -> Result {
    // dxc runs in each sample's folder, where a relative path would mean another file.
    let dxc = if arguments.dxc.is_file() { std::path::absolute(&arguments.dxc)? } else { arguments.dxc.clone() };
    let is_chosen = |sample: &Sample| {
        let path = sample.path.to_string_lossy();
        let is_named = arguments.names.is_empty() || arguments.names.iter().any(|name| path.contains(name));
        is_named && (!arguments.missing || sample.option_lines().any(|line| sample.recorded_answer(line).is_none()))
    };
    let mut failures = 0;
    for sample in samples::all()?.into_iter().filter(is_chosen) {
        match record(&dxc, &sample) {
            Ok(()) => println!("recorded {}", sample.name()),
            Err(error) => {
                eprintln!("{}: {error}", sample.name());
                failures += 1;
            }
        }
    }
    if failures == 0 { Ok(()) } else { Err(format!("{failures} samples were not recorded").into()) }
}

fn record(dxc: &Path, sample: &Sample) -> Result {
    let mut entries = Vec::new();
    for line in sample.option_lines() {
        let answer = ask(dxc, sample, line)?;
        match (answer.starts_with(REJECTED), sample.is_invalid()) {
            (true, false) => return Err(format!("`{line}` is {answer}").into()),
            (false, true) => return Err(format!("`{line}` is accepted, but the sample is in invalid/").into()),
            _ => entries.push(format!("// {line}\n{answer}\n")),
        }
    }
    if entries.is_empty() {
        return Err("it does not start with a comment of options, such as `// -T ps_6_0`".into());
    }
    Ok(fs::write(sample.answers_path(), entries.join("\n"))?)
}

fn ask(dxc: &Path, sample: &Sample, line: &str) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let container = scratch.path().join("out.dxo");
    let output = Command::new(dxc)
        .current_dir(sample.directory())
        .args(dxsig::split_words(line)?.iter().map(|word| &**word))
        .args(sample.path.file_name())
        .arg("-Fo")
        .arg(&container)
        .output()
        .map_err(|error| format!("cannot run {}: {error}", dxc.display()))?;
    if output.status.success() {
        return samples::describe_parts(&fs::read(container)?);
    }
    let messages = String::from_utf8_lossy(&output.stderr);
    let mut errors = messages.lines().filter(|line| line.contains("error") && !line.ends_with("validation errors"));
    let first = errors.next().or(messages.lines().next()).map_or_else(|| output.status.to_string(), str::to_owned);
    Ok(format!("{REJECTED}{first}"))
}
