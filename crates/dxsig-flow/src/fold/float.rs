//! Identities of floating-point arithmetic and of DXIL operations.

use crate::ir::{Binary, Dxil, Function, Value};

impl Function {
    pub(super) fn fold_float(&mut self, binary: Binary, left: Value, right: Value, is_fast: bool) -> Option<Value> {
        if self.float_value(left).is_some_and(f64::is_nan) {
            return Some(left);
        }
        let (left, right) = self.constant_last(binary, left, right);
        let ty = self[left].ty;
        let (left_number, right_number) = (self.float_value(left), self.float_value(right));
        let is_zero =
            |negative: bool| right_number.is_some_and(|x| x == 0.0 && (is_fast || x.is_sign_negative() == negative));
        match binary {
            Binary::FAdd if is_zero(true) => Some(left),
            Binary::FSub if is_zero(false) => Some(left),
            Binary::FMul if right_number == Some(1.0) => Some(left),
            Binary::FDiv | Binary::FRem if self.is_undefined(left) => Some(left),
            Binary::FDiv | Binary::FRem if self.is_undefined(right) => Some(right),
            Binary::FSub | Binary::FDiv | Binary::FRem if right_number.is_some_and(f64::is_nan) => Some(right),
            // -(-x) = x
            Binary::FSub if left_number == Some(0.0) && self.negated(right).is_some() => self.negated(right),
            _ if !is_fast => None,
            Binary::FAdd if self.are_opposite(left, right) => Some(self.float(ty, 0.0)),
            Binary::FSub if left == right => Some(self.float(ty, 0.0)),
            Binary::FMul if right_number == Some(0.0) => Some(right),
            Binary::FDiv | Binary::FRem if left_number == Some(0.0) => Some(left),
            Binary::FDiv if left == right => Some(self.float(ty, 1.0)),
            Binary::FDiv if self.are_opposite(left, right) => Some(self.float(ty, -1.0)),
            _ => None,
        }
    }

    /// The operands of a commutative operation with a constant on the right.
    pub(crate) fn constant_last(&self, binary: Binary, left: Value, right: Value) -> (Value, Value) {
        if binary.is_commutative() && self.is_constant(left) { (right, left) } else { (left, right) }
    }

    /// `x`, if `value` is `0 - x` in floating point.
    pub(crate) fn negated(&self, value: Value) -> Option<Value> {
        self.as_binary(value, Binary::FSub).filter(|&(zero, _)| self.float_value(zero) == Some(0.0)).map(|(_, x)| x)
    }

    fn are_opposite(&self, left: Value, right: Value) -> bool {
        self.negated(left) == Some(right) || self.negated(right) == Some(left)
    }

    pub(super) fn fold_dxil(&mut self, dxil: Dxil, operands: &[Value]) -> Option<Value> {
        // Zero bits, so a factor of -0 does not count.
        let is_zero = |value: Value| self.bits(value) == Some(0);
        match (dxil, operands) {
            (Dxil::FMad | Dxil::IMad, &[left, right, addend]) if is_zero(left) || is_zero(right) => Some(addend),
            (Dxil::UMax, &[zero, other] | &[other, zero]) if is_zero(zero) => Some(other),
            _ => None,
        }
    }
}
