//! What can be wrong with a pipeline.

use dxsig_container::{SignatureKind, Stage};

/// A rule of linkage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Rule {
    /// Every input needs an output with the same semantic.
    MissingOutput,
    /// The two must be in the same register.
    Register,
    /// The input's components must be among the output's; after a hull or mesh shader, the same.
    Mask,
    /// The component types must be equal.
    ComponentType,
    /// So must the minimum precision.
    MinPrecision,
    /// So must the system value.
    SystemValue,
    /// What the input reads, the output must write.
    NeverWritten,
    /// A domain shader must declare everything that the hull shader outputs.
    MissingInput,
    /// A hull and a domain shader must agree on the number of control points.
    ControlPoints,
    /// They must agree on the domain.
    Domain,
    /// They come together or not at all.
    LoneTessellationStage,
    /// An amplification and a mesh shader must agree on the size of the payload.
    PayloadSize,
    /// The stage that feeds the rasterizer must output `SV_Position`.
    NoPosition,
    /// Without a pixel shader, only a pipeline that does not rasterize can do without `SV_Position`.
    NothingToRasterize,
    /// A geometry shader must take the primitives that the tessellator makes.
    InputPrimitive,
    /// With view instancing, elements must also match one by one in the order of declaration.
    ViewInstancing,
    /// Every vertex input needs an element in the input layout.
    LayoutMissing,
    /// A format of another type than the input has its bits reinterpreted.
    LayoutType,
    /// No two elements of the input layout may have the same semantic.
    LayoutDuplicate,
    /// A semantic name in the input layout may not end in a digit.
    LayoutName,
}

impl Rule {
    /// Whether no source states that Direct3D refuses a pipeline for this; mostly, the name of a message suggests it.
    pub const fn is_inferred(self) -> bool {
        use Rule::{ControlPoints, Domain, InputPrimitive, LayoutName, NeverWritten, SystemValue, ViewInstancing};
        matches!(
            self,
            SystemValue | NeverWritten | ControlPoints | Domain | InputPrimitive | ViewInstancing | LayoutName
        )
    }

    /// An error, unless the rule is inferred or the pipeline may well work.
    pub const fn severity(self) -> Severity {
        if self.is_inferred() || matches!(self, Self::LayoutType | Self::NothingToRasterize) {
            Severity::Warning
        } else {
            Severity::Error
        }
    }

    /// The `D3D12_MESSAGE_ID` with which the debug layer reports it, if one is known.
    pub const fn message_id(self) -> Option<u32> {
        Some(match self {
            Self::LayoutDuplicate => 62,
            Self::LayoutMissing => 65,
            Self::LayoutName => 239,
            Self::LayoutType => 245,
            Self::Register => 660,
            Self::ComponentType => 661,
            Self::Mask => 662,
            Self::SystemValue => 663,
            Self::NeverWritten => 664,
            Self::MinPrecision => 665,
            Self::MissingOutput => 666,
            Self::LoneTessellationStage => 667,
            Self::ControlPoints => 669,
            Self::Domain => 670,
            Self::InputPrimitive => 681,
            Self::NoPosition | Self::NothingToRasterize => 682,
            Self::PayloadSize => 1276,
            Self::MissingInput | Self::ViewInstancing => return None,
        })
    }
}

/// Whether a finding stops the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Severity {
    /// Direct3D 12 refuses the pipeline.
    Error,
    /// It may.
    Warning,
}

/// An element of one of a pipeline's stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ElementRef {
    /// The stage.
    pub stage: Stage,
    /// The signature.
    pub signature: SignatureKind,
    /// The position in that signature.
    pub element: usize,
}

/// A remark about one declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Label {
    /// The declaration.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub place: ElementRef,
    /// The remark.
    pub text: String,
}

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Finding {
    /// [`Rule::severity`].
    pub severity: Severity,
    /// The rule.
    pub rule: Rule,
    /// [`Rule::message_id`].
    pub message_id: Option<u32>,
    /// What is wrong and, where that is not plain, why.
    pub message: String,
    /// What to change.
    pub fix: String,
    /// The declarations that it concerns; the one to blame comes first.
    pub labels: Vec<Label>,
}

impl Finding {
    pub(super) fn new(rule: Rule, message: String, fix: impl Into<String>, labels: Vec<Label>) -> Self {
        Self { severity: rule.severity(), rule, message_id: rule.message_id(), message, fix: fix.into(), labels }
    }
}
