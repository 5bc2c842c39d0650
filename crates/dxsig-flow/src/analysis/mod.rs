//! Reads the [`Facts`] off optimized functions.

mod constant_homes;
mod dependence;
mod evaluated;
pub(crate) mod misuse;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

pub(crate) use self::evaluated::evaluated_ports;
use crate::ir::{Dxil, Effect, Function, Instruction, Op, Port, Scalar, Storage, Value};
use crate::{ElementUse, Facts, Placement, ResourceId, ResourceUse, Signature};

/// Analyses an optimized function. `placements` holds the elements of each [`Signature`].
pub fn analyse(function: &mut Function, placements: &[Vec<Placement>; 3]) -> Facts {
    let elements = placements.each_ref().map(|signature| vec![ElementUse::default(); signature.len()]);
    let mut facts = Facts { elements, ..Facts::default() };
    let tree = function.dominators();
    let is_notable = |instruction: &Instruction| {
        (instruction.effect != Effect::Pure) | matches!(instruction.op, Op::LoadInput(_) | Op::Handle(_))
    };
    record_uses(function, &function.select(&tree.order, is_notable), &mut facts);
    facts.uses_view_id = function.has(Dxil::ViewId);
    if placements.iter().any(|signature| !signature.is_empty()) {
        dependence::trace(function, &tree, placements, &mut facts);
    }
    facts
}

fn record_uses(function: &Function, values: &[Value], facts: &mut Facts) {
    let mut variables = FixedBitSet::with_capacity(function.variables.len());
    let mut resources = FixedBitSet::new();
    let mut wide_atomics = Vec::new();
    for &value in values {
        match function[value].op {
            // Reading the output patch marks nothing.
            Op::LoadInput(port) if port.signature != Signature::Output => record_port(function, value, port, facts),
            Op::StoreOutput(port) if !is_dropped_store(function, value, port) => {
                record_port(function, value, port, facts)
            }
            Op::Handle(resource) => resources.grow_and_insert(resource.0 as usize),
            Op::Dxil(Dxil::Atomic) if function[value].ty.scalar == Scalar::I64 => wide_atomics.push(value),
            op => variables.extend(op.variable().map(|variable| variable.index())),
        }
    }
    let wide_atomics = resources_of(function, values, &wide_atomics);
    for resource in resources.ones().map(|index| ResourceId(index as u32)) {
        let (has_counter, has_64_bit_atomics) =
            (function.counters.contains(&resource), wide_atomics.contains(&resource));
        facts.resources.push(ResourceUse { resource, has_counter, has_64_bit_atomics });
    }
    for variable in variables.ones().map(|index| &function.variables[index]) {
        if let Storage::GroupShared(bytes) = variable.storage {
            facts.groupshared_bytes +=
                u64::from(bytes) * u64::from(variable.ty.lanes) * u64::from(variable.length.unwrap_or(1));
        }
    }
}

/// DXC drops stores of undefined values to ordinary outputs. Patch constants stay, as do mesh outputs, which have a
/// vertex index.
fn is_dropped_store(function: &Function, store: Value, port: Port) -> bool {
    let is_undefined = |index: usize| function.is_undefined(function.operand(store, index));
    port.signature == Signature::Output && is_undefined(1) && is_undefined(2)
}

fn record_port(function: &Function, access: Value, port: Port, facts: &mut Facts) {
    let element = &mut facts.elements[port.signature as usize][usize::from(port.element)];
    element.usage |= 1 << port.column;
    element.dynamic |= u8::from(function.bits(function.operand(access, 0)).is_none()) << port.column;
}

/// The resources whose hidden counter a function updates.
pub(crate) fn counters(function: &mut Function) -> Vec<ResourceId> {
    if !function.has(Dxil::UpdateCounter) {
        return Vec::new();
    }
    let order = function.order();
    let values = function.select(&order, |instruction| instruction.effect.is_kept());
    let updates: Vec<Value> =
        values.iter().copied().filter(|&value| function[value].op == Op::Dxil(Dxil::UpdateCounter)).collect();
    resources_of(function, &values, &updates)
}

/// The resources that the first operands of `operations` can refer to. All stores are among `values`.
fn resources_of(function: &Function, values: &[Value], operations: &[Value]) -> Vec<ResourceId> {
    let (mut resources, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending: Vec<Value> = operations.iter().map(|&operation| function.operand(operation, 0)).collect();
    while let Some(handle) = pending.pop() {
        match function[handle].op {
            _ if !seen.insert(handle) => {}
            Op::Handle(resource) => resources.push(resource),
            Op::Load(variable) => {
                pending.extend(values.iter().filter(|&&store| function[store].op == Op::Store(variable)))
            }
            _ => pending
                .extend(function.operands(handle).filter(|&operand| function[operand].ty.scalar == Scalar::Handle)),
        }
    }
    resources
}
