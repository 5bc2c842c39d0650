//! Loads and stores of the arrays that stay in memory. A load depends on every store to its array, so each store
//! that goes can remove a dependence.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Policy;
use crate::graph::Definitions;
use crate::ir::{Binary, Block, Function, Op, Storage, Value, Variable, VariableData};

/// How many accesses and blocks one search may pass.
const MAX_STEPS: usize = 500;

/// The accesses to each variable in each block, in order.
struct Accesses {
    lists: FxHashMap<(Variable, Block), Vec<Value>>,
    /// The last call in each block that may write global memory, and the last one before each access.
    last_calls: FxHashMap<Block, Value>,
    calls_before: FxHashMap<Value, Value>,
}

impl Accesses {
    fn collect(function: &Function, order: &[Block]) -> Self {
        let mut accesses =
            Self { lists: FxHashMap::default(), last_calls: FxHashMap::default(), calls_before: FxHashMap::default() };
        for &block in order {
            let mut last_call = None;
            for value in function.contents(block) {
                if let Some(variable) = function[value].op.variable() {
                    accesses.lists.entry((variable, block)).or_default().push(value);
                    accesses.calls_before.extend(last_call.map(|call| (value, call)));
                } else if function[value].op.may_write() {
                    last_call = Some(value);
                }
            }
            accesses.last_calls.extend(last_call.map(|call| (block, call)));
        }
        accesses
    }
}

#[derive(PartialEq, Eq)]
enum Overlap {
    Same,
    Disjoint,
    Unknown,
}

/// An index as `base * scale + offset`. A constant has no base and a scale of 0.
fn linear_form(function: &Function, index: Value) -> (Value, u64, u64) {
    let with_constant = |value: Value, binary: Binary| {
        function.as_binary(value, binary).and_then(|(left, right)| Some((left, function.bits(right)?)))
    };
    if let Some(offset) = function.bits(index) {
        return (Value::NONE, 0, offset);
    }
    let (mut term, mut offset) = (index, 0u64);
    for _ in 0..2 {
        let Some((rest, constant)) = with_constant(term, Binary::Add) else { break };
        (term, offset) = (rest, offset.wrapping_add(constant));
    }
    let (base, scale) = with_constant(term, Binary::Mul).unwrap_or((term, 1));
    (base, scale, offset)
}

fn overlap(function: &Function, left: Value, right: Value) -> Overlap {
    let [one, other] = [left, right].map(|access| linear_form(function, function.operand(access, 0)));
    let lanes = [left, right].map(|access| function.operand(access, 1));
    let is_same_term = (one.0, one.1) == (other.0, other.1);
    // Whatever the bases are, the indices agree with their offsets below the lowest bit of the scales. LLVM
    // does not see that in an array of matrices.
    let is_matrix = function[left].op.variable().is_some_and(|variable| function[variable].is_matrix);
    let scales = if is_matrix { 1 } else { one.1 | other.1 };
    let known_bits = scales.wrapping_sub(1) & !scales;
    if one == other && lanes[0] == lanes[1] {
        Overlap::Same
    } else if (one.2 ^ other.2) & if is_same_term { u64::MAX } else { known_bits } != 0
        || lanes[0] != lanes[1] && lanes.iter().all(|&lane| function.bits(lane).is_some())
    {
        Overlap::Disjoint
    } else {
        Overlap::Unknown
    }
}

/// Whether a later store covers all of an earlier one. A whole vector covers any of its lanes.
fn overwrites(function: &Function, later: Value, earlier: Value) -> bool {
    let is_whole = function[function.operand(later, 1)].op == Op::Undefined;
    is_whole && function.operand(later, 0) == function.operand(earlier, 0)
        || overlap(function, later, earlier) == Overlap::Same
}

enum Search {
    Found(Value),
    Clobbered,
    PassesThrough,
}

/// Replaces each load whose value every path, or every path but one, has already stored or loaded.
pub(super) fn forward_stores(function: &mut Function) {
    if !function.uses_memory() {
        return;
    }
    let tree = function.dominators();
    let mut accesses = Accesses::collect(function, &tree.order);
    for &block in tree.order.iter() {
        let mut cursor = function.cursor(block);
        while let Some(load) = cursor.next(function) {
            if let Op::Load(variable) = function[load].op
                && let Some(value) = accesses.available(function, variable, load)
            {
                function.replace(load, value);
            }
        }
    }
}

impl Accesses {
    /// Searches backwards through one block, from `load` itself or else from the block's end.
    fn search(&self, function: &Function, variable: Variable, load: Value, block: Block, from_end: bool) -> Search {
        let list = self.lists.get(&(variable, block)).map_or(&[][..], |list| list);
        let end = if from_end { list.len() } else { list.iter().rposition(|&access| access == load).unwrap_or(0) };
        // Calls may write any variable that is not local.
        let is_exposed = !matches!(function[variable].storage, Storage::Local | Storage::Constant);
        let call = if from_end { self.last_calls.get(&block) } else { self.calls_before.get(&load) };
        for (steps, &access) in list[..end].iter().rev().enumerate().filter(|&(_, &access)| function.is_placed(access))
        {
            if steps > MAX_STEPS || is_exposed && self.calls_before.get(&access) != call {
                return Search::Clobbered;
            }
            match (function[access].op, overlap(function, access, load)) {
                (Op::Load(_), Overlap::Same) => return Search::Found(access),
                (Op::Store(_), Overlap::Same) => return Search::Found(function.operand(access, 2)),
                (Op::Load(_), _) | (_, Overlap::Disjoint) => {}
                _ => return Search::Clobbered,
            }
        }
        if is_exposed && call.is_some() { Search::Clobbered } else { Search::PassesThrough }
    }

    fn available(&mut self, function: &mut Function, variable: Variable, load: Value) -> Option<Value> {
        let (home, ty) = (function[load].block, function[load].ty);
        match self.search(function, variable, load, home, false) {
            Search::Found(value) => return Some(value),
            Search::Clobbered => return None,
            Search::PassesThrough if home == Block::ENTRY => {
                return (function[variable].storage == Storage::Local).then(|| function.undefined(ty));
            }
            Search::PassesThrough if function.operands(load).any(|index| function[index].block == home) => return None,
            Search::PassesThrough => {}
        }
        let (mut definitions, mut missing) = (Vec::new(), None);
        let may_repeat = function[home].predecessors.len() > 1 && !function[variable].is_matrix;
        for from in function[home].predecessors.clone() {
            match self.definitions_before(function, variable, load, from) {
                Some(found) => definitions.extend(found),
                None if may_repeat && missing.is_none() => missing = Some(from),
                None => return None,
            }
        }
        definitions.extend(missing.map(|from| self.load_on_edge(function, variable, load, from)));
        Some(Definitions::new(ty, definitions).at_start(function, home))
    }

    /// The value that `load` would give at the end of some blocks, of which every path to `last` has one.
    fn definitions_before(
        &self,
        function: &mut Function,
        variable: Variable,
        load: Value,
        last: Block,
    ) -> Option<SmallVec<[(Block, Value); 4]>> {
        let index_block = function[function.operand(load, 0)].block;
        let mut definitions = SmallVec::new();
        let (mut blocks, mut next) = (vec![last], 0);
        while let Some(&block) = blocks.get(next) {
            match self.search(function, variable, load, block, true) {
                // Round a loop to the load itself, the value is the one that enters its block.
                Search::Found(value) => definitions.extend((value != load).then_some((block, value))),
                Search::Clobbered => return None,
                Search::PassesThrough if block == Block::ENTRY && function[variable].storage == Storage::Local => {
                    definitions.push((block, function.undefined(function[load].ty)));
                }
                Search::PassesThrough if [Block::ENTRY, index_block].contains(&block) || next > MAX_STEPS => {
                    return None;
                }
                Search::PassesThrough => {
                    for &predecessor in &function[block].predecessors {
                        if !blocks.contains(&predecessor) {
                            blocks.push(predecessor);
                        }
                    }
                }
            }
            next += 1;
        }
        Some(definitions)
    }

    /// Repeats a load on the one edge into its block where its value is not known.
    fn load_on_edge(
        &mut self,
        function: &mut Function,
        variable: Variable,
        load: Value,
        from: Block,
    ) -> (Block, Value) {
        let home = function[load].block;
        let block =
            if function.jump_target(from).is_some() { from } else { function.split_predecessors(home, &[from]) };
        let copy = function.insert_like(function.before_terminator(block), load, &function.operand_list(load));
        self.lists.entry((variable, block)).or_default().push(copy);
        self.calls_before.extend(self.last_calls.get(&block).map(|&call| (copy, call)));
        (block, copy)
    }
}

/// Deletes the stores that no load can see, and those that only fill a table with constants.
pub(super) fn delete_stores(function: &mut Function, policy: &Policy) {
    delete_unread_variables(function);
    if !function.uses_memory() {
        return;
    }
    let tree = function.dominators();
    let accesses = Accesses::collect(function, &tree.order);
    let mut tables: FxHashMap<Variable, Option<FxHashMap<Value, Value>>> = FxHashMap::default();
    for (&(variable, block), list) in &accesses.lists {
        let data = &function[variable];
        let is_local = data.storage == Storage::Local;
        // An array that one block fills and uses ends its life there.
        let is_confined = list.len() as i32 == data.loads + data.stores && function[list[0]].op == Op::Store(variable);
        let ends_here = function[function.terminator(block)].op == Op::Return || policy.has_lifetimes && is_confined;
        for (position, &store) in
            list.iter().enumerate().filter(|(_, store)| function[**store].op == Op::Store(variable)).collect::<Vec<_>>()
        {
            let later = list[position + 1..].iter().copied().take(MAX_STEPS);
            let mut decisive = later.filter(|&access| match function[access].op {
                Op::Store(_) => overwrites(function, access, store),
                _ => overlap(function, store, access) != Overlap::Disjoint,
            });
            let is_dead = match decisive.next() {
                Some(access) => {
                    let has_no_call_between = accesses.calls_before.get(&access) == accesses.calls_before.get(&store);
                    function[access].op == Op::Store(variable) && (is_local || has_no_call_between)
                }
                None => {
                    let mut rest = list[position..].iter().take(MAX_STEPS + 1);
                    let is_never_loaded =
                        rest.len() <= MAX_STEPS && rest.all(|&access| function[access].op == Op::Store(variable));
                    is_local && ends_here && is_never_loaded
                }
            };
            if is_dead {
                function.erase(store);
                continue;
            }
            let (index, value) = (function.operand(store, 0), function.operand(store, 2));
            let table = tables.entry(variable).or_insert_with(|| is_local.then(FxHashMap::default));
            let is_constant = function.is_constant(index) && function.is_constant(value);
            table.take_if(|table| !is_constant || *table.entry(index).or_insert(value) != value);
        }
    }
    tables.retain(|_, table| table.is_some());
    if !tables.is_empty() {
        erase_stores(function, |_, variable| tables.contains_key(&variable));
    }
}

/// Deletes the stores to variables that are never loaded. Groupshared arrays are the exception.
pub(super) fn delete_unread_variables(function: &mut Function) {
    let is_unread = |data: &VariableData| {
        data.stores > 0
            && data.loads == 0
            && !(matches!(data.storage, Storage::GroupShared(_)) && data.length.is_some())
    };
    function.erase_unused();
    while function.variables.iter().any(is_unread) {
        erase_stores(function, |function, variable| is_unread(&function[variable]));
    }
}

fn erase_stores(function: &mut Function, is_doomed: impl Fn(&Function, Variable) -> bool) {
    for &block in function.order().iter() {
        let mut cursor = function.cursor(block);
        while let Some(value) = cursor.next(function) {
            if matches!(function[value].op, Op::Store(variable) if is_doomed(function, variable)) {
                function.erase(value);
            }
        }
    }
    function.erase_unused();
}
