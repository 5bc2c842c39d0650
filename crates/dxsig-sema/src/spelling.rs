//! The names of built-in classes and constants, and types as text.

use crate::{Access, Dimension, ObjectKind, Type, TypeId, Types};

const DIMENSIONS: [(&str, Dimension); 9] = [
    ("Texture2D", Dimension::Texture2D),
    ("Texture2DArray", Dimension::Texture2DArray),
    ("Texture3D", Dimension::Texture3D),
    ("TextureCube", Dimension::TextureCube),
    ("TextureCubeArray", Dimension::TextureCubeArray),
    ("Texture2DMS", Dimension::Texture2DMS),
    ("Texture2DMSArray", Dimension::Texture2DMSArray),
    ("Texture1D", Dimension::Texture1D),
    ("Texture1DArray", Dimension::Texture1DArray),
];

const PREFIXES: [(&str, Access); 3] =
    [("RW", Access::ReadWrite), ("RasterizerOrdered", Access::RasterizerOrdered), ("", Access::Read)];

/// The classes that take no prefix.
const CLASSES: [(&str, ObjectKind); 16] = [
    ("SamplerState", ObjectKind::Sampler),
    ("sampler", ObjectKind::Sampler),
    ("SamplerComparisonState", ObjectKind::ComparisonSampler),
    ("ConstantBuffer", ObjectKind::ConstantBuffer),
    ("TextureBuffer", ObjectKind::TextureBuffer),
    ("AppendStructuredBuffer", ObjectKind::AppendStructuredBuffer),
    ("ConsumeStructuredBuffer", ObjectKind::ConsumeStructuredBuffer),
    ("FeedbackTexture2D", ObjectKind::FeedbackTexture(Dimension::Texture2D)),
    ("FeedbackTexture2DArray", ObjectKind::FeedbackTexture(Dimension::Texture2DArray)),
    ("RaytracingAccelerationStructure", ObjectKind::AccelerationStructure),
    ("InputPatch", ObjectKind::InputPatch),
    ("OutputPatch", ObjectKind::OutputPatch),
    ("PointStream", ObjectKind::PointStream),
    ("LineStream", ObjectKind::LineStream),
    ("TriangleStream", ObjectKind::TriangleStream),
    ("RayQuery", ObjectKind::RayQuery),
];

fn value_of<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|row| row.0 == name).map(|row| row.1)
}

fn name_of<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|row| row.1 == value).map_or("descriptor heap element", |row| row.0)
}

impl ObjectKind {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let (stem, access) =
            PREFIXES.iter().find_map(|&(prefix, access)| Some((name.strip_prefix(prefix)?, access)))?;
        match stem {
            "Buffer" => Some(Self::Buffer(access)),
            "ByteAddressBuffer" => Some(Self::ByteAddressBuffer(access)),
            "StructuredBuffer" => Some(Self::StructuredBuffer(access)),
            _ => value_of(&DIMENSIONS, stem)
                .map(|dimension| Self::Texture(dimension, access))
                .or_else(|| value_of(&CLASSES, name)),
        }
    }

    /// The name in HLSL, without template arguments.
    pub fn name(self) -> String {
        let (access, stem) = match self {
            Self::Texture(dimension, access) => (access, name_of(&DIMENSIONS, dimension)),
            Self::Buffer(access) => (access, "Buffer"),
            Self::ByteAddressBuffer(access) => (access, "ByteAddressBuffer"),
            Self::StructuredBuffer(access) => (access, "StructuredBuffer"),
            _ => (Access::Read, name_of(&CLASSES, self)),
        };
        [name_of(&PREFIXES, access), stem].concat()
    }
}

/// The value of a predefined `uint` constant.
pub(crate) fn builtin_constant(name: &str) -> Option<u32> {
    Some(match name {
        "RAY_FLAG_NONE" | "RAYQUERY_FLAG_NONE" | "HIT_KIND_NONE" => 0,
        "RAY_FLAG_FORCE_OPAQUE" | "RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS" => 0x1,
        "RAY_FLAG_FORCE_NON_OPAQUE" => 0x2,
        "RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH" => 0x4,
        "RAY_FLAG_SKIP_CLOSEST_HIT_SHADER" => 0x8,
        "RAY_FLAG_CULL_BACK_FACING_TRIANGLES" => 0x10,
        "RAY_FLAG_CULL_FRONT_FACING_TRIANGLES" => 0x20,
        "RAY_FLAG_CULL_OPAQUE" => 0x40,
        "RAY_FLAG_CULL_NON_OPAQUE" => 0x80,
        "RAY_FLAG_SKIP_TRIANGLES" => 0x100,
        "RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES" => 0x200,
        "RAY_FLAG_FORCE_OMM_2_STATE" => 0x400,
        "COMMITTED_NOTHING" | "CANDIDATE_NON_OPAQUE_TRIANGLE" | "SAMPLER_FEEDBACK_MIN_MIP" => 0,
        "COMMITTED_TRIANGLE_HIT" | "CANDIDATE_PROCEDURAL_PRIMITIVE" | "SAMPLER_FEEDBACK_MIP_REGION_USED" => 1,
        "COMMITTED_PROCEDURAL_PRIMITIVE_HIT" => 2,
        "HIT_KIND_TRIANGLE_FRONT_FACE" => 0xfe,
        "HIT_KIND_TRIANGLE_BACK_FACE" => 0xff,
        "UAV_MEMORY" | "GROUP_SYNC" => 0x1,
        "GROUP_SHARED_MEMORY" | "GROUP_SCOPE" => 0x2,
        "NODE_INPUT_MEMORY" | "DEVICE_SCOPE" => 0x4,
        "NODE_OUTPUT_MEMORY" | "REORDER_SCOPE" => 0x8,
        "ALL_MEMORY" => 0xf,
        _ => return None,
    })
}

impl Types {
    /// The type as HLSL spells it, for messages.
    pub fn name(&self, id: TypeId) -> String {
        match self.get(id) {
            Type::Void => "void".into(),
            Type::String => "string".into(),
            Type::Scalar(scalar) => scalar.name().into(),
            Type::Vector(scalar, size @ ..=4) if !scalar.is_literal() => format!("{}{size}", scalar.name()),
            Type::Vector(scalar, size) => format!("vector<{}, {size}>", scalar.name()),
            Type::Matrix(scalar, rows, columns) => format!("{}{rows}x{columns}", scalar.name()),
            Type::Array(..) => {
                let (mut brackets, mut inner) = (String::new(), id);
                while let Type::Array(element, length) = self.get(inner) {
                    brackets += &length.map_or("[]".into(), |length| format!("[{length}]"));
                    inner = element;
                }
                self.name(inner) + &brackets
            }
            Type::Struct(id) => self[id].name.map_or("unnamed struct", |name| name.as_str()).into(),
            Type::Enum(id, _) => self.enum_names[id.index()].map_or("unnamed enum", |name| name.as_str()).into(),
            Type::Object(object) if object.element == TypeId::VOID => object.kind.name(),
            Type::Object(object) => format!("{}<{}>", object.kind.name(), self.name(object.element)),
        }
    }
}
