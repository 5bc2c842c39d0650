//! DXC's CleanupDxBreak. A `break` stays a branch only if the code before it depends on a wave operation of its loop.

use rustc_hash::FxHashSet;

use super::cfg;
use crate::graph::Loops;
use crate::ir::{Block, Dxil, Function, Op, Type, Value};

pub(super) fn release(function: &mut Function) {
    if !function.has(Dxil::Break) {
        return;
    }
    let (sensitive, always) = (sensitive_blocks(function), function.constant(Type::BOOL, 1));
    for condition in operations(function, |dxil| dxil == Dxil::Break) {
        let block = function[condition].block;
        if !sensitive.contains(&block) {
            function.replace(condition, always);
            cfg::fold_constant_terminator(function, block);
        }
    }
    // A loop that always breaks is none any more, and its attribute must not pass to another.
    let loops = Loops::find(function);
    for &block in function.order().iter() {
        function[block].loop_hint.take_if(|_| loops.around(block).is_none_or(|looped| looped.header != block));
    }
}

fn operations(function: &mut Function, is_wanted: fn(Dxil) -> bool) -> Vec<Value> {
    let tree = function.dominators();
    function.select(&tree.order, |instruction| matches!(instruction.op, Op::Dxil(dxil) if is_wanted(dxil)))
}

/// The blocks that hold a wave operation or what is computed from it, and whose innermost loop holds the operation.
fn sensitive_blocks(function: &mut Function) -> FxHashSet<Block> {
    let loops = Loops::find(function);
    let (mut blocks, mut seen) = (FxHashSet::default(), FxHashSet::default());
    for operation in operations(function, Dxil::is_wave_sensitive) {
        let Some(source) = loops.around(function[operation].block) else { continue };
        let mut pending = vec![operation];
        while let Some(value) = pending.pop() {
            let block = function[value].block;
            let Some(looped) = loops.around(block).filter(|_| seen.insert((source.header, value))) else { continue };
            blocks.extend(looped.contains(source.header).then_some(block));
            pending.extend(function.uses(value).map(|usage| function.user(usage)));
        }
    }
    blocks
}
