//! Prepares the heap for a run that needs megabytes, a fifth of whose time would otherwise go to page faults.

use std::ffi::OsString;
use std::hint::black_box;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use dxsig::{Disk, FileSystem};

const HUGE_PAGE: usize = 2 << 20;
/// So much of the heap is prepared. glibc never keeps a block of 32 MiB.
const PREPARED_BYTES: usize = 30 << 20;
/// With less source than this, clearing one huge page costs more than the faults that it saves.
const LARGE_SOURCE_BYTES: usize = 32 << 10;

/// Has this thread's next allocations lie in huge pages, and stay with the process when they are freed.
///
/// It counts on how glibc's allocator works, but only for speed.
pub fn prepare() {
    if !cfg!(all(target_os = "linux", target_env = "gnu")) {
        return;
    }
    // Once a large block was freed, smaller ones come from the top of the heap (mallopt(3), `M_MMAP_THRESHOLD`).
    drop(allocate(PREPARED_BYTES + HUGE_PAGE / 2));
    let Some(mut block) = allocate(PREPARED_BYTES) else { return };
    let padding = HUGE_PAGE - block.as_ptr().addr() % HUGE_PAGE;
    kevy_madvise::advise_hugepage(block.as_ptr().wrapping_add(padding), PREPARED_BYTES - 2 * HUGE_PAGE);
    // All goes back to the allocator but what lies before the first huge page, which is never touched.
    block.shrink_to(padding);
    std::mem::forget(black_box(block));
}

/// A limit on the address space may leave no room for this, and yet enough for the shader.
fn allocate(bytes: usize) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    block.try_reserve_exact(bytes).is_ok().then(|| black_box(block))
}

/// The disk, for a single shader. It prepares the heap as soon as that turns out to be large.
#[derive(Default)]
pub struct MeteredDisk {
    bytes_read: AtomicUsize,
}

impl FileSystem for MeteredDisk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = Disk.read(path)?;
        let before = self.bytes_read.fetch_add(bytes.len(), Ordering::Relaxed);
        if (before..before + bytes.len()).contains(&LARGE_SOURCE_BYTES) {
            prepare();
        }
        Ok(bytes)
    }

    fn list(&self, directory: &Path) -> Vec<OsString> {
        Disk.list(directory)
    }
}
