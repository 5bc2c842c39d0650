//! The interface of a DXIL shader as data, and the container parts that hold it.

mod dependence;
mod element;
mod enums;
mod shader;
mod stage;

pub use dependence::{Dependence, DependenceTable, ScalarSet};
pub use element::{ComponentMask, Element, Location, SemanticIndices};
pub use enums::{
    ComponentType, Domain, InputPrimitive, Interpolation, MeshTopology, OutputTopology, ResourceClass, ResourceKind,
    ResourceType, SemanticKind, Stage, TessellatorOutput,
};
pub use shader::{Resource, Shader, SignatureKind, ValidatorVersion};
pub use stage::{StageInfo, WaveSize};

/// The number of rows (registers) in a signature, for each stream.
pub const MAX_ROWS: usize = 32;
/// The number of output streams that a geometry shader can have.
pub const MAX_STREAMS: usize = 4;
