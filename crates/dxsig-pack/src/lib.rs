//! DXIL's rules for laying out a shader's interface, with no HLSL in them.
//!
//! - [`SignaturePoint`] says what each semantic means at each point of a pipeline.
//! - [`pack`] gives the [`Element`](dxsig_container::Element)s of a signature their rows and columns.
//! - [`bind_registers`] gives resources their registers.
//!
//! With `dxsig-container`, this is all that a compiler back end needs to write DXC's signature parts; see
//! `examples/back_end.rs`.

#![warn(missing_docs)]

mod grid;
mod optimized;
mod packing;
mod prefix_stable;
mod registers;
mod semantics;

pub use packing::{CLIP_CULL_ROWS, MAX_TARGETS, PackError, PackProblem, Strategy, pack};
pub use registers::{BindError, RegisterRange, RegisterRequest, bind_registers};
pub use semantics::{Interpretation, SignaturePoint, minimum_shader_model, semantic_kind, split_semantic};
