//! Folds what has changed, like LLVM's `instsimplify`.

use super::cfg;
use crate::fold::Folds;
use crate::graph::Dominators;
use crate::ir::{Function, Value};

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
        if is_header_phi(function, &tree, value) {
            function.fold_phi(value, Some(&tree)).into_iter().for_each(|folded| function.replace(value, folded));
            continue;
        }
        match function.fold_instruction(value, folds, Some(&tree)) {
            Some(folded) if !function.is_phi(value) || function.is_constant(folded) => function.replace(value, folded),
            Some(_) => waiting.push(value),
            None => waiting.extend(Some(value).filter(|&value| value == function.terminator(function[value].block))),
        }
    }
    function.erase_unused();
    waiting.retain(|&value| function.is_placed(value));
    waiting.into_iter().for_each(|value| function.enqueue(value));
}

fn is_header_phi(function: &Function, tree: &Dominators, value: Value) -> bool {
    let block = function[value].block;
    function.is_phi(value) && function[block].predecessors.iter().any(|&from| tree.dominates(block, from))
}

/// The last step of `-Od`: one round over the phis, too late to delete the branches that only they needed.
pub(super) fn phis(function: &mut Function) {
    for &block in function.dominators().order.iter() {
        for phi in function.phi_list(block) {
            if let Some(value) = function.fold_phi(phi, None) {
                function.replace(phi, value);
            }
        }
    }
    function.erase_unused();
}
