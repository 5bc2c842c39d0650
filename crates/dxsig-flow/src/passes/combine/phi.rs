//! Rules that move operations across phis, and so into or out of the arms of a branch.

use smallvec::SmallVec;

use super::Rewriter;
use crate::ir::{Cast, Op, Value, Values};

/// The largest group of phis that is searched for a single value.
const MAX_PHI_GROUP: usize = 16;

impl Rewriter<'_> {
    /// A phi that only feeds a chain of values that leads back to it is never seen.
    pub(super) fn phi_of_dead_cycle(&mut self) -> Option<Value> {
        let function = &*self.function;
        let chain = std::iter::successors(function.sole_user(self.value), |&link| function.sole_user(link));
        let is_cycle = chain
            .take(MAX_PHI_GROUP)
            .take_while(|&link| !function[link].effect.is_kept())
            .any(|link| link == self.value);
        is_cycle.then(|| self.function.undefined(self.function[self.value].ty))
    }

    /// Phis that only pass one value around among themselves are that value.
    pub(super) fn phi_of_one_value(&mut self) -> Option<Value> {
        let function = &*self.function;
        let only = function.operands(self.value).find(|&operand| !function.is_phi(operand))?;
        let (mut group, mut next): (Values, _) = (smallvec::smallvec![self.value], 0);
        while let Some(&phi) = group.get(next) {
            for operand in function.operands(phi).filter(|&operand| operand != only) {
                if !function.is_phi(operand) || group.len() == MAX_PHI_GROUP {
                    return None;
                } else if !group.contains(&operand) {
                    group.push(operand);
                }
            }
            next += 1;
        }
        Some(only)
    }

    /// `phi(a + x, b + x)` is `phi(a, b) + x`, if nothing else uses the sums.
    pub(super) fn phi_of_same_operation(&mut self) -> Option<Value> {
        let function = &mut *self.function;
        let (first, block) = (function.operand(self.value, 0), function[self.value].block);
        let op = function[first].op;
        if !matches!(op, Op::Binary(_) | Op::Compare(_) | Op::Cast(_)) {
            return None;
        }
        let incoming = function.operand_list(self.value);
        let operand_type = function[function.operand(first, 0)].ty;
        let is_alike = |&value: &Value| {
            function[value].op == op
                && function[value].uses == 1
                && function[function.operand(value, 0)].ty == operand_type
        };
        // LLVM makes no phi of a wider integer than the one it has.
        if !incoming.iter().all(is_alike) || op == Op::Cast(Cast::Truncate) {
            return None;
        }
        let column = |index: usize| incoming.iter().map(|&value| function.operand(value, index)).collect::<Values>();
        let columns: SmallVec<[Values; 2]> = (0..function.operand_count(first)).map(column).collect();
        let differs = |column: &Values| column.iter().any(|&value| value != column[0]);
        if let [left, right] = &columns[..]
            && differs(right)
            && (differs(left) || function.is_constant(right[0]))
        {
            return None;
        }
        let merge = |column: &Values| {
            if differs(column) { function.insert_phi(block, operand_type, column) } else { column[0] }
        };
        let operands: Values = columns.iter().map(merge).collect();
        Some(function.insert_like(function.after_phis(block), first, &operands))
    }

    /// An operation with a constant on a phi or select of constants is done to each choice.
    pub(super) fn operation_on_choices(&mut self) -> Option<Value> {
        let choice = self.operand(0);
        if !matches!(self.function[choice].op, Op::Phi | Op::Select) {
            return None;
        }
        let operands = self.function.operand_list(self.value);
        if self.function[choice].uses != 1 || !operands[1..].iter().all(|&operand| self.function.is_constant(operand)) {
            return None;
        }
        if self.function.is_phi(choice) { self.operation_on_phi(operands) } else { self.operation_on_select(operands) }
    }

    /// A select on a phi of constants is a phi of its choices, if each predecessor has them.
    pub(super) fn select_on_phi(&mut self) -> Option<Value> {
        let function = &*self.function;
        let condition = &function[self.operand(0)];
        let is_at_hand = |choice: Value| match function[choice].block {
            _ if function.is_constant(choice) => true,
            home if home == condition.block => function.is_phi(choice),
            _ => function[self.value].block == condition.block,
        };
        let applies = matches!(condition.op, Op::Phi) && condition.uses == 1;
        (applies && function.operands(self.value).all(is_at_hand))
            .then(|| self.operation_on_phi(self.function.operand_list(self.value)))?
    }

    /// One choice may be variable. The operation on it is then done in its predecessor.
    fn operation_on_phi(&mut self, operands: Values) -> Option<Value> {
        let function = &mut *self.function;
        let (phi, instruction) = (operands[0], function[self.value]);
        let block = function[phi].block;
        let incoming: SmallVec<[_; 4]> =
            function.operands(phi).zip(function[block].predecessors.iter().copied()).collect();
        let mut variables = incoming.iter().filter(|choice| function.bits(choice.0).is_none());
        if let Some(&(value, from)) = variables.next() {
            let may_repeat = self.tree.has_loops && function.is_in_cycle(block, self.tree);
            let is_plain =
                !matches!(function[value].op, Op::Phi | Op::Undefined) && function.jump_target(from).is_some();
            if variables.next().is_some() || !is_plain || may_repeat {
                return None;
            }
        }
        let mut results = Values::new();
        for (_, from) in incoming {
            let on_edge =
                |&value: &Value| if function[value].block == block { function.incoming(value, from) } else { value };
            let operands: Values = operands.iter().map(on_edge).collect();
            let position = function.before_terminator(from);
            results.push(function.build(
                position,
                instruction.op,
                instruction.ty,
                &operands,
                instruction.flags,
                self.folds,
            ));
        }
        Some(function.insert_phi(block, instruction.ty, &results))
    }

    fn operation_on_select(&mut self, mut operands: Values) -> Option<Value> {
        let [condition, if_true, if_false] = self.function.operand_list(operands[0])[..] else { return None };
        let is_boolean = self.function[if_true].ty.scalar == crate::ir::Scalar::Bool;
        if is_boolean || !self.function.is_constant(if_true) && !self.function.is_constant(if_false) {
            return None;
        }
        let op = self.function[self.value].op;
        let [if_true, if_false] = [if_true, if_false].map(|choice| {
            operands[0] = choice;
            self.rebuild(op, &operands)
        });
        self.rebuild(Op::Select, &[condition, if_true?, if_false?])
    }
}
