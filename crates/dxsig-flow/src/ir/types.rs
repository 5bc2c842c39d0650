//! The types of values, and the bits of constants.

/// The type of one lane. Integers carry no sign; operations do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Scalar {
    Void,
    Bool,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
    /// A resource, or another object that DXIL refers to by a handle.
    Handle,
}

impl Scalar {
    /// Whether this is a floating-point type.
    pub fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    /// The width in bits.
    pub fn width(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::I16 | Self::F16 => 16,
            Self::I32 | Self::F32 => 32,
            Self::I64 | Self::F64 | Self::Handle | Self::Void => 64,
        }
    }

    /// How many binary digits a floating-point type has.
    pub(crate) fn precision(self) -> u32 {
        match self {
            Self::F16 => half::f16::MANTISSA_DIGITS,
            Self::F32 => f32::MANTISSA_DIGITS,
            _ => f64::MANTISSA_DIGITS,
        }
    }

    /// All the bits of an integer type.
    pub(crate) fn mask(self) -> u64 {
        u64::MAX >> (64 - self.width())
    }

    pub(crate) fn truncate(self, bits: u64) -> u64 {
        if self.is_float() { bits } else { bits & self.mask() }
    }

    pub(crate) fn sign_extend(self, bits: u64) -> i64 {
        let unused = 64 - self.width();
        (bits << unused) as i64 >> unused
    }

    /// The nearest number that a floating-point type can hold.
    pub(crate) fn round(self, number: f64) -> f64 {
        match self {
            Self::F16 => half::f16::from_f64(number).to_f64(),
            Self::F32 => f64::from(number as f32),
            _ => number,
        }
    }
}

/// A scalar or a vector. A matrix is a vector of its elements, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    /// The type of each lane.
    pub scalar: Scalar,
    /// 1 for a scalar.
    pub lanes: u16,
}

#[allow(missing_docs)]
impl Type {
    pub const VOID: Self = Self::of(Scalar::Void);
    pub const BOOL: Self = Self::of(Scalar::Bool);
    pub const I32: Self = Self::of(Scalar::I32);
    pub const F32: Self = Self::of(Scalar::F32);
    pub const HANDLE: Self = Self::of(Scalar::Handle);

    /// A type of one lane.
    pub const fn of(scalar: Scalar) -> Self {
        Self { scalar, lanes: 1 }
    }

    /// Whether there is more than one lane.
    pub fn is_vector(self) -> bool {
        self.lanes > 1
    }

    /// The type of one lane.
    pub fn element(self) -> Self {
        Self::of(self.scalar)
    }

    /// The same scalar type in another number of lanes.
    pub fn with_lanes(self, lanes: usize) -> Self {
        Self { lanes: lanes as u16, ..self }
    }

    /// As many lanes of another scalar type.
    pub fn with_scalar(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }
}

/// A zero-extended integer, or a floating-point number of any width as an `f64`. It is stored in halves so that
/// instructions need only 4-byte alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits([u32; 2]);

impl Bits {
    pub(crate) fn new(bits: u64) -> Self {
        Self([bits as u32, (bits >> 32) as u32])
    }

    pub(crate) fn get(self) -> u64 {
        u64::from(self.0[0]) | u64::from(self.0[1]) << 32
    }
}
