//! The sets of component types over which intrinsics are generic.

use crate::Scalar::{self, *};

/// A set of component types. All arguments of one call that name a class meet in one type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Class {
    members: u32,
    /// What a type outside the set is converted to.
    default: Scalar,
    /// Whether a type outside the set makes the overload unfit instead.
    is_strict: bool,
}

impl Class {
    /// A class of `members`, of which the first is the default.
    const fn of(members: &[Scalar]) -> Self {
        Self { members: 0, default: members[0], is_strict: false }.and(members)
    }

    const fn and(mut self, mut members: &[Scalar]) -> Self {
        while let [first, rest @ ..] = members {
            self.members |= 1 << *first as u32;
            members = rest;
        }
        self
    }

    const fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    pub(super) const fn from_name(name: &[u8]) -> Option<Self> {
        const REAL: Class = Class::of(&[Float, Half, Float16, Min10Float, Min16Float, LiteralFloat]);
        const INTEGERS: &[Scalar] = &[Int, Uint, Int16, Uint16, Int64, Uint64, LiteralInt];
        const NUMBER: Class = REAL.and(INTEGERS).and(&[Double, Min12Int, Min16Int, Min16Uint]);
        Some(match name {
            b"real" => REAL,
            b"anyreal" => REAL.and(&[Double]),
            b"real32" => Self::of(&[Float, Half]).strict(),
            b"real64" => Self::of(&[Double, LiteralFloat]).strict(),
            b"number" => NUMBER,
            b"any" => NUMBER.and(&[Bool, PackedInt8, PackedUint8]),
            b"integer" => Self::of(INTEGERS),
            b"unsigned" => Self::of(&[Uint, Uint64, LiteralInt]).strict(),
            b"int32" => Self::of(&[Int, Uint]),
            b"int64" => Self::of(&[Int64, Uint64]),
            b"atomic" => Self::of(&[Int, Uint, Int64, Uint64]).strict(),
            b"bits16" => Self::of(&[Float16, Int16, Uint16]).strict(),
            b"bits32" => Self::of(&[Float, Half, Int, Uint]).strict(),
            b"packable" => Self::of(&[Int, Uint, Int16, Uint16]),
            b"clampable" => Self::of(&[Int, Int16]).strict(),
            _ => return None,
        })
    }

    fn contains(self, scalar: Scalar) -> bool {
        self.members & (1 << scalar as u32) != 0
    }

    /// The member that stands for `scalar`, if one can.
    pub(super) fn admit(self, scalar: Scalar) -> Option<Scalar> {
        if self.contains(scalar) { Some(scalar) } else { (!self.is_strict).then_some(self.default) }
    }

    /// The member that stands for a literal whose natural type is `natural`.
    pub(super) fn admit_literal(self, natural: Scalar) -> Scalar {
        if self.contains(natural) { natural } else { self.default }
    }
}
