//! Signature elements.

use std::fmt::{self, Write};
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};
use std::str::FromStr;

use smallvec::SmallVec;

use crate::{ComponentType, Interpolation, ScalarSet, SemanticKind};

/// The semantic index of each row of an element.
pub type SemanticIndices = SmallVec<[u32; 4]>;

/// One input or output of a shader: a rectangle of rows and columns under one semantic name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// The semantic without its index. A system value has its canonical spelling, [`SemanticKind::name`].
    pub name: String,
    /// The semantic index of each row. Their number is the number of rows.
    pub indices: SemanticIndices,
    /// The number of components in each row, 1 to 4.
    pub columns: u8,
    /// The system value. It is `Arbitrary` wherever the name has no special meaning, as for `SV_Position` on a vertex
    /// input.
    pub kind: SemanticKind,
    /// The type of each component.
    pub component_type: ComponentType,
    /// Whether a 16-bit `component_type` stands for a minimum-precision type such as `min16float`.
    pub min_precision: bool,
    /// The interpolation mode.
    pub interpolation: Interpolation,
    /// The output stream of a geometry shader; otherwise 0.
    pub stream: u8,
    /// Where packing put the element. Some system values, such as `SV_Depth`, get no place.
    pub location: Option<Location>,
    /// The columns that the shader reads (inputs) or writes (outputs), counted from the element's own first column.
    pub usage: ComponentMask,
    /// The columns accessed with a row that is not constant, counted like `usage`.
    pub dynamic_mask: ComponentMask,
}

/// The first row and column of a packed element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The register.
    pub row: u8,
    /// The component, 0 (x) to 3 (w).
    pub column: u8,
}

impl Element {
    /// An arbitrary element of one row that is neither packed nor used.
    pub fn new(name: impl Into<String>, index: u32, component_type: ComponentType, columns: u8) -> Self {
        Self {
            name: name.into(),
            indices: smallvec::smallvec![index],
            columns,
            kind: SemanticKind::Arbitrary,
            component_type,
            min_precision: false,
            interpolation: Interpolation::Undefined,
            stream: 0,
            location: None,
            usage: ComponentMask::NONE,
            dynamic_mask: ComponentMask::NONE,
        }
    }

    /// A system value of one row that is neither packed nor used.
    pub fn system_value(kind: SemanticKind, index: u32, component_type: ComponentType, columns: u8) -> Self {
        Self { kind, ..Self::new(kind.name(), index, component_type, columns) }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.indices.len()
    }

    /// The semantic of one row with its index, such as `TEXCOORD1`. A system value that can have no other index than 0
    /// goes without.
    pub fn semantic(&self, row: usize) -> String {
        use SemanticKind::{Arbitrary, ClipDistance, CullDistance, InsideTessFactor, Target, TessFactor};
        let counts =
            matches!(self.kind, Arbitrary | ClipDistance | CullDistance | InsideTessFactor | Target | TessFactor);
        match self.indices.get(row) {
            Some(&index) if counts || index != 0 => format!("{}{index}", self.name),
            _ => self.name.clone(),
        }
    }

    /// The type of one component as HLSL spells it, such as `float` or `min16uint`.
    pub fn scalar_type_name(&self) -> &'static str {
        match (self.component_type, self.min_precision) {
            (ComponentType::Float16, true) => "min16float",
            (ComponentType::Int16, true) => "min16int",
            (ComponentType::Uint16, true) => "min16uint",
            (ComponentType::Float16, false) => "half",
            (ComponentType::Int16, false) => "int16_t",
            (ComponentType::Uint16, false) => "uint16_t",
            (ComponentType::Int64, _) => "int64_t",
            (ComponentType::Uint64, _) => "uint64_t",
            (ComponentType::Normalized16, _) => "snorm or unorm half",
            (other, _) => other.name(),
        }
    }

    /// The type of one row, such as `float3`.
    pub fn type_name(&self) -> String {
        let scalar = self.scalar_type_name();
        if self.columns == 1 { scalar.to_owned() } else { format!("{scalar}{}", self.columns) }
    }

    /// Whether the components are really 16 bits wide, and not only of minimum precision.
    pub fn is_native_16_bit(&self) -> bool {
        self.component_type.is_16_bit() && !self.min_precision
    }

    /// The first column within the register; 0 if the element has no place.
    pub fn start_column(&self) -> u8 {
        self.location.map_or(0, |location| location.column)
    }

    /// The components of the register that the element takes.
    pub fn mask(&self) -> ComponentMask {
        ComponentMask::first(self.columns).shifted(self.start_column())
    }

    /// The number by which the dependence tables know one of the element's own rows and columns, if it has a place.
    pub fn scalar(&self, row: usize, column: u8) -> Option<usize> {
        self.location.map(|start| 4 * (usize::from(start.row) + row) + usize::from(start.column + column))
    }

    /// All the scalars of the element; none if it has no place.
    pub fn scalars(&self) -> ScalarSet {
        self.scalars_in(ComponentMask::first(self.columns))
    }

    /// The scalars of some of the element's own columns, in all its rows.
    pub fn scalars_in(&self, columns: ComponentMask) -> ScalarSet {
        (0..self.rows()).flat_map(|row| columns.columns().filter_map(move |column| self.scalar(row, column))).collect()
    }
}

/// A set of the components x, y, z and w, in bits 0 to 3. It prints as a swizzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ComponentMask(pub u8);

impl ComponentMask {
    /// No component.
    pub const NONE: Self = Self(0);
    /// All four components.
    pub const ALL: Self = Self(0xF);
    /// The name of each component.
    pub const LETTERS: [char; 4] = ['x', 'y', 'z', 'w'];

    /// The first `count` components.
    pub const fn first(count: u8) -> Self {
        if count < 4 { Self((1 << count) - 1) } else { Self::ALL }
    }

    /// The set of one component.
    pub const fn single(column: u8) -> Self {
        Self(1).shifted(column)
    }

    /// The same set, `columns` further right.
    pub const fn shifted(self, columns: u8) -> Self {
        Self(self.0.unbounded_shl(columns as u32) & 0xF)
    }

    /// Whether the set has this component.
    pub const fn contains(self, column: u8) -> bool {
        self.0 & Self::single(column).0 != 0
    }

    /// Whether the set has no component.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of components.
    pub const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The swizzle, or `none` for the empty set.
    pub fn or_none(self) -> String {
        if self.is_empty() { "none".to_owned() } else { self.to_string() }
    }

    /// The components, from x to w.
    pub fn columns(self) -> impl Iterator<Item = u8> {
        (0..4).filter(move |&column| self.contains(column))
    }
}

impl BitAnd for ComponentMask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for ComponentMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for ComponentMask {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Not for ComponentMask {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0 & 0xF)
    }
}

impl fmt::Display for ComponentMask {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.columns().try_for_each(|column| formatter.write_char(Self::LETTERS[usize::from(column)]))
    }
}

impl FromStr for ComponentMask {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.chars().try_fold(Self::NONE, |mask, letter| {
            match Self::LETTERS.iter().position(|&known| known == letter) {
                Some(column) => Ok(mask | Self::single(column as u8)),
                None => Err(format!("{text:?} is not a set of the components x, y, z and w")),
            }
        })
    }
}

impl FromIterator<u8> for ComponentMask {
    fn from_iter<I: IntoIterator<Item = u8>>(columns: I) -> Self {
        columns.into_iter().fold(Self::NONE, |mask, column| mask | Self::single(column))
    }
}
