//! Spreads `precise` from the marked values to all that feeds them.

use fixedbitset::FixedBitSet;

use crate::graph::ControlDependence;
use crate::ir::{Dxil, Flags, Function, Op, Value};

pub(super) fn run(function: &mut Function) {
    if !function.has(Dxil::Precise) {
        return;
    }
    let tree = function.dominators();
    let effects = function.select(&tree.order, |instruction| instruction.effect.is_kept());
    let marks: Vec<Value> =
        effects.iter().copied().filter(|&value| function[value].op == Op::Dxil(Dxil::Precise)).collect();
    let control = ControlDependence::new(function, &tree.order);
    let mut precise_variables = FixedBitSet::with_capacity(function.variables.len());
    let mut pending: Vec<Value> = marks.iter().map(|&mark| function.operand(mark, 0)).collect();
    marks.into_iter().for_each(|mark| function.erase(mark));
    while let Some(value) = pending.pop() {
        if !function.is_placed(value) || function[value].flags.contains(Flags::PRECISE) {
            continue;
        }
        function[value].flags |= Flags::PRECISE;
        pending.extend(function.operands(value));
        let block = function[value].block;
        match function[value].op {
            Op::Load(variable) if !precise_variables.put(variable.index()) => {
                pending.extend(effects.iter().filter(|&&store| function[store].op == Op::Store(variable)));
            }
            Op::Phi => {
                let deciders = function[block].predecessors.iter().flat_map(|&from| control.deciders(from));
                pending.extend(deciders.map(|&decider| function.terminator(decider)));
            }
            _ => {}
        }
        pending.extend(control.deciders(block).iter().map(|&decider| function.terminator(decider)));
    }
}
