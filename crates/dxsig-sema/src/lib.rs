//! Names, types, overloads, templates and constants of HLSL.
//!
//! The result of checking is a [`Module`]: an entry point and everything that it can reach, with every name resolved,
//! every expression typed and every conversion written out. [`hir`] says what its nodes mean.

#![warn(missing_docs)]

mod arena;
mod check;
pub mod hir;
mod intrinsics;
mod layout;
pub mod limits;
mod module;
mod promotion;
mod scalar;
mod spelling;
mod types;

pub use arena::{BufferId, EnumId, ExprId, FunctionId, GlobalId, List, LocalId, StmtId, StructId};
pub use check::{Options, check};
pub use hir::*;
pub use intrinsics::Intrinsic;
pub use module::*;
pub use scalar::{Constant, Scalar};
pub use types::*;
