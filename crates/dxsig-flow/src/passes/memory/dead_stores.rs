//! Stores that no load needs.

use rustc_hash::FxHashMap;

use super::{Accesses, MAX_STEPS, Overlap, overlap};
use crate::ir::{Function, Op, Storage, Value, Values, Variable, VariableData};
use crate::passes::Policy;

/// The highest index at which a table of constants is looked for.
const MAX_TABLE_LENGTH: u64 = 1 << 16;

/// Deletes the stores that no load can see, and those that only fill a table with constants.
pub(in crate::passes) fn delete_stores(function: &mut Function, policy: &Policy) {
    delete_unread_variables(function);
    if !function.uses_memory() {
        return;
    }
    let tree = function.dominators();
    let accesses = Accesses::collect(function, &tree.order);
    let mut stores: FxHashMap<Variable, Vec<Value>> = FxHashMap::default();
    for (&(variable, block), list) in &accesses.lists {
        let data = &function[variable];
        // An array that one block fills and uses ends its life there.
        let is_confined = list.len() as i32 == data.loads + data.stores && function[list[0]].op == Op::Store(variable);
        let returns = function[function.terminator(block)].op == Op::Return;
        let ends_life = data.storage == Storage::Local && (returns || policy.has_lifetimes && is_confined);
        for (position, &access) in list.iter().enumerate() {
            match function[access].op {
                Op::Store(_) if accesses.is_dead(function, variable, &list[position..], ends_life) => {
                    function.erase(access)
                }
                Op::Store(_) => stores.entry(variable).or_default().push(access),
                _ => {}
            }
        }
    }
    stores.into_iter().for_each(|(variable, stores)| make_table(function, variable, &stores));
    for load in accesses.loads {
        if function[load].op.variable().is_some_and(|variable| function[variable].storage == Storage::Constant) {
            function
                .uses(load)
                .map(|usage| function.user(usage))
                .collect::<Values>()
                .into_iter()
                .for_each(|user| function.enqueue(user));
        }
    }
    function.erase_unused();
}

impl Accesses {
    /// Whether no load can see the store at the head of `list`, which holds the rest of its block's accesses.
    fn is_dead(&self, function: &Function, variable: Variable, list: &[Value], ends_life: bool) -> bool {
        let (store, later) = (list[0], &list[1..]);
        let is_store = |access: &Value| matches!(function[*access].op, Op::Store(_));
        let decides = |access: &&Value| match is_store(access) {
            true => overwrites(function, **access, store),
            false => overlap(function, store, **access) != Overlap::Disjoint,
        };
        let Some(next) = later.iter().take(MAX_STEPS).find(decides) else {
            return ends_life && later.len() < MAX_STEPS && later.iter().all(is_store);
        };
        let has_no_call_between = self.calls_before.get(next) == self.calls_before.get(&store);
        is_store(next) && (function[variable].storage == Storage::Local || has_no_call_between)
    }
}

/// Whether a later store covers all of an earlier one. A whole vector covers any of its lanes.
fn overwrites(function: &Function, later: Value, earlier: Value) -> bool {
    let is_whole = function.is_undefined(function.operand(later, 1));
    is_whole && function.operand(later, 0) == function.operand(earlier, 0)
        || overlap(function, later, earlier) == Overlap::Same
}

/// A local array each of whose elements only ever gets one constant starts with those constants, and needs no stores.
fn make_table(function: &mut Function, variable: Variable, stores: &[Value]) {
    let VariableData { storage: Storage::Local, length, ty, .. } = function[variable] else { return };
    let (undefined, mut initial) = (function.undefined(ty), Vec::new());
    for &store in stores {
        let index = function.bits(function.operand(store, 0)).filter(|&index| index < length.unwrap_or(1).into());
        let value = function.operand(store, 2);
        let Some(index) = index.filter(|&index| index < MAX_TABLE_LENGTH && function[value].ty == ty) else { return };
        initial.resize(initial.len().max(index as usize + 1), undefined);
        let earlier = std::mem::replace(&mut initial[index as usize], value);
        if !function.is_constant(value) || earlier != undefined && earlier != value {
            return;
        }
    }
    (function[variable].initial, function[variable].storage) = (initial, Storage::Constant);
    stores.iter().for_each(|&store| function.erase(store));
}

/// Deletes the stores to variables that are never loaded. Groupshared arrays are the exception.
pub(in crate::passes) fn delete_unread_variables(function: &mut Function) {
    function.erase_unused();
    while function.variables.iter().any(is_unread) {
        erase_unread_stores(function);
    }
}

fn is_unread(data: &VariableData) -> bool {
    let is_shared_array = matches!(data.storage, Storage::GroupShared(_)) && data.length.is_some();
    data.stores > 0 && data.loads == 0 && !is_shared_array
}

fn erase_unread_stores(function: &mut Function) {
    for &block in function.order().iter() {
        let mut cursor = function.cursor(block);
        while let Some(value) = cursor.next(function) {
            if matches!(function[value].op, Op::Store(variable) if is_unread(&function[variable])) {
                function.erase(value);
            }
        }
    }
    function.erase_unused();
}
