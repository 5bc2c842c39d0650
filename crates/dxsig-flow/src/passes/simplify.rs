//! Folds what has changed, like LLVM's `instsimplify`.

use super::cfg;
use crate::fold::Folds;
use crate::ir::Function;

/// Without optimization no other pass deletes the branches that constants decide, so then this one does.
pub(super) fn run(function: &mut Function, folds: Folds) {
    loop {
        let tree = function.dominators();
        function.erase_unused();
        while let Some(value) = function.dequeue() {
            if let Some(folded) = function.fold_instruction(value, folds, Some(&tree)) {
                function.replace(value, folded);
            } else if folds == Folds::Unoptimized && value == function.terminator(function[value].block) {
                cfg::fold_constant_terminator(function, function[value].block);
            }
        }
        function.erase_unused();
        if std::rc::Rc::ptr_eq(&tree, &function.dominators()) {
            return;
        }
    }
}
