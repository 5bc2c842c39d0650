//! Types as they are written.

use super::{Enum, Expression, Id, List, Path, Record};
use crate::Span;

/// A type with the modifiers around it: `static const row_major float4x4`.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    /// What is named.
    pub kind: TypeKind,
    /// Every modifier, those of the declaration included.
    pub modifiers: Modifiers,
    /// The `#pragma pack_matrix` in force here.
    pub pack_matrix: Option<MatrixOrder>,
    /// The brackets of a type that has no declarator, as in the cast `(float[4])x`.
    pub dimensions: List<Dimension>,
    /// Its place, modifiers included.
    pub span: Span,
}

/// What a [`Type`] names.
#[derive(Clone, Copy, Debug)]
pub enum TypeKind {
    /// `void`
    Void,
    /// `auto`
    Auto,
    /// A built-in scalar, vector or matrix name. `unsigned int3` is `int3` with [`Modifiers::UNSIGNED`], and a lone
    /// `unsigned` is `int` with it.
    Numeric(NumericType),
    /// Any other name: `S`, `T`, `vector<float, 3>`, `Texture2D<float4>`, `struct S`, `typename T::type`, `string`.
    Named(Path),
    /// A struct, class or interface that is defined right here.
    Record(Id<Record>),
    /// An enum that is defined right here.
    Enum(Id<Enum>),
    /// `__decltype(expression)`
    Decltype(Id<Expression>),
}

/// One `[size]` of an array, outermost first.
#[derive(Clone, Copy, Debug)]
pub struct Dimension {
    /// The size; none in `[]`.
    pub size: Option<Id<Expression>>,
}

/// The orientation of a matrix in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    /// `row_major`
    RowMajor,
    /// `column_major`
    ColumnMajor,
}

/// A built-in name such as `float`, `min16uint2` or `uint64_t4x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NumericType {
    /// The part before the digits.
    pub scalar: ScalarName,
    /// The digits.
    pub shape: Shape,
}

/// The suffix of a [`NumericType`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// No suffix.
    Scalar,
    /// So many components, from 1 to 4.
    Vector(u8),
    /// So many rows and columns, each from 1 to 4.
    Matrix(u8, u8),
}

macro_rules! scalar_names {
    ($($name:ident $text:literal,)*) => {
        /// A scalar type as it is spelled. What it means can depend on `-enable-16bit-types`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum ScalarName {
            $(#[doc = concat!("`", $text, "`")] $name,)*
        }

        impl ScalarName {
            /// Every name, in the order of the variants.
            pub const ALL: &[ScalarName] = &[$(ScalarName::$name,)*];

            /// The spelling.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(ScalarName::$name => $text,)*
                }
            }
        }
    };
}

scalar_names! {
    Bool "bool",
    Int "int",
    Uint "uint",
    Dword "dword",
    Half "half",
    Float "float",
    Double "double",
    Min10Float "min10float",
    Min16Float "min16float",
    Min12Int "min12int",
    Min16Int "min16int",
    Min16Uint "min16uint",
    Int16 "int16_t",
    Int32 "int32_t",
    Int64 "int64_t",
    Uint16 "uint16_t",
    Uint32 "uint32_t",
    Uint64 "uint64_t",
    Float16 "float16_t",
    Float32 "float32_t",
    Float64 "float64_t",
    Int8x4Packed "int8_t4_packed",
    Uint8x4Packed "uint8_t4_packed",
}

bitflags::bitflags! {
    /// The keywords that stand beside a type. Each flag is the keyword of the same name.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u64 {
        const CONST = 1 << 0;
        const STATIC = 1 << 1;
        const EXTERN = 1 << 2;
        const UNIFORM = 1 << 3;
        const VOLATILE = 1 << 4;
        const INLINE = 1 << 5;
        const EXPORT = 1 << 6;
        const SHARED = 1 << 7;
        const GROUPSHARED = 1 << 8;
        const PRECISE = 1 << 9;
        const IN = 1 << 10;
        const OUT = 1 << 11;
        const INOUT = Self::IN.bits() | Self::OUT.bits();
        const ROW_MAJOR = 1 << 12;
        const COLUMN_MAJOR = 1 << 13;
        const SNORM = 1 << 14;
        const UNORM = 1 << 15;
        const UNSIGNED = 1 << 16;
        const GLOBALLYCOHERENT = 1 << 17;
        const REORDERCOHERENT = 1 << 18;
        const LINEAR = 1 << 19;
        const CENTROID = 1 << 20;
        const NOINTERPOLATION = 1 << 21;
        const NOPERSPECTIVE = 1 << 22;
        const SAMPLE = 1 << 23;
        const CENTER = 1 << 24;
        const POINT = 1 << 25;
        const LINE = 1 << 26;
        const LINEADJ = 1 << 27;
        const TRIANGLE = 1 << 28;
        const TRIANGLEADJ = 1 << 29;
        const INDICES = 1 << 30;
        const VERTICES = 1 << 31;
        const PRIMITIVES = 1 << 32;
        const PAYLOAD = 1 << 33;
        const TYPEDEF = 1 << 34;
    }
}
