//! Loop rotation: the first test of a loop becomes a branch around it, and the loop tests at its end.

use super::size::{Code, size};
use crate::graph::{Loop, Loops};
use crate::ir::{Binary, Cast, Effect, Function, Op, Values};

/// The largest header that is copied.
const MAX_HEADER_SIZE: u32 = 16;

pub(super) fn run(function: &mut Function) {
    for looped in Loops::canonical(function).all.iter().rev() {
        let is_forced = absorb_latch(function, looped);
        if is_forced || !looped.is_exiting(function, looped.latch(function)) {
            rotate(function, looped);
        }
    }
}

/// The last round. Canonical form by itself changes nothing that lasts, so it is made only for a loop that needs it.
pub(super) fn remaining(function: &mut Function) {
    let loops = Loops::find(function);
    let tests_last =
        |looped: &Loop| matches!(looped.latches(function)[..], [latch] if looped.is_exiting(function, latch));
    if !loops.all.iter().all(tests_last) {
        run(function);
    }
}

/// Moves a latch that only counts into the exiting block before it.
fn absorb_latch(function: &mut Function, looped: &Loop) -> bool {
    let latch = looped.latch(function);
    let Some(exiting) = function.single_predecessor(latch).filter(|_| function.jump_target(latch).is_some()) else {
        return false;
    };
    let steps: Values = function.contents(latch).filter(|&value| value != function.terminator(latch)).take(4).collect();
    let is_resize = |op: Op| matches!(op, Op::Cast(Cast::Truncate | Cast::ZeroExtend | Cast::SignExtend));
    let mut counting = steps.iter().map(|&step| function[step].op).filter(|&op| !is_resize(op));
    let only_counts = counting.next().is_none_or(|op| {
        use Binary::*;
        matches!(op, Op::Binary(Add | Sub | And | Or | Xor | Shl | LShr | AShr))
    });
    if !only_counts
        || counting.next().is_some()
        || steps.len() > 3
        || function.as_branch(exiting).is_none()
        || !looped.is_exiting(function, exiting)
    {
        return false;
    }
    steps.into_iter().for_each(|step| function.move_to(step, function.before_terminator(exiting)));
    function.redirect_all(exiting, latch, looped.header, &function.edge_values(latch, looped.header));
    function.delete_block(latch);
    true
}

fn rotate(function: &mut Function, looped: &Loop) {
    let header = looped.header;
    let Some((_, targets)) = function.as_branch(header) else { return };
    let Some(&body) = targets.iter().find(|&&target| looped.contains(target) && target != header) else { return };
    let preheader = looped.preheader(function);
    let is_small = size(function, &[header], Code::Combined).is_some_and(|size| size <= MAX_HEADER_SIZE);
    if !looped.is_exiting(function, header) || !is_small || function.jump_target(preheader).is_none() {
        return;
    }
    for value in function.body(header).collect::<Values>() {
        if function[value].effect == Effect::Pure
            && function.operands(value).all(|operand| !looped.contains(function[operand].block))
        {
            function.move_to(value, function.before_terminator(preheader));
        }
    }
    let latch = looped.latch(function);
    function.copy_into_predecessor(header, preheader, None);
    function[body].loop_hint = function[header].loop_hint.take();
    if function.jump_target(latch).is_some() {
        function.merge_into_predecessor(header, latch);
    }
}
