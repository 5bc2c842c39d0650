//! Turns variables whose indices are all constant into SSA values, by the method of Cytron et al.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::graph::Dominators;
use crate::ir::{Block, Flags, Function, Op, Position, Scalar, Storage, Type, Value, Values, Variable, VariableData};

/// Which variables to promote. DXC gets to each kind at another time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Promote {
    /// Locals whose indices are constant in the source.
    Early,
    /// Locals whose indices have become constant.
    Locals,
    /// Static arrays.
    Statics,
    /// Arrays of resources, whose indices unrolling has made constant even without optimization.
    Resources,
}

impl Promote {
    fn includes(self, variable: &VariableData) -> bool {
        let is_resource = variable.ty.scalar == Scalar::Handle;
        match (self, variable.storage) {
            (_, Storage::Constant | Storage::GroupShared(_)) => false,
            _ if variable.is_pinned => false,
            (_, Storage::Local) if variable.has_dynamic_lane => self == Self::Locals,
            (Self::Early, _) if variable.is_nested && !is_resource => false,
            (Self::Early, storage) => {
                !variable.has_dynamic_index && (storage == Storage::Local || is_resource || variable.length.is_none())
            }
            (_, _) if variable.length.is_none() => false,
            (Self::Locals, storage) => storage == Storage::Local,
            (Self::Statics, storage) => storage == Storage::Static,
            (Self::Resources, _) => is_resource,
        }
    }
}

/// One element of a variable.
struct Slot {
    variable: Variable,
    index: u64,
    /// The nearest block that dominates every access.
    scope: Block,
    /// The first access overwrites the slot and is in `scope`, so no value enters the scope from outside.
    starts_in_scope: bool,
    /// Some block reads a value that it has not stored itself.
    crosses_blocks: bool,
    stores: SmallVec<[Block; 2]>,
    current: Value,
}

pub(super) fn run(function: &mut Function, promote: Promote) {
    let mut is_promoted: Vec<bool> =
        function.variables.iter().map(|data| data.loads + data.stores > 0 && promote.includes(data)).collect();
    if !is_promoted.contains(&true) {
        return;
    }
    let tree = function.dominators();
    let preorder = tree.preorder();
    let mut accesses = Vec::with_capacity(function.size() / 4);
    for access in function.select(&preorder, |instruction| instruction.op.variable().is_some()) {
        let Some(variable) = function[access].op.variable() else { continue };
        let data = &function[variable];
        let is_plain = data.length.is_none() && !data.has_dynamic_lane;
        if promote.includes(data) {
            is_promoted[variable.index()] &= is_plain || is_direct(function, access);
            accesses.push((access, variable.0));
        }
    }
    if promote == Promote::Statics {
        make_tables(function, &accesses, &mut is_promoted);
    }
    accesses.retain(|&(_, variable)| is_promoted[variable as usize]);
    if promote == Promote::Statics && function[function.terminator(Block::ENTRY)].op == Op::Fork {
        accesses.iter().for_each(|&(_, variable)| function[Variable(variable)].has_dynamic_index = false);
        drop_shared_elements(function, &tree, &mut accesses);
    }
    if promote == Promote::Statics && function.keeps_vectors {
        drop_elements_stored_in_part(function, &mut accesses);
    }
    if accesses.is_empty() {
        return;
    }
    let mut slots = find_slots(function, &tree, &mut accesses);
    let phis = place_phis(function, &tree, &slots);
    rename(function, &tree, &preorder, &accesses, &mut slots, &phis);
    function.remove_trivial_phis(&phis.iter().map(|phi| phi.value).collect::<Vec<_>>(), Some(&tree));
}

/// An element of a static array that both functions of a hull shader use stays in memory.
fn drop_shared_elements(function: &Function, tree: &Dominators, accesses: &mut Vec<(Value, u32)>) {
    let element = |&(access, variable): &(Value, u32)| (variable, function.operand(access, 0));
    let mut users: FxHashMap<(u32, Value), (Block, bool)> = FxHashMap::default();
    for access in accesses.iter() {
        let instruction = &function[access.0];
        let (scope, is_stored) = users.entry(element(access)).or_insert((instruction.block, false));
        *scope = tree.common(*scope, instruction.block);
        *is_stored |= instruction.effect.is_kept();
    }
    accesses.retain(|access| users[&element(access)] != (Block::ENTRY, true));
}

/// So does an element that is a whole vector, if the address of one of its lanes is taken.
fn drop_elements_stored_in_part(function: &Function, accesses: &mut Vec<(Value, u32)>) {
    let element = |&(access, variable): &(Value, u32)| (variable, function.operand(access, 0));
    let in_part: FxHashSet<_> =
        accesses.iter().filter(|access| lane_of(function, access.0).is_some()).map(element).collect();
    accesses.retain(|access| !in_part.contains(&element(access)));
}

/// A static array that nothing stores to is a constant table.
fn make_tables(function: &mut Function, accesses: &[(Value, u32)], is_promoted: &mut [bool]) {
    for data in &mut function.variables {
        if data.loads > 0 && data.stores == 0 && Promote::Statics.includes(data) {
            data.storage = Storage::Constant;
            function.revision += 1;
        }
    }
    for &(load, variable) in accesses {
        let data = &function[Variable(variable)];
        if data.storage != Storage::Constant || data.ty.scalar == Scalar::Handle {
            continue;
        }
        is_promoted[variable as usize] = false;
        // A table of zeros gives zero at any index, unless splitting has lost LLVM the knowledge that it is in bounds.
        if !data.is_split && function.starts_as_zeros(Variable(variable)) {
            let zero = function.constant(function[load].ty, 0);
            function.replace(load, zero);
        } else {
            function.enqueue(load);
        }
    }
}

fn is_direct(function: &Function, access: Value) -> bool {
    !matches!(function[access].op, Op::Atomic(_))
        && function.bits(function.operand(access, 0)).is_some()
        && function.is_constant(function.operand(access, 1))
}

/// The lane that an access touches, or `None` for all of them.
fn lane_of(function: &Function, access: Value) -> Option<u16> {
    function.bits(function.operand(access, 1)).map(|lane| lane as u16)
}

/// Replaces each access's variable number by the number of its slot.
fn find_slots(function: &Function, tree: &Dominators, accesses: &mut [(Value, u32)]) -> Vec<Slot> {
    let mut slots: Vec<Slot> = Vec::with_capacity(function.variables.len());
    let mut first_elements = vec![u32::MAX; function.variables.len()];
    let mut other_elements = FxHashMap::default();
    for (access, number) in accesses {
        let (variable, block) = (Variable(*number), function[*access].block);
        let index = function.bits(function.operand(*access, 0)).unwrap_or(0);
        let is_store = matches!(function[*access].op, Op::Store(_));
        let overwrites = is_store && lane_of(function, *access).is_none();
        let known = match index {
            0 => &mut first_elements[variable.index()],
            _ => other_elements.entry((variable, index)).or_insert(u32::MAX),
        };
        if *known == u32::MAX {
            *known = slots.len() as u32;
            let (stores, current) = (SmallVec::new(), Value::NONE);
            slots.push(Slot {
                variable,
                index,
                scope: block,
                starts_in_scope: overwrites,
                crosses_blocks: false,
                stores,
                current,
            });
        }
        *number = *known;
        let slot = &mut slots[*known as usize];
        if !tree.dominates(slot.scope, block) {
            (slot.scope, slot.starts_in_scope) = (tree.common(slot.scope, block), false);
        }
        if slot.stores.last() != Some(&block) {
            slot.crosses_blocks |= !overwrites;
            slot.stores.extend(is_store.then_some(block));
        }
    }
    slots
}

struct Phi {
    block: Block,
    slot: u32,
    value: Value,
}

/// Puts phis on the iterated dominance frontier of each slot's stores. They come back sorted by block.
fn place_phis(function: &mut Function, tree: &Dominators, slots: &[Slot]) -> Vec<Phi> {
    let mut phis = Vec::new();
    if tree.order.len() == 1 {
        return phis;
    }
    let frontiers = tree.dominance_frontiers(function);
    let mut has_phi_for = vec![u32::MAX; function.blocks.len()];
    for (number, slot) in (0..).zip(slots).filter(|(_, slot)| slot.crosses_blocks) {
        let is_confined = slot.starts_in_scope || !tree.has_loops;
        let mut pending: SmallVec<[Block; 16]> = SmallVec::from_slice(&slot.stores);
        while let Some(block) = pending.pop() {
            for &join in &frontiers[block.index()] {
                let is_needed = !is_confined || join != slot.scope && tree.dominates(slot.scope, join);
                if is_needed && std::mem::replace(&mut has_phi_for[join.index()], number) != number {
                    let ty = function[slot.variable].ty;
                    let incoming: Values =
                        smallvec::smallvec![function.undefined(ty); function[join].predecessors.len()];
                    phis.push(Phi { block: join, slot: number, value: function.insert_phi(join, ty, &incoming) });
                    pending.push(join);
                }
            }
        }
    }
    phis.sort_by_key(|phi| phi.block);
    phis
}

/// Walks the dominator tree with the current value of every slot.
fn rename(
    function: &mut Function,
    tree: &Dominators,
    preorder: &[Block],
    accesses: &[(Value, u32)],
    slots: &mut [Slot],
    phis: &[Phi],
) {
    let mut phis_by_block: Vec<&[Phi]> = vec![&[]; function.blocks.len()];
    phis.chunk_by(|left, right| left.block == right.block).for_each(|phis| phis_by_block[phis[0].block.index()] = phis);
    let phis_of = |block: Block| phis_by_block[block.index()];
    let mut accesses = accesses.iter().peekable();
    let mut overwritten: Vec<(Block, u32, Value)> = Vec::with_capacity(accesses.len() / 2);
    for &block in preorder {
        while let Some((_, slot, value)) = overwritten.pop_if(|(owner, ..)| !tree.dominates(*owner, block)) {
            slots[slot as usize].current = value;
        }
        for phi in phis_of(block) {
            overwritten.push((block, phi.slot, std::mem::replace(&mut slots[phi.slot as usize].current, phi.value)));
        }
        while let Some(&(access, number)) = accesses.next_if(|(access, _)| function[*access].block == block) {
            let slot = &mut slots[number as usize];
            if let Some(stored) = rewrite(function, access, slot) {
                overwritten.push((block, number, std::mem::replace(&mut slot.current, stored)));
            }
        }
        for slot in 0..function[block].successors.len() {
            let successor = function[block].successors[slot];
            for edge in (0..function[successor].predecessors.len()).take_while(|_| !phis_of(successor).is_empty()) {
                if function[successor].predecessors[edge] == block {
                    for phi in phis_of(successor) {
                        let value = slots[phi.slot as usize].value(function);
                        function.set_operand(phi.value, edge, value);
                    }
                }
            }
        }
    }
}

impl Slot {
    fn value(&self, function: &mut Function) -> Value {
        if self.current == Value::NONE { function.initial_value(self.variable, self.index) } else { self.current }
    }
}

/// Removes one access, and returns the slot's new value if it was a store.
fn rewrite(function: &mut Function, access: Value, slot: &Slot) -> Option<Value> {
    let (position, flags, ty) = (Position::Before(access), Flags::empty(), function[slot.variable].ty);
    let lane = lane_of(function, access).map(|lane| lane.min(ty.lanes - 1));
    if function[access].ty != Type::VOID {
        let whole = slot.value(function);
        let loaded = lane.map_or(whole, |lane| function.extract(position, whole, lane, flags));
        function.replace(access, loaded);
        return None;
    }
    let mut stored = function.operand(access, 2);
    if let Some(lane) = lane.filter(|_| ty.is_vector()) {
        let whole = slot.value(function);
        stored = function.emit(position, Op::Insert(lane), ty, &[whole, stored], flags);
    }
    function.erase(access);
    Some(stored)
}
