//! Rules that drop operands whose bits cannot reach the result.

use super::Rewriter;
use crate::ir::{Binary, Cast, Op, Value};

/// How many operations deep to look for an operand that does not matter.
const DEPTH: u32 = 4;

impl Rewriter<'_> {
    /// `((x & 255) | (y << 8)) & 255` needs nothing of `y`.
    pub(super) fn bypass_unseen_bits(&mut self, binary: Binary) -> Option<Value> {
        let (left, right) = (self.operand(0), self.operand(1));
        self.function.bits(right).filter(|_| !self.function[right].ty.scalar.is_float())?;
        let seen = self.seen_in_left(binary, right, self.seen_by_users())?;
        let simpler = self.with_only(left, seen, DEPTH)?;
        self.rebuild(Op::Binary(binary), &[simpler, right])
    }

    /// `(uint)(x << 32 | y)` needs nothing of `x`.
    pub(super) fn bypass_truncated_bits(&mut self) -> Option<Value> {
        let simpler = self.with_only(self.operand(0), self.function[self.value].ty.scalar.mask(), DEPTH)?;
        self.rebuild(Op::Cast(Cast::Truncate), &[simpler])
    }

    /// `(int)a & (int)b` is `(int)(a & b)`.
    pub(super) fn logic_before_widening(&mut self, binary: Binary) -> Option<Value> {
        if !matches!(binary, Binary::And | Binary::Or | Binary::Xor) {
            return None;
        }
        let narrow = |index: usize| {
            let wide = self.operand(index);
            matches!(self.function[wide].op, Op::Cast(Cast::ZeroExtend)).then(|| self.function.operand(wide, 0))
        };
        let (left, right) = (narrow(0)?, narrow(1)?);
        let ty = Some(self.function[left].ty).filter(|&ty| ty == self.function[right].ty)?;
        let result = self.build(Op::Binary(binary), ty, &[left, right]);
        self.rebuild(Op::Cast(Cast::ZeroExtend), &[result])
    }

    /// `x % 4u` is `x & 3`.
    pub(super) fn remainder_as_mask(&mut self, binary: Binary) -> Option<Value> {
        let divisor = self
            .function
            .bits(self.operand(1))
            .filter(|divisor| binary == Binary::URem && divisor.is_power_of_two())?;
        let mask = self.function.constant(self.function[self.value].ty, divisor - 1);
        self.rebuild(Op::Binary(Binary::And), &[self.operand(0), mask])
    }

    /// `(x & c) ^ x` is `x & ~c`, if nothing else uses the first mask.
    pub(super) fn masked_bits_flipped(&mut self, binary: Binary) -> Option<Value> {
        let (left, right) = (binary == Binary::Xor).then(|| (self.operand(0), self.operand(1)))?;
        let (whole, mask) = [(left, right), (right, left)].into_iter().find_map(|(masked, whole)| {
            self.function
                .as_binary_with_constant(masked, Binary::And)
                .filter(|found| found.0 == whole && self.function[masked].uses == 1)
        })?;
        let others = self.function.constant(self.function[whole].ty, !mask);
        self.rebuild(Op::Binary(Binary::And), &[whole, others])
    }

    /// The bits of the result that matter, which are all unless its only user drops some.
    fn seen_by_users(&self) -> u64 {
        let all = self.function[self.value].ty.scalar.mask();
        let seen = self.function.sole_user(self.value).and_then(|user| {
            let Op::Binary(binary) = self.function[user].op else { return None };
            self.seen_in_left(binary, self.function.operand(user, 1), all)
        });
        seen.unwrap_or(all)
    }

    /// The bits of the left operand that reach the `seen` bits of the result, when the right one is a constant.
    fn seen_in_left(&self, binary: Binary, right: Value, seen: u64) -> Option<u64> {
        let (constant, scalar) = (self.function.bits(right)?, self.function[right].ty.scalar);
        let shift = (constant < scalar.width().into()).then_some(constant);
        match binary {
            Binary::And => Some(seen & constant),
            Binary::Or => Some(seen & !constant),
            Binary::Shl => Some(seen >> shift?),
            Binary::LShr => Some(seen << shift? & scalar.mask()),
            Binary::URem if constant.is_power_of_two() => Some(seen & (constant - 1)),
            _ => None,
        }
    }

    /// A simpler value that agrees with `value` in the `seen` bits.
    fn with_only(&mut self, value: Value, seen: u64, depth: u32) -> Option<Value> {
        let Op::Binary(binary) = self.function[value].op else { return None };
        let ty = self.function[value].ty;
        let known = self.function.known_bits(value);
        if seen & !(known.zeros | known.ones) == 0 {
            return Some(self.function.constant(ty, known.ones));
        }
        let operands = [0, 1].map(|index| self.function.operand(value, index));
        // A carry can come from any lower bit.
        let seen_or_lower = u64::MAX >> seen.leading_zeros();
        let is_neutral = |operand: Value| {
            let known = self.function.known_bits(operand);
            match binary {
                Binary::And => seen & !known.ones == 0,
                Binary::Or | Binary::Xor => seen & !known.zeros == 0,
                Binary::Add if self.function[value].uses == 1 => seen_or_lower & !known.zeros == 0,
                _ => false,
            }
        };
        if let Some(neutral) = operands.iter().position(|&operand| is_neutral(operand)) {
            return Some(operands[1 - neutral]);
        }
        let depth = depth.checked_sub(1).filter(|_| self.function[value].uses == 1)?;
        let [left, right] = match binary {
            Binary::Add => operands.map(|operand| self.with_only(operand, seen_or_lower, depth)),
            _ if self.function.is_constant(operands[1]) && binary != Binary::Xor => {
                [self.with_only(operands[0], self.seen_in_left(binary, operands[1], seen)?, depth), None]
            }
            Binary::And | Binary::Or | Binary::Xor => operands.map(|operand| self.with_only(operand, seen, depth)),
            _ => return None,
        };
        left.or(right)?;
        let (position, flags) = (self.function.after(value), self.function[value].flags);
        let simpler = [left.unwrap_or(operands[0]), right.unwrap_or(operands[1])];
        Some(self.function.build(position, Op::Binary(binary), ty, &simpler, flags, self.folds))
    }
}
