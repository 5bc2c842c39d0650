//! Identities of integer and Boolean arithmetic.

use super::known_bits::KnownBits;
use crate::ir::{Binary, Function, Op, Scalar, Value};

impl Function {
    pub(super) fn fold_integer(&mut self, binary: Binary, left: Value, right: Value) -> Option<Value> {
        let (left, right) = self.constant_last(binary, left, right);
        if self.is_undefined(left) || self.is_undefined(right) {
            return Some(self.fold_undefined_integer(binary, left, right));
        }
        self.fold_special_operand(binary, left, right)
            .or_else(|| self.fold_cancellation(binary, left, right))
            .or_else(|| binary.is_commutative().then(|| self.fold_cancellation(binary, right, left))?)
            .or_else(|| self.fold_by_known_bits(binary, left, right))
    }

    /// An undefined operand is taken to be whatever makes the result simplest.
    fn fold_undefined_integer(&mut self, binary: Binary, left: Value, right: Value) -> Value {
        let ty = self[left].ty;
        match binary {
            Binary::Add | Binary::Sub | Binary::Xor => self.undefined(ty),
            Binary::Or | Binary::And | Binary::Mul if left == right => left,
            Binary::Or => self.constant(ty, u64::MAX),
            Binary::And | Binary::Mul => self.constant(ty, 0),
            _ if self.is_undefined(right) => right,
            _ => self.constant(ty, 0),
        }
    }

    /// Operands that are 0, 1, all ones, or equal to each other.
    fn fold_special_operand(&mut self, binary: Binary, left: Value, right: Value) -> Option<Value> {
        use Binary::*;
        let ty = self[left].ty;
        let constant = match (binary, self.bits(right)) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, Some(0)) | (Mul | UDiv | SDiv, Some(1)) => return Some(left),
            (Mul | And, Some(0)) | (URem | SRem, Some(1)) => 0,
            (UDiv | SDiv | URem | SRem, Some(0)) => return Some(self.undefined(ty)),
            (Shl | LShr | AShr, Some(shift)) if shift >= ty.scalar.width().into() => return Some(self.undefined(ty)),
            (And, Some(bits)) if bits == ty.scalar.mask() => return Some(left),
            (Or, Some(bits)) if bits == ty.scalar.mask() => bits,
            (UDiv | SDiv | URem | SRem | Shl | LShr | AShr, _) if self.bits(left) == Some(0) => 0,
            (AShr, _) if self.bits(left) == Some(ty.scalar.mask()) => return Some(left),
            (And | Or, _) if left == right => return Some(left),
            (Sub | Xor | URem | SRem | LShr | AShr, _) if left == right => 0,
            (UDiv | SDiv, _) if left == right => 1,
            _ => return None,
        };
        Some(self.constant(ty, constant))
    }

    /// An operand of `left` that `right` cancels or absorbs.
    fn fold_cancellation(&mut self, binary: Binary, left: Value, right: Value) -> Option<Value> {
        use Binary::*;
        let ty = self[left].ty;
        if let (Sub, Some((minuend, subtrahend))) = (binary, self.as_binary(right, Sub))
            && minuend == left
        {
            return Some(subtrahend);
        }
        if let (And | Or, Some(folded)) = (binary, self.fold_compare_pair(binary == And, left, right)) {
            return Some(folded);
        }
        let Op::Binary(inner) = self[left].op else { return None };
        let (x, y) = (self.operand(left, 0), self.operand(left, 1));
        let other = if y == right { Some(x) } else { (x == right).then_some(y) };
        let is_complement = inner == Xor && other.is_some_and(|other| self.bits(other) == Some(ty.scalar.mask()));
        match (inner, binary) {
            (_, And) if is_complement => Some(self.constant(ty, 0)),
            (_, Or | Add) if is_complement => Some(self.constant(ty, u64::MAX)),
            (Add, Sub) | (Xor, Xor) => other,
            (Sub, Add) if y == right => Some(x),
            (And, And) | (Or, Or) => other.map(|_| left),
            (Or, And) | (And, Or) => other.map(|_| right),
            (URem, URem) | (SRem, SRem) if y == right => Some(left),
            (URem, UDiv) | (SRem, SDiv) if y == right => Some(self.constant(ty, 0)),
            _ => None,
        }
    }

    /// Masks and shifts whose result is already known, or that change nothing.
    fn fold_by_known_bits(&mut self, binary: Binary, left: Value, right: Value) -> Option<Value> {
        let ty = self[left].ty;
        let operand = self.bits(right).filter(|_| ty.scalar != Scalar::Bool)?;
        if !matches!(binary, Binary::And | Binary::Or | Binary::Shl | Binary::LShr | Binary::UDiv | Binary::URem) {
            return None;
        }
        let known = self.known_bits(left);
        let result = known.apply(binary, KnownBits::constant(operand), ty.scalar);
        match (binary, result.value(ty.scalar)) {
            (_, Some(bits)) => Some(self.constant(ty, bits)),
            (Binary::And, _) if known.maximum() & !operand == 0 => Some(left),
            (Binary::Or, _) if operand & !known.ones == 0 => Some(left),
            _ => None,
        }
    }
}
