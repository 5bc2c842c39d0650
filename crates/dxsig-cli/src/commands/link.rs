//! `dxsig link`.

use std::path::{Path, PathBuf};

use dxsig::{CommandLine, Compiler, Location};
use dxsig_container::{Components, Stage};
use dxsig_inspect::link::{ElementRef, Finding, LayoutElement, Link, Severity, Waste, WasteReason, link};
use serde::Serialize;

use crate::failure::Failure;
use crate::input::{self, DxcOptions, Input};
use crate::inspected::Inspected;
use crate::jobs::JobFile;
use crate::render::{self, Message};
use crate::{output, show};

#[derive(clap::Args)]
pub struct Arguments {
    /// A container, or FILE.hlsl:ENTRY:PROFILE under the dxc options that are given; in any order
    #[arg(value_name = "STAGE", required_unless_present = "jobs")]
    stages: Vec<String>,
    /// A file with a dxc command line for each stage, or - for standard input
    #[arg(long)]
    jobs: Option<PathBuf>,
    /// Check the vertex inputs against a JSON list of {"semantic", "index", "format"}
    #[arg(long, value_name = "FILE.json")]
    input_layout: Option<PathBuf>,
    /// Print the findings and the waste as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dxc: DxcOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let layout = arguments.input_layout.as_deref().map(read_layout).transpose()?;
    let pipeline = Pipeline(load_stages(arguments)?);
    let subjects = Vec::from_iter(pipeline.0.iter().map(Inspected::subject));
    let link = link(&subjects, layout.as_deref()).map_err(Failure::usage)?;
    if arguments.json {
        show::json::print(&Report { link: &link, declarations: pipeline.declarations(&link) })?;
    } else {
        output::eprint(&String::from_iter(link.findings.iter().map(|finding| pipeline.finding(finding))));
        output::print(&pipeline.summary(&link))?;
    }
    if link.links { Ok(()) } else { Err(Failure::Rejected) }
}

fn read_layout(path: &Path) -> Result<Vec<LayoutElement>, Failure> {
    let layout = dxsig_container::json::parse(&dxsig::decode_text(&input::read(path)?));
    layout.map_err(|error| Failure::unreadable(path, error))
}

fn load_stages(Arguments { stages, jobs, dxc, .. }: &Arguments) -> Result<Vec<Inspected>, Failure> {
    let compiler = Compiler::new();
    let mut inputs = Vec::new();
    for stage in stages {
        // Split from the right, since a path may have a colon too.
        inputs.push(match stage.rsplitn(3, ':').collect::<Vec<_>>()[..] {
            [profile, entry, file] if !Path::new(stage).exists() => {
                let words = dxc.words.iter().map(String::as_str).chain(["-T", profile, "-E", entry, file]);
                Input::compile(&compiler, &CommandLine::parse(words)?)?
            }
            _ => read_container(stage)?,
        });
    }
    let file = jobs.as_deref().map(JobFile::read).transpose()?;
    for job in file.iter().flat_map(JobFile::jobs) {
        let line = job.words_after(&dxc.words).and_then(|words| Ok(CommandLine::parse(words)?));
        inputs.push(Input::compile(
            &compiler,
            &line.map_err(|error| Failure::usage(format!("{}: {error}", job.place())))?,
        )?);
    }
    inputs.into_iter().map(Input::inspect).collect()
}

fn read_container(stage: &str) -> Result<Input, Failure> {
    let explain = |failure| Failure::usage(format!("{failure}; a stage is a container, or FILE.hlsl:ENTRY:PROFILE"));
    let input = Input::read(Path::new(stage)).map_err(explain)?;
    if !dxsig_container::Container::has_magic(&input.bytes) {
        input.container().map_err(explain)?;
    }
    Ok(input)
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    link: &'a Link,
    declarations: Vec<Declaration>,
}

/// What an [`ElementRef`] in the report stands for.
#[derive(Serialize)]
struct Declaration {
    #[serde(flatten)]
    place: ElementRef,
    semantic: String,
    file: String,
    line: Option<u32>,
}

struct Pipeline(Vec<Inspected>);

impl Pipeline {
    fn stage(&self, stage: Stage) -> Option<&Inspected> {
        self.0.iter().find(|inspected| inspected.shader.stage() == stage)
    }

    fn locate(&self, place: ElementRef) -> Option<Location<'_>> {
        self.stage(place.stage)?.locate(place.signature, place.element)
    }

    fn declarations(&self, link: &Link) -> Vec<Declaration> {
        let labels = link.findings.iter().flat_map(|finding| &finding.labels);
        let mut places =
            Vec::from_iter(labels.map(|label| label.place).chain(link.waste.iter().map(|waste| waste.place)));
        places.sort();
        places.dedup();
        let declaration = |place: ElementRef| {
            let (stage, location) = (self.stage(place.stage)?, self.locate(place));
            let file = location.as_ref().map_or(&*stage.input.path, |location| location.path).display().to_string();
            let semantic = stage.shader.signature(place.signature)[place.element].semantic(0);
            Some(Declaration { place, semantic, file, line: location.map(|location| location.line) })
        };
        places.into_iter().filter_map(declaration).collect()
    }

    fn finding(&self, finding: &Finding) -> String {
        let is_error = finding.severity == Severity::Error;
        let labels = Vec::from_iter(finding.labels.iter().map(|label| (self.locate(label.place), label.text.as_str())));
        let severity = if is_error { "error" } else { "warning" };
        let heading = match labels.iter().find_map(|(location, _)| location.as_ref()) {
            Some(at) => format!("{}:{}:{}: {severity}", at.path.display(), at.line, at.column),
            None => severity.to_owned(),
        };
        let id = finding.message_id.map(|id| format!(" [D3D12 message {id}]")).unwrap_or_default();
        let doubt =
            finding.rule.is_inferred().then(|| "Direct3D 12 probably refuses this, but no source says so".to_owned());
        let help = Vec::from_iter([finding.fix.clone()].into_iter().chain(doubt));
        Message { heading: &heading, is_error, text: &format!("{}{id}", finding.message), labels, help: &help }.render()
    }

    fn summary(&self, link: &Link) -> String {
        let errors = link.findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        if !link.links {
            return format!("The stages do not link: {}.\n", show::count(errors, "error"));
        }
        let mut text = match link.findings.len() {
            0 => "The stages link.\n".to_owned(),
            warnings => format!("The stages link, with {}.\n", show::count(warnings, "warning")),
        };
        let unused = link
            .unused_layout_elements
            .iter()
            .map(|semantic| ["input layout", semantic, "not declared by the vertex shader", ""].map(str::to_owned));
        let rows = Vec::from_iter(link.waste.iter().map(|waste| self.waste(waste)).chain(unused));
        if !rows.is_empty() {
            text += &format!("\nWaste\n{}", show::table(&rows));
        }
        text.extend(link.notes.iter().map(|note| render::plain_line("note", note)));
        text
    }

    fn waste(&self, Waste { place, components, reason }: &Waste) -> [String; 4] {
        let reason = match (reason, place.signature.is_input(place.stage)) {
            (WasteReason::Unread, true) => "never read",
            (WasteReason::Unread, false) => "not read by the next stage",
            (WasteReason::FeedsOnlyWaste, _) => "feeds only waste",
        };
        [
            format!("{} {}", place.stage, place.signature.noun(place.stage)),
            Vec::from_iter(components.iter().map(Components::to_string)).join(", "),
            reason.to_owned(),
            self.locate(*place).map(|at| format!("{}:{}", at.path.display(), at.line)).unwrap_or_default(),
        ]
    }
}
