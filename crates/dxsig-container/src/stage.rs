//! What PSV0 says about a shader's stage.

use crate::{Domain, InputPrimitive, MeshTopology, OutputTopology, Stage, TessellatorOutput};

/// The stage of a shader, with the facts that only that stage has.
///
/// What follows from the signatures is not repeated here: see [`Shader::outputs_position`](crate::Shader::outputs_position),
/// `outputs_depth` and `runs_per_sample`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case", deny_unknown_fields)
)]
pub enum StageInfo {
    /// A vertex shader.
    Vertex,
    /// A hull shader.
    Hull {
        /// The size of the `InputPatch`; 1 without one.
        input_control_points: u32,
        /// `[outputcontrolpoints]`.
        output_control_points: u32,
        /// `[domain]`.
        domain: Domain,
        /// `[outputtopology]`.
        output_primitive: TessellatorOutput,
    },
    /// A domain shader.
    Domain {
        /// The size of the `OutputPatch`; 0 without one.
        input_control_points: u32,
        /// `[domain]`.
        domain: Domain,
    },
    /// A geometry shader.
    Geometry {
        /// The primitive that it takes.
        input_primitive: InputPrimitive,
        /// The primitives that it emits.
        output_topology: OutputTopology,
        /// One bit for each declared stream.
        stream_mask: u32,
        /// `[maxvertexcount]`.
        max_vertex_count: u16,
    },
    /// A pixel shader.
    Pixel,
    /// A compute shader.
    Compute {
        /// `[numthreads]`.
        threads: [u32; 3],
    },
    /// An amplification shader.
    Amplification {
        /// `[numthreads]`.
        threads: [u32; 3],
        /// The size of what it passes to `DispatchMesh`.
        payload_bytes: u32,
    },
    /// A mesh shader.
    Mesh {
        /// `[numthreads]`.
        threads: [u32; 3],
        /// The size of the `groupshared` variables that it uses.
        groupshared_bytes: u32,
        /// The size of the `payload` parameter.
        payload_bytes: u32,
        /// The size of the `vertices` array.
        max_vertices: u16,
        /// The size of the `indices` array.
        max_primitives: u16,
        /// `[outputtopology]`.
        topology: MeshTopology,
    },
}

impl StageInfo {
    /// The stage alone.
    pub const fn stage(&self) -> Stage {
        match self {
            Self::Vertex => Stage::Vertex,
            Self::Hull { .. } => Stage::Hull,
            Self::Domain { .. } => Stage::Domain,
            Self::Geometry { .. } => Stage::Geometry,
            Self::Pixel => Stage::Pixel,
            Self::Compute { .. } => Stage::Compute,
            Self::Amplification { .. } => Stage::Amplification,
            Self::Mesh { .. } => Stage::Mesh,
        }
    }

    /// The tessellator's domain, for the stages that have it.
    pub const fn domain(&self) -> Domain {
        match *self {
            Self::Hull { domain, .. } | Self::Domain { domain, .. } => domain,
            _ => Domain::Undefined,
        }
    }

    /// `[numthreads]`, for the stages that have it.
    pub const fn threads(&self) -> Option<[u32; 3]> {
        match *self {
            Self::Compute { threads } | Self::Amplification { threads, .. } | Self::Mesh { threads, .. } => {
                Some(threads)
            }
            _ => None,
        }
    }
}

/// The range of wave sizes that `[WaveSize]` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct WaveSize {
    /// The fewest lanes.
    pub min: u32,
    /// The most lanes.
    pub max: u32,
}
