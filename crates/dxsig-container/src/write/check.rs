//! What the parts cannot hold.

use crate::{
    ComponentMask, Element, InputPrimitive, MAX_ELEMENTS, MAX_NAME_LENGTH, MAX_RECORDS, MAX_ROWS, MAX_STREAMS,
    SemanticKind, Shader, SignatureKind, Stage, StageInfo,
};

/// Why a shader or a list of parts cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// An element has a field that does not fit.
    #[error("{} element {position} ({semantic}): {problem}", signature.part())]
    Element {
        /// Its signature.
        signature: SignatureKind,
        /// Its position in the signature.
        position: usize,
        /// Its semantic.
        semantic: String,
        /// What is wrong.
        problem: &'static str,
    },
    /// A signature has more than [`MAX_ELEMENTS`] elements or [`MAX_RECORDS`] rows.
    #[error("{} has more than {MAX_ELEMENTS} elements or more than {MAX_RECORDS} records", .0.part())]
    TooManyElements(SignatureKind),
    /// A stage that has no third signature was given one.
    #[error("a {0} shader has no patch constants or primitive outputs")]
    PatchConstants(Stage),
    /// A geometry shader takes a patch of no possible size.
    #[error("a patch has 1 to 32 control points")]
    PatchSize,
    /// The entry point's name has a NUL in it.
    #[error("the name of the entry point contains a NUL character")]
    EntryName,
    /// The container's size does not fit its header.
    #[error("the container would be larger than 4 GiB")]
    TooLarge,
}

pub(super) fn check(shader: &Shader) -> Result<(), WriteError> {
    let stage = shader.stage();
    if shader.entry_name.contains('\0') {
        return Err(WriteError::EntryName);
    }
    if !shader.patch_constants.is_empty() && !stage.has_patch_constants() {
        return Err(WriteError::PatchConstants(stage));
    }
    if let StageInfo::Geometry { input_primitive: InputPrimitive::Patch(0 | 33..), .. } = shader.info {
        return Err(WriteError::PatchSize);
    }
    for signature in SignatureKind::ALL {
        let elements = shader.signature(signature);
        if elements.len() > MAX_ELEMENTS || elements.iter().map(Element::rows).sum::<usize>() > MAX_RECORDS {
            return Err(WriteError::TooManyElements(signature));
        }
        for (position, element) in elements.iter().enumerate() {
            check_element(element, signature, stage).map_err(|problem| WriteError::Element {
                signature,
                position,
                semantic: element.semantic(0),
                problem,
            })?;
        }
    }
    Ok(())
}

/// The reader applies this too, so that whatever it returns can be written.
pub(crate) fn check_element(element: &Element, signature: SignatureKind, stage: Stage) -> Result<(), &'static str> {
    let require = |condition: bool, problem| if condition { Ok(()) } else { Err(problem) };
    let start = element.location.unwrap_or_default();
    let streams = if (stage, signature) == (Stage::Geometry, SignatureKind::Output) { MAX_STREAMS } else { 1 };
    let name = &element.name;
    require(!name.is_empty() && !name.contains('\0'), "the name is empty or contains a NUL character")?;
    require(name.len() <= MAX_NAME_LENGTH, "the name is longer than 4096 bytes")?;
    require(
        element.kind == SemanticKind::Arbitrary || name.eq_ignore_ascii_case(element.kind.name()),
        "the name is not that of its system value",
    )?;
    require(element.rows() > 0, "it has no semantic index")?;
    require(usize::from(start.row) + element.rows() <= MAX_ROWS, "it reaches beyond register 31")?;
    require((1..=4).contains(&element.columns), "it must have 1 to 4 columns")?;
    require(start.column <= 4 - element.columns, "it reaches beyond component w")?;
    require(usize::from(element.stream) < streams, "only a geometry shader's outputs have the streams 1 to 3")?;
    require(!element.min_precision || element.component_type.is_16_bit(), "minimum precision needs a 16-bit type")?;
    require(
        element.usage.0 <= ComponentMask::first(4 - start.column).0 && element.dynamic_mask.0 <= ComponentMask::ALL.0,
        "a mask, counted from the element's first column, reaches beyond component w",
    )
}
