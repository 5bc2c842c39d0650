//! Which element is in which component of which register.

use dxsig_container::{MAX_ROWS, SignatureKind};

use crate::Subject;

/// The registers of one signature and stream.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct RegisterMap {
    /// The stream.
    pub stream: usize,
    /// The components x to w of each register; `None` where one is empty.
    pub rows: Vec<[Option<Cell>; 4]>,
}

/// A component that an element takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Cell {
    /// The element's position in the signature.
    pub element: usize,
    /// The semantic of this row of it.
    pub semantic: String,
    /// False if the shader is known never to read (inputs) or write (outputs) the component.
    pub used: bool,
}

impl RegisterMap {
    pub(super) fn of(subject: &Subject<'_>, kind: SignatureKind, stream: usize) -> Self {
        let mut rows = vec![[const { None }; 4]; subject.shader.row_count(kind, stream).min(MAX_ROWS)];
        let elements = subject.shader.signature(kind).iter().enumerate();
        for (position, element) in elements.filter(|(_, element)| usize::from(element.stream) == stream) {
            let (used, first_row) = (subject.used(kind, element), element.location.unwrap_or_default().row);
            for scalar in element.scalars().iter() {
                let semantic = element.semantic(scalar / 4 - usize::from(first_row));
                rows[scalar / 4][scalar % 4] = Some(Cell { element: position, semantic, used: used.contains(scalar) });
            }
        }
        Self { stream, rows }
    }
}
