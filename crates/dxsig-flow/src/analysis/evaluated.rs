//! The inputs that `EvaluateAttribute*` and `GetAttributeAtVertex` read.
//!
//! DXC counts these as neither usage nor dependence, so no byte depends on them. But a report of unused inputs must not
//! list them. The search ignores control flow, and so may find too many but never too few.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Function, Op, Port, Value, Variable};

/// The columns from which the values in [`Function::attributes`] may come. The optimizer removes their loads, so this
/// runs before it.
pub(crate) fn evaluated_ports(function: &Function) -> Vec<Port> {
    if function.attributes.is_empty() {
        return Vec::new();
    }
    let mut stores = FxHashMap::<Variable, Vec<Value>>::default();
    for value in (0..function.size() as u32).map(Value) {
        if let Op::Store(variable) = function[value].op {
            stores.entry(variable).or_default().push(function.operand(value, 2));
        }
    }
    let (mut pending, mut seen, mut ports) = (function.attributes.clone(), FxHashSet::default(), Vec::new());
    while let Some(value) = pending.pop().map(|value| function.resolve(value)) {
        match function[value].op {
            _ if !seen.insert(value) => {}
            Op::LoadInput(port) => ports.push(port),
            Op::Load(variable) => pending.extend(stores.remove(&variable).unwrap_or_default()),
            _ => pending.extend(function.operands(value)),
        }
    }
    ports
}
