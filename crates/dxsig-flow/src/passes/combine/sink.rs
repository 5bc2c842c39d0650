//! Moves values towards their uses. Where a value ends up decides which branches it depends on.

use rustc_hash::FxHashMap;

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
        let op = function[value].op;
        is_before_write |= op.may_write();
        let may_move = op != Op::Phi && op.effect() <= if is_before_write { Effect::Pure } else { Effect::Reads };
        let Some(user) = function.sole_user(value).filter(|_| may_move) else { continue };
        let index = function.operands(user).position(|operand| operand == value).expect("the user uses it");
        let target = function.use_block((user, index));
        if target != block && function.single_predecessor(target) == Some(block) {
            function.move_to(value, function.after_phis(target));
        }
    }
}

/// Moves what a loop's preheader computes only for later code to the loop's exit, as LLVM's IndVarSimplify does.
pub(in crate::passes) fn sink_past_loops(function: &mut Function) {
    for looped in Loops::canonical(function).all.iter().rev() {
        let [(_, exit)] = looped.exits(function).take(2).collect::<Vec<_>>()[..] else { continue };
        let preheader = looped.preheader(function);
        let mut early_uses: FxHashMap<_, u32> = FxHashMap::default();
        let users = looped
            .blocks
            .iter()
            .chain([&preheader])
            .flat_map(|&block| function.contents(block))
            .chain(function.phis(exit));
        for operand in
            users.flat_map(|user| function.operands(user)).filter(|&operand| function[operand].block == preheader)
        {
            *early_uses.entry(operand).or_default() += 1;
        }
        let mut cursor = function.cursor_at_end(preheader);
        while let Some(value) = cursor.previous(function) {
            let op = function[value].op;
            if op.effect() == Effect::Pure
                && !matches!(op, Op::Phi | Op::Handle(_))
                && early_uses.get(&value).is_none_or(|&uses| uses == 0)
            {
                function
                    .operands(value)
                    .for_each(|operand| early_uses.get_mut(&operand).into_iter().for_each(|uses| *uses -= 1));
                function.move_to(value, function.after_phis(exit));
            }
        }
    }
}
