//! Comparisons whose outcome is known.

use super::{Folds, evaluate};
use crate::ir::{Binary, Cast, Domain, Function, Op, Predicate, Scalar, Value};

/// A range of integers that may wrap around: `count` values upwards from `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    first: u64,
    count: u128,
    scalar: Scalar,
}

impl Interval {
    /// The values `x` for which `x predicate constant` holds.
    pub fn satisfying(predicate: Predicate, constant: u64, scalar: Scalar) -> Self {
        let lowest = if predicate.domain == Domain::Signed { scalar.mask() / 2 + 1 } else { 0 };
        let below = u128::from(scalar.truncate(constant.wrapping_sub(lowest)));
        let above = u128::from(scalar.mask()) - below;
        let [less, equal, greater] =
            [Predicate::LESS, Predicate::EQUAL, Predicate::GREATER].map(|outcome| predicate.holds_for(outcome));
        let count = u128::from(less) * below + u128::from(equal) + u128::from(greater) * above;
        let first = if less && !greater { lowest } else { scalar.truncate(constant.wrapping_add((!equal).into())) };
        Self { first, count, scalar }
    }

    pub fn between(first: u64, last: u64, scalar: Scalar) -> Self {
        Self { first, count: u128::from(scalar.truncate(last.wrapping_sub(first))) + 1, scalar }
    }

    /// The value of a range that has just one.
    pub fn only(self) -> Option<u64> {
        (self.count == 1).then_some(self.first)
    }

    pub fn is_within(self, other: Self) -> bool {
        let offset = u128::from(self.scalar.truncate(self.first.wrapping_sub(other.first)));
        self.count == 0 || other.count > self.scalar.mask().into() || offset + self.count <= other.count
    }

    /// The outcome of `x predicate constant`, if it is the same for every `x` in the range.
    pub fn decides(self, predicate: Predicate, constant: u64) -> Option<bool> {
        let implies = |predicate| self.is_within(Self::satisfying(predicate, constant, self.scalar));
        if implies(predicate) { Some(true) } else { implies(predicate.inverse()).then_some(false) }
    }
}

impl Function {
    pub(super) fn fold_compare(
        &mut self,
        predicate: Predicate,
        left: Value,
        right: Value,
        is_fast: bool,
    ) -> Option<Value> {
        if self.is_constant(left) && !self.is_constant(right) {
            return self.fold_compare(predicate.swapped(), right, left, is_fast);
        }
        let has_undefined = self.is_undefined(left) || self.is_undefined(right);
        let if_equal = predicate.holds_for(Predicate::EQUAL);
        let if_unordered = predicate.holds_for(Predicate::UNORDERED);
        let truth = match predicate.domain {
            Domain::Float if has_undefined || self.float_value(right).is_some_and(f64::is_nan) => if_unordered,
            Domain::Float if left == right && (is_fast || if_equal == if_unordered) => if_equal,
            Domain::Float => {
                self.decide_float(predicate, left, right).or_else(|| self.decide_for_each(predicate, left, right))?
            }
            _ if has_undefined && predicate.is_integer_equality() && self.is_constant(left) => {
                return Some(self.undefined(self[left].ty.with_scalar(Scalar::Bool)));
            }
            _ if has_undefined || left == right => if_equal,
            _ => match self.tested_boolean(predicate, left, right) {
                Some((boolean, true)) => return Some(boolean),
                _ => self
                    .decide_integer(predicate, left, right)
                    .or_else(|| self.decide_for_each(predicate, left, right))?,
            },
        };
        Some(self.boolean(left, truth))
    }

    /// The Boolean behind a test of it, widened or not, and whether the test is true when it is.
    pub(crate) fn tested_boolean(&self, predicate: Predicate, left: Value, right: Value) -> Option<(Value, bool)> {
        let (constant, scalar) = (self.bits(right)?, self[left].ty.scalar);
        let boolean = if self[left].op == Op::Cast(Cast::ZeroExtend) { self.operand(left, 0) } else { left };
        // LLVM does not look through the widening of a vector.
        if self[boolean].ty.scalar != Scalar::Bool || self.keeps_vectors && boolean != left && self[left].ty.is_vector()
        {
            return None;
        }
        let [if_false, if_true] =
            [0, 1].map(|bit| evaluate(Op::Compare(predicate), Scalar::Bool, scalar, &[bit, constant]));
        (if_false != if_true).then_some((boolean, if_true == Some(1)))
    }

    /// A square is not less than zero, and nothing lies beyond infinity.
    fn decide_float(&self, predicate: Predicate, left: Value, right: Value) -> Option<bool> {
        let impossible = match self.float_value(right)? {
            0.0 if self.is_never_negative(left, 6) => Predicate::LESS,
            f64::NEG_INFINITY => Predicate::LESS,
            f64::INFINITY => Predicate::GREATER,
            _ => return None,
        };
        [(predicate, false), (predicate.inverse(), true)]
            .iter()
            .find(|test| test.0.outcomes == impossible)
            .map(|test| test.1)
    }

    fn is_never_negative(&self, value: Value, depth: u32) -> bool {
        let operands_are =
            || depth > 0 && self.operands(value).all(|operand| self.is_never_negative(operand, depth - 1));
        match self[value].op {
            Op::Constant(_) => self.float_value(value).is_some_and(|number| number >= 0.0),
            Op::Binary(Binary::FMul) if self.operand(value, 0) == self.operand(value, 1) => true,
            Op::Binary(Binary::FMul | Binary::FAdd | Binary::FDiv | Binary::FRem) | Op::Cast(Cast::FloatToFloat) => {
                operands_are()
            }
            _ => false,
        }
    }

    fn decide_integer(&self, predicate: Predicate, left: Value, right: Value) -> Option<bool> {
        let scalar = self[left].ty.scalar;
        // x % y < y
        if self.as_binary(left, Binary::URem).is_some_and(|(_, divisor)| divisor == right)
            && predicate.domain == Domain::Unsigned
        {
            return Some(predicate.holds_for(Predicate::LESS));
        }
        let constant = self.bits(right)?;
        let known = self.known_bits(left);
        if predicate.is_integer_equality() && (constant & known.zeros != 0 || !constant & known.ones != 0) {
            return Some(predicate == Predicate::INTEGER_UNEQUAL);
        }
        let remainder = self.as_binary_with_constant(left, Binary::URem).map(|(_, divisor)| divisor);
        let maximum = remainder.map_or(u64::MAX, |divisor| divisor.wrapping_sub(1)).min(known.maximum());
        Interval::between(known.ones, maximum, scalar).decides(predicate, constant)
    }

    /// A comparison of a select or phi of constants that comes out the same for each of them.
    fn decide_for_each(&self, predicate: Predicate, left: Value, right: Value) -> Option<bool> {
        let skipped = match self[left].op {
            Op::Select => 1,
            Op::Phi if self.is_complete_phi(left) => 0,
            _ => return None,
        };
        let (constant, scalar) = (self.bits(right)?, self[left].ty.scalar);
        let mut outcomes = (self.operands(left).skip(skipped).filter(|&choice| choice != left))
            .map(|choice| evaluate(Op::Compare(predicate), Scalar::Bool, scalar, &[self.bits(choice)?, constant]));
        let first = outcomes.next()??;
        outcomes.all(|outcome| outcome == Some(first)).then_some(first != 0)
    }

    /// The operand, predicate and constant of an integer comparison with a constant.
    pub(crate) fn as_constant_test(&self, value: Value) -> Option<(Value, Predicate, u64)> {
        let Op::Compare(predicate) = self[value].op else { return None };
        let constant = self.bits(self.operand(value, 1)).filter(|_| predicate.domain != Domain::Float)?;
        Some((self.operand(value, 0), predicate, constant))
    }

    /// `left && right` or `left || right`, where the first test settles the second.
    pub(super) fn fold_compare_pair(&mut self, is_and: bool, left: Value, right: Value) -> Option<Value> {
        let (Op::Compare(first), Op::Compare(second)) = (self[left].op, self[right].op) else { return None };
        let (subject, bound) = (self.operand(left, 0), self.operand(left, 1));
        if subject != self.operand(right, 0) {
            return None;
        }
        // What is known where the second test matters.
        let given = if is_and { first } else { first.inverse() };
        let outcome = if bound == self.operand(right, 1) && first.domain == second.domain {
            let shared = given.outcomes & second.outcomes;
            (shared == 0 || shared == given.outcomes).then_some(shared != 0)?
        } else {
            let (_, _, constant) = self.as_constant_test(right)?;
            Interval::satisfying(given, self.bits(bound)?, self[subject].ty.scalar).decides(second, constant)?
        };
        Some(if outcome == is_and { left } else { self.boolean(left, outcome) })
    }

    /// The Boolean opposite of `condition`.
    pub(crate) fn build_not(&mut self, position: crate::ir::Position, condition: Value) -> Value {
        let all = self.boolean(condition, true);
        self.build(
            position,
            Op::Binary(Binary::Xor),
            self[condition].ty,
            &[condition, all],
            Default::default(),
            Folds::Exact,
        )
    }
}
