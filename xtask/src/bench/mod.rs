//! `cargo xtask bench`: prints Markdown tables of times and peak memory. Each time is the best of several runs.

mod shaders;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use dxsig::{Compiler, Options};

use crate::{Result, release_program};

const SIZES: [(&str, usize); 3] = [("small", 1), ("medium", 300), ("very large", 10_000)];
const USUAL_JOB_COUNT: usize = 10_000;
/// Runs are repeated until this much time has passed, and three times at least.
const PATIENCE: Duration = Duration::from_millis(500);

/// What to time dxsig beside.
#[derive(clap::Args)]
pub struct Arguments {
    /// A dxc to time on the same shaders
    #[arg(long, value_name = "PATH")]
    dxc: Option<PathBuf>,
}

/// Builds the program and prints the tables.
pub fn run(arguments: &Arguments) -> Result {
    let (program, scratch) = (release_program()?, tempfile::tempdir()?);
    let bench = Bench { program, folder: scratch.path() };
    bench.sizes(arguments.dxc.as_deref())?;
    bench.growth()?;
    bench.threads()
}

struct Bench<'a> {
    program: PathBuf,
    folder: &'a Path,
}

/// The cost of a process.
struct Cost {
    time: Duration,
    /// Known where GNU time is installed.
    peak_kibibytes: Option<u64>,
}

impl Bench<'_> {
    fn sizes(&self, dxc: Option<&Path>) -> Result {
        println!(
            "| Shader | Lines | dxc | dxsig | A job of `batch -j 1` | Library, new `Compiler` | Library, same `Compiler` |"
        );
        println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
        let options = Options::parse(["-T", "ps_6_0"])?;
        for (name, functions) in SIZES {
            let source = shaders::engine_like(functions);
            let path = self.save(&source)?;
            let theirs =
                dxc.map(|dxc| self.compile_cost(dxc, &path)).transpose()?.map_or("-".into(), |cost| cost.to_string());
            let ours = self.compile_cost(&self.program, &path)?;
            let jobs = 20 + 1000 / functions;
            let job = self.batch_cost(&path, jobs, 1)?.time / jobs as u32;
            let compile = |compiler: &Compiler| Ok(compiler.compile(&path, &options).into_result().map(drop)?);
            let (cold, kept) = (best_time(|| compile(&Compiler::new()))?, Compiler::new());
            let warm = best_time(|| compile(&kept))?;
            println!(
                "| {name} | {} | {theirs} | {ours} | {job:.1?} | {cold:.1?} | {warm:.1?} |",
                source.lines().count()
            );
        }
        Ok(())
    }

    fn growth(&self) -> Result {
        println!("\n| Direction | Usual size | Cost | Cost at ten times the size | Ratio of times |");
        println!("| --- | ---: | ---: | ---: | ---: |");
        let row = |name: &str, usual: usize, cost: &dyn Fn(usize) -> Result<Cost>| -> Result {
            let (small, large) = (cost(usual)?, cost(10 * usual)?);
            println!("| {name} | {usual} | {small} | {large} | {:.1} |", large.time.div_duration_f64(small.time));
            Ok(())
        };
        for (name, usual, shader) in shaders::DIRECTIONS {
            row(name, usual, &|size| self.compile_cost(&self.program, &self.save(&shader(size))?))?;
        }
        let small = self.save(&shaders::engine_like(1))?;
        row("jobs", USUAL_JOB_COUNT, &|jobs| self.batch_cost(&small, jobs, 1))
    }

    fn threads(&self) -> Result {
        let path = self.save(&shaders::engine_like(SIZES[1].1))?;
        let (one, two) = (self.batch_cost(&path, 2000, 1)?, self.batch_cost(&path, 2000, 2)?);
        let ratio = one.time.div_duration_f64(two.time);
        println!("\n2000 medium jobs: {one} with `-j 1`, {two} with `-j 2`, which is {ratio:.2} times as fast.");
        Ok(())
    }

    fn save(&self, source: &str) -> Result<PathBuf> {
        let path = self.folder.join("shader.hlsl");
        fs::write(&path, source)?;
        Ok(path)
    }

    fn compile_cost(&self, program: &Path, shader: &Path) -> Result<Cost> {
        cost(|_| {
            let mut command = Command::new(program);
            command.args(["-T", "ps_6_0"]).arg(shader).arg("-Fo").arg(self.folder.join("out.dxo"));
            Ok(command)
        })
    }

    /// Each run writes into an empty folder, as a clean build does.
    fn batch_cost(&self, shader: &Path, jobs: usize, threads: usize) -> Result<Cost> {
        let outputs = tempfile::tempdir_in(self.folder)?;
        let job_file = outputs.path().join("jobs.txt");
        let line = |job| format!("-T ps_6_0 -D PERMUTATION={job} \"{}\" -Fo {job}.dxo\n", shader.display());
        fs::write(&job_file, (0..jobs).map(line).collect::<String>())?;
        cost(|run| {
            let folder = outputs.path().join(run.to_string());
            fs::create_dir(&folder)?;
            let mut command = Command::new(&self.program);
            command.current_dir(folder).arg("batch").arg(&job_file).args(["-j", &threads.to_string()]);
            Ok(command)
        })
    }
}

/// `prepare` gets a number that differs for each run.
fn cost(prepare: impl Fn(usize) -> Result<Command>) -> Result<Cost> {
    let mut run = 0;
    let time = best_time(|| {
        run += 1;
        crate::run(prepare(run)?.stderr(Stdio::null()))
    })?;
    Ok(Cost { time, peak_kibibytes: peak_memory(&prepare(0)?) })
}

fn peak_memory(command: &Command) -> Option<u64> {
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    let output = timed.current_dir(command.get_current_dir().unwrap_or(Path::new("."))).output().ok()?;
    String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()
}

fn best_time(mut work: impl FnMut() -> Result) -> Result<Duration> {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || start.elapsed() < PATIENCE {
        let before = Instant::now();
        work()?;
        times.push(before.elapsed());
    }
    Ok(times.into_iter().min().unwrap_or_default())
}

impl std::fmt::Display for Cost {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:.2?}", self.time)?;
        self.peak_kibibytes.map_or(Ok(()), |peak| write!(formatter, ", {:.1} MiB", peak as f64 / 1024.0))
    }
}
