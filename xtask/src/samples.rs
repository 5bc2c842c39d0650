//! The shaders in `hlsl-samples/`, and what DXC answered for them.
//!
//! Each leading comment of `NAME.hlsl` that starts with `// -` is a set of options. `NAME.dxc` holds DXC's answer for
//! each set: the four parts in hexadecimal, or its first error.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use dxsig::Options;
use dxsig_container::{Container, PartName};

use crate::Result;

/// The start of an answer that is an error.
pub const REJECTED: &str = "rejected: ";
/// Only samples under a folder of this name may be rejected, so that recording cannot hide a broken sample.
const INVALID_FOLDER: &str = "invalid";

/// One shader.
pub struct Sample {
    /// The HLSL file.
    pub path: PathBuf,
    /// Its text.
    pub source: String,
}

/// The folder of samples.
pub fn folder() -> PathBuf {
    crate::root().join("hlsl-samples")
}

/// Every sample, in the order of their paths.
pub fn all() -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    let mut folders = vec![folder()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "hlsl") {
                samples.push(Sample { source: dxsig::decode_text(&fs::read(&path)?).into_owned(), path });
            }
        }
    }
    samples.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(samples)
}

impl Sample {
    /// The path below `hlsl-samples/`, with forward slashes.
    pub fn name(&self) -> String {
        self.path.strip_prefix(folder()).unwrap_or(&self.path).to_string_lossy().replace('\\', "/")
    }

    /// The folder that paths in the options are relative to.
    pub fn directory(&self) -> &Path {
        self.path.parent().expect("a sample is a file in a folder")
    }

    /// Whether DXC is meant to reject it.
    pub fn is_invalid(&self) -> bool {
        self.name().split('/').any(|folder| folder == INVALID_FOLDER)
    }

    /// Each set of options, as it is written.
    pub fn option_lines(&self) -> impl Iterator<Item = &str> {
        let comments = self.source.lines().map_while(|line| line.strip_prefix("//"));
        comments.map(str::trim).filter(|comment| comment.starts_with('-') && !comment.starts_with("- "))
    }

    /// One set of options, with its paths made absolute.
    pub fn options(&self, line: &str) -> Result<Options> {
        let mut options = Options::parse(dxsig::split_words(line)?)?;
        for path in options.include_dirs.iter_mut().chain(&mut options.binding_table_file) {
            *path = self.directory().join(&path);
        }
        Ok(options)
    }

    /// The file of DXC's answers.
    pub fn answers_path(&self) -> PathBuf {
        self.path.with_extension("dxc")
    }

    /// What DXC answered for one set of options, if that is recorded.
    pub fn recorded_answer(&self, line: &str) -> Option<String> {
        let text = fs::read_to_string(self.answers_path()).ok()?.replace("\r\n", "\n");
        let heading = format!("// {line}\n");
        text.split("\n\n").find_map(|entry| entry.strip_prefix(&heading)).map(|answer| answer.trim_end().to_owned())
    }
}

/// The four parts of a container in hexadecimal, each line with its part and its offset.
pub fn describe_parts(container: &[u8]) -> Result<String> {
    let container = Container::parse(container)?;
    let mut text = String::new();
    for name in PartName::INTERFACE {
        for (row, bytes) in container.part(name).unwrap_or_default().chunks(32).enumerate() {
            write!(text, "\n{name} +{:<4}", 32 * row)?;
            for (index, byte) in bytes.iter().enumerate() {
                write!(text, "{}{byte:02x}", if index % 4 == 0 { " " } else { "" })?;
            }
        }
    }
    Ok(text.trim_start().to_owned())
}
