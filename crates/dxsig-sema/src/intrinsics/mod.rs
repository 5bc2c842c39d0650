//! Built-in functions and methods.

mod class;
mod matching;
mod notation;
mod table;

pub(crate) use matching::{Argument, Call, Passing};
pub use table::Intrinsic;
