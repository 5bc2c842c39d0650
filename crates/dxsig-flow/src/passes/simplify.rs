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

/// When DXC unrolls, the lanes that a branch leaves alone still have phis where it joins, and a `break` is still a
/// branch. Both shape the new exits of a loop, so they wait for the next pass.
pub(super) fn before_unrolling(function: &mut Function, folds: Folds) {
    let (tree, mut waiting) = (function.dominators(), Vec::new());
    function.erase_unused();
    while let Some(value) = function.dequeue() {
        let block = function[value].block;
        if function.is_phi(value) && tree.is_loop_header(function, block) {
            function.remove_if_trivial(value, Some(&tree));
            continue;
        }
        match function.fold_instruction(value, folds, Some(&tree)) {
            Some(folded) if !function.is_phi(value) || function.is_constant(folded) => function.replace(value, folded),
            Some(_) => waiting.push(value),
            None if value == function.terminator(block) => waiting.push(value),
            None => {}
        }
    }
    function.erase_unused();
    waiting.retain(|&value| function.is_placed(value));
    waiting.into_iter().for_each(|value| function.enqueue(value));
}

/// The last step of `-Od`: one round over the phis, too late to delete the branches that only they needed.
pub(super) fn phis(function: &mut Function) {
    for &block in function.dominators().order.iter() {
        function.phi_list(block).into_iter().for_each(|phi| function.remove_if_trivial(phi, None));
    }
    function.erase_unused();
}
