//! DXIL's enumerations, each with the number that stands for it in a container and the name that dxsig prints.

use std::fmt;

use crate::ValidatorVersion;

/// Declares an enumeration whose variants each have a code and a name. JSON uses the name.
macro_rules! coded {
    ($(#[$meta:meta])* $type:ident { $($(#[$variant_meta:meta])* $variant:ident = $code:literal $name:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[repr(u8)]
        pub enum $type {
            $(
                #[doc = concat!("`", $name, "`.")]
                $(#[$variant_meta])*
                #[cfg_attr(feature = "serde", serde(rename = $name))]
                $variant = $code,
            )*
        }

        impl $type {
            /// Every value, in the order of the codes.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The value that a code stands for. `value as u8` goes the other way.
            pub const fn from_code(code: u32) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// The name in reports and in JSON.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(self.name())
            }
        }
    };
}

coded! {
    /// A stage of a pipeline.
    Stage {
        Pixel = 0 "pixel",
        Vertex = 1 "vertex",
        Geometry = 2 "geometry",
        Hull = 3 "hull",
        Domain = 4 "domain",
        Compute = 5 "compute",
        Mesh = 13 "mesh",
        Amplification = 14 "amplification",
    }
}

coded! {
    /// What a semantic means. The name of a system value is its canonical spelling.
    #[derive(Default)]
    SemanticKind {
        /// A name that only the shaders give a meaning.
        #[default]
        Arbitrary = 0 "arbitrary",
        VertexId = 1 "SV_VertexID",
        InstanceId = 2 "SV_InstanceID",
        Position = 3 "SV_Position",
        RenderTargetArrayIndex = 4 "SV_RenderTargetArrayIndex",
        ViewportArrayIndex = 5 "SV_ViewportArrayIndex",
        ClipDistance = 6 "SV_ClipDistance",
        CullDistance = 7 "SV_CullDistance",
        OutputControlPointId = 8 "SV_OutputControlPointID",
        DomainLocation = 9 "SV_DomainLocation",
        PrimitiveId = 10 "SV_PrimitiveID",
        GsInstanceId = 11 "SV_GSInstanceID",
        SampleIndex = 12 "SV_SampleIndex",
        IsFrontFace = 13 "SV_IsFrontFace",
        Coverage = 14 "SV_Coverage",
        InnerCoverage = 15 "SV_InnerCoverage",
        Target = 16 "SV_Target",
        Depth = 17 "SV_Depth",
        DepthLessEqual = 18 "SV_DepthLessEqual",
        DepthGreaterEqual = 19 "SV_DepthGreaterEqual",
        StencilRef = 20 "SV_StencilRef",
        DispatchThreadId = 21 "SV_DispatchThreadID",
        GroupId = 22 "SV_GroupID",
        GroupIndex = 23 "SV_GroupIndex",
        GroupThreadId = 24 "SV_GroupThreadID",
        TessFactor = 25 "SV_TessFactor",
        InsideTessFactor = 26 "SV_InsideTessFactor",
        ViewId = 27 "SV_ViewID",
        Barycentrics = 28 "SV_Barycentrics",
        ShadingRate = 29 "SV_ShadingRate",
        CullPrimitive = 30 "SV_CullPrimitive",
        StartVertexLocation = 31 "SV_StartVertexLocation",
        StartInstanceLocation = 32 "SV_StartInstanceLocation",
    }
}

coded! {
    /// The type of an element's components.
    ///
    /// A container does not tell the last two from others: see [`ComponentType::stored`].
    ComponentType {
        /// DXC writes this for `snorm` and `unorm` floats.
        Unknown = 0 "unknown",
        Uint32 = 1 "uint",
        Int32 = 2 "int",
        Float32 = 3 "float",
        Uint16 = 4 "uint16",
        Int16 = 5 "int16",
        Float16 = 6 "float16",
        Uint64 = 7 "uint64",
        Int64 = 8 "int64",
        Float64 = 9 "double",
        Bool = 254 "bool",
        /// A 16-bit `snorm` or `unorm` float, which packs as 16 bits wide.
        Normalized16 = 255 "normalized16",
    }
}

coded! {
    /// How a value varies across a primitive.
    #[derive(Default)]
    Interpolation {
        /// For values that never pass the rasterizer.
        #[default]
        Undefined = 0 "undefined",
        Constant = 1 "nointerpolation",
        Linear = 2 "linear",
        Centroid = 3 "centroid",
        NoPerspective = 4 "noperspective",
        NoPerspectiveCentroid = 5 "noperspective centroid",
        Sample = 6 "sample",
        NoPerspectiveSample = 7 "noperspective sample",
    }
}

coded! {
    /// The shape that the tessellator divides.
    #[derive(Default)]
    Domain {
        #[default]
        Undefined = 0 "undefined",
        Isoline = 1 "isoline",
        Tri = 2 "tri",
        Quad = 3 "quad",
    }
}

coded! {
    /// The primitives that the tessellator makes.
    #[derive(Default)]
    TessellatorOutput {
        #[default]
        Undefined = 0 "undefined",
        Point = 1 "point",
        Line = 2 "line",
        TriangleCw = 3 "triangle_cw",
        TriangleCcw = 4 "triangle_ccw",
    }
}

coded! {
    /// The primitives that a geometry shader emits.
    #[derive(Default)]
    OutputTopology {
        #[default]
        Undefined = 0 "undefined",
        PointList = 1 "point_list",
        LineList = 2 "line_list",
        LineStrip = 3 "line_strip",
        TriangleList = 4 "triangle_list",
        TriangleStrip = 5 "triangle_strip",
    }
}

coded! {
    /// The primitives that a mesh shader emits.
    #[derive(Default)]
    MeshTopology {
        #[default]
        Undefined = 0 "undefined",
        Line = 1 "line",
        Triangle = 2 "triangle",
    }
}

coded! {
    /// A kind of register. PSV0 lists resources in this order.
    ResourceClass {
        Cbv = 0 "cbv",
        Sampler = 1 "sampler",
        Srv = 2 "srv",
        Uav = 3 "uav",
    }
}

coded! {
    /// How a resource is bound.
    ResourceType {
        Sampler = 1 "sampler",
        Cbv = 2 "cbv",
        SrvTyped = 3 "srv_typed",
        SrvRaw = 4 "srv_raw",
        SrvStructured = 5 "srv_structured",
        UavTyped = 6 "uav_typed",
        UavRaw = 7 "uav_raw",
        UavStructured = 8 "uav_structured",
        UavStructuredWithCounter = 9 "uav_structured_with_counter",
    }
}

coded! {
    /// The shape of a resource.
    #[derive(Default)]
    ResourceKind {
        /// Validators before 1.6 do not record the kind.
        #[default]
        Unknown = 0 "unknown",
        Texture1d = 1 "Texture1D",
        Texture2d = 2 "Texture2D",
        Texture2dMs = 3 "Texture2DMS",
        Texture3d = 4 "Texture3D",
        TextureCube = 5 "TextureCube",
        Texture1dArray = 6 "Texture1DArray",
        Texture2dArray = 7 "Texture2DArray",
        Texture2dMsArray = 8 "Texture2DMSArray",
        TextureCubeArray = 9 "TextureCubeArray",
        TypedBuffer = 10 "TypedBuffer",
        RawBuffer = 11 "RawBuffer",
        StructuredBuffer = 12 "StructuredBuffer",
        CBuffer = 13 "CBuffer",
        Sampler = 14 "Sampler",
        TBuffer = 15 "TBuffer",
        AccelerationStructure = 16 "AccelerationStructure",
        FeedbackTexture2d = 17 "FeedbackTexture2D",
        FeedbackTexture2dArray = 18 "FeedbackTexture2DArray",
    }
}

impl Stage {
    /// Whether the stage has a third signature: patch constants, or a mesh shader's primitive outputs.
    pub const fn has_patch_constants(self) -> bool {
        matches!(self, Self::Hull | Self::Domain | Self::Mesh)
    }
}

impl ComponentType {
    /// The type that a container of this validator version holds for `self`.
    pub fn stored(self, validator: ValidatorVersion) -> Self {
        match self {
            Self::Bool if validator.records_usage() => Self::Uint32,
            Self::Bool | Self::Normalized16 => Self::Unknown,
            other => other,
        }
    }

    /// Whether this is one of the 16-bit types, which also stand for the minimum-precision ones.
    pub const fn is_16_bit(self) -> bool {
        matches!(self, Self::Uint16 | Self::Int16 | Self::Float16 | Self::Normalized16)
    }
}

impl Interpolation {
    /// Whether an input with this mode makes a pixel shader run once for each sample.
    pub const fn is_per_sample(self) -> bool {
        matches!(self, Self::Sample | Self::NoPerspectiveSample)
    }
}

impl ResourceType {
    /// The kind of register that this type is bound to.
    pub const fn class(self) -> ResourceClass {
        match self {
            Self::Sampler => ResourceClass::Sampler,
            Self::Cbv => ResourceClass::Cbv,
            Self::SrvTyped | Self::SrvRaw | Self::SrvStructured => ResourceClass::Srv,
            Self::UavTyped | Self::UavRaw | Self::UavStructured | Self::UavStructuredWithCounter => ResourceClass::Uav,
        }
    }
}

impl ResourceClass {
    /// The letter of this class in `register(t0)`.
    pub const fn letter(self) -> char {
        match self {
            Self::Cbv => 'b',
            Self::Sampler => 's',
            Self::Srv => 't',
            Self::Uav => 'u',
        }
    }
}

/// The primitive that a geometry shader takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum InputPrimitive {
    /// The shader has no per-vertex input.
    #[default]
    Undefined,
    /// `point`.
    Point,
    /// `line`.
    Line,
    /// `triangle`.
    Triangle,
    /// `lineadj`.
    LineAdjacency,
    /// `triangleadj`.
    TriangleAdjacency,
    /// `InputPatch<T, N>`, with its number of control points (1 to 32).
    Patch(u8),
}

impl InputPrimitive {
    /// The number that stands for this primitive in PSV0.
    pub const fn code(self) -> u32 {
        match self {
            Self::Undefined => 0,
            Self::Point => 1,
            Self::Line => 2,
            Self::Triangle => 3,
            Self::LineAdjacency => 6,
            Self::TriangleAdjacency => 7,
            Self::Patch(control_points) => 7 + control_points as u32,
        }
    }

    /// The primitive that a code stands for.
    pub const fn from_code(code: u32) -> Option<Self> {
        Some(match code {
            0 => Self::Undefined,
            1 => Self::Point,
            2 => Self::Line,
            3 => Self::Triangle,
            6 => Self::LineAdjacency,
            7 => Self::TriangleAdjacency,
            8..=39 => Self::Patch((code - 7) as u8),
            _ => return None,
        })
    }
}

impl fmt::Display for InputPrimitive {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Undefined => "undefined",
            Self::Point => "point",
            Self::Line => "line",
            Self::Triangle => "triangle",
            Self::LineAdjacency => "lineadj",
            Self::TriangleAdjacency => "triangleadj",
            Self::Patch(control_points) => return write!(formatter, "patch of {control_points}"),
        })
    }
}
