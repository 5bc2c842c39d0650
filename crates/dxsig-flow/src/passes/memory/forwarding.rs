//! Loads whose value is already known.

use smallvec::SmallVec;

use super::{Accesses, MAX_STEPS, Overlap, overlap};
use crate::graph::Definitions;
use crate::ir::{Block, Function, Op, Storage, Value, Variable};

enum Search {
    Found(Value),
    Clobbered,
    PassesThrough,
}

/// Replaces each load whose value every path, or every path but one, has already stored or loaded.
pub(in crate::passes) fn forward_stores(function: &mut Function) {
    if !function.uses_memory() {
        return;
    }
    let tree = function.dominators();
    let mut accesses = Accesses::collect(function, &tree.order);
    for load in std::mem::take(&mut accesses.loads) {
        if let Op::Load(variable) = function[load].op
            && let Some(value) = accesses.available(function, variable, load)
        {
            function.replace(load, value);
        }
    }
}

impl Accesses {
    /// Searches backwards through one block, from `load` itself or else from the block's end.
    fn search(&self, function: &Function, variable: Variable, load: Value, block: Block, from_end: bool) -> Search {
        let list = self.lists.get(&(variable, block)).map_or(&[][..], |list| list);
        let end = if from_end { list.len() } else { list.iter().rposition(|&access| access == load).unwrap_or(0) };
        let is_exposed = self.is_exposed(function, variable);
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
