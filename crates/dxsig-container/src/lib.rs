//! The interface of a DXIL shader as data, and the container parts that hold it.
//!
//! A [`Shader`] is everything that the parts ISG1, OSG1, PSG1 and PSV0 say. [`Shader::to_container`] writes them with
//! the bytes that DXC v1.9.2607 gives, and [`Shader::from_container`] reads them. [`Container`] is the level below: a
//! list of named parts under a hash. Nothing here knows HLSL.
//!
//! ```
//! use dxsig_container::{ComponentMask, ComponentType, Element, Location, SemanticKind, Shader, StageInfo};
//!
//! let mut shader = Shader::new(StageInfo::Pixel);
//! shader.outputs.push(Element {
//!     location: Some(Location { row: 0, column: 0 }),
//!     usage: ComponentMask::ALL,
//!     ..Element::system_value(SemanticKind::Target, 0, ComponentType::Float32, 4)
//! });
//! let bytes = shader.to_container()?;
//! assert_eq!(Shader::from_container(&bytes)?, shader);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod container;
mod dependence;
mod dependency;
mod element;
mod enums;
mod hash;
#[cfg(feature = "serde")]
pub mod json;
mod layout;
mod read;
mod shader;
mod stage;
mod write;

pub use container::{Container, Part, PartName};
pub use dependence::{Dependence, DependenceTable, ScalarSet};
pub use dependency::{Components, Dependency};
pub use element::{ComponentMask, Element, Location, SemanticIndices};
pub use enums::{
    ComponentType, Domain, InputPrimitive, Interpolation, MeshTopology, OutputTopology, ResourceClass, ResourceKind,
    ResourceType, SemanticKind, Stage, TessellatorOutput,
};
pub use hash::HashStatus;
pub use read::{Damage, Decoded, ReadError, Section, differs_only_in_tie_order};
pub use shader::{Resource, Shader, SignatureKind, ValidatorVersion};
pub use stage::{StageInfo, WaveSize};
pub use write::WriteError;

/// The number of rows (registers) in a signature, for each stream.
pub const MAX_ROWS: usize = 32;
/// The number of output streams that a geometry shader can have.
pub const MAX_STREAMS: usize = 4;
/// The most elements in a signature: PSV0 counts them in one byte.
pub const MAX_ELEMENTS: usize = 255;
/// The most records (rows of elements) in a signature. Four full streams of scalars make half as many.
pub const MAX_RECORDS: usize = 1024;
/// The most bytes in a semantic name. DXC's validator allows 64.
pub const MAX_NAME_LENGTH: usize = 4096;
