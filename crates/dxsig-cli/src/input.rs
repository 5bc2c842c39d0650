//! Getting a shader, from a container or from HLSL with dxc's options.

use std::path::{Path, PathBuf};

use dxsig::{CommandLine, Compiled, Compiler, SourceMap};
use dxsig_container::Container;

use crate::compile::{self, Transcript};
use crate::failure::Failure;

const MARKED_OPTION: &str = "dxc-option";

/// The dxc options that stand anywhere among a command's own arguments. Flatten this into its `Arguments`.
#[derive(clap::Args)]
pub struct DxcOptions {
    #[arg(id = MARKED_OPTION, long = MARKED_OPTION, hide = true)]
    pub words: Vec<String>,
}

/// A container, and what its source can tell if it came from one.
pub struct Input {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub source: Option<Source>,
}

/// What only HLSL can tell.
pub struct Source {
    pub compiled: Compiled,
    /// Turns the spans in `compiled` into places.
    pub map: SourceMap,
}

impl DxcOptions {
    /// Reads a container as it is, and compiles anything else with these options.
    pub fn load(&self, path: &Path) -> Result<Input, Failure> {
        let input = Input::read(path)?;
        if Container::has_magic(&input.bytes) {
            return Ok(input);
        }
        if self.words.is_empty() {
            return Err(Failure::unreadable(path, "it is not a DXBC container, and HLSL needs a profile (-T)"));
        }
        let words = self.words.iter().map(|word| word.into()).chain([path.to_string_lossy()]);
        Input::compile(&Compiler::new(), &CommandLine::parse(words)?)
    }
}

impl Input {
    /// A file as it is.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        Ok(Self { path: path.to_owned(), bytes: read(path)?, source: None })
    }

    /// Compiles without writing the outputs that the line names. Diagnostics go to standard error.
    pub fn compile(compiler: &Compiler, line: &CommandLine) -> Result<Self, Failure> {
        let mut transcript = Transcript::default();
        let input = Self::compile_quietly(compiler, line, &mut transcript);
        transcript.print()?;
        input
    }

    /// As [`Input::compile`], with the diagnostics left in the transcript.
    pub fn compile_quietly(
        compiler: &Compiler,
        line: &CommandLine,
        transcript: &mut Transcript,
    ) -> Result<Self, Failure> {
        transcript.note_warnings(line);
        let (compiled, map) = transcript.accept(compiler.compile(&line.input, &line.options))?;
        let bytes = compile::container(&compiled)?;
        Ok(Self { path: line.input.clone(), bytes, source: Some(Source { compiled, map }) })
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    std::fs::read(path).map_err(|error| Failure::unreadable(path, error))
}

/// clap cannot parse dxc's spellings. For a command with [`DxcOptions`], this wraps each such word in a hidden option.
pub fn mark_dxc_options(program: &clap::Command, arguments: Vec<String>) -> Vec<String> {
    let mut command = arguments
        .first()
        .and_then(|name| program.find_subcommand(name))
        .map(|found| found.clone().disable_help_flag(true));
    // Until it is built, a command has no arguments.
    command.iter_mut().for_each(clap::Command::build);
    let Some(command) = command.filter(|command| command.get_arguments().any(|own| own.get_id() == MARKED_OPTION))
    else {
        return arguments;
    };
    let mut marked = Vec::with_capacity(arguments.len());
    let mut rest = arguments.as_slice();
    while let Some(word) = rest.first() {
        let own_length = own_length(&command, word);
        let length = own_length.unwrap_or_else(|| dxsig::option_length(word));
        let taken;
        (taken, rest) = rest.split_at(length.clamp(1, rest.len()));
        if own_length.is_none() && length > 0 {
            marked.extend(taken.iter().map(|word| format!("--{MARKED_OPTION}={word}")));
        } else {
            marked.extend_from_slice(taken);
        }
    }
    marked
}

/// How many words make up the command's own argument that starts with this word, if one does.
fn own_length(command: &clap::Command, word: &str) -> Option<usize> {
    let is_named = |own: &&clap::Arg| match word.strip_prefix("--") {
        Some(long) => own.get_long() == Some(long),
        None => own.get_short().is_some_and(|short| word == format!("-{short}")),
    };
    if let Some(own) = command.get_arguments().find(is_named) {
        return Some(1 + usize::from(own.get_action().takes_values()));
    }
    let has_joined_value =
        command.get_arguments().filter_map(clap::Arg::get_short).any(|short| word.starts_with(&format!("-{short}")));
    // A folder, or a stage such as `/Data/a.hlsl:main:ps_6_0`, is not dxc's `/D`.
    let is_in_folder =
        word.starts_with('/') && Path::new(word).ancestors().any(|folder| folder.parent().is_some() && folder.is_dir());
    (word.starts_with("--") || word == "-h" || has_joined_value || is_in_folder).then_some(1)
}
