//! Where DXC takes the constant operands of a phi to be assigned, which decides the branches that they depend on.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::graph::Dominators;
use crate::ir::{Block, Function, Value};

pub(super) struct Marks {
    /// For each block, the last phi that marked it, and the operand that it passes on. [`Value::NONE`] is a conflict.
    by_block: Vec<(Value, Value)>,
    edge_ranks: OnceCell<FxHashMap<[Block; 2], usize>>,
}

impl Marks {
    pub fn new(function: &Function) -> Self {
        Self { by_block: vec![(Value::NONE, Value::NONE); function.blocks.len()], edge_ranks: OnceCell::new() }
    }

    /// For each constant operand of a phi, the block where DXC takes the constant to be assigned: the highest one in the
    /// dominator tree from which only that constant reaches the phi.
    pub fn constant_homes(&mut self, function: &Function, tree: &Dominators, phi: Value) -> SmallVec<[Block; 2]> {
        let join = function[phi].block;
        let mut edges: SmallVec<[_; 4]> =
            function.operands(phi).zip(function[join].predecessors.iter().copied()).collect();
        // Of several constants, the first one takes the blocks above.
        if edges.iter().filter(|edge| function.is_constant(edge.0)).count() > 1 {
            let ranks = self.edge_ranks.get_or_init(|| edge_ranks(function));
            edges.sort_by_key(|&(_, from)| ranks.get(&[from, join]));
        }
        let incoming = || edges.iter().copied();
        incoming().for_each(|(value, from)| self.by_block[from.index()] = (phi, value));
        for (value, from) in incoming() {
            let home = if function.is_constant(value) { Block::ENTRY } else { function[value].block };
            for block in tree.ancestors(from).skip(1).take_while(|_| from != home) {
                let (owner, mark) = &mut self.by_block[block.index()];
                if *owner == phi {
                    let are_constants =
                        *mark != Value::NONE && function.is_constant(*mark) && function.is_constant(value);
                    *mark = if *mark == value || are_constants { *mark } else { Value::NONE };
                    break;
                }
                (*owner, *mark) = (phi, value);
                if block == home {
                    break;
                }
            }
        }
        let highest = |(value, from)| {
            tree.ancestors(from).take_while(|block| self.by_block[block.index()] == (phi, value)).last().unwrap_or(from)
        };
        incoming().filter(|&(value, _)| function.is_constant(value)).map(highest).collect()
    }
}

/// LLVM gives a phi its operands in the order in which a depth-first search comes along the edges.
fn edge_ranks(function: &Function) -> FxHashMap<[Block; 2], usize> {
    let (mut ranks, mut is_seen) = (FxHashMap::default(), vec![false; function.blocks.len()]);
    let mut pending = vec![[Block::NONE, Block::ENTRY]];
    while let Some(edge @ [_, block]) = pending.pop() {
        if function[block].predecessors.len() > 1 {
            let rank = ranks.len();
            ranks.entry(edge).or_insert(rank);
        }
        if !std::mem::replace(&mut is_seen[block.index()], true) {
            pending.extend(function[block].successors.iter().rev().map(|&successor| [block, successor]));
        }
    }
    ranks
}
