//! Scalar SSA that keeps and drops what DXC's optimizer does, and the analyses that read it.

mod facts;

pub use facts::{ElementUse, Facts, Placement, ResourceId, ResourceUse, Signature, Sources};
