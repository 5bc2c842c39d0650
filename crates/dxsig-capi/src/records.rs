//! The plain structures that a C program reads.

use std::ffi::c_char;
use std::ptr;

/// How a compilation ended. The first three are the program's exit statuses.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DxsigStatus {
    /// There is a container, and perhaps there are warnings.
    Success = 0,
    /// The shader has errors.
    Rejected = 1,
    /// An argument is wrong.
    WrongCall = 2,
    /// dxsig has a bug.
    InternalError = 3,
}

/// Bytes that belong to someone else.
#[repr(C)]
pub struct DxsigBytes {
    /// The first byte, or null if there is none.
    pub data: *const u8,
    /// The number of bytes.
    pub size: usize,
}

impl DxsigBytes {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self { data: if bytes.is_empty() { ptr::null() } else { bytes.as_ptr() }, size: bytes.len() }
    }
}

/// One input or output: a rectangle of rows and columns under one semantic. The codes are those of PSV0.
#[repr(C)]
pub struct DxsigElement {
    /// The semantic without its index.
    pub name: *const c_char,
    /// The semantic index of each row.
    pub indices: *const u32,
    /// The number of rows.
    pub rows: u32,
    /// The number of components in each row.
    pub columns: u32,
    /// The first register, or -1 for a system value that takes none.
    pub start_row: i32,
    /// The first component within the register.
    pub start_column: u32,
    /// The system value, as `DXIL::SemanticKind`; 0 for an arbitrary semantic.
    pub semantic_kind: u32,
    /// The type of the components, such as "float32".
    pub component_type: *const c_char,
    /// Whether a 16-bit type stands for one of minimum precision.
    pub min_precision: bool,
    /// The interpolation mode, as `DXIL::InterpolationMode`.
    pub interpolation: u32,
    /// The stream of a geometry shader's output.
    pub stream: u32,
    /// The columns that are read or written; bit 0 is the element's own first column.
    pub usage_mask: u32,
    /// The columns that are accessed with a row that is not constant.
    pub dynamic_mask: u32,
}

/// A range of registers that the shader uses. The codes are those of PSV0.
#[repr(C)]
pub struct DxsigResource {
    /// The name in the source.
    pub name: *const c_char,
    /// How it is bound, as `PSVResourceType`.
    pub resource_type: u32,
    /// Its shape, as `PSVResourceKind`.
    pub kind: u32,
    /// The register space.
    pub space: u32,
    /// The first register.
    pub lower_bound: u32,
    /// The last register; `UINT32_MAX` for an array without a size.
    pub upper_bound: u32,
}

/// An error or a warning. Its strings are UTF-8.
#[repr(C)]
pub struct DxsigDiagnostic {
    /// Whether it fails the compilation.
    pub is_error: bool,
    /// What is wrong.
    pub message: *const c_char,
    /// What can be done about it; empty if there is no advice.
    pub help: *const c_char,
    /// The file; empty if the diagnostic has no place.
    pub path: *const c_char,
    /// The line, from 1; 0 if the diagnostic has no place.
    pub line: u32,
    /// The column, from 1; 0 if the diagnostic has no place.
    pub column: u32,
}
