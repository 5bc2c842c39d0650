//! The differences between the four parts of two containers.

mod bytes;
mod fields;

use dxsig_container::{Container, Decoded, PartName, ReadError};

/// One of the two containers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Side {
    /// The first.
    Left,
    /// The second.
    Right,
}

/// One way in which two containers differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Difference {
    /// The part that holds it. A fact that a signature and PSV0 both hold is reported for the signature.
    pub part: PartName,
    /// The element or resource, if it concerns one.
    pub subject: Option<String>,
    /// What differs.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub change: Change,
}

/// What differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "kind", rename_all = "snake_case"))]
pub enum Change {
    /// A field has two values.
    Field {
        /// The field's name.
        field: &'static str,
        /// Its value in the first container.
        left: String,
        /// Its value in the second.
        right: String,
    },
    /// Only one container has something.
    Only {
        /// That container.
        side: Side,
        /// What it has.
        description: String,
    },
    /// The same records are in another order, among those that DXC's sort sees as equal.
    TieOrder {
        /// The first byte of the part that differs.
        offset: usize,
    },
    /// The parts mean the same but are laid out differently: padding, or the order of records or strings.
    Layout {
        /// The first byte of the part that differs.
        offset: usize,
        /// What that byte belongs to.
        section: &'static str,
        /// The byte in the first container; none past the end.
        left: Option<u8>,
        /// The byte in the second.
        right: Option<u8>,
    },
}

impl Difference {
    /// One line, which calls the two containers by these names.
    pub fn describe(&self, left_name: &str, right_name: &str) -> String {
        let byte = |byte: &Option<u8>| byte.map_or("the end of the part".to_owned(), |byte| format!("0x{byte:02x}"));
        let change = match &self.change {
            Change::Field { field, left, right } => format!("{field} {left}, but {right} in {right_name}"),
            Change::Only { side: Side::Left, description } => format!("only in {left_name} ({description})"),
            Change::Only { side: Side::Right, description } => format!("only in {right_name} ({description})"),
            Change::TieOrder { offset } => format!(
                "only the order of tied records differs, from offset {offset}; it depends on the C++ library in dxc"
            ),
            Change::Layout { offset, section, left, right } => format!(
                "only the layout differs, from offset {offset} ({section}): {}, but {} in {right_name}",
                byte(left),
                byte(right)
            ),
        };
        match &self.subject {
            Some(subject) => format!("{} {subject}: {change}", self.part),
            None => format!("{}: {change}", self.part),
        }
    }
}

/// One of the containers cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error}")]
pub struct DiffError {
    /// Which one.
    pub side: Side,
    /// Why not.
    pub error: ReadError,
}

/// A container, and what it says.
struct Operand<'a> {
    container: &'a Container<'a>,
    decoded: Decoded,
}

/// Every difference between the ISG1, OSG1, PSG1 and PSV0 of two containers. There is none exactly if their bytes are
/// equal; other parts and the hash do not count.
pub fn diff(left: &Container<'_>, right: &Container<'_>) -> Result<Vec<Difference>, DiffError> {
    let decode = |container, side| match Container::decode(container) {
        Ok(decoded) => Ok(Operand { container, decoded }),
        Err(error) => Err(DiffError { side, error }),
    };
    let (left, right) = (decode(left, Side::Left)?, decode(right, Side::Right)?);
    if PartName::INTERFACE.iter().all(|&name| left.container.part(name) == right.container.part(name)) {
        return Ok(Vec::new());
    }
    let mut differences = fields::compare(&left.decoded.shader, &right.decoded.shader);
    bytes::compare(&left, &right, &mut differences);
    differences.sort_by_key(|difference| PartName::INTERFACE.iter().position(|&name| name == difference.part));
    Ok(differences)
}
