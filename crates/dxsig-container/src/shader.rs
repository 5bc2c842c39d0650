//! The interface of one shader.

use std::fmt;
use std::str::FromStr;

use crate::{Dependence, Element, PartName, ResourceKind, ResourceType, SemanticKind, Stage, StageInfo, WaveSize};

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
    /// Makes a pixel shader run for each sample although no input says so. Only validator 1.0, which records no
    /// interpolation modes, needs it.
    pub forces_per_sample: bool,
    /// The size of all `groupshared` variables. Only validators from 1.10 record it.
    pub total_groupshared_bytes: u32,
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
            forces_per_sample: false,
            total_groupshared_bytes: 0,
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
        let asks = |input: &Element| input.interpolation.is_per_sample() || input.kind == SemanticKind::SampleIndex;
        self.forces_per_sample || self.inputs.iter().any(asks)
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

    /// The part that holds the signature.
    pub const fn part(self) -> PartName {
        match self {
            Self::Input => PartName::ISG1,
            Self::Output => PartName::OSG1,
            Self::PatchConstant => PartName::PSG1,
        }
    }

    /// What a shader of this stage calls one element of the signature.
    pub const fn noun(self, stage: Stage) -> &'static str {
        match (self, stage) {
            (Self::Input, _) => "input",
            (Self::Output, _) => "output",
            (Self::PatchConstant, Stage::Mesh) => "primitive output",
            (Self::PatchConstant, _) => "patch constant",
        }
    }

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

    /// The registers, as `t0`, `t0-t3` or `t0-` for an unbounded array, with the space unless it is 0.
    pub fn registers(&self) -> String {
        let letter = self.resource_type.class().letter();
        let end = match self.upper_bound {
            Self::UNBOUNDED => "-".to_owned(),
            last if last == self.lower_bound => String::new(),
            last => format!("-{letter}{last}"),
        };
        let space = if self.space == 0 { String::new() } else { format!(", space{}", self.space) };
        format!("{letter}{}{end}{space}", self.lower_bound)
    }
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

    /// No validator: 0.0, which has the newest formats, even those that no released validator knows.
    pub const NONE: Self = Self::new(0, 0);

    /// The version `major.minor`.
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }

    /// The version of PSV0 that goes with it, 0 to 4.
    pub const fn psv_version(self) -> usize {
        match self.revision() {
            0 => 0,
            1..=5 => 1,
            6..=7 => 2,
            8..=9 => 3,
            _ => 4,
        }
    }

    /// Whether signatures say which components the shader reads and writes.
    pub const fn records_usage(self) -> bool {
        self.is_at_least(5)
    }

    /// Whether a signature stores equal names once and is padded to a multiple of four bytes.
    pub(crate) const fn shares_names(self) -> bool {
        self.is_at_least(7)
    }

    /// Whether it has all that came with version 1.`minor`.
    pub const fn is_at_least(self, minor: u32) -> bool {
        self.revision() >= minor
    }

    /// DXC takes version 0.0 for the newest.
    const fn revision(self) -> u32 {
        if self.major == 1 { self.minor } else { u32::MAX }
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

impl FromStr for ValidatorVersion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let version =
            text.split_once('.').and_then(|(major, minor)| Some(Self::new(major.parse().ok()?, minor.parse().ok()?)));
        version.ok_or_else(|| format!("{text:?} is not a version such as \"1.9\""))
    }
}
