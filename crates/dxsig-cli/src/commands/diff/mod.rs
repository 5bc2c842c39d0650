//! `dxsig diff`.

mod dxc;
mod folders;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use dxsig_inspect::diff::{Change, Difference, Side, diff};
use serde::Serialize;

use crate::failure::Failure;
use crate::input::{DxcOptions, Input};
use crate::render::printable;
use crate::{output, show};

const USAGE: &str = "dxsig diff A B
       dxsig diff --dxc PATH [DXC OPTIONS] FILE.hlsl
       dxsig diff --dxc PATH --jobs JOBS";

#[derive(clap::Args)]
#[command(override_usage = USAGE)]
pub struct Arguments {
    /// Two containers, HLSL files with dxc's options, or folders of containers; with --dxc, one HLSL file
    #[arg(value_name = "INPUT", num_args = 0..=2)]
    inputs: Vec<PathBuf>,
    /// Run this dxc, and compare its container with dxsig's
    #[arg(long = "dxc", value_name = "PATH")]
    program: Option<PathBuf>,
    /// With --dxc: compare each line of a job file, or of standard input for -
    #[arg(long, requires = "program", conflicts_with = "inputs")]
    jobs: Option<PathBuf>,
    /// How many jobs to run at once [default: all cores]
    #[arg(short = 'j', long, value_name = "N", requires = "program")]
    threads: Option<NonZeroUsize>,
    /// Print the differences as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dxc: DxcOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { inputs, program, jobs, threads, json, dxc: options } = arguments;
    let is_hlsl = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("hlsl"));
    match (program, jobs, &inputs[..]) {
        (Some(program), Some(jobs), _) => {
            report_all(&dxc::compare_jobs(program, jobs, &options.words, *threads)?, *json)
        }
        // A shader needs at least a profile, so a lone file is a job file.
        (Some(program), None, [jobs]) if options.words.is_empty() && !is_hlsl(jobs) => {
            report_all(&dxc::compare_jobs(program, jobs, &[], *threads)?, *json)
        }
        (Some(program), None, [] | [_]) => {
            report_one(&dxc::compare_one(program, &options.words, inputs.first())?, *json)
        }
        (None, _, [left, right]) if left.is_dir() && right.is_dir() => {
            report_all(&folders::compare(left, right)?, *json)
        }
        (None, _, [left, right]) => report_one(&Comparison::of(&options.load(left)?, &options.load(right)?)?, *json),
        _ => Err(Failure::usage("diff takes two containers or two folders, or --dxc with one shader or a job file")),
    }
}

/// How the comparison of one shader came out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Equal,
    TieOrderOnly,
    Different,
    OnlyLeft,
    OnlyRight,
    DxsigRefuses,
    DxcRefuses,
    BothRefuse,
    Unreadable,
}

impl Verdict {
    fn words(self) -> &'static str {
        match self {
            Self::Equal => "equal",
            Self::TieOrderOnly => "different only in the order of tied records",
            Self::Different => "different",
            Self::OnlyLeft => "only in the first folder",
            Self::OnlyRight => "only in the second folder",
            Self::DxsigRefuses => "refused by dxsig only",
            Self::DxcRefuses => "refused by dxc only",
            Self::BothRefuse => "refused by both",
            Self::Unreadable => "unreadable",
        }
    }
}

#[derive(Serialize)]
struct Comparison {
    /// The job, or the file within the folders.
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    verdict: Verdict,
    left: String,
    right: String,
    differences: Vec<Difference>,
    /// Why a side has no container.
    #[serde(skip_serializing_if = "String::is_empty")]
    messages: String,
}

impl Comparison {
    fn of(left: &Input, right: &Input) -> Result<Self, Failure> {
        let differences = diff(&left.container()?, &right.container()?)
            .map_err(|failed| if failed.side == Side::Left { left } else { right }.unreadable(&failed.error))?;
        let verdict = match &differences[..] {
            [] => Verdict::Equal,
            all if all.iter().all(|difference| matches!(difference.change, Change::TieOrder { .. })) => {
                Verdict::TieOrderOnly
            }
            _ => Verdict::Different,
        };
        let [left, right] = [left, right].map(|input| input.path.display().to_string());
        Ok(Self { name: String::new(), verdict, left, right, differences, messages: String::new() })
    }

    /// A comparison that had no two containers to compare.
    fn failed(verdict: Verdict, [left, right]: [String; 2], messages: String) -> Self {
        Self { name: String::new(), verdict, left, right, differences: Vec::new(), messages }
    }

    fn lines(&self, indent: &str) -> String {
        let lines = self.differences.iter().map(|difference| difference.describe(&self.left, &self.right));
        lines.map(|line| format!("{indent}{}\n", printable(&line))).collect()
    }
}

fn outcome(worst: Verdict) -> Result<(), Failure> {
    match worst {
        Verdict::Equal => Ok(()),
        Verdict::Unreadable => Err(Failure::usage("not every input could be read")),
        _ => Err(Failure::Rejected),
    }
}

fn report_one(comparison: &Comparison, json: bool) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct Report<'a> {
        equal: bool,
        #[serde(flatten)]
        comparison: &'a Comparison,
    }
    output::eprint(&comparison.messages);
    match comparison.verdict {
        verdict if json => show::json::print(&Report { equal: verdict == Verdict::Equal, comparison })?,
        Verdict::Equal => {}
        Verdict::Different => output::print(&comparison.lines(""))?,
        verdict => output::print(&format!("{}{}\n", comparison.lines(""), show::capitalized(verdict.words())))?,
    }
    outcome(comparison.verdict)
}

fn report_all(comparisons: &[Comparison], json: bool) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct Report<'a> {
        equal: bool,
        counts: &'a BTreeMap<Verdict, usize>,
        comparisons: &'a [Comparison],
    }
    let mut counts = BTreeMap::new();
    comparisons.iter().for_each(|comparison| *counts.entry(comparison.verdict).or_insert(0) += 1);
    let Some((&worst, _)) = counts.last_key_value() else { return Err(Failure::usage("there is nothing to compare")) };
    if json {
        show::json::print(&Report { equal: worst == Verdict::Equal, counts: &counts, comparisons })?;
        return outcome(worst);
    }
    for comparison in comparisons.iter().filter(|comparison| comparison.verdict != Verdict::Equal) {
        output::print(&format!(
            "{}: {}\n{}",
            printable(&comparison.name),
            comparison.verdict.words(),
            comparison.lines("  ")
        ))?;
        output::eprint(&comparison.messages);
    }
    let counts = Vec::from_iter(counts.iter().map(|(verdict, count)| format!("{count} {}", verdict.words())));
    output::print(&format!("{}: {}\n", show::count(comparisons.len(), "shader"), counts.join(", ")))?;
    outcome(worst)
}
