//! Loads whose value is already known.

use smallvec::SmallVec;

use super::{Access, Accesses, MAX_STEPS, Overlap, overlap};
use crate::graph::Definitions;
use crate::ir::{Block, Effect, Function, Op, Storage, Value};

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
    let mut accesses = Accesses::collect(function, &tree.order, Effect::Opaque);
    for load in std::mem::take(&mut accesses.all) {
        if matches!(function[load.value].op, Op::Load(_))
            && let Some(value) = accesses.available(function, load)
        {
            function.replace(load.value, value);
        }
    }
}

impl Accesses {
    /// Searches backwards through one block, from `load` itself or else from the block's end.
    fn search(&self, function: &Function, load: Access, block: Block, from_end: bool) -> Search {
        let (list, calls) = (self.list(load.variable, block), self.calls_in(block));
        let (list, last_call) = if from_end { (list, calls.end) } else { (&list[..load.position], load.calls_before) };
        let is_clobbered_since = |first_call: usize| self.is_reached(function, load.variable, first_call..last_call);
        for (steps, access) in list.iter().rev().enumerate().filter(|(_, access)| function.is_placed(access.value)) {
            if steps > MAX_STEPS || is_clobbered_since(access.calls_before) {
                return Search::Clobbered;
            }
            match (function[access.value].op, overlap(function, access.value, load.value)) {
                (Op::Load(_), Overlap::Same) => return Search::Found(access.value),
                (Op::Store(_), Overlap::Same) => return Search::Found(function.operand(access.value, 2)),
                (Op::Load(_), _) | (_, Overlap::Disjoint) => {}
                _ => return Search::Clobbered,
            }
        }
        if is_clobbered_since(calls.start) { Search::Clobbered } else { Search::PassesThrough }
    }

    fn available(&mut self, function: &mut Function, load: Access) -> Option<Value> {
        let (variable, home, ty) = (load.variable, function[load.value].block, function[load.value].ty);
        match self.search(function, load, home, false) {
            Search::Found(value) => return Some(value),
            Search::Clobbered => return None,
            Search::PassesThrough if home == Block::ENTRY => {
                return (function[variable].storage == Storage::Local).then(|| function.undefined(ty));
            }
            Search::PassesThrough if function.operands(load.value).any(|index| function[index].block == home) => {
                return None;
            }
            Search::PassesThrough => {}
        }
        let (mut definitions, mut missing) = (Vec::new(), None);
        let may_repeat = function[home].predecessors.len() > 1 && !function[variable].is_matrix;
        for from in function[home].predecessors.clone() {
            match self.definitions_before(function, load, from) {
                Some(found) => definitions.extend(found),
                None if may_repeat && missing.is_none() => missing = Some(from),
                None => return None,
            }
        }
        definitions.extend(missing.map(|from| self.load_on_edge(function, load, from)));
        Some(Definitions::new(ty, definitions).at_start(function, home))
    }

    /// The value that `load` would give at the end of some blocks, of which every path to `last` has one.
    fn definitions_before(
        &self,
        function: &mut Function,
        load: Access,
        last: Block,
    ) -> Option<SmallVec<[(Block, Value); 4]>> {
        let index_block = function[function.operand(load.value, 0)].block;
        let mut definitions = SmallVec::new();
        let (mut blocks, mut next) = (vec![last], 0);
        while let Some(&block) = blocks.get(next) {
            match self.search(function, load, block, true) {
                // Round a loop to the load itself, the value is the one that enters its block.
                Search::Found(value) => definitions.extend((value != load.value).then_some((block, value))),
                Search::Clobbered => return None,
                Search::PassesThrough if block == Block::ENTRY && function[load.variable].storage == Storage::Local => {
                    definitions.push((block, function.undefined(function[load.value].ty)));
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
    fn load_on_edge(&mut self, function: &mut Function, load: Access, from: Block) -> (Block, Value) {
        let home = function[load.value].block;
        let block =
            if function.jump_target(from).is_some() { from } else { function.split_predecessors(home, &[from]) };
        let copy =
            function.insert_like(function.before_terminator(block), load.value, &function.operand_list(load.value));
        self.add(function, copy, load.variable, self.calls_in(block).end);
        (block, copy)
    }
}
