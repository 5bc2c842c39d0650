//! dxc command lines. One table (`table.rs`) drives their parsing, the help text and the manual's page.

mod draft;
mod reference;
mod table;
#[cfg(test)]
mod tests;
mod words;

use std::io;
use std::path::{Path, PathBuf};

use self::draft::Draft;
pub use self::reference::{OptionGroup, OptionReference, option_reference};
use self::table::{Effect, Form, Spec};
pub use self::words::{UnclosedQuote, argument_lines, decode_text, split_words};
use crate::Options;

/// How deep response files may name each other.
const MAX_RESPONSE_FILE_DEPTH: usize = 8;
/// How many response files one command line may read in all.
const MAX_RESPONSE_FILES: usize = 1000;

/// A whole dxc command line: what to compile, how, and where the results go.
///
/// ```
/// let line = dxsig::CommandLine::parse(["/T", "vs_6_0", "sky.hlsl", "-Fosky.dxo"])?;
/// assert_eq!(line.input.to_str(), Some("sky.hlsl"));
/// assert_eq!(line.outputs.container, Some("sky.dxo".into()));
/// # Ok::<(), dxsig::OptionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CommandLine {
    /// How to compile.
    pub options: Options,
    /// The HLSL file.
    pub input: PathBuf,
    /// Where the results go.
    pub outputs: Outputs,
    /// One-line warnings about the command line itself.
    pub warnings: Vec<String>,
}

/// The files that a command line asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outputs {
    /// The container (`-Fo`).
    pub container: Option<PathBuf>,
    /// The container as a C array (`-Fh`).
    pub header: Option<PathBuf>,
    /// The name of that array (`-Vn`), if it is not `g_` and the entry point's name.
    pub header_variable: Option<String>,
    /// The Makefile rule that lists the sources (`-MD`, `-MF`).
    pub depfile: Option<PathBuf>,
    /// Whether that rule is printed (`-M`).
    pub print_dependencies: bool,
    /// The preprocessed text (`-P`, `-Fi`). With it nothing is compiled.
    pub preprocessed: Option<PathBuf>,
    /// A copy of the warnings and errors (`-Fe`).
    pub diagnostics: Option<PathBuf>,
}

impl Outputs {
    /// Every file that is to be written.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let all = [&self.container, &self.header, &self.depfile, &self.preprocessed, &self.diagnostics];
        all.into_iter().filter_map(Option::as_deref)
    }
}

/// A mistake in a command line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// A word looks like an option, but dxc has no such option.
    #[error("unknown option `{word}`{}", suggestion.map(|name| format!("; did you mean `-{name}`?")).unwrap_or_default())]
    Unknown {
        /// The word.
        word: String,
        /// The nearest option, without its dash.
        suggestion: Option<&'static str>,
    },
    /// The line ends where an option's value should be.
    #[error("`-{0}` needs a value")]
    MissingValue(&'static str),
    /// An option's value is not one that it takes.
    #[error("invalid value `{value}` for `-{option}`: {reason}")]
    InvalidValue {
        /// The option, without its dash.
        option: &'static str,
        /// The value.
        value: String,
        /// What is wrong with it.
        reason: String,
    },
    /// dxc has the option, but dxsig does not model it.
    #[error("`{word}` is not supported: {reason}")]
    Unsupported {
        /// The option as it was written.
        word: String,
        /// Why not.
        reason: &'static str,
    },
    /// Two options exclude each other.
    #[error("`-{0}` cannot be used with `-{1}`")]
    Conflict(&'static str, &'static str),
    /// An option needs something that the line lacks.
    #[error("`-{0}` needs {1}")]
    Requires(&'static str, &'static str),
    /// There is no `-T`.
    #[error("no target profile; give one with -T, as in `-T ps_6_0`")]
    MissingProfile,
    /// There is no input file.
    #[error("no input file")]
    MissingInput,
    /// A word is neither an option nor an option's value, and no input file is expected.
    #[error("unexpected argument `{0}`")]
    Unexpected(String),
    /// A response file cannot be read or split into words.
    #[error("cannot read the response file `{}`: {source}", path.display())]
    ResponseFile {
        /// The file.
        path: PathBuf,
        /// Why not.
        source: io::Error,
    },
}

impl CommandLine {
    /// Parses dxc's arguments, without the program's name. `@file` reads more of them from a file.
    pub fn parse<S: AsRef<str>>(arguments: impl IntoIterator<Item = S>) -> Result<Self, OptionError> {
        read_arguments(arguments)?.into_command_line()
    }
}

impl Options {
    /// Parses dxc's options, without an input file. Options that name output files are accepted and have no effect.
    pub fn parse<S: AsRef<str>>(arguments: impl IntoIterator<Item = S>) -> Result<Self, OptionError> {
        read_arguments(arguments)?.into_options()
    }
}

/// How many words an option that starts with this word takes up: 1 or 2, or 0 if the word is a file's name.
///
/// This is for programs that mix dxc's options with arguments of their own.
pub fn option_length(word: &str) -> usize {
    match classify(word) {
        Word::Operand => usize::from(word.starts_with('@')),
        Word::Option(spec, None) if spec.form != Form::Flag => 2,
        Word::Option(..) | Word::Unknown => 1,
    }
}

/// The arguments with each `@file` replaced by the words in it, for passing them on to another program.
pub fn expand_response_files(arguments: &[String]) -> Result<Vec<String>, OptionError> {
    let mut reader = Reader { expanded: Some(Vec::new()), ..Reader::default() };
    arguments.iter().try_for_each(|argument| reader.read(argument, 0))?;
    Ok(reader.expanded.unwrap_or_default())
}

fn read_arguments<S: AsRef<str>>(arguments: impl IntoIterator<Item = S>) -> Result<Draft, OptionError> {
    let mut reader = Reader::default();
    for argument in arguments {
        reader.read(argument.as_ref(), 0)?;
    }
    match reader.awaiting_value {
        Some(spec) => Err(OptionError::MissingValue(spec.name())),
        None => Ok(reader.draft),
    }
}

/// Takes one word at a time into a draft.
#[derive(Default)]
struct Reader {
    draft: Draft,
    awaiting_value: Option<&'static Spec>,
    response_files: usize,
    /// Every word but the names of response files, if they are wanted.
    expanded: Option<Vec<String>>,
}

impl Reader {
    fn read(&mut self, word: &str, depth: usize) -> Result<(), OptionError> {
        if let Some(path) = word.strip_prefix('@').filter(|_| self.awaiting_value.is_none()) {
            return self.read_response_file(Path::new(path), depth);
        }
        if let Some(expanded) = &mut self.expanded {
            expanded.push(word.to_owned());
        }
        if let Some(spec) = self.awaiting_value.take() {
            return self.draft.apply(spec, word);
        }
        match classify(word) {
            // Build scripts pass an empty word where a variable is unset, and dxc skips it.
            Word::Operand if word.is_empty() => {}
            Word::Operand => self.draft.operands.push(word.to_owned()),
            Word::Unknown => _ = self.draft.first_unknown.get_or_insert_with(|| word.to_owned()),
            Word::Option(&Spec { effect: Effect::Unsupported(reason), .. }, _) => {
                return Err(OptionError::Unsupported { word: word.to_owned(), reason });
            }
            Word::Option(spec, None) if spec.form != Form::Flag => self.awaiting_value = Some(spec),
            Word::Option(spec, value) => self.draft.apply(spec, value.unwrap_or(""))?,
        }
        Ok(())
    }

    fn read_response_file(&mut self, path: &Path, depth: usize) -> Result<(), OptionError> {
        let failure = |source| OptionError::ResponseFile { path: path.to_owned(), source };
        self.response_files += 1;
        if depth == MAX_RESPONSE_FILE_DEPTH || self.response_files > MAX_RESPONSE_FILES {
            return Err(failure(io::Error::other("response files name each other too often; is there a cycle?")));
        }
        let bytes = std::fs::read(path).map_err(failure)?;
        let text = decode_text(&bytes);
        for (number, line) in argument_lines(&text) {
            let words =
                split_words(line).map_err(|error| failure(io::Error::other(format!("line {number}: {error}"))))?;
            words.iter().try_for_each(|word| self.read(word, depth + 1))?;
        }
        Ok(())
    }
}

enum Word<'a> {
    /// An option, and its value if the same word holds it.
    Option(&'static Spec, Option<&'a str>),
    Operand,
    Unknown,
}

fn classify(word: &str) -> Word<'_> {
    let Some(body) = word.strip_prefix(['-', '/']).filter(|body| !body.is_empty()) else {
        return Word::Operand;
    };
    let found = table::find(body);
    let is_bare_name = matches!(found, Some((_, "")));
    // Only what could be a path costs a look at the file system.
    if word.starts_with('/') && !is_bare_name && Path::new(word).is_file() {
        return Word::Operand;
    }
    match found {
        Some((spec, "")) if !matches!(spec.form, Form::Joined(_)) => Word::Option(spec, None),
        // "-HV 2021" as a single argument means the same as the two words.
        Some((spec, value)) => Word::Option(spec, Some(value.trim_start_matches(' '))),
        None if word.starts_with('/') && body.contains(['/', '.']) => Word::Operand,
        None => Word::Unknown,
    }
}
