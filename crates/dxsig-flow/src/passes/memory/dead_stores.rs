//! Stores that no load needs.

use rustc_hash::FxHashMap;

use super::{Access, Accesses, MAX_STEPS, Overlap, overlap};
use crate::ir::{Effect, Function, Op, Storage, Value, Values, Variable, VariableData};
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
    let accesses = Accesses::collect(function, &tree.order, Effect::Reads);
    let mut stores: FxHashMap<Variable, Vec<Value>> = FxHashMap::default();
    // Going backwards, the loads that only a dead store needed are gone before they can keep earlier stores.
    for &store in accesses.all.iter().rev() {
        match function[store.value].op {
            Op::Store(_) if accesses.is_dead(function, policy, store) => {
                function.erase(store.value);
                function.erase_unused();
            }
            Op::Store(variable) => stores.entry(variable).or_default().push(store.value),
            _ => {}
        }
    }
    stores.into_iter().for_each(|(variable, stores)| make_table(function, variable, &stores));
    for load in accesses.all {
        if function[load.variable].storage == Storage::Constant {
            let users: Values = function.uses(load.value).map(|usage| function.user(usage)).collect();
            users.into_iter().for_each(|user| function.enqueue(user));
        }
    }
    function.erase_unused();
}

impl Accesses {
    /// Whether no load can see a store.
    fn is_dead(&self, function: &Function, policy: &Policy, store: Access) -> bool {
        let (variable, block) = (store.variable, function[store.value].block);
        let list = self.list(variable, block);
        let mut later =
            list[store.position + 1..].iter().take(MAX_STEPS).filter(|access| function.is_placed(access.value));
        let is_store = |access: &Access| matches!(function[access.value].op, Op::Store(_));
        let decides = |access: &&Access| match is_store(access) {
            true => overwrites(function, access.value, store.value),
            false => overlap(function, store.value, access.value) != Overlap::Disjoint,
        };
        let is_unseen_until = |call: usize| !self.is_reached(function, variable, store.calls_before..call);
        if let Some(next) = later.clone().find(decides) {
            return is_store(next) && is_unseen_until(next.calls_before);
        }
        // An array that one block fills and uses ends its life there.
        let is_confined = || self.usages[&variable].blocks == 1 && is_store(&list[0]);
        let returns = function[function.terminator(block)].op == Op::Return;
        function[variable].storage == Storage::Local
            && (returns || policy.has_lifetimes && is_confined())
            && list.len() - store.position <= MAX_STEPS
            && is_unseen_until(self.calls_in(block).end)
            && later.all(is_store)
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
    data.stores > 0 && data.loads == 0 && !data.is_shared_array()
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
