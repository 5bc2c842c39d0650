//! `dxsig batch`.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::num::NonZeroUsize;
use std::path::{Component, Path, PathBuf};

use dxsig::{Compiler, Disk};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::compile::{self, Transcript};
use crate::failure::{Failure, isolate};
use crate::jobs::{Job, JobFile};
use crate::{heap, output};

/// Jobs run in rounds of this many, so that their text is printed in order and little of it is held back.
const JOBS_IN_A_ROUND: usize = 2048;
/// With this much stack, no compilation has to map a stack of its own.
const WORKER_STACK_SIZE: usize = dxsig::STACK_SIZE + (1 << 20);

#[derive(clap::Args)]
pub struct Arguments {
    /// A file with a dxc command line on each line, or - for standard input
    jobs: PathBuf,
    /// The number of threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let file = JobFile::read(&arguments.jobs)?;
    let jobs: Vec<Job> = file.jobs().collect();
    check_outputs_differ(&jobs)?;

    let threads = arguments.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let batch = Batch {
        compiler: compile::compiler_for_one_run(Disk),
        progress: io::stderr().is_terminal().then(|| ProgressBar::new(jobs.len() as u64)),
    };
    let failures = batch.run_all(&jobs, threads.min(jobs.len()));
    batch.progress.inspect(ProgressBar::finish_and_clear);
    let failures = failures?;

    let noun = if jobs.len() == 1 { "job" } else { "jobs" };
    output::eprint(&format!("{} {noun}: {} succeeded, {failures} failed\n", jobs.len(), jobs.len() - failures));
    if failures == 0 { Ok(()) } else { Err(Failure::Rejected) }
}

struct Batch {
    compiler: ManuallyDrop<Compiler>,
    progress: Option<ProgressBar>,
}

struct Finished {
    transcript: Transcript,
    failed: bool,
}

impl Batch {
    /// Returns the number of jobs that failed.
    fn run_all(&self, jobs: &[Job], threads: usize) -> Result<usize, Failure> {
        if threads <= 1 {
            heap::prepare();
            return self.report(jobs.iter().map(|job| self.run_job(job)));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(WORKER_STACK_SIZE);
        let pool = pool.start_handler(|_| heap::prepare()).build();
        let pool = pool.map_err(|error| Failure::usage(format!("cannot start {threads} threads: {error}")))?;
        let run_round = |round: &[Job]| -> Vec<Finished> {
            // Jobs differ a hundredfold in cost, so each can be stolen by itself.
            pool.install(|| round.par_iter().with_max_len(1).map(|job| self.run_job(job)).collect())
        };
        jobs.chunks(JOBS_IN_A_ROUND).map(|round| self.report(run_round(round))).sum()
    }

    fn run_job(&self, job: &Job) -> Finished {
        let mut transcript = Transcript::default();
        let result = isolate(|| compile::run(&self.compiler, &job.command_line()?, &mut transcript));
        if let Err(failure) = &result {
            transcript.messages += &failure.report();
        }
        if !transcript.messages.is_empty() {
            let verdict = if result.is_err() { "failed" } else { "has warnings" };
            transcript.messages.insert_str(0, &format!("{}: this job {verdict}:\n", job.place()));
        }
        self.progress.as_ref().inspect(|bar| bar.inc(1));
        Finished { transcript, failed: result.is_err() }
    }

    /// Prints what the jobs had to say, and counts those that failed.
    fn report(&self, finished: impl IntoIterator<Item = Finished>) -> Result<usize, Failure> {
        let mut failures = 0;
        for Finished { transcript, failed } in finished {
            failures += usize::from(failed);
            match &self.progress {
                Some(bar) if !transcript.is_empty() => bar.suspend(|| transcript.print())?,
                _ => transcript.print()?,
            }
        }
        Ok(failures)
    }
}

/// Which of two jobs wrote a file last would depend on the threads, so such a job file is refused as a whole.
fn check_outputs_differ(jobs: &[Job]) -> Result<(), Failure> {
    let working_directory = std::env::current_dir().unwrap_or_default();
    // Keeping a keyed 64-bit hash in place of each path saves most of the memory of a large batch.
    let (hasher, mut writers) = (RandomState::new(), HashMap::with_capacity(jobs.len()));
    for job in jobs {
        // A line with a mistake writes nothing, and is reported when its turn comes.
        let Ok(line) = job.command_line() else { continue };
        for path in line.outputs.paths() {
            let earlier = writers.insert(hasher.hash_one(identity(&working_directory, path)), job.line_number);
            if let Some(earlier) = earlier.filter(|_| !output::is_device(path)) {
                let (place, path) = (job.place(), path.display());
                return Err(Failure::usage(format!("{place}: `{path}` is also an output of line {earlier}")));
            }
        }
    }
    Ok(())
}

/// One spelling for all the ways to write a path, short of following links.
fn identity(working_directory: &Path, path: &Path) -> std::ffi::OsString {
    let mut absolute = working_directory.to_owned();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = absolute.pop(),
            _ => absolute.push(component),
        }
    }
    let mut spelling = absolute.into_os_string();
    if cfg!(any(windows, target_os = "macos")) {
        spelling.make_ascii_lowercase();
    }
    spelling
}
