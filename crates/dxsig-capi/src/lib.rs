//! The C interface of dxsig. `include/dxsig.h` is generated from this crate.

#![warn(missing_docs)]

mod files;
mod records;
mod result;

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice};

use dxsig_container::{Container, PartName};

use crate::files::CallerFiles;
pub use crate::files::DxsigInclude;
pub use crate::records::{DxsigBytes, DxsigDiagnostic, DxsigElement, DxsigResource, DxsigStatus};
pub use crate::result::DxsigResult;

/// Compiles the `source_size` bytes at `source`, with dxc's arguments but without an input file among them.
///
/// `name` is the source's path in diagnostics, and the place that its includes are relative to. `include` supplies
/// those; if it is null they are read from the disk. Any number of threads may compile at once.
///
/// The result is never null. Give it to `dxsig_free`, which ends the life of every pointer obtained from it.
///
/// # Safety
///
/// `name` and each of the `argument_count` arguments must be null or a C string, and `source` null or readable for
/// `source_size` bytes. `include` must be safe to call with `context`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dxsig_compile(
    name: *const c_char,
    source: *const c_void,
    source_size: usize,
    arguments: *const *const c_char,
    argument_count: usize,
    include: DxsigInclude,
    context: *mut c_void,
) -> *mut DxsigResult {
    let compile = || {
        // SAFETY: the caller promises that the pointers are null or valid.
        let (name, source, arguments) = unsafe {
            let arguments = array(arguments, argument_count)?.iter().map(|&argument| text(argument));
            (text(name)?, array(source.cast::<u8>(), source_size)?, arguments.collect::<Option<Vec<_>>>()?)
        };
        let files = CallerFiles { name: name.as_ref().into(), source: source.to_vec(), include, context };
        Some(DxsigResult::compile(files, &arguments))
    };
    let result = match panic::catch_unwind(AssertUnwindSafe(compile)) {
        Ok(Some(result)) => result,
        Ok(None) => DxsigResult::failure(DxsigStatus::WrongCall, "the name, the source or an argument is null"),
        Err(_) => DxsigResult::failure(DxsigStatus::InternalError, "internal error; this is a bug in dxsig"),
    };
    Box::into_raw(Box::new(result))
}

/// How the compilation ended.
#[unsafe(no_mangle)]
pub extern "C" fn dxsig_status(result: Option<&DxsigResult>) -> DxsigStatus {
    result.map_or(DxsigStatus::WrongCall, |result| result.status)
}

/// The whole container, with a valid hash. It is empty unless the compilation succeeded.
#[unsafe(no_mangle)]
pub extern "C" fn dxsig_container(result: Option<&DxsigResult>) -> DxsigBytes {
    DxsigBytes::of(result.map_or(&[], |result| &result.container))
}

/// The payload of the part named "ISG1", "OSG1", "PSG1" or "PSV0". It is empty if there is no such part.
///
/// # Safety
///
/// `name` must be null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dxsig_part(result: Option<&DxsigResult>, name: *const c_char) -> DxsigBytes {
    // SAFETY: the caller promises it.
    let name = unsafe { text(name) }.and_then(|name| name.parse::<PartName>().ok());
    let part = || Container::parse(&result?.container).ok()?.part(name?);
    DxsigBytes::of(part().unwrap_or_default())
}

/// The elements of the input signature, in the order of declaration. Their number is stored in `count`.
#[unsafe(no_mangle)]
pub extern "C" fn dxsig_inputs(result: Option<&DxsigResult>, count: Option<&mut usize>) -> *const DxsigElement {
    list(result.map(|result| &result.signatures[0]), count)
}

/// The elements of the output signature, in the order of declaration. Their number is stored in `count`.
#[unsafe(no_mangle)]
pub extern "C" fn dxsig_outputs(result: Option<&DxsigResult>, count: Option<&mut usize>) -> *const DxsigElement {
    list(result.map(|result| &result.signatures[1]), count)
}

/// The patch constants, or a mesh shader's primitive outputs. Their number is stored in `count`.
#[unsafe(no_mangle)]
pub extern "C" fn dxsig_patch_constants(
    result: Option<&DxsigResult>,
    count: Option<&mut usize>,
) -> *const DxsigElement {
    list(result.map(|result| &result.signatures[2]), count)
}

/// The resources that the shader uses, in PSV0's order. Their number is stored in `count`.
#[unsafe(no_mangle)]
pub extern "C" fn dxsig_resources(result: Option<&DxsigResult>, count: Option<&mut usize>) -> *const DxsigResource {
    list(result.map(|result| &result.resources), count)
}

/// The errors and warnings. Their number is stored in `count`.
#[unsafe(no_mangle)]
pub extern "C" fn dxsig_diagnostics(result: Option<&DxsigResult>, count: Option<&mut usize>) -> *const DxsigDiagnostic {
    list(result.map(|result| &result.diagnostics), count)
}

/// Frees a result. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn dxsig_free(result: Option<Box<DxsigResult>>) {
    drop(result);
}

fn list<T>(items: Option<&Vec<T>>, count: Option<&mut usize>) -> *const T {
    if let Some(count) = count {
        *count = items.map_or(0, Vec::len);
    }
    items.filter(|items| !items.is_empty()).map_or(ptr::null(), Vec::as_ptr)
}

/// # Safety
///
/// `start` must be null or a C string.
unsafe fn text<'a>(start: *const c_char) -> Option<Cow<'a, str>> {
    // SAFETY: the caller promises it.
    (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_string_lossy())
}

/// # Safety
///
/// `start` must be null or point to `count` items.
unsafe fn array<'a, T>(start: *const T, count: usize) -> Option<&'a [T]> {
    // SAFETY: the caller promises it.
    if count == 0 { Some(&[]) } else { (!start.is_null()).then(|| unsafe { slice::from_raw_parts(start, count) }) }
}
