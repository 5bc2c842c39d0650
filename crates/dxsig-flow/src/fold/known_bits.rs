//! Which bits of an integer are known, as far as LLVM looks.

use crate::ir::{Binary, Cast, Function, Op, Scalar, Value};

/// How many operations deep LLVM looks.
const DEPTH: u32 = 6;

/// The bits that are certainly 0 and certainly 1. Bits above the type's width count as 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KnownBits {
    pub zeros: u64,
    pub ones: u64,
}

impl KnownBits {
    pub fn constant(bits: u64) -> Self {
        Self { zeros: !bits, ones: bits }
    }

    /// A number that has no more bits than `limit`.
    fn up_to(limit: u64) -> Self {
        Self { zeros: !u64::MAX.checked_shr(limit.leading_zeros()).unwrap_or(0), ones: 0 }
    }

    pub fn maximum(self) -> u64 {
        !self.zeros
    }

    pub fn value(self, scalar: Scalar) -> Option<u64> {
        (scalar.truncate(!(self.zeros | self.ones)) == 0).then_some(self.ones)
    }

    pub fn is_non_negative(self, scalar: Scalar) -> bool {
        self.maximum() <= scalar.mask() >> 1
    }

    fn either(self, other: Self) -> Self {
        Self { zeros: self.zeros & other.zeros, ones: self.ones & other.ones }
    }

    fn truncated(self, scalar: Scalar) -> Self {
        Self { zeros: self.zeros | !scalar.mask(), ones: self.ones & scalar.mask() }
    }

    fn with_trailing_zeros(self, count: u32) -> Self {
        Self { zeros: self.zeros | !u64::MAX.checked_shl(count).unwrap_or(0), ..self }
    }

    pub fn apply(self, binary: Binary, right: Self, scalar: Scalar) -> Self {
        let constant = right.value(scalar);
        let shift = constant.filter(|&shift| shift < scalar.width().into());
        let (left_low, right_low) = (self.zeros.trailing_ones(), right.zeros.trailing_ones());
        let binary = match binary {
            Binary::AShr if self.is_non_negative(scalar) => Binary::LShr,
            Binary::SRem if self.is_non_negative(scalar) && right.is_non_negative(scalar) => Binary::URem,
            _ => binary,
        };
        let known =
            match (binary, shift) {
                (Binary::And, _) => Self { zeros: self.zeros | right.zeros, ones: self.ones & right.ones },
                (Binary::Or, _) => Self { zeros: self.zeros & right.zeros, ones: self.ones | right.ones },
                (Binary::Xor, _) => Self {
                    zeros: self.zeros & right.zeros | self.ones & right.ones,
                    ones: self.zeros & right.ones | self.ones & right.zeros,
                },
                (Binary::Shl, Some(shift)) => Self { zeros: !(self.maximum() << shift), ones: self.ones << shift },
                (Binary::LShr, Some(shift)) => Self { zeros: !(self.maximum() >> shift), ones: self.ones >> shift },
                (Binary::Add, _) => Self::up_to(self.maximum().saturating_add(right.maximum()))
                    .with_trailing_zeros(left_low.min(right_low)),
                (Binary::Mul, _) => Self::up_to(self.maximum().saturating_mul(right.maximum()))
                    .with_trailing_zeros(left_low + right_low),
                (Binary::UDiv, _) => Self::up_to(self.maximum() / constant.unwrap_or(1).max(1)),
                (Binary::URem, _) => match constant.filter(|divisor| divisor.is_power_of_two()) {
                    Some(divisor) => self.apply(Binary::And, Self::constant(divisor - 1), scalar),
                    None => Self::up_to(self.maximum().min(right.maximum())),
                },
                _ => Self::up_to(u64::MAX),
            };
        known.truncated(scalar)
    }
}

impl Function {
    pub(crate) fn known_bits(&self, value: Value) -> KnownBits {
        self.known_bits_within(value, DEPTH)
    }

    fn known_bits_within(&self, value: Value, depth: u32) -> KnownBits {
        let scalar = self[value].ty.scalar;
        let operand = |index: usize| self.known_bits_within(self.operand(value, index), depth - 1);
        match (self.bits(value), self[value].op) {
            (Some(bits), _) => KnownBits::constant(bits),
            _ if depth == 0 => KnownBits::up_to(scalar.mask()),
            (_, Op::Binary(binary)) if binary != Binary::Sub => operand(0).apply(binary, operand(1), scalar),
            (_, Op::Cast(Cast::ZeroExtend | Cast::Truncate)) => operand(0).truncated(scalar),
            (_, Op::Select) => operand(1).either(operand(2)),
            // LLVM looks only one operation past a phi, so as not to go round loops.
            (_, Op::Phi) if depth > 1 && self.is_complete_phi(value) => self
                .operands(value)
                .filter(|&incoming| incoming != value)
                .map(|incoming| self.known_bits_within(incoming, 1))
                .reduce(KnownBits::either)
                .unwrap_or(KnownBits::up_to(scalar.mask())),
            _ => KnownBits::up_to(scalar.mask()),
        }
    }
}
