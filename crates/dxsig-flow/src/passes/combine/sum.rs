//! Rules that regroup sums and products: what InstCombine and Reassociate do between them.

use smallvec::SmallVec;

use super::Rewriter;
use crate::ir::{Binary, Op, Value};

/// The most terms of a sum that are searched for a pair that cancels.
const MAX_TERMS: usize = 12;

/// A value with its factor in a sum.
type Term = (Value, f64);

/// The operators of integer or of floating-point sums.
#[derive(Clone, Copy)]
struct Ring {
    add: Binary,
    subtract: Binary,
    multiply: Binary,
}

const INTEGERS: Ring = Ring { add: Binary::Add, subtract: Binary::Sub, multiply: Binary::Mul };
const FLOATS: Ring = Ring { add: Binary::FAdd, subtract: Binary::FSub, multiply: Binary::FMul };

impl Rewriter<'_> {
    fn may_regroup(&self, value: Value) -> bool {
        !self.function[value].ty.scalar.is_float() || self.is_fast(value)
    }

    /// `(x + 1) + 2` is `x + 3`, and `x / 1` is `x`.
    pub(super) fn merge_constants(&mut self, binary: Binary) -> Option<Value> {
        let (left, right) = (self.operand(0), self.operand(1));
        self.function.bits(right).filter(|_| self.may_regroup(self.value))?;
        if binary == Binary::FDiv && self.function.float_value(right) == Some(1.0) {
            return Some(left);
        }
        let (inner, constant) =
            self.function.as_binary(left, binary).filter(|_| binary.is_commutative() && self.may_regroup(left))?;
        self.function.bits(constant)?;
        let merged = self.rebuild(Op::Binary(binary), &[constant, right])?;
        self.rebuild(Op::Binary(binary), &[inner, merged])
    }

    /// `(a + b) - a` is `b`.
    pub(super) fn cancel_terms(&mut self, binary: Binary) -> Option<Value> {
        let ring = [INTEGERS, FLOATS].into_iter().find(|ring| binary == ring.add || binary == ring.subtract)?;
        let mut terms = SmallVec::new();
        self.collect_terms(ring, (self.value, 1.0), 0, &mut terms);
        terms.iter().find(|term| term.1 == 0.0)?;
        let ty = self.function[self.value].ty;
        let mut sum = self.function.constant(ty, 0);
        for (term, factor) in terms.into_iter().filter(|term| term.1 != 0.0) {
            let size = if ty.scalar.is_float() {
                self.function.float(ty, factor.abs())
            } else {
                self.function.constant(ty, factor.abs() as u64)
            };
            let scaled = self.rebuild(Op::Binary(ring.multiply), &[term, size])?;
            sum = self.rebuild(Op::Binary(if factor < 0.0 { ring.subtract } else { ring.add }), &[sum, scaled])?;
        }
        Some(sum)
    }

    /// The operands of the sum itself are opened even if they have other uses. Deeper ones must have none.
    fn collect_terms(&self, ring: Ring, (value, factor): Term, depth: usize, terms: &mut SmallVec<[Term; MAX_TERMS]>) {
        let function = &*self.function;
        let may_open = (depth <= 1 || function[value].uses == 1) && terms.len() + depth < MAX_TERMS;
        match function[value].op {
            Op::Binary(binary)
                if may_open && (binary == ring.add || binary == ring.subtract) && self.may_regroup(value) =>
            {
                self.collect_terms(ring, (function.operand(value, 0), factor), depth + 1, terms);
                let sign = if binary == ring.add { factor } else { -factor };
                self.collect_terms(ring, (function.operand(value, 1), sign), depth + 1, terms);
            }
            _ => match terms.iter_mut().find(|term| term.0 == value && !function.is_constant(value)) {
                Some(term) => term.1 += factor,
                None => terms.push((value, factor)),
            },
        }
    }
}
