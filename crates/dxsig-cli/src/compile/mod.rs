//! `dxsig compile`: carrying out one dxc command line.

mod depfile;
mod header;
mod help;

use std::mem::ManuallyDrop;
use std::path::Path;

use dxsig::{CommandLine, Compilation, Compiled, Compiler, FileSystem, Freshness, SourceMap};

use crate::failure::Failure;
use crate::heap::MeteredDisk;
use crate::{output, render, show};

/// What a run has to say. It is held back so that parallel jobs do not mix their lines.
#[derive(Default)]
pub struct Transcript {
    /// For standard output.
    pub printed: String,
    /// For standard error.
    pub messages: String,
}

/// The files of a run, which are written only once it has succeeded.
type Files<'a> = Vec<(&'a Path, Vec<u8>)>;

pub fn main(arguments: &[String]) -> Result<(), Failure> {
    if arguments.iter().any(|word| help::is_requested(word)) {
        return output::print(&help::text());
    }
    if arguments.iter().any(|word| word == "--version") {
        return output::print(concat!("dxsig ", env!("CARGO_PKG_VERSION"), "\n"));
    }
    let line = CommandLine::parse(arguments)?;
    let mut transcript = Transcript::default();
    let result = run(&compiler_for_one_run(MeteredDisk::default()), &line, &mut transcript);
    transcript.print()?;
    result
}

/// The end of the process frees the sources faster than dropping them would.
pub fn compiler_for_one_run(files: impl FileSystem + 'static) -> ManuallyDrop<Compiler> {
    ManuallyDrop::new(Compiler::with_files(files, Freshness::Fixed))
}

/// Does what a command line asks, except that its text goes into the transcript.
pub fn run(compiler: &Compiler, line: &CommandLine, transcript: &mut Transcript) -> Result<(), Failure> {
    transcript.note_warnings(line);
    let files = make_files(compiler, line, transcript);
    if let Some(path) = &line.outputs.diagnostics {
        output::write_file(path, render::without_color(&transcript.messages).as_bytes())?;
    }
    output::write_files(&files?)
}

fn make_files<'a>(
    compiler: &Compiler,
    line: &'a CommandLine,
    transcript: &mut Transcript,
) -> Result<Files<'a>, Failure> {
    let outputs = &line.outputs;
    let product = outputs.container.as_ref().or(outputs.header.as_ref());
    let wants_rule = outputs.depfile.is_some() || outputs.print_dependencies;
    let mut files = Files::new();

    let map = if outputs.preprocessed.is_some() || (wants_rule && product.is_none()) {
        let (text, map) = transcript.accept(compiler.preprocess(&line.input, &line.options))?;
        files.extend(outputs.preprocessed.as_deref().map(|path| (path, text.into_bytes())));
        map
    } else {
        let (compiled, map) = transcript.accept(compiler.compile(&line.input, &line.options))?;
        if let Some(ir) = &compiled.ir {
            transcript.printed += ir;
        } else if product.is_none() {
            transcript.printed += &show::shader::signatures(&compiled.shader, Some(&compiled.provenance));
        }
        add_products(line, container(&compiled)?, &mut files);
        map
    };

    if wants_rule {
        let target = product.or(outputs.preprocessed.as_ref()).unwrap_or(&line.input);
        let rule = depfile::rule(target, map.files())?;
        if outputs.print_dependencies {
            transcript.printed += &rule;
        }
        files.extend(outputs.depfile.as_deref().map(|path| (path, rule.into_bytes())));
    }
    match files.iter().find(|(path, _)| map.files().any(|source| is_same_file(path, source))) {
        Some((path, _)) => Err(Failure::unwritable(path, "it is one of the sources")),
        None => Ok(files),
    }
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    first.file_name() == second.file_name()
        && first.canonicalize().is_ok_and(|path| Some(path) == second.canonicalize().ok())
}

fn add_products<'a>(line: &'a CommandLine, container: Vec<u8>, files: &mut Files<'a>) {
    if let Some(path) = &line.outputs.header {
        let variable =
            line.outputs.header_variable.clone().unwrap_or_else(|| format!("g_{}", line.options.entry_point));
        files.push((path, header::header(&variable, &container).into_bytes()));
    }
    files.extend(line.outputs.container.as_deref().map(|path| (path, container)));
}

pub fn container(compiled: &Compiled) -> Result<Vec<u8>, Failure> {
    compiled.shader.to_container().map_err(|error| Failure::usage(format!("cannot make a container: {error}")))
}

impl Transcript {
    pub fn is_empty(&self) -> bool {
        self.printed.is_empty() && self.messages.is_empty()
    }

    pub fn print(&self) -> Result<(), Failure> {
        output::eprint(&self.messages);
        output::print(&self.printed)
    }

    /// Records the warnings about the command line itself.
    pub fn note_warnings(&mut self, line: &CommandLine) {
        for warning in line.warnings.iter().filter(|_| !line.options.warnings.suppressed) {
            self.messages += &render::plain_line("warning", warning);
        }
    }

    /// Records the diagnostics of a compilation, and gives its result if it has one.
    pub fn accept<T>(&mut self, compilation: Compilation<T>) -> Result<(T, SourceMap), Failure> {
        let Compilation { output, diagnostics, map, .. } = compilation;
        // Having read no file at all, the compiler can only have failed on the input itself.
        if let (None, None, Some(error)) = (&output, map.files().next(), diagnostics.first()) {
            return Err(Failure::usage(error));
        }
        self.messages += &render::diagnostics(&diagnostics, &map);
        Ok((output.ok_or(Failure::Rejected)?, map))
    }
}
