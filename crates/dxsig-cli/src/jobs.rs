//! Job files: one dxc command line on each line.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use dxsig::CommandLine;

use crate::failure::Failure;

/// The text of a job file.
pub struct JobFile {
    name: String,
    text: String,
}

/// One line of a job file.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    file: &'a JobFile,
    pub line_number: usize,
    line: &'a str,
}

impl JobFile {
    /// Reads a job file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let (name, bytes) = if path == Path::new("-") {
            let mut bytes = Vec::new();
            ("<stdin>".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        } else {
            (path.display().to_string(), std::fs::read(path))
        };
        let bytes = bytes.map_err(|error| Failure::unreadable(path, error))?;
        Ok(Self { name, text: dxsig::decode_text(&bytes).into_owned() })
    }

    /// The lines that are neither empty nor comments.
    pub fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        dxsig::argument_lines(&self.text).map(|(line_number, line)| Job { file: self, line_number, line })
    }
}

impl<'a> Job<'a> {
    /// Where the job stands, as `FILE:LINE`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.name, self.line_number)
    }

    /// The job's arguments.
    pub fn words(&self) -> Result<Vec<Cow<'a, str>>, Failure> {
        dxsig::split_words(self.line).map_err(Failure::usage)
    }

    /// The job's arguments, after some that all jobs share.
    pub fn words_after(&self, shared: &[String]) -> Result<Vec<String>, Failure> {
        Ok(shared.iter().cloned().chain(self.words()?.into_iter().map(Cow::into_owned)).collect())
    }

    /// What the job asks for.
    pub fn command_line(&self) -> Result<CommandLine, Failure> {
        Ok(CommandLine::parse(self.words()?)?)
    }
}
