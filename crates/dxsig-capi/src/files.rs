//! Sources that a C program supplies.

use std::ffi::{CString, c_char, c_void};
use std::io;
use std::path::{Path, PathBuf};

use dxsig::{Disk, FileSystem};

use crate::DxsigBytes;

/// Supplies an included file: it stores the file's bytes in `contents` and returns true, or returns false if there is
/// no such file, and the search goes on with the next folder.
///
/// It is called on the thread that called `dxsig_compile`, and must return normally: no exception, no `longjmp`. The
/// bytes are copied before it is called again.
pub type DxsigInclude =
    Option<unsafe extern "C" fn(context: *mut c_void, path: *const c_char, contents: *mut DxsigBytes) -> bool>;

pub(crate) struct CallerFiles {
    pub name: PathBuf,
    pub source: Vec<u8>,
    pub include: DxsigInclude,
    pub context: *mut c_void,
}

// SAFETY: a value serves one compilation, which runs on the caller's thread alone.
unsafe impl Send for CallerFiles {}
// SAFETY: as for `Send`.
unsafe impl Sync for CallerFiles {}

impl FileSystem for CallerFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.name {
            return Ok(self.source.clone());
        }
        let Some(include) = self.include else { return Disk.read(path) };
        let path = CString::new(&*path.to_string_lossy())?;
        let mut contents = DxsigBytes::of(&[]);
        // SAFETY: the caller of `dxsig_compile` promises a callback that keeps the contract of `DxsigInclude`.
        let bytes = unsafe {
            include(self.context, path.as_ptr(), &mut contents).then(|| crate::array(contents.data, contents.size))
        };
        bytes.flatten().map(<[u8]>::to_vec).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, directory: &Path) -> Vec<std::ffi::OsString> {
        if self.include.is_none() { Disk.list(directory) } else { Vec::new() }
    }
}
