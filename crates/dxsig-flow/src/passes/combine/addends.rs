//! InstCombine's rules for floating-point sums. They look one operation deep, whoever else uses it, and even if it is
//! `precise`.

use smallvec::SmallVec;

use super::Rewriter;
use crate::ir::{Binary, Function, Op, Value};

/// A value with its factor. A constant is the factor of [`Value::NONE`].
type Addend = (Value, f64);
type Addends = SmallVec<[Addend; 4]>;

impl Function {
    fn addend(&self, value: Value, factor: f64) -> Addend {
        self.float_value(value).map_or((value, factor), |number| (Value::NONE, number * factor))
    }

    /// The addends of a sum, a difference, or a product with a constant.
    fn opened(&self, (value, factor): Addend) -> Option<[Addend; 2]> {
        let Op::Binary(binary) = self[value.get()?].op else { return None };
        let (left, right) = (self.operand(value, 0), self.operand(value, 1));
        match binary {
            Binary::FAdd => Some([self.addend(left, factor), self.addend(right, factor)]),
            Binary::FSub => Some([self.addend(left, factor), self.addend(right, -factor)]),
            Binary::FMul => Some([self.addend(left, factor * self.float_value(right)?), (Value::NONE, 0.0)]),
            _ => None,
        }
    }
}

/// Adds up like addends. `None` if there are none, or if the sum would take more than `budget` instructions.
fn merged(addends: &[Addend], budget: usize) -> Option<Addends> {
    let (mut sum, mut has_merged) = (Addends::new(), false);
    for &(value, factor) in addends.iter().filter(|addend| addend.1 != 0.0) {
        match sum.iter_mut().find(|addend| addend.0 == value) {
            Some(addend) => (addend.1, has_merged) = (addend.1 + factor, true),
            None => sum.push((value, factor)),
        }
    }
    has_merged.then(|| sum.retain(|addend| addend.1 != 0.0))?;
    let products = sum.iter().filter(|addend| addend.0 != Value::NONE && addend.1.abs() != 1.0).count();
    let is_negated =
        !sum.is_empty() && sum.iter().all(|addend| addend.0 != Value::NONE && [-1.0, -2.0].contains(&addend.1));
    (sum.len().saturating_sub(1) + products + usize::from(is_negated) <= budget).then_some(sum)
}

impl Rewriter<'_> {
    /// `(1 - x) + x` is 1, and `x * 3 - x` is `x * 2`.
    pub(super) fn merge_addends(&mut self, binary: Binary) -> Option<Value> {
        let (function, ty) = (&*self.function, self.function[self.value].ty);
        if !matches!(binary, Binary::FAdd | Binary::FSub) || ty.is_vector() || !self.is_fast(self.value) {
            return None;
        }
        let [left, right] = function.opened((self.value, 1.0))?;
        let (inner_left, inner_right) = (function.opened(left), function.opened(right));
        let are_unshared = || function.operands(self.value).all(|operand| function[operand].uses == 1);
        let sum = inner_left
            .zip(inner_right)
            .and_then(|([a, b], [c, d])| merged(&[a, c, b, d], 1 + usize::from(are_unshared())))
            .or_else(|| inner_right.and_then(|[c, d]| merged(&[left, c, d], 1)))
            .or_else(|| inner_left.and_then(|[a, b]| merged(&[right, a, b], 1)));
        match sum {
            Some(sum) => self.sum_of(&sum),
            None => self.factor_out(binary),
        }
    }

    fn sum_of(&mut self, addends: &[Addend]) -> Option<Value> {
        let ty = self.function[self.value].ty;
        let mut addends = Addends::from_slice(addends);
        addends.sort_by_key(|addend| addend.0 != Value::NONE && addend.1 == -1.0);
        let mut sum = self.function.constant(ty, 0);
        for (value, factor) in addends {
            let number = self.function.float(ty, factor);
            sum = match value.get() {
                Some(value) if factor == -1.0 => self.rebuild(Op::Binary(Binary::FSub), &[sum, value])?,
                Some(value) => {
                    let product = self.rebuild(Op::Binary(Binary::FMul), &[value, number])?;
                    self.rebuild(Op::Binary(Binary::FAdd), &[sum, product])?
                }
                None => self.rebuild(Op::Binary(Binary::FAdd), &[sum, number])?,
            };
        }
        Some(sum)
    }

    /// `a * x - a * y` is `a * (x - y)`, and likewise for a common divisor.
    fn factor_out(&mut self, binary: Binary) -> Option<Value> {
        let [left, right] = [0, 1].map(|index| self.operand(index));
        let Op::Binary(inner @ (Binary::FMul | Binary::FDiv)) = self.function[left].op else { return None };
        let ((a, b), (c, d)) = (self.function.as_binary(left, inner)?, self.function.as_binary(right, inner)?);
        let arrangements = [[a, c, b, d], [a, d, b, c], [b, c, a, d], [b, d, a, c]];
        let arrangements = if inner == Binary::FMul { &arrangements[..] } else { &arrangements[3..] };
        let &[common, _, x, y] = arrangements.iter().find(|operands| operands[0] == operands[1])?;
        let rest = self.rebuild(Op::Binary(binary), &[x, y])?;
        self.rebuild(Op::Binary(inner), &[rest, common])
    }
}
