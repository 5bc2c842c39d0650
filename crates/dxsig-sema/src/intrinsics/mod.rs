//! Built-in functions and methods.

mod table;

pub use table::Intrinsic;
