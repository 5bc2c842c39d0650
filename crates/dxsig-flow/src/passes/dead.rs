//! Removal of values, loops and regions that nothing needs.

use rustc_hash::FxHashSet;

use crate::graph::{Dominators, Loop, Loops};
use crate::ir::{Block, Effect, Function, Op, Value};

/// The longest chain of operations that is moved out of a loop.
const MAX_HOISTED_DEPTH: u32 = 64;

/// Erases everything that no effect needs, cycles of phis included.
pub(super) fn cycles(function: &mut Function) {
    let tree = function.dominators();
    if !tree.has_loops {
        return function.erase_unused();
    }
    // Going backwards, only the operands of phis can have been passed when they turn out to be live.
    let (mut is_live, mut doubtful, mut pending) = (vec![false; function.size()], Vec::new(), Vec::new());
    for &block in tree.order.iter().rev() {
        let mut cursor = function.cursor_at_end(block);
        while let Some(value) = cursor.previous(function) {
            if !(is_live[value.index()] | function[value].effect.is_kept()) {
                doubtful.push(value);
            } else {
                function.operands(value).for_each(|operand| is_live[operand.index()] = true);
            }
        }
    }
    pending.extend(doubtful.iter().filter(|value| is_live[value.index()]));
    while let Some(value) = pending.pop() {
        let is_news = |operand: &Value| !std::mem::replace(&mut is_live[operand.index()], true);
        pending.extend(function.operands(value).filter(is_news));
    }
    doubtful.into_iter().rev().filter(|value| !is_live[value.index()]).for_each(|value| function.erase(value));
}

/// Deletes loops that have no effect and no used value, even if they might not end.
pub(super) fn loops(function: &mut Function) {
    for looped in Loops::find(function).all.iter().rev().filter(|looped| looped.is_innermost()) {
        hoist_results(function, looped);
    }
    erase_loops(function, Effect::Reads);
}

/// To see whether a loop is dead, LLVM moves its results out of it, up to the first that changes from trip to trip.
fn hoist_results(function: &mut Function, looped: &Loop) {
    let ([exit], Some(preheader)) = (&looped.exit_blocks(function)[..], looped.plain_preheader(function)) else {
        return;
    };
    let escaping = function.escaping_uses(&looped.blocks, |block| looped.contains(block));
    let passed_on = |phi: Value| {
        let edges = function.operands(phi).zip(&function[*exit].predecessors);
        let mut values = edges.filter(|(_, from)| looped.contains(**from)).map(|(value, _)| value);
        values.next().filter(|&first| values.all(|value| value == first))
    };
    let results: Vec<_> =
        escaping.iter().rev().map(|escaping| Some(escaping.0)).chain(function.phis(*exit).map(passed_on)).collect();
    _ = results
        .into_iter()
        .all(|result| result.is_some_and(|value| hoist(function, looped, preheader, value, MAX_HOISTED_DEPTH)));
}

/// Moves a value and its operands to the preheader, as far as they are the same in every trip.
fn hoist(function: &mut Function, looped: &Loop, preheader: Block, value: Value, depth: u32) -> bool {
    if !function.is_placed(value) || !looped.contains(function[value].block) {
        return true;
    }
    let is_hoisted = depth > 0
        && function[value].effect == Effect::Pure
        && function.speculation_cost(value).is_some()
        && function
            .operand_list(value)
            .into_iter()
            .all(|operand| hoist(function, looped, preheader, operand, depth - 1));
    is_hoisted.then(|| function.move_to(value, function.before_terminator(preheader)));
    is_hoisted
}

/// Deletes loops and branches that have no effect. Here wave operations do not count as one.
pub(super) fn regions(function: &mut Function) {
    while function.order().len() > 1 {
        let revision = function.revision;
        super::memory::delete_unread_variables(function);
        function.erase_unused();
        erase_loops(function, Effect::Wave);
        let tree = function.dominators();
        for &join in tree.order.iter().rev() {
            erase_region(function, &tree, join);
        }
        if function.revision == revision {
            return;
        }
    }
    super::memory::delete_unread_variables(function);
}

fn erase_loops(function: &mut Function, tolerated: Effect) {
    if Loops::find(function).all.iter().all(|looped| is_needed(function, looped, tolerated)) {
        return;
    }
    // Later loops go first, since they may be the only users of earlier ones.
    for looped in Loops::canonical(function).all.iter().rev() {
        if !is_needed(function, looped, tolerated) {
            erase_loop(function, looped);
        }
    }
}

/// Whether a loop has an effect, or a value that is used after it. Either is likeliest near its end.
fn is_needed(function: &Function, looped: &Loop, tolerated: Effect) -> bool {
    let is_outside = |usage| !looped.contains(function[function.user(usage)].block);
    looped.blocks.iter().rev().flat_map(|&block| function.contents(block)).any(|value| {
        let effect = function[value].effect;
        effect > tolerated && effect != Effect::Control || function.uses(value).any(is_outside)
    })
}

fn erase_loop(function: &mut Function, looped: &Loop) {
    let [exit] = looped.exit_blocks(function)[..] else { return };
    let is_invariant = |phi: Value| function.operands(phi).all(|operand| operand == function.operand(phi, 0));
    if !function.phis(exit).all(is_invariant) {
        return;
    }
    let values = function.edge_values(function[exit].predecessors[0], exit);
    function.redirect(looped.preheader(function), 0, exit, &values);
    delete_blocks(function, &looped.blocks);
}

/// Deletes blocks, and the values elsewhere that only they used.
fn delete_blocks(function: &mut Function, blocks: &[Block]) {
    blocks.iter().for_each(|&block| function.delete_block(block));
    function.erase_unused();
}

/// Jumps straight from the immediate dominator of `join` to `join`, if nothing between them matters.
fn erase_region(function: &mut Function, tree: &Dominators, join: Block) {
    let Some(start) = tree.parent(join) else { return };
    if function[join].predecessors.len() < 2 || function.phis(join).next().is_some() {
        return;
    }
    let mut region = FxHashSet::default();
    let mut pending = function[start].successors.to_vec();
    while let Some(block) = pending.pop() {
        if block == join || !region.insert(block) {
            continue;
        }
        let is_inside = block != start && tree.reaches(block) && tree.dominates(start, block);
        if !is_inside
            || function[function.terminator(block)].op == Op::Return
            || function.body(block).any(|value| function[value].effect > Effect::Wave)
        {
            return;
        }
        pending.extend_from_slice(&function[block].successors);
    }
    let is_entered_at_start =
        |block: &Block| function[*block].predecessors.iter().all(|from| *from == start || region.contains(from));
    if region.is_empty() || !region.iter().all(is_entered_at_start) {
        return;
    }
    function.keep_only_edge(start, 0);
    function.redirect(start, 0, join, &[]);
    delete_blocks(function, &region.into_iter().collect::<Vec<_>>());
}
