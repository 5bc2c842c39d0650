//! What a shader's attributes cost.
//!
//! Everything here is a count or the result of packing again, except the tile model, which says that it is an estimate.

mod advice;
mod map;
mod tiles;

use std::collections::BTreeMap;

pub use advice::{Advice, Measure};
use dxsig_container::{Element, Interpolation, MAX_STREAMS, SignatureKind, Stage};
pub use map::{Cell, RegisterMap};
pub use tiles::{FEW_FRAGMENTS, Scene, SceneError, TileCost};

use crate::Subject;

/// The cost of each of a shader's signatures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Cost {
    /// The shader's stage.
    pub stage: Stage,
    /// The inputs.
    pub inputs: SignatureCost,
    /// The outputs. Those of a pixel shader are not attributes, so it has none here.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub outputs: Option<SignatureCost>,
    /// The patch constants or primitive outputs, if there are any.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub patch_constants: Option<SignatureCost>,
    /// What limits the count of unused components.
    pub notes: Vec<String>,
}

/// The cost of one signature.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct SignatureCost {
    /// Which one.
    pub signature: SignatureKind,
    /// Its size.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub size: Size,
    /// The components that are never read (inputs) or never written (outputs), if the container records that.
    pub unused_components: Option<usize>,
    /// The scalars by interpolation mode and width.
    pub groups: Vec<Group>,
    /// What each measure that applies would save, even if that is nothing.
    pub advice: Vec<Advice>,
    /// The registers of each stream that has any.
    pub maps: Vec<RegisterMap>,
}

/// The size of a signature, over all its streams. Elements that take no register do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Size {
    /// The components that elements take.
    pub scalar_attributes: usize,
    /// The registers, up to the last one in use.
    pub rows: usize,
    /// The components of those registers that no element takes.
    pub empty_components: usize,
    /// Two bytes for each native 16-bit scalar, and four for any other.
    pub bytes_per_vertex: usize,
}

/// The scalars that may share a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Group {
    /// Their interpolation mode.
    pub interpolation: Interpolation,
    /// Their width: 16 or 32. Minimum precision packs as 32.
    pub bits: usize,
    /// Their number.
    pub scalars: usize,
}

/// Counts a shader's attributes, and packs them again in other ways.
pub fn cost(subject: &Subject<'_>) -> Cost {
    let (shader, stage) = (subject.shader, subject.shader.stage());
    let of = |kind| SignatureCost::of(subject, kind);
    Cost {
        stage,
        inputs: of(SignatureKind::Input),
        outputs: (stage != Stage::Pixel).then(|| of(SignatureKind::Output)),
        patch_constants: (!shader.patch_constants.is_empty()).then(|| of(SignatureKind::PatchConstant)),
        notes: Vec::from_iter(subject.usage_caveat()),
    }
}

impl Cost {
    /// The signatures that count.
    pub fn signatures(&self) -> impl Iterator<Item = &SignatureCost> {
        [&self.inputs].into_iter().chain(&self.outputs).chain(&self.patch_constants)
    }

    /// The signature that is nearest to the rasterizer: a pixel shader's inputs, and any other's outputs.
    pub fn rasterized(&self) -> &SignatureCost {
        self.outputs.as_ref().unwrap_or(&self.inputs)
    }
}

impl SignatureCost {
    fn of(subject: &Subject<'_>, signature: SignatureKind) -> Self {
        let elements = subject.shader.signature(signature);
        let unused = |element: &Element| (element.scalars() - subject.used(signature, element)).count();
        let mut groups = BTreeMap::new();
        for element in elements.iter().filter(|element| element.location.is_some()) {
            *groups.entry((element.interpolation, bits(element))).or_default() += element.scalars().count();
        }
        let maps = (0..MAX_STREAMS).map(|stream| RegisterMap::of(subject, signature, stream));
        Self {
            signature,
            size: Size::of(elements),
            unused_components: subject.shader.validator.records_usage().then(|| elements.iter().map(unused).sum()),
            groups: groups
                .into_iter()
                .map(|((interpolation, bits), scalars)| Group { interpolation, bits, scalars })
                .collect(),
            advice: advice::find(subject, signature),
            maps: maps.filter(|map| !map.rows.is_empty()).collect(),
        }
    }
}

impl Size {
    fn of(elements: &[Element]) -> Self {
        let mut size = Self::default();
        let mut ends = [0; MAX_STREAMS];
        for element in elements {
            let scalars = element.scalars();
            size.scalar_attributes += scalars.count();
            size.bytes_per_vertex += scalars.count() * bits(element) / 8;
            let end = &mut ends[usize::from(element.stream) % MAX_STREAMS];
            *end = scalars.iter().last().map_or(0, |last| last / 4 + 1).max(*end);
        }
        size.rows = ends.iter().sum();
        size.empty_components = (4 * size.rows).saturating_sub(size.scalar_attributes);
        size
    }
}

fn bits(element: &Element) -> usize {
    if element.is_native_16_bit() { 16 } else { 32 }
}
