//! What PSV0 says about a shader's stage.

use crate::{Domain, InputPrimitive, MeshTopology, OutputTopology, Shader, Stage, TessellatorOutput};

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

impl Shader {
    /// The name and the value, in words, of each fact that PSV0 records about the shader as a whole. Flags that follow
    /// from the signatures are not among them.
    pub fn stage_facts(&self) -> Vec<(&'static str, String)> {
        let wave_size = self.wave_size.map_or("any".to_owned(), |size| format!("{} to {}", size.min, size.max));
        let threads = self.info.threads().map(|[x, y, z]| (2, "threads", format!("{x}, {y}, {z}")));
        let mut facts = vec![(3, "entry point", self.entry_name.clone())];
        facts.extend(self.info.facts().into_iter().chain(threads));
        facts.push((0, "wave size", wave_size));
        facts.push((1, "uses ViewID", if self.uses_view_id { "yes" } else { "no" }.to_owned()));
        facts.push((4, "total groupshared bytes", self.total_groupshared_bytes.to_string()));
        let recorded = facts.into_iter().filter(|&(since, ..)| since <= self.validator.psv_version());
        recorded.map(|(_, name, value)| (name, value)).collect()
    }
}

impl StageInfo {
    /// Each fact with the first version of PSV0 that has it.
    fn facts(&self) -> Vec<(usize, &'static str, String)> {
        match self {
            Self::Vertex | Self::Pixel | Self::Compute { .. } => Vec::new(),
            Self::Hull { input_control_points, output_control_points, domain, output_primitive } => vec![
                (0, "input control points", input_control_points.to_string()),
                (0, "output control points", output_control_points.to_string()),
                (0, "domain", domain.to_string()),
                (0, "output primitive", output_primitive.to_string()),
            ],
            Self::Domain { input_control_points, domain } => {
                vec![(0, "input control points", input_control_points.to_string()), (0, "domain", domain.to_string())]
            }
            Self::Geometry { input_primitive, output_topology, stream_mask, max_vertex_count } => vec![
                (0, "input primitive", input_primitive.to_string()),
                (0, "output topology", output_topology.to_string()),
                (0, "stream mask", format!("{stream_mask:#06b}")),
                (1, "max vertex count", max_vertex_count.to_string()),
            ],
            Self::Amplification { payload_bytes, .. } => vec![(0, "payload bytes", payload_bytes.to_string())],
            Self::Mesh { groupshared_bytes, payload_bytes, max_vertices, max_primitives, topology, .. } => vec![
                (1, "output topology", topology.to_string()),
                (0, "max vertices", max_vertices.to_string()),
                (0, "max primitives", max_primitives.to_string()),
                (0, "payload bytes", payload_bytes.to_string()),
                (0, "groupshared bytes", groupshared_bytes.to_string()),
            ],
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
