//! Before it unrolls a loop, DXC moves each nested `break` down to a block that every iteration passes, so that the
//! result stays structured. Flags carry the decision there, which changes what depends on it.

use rustc_hash::FxHashMap;

use crate::graph::{Definitions, Dominators, Loop};
use crate::ir::{Block, Flags, Function, Op, Scalar, Type, Value, Values};

/// Moves one exit of a loop in LCSSA form, and says whether there was one to move.
pub(super) fn structure_one(function: &mut Function, looped: &Loop, tree: &Dominators) -> bool {
    let latch = looped.latch(function);
    let exits: Vec<(Block, Block)> = looped.exits(function).collect();
    let Some(&(_, latch_exit)) = exits.iter().find(|exit| exit.0 == latch) else { return false };
    if exits.iter().any(|exit| function.as_branch(exit.0).is_none()) {
        return false;
    }
    let nested = exits.iter().filter(|exit| !tree.dominates(exit.0, latch));
    let Some(route) = nested.filter_map(|&exit| Route::find(function, looped, tree, exit)).next() else { return false };
    route.apply(function, latch_exit);
    true
}

/// The way from a nested exit to the next block that dominates the latch.
struct Route {
    exiting: Block,
    exit: Block,
    between: Vec<Block>,
    meeting: Block,
}

impl Route {
    fn find(function: &Function, looped: &Loop, tree: &Dominators, (exiting, exit): (Block, Block)) -> Option<Self> {
        let latch = looped.latch(function);
        let (mut blocks, mut meeting, mut next) = (vec![exiting], None, 0);
        while let Some(&block) = blocks.get(next) {
            for &successor in function[block].successors.iter().filter(|&&successor| looped.contains(successor)) {
                if tree.dominates(successor, block) {
                    // DXC does not carry a flag through an inner loop.
                    return None;
                } else if tree.dominates(successor, latch) {
                    meeting = Some(successor);
                } else if !blocks.contains(&successor) {
                    blocks.push(successor);
                }
            }
            next += 1;
        }
        let mut between = blocks.split_off(1);
        between.sort_by_key(|&block| tree.rank(block));
        Some(Self { exiting, exit, between, meeting: meeting? })
    }

    fn apply(&self, function: &mut Function, latch_exit: Block) {
        let (mut leaves, targets) = function.as_branch(self.exiting).expect("only branches are moved");
        if targets[1] == self.exit {
            leaves = function.build_not(function.before_terminator(self.exiting), leaves);
        }
        let flags = self.carry(function, leaves);
        let passed = function.edge_values(self.exiting, self.exit);
        let passed: Values = passed.into_iter().map(|value| self.carry(function, value)[&self.meeting]).collect();
        function.keep_only_edge(self.exiting, usize::from(targets[0] == self.exit));
        for &block in &self.between {
            if function.body(block).any(|value| function[value].effect.is_kept()) {
                skip_if(function, block, flags[&block]);
            }
        }
        let rest = split_after_phis(function, self.meeting);
        function.terminate(self.meeting, Op::Branch, &[flags[&self.meeting]], &[latch_exit, rest], Flags::empty());
        if latch_exit == self.exit {
            return function.push_edge_values(latch_exit, &passed);
        }
        // All exits now meet where the latch leaves, and a second test there leads to the code of the old exit.
        let unused: Values =
            function.phi_list(latch_exit).into_iter().map(|phi| zero(function, function[phi].ty)).collect();
        function.push_edge_values(latch_exit, &unused);
        let mut outside = |value: Value| {
            phi_from(function, latch_exit, function[value].ty, |from| (from == self.meeting).then_some(value))
        };
        let (flag, passed) = (outside(flags[&self.meeting]), passed.into_iter().map(outside).collect::<Values>());
        let rest = split_after_phis(function, latch_exit);
        function.terminate(latch_exit, Op::Branch, &[flag], &[self.exit, rest], Flags::empty());
        function.push_edge_values(self.exit, &passed);
    }

    /// A phi in each block of the route that holds `value` if control came through the exiting block, else zero.
    fn carry(&self, function: &mut Function, value: Value) -> FxHashMap<Block, Value> {
        let mut carried = FxHashMap::from_iter([(self.exiting, value)]);
        for &block in self.between.iter().chain([&self.meeting]) {
            let phi = phi_from(function, block, function[value].ty, |from| carried.get(&from).copied());
            carried.insert(block, phi);
        }
        carried
    }
}

fn zero(function: &mut Function, ty: Type) -> Value {
    if ty.is_vector() || ty.scalar == Scalar::Handle { function.undefined(ty) } else { function.constant(ty, 0) }
}

fn phi_from(function: &mut Function, block: Block, ty: Type, incoming: impl Fn(Block) -> Option<Value>) -> Value {
    let zero = zero(function, ty);
    let operands: Values = function[block].predecessors.iter().map(|&from| incoming(from).unwrap_or(zero)).collect();
    function.insert_phi(block, ty, &operands)
}

fn split_after_phis(function: &mut Function, block: Block) -> Block {
    let first = function.body(block).next().unwrap_or(function.terminator(block));
    function.split_off(first)
}

/// Makes the body of `block` conditional. Its values are zero where it is skipped.
fn skip_if(function: &mut Function, block: Block, flag: Value) {
    let body = split_after_phis(function, block);
    let end = function.split_off(function.terminator(body));
    function.terminate(block, Op::Branch, &[flag], &[end, body], Flags::empty());
    function.jump(body, end);
    for (value, uses) in function.escaping_uses(&[body], |other| other == body) {
        let ty = function[value].ty;
        let merged = phi_from(function, end, ty, |from| (from == body).then_some(value));
        function.rewrite_uses(&uses, &mut Definitions::new(ty, [(end, merged)]));
    }
}
