//! The interface of one shader.

use std::fmt;

use crate::{Dependence, Element, ResourceKind, ResourceType, SemanticKind, Stage, StageInfo, WaveSize};

/// Everything that ISG1, OSG1, PSG1 and PSV0 say about a shader.
///
/// It holds elements, not records: the writer derives the records, their order and the string and index tables.
/// Start from [`Shader::new`] and fill in the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shader {
    /// The validator version, which decides the layout of the parts.
    pub validator: ValidatorVersion,
    /// The name of the entry point. Only validators from 1.8 record it.
    pub entry_name: String,
    /// The stage and its own facts.
    pub info: StageInfo,
    /// `[WaveSize]`, if the shader has it.
    pub wave_size: Option<WaveSize>,
    /// Whether the shader reads `SV_ViewID`.
    pub uses_view_id: bool,
    /// The input signature, in the order of declaration.
    pub inputs: Vec<Element>,
    /// The output signature, in the order of declaration.
    pub outputs: Vec<Element>,
    /// The patch constants of a hull or domain shader, or the primitive outputs of a mesh shader.
    pub patch_constants: Vec<Element>,
    /// The resources that the shader uses: CBVs, samplers, SRVs and then UAVs.
    pub resources: Vec<Resource>,
    /// Which outputs depend on which inputs.
    pub dependence: Dependence,
}

impl Shader {
    /// A shader named `main`, for the default validator, with no elements and no resources.
    pub fn new(info: StageInfo) -> Self {
        Self {
            validator: ValidatorVersion::DEFAULT,
            entry_name: "main".to_owned(),
            info,
            wave_size: None,
            uses_view_id: false,
            inputs: Vec::new(),
            outputs: Vec::new(),
            patch_constants: Vec::new(),
            resources: Vec::new(),
            dependence: Dependence::default(),
        }
    }

    /// The stage.
    pub const fn stage(&self) -> Stage {
        self.info.stage()
    }

    /// The elements of one signature.
    pub fn signature(&self, kind: SignatureKind) -> &[Element] {
        match kind {
            SignatureKind::Input => &self.inputs,
            SignatureKind::Output => &self.outputs,
            SignatureKind::PatchConstant => &self.patch_constants,
        }
    }

    /// The elements of one signature, to change.
    pub fn signature_mut(&mut self, kind: SignatureKind) -> &mut Vec<Element> {
        match kind {
            SignatureKind::Input => &mut self.inputs,
            SignatureKind::Output => &mut self.outputs,
            SignatureKind::PatchConstant => &mut self.patch_constants,
        }
    }

    /// The number of rows that a signature spans in one stream, gaps included.
    pub fn row_count(&self, kind: SignatureKind, stream: usize) -> usize {
        let elements = self.signature(kind).iter().filter(|element| usize::from(element.stream) == stream);
        elements.filter_map(|element| Some(usize::from(element.location?.row) + element.rows())).max().unwrap_or(0)
    }

    /// Whether an output, in any stream, is `SV_Position`.
    pub fn outputs_position(&self) -> bool {
        self.outputs.iter().any(|element| element.kind == SemanticKind::Position)
    }

    /// Whether an output is one of the three depth values.
    pub fn outputs_depth(&self) -> bool {
        use SemanticKind::{Depth, DepthGreaterEqual, DepthLessEqual};
        self.outputs.iter().any(|element| matches!(element.kind, Depth | DepthLessEqual | DepthGreaterEqual))
    }

    /// Whether the inputs, read or not, make a pixel shader run once for each sample.
    pub fn runs_per_sample(&self) -> bool {
        self.inputs.iter().any(|input| input.interpolation.is_per_sample() || input.kind == SemanticKind::SampleIndex)
    }
}

/// One of a shader's three signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum SignatureKind {
    /// ISG1.
    Input,
    /// OSG1.
    Output,
    /// PSG1: patch constants, or the primitive outputs of a mesh shader.
    PatchConstant,
}

impl SignatureKind {
    /// The three, in the order of their parts.
    pub const ALL: [Self; 3] = [Self::Input, Self::Output, Self::PatchConstant];

    /// Whether a shader of this stage reads the signature rather than writes it.
    pub const fn is_input(self, stage: Stage) -> bool {
        matches!((self, stage), (Self::Input, _) | (Self::PatchConstant, Stage::Domain))
    }
}

/// A range of registers that a shader uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resource {
    /// How it is bound.
    pub resource_type: ResourceType,
    /// Its shape.
    pub kind: ResourceKind,
    /// The register space.
    pub space: u32,
    /// The first register.
    pub lower_bound: u32,
    /// The last register, or [`Resource::UNBOUNDED`].
    pub upper_bound: u32,
    /// Whether a 64-bit atomic operation uses it.
    pub used_by_atomic64: bool,
}

impl Resource {
    /// The upper bound of an array without a size.
    pub const UNBOUNDED: u32 = u32::MAX;
}

/// The version of the DXIL validator that a container is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValidatorVersion {
    /// The number before the dot.
    pub major: u32,
    /// The number after the dot.
    pub minor: u32,
}

impl ValidatorVersion {
    /// What DXC v1.9.2607 uses unless it is told otherwise.
    pub const DEFAULT: Self = Self::new(1, 9);

    /// The version `major.minor`.
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }
}

impl Default for ValidatorVersion {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl fmt::Display for ValidatorVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)
    }
}
