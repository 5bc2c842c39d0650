//! Where the bytes of sources come from.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::limits::MAX_FILE_BYTES;

/// A value that changes whenever a file's content does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(pub u128);

/// Gives the main file and its includes. The search for an include calls it with each candidate path in turn.
pub trait FileSystem: Send + Sync {
    /// Reads a whole file. [`io::ErrorKind::NotFound`] lets the search go on.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The file's version, if that can be told cheaply. Without one, a cache reads the file again and compares.
    fn version(&self, _path: &Path) -> Option<Version> {
        None
    }

    /// The names in a folder, for finding an include that is spelled in another letter case.
    fn list(&self, _directory: &Path) -> Vec<OsString> {
        Vec::new()
    }
}

/// The operating system's files.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

/// The coarsest clock of a common file system, FAT's. A file younger than this can change and keep its time.
const CLOCK_STEP: Duration = Duration::from_secs(2);

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = fs::File::open(path)?;
        // One byte past the limit shows that the file is too long, and an endless device ends there too.
        let limit = MAX_FILE_BYTES as u64 + 1;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize + 1);
        file.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn version(&self, path: &Path) -> Option<Version> {
        let metadata = fs::metadata(path).ok()?;
        let modified = metadata.modified().ok()?;
        let nanoseconds = modified.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_nanos();
        (modified.elapsed().ok()? > CLOCK_STEP).then_some(Version(nanoseconds << 64 | u128::from(metadata.len())))
    }

    fn list(&self, directory: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(Path::new(".").join(directory)).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }
}

/// Files that live in memory. `.` and `..` in their paths are resolved as text.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    /// Adds or replaces a file.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(without_dots(path.as_ref()), content.into());
        self
    }
}

impl FileSystem for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(&without_dots(path)).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, directory: &Path) -> Vec<OsString> {
        let directory = without_dots(directory);
        let names = self.0.keys().filter_map(|path| path.strip_prefix(&directory).ok()?.iter().next());
        let mut names: Vec<_> = names.map(OsString::from).collect();
        names.dedup();
        names
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            _ => plain.push(component),
        }
    }
    plain
}
