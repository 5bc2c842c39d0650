//! Sweeps that fold every instruction and drop the dead ones.

use super::{cfg, dead};
use crate::fold::Folds;
use crate::ir::Function;

/// Folds until nothing changes, like LLVM's `instsimplify`. Without optimization no other pass deletes the branches
/// that constants decide, so then this one does.
pub(super) fn run(function: &mut Function, folds: Folds) {
    loop {
        let (tree, revision) = (function.dominators(), function.revision);
        for &block in &tree.order {
            let mut cursor = function.cursor(block);
            while let Some(value) = cursor.next(function) {
                if let Some(folded) = function.fold_instruction(value, folds, Some(&tree)) {
                    function.replace(value, folded);
                }
            }
            if folds == Folds::Unoptimized {
                cfg::fold_constant_terminator(function, block);
            }
        }
        // One sweep is enough unless a phi came before its operand, or lost one.
        if function.revision == revision || !tree.has_loops && function.cached_dominators.is_some() {
            return dead::unused(function);
        }
    }
}
