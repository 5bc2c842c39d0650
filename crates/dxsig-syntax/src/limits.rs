//! The sizes past which input is refused.

/// The bytes of one source file.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// The tokens that one compile may read from files and produce from macros, intermediate results included.
pub const MAX_TOKENS: usize = 1 << 23;

/// How deeply `#include` may nest. DXC has the same limit.
pub const MAX_INCLUDE_DEPTH: usize = 200;

/// How many times one compile may enter a file.
pub const MAX_INCLUSIONS: usize = 1 << 16;

/// How deeply brackets, template arguments or macro arguments may nest. DXC allows as
/// many brackets.
pub const MAX_NESTING: u32 = 256;

/// How deeply statements and operators may nest without brackets, as in `else if` or `a ? b : c ? d : e`.
pub const MAX_CHAIN: u32 = 2048;

/// How deep the tree of an expression may be, which is how many terms a sum may have. Later phases recurse over it.
pub const MAX_EXPRESSION_DEPTH: u32 = 8192;
