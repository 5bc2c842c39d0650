//! Keeps the operands of derivatives out of branches, by hiding them behind an operation with an effect.

use rustc_hash::FxHashSet;

use super::Policy;
use crate::graph::PostDominators;
use crate::ir::{Block, Dxil, Flags, Function, Op, Position, Scalar, Value};

/// The operations that take a derivative, and of which operand. Sampling has the texture and the sampler before it.
const DERIVATIVES: [(Dxil, usize); 8] = [
    (Dxil::DerivCoarseX, 0),
    (Dxil::DerivCoarseY, 0),
    (Dxil::DerivFineX, 0),
    (Dxil::DerivFineY, 0),
    (Dxil::Sample, 2),
    (Dxil::SampleBias, 2),
    (Dxil::SampleCmp, 2),
    (Dxil::CalculateLod, 2),
];

fn differentiated_operand(op: Op) -> Option<usize> {
    let Op::Dxil(dxil) = op else { return None };
    DERIVATIVES.iter().find(|derivative| derivative.0 == dxil).map(|derivative| derivative.1)
}

/// Hides each such operand, or if it is computed in a branch, the values from outside that it is computed from.
pub(super) fn mark(function: &mut Function, policy: &Policy) {
    function.erase_unused();
    function.may_hide_vectors = false;
    if !policy.has_derivatives || !DERIVATIVES.iter().any(|derivative| function.has(derivative.0)) {
        return;
    }
    let tree = function.dominators();
    let derivatives = function.select(&tree.order, |instruction| differentiated_operand(instruction.op).is_some());
    // `fwidth` is not yet expanded into derivatives when DXC does this.
    let mut pending: Vec<Value> = derivatives
        .into_iter()
        .filter_map(|value| Some((value, differentiated_operand(function[value].op)?)))
        .filter(|&(value, _)| !function[value].flags.contains(Flags::EXPANDED))
        .map(|(value, index)| function.operand(value, index))
        .collect();
    let Some(after) = (!pending.is_empty()).then(|| PostDominators::new(function, &tree.order)).flatten() else {
        return;
    };
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if !function.is_placed(value) || function.is_phi(value) || !seen.insert(value) {
            continue;
        }
        if !after.dominates(function[value].block, Block::ENTRY) {
            pending.extend(function.operands(value));
        } else if function[value].ty.scalar != Scalar::Handle {
            hide(function, value);
        }
    }
}

/// Turns `value` itself into the hiding operation, so that all its users see that, and a copy does its work.
fn hide(function: &mut Function, value: Value) {
    let copy = function.insert_like(Position::Before(value), value, &function.operand_list(value));
    function.redefine(value, Op::Dxil(Dxil::Convergent), &[copy]);
}

pub(super) fn clear(function: &mut Function) {
    if function.has(Dxil::Convergent) {
        for &block in function.order().iter() {
            let mut cursor = function.cursor(block);
            while let Some(value) = cursor.next(function) {
                if matches!(function[value].op, Op::Dxil(Dxil::Convergent)) {
                    function.replace(value, function.operand(value, 0));
                }
            }
        }
    }
    function.erase_unused();
}
