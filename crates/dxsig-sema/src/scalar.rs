//! Scalar types and their values.

/// The type of one component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// `bool`
    Bool,
    /// An integer literal with no suffix, or arithmetic on such. It computes as a signed 64-bit integer.
    LiteralInt,
    /// `min12int` without native 16-bit types.
    Min12Int,
    /// `min16int` without native 16-bit types.
    Min16Int,
    /// `min16uint` without native 16-bit types.
    Min16Uint,
    /// `int16_t`
    Int16,
    /// `uint16_t`
    Uint16,
    /// `int`
    Int,
    /// `uint`
    Uint,
    /// `int64_t`
    Int64,
    /// `uint64_t`
    Uint64,
    /// `int8_t4_packed`, which computes as a `uint`.
    PackedInt8,
    /// `uint8_t4_packed`, which computes as a `uint`.
    PackedUint8,
    /// A floating-point literal with no suffix, or arithmetic on such. It computes as a `double`.
    LiteralFloat,
    /// `min10float` without native 16-bit types.
    Min10Float,
    /// `min16float` without native 16-bit types.
    Min16Float,
    /// `float16_t`, and `half` with native 16-bit types.
    Float16,
    /// `half` without native 16-bit types: a 32-bit float that overloads apart from `float`.
    Half,
    /// `float`
    Float,
    /// `double`
    Double,
}

use Scalar::*;

impl Scalar {
    /// Every scalar type, at the position of its discriminant.
    #[rustfmt::skip]
    pub(crate) const ALL: [Scalar; 20] = [
        Bool, LiteralInt, Min12Int, Min16Int, Min16Uint, Int16, Uint16, Int, Uint, Int64, Uint64, PackedInt8, PackedUint8,
        LiteralFloat, Min10Float, Min16Float, Float16, Half, Float, Double,
    ];

    /// Whether this is a floating-point type.
    pub const fn is_float(self) -> bool {
        self as u8 >= LiteralFloat as u8
    }

    /// Whether this is an integer type. `bool` is not.
    pub const fn is_integer(self) -> bool {
        !self.is_float() && !matches!(self, Bool)
    }

    /// Whether this is an integer type with a sign.
    pub const fn is_signed(self) -> bool {
        matches!(self, LiteralInt | Min12Int | Min16Int | Int16 | Int | Int64)
    }

    /// Whether this is an integer type without a sign.
    pub const fn is_unsigned(self) -> bool {
        self.is_integer() && !self.is_signed()
    }

    /// Whether this is the type of a literal with no suffix.
    pub const fn is_literal(self) -> bool {
        matches!(self, LiteralInt | LiteralFloat)
    }

    /// Whether this is a minimum-precision type: it computes in 16 bits and is stored in 32.
    pub const fn is_min_precision(self) -> bool {
        matches!(self, Min12Int | Min16Int | Min16Uint | Min10Float | Min16Float)
    }

    /// The width in which DXIL computes with this type.
    pub const fn bits(self) -> u32 {
        match self {
            Bool => 1,
            Min12Int | Min16Int | Min16Uint | Int16 | Uint16 | Min10Float | Min16Float | Float16 => 16,
            Int | Uint | PackedInt8 | PackedUint8 | Half | Float => 32,
            LiteralInt | Int64 | Uint64 | LiteralFloat | Double => 64,
        }
    }

    /// The size and alignment in memory.
    pub const fn bytes(self) -> u32 {
        if self.is_min_precision() || matches!(self, Bool) { 4 } else { self.bits() / 8 }
    }

    /// The name in HLSL.
    pub const fn name(self) -> &'static str {
        match self {
            Bool => "bool",
            LiteralInt => "literal int",
            Min12Int => "min12int",
            Min16Int => "min16int",
            Min16Uint => "min16uint",
            Int16 => "int16_t",
            Uint16 => "uint16_t",
            Int => "int",
            Uint => "uint",
            Int64 => "int64_t",
            Uint64 => "uint64_t",
            PackedInt8 => "int8_t4_packed",
            PackedUint8 => "uint8_t4_packed",
            LiteralFloat => "literal float",
            Min10Float => "min10float",
            Min16Float => "min16float",
            Float16 => "float16_t",
            Half => "half",
            Float => "float",
            Double => "double",
        }
    }
}

/// The value of a scalar. The variant follows the type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    /// A `bool`.
    Bool(bool),
    /// An integer, wrapped to its type's width and then extended by its sign, or by zeros if it has none.
    Int(i64),
    /// A floating-point number. A 16-bit one is rounded to 32 bits only.
    Float(f64),
}

impl Constant {
    /// The value converted to the type `to`, from a type that is unsigned or not.
    pub(crate) fn cast(self, is_unsigned: bool, to: Scalar) -> Self {
        match self {
            _ if to == Bool => Self::Bool(self.is_true()),
            Self::Bool(value) => Self::Int(value.into()).cast(false, to),
            Self::Int(value) if to.is_float() && is_unsigned => Self::float(value as u64 as f64, to),
            Self::Int(value) if to.is_float() => Self::float(value as f64, to),
            Self::Int(value) => Self::int(value, to),
            Self::Float(value) if to.is_float() => Self::float(value, to),
            // Clang's folding saturates.
            Self::Float(value) if to.is_unsigned() => {
                Self::Int((value as u64).min(u64::MAX >> (64 - to.bits())) as i64)
            }
            Self::Float(value) => {
                let largest = i64::MAX >> (64 - to.bits());
                Self::Int((value as i64).clamp(!largest, largest))
            }
        }
    }

    /// `value` wrapped to an integer type.
    pub(crate) fn int(value: i64, scalar: Scalar) -> Self {
        let spare = 64 - scalar.bits();
        Self::Int(if scalar.is_signed() { value << spare >> spare } else { ((value as u64) << spare >> spare) as i64 })
    }

    /// `value` rounded to a floating-point type.
    pub(crate) fn float(value: f64, scalar: Scalar) -> Self {
        Self::Float(if scalar.bits() == 64 { value } else { f64::from(value as f32) })
    }

    /// Whether it is not zero.
    pub(crate) fn is_true(self) -> bool {
        match self {
            Self::Bool(value) => value,
            Self::Int(value) => value != 0,
            Self::Float(value) => value != 0.0,
        }
    }

    /// The value without its fraction.
    pub(crate) fn as_integer(self) -> i64 {
        match self {
            Self::Bool(value) => value.into(),
            Self::Int(value) => value,
            Self::Float(value) => value as i64,
        }
    }
}
