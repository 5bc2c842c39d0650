//! Reads and lexes each file once for many compiles.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::{Disk, FileSystem, SourceFile, SourceMap, Version};
use crate::limits::MAX_FILE_BYTES;

/// Whether files can change while a [`SourceCache`] lives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Freshness {
    /// Each compile checks each file it uses, so none is ever stale.
    #[default]
    Checked,
    /// Files are taken not to change or appear, as during one run of a program.
    Fixed,
}

/// Lexed files, shared between compiles and threads.
pub struct SourceCache {
    file_system: Box<dyn FileSystem>,
    freshness: Freshness,
    entries: RwLock<FxHashMap<OsString, Entry>>,
    listings: Mutex<FxHashMap<OsString, Arc<[OsString]>>>,
}

#[derive(Clone, Default)]
struct Entry {
    /// None if there is no such file.
    file: Option<Arc<SourceFile>>,
    version: Option<Version>,
}

impl SourceCache {
    /// An empty cache of the files of `file_system`.
    pub fn new(file_system: impl FileSystem + 'static, freshness: Freshness) -> Self {
        SourceCache {
            file_system: Box::new(file_system),
            freshness,
            entries: RwLock::default(),
            listings: Mutex::default(),
        }
    }

    /// The names in a folder.
    pub(crate) fn list(&self, directory: &Path) -> Arc<[OsString]> {
        let list = || self.file_system.list(directory).into();
        if self.freshness == Freshness::Checked {
            return list();
        }
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(listings.entry(directory.into()).or_insert_with(list))
    }

    /// The text of a file that a compile needs besides its HLSL. `map` lists it among the files that were read.
    pub fn text(&self, path: &Path, map: &mut SourceMap) -> io::Result<String> {
        let file = self.load(path)?.ok_or(ErrorKind::NotFound)?;
        map.files.push(file.clone());
        Ok(file.text.clone())
    }

    /// The file at `path`, if there is one.
    pub(crate) fn load(&self, path: &Path) -> io::Result<Option<Arc<SourceFile>>> {
        let cached = self.entries.read().unwrap_or_else(PoisonError::into_inner).get(path.as_os_str()).cloned();
        // The version is taken before the read, so a change in between makes the entry look old and not new.
        let version = if self.freshness == Freshness::Checked { self.file_system.version(path) } else { None };
        let is_current =
            |entry: &Entry| self.freshness == Freshness::Fixed || (version.is_some() && entry.version == version);
        let previous = match cached {
            Some(entry) if is_current(&entry) => return Ok(entry.file),
            stale => stale.and_then(|entry| entry.file),
        };
        let file = self.read(path)?.map(|text| match previous {
            Some(previous) if previous.text == text => previous,
            _ => Arc::new(SourceFile::new(path, text)),
        });
        let entry = Entry { file: file.clone(), version };
        self.entries.write().unwrap_or_else(PoisonError::into_inner).insert(path.into(), entry);
        Ok(file)
    }

    fn read(&self, path: &Path) -> io::Result<Option<String>> {
        match self.file_system.read(path) {
            Ok(bytes) if bytes.len() > MAX_FILE_BYTES => {
                Err(io::Error::other(format!("it is longer than the limit of {} MiB", MAX_FILE_BYTES >> 20)))
            }
            Ok(bytes) => Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory => Ok(None),
                _ => Err(error),
            },
        }
    }
}

impl Default for SourceCache {
    /// A checked cache of the disk.
    fn default() -> Self {
        SourceCache::new(Disk, Freshness::Checked)
    }
}

impl std::fmt::Debug for SourceCache {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("SourceCache").field("freshness", &self.freshness).finish_non_exhaustive()
    }
}
