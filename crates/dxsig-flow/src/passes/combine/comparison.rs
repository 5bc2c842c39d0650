//! Rules for comparisons with a constant.

use super::Rewriter;
use crate::fold::{Interval, evaluate};
use crate::ir::{Binary, Cast, Domain, Op, Predicate, Scalar, Storage, Value};

/// The longest table whose entries are all compared.
const MAX_TABLE_LENGTH: u32 = 1024;

impl Rewriter<'_> {
    /// `x > 0u` is `x != 0`, which tells value numbering what `x` is on the other side.
    pub(super) fn range_of_one(&mut self) -> Option<Value> {
        let (subject, predicate, constant) =
            self.function.as_constant_test(self.value).filter(|test| !test.1.is_integer_equality())?;
        let ty = self.function[subject].ty;
        let tests = [(predicate, Predicate::INTEGER_EQUAL), (predicate.inverse(), Predicate::INTEGER_UNEQUAL)];
        let (only, equality) = tests
            .into_iter()
            .find_map(|(test, equality)| Some((Interval::satisfying(test, constant, ty.scalar).only()?, equality)))?;
        let only = self.function.constant(ty, only);
        self.rebuild(Op::Compare(equality), &[subject, only])
    }

    /// `(float)i < 1.5` is `i <= 1`, if the conversion is exact or the bound is zero.
    pub(super) fn test_of_converted_integer(&mut self, predicate: Predicate) -> Option<Value> {
        let (converted, bound) = (self.operand(0), self.function.float_value(self.operand(1))?);
        let domain = match self.function[converted].op {
            Op::Cast(Cast::SignedToFloat) => Domain::Signed,
            Op::Cast(Cast::UnsignedToFloat) => Domain::Unsigned,
            _ => return None,
        };
        let integer = self.function.operand(converted, 0);
        let ty = self.function[integer].ty;
        let is_equality = predicate.holds_for(Predicate::LESS) == predicate.holds_for(Predicate::GREATER);
        let needed_bits = ty.scalar.width() + u32::from(domain == Domain::Unsigned);
        if is_equality && bound.fract() != 0.0 {
            return Some(self.function.boolean(integer, predicate.holds_for(Predicate::LESS)));
        } else if needed_bits > self.function[converted].ty.scalar.precision() && bound.to_bits() != 0 {
            return None;
        }
        let count = 2f64.powi(ty.scalar.width() as i32);
        let lowest = if domain == Domain::Signed { -count / 2.0 } else { 0.0 };
        if bound < lowest || bound > lowest + count - 1.0 {
            let outcome = if bound < lowest { Predicate::GREATER } else { Predicate::LESS };
            return Some(self.function.boolean(integer, predicate.holds_for(outcome)));
        }
        // The whole number below a fraction counts as less than it.
        let if_floor = predicate.holds_for(if bound.fract() == 0.0 { Predicate::EQUAL } else { Predicate::LESS });
        let outcomes =
            predicate.outcomes & (Predicate::LESS | Predicate::GREATER) | if if_floor { Predicate::EQUAL } else { 0 };
        let floor = self.function.constant(ty, bound.floor() as i64 as u64);
        self.rebuild(Op::Compare(Predicate::new(domain, outcomes)), &[integer, floor])
    }

    /// A test of an entry of a constant table is decided if it comes out the same for every entry that can be meant.
    pub(super) fn test_of_table(&mut self, predicate: Predicate) -> Option<Value> {
        let (load, constant) = (self.operand(0), self.function.bits(self.operand(1))?);
        let Op::Load(table) = self.function[load].op else { return None };
        // LLVM has no list of entries for a table of zeros.
        let is_table = self.function[table].storage == Storage::Constant && !self.function.starts_as_zeros(table);
        let length = self.function[table].length.filter(|&length| length <= MAX_TABLE_LENGTH && is_table)?;
        let (first, stride) = self.column(self.function.operand(load, 0));
        let scalar = self.function[load].ty.scalar;
        let mut outcomes = (first..length.into()).step_by(stride as usize).map(|index| {
            let entry = self.function.initial_value(table, index);
            evaluate(Op::Compare(predicate), Scalar::Bool, scalar, &[self.function.bits(entry)?, constant])
        });
        let outcome = outcomes.next()??;
        let count = outcomes.try_fold(1, |count, other| (other == Some(outcome)).then_some(count + 1))?;
        if outcome == 0 || count > 2 {
            return Some(self.function.boolean(load, outcome != 0));
        }
        // LLVM asks whether the index is that of a true entry, if there are only two.
        let is_within = Op::Compare(Predicate::new(Domain::Unsigned, Predicate::LESS));
        let operands = [self.function.operand(load, 0), self.function.integer(length)];
        self.rebuild(is_within, &operands)
    }

    /// The `first` and `stride` of a flattened index `i * stride + first`.
    fn column(&self, index: Value) -> (u64, u64) {
        let (scaled, first) = self.function.without_offset(index);
        let product = self.function.as_binary_with_constant(scaled, Binary::Mul);
        product.filter(|&(_, stride)| first < stride).map_or((0, 1), |(_, stride)| (first, stride))
    }
}
