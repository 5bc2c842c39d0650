//! The sizes past which a program is refused.

/// How deep expressions, statements and the declarations that they need may nest, all counted together.
pub const MAX_DEPTH: u32 = 16_384;

/// How many expressions may be built and declarations visited. Templates and default arguments multiply both.
pub const MAX_WORK: usize = 1 << 22;

/// How deep arrays and structs may nest in one type.
pub const MAX_TYPE_DEPTH: u32 = 256;

/// How many instances of templates one shader may need.
pub const MAX_INSTANCES: usize = 1 << 16;

/// How many components a value may have when a constant expression uses it or an implicit conversion flattens it.
pub const MAX_CONSTANT_COMPONENTS: u32 = 1 << 16;

/// How many components a vector may have from shader model 6.9, as in DXC.
pub const MAX_VECTOR_SIZE: u32 = 1024;
