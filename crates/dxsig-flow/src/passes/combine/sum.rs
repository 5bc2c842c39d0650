//! Rules that regroup sums and products: what InstCombine and Reassociate do between them.

use smallvec::SmallVec;

use super::Rewriter;
use crate::ir::{Binary, Function, Op, Value};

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

impl Ring {
    fn is_sum(self, op: Op) -> bool {
        matches!(op, Op::Binary(binary) if binary == self.add || binary == self.subtract)
    }
}

const INTEGERS: Ring = Ring { add: Binary::Add, subtract: Binary::Sub, multiply: Binary::Mul };
const FLOATS: Ring = Ring { add: Binary::FAdd, subtract: Binary::FSub, multiply: Binary::FMul };

/// A term that has changed may now cancel against one further out.
pub(super) fn revisit_enclosing_sum(function: &mut Function, value: Value) {
    let is_sum = |value: Value| INTEGERS.is_sum(function[value].op) || FLOATS.is_sum(function[value].op);
    if is_sum(value)
        && let Some(user) = function.sole_user(value).filter(|&user| is_sum(user))
    {
        function.enqueue(user);
    }
}

impl Rewriter<'_> {
    fn may_regroup(&self, value: Value) -> bool {
        !self.function[value].ty.scalar.is_float() || self.is_fast(value)
    }

    /// `(x + 1) + 2` is `x + 3`, `x / 1` is `x`, and `x * -1` is `-x`.
    pub(super) fn merge_constants(&mut self, binary: Binary) -> Option<Value> {
        let (left, right) = (self.operand(0), self.operand(1));
        self.function.bits(right).filter(|_| self.may_regroup(self.value))?;
        if binary == Binary::FDiv && self.function.float_value(right) == Some(1.0) {
            return Some(left);
        } else if binary == Binary::FMul && self.function.float_value(right) == Some(-1.0) {
            let zero = self.function.float(self.function[left].ty, -0.0);
            return self.rebuild(Op::Binary(Binary::FSub), &[zero, left]);
        }
        let (inner, constant) =
            self.function.as_binary(left, binary).filter(|_| binary.is_commutative() && self.may_regroup(left))?;
        self.function.bits(constant)?;
        let merged = self.rebuild(Op::Binary(binary), &[constant, right])?;
        self.rebuild(Op::Binary(binary), &[inner, merged])
    }

    /// `(a + b) - a` is `b`.
    pub(super) fn cancel_terms(&mut self, binary: Binary) -> Option<Value> {
        let ring = [INTEGERS, FLOATS].into_iter().find(|ring| ring.is_sum(Op::Binary(binary)))?;
        // The operands of the sum itself may be opened even if they have other uses.
        let [left, right] = [0, 1].map(|index| self.operand(index));
        if !ring.is_sum(self.function[left].op) && !ring.is_sum(self.function[right].op) {
            return None;
        }
        let is_shared_sum = |value: Value| self.function[value].uses > 1 && ring.is_sum(self.function[value].op);
        let choices: &[&[Value]] =
            if is_shared_sum(left) || is_shared_sum(right) { &[&[left], &[right], &[left, right]] } else { &[&[]] };
        let terms = choices.iter().find_map(|opened| {
            let mut terms = SmallVec::new();
            self.collect_terms(ring, (self.value, 1.0), 0, opened, &mut terms);
            // A sum that stays for its other users must not be computed again at greater cost.
            let is_worthwhile = opened.is_empty() || terms.iter().filter(|term| term.1 != 0.0).count() <= 2;
            (is_worthwhile && terms.iter().any(|term| term.1 == 0.0)).then_some(terms)
        })?;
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

    fn collect_terms(
        &self,
        ring: Ring,
        (value, factor): Term,
        depth: usize,
        opened: &[Value],
        terms: &mut SmallVec<[Term; MAX_TERMS]>,
    ) {
        let function = &*self.function;
        let may_open =
            (depth == 0 || function[value].uses == 1 || opened.contains(&value)) && terms.len() + depth < MAX_TERMS;
        match function[value].op {
            op @ Op::Binary(binary) if may_open && ring.is_sum(op) && self.may_regroup(value) => {
                self.collect_terms(ring, (function.operand(value, 0), factor), depth + 1, opened, terms);
                let sign = if binary == ring.add { factor } else { -factor };
                self.collect_terms(ring, (function.operand(value, 1), sign), depth + 1, opened, terms);
            }
            _ => match terms.iter_mut().find(|term| term.0 == value && !function.is_constant(value)) {
                Some(term) => term.1 += factor,
                None => terms.push((value, factor)),
            },
        }
    }
}
