//! Writing files whole or not at all, and printing without a panic when the reader has gone.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::failure::Failure;

/// Prints to standard output. A closed pipe is no failure: its reader, such as `head`, has all that it wants.
pub fn print(text: &str) -> Result<(), Failure> {
    if text.is_empty() {
        return Ok(());
    }
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::usage(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints to standard error in one piece. If that fails there is nowhere left to say so.
pub fn eprint(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

/// Whether text for this stream should have colours.
pub fn wants_color(stream: &impl IsTerminal) -> bool {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    // The old Windows console prints escape sequences as text; terminals that understand them set one of these.
    let understands_escapes = match variable("TERM") {
        Some(terminal) => terminal != "dumb",
        None => variable("WT_SESSION").or_else(|| variable("TERM_PROGRAM")).is_some(),
    };
    understands_escapes && variable("NO_COLOR").is_none() && stream.is_terminal()
}

/// Writes one file. On failure an existing file stays as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    Staged::new(path, bytes)?.commit()
}

/// Writes several files. None replaces its predecessor until all are written.
pub fn write_files(files: &[(&Path, Vec<u8>)]) -> Result<(), Failure> {
    let staged: Vec<_> = files.iter().map(|(path, bytes)| Staged::new(path, bytes)).collect::<Result<_, _>>()?;
    staged.into_iter().try_for_each(Staged::commit)
}

/// An output that is complete, but not yet in its place. Dropping it leaves nothing behind.
struct Staged<'a> {
    path: &'a Path,
    /// The temporary file and the name that it is to get. A device or a pipe has been written directly.
    pending_rename: Option<(PathBuf, PathBuf)>,
}

impl<'a> Staged<'a> {
    fn new(path: &'a Path, bytes: &[u8]) -> Result<Self, Failure> {
        let mut staged = Self { path, pending_rename: None };
        staged.write(bytes).map_err(|error| Failure::unwritable(path, error))?;
        Ok(staged)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(destination) = replaceable_file(self.path)? else {
            return fs::write(self.path, bytes);
        };
        let (temporary, mut file) = create_beside(&destination)?;
        self.pending_rename = Some((temporary, destination));
        file.write_all(bytes)
    }

    fn commit(mut self) -> Result<(), Failure> {
        if let Some((temporary, destination)) = &self.pending_rename {
            fs::rename(temporary, destination).map_err(|error| Failure::unwritable(self.path, error))?;
        }
        self.pending_rename = None;
        Ok(())
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        if let Some((temporary, _)) = &self.pending_rename {
            _ = fs::remove_file(temporary);
        }
    }
}

/// Whether a path names something like `/dev/null`, which takes any number of writers.
pub fn is_device(path: &Path) -> bool {
    matches!(replaceable_file(path), Ok(None))
}

/// The ordinary file, present or not, that a path stands for; `None` for what a rename must not replace.
fn replaceable_file(path: &Path) -> io::Result<Option<PathBuf>> {
    if cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("nul") {
        return Ok(None);
    }
    match fs::symlink_metadata(path) {
        // These links stand for open files, whose holders would not see a replacement.
        Ok(found) if found.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc")) => Ok(None),
        Ok(found) if found.is_symlink() => Ok(fs::canonicalize(path).ok().filter(|target| target.is_file())),
        Ok(found) if !found.is_file() => Ok(None),
        // A rename would get past this protection, which Perforce users rely on.
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        _ => Ok(Some(path.to_owned())),
    }
}

/// Creates a file with an unused name in the same folder, since a rename cannot cross volumes.
fn create_beside(destination: &Path) -> io::Result<(PathBuf, File)> {
    static PROCESS: OnceLock<u32> = OnceLock::new();
    static COUNT: AtomicU64 = AtomicU64::new(0);
    loop {
        let (process, count) = (PROCESS.get_or_init(std::process::id), COUNT.fetch_add(1, Ordering::Relaxed));
        let temporary = destination.with_file_name(format!(".dxsig-{process}-{count}.tmp"));
        match File::create_new(&temporary) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created.map(|file| (temporary, file)),
        }
    }
}
