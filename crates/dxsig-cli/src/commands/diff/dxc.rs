//! Running a dxc and dxsig on the same command line.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use dxsig::{CommandLine, Compiler, Disk, Freshness, ValidatorVersion};
use dxsig_container::Container;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{Comparison, Verdict};
use crate::compile::Transcript;
use crate::failure::{Failure, isolate};
use crate::input::{self, Input};
use crate::jobs::{Job, JobFile};
use crate::render::{plain_line, printable};

const SIDES: [&str; 2] = ["dxc", "dxsig"];

pub(super) fn compare_one(program: &Path, options: &[String], file: Option<&PathBuf>) -> Result<Comparison, Failure> {
    let words = Vec::from_iter(options.iter().cloned().chain(file.map(|file| file.display().to_string())));
    let line = CommandLine::parse(&words)?;
    input::read(&line.input)?;
    compare(program, &Compiler::new(), &words, line)
}

/// `shared` goes before the words of each job.
pub(super) fn compare_jobs(
    program: &Path,
    path: &Path,
    shared: &[String],
    threads: Option<NonZeroUsize>,
) -> Result<Vec<Comparison>, Failure> {
    let file = JobFile::read(path)?;
    let jobs = Vec::from_iter(file.jobs());
    let compiler = Compiler::with_files(Disk, Freshness::Fixed);
    let progress = if io::stderr().is_terminal() { ProgressBar::new(jobs.len() as u64) } else { ProgressBar::hidden() };
    let compare_job = |job: &Job<'_>| {
        let parsed = job.words_after(shared).and_then(|words| Ok((CommandLine::parse(&words)?, words)));
        progress.inc(1);
        Ok(match parsed {
            Ok((line, words)) => {
                let name = format!("{} ({}, {})", job.place(), line.input.display(), line.options.entry_point);
                Comparison { name, ..compare(program, &compiler, &words, line)? }
            }
            Err(failure) => Comparison { name: job.place(), ..refusal(Verdict::Unreadable, failure.report()) },
        })
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build();
    let comparisons =
        pool.map_err(Failure::usage)?.install(|| jobs.par_iter().with_max_len(1).map(compare_job).collect());
    progress.finish_and_clear();
    comparisons
}

/// Fails only if dxc cannot be run at all.
fn compare(
    program: &Path,
    compiler: &Compiler,
    words: &[String],
    mut line: CommandLine,
) -> Result<Comparison, Failure> {
    let theirs = run_dxc(program, words)?;
    if let (None, Ok(bytes)) = (line.options.validator_version, &theirs) {
        line.options.validator_version = validator_of(bytes);
    }
    let mut transcript = Transcript::default();
    let ours = isolate(|| Input::compile_quietly(compiler, &line, &mut transcript))
        .map_err(|failure| transcript.messages + &failure.report());
    Ok(match (theirs, ours) {
        (Ok(bytes), Ok(ours)) => {
            let theirs = Input { path: SIDES[0].into(), bytes, source: None };
            let comparison = Comparison::of(&theirs, &Input { path: SIDES[1].into(), ..ours });
            comparison.unwrap_or_else(|failure| refusal(Verdict::Unreadable, failure.report()))
        }
        (Ok(_), Err(ours)) => refusal(Verdict::DxsigRefuses, ours),
        (Err(theirs), Ok(_)) => refusal(Verdict::DxcRefuses, theirs),
        (Err(theirs), Err(ours)) => refusal(Verdict::BothRefuse, theirs + &ours),
    })
}

fn refusal(verdict: Verdict, messages: String) -> Comparison {
    Comparison::failed(verdict, SIDES.map(str::to_owned), messages)
}

/// The container that dxc writes, or what it says instead.
fn run_dxc(program: &Path, words: &[String]) -> Result<Result<Vec<u8>, String>, Failure> {
    let folder = tempfile::tempdir().map_err(|error| Failure::unwritable(&std::env::temp_dir(), error))?;
    let container = folder.path().join("dxc.dxo");
    let mut command = Command::new(program);
    command
        .args(without_outputs(&dxsig::expand_response_files(words)?))
        .arg("-Fo")
        .arg(&container)
        .stdin(Stdio::null());
    let finished =
        command.output().map_err(|error| Failure::usage(format!("cannot run `{}`: {error}", program.display())))?;
    let bytes = std::fs::read(&container).ok().filter(|_| finished.status.success());
    Ok(bytes.ok_or_else(|| {
        let said = String::from_utf8_lossy(&finished.stderr);
        let lines = said.trim_end().lines().map(|line| format!("  {}\n", printable(line)));
        plain_line("error", &format!("dxc wrote no container ({})", finished.status)) + &String::from_iter(lines)
    }))
}

/// A comparison must leave the build's files alone, so dxc gets no option that names or asks for one.
fn without_outputs(mut words: &[String]) -> Vec<&String> {
    let mut kept = Vec::new();
    while let Some(word) = words.first() {
        let length = dxsig::option_length(word);
        let name = word.get(1..).filter(|_| length > 0).unwrap_or_default();
        let is_output = name.starts_with(['F', 'M', 'P']) || name.starts_with("Vn");
        let taken;
        (taken, words) = words.split_at(length.clamp(1, words.len()));
        kept.extend(taken.iter().filter(|_| !is_output));
    }
    kept
}

/// Each release of DXC has its own default, which shows in the layout of the parts.
fn validator_of(bytes: &[u8]) -> Option<ValidatorVersion> {
    let container = Container::parse(bytes).ok()?;
    // Where two versions give the same layout, the shader model may rule out the older.
    let oldest = ValidatorVersion::new(1, container.shader_model().map_or(0, |(_, minor)| minor));
    Some(container.decode().ok()?.shader.validator.max(oldest))
}
