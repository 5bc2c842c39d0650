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
    // Going backwards, the loads that only a dead store needed are gone before they can keep earlier stores.
    for &(store, position) in accesses.stores.iter().rev() {
        let Op::Store(variable) = function[store].op else { continue };
        if accesses.is_dead(function, policy, variable, store, position) {
            function.erase(store);
            function.erase_unused();
        } else {
            stores.entry(variable).or_default().push(store);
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
    /// Whether no load can see a store, which has this position in the list of its block.
    fn is_dead(&self, function: &Function, policy: &Policy, variable: Variable, store: Value, position: usize) -> bool {
        let block = function[store].block;
        let list = &self.lists[&(variable, block)];
        let mut later =
            list[position + 1..].iter().copied().take(MAX_STEPS).filter(|&access| function.is_placed(access));
        let is_store = |access: Value| matches!(function[access].op, Op::Store(_));
        let decides = |&access: &Value| match is_store(access) {
            true => overwrites(function, access, store),
            false => overlap(function, store, access) != Overlap::Disjoint,
        };
        let is_unseen_until = |call| !self.is_exposed(function, variable) || call == self.calls_before.get(&store);
        if let Some(next) = later.clone().find(decides) {
            return is_store(next) && is_unseen_until(self.calls_before.get(&next));
        }
        // An array that one block fills and uses ends its life there.
        let data = &function[variable];
        let is_confined = || self.block_counts[&variable] == 1 && is_store(list[0]);
        let returns = function[function.terminator(block)].op == Op::Return;
        data.storage == Storage::Local
            && (returns || policy.has_lifetimes && is_confined())
            && list.len() - position <= MAX_STEPS
            && is_unseen_until(self.last_calls.get(&block))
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
