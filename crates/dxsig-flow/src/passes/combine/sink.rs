//! Moves values towards their uses. Where a value ends up decides which branches it depends on.

use crate::graph::Loops;
use crate::ir::{Block, Effect, Function, Op};

/// Moves each value with one use into the successor that holds the use, where it depends on the branch.
pub(super) fn into_successors(function: &mut Function, block: Block) {
    if !function[block].successors.iter().any(|&successor| function.single_predecessor(successor).is_some()) {
        return;
    }
    let mut is_before_write = false;
    let mut cursor = function.cursor_at_end(block);
    while let Some(value) = cursor.previous(function) {
        let effect = function[value].effect;
        is_before_write |= effect.may_write();
        let Some(usage) = function.sole_use(value) else { continue };
        let target = function.use_block(usage);
        let may_move =
            || !function.is_phi(value) && effect <= if is_before_write { Effect::Pure } else { Effect::Reads };
        if target != block && function.single_predecessor(target) == Some(block) && may_move() {
            function.move_to(value, function.after_phis(target));
        }
    }
}

/// Moves what a loop's preheader computes only for later code to the loop's exit, as LLVM's IndVarSimplify does.
pub(in crate::passes) fn sink_past_loops(function: &mut Function) {
    for looped in Loops::canonical(function).all.iter().rev() {
        let [(_, exit)] = looped.exits(function).take(2).collect::<Vec<_>>()[..] else { continue };
        let preheader = looped.preheader(function);
        let mut cursor = function.cursor_at_end(preheader);
        while let Some(value) = cursor.previous(function) {
            let op = function[value].op;
            let is_early = |usage| function.use_block(usage) == preheader || looped.contains(function.use_block(usage));
            if function[value].effect == Effect::Pure
                && !matches!(op, Op::Phi | Op::Handle(_))
                && !function.uses(value).any(is_early)
            {
                function.move_to(value, function.after_phis(exit));
            }
        }
    }
}
