//! What the reader and the writer must agree on: sizes, offsets, and what follows from an element.

use crate::{
    ComponentType, Domain, Element, MAX_STREAMS, SemanticKind, Shader, SignatureKind, Stage, ValidatorVersion,
};

/// The size of a signature part's header, and so the offset of its records.
pub const SIGNATURE_HEADER_SIZE: usize = 8;
pub const RECORD_SIZE: usize = 32;
/// The register of an element that has no place.
pub const NO_REGISTER: u32 = u32::MAX;

/// The size of PSV0's runtime information in each version.
pub const RUNTIME_INFO_SIZES: [usize; 5] = [24, 36, 48, 52, 56];
pub const PSV_ELEMENT_SIZE: usize = 16;
/// In a PSV0 element, the bit beside the columns that says that it has a place.
pub const ALLOCATED: u8 = 0x40;

pub const fn resource_record_size(psv_version: usize) -> usize {
    if psv_version < 2 { 16 } else { 24 }
}

/// Offsets within PSV0's runtime information. The 16 bytes before them depend on the stage.
pub mod info {
    pub const WAVE_SIZE: usize = 16;
    pub const STAGE: usize = 24;
    pub const USES_VIEW_ID: usize = 25;
    /// Geometry shaders; it overlaps the next two.
    pub const MAX_VERTEX_COUNT: usize = 26;
    pub const PATCH_CONSTANT_ROWS: usize = 26;
    pub const MESH_TOPOLOGY: usize = 27;
    pub const ELEMENT_COUNTS: usize = 28;
    pub const INPUT_ROWS: usize = 31;
    pub const OUTPUT_ROWS: usize = 32;
    pub const THREADS: usize = 36;
    pub const ENTRY_NAME: usize = 48;
    pub const GROUPSHARED_BYTES: usize = 52;
}

/// One row of an element as a signature part holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub stream: u32,
    pub name_offset: u32,
    pub index: u32,
    pub system_value: u32,
    pub component_type: u32,
    pub register: u32,
    pub mask: u8,
    /// The components that an input reads, or that an output never writes.
    pub rw_mask: u8,
    pub min_precision: u32,
}

impl Record {
    /// The record for one row of an element of `shader`.
    pub fn of(shader: &Shader, kind: SignatureKind, element: &Element, row: usize, name_offset: u32) -> Self {
        let (mask, used) = (element.mask(), element.usage.shifted(element.start_column()));
        let rw_mask = match (kind.is_input(shader.stage()), shader.validator.records_usage()) {
            (true, true) => used.0,
            (false, true) => (!used).0,
            (true, false) => 0,
            // Old validators expect all eight bits to be flipped.
            (false, false) => !mask.0,
        };
        Self {
            stream: element.stream.into(),
            name_offset,
            index: element.indices[row],
            system_value: system_value_code(element.kind, shader.info.domain(), row),
            component_type: element.component_type.stored(shader.validator) as u32,
            register: element.location.map_or(NO_REGISTER, |location| u32::from(location.row) + row as u32),
            mask: mask.0,
            rw_mask,
            min_precision: match element.component_type {
                ComponentType::Float16 if element.min_precision => 1,
                ComponentType::Int16 if element.min_precision => 4,
                ComponentType::Uint16 if element.min_precision => 5,
                _ => 0,
            },
        }
    }

    /// What records are sorted by. The column is not part of it, so records can tie.
    pub fn sort_key(&self) -> (u32, u32, u32) {
        (self.stream, self.register, self.name_offset)
    }
}

/// The number of a system value in a signature part, which is not its number in PSV0.
fn system_value_code(kind: SemanticKind, domain: Domain, row: usize) -> u32 {
    use SemanticKind as Kind;
    match (kind, domain) {
        (Kind::Position, _) => 1,
        (Kind::ClipDistance, _) => 2,
        (Kind::CullDistance, _) => 3,
        (Kind::RenderTargetArrayIndex, _) => 4,
        (Kind::ViewportArrayIndex, _) => 5,
        (Kind::VertexId, _) => 6,
        (Kind::PrimitiveId, _) => 7,
        (Kind::InstanceId, _) => 8,
        (Kind::IsFrontFace, _) => 9,
        (Kind::SampleIndex, _) => 10,
        (Kind::TessFactor, Domain::Quad) => 11,
        (Kind::InsideTessFactor, Domain::Quad) => 12,
        (Kind::TessFactor, Domain::Tri) => 13,
        (Kind::InsideTessFactor, Domain::Tri) => 14,
        (Kind::TessFactor, Domain::Isoline) if row > 0 => 15,
        (Kind::TessFactor, Domain::Isoline) => 16,
        (Kind::Barycentrics, _) => 23,
        (Kind::ShadingRate, _) => 24,
        (Kind::CullPrimitive, _) => 25,
        (Kind::Target, _) => 64,
        (Kind::Depth, _) => 65,
        (Kind::Coverage, _) => 66,
        (Kind::DepthGreaterEqual, _) => 67,
        (Kind::DepthLessEqual, _) => 68,
        (Kind::StencilRef, _) => 69,
        (Kind::InnerCoverage, _) => 70,
        _ => 0,
    }
}

/// The last eight bytes of an element's record in PSV0: all but its name and its indices.
pub fn psv_element_fields(element: &Element, validator: ValidatorVersion) -> [u8; 8] {
    [
        element.rows() as u8,
        element.location.map_or(0, |location| location.row),
        element.columns | element.location.map_or(0, |location| ALLOCATED | location.column << 4),
        element.kind as u8,
        element.component_type.stored(validator) as u8,
        element.interpolation as u8,
        element.dynamic_mask.0 | element.stream << 4,
        0,
    ]
}

/// How many rows each signature spans, which gives the size of every mask and table.
#[derive(Clone, Copy, Debug, Default)]
pub struct RowCounts {
    pub inputs: usize,
    pub outputs: [usize; MAX_STREAMS],
    pub patch_constants: usize,
}

impl RowCounts {
    pub fn of(shader: &Shader) -> Self {
        Self {
            inputs: shader.row_count(SignatureKind::Input, 0),
            outputs: std::array::from_fn(|stream| shader.row_count(SignatureKind::Output, stream)),
            patch_constants: shader.row_count(SignatureKind::PatchConstant, 0),
        }
    }

    pub fn get(&self, kind: SignatureKind, stream: usize) -> usize {
        match kind {
            SignatureKind::Input => self.inputs,
            SignatureKind::Output => self.outputs[stream],
            SignatureKind::PatchConstant => self.patch_constants,
        }
    }
}

/// The bytes of a mask with one bit for each scalar of so many rows: a whole number of 32-bit words.
pub const fn mask_size(rows: usize) -> usize {
    4 * rows.div_ceil(8)
}

/// One of the masks and tables at the end of PSV0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    /// The signature that is read; none for a ViewID mask.
    pub from: Option<SignatureKind>,
    pub to: SignatureKind,
    pub stream: usize,
}

impl Table {
    /// The masks and tables that a shader has, in the order of PSV0.
    pub fn all(stage: Stage, uses_view_id: bool) -> impl Iterator<Item = Self> {
        use SignatureKind::{Input, Output, PatchConstant};
        let streams = if stage == Stage::Geometry { MAX_STREAMS } else { 1 };
        let group = |present: bool, from, to, streams| {
            (0..if present { streams } else { 0 }).map(move |stream| Self { from, to, stream })
        };
        group(uses_view_id, None, Output, streams)
            .chain(group(uses_view_id && matches!(stage, Stage::Hull | Stage::Mesh), None, PatchConstant, 1))
            .chain(group(stage != Stage::Mesh, Some(Input), Output, streams))
            .chain(group(stage == Stage::Hull, Some(Input), PatchConstant, 1))
            .chain(group(stage == Stage::Domain, Some(PatchConstant), Output, 1))
    }

    /// The number of masks: one for each scalar that is read, or the one for ViewID.
    pub fn mask_count(self, rows: &RowCounts) -> usize {
        self.from.map_or(1, |from| 4 * rows.get(from, 0))
    }
}
