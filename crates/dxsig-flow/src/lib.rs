//! Scalar SSA that keeps and drops what DXC's optimizer does, and the analyses that read it.
//!
//! The aim is not good code. Usage masks, dependence tables and the resource table are read off DXC's final code, so
//! the same loads, stores and branches must survive here, in blocks of the same shape. A front end builds a
//! [`Function`](ir::Function) of vectors and variables, [`optimize`] turns it into scalar SSA, and [`analyse`] returns
//! the [`Facts`].

mod analysis;
mod facts;
mod fold;
mod graph;
pub mod ir;
mod passes;
#[cfg(test)]
mod tests;

pub use analysis::analyse;
pub use analysis::misuse::{Command, Misuse, find_misuse};
pub use facts::{ElementUse, Facts, Placement, ResourceId, ResourceUse, Signature, Sources};
pub use passes::{MAX_INSTRUCTIONS, OptimizeError, Pass, Policy, optimize};
