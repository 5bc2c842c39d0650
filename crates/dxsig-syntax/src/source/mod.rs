//! Source files: where they come from, how they are kept, and where a span lies in them.

mod cache;
mod file_system;
mod map;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use cache::{Freshness, SourceCache};
pub use file_system::{Disk, FileSystem, MemoryFiles, Version};
pub use map::{IncludeSite, Location, SourceMap, WarningLevel};
pub(crate) use map::{Inclusion, LineChange, Place, WarningChange};

use crate::lex::Lexed;

/// A file that has been decoded and lexed.
#[derive(Debug)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    /// The folder that quoted includes are looked for in first.
    pub directory: PathBuf,
    pub text: String,
    pub lexed: Lexed,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    pub(crate) fn new(path: &Path, text: String) -> SourceFile {
        let directory = path.parent().unwrap_or(path).to_owned();
        SourceFile { path: path.to_owned(), directory, lexed: Lexed::new(&text), text, line_starts: OnceLock::new() }
    }

    /// The bytes that a token covers.
    pub(crate) fn bytes_of(&self, token: usize) -> Range<usize> {
        self.lexed.bytes_of(token, &self.text)
    }

    /// The line that holds a byte, counted from 1, and the offset at which that line starts.
    pub(crate) fn line_of(&self, offset: usize) -> (u32, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
            let ends = (0..bytes.len()).filter(ends_line);
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        });
        let line = starts.partition_point(|&start| start as usize <= offset);
        (line as u32, starts[line - 1] as usize)
    }
}
