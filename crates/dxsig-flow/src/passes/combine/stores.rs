//! Rules for stores to arrays. They erase instructions themselves, since a store has no value to replace.

use super::Rewriter;
use crate::ir::{Block, Function, Op, Value};

fn have_same_place(function: &Function, left: Value, right: Value) -> bool {
    function[left].op.variable() == function[right].op.variable()
        && function.operands(left).take(2).eq(function.operands(right).take(2))
}

/// The last instruction of a block that touches memory.
fn last_access(function: &Function, block: Block) -> Option<Value> {
    function.preceding(function.terminator(block)).find(|&value| function[value].effect != crate::ir::Effect::Pure)
}

impl Rewriter<'_> {
    /// Storing what was just loaded from the same place does nothing.
    pub(super) fn store_of_own_value(&mut self) -> bool {
        let (function, store) = (&mut *self.function, self.value);
        let load = function.operand(store, 2);
        let is_same_place = matches!(function[load].op, Op::Load(_)) && have_same_place(function, load, store);
        let is_undefined = function.is_undefined(load);
        let keeps = |other: Value| {
            !function[other].effect.may_write()
                || function[other].op.variable().is_some_and(|other| Some(other) != function[store].op.variable())
        };
        if is_undefined
            || is_same_place && function.preceding(store).take_while(|&other| keeps(other)).any(|other| other == load)
        {
            function.erase(store);
        }
        !function.is_placed(store)
    }

    /// Stores to one place on both ways to a join become one store of a phi there, which no branch controls.
    pub(super) fn store_after_join(&mut self) -> Option<()> {
        let (function, store) = (&mut *self.function, self.value);
        let arm = function[store].block;
        let join = function.jump_target(arm).filter(|_| function.after(store) == function.before_terminator(arm))?;
        let [first, second] = function[join].predecessors[..] else { return None };
        let other_block = if first == arm { second } else { first };
        let other = last_access(function, other_block)
            .filter(|&other| function[other].op == function[store].op && have_same_place(function, store, other))?;
        let is_diamond = function.jump_target(other_block).is_some()
            && function.after(other) == function.before_terminator(other_block);
        let is_triangle = function.as_branch(other_block).is_some_and(|(_, targets)| targets.contains(&arm))
            && function.preceding(store).all(|value| function[value].effect == crate::ir::Effect::Pure);
        if [arm, other_block].contains(&join) || other == store || !is_diamond && !is_triangle {
            return None;
        }
        let incoming = [first, second].map(|from| function.operand(if from == arm { store } else { other }, 2));
        let mut operands = function.operand_list(store);
        operands[2] = function.insert_phi(join, function[incoming[0]].ty, &incoming);
        function.insert_like(function.after_phis(join), store, &operands);
        function.erase(store);
        function.erase(other);
        Some(())
    }
}
