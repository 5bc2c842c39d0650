//! Sweeps that fold every instruction and drop the dead ones.

use super::{Policy, cfg, dead};
use crate::fold::Folds;
use crate::ir::{Function, Op};

/// Folds until nothing changes, like LLVM's `instsimplify`.
pub(super) fn run(function: &mut Function, folds: Folds) {
    while sweep(function, folds, |_, _, _| true) && function.dominators().has_loops {}
    dead::unused(function);
}

/// Folds as much as the optimization level allows.
pub(super) fn run_for(function: &mut Function, policy: &Policy) {
    if policy.level > 0 { run(function, policy.folds()) } else { unoptimized(function, policy) }
}

/// What `-Od` does: it finds constants and deletes the branches that they decide, but keeps other identities.
pub(super) fn unoptimized(function: &mut Function, policy: &Policy) {
    loop {
        let revision = function.revision;
        sweep(function, policy.folds(), Function::may_fold_unoptimized);
        for &block in &function.dominators().order {
            cfg::fold_constant_terminator(function, block);
        }
        if function.revision == revision {
            return dead::unused(function);
        }
    }
}

impl Function {
    pub(super) fn may_fold_unoptimized(&self, op: Op, folded: crate::ir::Value) -> bool {
        self.is_constant(folded) || matches!(op, Op::Phi | Op::Select | Op::Extract(_))
    }
}

/// One pass in reverse postorder. Says whether a phi may have been missed, because it was passed before its operand.
fn sweep(function: &mut Function, folds: Folds, accept: impl Fn(&Function, Op, crate::ir::Value) -> bool) -> bool {
    let (tree, revision) = (function.dominators(), function.revision);
    for &block in &tree.order {
        let mut cursor = function.cursor(block);
        while let Some(value) = cursor.next(function) {
            if let Some(folded) = function.fold_instruction(value, folds, Some(&tree))
                && accept(function, function[value].op, folded)
            {
                function.replace(value, folded);
            }
        }
    }
    function.revision != revision
}
