//! `cargo xtask fuzz`: a seeded mutation fuzzer. A find is a panic, a slow answer or a broken promise of the API.

mod mutate;

use std::collections::HashSet;
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use dxsig::{Compilation, Compiler, Freshness, MemoryFiles, Options, Shader};
use dxsig_container::Container;
use dxsig_container::json::Dump;
use fastrand::Rng;

use crate::{Result, samples};

/// An input that takes longer is a find.
const TIME_LIMIT: Duration = Duration::from_secs(2);
/// Mixed into a sample's own options.
const EXTRA_OPTIONS: [&str; 16] = [
    "-Od",
    "-O1",
    "-Gis",
    "-Gfp",
    "-Gec",
    "-Vd",
    "-Zpr",
    "-HV 2016",
    "-HV 2018",
    "-HV 202x",
    "-pack-optimized",
    "-enable-16bit-types",
    "-flegacy-macro-expansion",
    "-validator-version 1.4",
    "-D float4=half2",
    "-D main=main",
];
const STAGES: [&str; 8] = ["vs", "hs", "ds", "gs", "ps", "cs", "ms", "as"];

/// What to fuzz, and for how long.
#[derive(clap::Args)]
pub struct Arguments {
    /// What gets the inputs
    target: Target,
    /// How long to run
    #[arg(long, default_value_t = 600)]
    seconds: u64,
    /// The same seed gives the same inputs
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A part of dxsig that takes untrusted input.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Target {
    /// HLSL to preprocessed text
    Preprocess,
    /// HLSL to a container
    Compile,
    /// A container to a shader and to JSON
    Container,
    /// JSON to a container
    Json,
}

/// An endless supply of inputs for one target.
pub struct Fuzzer {
    target: Target,
    seeds: Vec<Vec<u8>>,
    random: Rng,
}

impl Fuzzer {
    /// Makes the seeds from the samples.
    pub fn new(target: Target, seed: u64) -> Result<Self> {
        let mut seeds = Vec::new();
        for sample in samples::all()? {
            for line in sample.option_lines() {
                let container = || {
                    let compiled = Compiler::new().compile(&sample.path, &sample.options(line).ok()?).output?;
                    compiled.shader.to_container().ok()
                };
                seeds.extend(match target {
                    Target::Preprocess | Target::Compile => Some(format!("// {line}\n{}", sample.source).into_bytes()),
                    Target::Container => container(),
                    Target::Json => container().and_then(|bytes| to_json(&bytes)).map(String::into_bytes),
                });
            }
        }
        if seeds.is_empty() {
            return Err("no sample gives a seed".into());
        }
        Ok(Self { target, seeds, random: Rng::with_seed(seed) })
    }

    /// The next input. HLSL carries its options in its first line, as a sample does.
    pub fn next_input(&mut self) -> Vec<u8> {
        let random = &mut self.random;
        let [seed, donor] = [(); 2].map(|()| &self.seeds[random.usize(..self.seeds.len())]);
        let [text, donor] = [seed, donor].map(|bytes| String::from_utf8_lossy(bytes));
        let words = match self.target {
            Target::Container => return mutate::bytes(seed, random),
            Target::Json => return mutate::text(&text, &donor, mutate::JSON_WORDS, random).into_bytes(),
            Target::Preprocess => mutate::PREPROCESSOR_WORDS,
            Target::Compile => mutate::HLSL_WORDS,
        };
        let (options, source) = text.split_once('\n').unwrap_or_default();
        let extra = match random.u8(..8) {
            0 => format!("-T {}_6_{}", STAGES[random.usize(..STAGES.len())], random.u8(..10)),
            1..4 => EXTRA_OPTIONS[random.usize(..EXTRA_OPTIONS.len())].to_owned(),
            _ => String::new(),
        };
        let source = mutate::text(source, &donor, words, random).into_bytes();
        let source = if random.u8(..16) == 0 { mutate::bytes(&source, random) } else { source };
        [format!("{options} {extra}\n").into_bytes(), source].concat()
    }
}

impl Target {
    /// Gives the target one input, and panics if it breaks a promise. Returns whether the input was accepted.
    pub fn check(self, input: &[u8]) -> bool {
        match self {
            Self::Preprocess => with_source(input, |compiler, options| compiler.preprocess(MAIN, options)).is_some(),
            Self::Compile => with_source(input, |compiler, options| compiler.compile(MAIN, options))
                .inspect(|compiled| _ = compiled.shader.to_container().expect("a compiled shader has a container"))
                .is_some(),
            Self::Container => {
                _ = Shader::from_container(input);
                to_json(input).inspect(|json| _ = Dump::parse(json).expect("a dump can be read back")).is_some()
            }
            Self::Json => {
                let container = Dump::parse(&String::from_utf8_lossy(input)).and_then(|dump| dump.assemble());
                container.inspect(|bytes| _ = Container::parse(bytes).expect("assemble writes a container")).is_ok()
            }
        }
    }
}

const MAIN: &str = "fuzz.hlsl";

/// The input is the only file there is, so an `#include` can never reach the disk.
fn with_source<T>(input: &[u8], compile: impl Fn(&Compiler, &Options) -> Compilation<T>) -> Option<T> {
    let first_line = String::from_utf8_lossy(input.split(|&byte| byte == b'\n').next()?);
    let options = Options::parse(dxsig::split_words(first_line.strip_prefix("//")?).ok()?).ok()?;
    let compilation =
        compile(&Compiler::with_files(MemoryFiles::default().with(MAIN, input), Freshness::Fixed), &options);
    let has_error = compilation.diagnostics.iter().any(dxsig::Diagnostic::is_error);
    assert_eq!(has_error, compilation.output.is_none(), "a compilation has either an output or an error");
    for place in compilation.diagnostics.iter().take(10).filter_map(|found| compilation.map.locate(found.span)) {
        assert!(place.text.get(place.range.clone()).is_some(), "a diagnostic lies within its file");
    }
    compilation.output
}

fn to_json(container: &[u8]) -> Option<String> {
    serde_json::to_string_pretty(&Dump::of(&Container::parse(container).ok()?).ok()?).ok()
}

/// Fuzzes until the time is up. One input for each place that panics is kept under `target/fuzz-finds/`.
pub fn run(arguments: &Arguments) -> Result {
    static LAST_PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));
    let mut fuzzer = Fuzzer::new(arguments.target, arguments.seed)?;
    let mut finds = Finds::new(arguments)?;
    panic::set_hook(Box::new(|info| {
        *LAST_PANIC.lock().unwrap() = (info.location().map(ToString::to_string).unwrap_or_default(), info.to_string());
    }));
    let (start, mut runs, mut accepted) = (Instant::now(), 0_u64, 0_u64);
    while start.elapsed().as_secs() < arguments.seconds {
        let input = fuzzer.next_input();
        finds.note_current(&input)?;
        let before = Instant::now();
        match panic::catch_unwind(AssertUnwindSafe(|| arguments.target.check(&input))) {
            Ok(_) if before.elapsed() > TIME_LIMIT => {
                finds.keep(runs.to_string(), &format!("took {:?}", before.elapsed()), &input)?
            }
            Ok(was_accepted) => accepted += u64::from(was_accepted),
            Err(_) => {
                let (place, message) = LAST_PANIC.lock().unwrap().clone();
                finds.keep(place, &message, &input)?;
            }
        }
        runs += 1;
    }
    println!("{runs} inputs in {} s, {accepted} accepted, {} finds", arguments.seconds, finds.kinds.len());
    if finds.kinds.is_empty() { Ok(()) } else { Err("the fuzzer found something".into()) }
}

struct Finds {
    stem: PathBuf,
    /// Holds the input that is running, for a hang or an abort, which the fuzzer does not outlive.
    current: fs::File,
    kinds: HashSet<String>,
}

impl Finds {
    fn new(arguments: &Arguments) -> Result<Self> {
        let folder = crate::root().join("target/fuzz-finds");
        fs::create_dir_all(&folder)?;
        let stem = folder.join(format!("{:?}-{}", arguments.target, arguments.seed).to_lowercase());
        let current = stem.with_extension("current");
        println!("after a hang or an abort, the input is in {}", current.display());
        Ok(Self { current: fs::File::create(current)?, stem, kinds: HashSet::new() })
    }

    fn note_current(&mut self, input: &[u8]) -> Result {
        use std::io::{Seek, Write};
        self.current.rewind()?;
        self.current.write_all(input)?;
        Ok(self.current.set_len(input.len() as u64)?)
    }

    fn keep(&mut self, kind: String, description: &str, input: &[u8]) -> Result {
        if self.kinds.insert(kind) {
            let path = Path::with_extension(&self.stem, self.kinds.len().to_string());
            fs::write(&path, input)?;
            println!("{}: {description}", path.display());
        }
        Ok(())
    }
}
