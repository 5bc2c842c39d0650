//! Rules for Booleans and selects.

use super::Rewriter;
use crate::fold::Folds;
use crate::ir::{Binary, Function, Instruction, Op, Position, Predicate, Scalar, Value, Values};

impl Function {
    /// `x`, if `value` is `!x`.
    fn as_not(&self, value: Value) -> Option<Value> {
        let (operand, all) = self.as_binary(value, Binary::Xor)?;
        (self[value].ty.scalar == Scalar::Bool && self.bits(all) == Some(1)).then_some(operand)
    }
}

impl Rewriter<'_> {
    fn not(&mut self, condition: Value) -> Value {
        self.function.build_not(Position::Before(self.value), condition)
    }

    /// `!(a < b)` is `a >= b`.
    pub(super) fn not_of_comparison(&mut self) -> Option<Value> {
        let test = self.function.as_not(self.value).filter(|&test| self.function[test].uses == 1)?;
        let Op::Compare(predicate) = self.function[test].op else { return None };
        self.rebuild(Op::Compare(predicate.inverse()), &self.function.operand_list(test))
    }

    /// `(int)b == 0` is `!b`.
    pub(super) fn test_of_boolean(&mut self, predicate: Predicate) -> Option<Value> {
        let is_integer = !self.function[self.operand(0)].ty.scalar.is_float();
        let (boolean, _) =
            is_integer.then(|| self.function.tested_boolean(predicate, self.operand(0), self.operand(1)))??;
        Some(self.not(boolean))
    }

    /// A branch on `!x` is a branch on `x` with its targets exchanged.
    pub(super) fn branch_on_not(&mut self) -> Option<Value> {
        let (negation, block) = (self.operand(0), self.function[self.value].block);
        let condition = self.function.as_not(negation)?;
        self.function.set_operand(self.value, 0, condition);
        self.function[block].successors.swap(0, 1);
        None
    }

    pub(super) fn simplify_select(&mut self) -> Option<Value> {
        let [condition, if_true, if_false] = [0, 1, 2].map(|index| self.operand(index));
        let function = &*self.function;
        if let Some(condition) = function.as_not(condition) {
            return self.rebuild(Op::Select, &[condition, if_false, if_true]);
        }
        // An inner select on the same condition has already been decided.
        let decided = |choice: Value, index: usize| {
            let is_same = function[choice].op == Op::Select && function.operand(choice, 0) == condition;
            if is_same { function.operand(choice, index) } else { choice }
        };
        let choices = [decided(if_true, 1), decided(if_false, 2)];
        if choices != [if_true, if_false] {
            return self.rebuild(Op::Select, &[condition, choices[0], choices[1]]);
        }
        self.select_between_equals(condition, choices)
            .or_else(|| self.select_of_special_case(condition, choices))
            .or_else(|| self.select_of_booleans(condition, choices))
    }

    /// `a == b ? a : b` is `b`.
    fn select_between_equals(&self, condition: Value, choices: [Value; 2]) -> Option<Value> {
        let Op::Compare(predicate) = self.function[condition].op else { return None };
        let compares_choices = self.function.operands(condition).eq(choices)
            || self.function.operands(condition).eq([choices[1], choices[0]]);
        (predicate.is_integer_equality() && compares_choices)
            .then(|| choices[usize::from(predicate == Predicate::INTEGER_EQUAL)])
    }

    /// `x == 0 ? 0.0 : (float)x` is `(float)x`, and `x == 0 ? (float)x : 0.0` is zero.
    fn select_of_special_case(&mut self, condition: Value, choices: [Value; 2]) -> Option<Value> {
        let (subject, predicate, _) =
            self.function.as_constant_test(condition).filter(|test| test.1.is_integer_equality())?;
        let [special, general] = if predicate == Predicate::INTEGER_EQUAL { choices } else { [choices[1], choices[0]] };
        let constant = self.function.operand(condition, 1);
        let mut when_equal = |choice: Value| {
            let Instruction { op, ty, flags, .. } = self.function[choice];
            let operands =
                self.function.operands(choice).map(|operand| if operand == subject { constant } else { operand });
            let operands: Values =
                matches!(op, Op::Binary(_) | Op::Cast(_) | Op::Compare(_)).then(|| operands.collect())?;
            self.function.fold(op, ty, &operands, flags, Folds::Exact)
        };
        (when_equal(general) == Some(special) || when_equal(special) == Some(general)).then_some(general)
    }

    /// `c ? true : x` is `c | x`, and so on.
    fn select_of_booleans(&mut self, condition: Value, [if_true, if_false]: [Value; 2]) -> Option<Value> {
        if self.function[if_true].ty != self.function[condition].ty {
            return None;
        }
        let truth = |choice: Value, if_condition: u64| {
            if choice == condition { Some(if_condition) } else { self.function.bits(choice) }
        };
        let (logic, condition, other) = match (truth(if_true, 1), truth(if_false, 0)) {
            (Some(1), _) => (Binary::Or, condition, if_false),
            (_, Some(0)) => (Binary::And, condition, if_true),
            (Some(_), _) => (Binary::And, self.not(condition), if_false),
            (_, Some(_)) => (Binary::Or, self.not(condition), if_true),
            _ => return None,
        };
        self.rebuild(Op::Binary(logic), &[condition, other])
    }
}
