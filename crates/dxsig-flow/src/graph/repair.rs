//! Restores SSA form when one value has come to have several definitions.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{Block, Function, Type, Use, Value, Values};

/// The definitions of one value, from which phis are made on demand.
pub(crate) struct Definitions {
    ty: Type,
    at_end: FxHashMap<Block, Value>,
    at_start: FxHashMap<Block, Value>,
    unfinished: Vec<Value>,
}

impl Definitions {
    /// `definitions` gives the value at the end of some blocks.
    pub fn new(ty: Type, definitions: impl IntoIterator<Item = (Block, Value)>) -> Self {
        Self { ty, at_end: definitions.into_iter().collect(), at_start: FxHashMap::default(), unfinished: Vec::new() }
    }

    /// The value on entry to `block`.
    pub fn at_start(&mut self, function: &mut Function, block: Block) -> Value {
        let value = self.look_up(function, block);
        let mut next = 0;
        while let Some(&phi) = self.unfinished.get(next) {
            for predecessor in function[function[phi].block].predecessors.clone() {
                let incoming = self.look_up_end(function, predecessor);
                function.push_operand(phi, incoming);
            }
            next += 1;
        }
        function.remove_trivial_phis(&self.unfinished, None);
        self.unfinished.clear();
        function.resolve(value)
    }

    /// The value on leaving `block`.
    pub fn at_end(&mut self, function: &mut Function, block: Block) -> Value {
        match self.at_end.get(&block) {
            Some(&value) => function.resolve(value),
            None => self.at_start(function, block),
        }
    }

    fn look_up_end(&mut self, function: &mut Function, block: Block) -> Value {
        let value = self.at_end.get(&block).copied().unwrap_or_else(|| self.look_up(function, block));
        function.resolve(value)
    }

    fn look_up(&mut self, function: &mut Function, mut block: Block) -> Value {
        // The bound ends the walk in an unreachable cycle.
        for _ in 0..function.blocks.len() {
            match function[block].predecessors[..] {
                [] => break,
                [predecessor] => match self.at_end.get(&predecessor) {
                    Some(&value) => return value,
                    None => block = predecessor,
                },
                _ => {
                    return *self.at_start.entry(block).or_insert_with(|| {
                        let phi = function.insert_phi(block, self.ty, &[]);
                        self.unfinished.push(phi);
                        phi
                    });
                }
            }
        }
        function.undefined(self.ty)
    }
}

impl Function {
    /// The values defined in `region` that are used outside it, each with those uses. `contains` tests for `region`.
    pub(crate) fn escaping_uses(
        &self,
        region: &[Block],
        contains: impl Fn(Block) -> bool,
    ) -> Vec<(Value, SmallVec<[Use; 2]>)> {
        let mut escaping = Vec::new();
        for value in region.iter().flat_map(|&block| self.contents(block)) {
            let mut outside = self.uses(value).filter(|&usage| !contains(self.use_block(usage))).peekable();
            if outside.peek().is_some() {
                escaping.push((value, outside.collect()));
            }
        }
        escaping
    }

    /// Makes each use take whichever definition reaches it.
    pub(crate) fn rewrite_uses(&mut self, uses: &[Use], definitions: &mut Definitions) {
        for &usage in uses {
            let value = definitions.at_end(self, self.use_block(usage));
            self.set_use(usage, value);
        }
    }

    /// Leads every value that is used outside a loop through phis in the exit blocks: LLVM's LCSSA form.
    pub(crate) fn close_loop(&mut self, looped: &super::Loop, tree: &super::Dominators) {
        let exits = looped.exit_blocks(self);
        for (value, uses) in self.escaping_uses(&looped.blocks, |block| looped.contains(block)) {
            let (ty, home) = (self[value].ty, self[value].block);
            let phis: SmallVec<[(Block, Value); 2]> = exits
                .iter()
                .filter(|&&exit| tree.dominates(home, exit))
                .map(|&exit| {
                    let incoming: Values = smallvec::smallvec![value; self[exit].predecessors.len()];
                    (exit, self.insert_phi(exit, ty, &incoming))
                })
                .collect();
            match phis[..] {
                [(_, phi)] => uses.iter().for_each(|&usage| self.set_use(usage, phi)),
                _ => self.rewrite_uses(&uses, &mut Definitions::new(ty, phis)),
            }
        }
    }
}
