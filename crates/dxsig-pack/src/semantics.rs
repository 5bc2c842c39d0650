//! What each semantic means at each point of a pipeline.

use dxsig_container::{Interpolation, SemanticKind, SignatureKind, Stage};

use crate::Strategy;

/// A place in a pipeline where a shader takes or gives values. The names are DXIL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SignaturePoint {
    /// Vertex shader inputs.
    VsIn,
    /// Vertex shader outputs.
    VsOut,
    /// The control points that a hull shader takes.
    HsCpIn,
    /// The control points that a hull shader gives.
    HsCpOut,
    /// The other inputs of a hull shader.
    HsIn,
    /// The inputs of a patch constant function, apart from its patches.
    PcIn,
    /// The outputs of a patch constant function.
    PcOut,
    /// The control points that a domain shader takes.
    DsCpIn,
    /// The other inputs of a domain shader.
    DsIn,
    /// Domain shader outputs.
    DsOut,
    /// The vertices that a geometry shader takes.
    GsVIn,
    /// The other inputs of a geometry shader.
    GsIn,
    /// Geometry shader streams.
    GsOut,
    /// Pixel shader inputs.
    PsIn,
    /// Pixel shader outputs.
    PsOut,
    /// Compute shader inputs.
    CsIn,
    /// Amplification shader inputs.
    AsIn,
    /// Mesh shader inputs.
    MsIn,
    /// The vertices that a mesh shader gives.
    MsOut,
    /// The primitives that a mesh shader gives.
    MsPOut,
}

/// How a semantic is treated at a signature point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpretation {
    /// An ordinary value, whatever its name.
    Arbitrary,
    /// A system value that is packed after ordinary values.
    SystemValue,
    /// A value that the system generates, which is packed last in its row.
    SystemGenerated,
    /// A clip or cull distance.
    ClipCull,
    /// A tessellation factor.
    TessFactor,
    /// A render target.
    Target,
    /// An element that takes no register.
    NotPacked,
    /// An element that takes no register and is never marked as used, because the value is read another way.
    Shadow,
    /// A value that has no element.
    NotInSignature,
}

impl Interpretation {
    /// Whether the element takes a place in a register.
    pub const fn is_packed(self) -> bool {
        !matches!(self, Self::NotPacked | Self::Shadow | Self::NotInSignature)
    }
}

impl SignaturePoint {
    /// Every point, in pipeline order.
    pub const ALL: [Self; 20] = {
        use SignaturePoint::*;
        [
            VsIn, VsOut, HsCpIn, HsCpOut, HsIn, PcIn, PcOut, DsCpIn, DsIn, DsOut, GsVIn, GsIn, GsOut, PsIn, PsOut,
            CsIn, AsIn, MsIn, MsOut, MsPOut,
        ]
    };

    /// The point of one of a stage's signatures, if the stage has that signature.
    pub fn of(stage: Stage, signature: SignatureKind) -> Option<Self> {
        Self::ALL.into_iter().find(|point| point.stage() == stage && point.signature() == signature)
    }

    /// The stage.
    pub const fn stage(self) -> Stage {
        use SignaturePoint::*;
        match self {
            VsIn | VsOut => Stage::Vertex,
            HsCpIn | HsCpOut | HsIn | PcIn | PcOut => Stage::Hull,
            DsCpIn | DsIn | DsOut => Stage::Domain,
            GsVIn | GsIn | GsOut => Stage::Geometry,
            PsIn | PsOut => Stage::Pixel,
            CsIn => Stage::Compute,
            AsIn => Stage::Amplification,
            MsIn | MsOut | MsPOut => Stage::Mesh,
        }
    }

    /// The signature that holds this point's elements.
    pub const fn signature(self) -> SignatureKind {
        use SignaturePoint::*;
        match self {
            VsIn | HsCpIn | HsIn | PcIn | DsCpIn | GsVIn | GsIn | PsIn | CsIn | AsIn | MsIn => SignatureKind::Input,
            VsOut | HsCpOut | DsOut | GsOut | PsOut | MsOut => SignatureKind::Output,
            PcOut | DsIn | MsPOut => SignatureKind::PatchConstant,
        }
    }

    /// The only strategy that this point allows, if it leaves no choice.
    pub const fn fixed_strategy(self) -> Option<Strategy> {
        match self {
            Self::VsIn => Some(Strategy::Stacked),
            Self::PsOut => Some(Strategy::Indexed),
            _ => None,
        }
    }

    /// Whether vertices pass through this point on their way from the vertex shader to the pixel shader.
    const fn passes_vertices(self) -> bool {
        use SignaturePoint::*;
        matches!(self, VsOut | HsCpIn | HsCpOut | DsCpIn | DsOut | GsVIn | GsOut | PsIn)
    }

    /// The mode that an element has here. `declared` is `Undefined` if the source names none.
    ///
    /// Only plain floats are interpolated by default: DXC does not count `snorm` and `unorm` ones.
    pub fn interpolation(self, kind: SemanticKind, declared: Interpolation, is_plain_float: bool) -> Interpolation {
        let mode = match declared {
            _ if self == Self::MsPOut => Interpolation::Constant,
            _ if !self.passes_vertices() && self != Self::MsOut => Interpolation::Undefined,
            Interpolation::Undefined if is_plain_float => Interpolation::Linear,
            Interpolation::Undefined => Interpolation::Constant,
            declared => declared,
        };
        match (kind, mode) {
            (SemanticKind::Position, Interpolation::Linear) => Interpolation::NoPerspective,
            (SemanticKind::Position, Interpolation::Centroid) => Interpolation::NoPerspectiveCentroid,
            (SemanticKind::Position, Interpolation::Sample) => Interpolation::NoPerspectiveSample,
            _ => mode,
        }
    }

    /// How a semantic is treated here, or `None` if it is not allowed. See also [`minimum_shader_model`].
    pub const fn interpretation(self, kind: SemanticKind) -> Option<Interpretation> {
        use Interpretation::*;
        use SemanticKind as Kind;
        use SignaturePoint::*;
        let vertex = self.passes_vertices();
        Some(match (kind, self) {
            (Kind::Arbitrary | Kind::InstanceId, _) if vertex => Arbitrary,
            (Kind::Position | Kind::RenderTargetArrayIndex | Kind::ViewportArrayIndex | Kind::ShadingRate, _)
                if vertex =>
            {
                SystemValue
            }
            (Kind::ClipDistance | Kind::CullDistance, _) if vertex || matches!(self, MsOut) => ClipCull,
            (Kind::Arbitrary, MsOut | MsPOut) => Arbitrary,
            (
                Kind::Arbitrary
                | Kind::Position
                | Kind::RenderTargetArrayIndex
                | Kind::ViewportArrayIndex
                | Kind::ClipDistance
                | Kind::CullDistance,
                VsIn | PcOut | DsIn,
            ) => Arbitrary,
            (Kind::VertexId | Kind::InstanceId, VsIn) | (Kind::Position, MsOut) => SystemValue,
            (
                Kind::RenderTargetArrayIndex | Kind::ViewportArrayIndex | Kind::PrimitiveId | Kind::ShadingRate,
                MsPOut,
            ) => SystemValue,
            (Kind::PrimitiveId | Kind::IsFrontFace, GsOut | PsIn) => SystemGenerated,
            (Kind::TessFactor | Kind::InsideTessFactor, PcOut | DsIn) => TessFactor,
            (Kind::Target, PsOut) => Target,
            (
                Kind::Coverage | Kind::Depth | Kind::DepthLessEqual | Kind::DepthGreaterEqual | Kind::StencilRef,
                PsOut,
            )
            | (Kind::Barycentrics, PsIn)
            | (Kind::CullPrimitive, MsPOut) => NotPacked,
            (Kind::PrimitiveId, GsIn) | (Kind::SampleIndex, PsIn) => Shadow,
            (Kind::OutputControlPointId, HsIn)
            | (Kind::DomainLocation, DsIn)
            | (Kind::PrimitiveId, HsIn | PcIn | DsIn)
            | (Kind::GsInstanceId, GsIn)
            | (Kind::Coverage | Kind::InnerCoverage | Kind::CullPrimitive, PsIn)
            | (Kind::DispatchThreadId | Kind::GroupId | Kind::GroupIndex | Kind::GroupThreadId, CsIn | AsIn | MsIn)
            | (Kind::ViewId, VsIn | HsIn | PcIn | DsIn | GsIn | PsIn | MsIn)
            | (Kind::StartVertexLocation | Kind::StartInstanceLocation, VsIn) => NotInSignature,
            _ => return None,
        })
    }

    /// How an element of this point's signature is treated. A geometry shader's input signature serves two points.
    pub(crate) fn interpretation_in_signature(self, kind: SemanticKind) -> Option<Interpretation> {
        let point = if (self, kind) == (Self::GsVIn, SemanticKind::PrimitiveId) { Self::GsIn } else { self };
        point.interpretation(kind).filter(|&interpretation| interpretation != Interpretation::NotInSignature)
    }
}

/// The `N` of the first shader model 6.`N` that has a semantic.
pub const fn minimum_shader_model(kind: SemanticKind) -> u32 {
    match kind {
        SemanticKind::ViewId | SemanticKind::Barycentrics => 1,
        SemanticKind::ShadingRate => 4,
        SemanticKind::StartVertexLocation | SemanticKind::StartInstanceLocation => 8,
        _ => 0,
    }
}

/// Splits a semantic into its name and its index: `TEXCOORD07` is `TEXCOORD` and 7.
pub fn split_semantic(semantic: &str) -> (&str, u32) {
    let name = semantic.trim_end_matches(|character: char| character.is_ascii_digit());
    let digits = &semantic[name.len()..];
    // DXC calls `atoi`, which saturates at 64 bits and then keeps the low 32.
    (name, if digits.is_empty() { 0 } else { digits.parse().unwrap_or(i64::MAX) as u32 })
}

/// The meaning of a semantic name without its index, in any case, or `None` for an unknown name that starts with `SV_`.
pub fn semantic_kind(name: &str) -> Option<SemanticKind> {
    if !name.get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case("SV_")) {
        return Some(SemanticKind::Arbitrary);
    }
    SemanticKind::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
}
