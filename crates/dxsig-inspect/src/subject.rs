//! A shader, with what is known about it beyond the four parts.

use dxsig_container::{Container, Element, PartName, ResourceClass, ScalarSet, Shader, SignatureKind, Stage};

/// A shader to inspect.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// Its interface.
    pub shader: &'a Shader,
    /// What its body needs besides computing outputs, if that is known.
    pub effects: Option<Effects>,
}

/// The scalars that a shader needs for what no dependence table shows: UAV writes, `discard`, the number of vertices
/// that it emits, and attributes that it evaluates itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// Scalars of the input signature.
    pub inputs: ScalarSet,
    /// Scalars of a domain shader's patch constants.
    pub patch_constants: ScalarSet,
}

impl Effects {
    /// No effects, if the container proves that the shader has none.
    ///
    /// A vertex, hull or domain shader can have one only through a UAV. One from `ResourceDescriptorHeap` is not in
    /// PSV0, so the feature flags that DXC writes beside it must rule that out.
    pub fn proven_by(container: &Container<'_>, shader: &Shader) -> Option<Self> {
        const USES_RESOURCE_HEAP: u32 = 1 << 25;
        let features = container.part(PartName(*b"SFI0")).and_then(<[u8]>::first_chunk);
        let has_no_heap = features.is_some_and(|&flags| u32::from_le_bytes(flags) & USES_RESOURCE_HEAP == 0);
        let has_uav = shader.resources.iter().any(|resource| resource.resource_type.class() == ResourceClass::Uav);
        (matches!(shader.stage(), Stage::Vertex | Stage::Hull | Stage::Domain) && has_no_heap && !has_uav)
            .then(Self::default)
    }

    pub(crate) fn on(self, kind: SignatureKind) -> ScalarSet {
        match kind {
            SignatureKind::Input => self.inputs,
            SignatureKind::Output => ScalarSet::default(),
            SignatureKind::PatchConstant => self.patch_constants,
        }
    }
}

impl<'a> Subject<'a> {
    /// A shader whose effects are not known.
    pub const fn new(shader: &'a Shader) -> Self {
        Self { shader, effects: None }
    }

    /// The scalars of an element that the shader reads or writes. If the container does not say, that is all of them.
    pub(crate) fn used(&self, kind: SignatureKind, element: &Element) -> ScalarSet {
        if !self.shader.validator.records_usage() {
            return element.scalars();
        }
        let accessed = element.scalars_in(element.usage) | self.effects.unwrap_or_default().on(kind);
        accessed & element.scalars()
    }

    /// What a report of unused components cannot be sure of.
    pub(crate) fn usage_caveat(&self) -> Option<String> {
        let stage = self.shader.stage();
        if !self.shader.validator.records_usage() {
            Some(format!("the {stage} shader is for a validator before 1.5, which does not record what is read"))
        } else if stage == Stage::Pixel && self.effects.is_none() {
            let unseen = "an input that only EvaluateAttribute* or GetAttributeAtVertex reads";
            Some(format!("a container does not show {unseen}; give the pixel shader's HLSL to be sure"))
        } else {
            None
        }
    }
}
