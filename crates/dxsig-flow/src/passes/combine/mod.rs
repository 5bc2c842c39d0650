//! LLVM's InstCombine: rewrites that make new instructions, and the sinking of values into the branch that uses them.

mod addends;
mod bits;
mod comparison;
mod logic;
mod phi;
mod sink;
mod stores;
mod sum;
mod vector;

pub(super) use self::sink::sink_past_loops;
use super::Policy;
use crate::fold::Folds;
use crate::graph::Dominators;
use crate::ir::{Cast, Dxil, Flags, Function, Op, Position, Type, Value};

/// More rewrites for each instruction than any shader needs. It only stops rules that would undo each other.
const MAX_VISITS: usize = 32;

/// Applies the rules to what has changed since the last time, or to everything if this is the first.
pub(super) fn run(function: &mut Function, policy: &Policy, last_run: Option<u32>) {
    let (tree, folds) = (function.dominators(), policy.folds());
    super::memory::delete_unread_variables(function);
    if last_run.is_none() && !function.keeps_vectors {
        // LLVM sinks a value when it first sees it, before a rewrite further on can give it a second use.
        tree.order.iter().for_each(|&block| sink::into_successors(function, block));
    }
    let mut budget = MAX_VISITS * function.size();
    let mut looks_at_all = last_run.is_none() || function.keeps_vectors;
    loop {
        let revision = function.revision;
        for &block in if looks_at_all || function.uses_memory() { &tree.order[..] } else { &[] } {
            let mut cursor =
                if looks_at_all { function.cursor(block) } else { function.cursor_before_terminator(block) };
            while let Some(value) = cursor.next(function) {
                // What is not queued has been folded already. Whether a store can move depends on other blocks.
                if function.keeps_vectors {
                    // The rules for vectors undo each other's chances, so their order counts.
                    Rewriter { function, value, folds, tree: &tree }.fold_or_apply();
                } else if !function[value].flags.contains(Flags::QUEUED)
                    && (looks_at_all || matches!(function[value].op, Op::Store(_)))
                {
                    Rewriter { function, value, folds, tree: &tree }.apply(None);
                }
            }
        }
        while let Some(value) = function.dequeue().filter(|_| budget > 0) {
            budget -= 1;
            Rewriter { function, value, folds, tree: &tree }.fold_or_apply();
            if last_run.is_some() {
                sum::revisit_enclosing_sum(function, value);
            }
        }
        // The rules for vectors go by use counts several operations away, which the queue does not follow.
        looks_at_all = function.keeps_vectors && function.revision != revision && budget > 0;
        if !looks_at_all {
            break;
        }
    }
    for &block in tree.order.iter() {
        if function.has_changed_nearby(block, last_run.unwrap_or(0)) {
            sink::into_successors(function, block);
        }
    }
}

/// One instruction under the rules, each of which returns its replacement.
struct Rewriter<'a> {
    function: &'a mut Function,
    value: Value,
    folds: Folds,
    tree: &'a Dominators,
}

impl Rewriter<'_> {
    #[inline]
    fn fold_or_apply(&mut self) {
        let folded = self.function.fold_instruction(self.value, self.folds, Some(self.tree));
        self.apply(folded);
    }

    #[inline]
    fn apply(&mut self, folded: Option<Value>) {
        if let Some(replacement) = folded.or_else(|| self.rewrite()) {
            self.function.replace(self.value, replacement);
        }
        self.function.erase_unused();
    }

    fn rewrite(&mut self) -> Option<Value> {
        let op = self.function[self.value].op;
        match op {
            Op::Phi => {
                self.phi_of_dead_cycle().or_else(|| self.phi_of_one_value()).or_else(|| self.phi_of_same_operation())
            }
            Op::Binary(binary) if !self.has_constant_operand() => self
                .merge_addends(binary)
                .or_else(|| self.cancel_terms(binary))
                .or_else(|| self.logic_before_widening(binary))
                .or_else(|| self.masked_bits_flipped(binary))
                .or_else(|| self.operation_on_shuffles(binary)),
            Op::Binary(binary) => self
                .constant_to_the_right()
                .or_else(|| self.not_of_comparison())
                .or_else(|| self.remainder_as_mask(binary))
                .or_else(|| self.merge_constants(binary))
                .or_else(|| self.merge_addends(binary))
                .or_else(|| self.cancel_terms(binary))
                .or_else(|| self.bypass_unseen_bits(binary))
                .or_else(|| self.operation_on_choices()),
            Op::Compare(predicate) => self
                .constant_to_the_right()
                .or_else(|| self.test_of_boolean(predicate))
                .or_else(|| self.range_of_one())
                .or_else(|| self.test_of_converted_integer(predicate))
                .or_else(|| self.test_of_table(predicate))
                .or_else(|| self.operation_on_choices()),
            Op::Cast(Cast::Truncate) => self.bypass_truncated_bits().or_else(|| self.operation_on_choices()),
            Op::Cast(_) => self.operation_on_choices(),
            Op::Select => self.simplify_select().or_else(|| self.select_on_phi()),
            Op::Dxil(Dxil::FMad | Dxil::IMad) => {
                self.function.reduce_mad(self.value, &self.function.operand_list(self.value), self.folds)
            }
            Op::Extract(_) if self.function.has_several_results(self.operand(0)) => None,
            Op::Extract(lane) => self.narrow(lane),
            Op::Build => self.build_as_shuffle(),
            Op::Insert(lane) => self.simplify_insertion(lane),
            Op::Shuffle(_) => self.simplify_shuffle(),
            Op::Store(_) if self.store_of_own_value() => None,
            Op::Store(_) => self.store_after_join().and(None),
            Op::Branch => self.branch_on_not(),
            _ => None,
        }
    }

    fn operand(&self, index: usize) -> Value {
        self.function.operand(self.value, index)
    }

    fn has_constant_operand(&self) -> bool {
        self.function.operands(self.value).any(|operand| self.function.is_constant(operand))
    }

    fn is_fast(&self, value: Value) -> bool {
        self.folds == Folds::FastMath && !self.function[value].flags.contains(Flags::PRECISE)
    }

    /// Makes an instruction in front of the one being rewritten, unless it folds.
    fn build(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        let flags = self.function[self.value].flags;
        self.function.build(Position::Before(self.value), op, ty, operands, flags, self.folds)
    }

    /// Makes an instruction of the same type as the one being rewritten.
    fn rebuild(&mut self, op: Op, operands: &[Value]) -> Option<Value> {
        Some(self.build(op, self.function[self.value].ty, operands))
    }

    /// `c + x` is `x + c`, so that other rules need to look on one side only.
    fn constant_to_the_right(&mut self) -> Option<Value> {
        let (left, right) = (self.operand(0), self.operand(1));
        match self.function[self.value].op {
            _ if !self.function.is_constant(left) || self.function.is_constant(right) => None,
            Op::Binary(binary) if binary.is_commutative() => self.rebuild(Op::Binary(binary), &[right, left]),
            Op::Compare(predicate) => self.rebuild(Op::Compare(predicate.swapped()), &[right, left]),
            _ => None,
        }
    }
}
