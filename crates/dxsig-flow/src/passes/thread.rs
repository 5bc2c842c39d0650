//! Jump threading: a predecessor that already knows where a block will branch gets its own copy of the block.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cfg;
use crate::fold::{Folds, Interval};
use crate::graph::Definitions;
use crate::ir::{Binary, Block, Dxil, Effect, Flags, Function, Op, Position, Scalar, Value, Values};

/// The most that a copied block may cost, where a call costs 4.
const MAX_COPY_COST: u32 = 6;
/// How many edges up to look for a test that settles a condition.
const MAX_EDGES: usize = 8;

pub(super) fn run(function: &mut Function) {
    loop {
        let (tree, revision) = (function.dominators(), function.revision);
        let candidates: Vec<Block> =
            tree.order.iter().copied().filter(|&block| !tree.is_loop_header(function, block)).collect();
        for block in candidates {
            while !function[block].predecessors.is_empty() && thread_block(function, block) {}
            if !function.is_empty(block) && function.jump_target(block).is_some() {
                cfg::bypass_empty_block(function, block);
            }
        }
        if function.revision == revision {
            return;
        }
    }
}

fn thread_block(function: &mut Function, block: Block) -> bool {
    cfg::fold_constant_terminator(function, block);
    function.erase_unused();
    if cfg::merge_block(function, block) {
        return false;
    }
    let terminator = function.terminator(block);
    if !matches!(function[terminator].op, Op::Branch | Op::Switch) || !is_small(function, block) {
        return false;
    }
    let condition = function.operand(terminator, 0);
    let mut decided: SmallVec<[(Block, usize); 4]> = SmallVec::new();
    for from in function[block].predecessors.clone() {
        let slot = value_on_edge(function, condition, [from, block], 3)
            .and_then(|value| function.taken_slot(terminator, value));
        decided.extend(slot.map(|slot| (from, slot)));
    }
    let popularity = |slot: usize| decided.iter().filter(|other| other.1 == slot).count();
    if let Some(slot) =
        decided.iter().map(|edge| edge.1).max_by_key(|&slot| (popularity(slot), std::cmp::Reverse(slot)))
    {
        let sources: SmallVec<[Block; 4]> = decided.iter().filter(|edge| edge.1 == slot).map(|edge| edge.0).collect();
        if sources.len() == function[block].predecessors.len() {
            function.keep_only_edge(block, slot);
            return false;
        }
        let source = function.split_predecessors(block, &sources);
        function.copy_into_predecessor(block, source, Some(slot));
        return true;
    }
    // A branch on a phi moves up into a predecessor, where it tests the incoming value itself.
    let is_phi =
        function.is_phi(condition) && function[condition].block == block && function[terminator].op == Op::Branch;
    let source =
        function[block].predecessors.iter().copied().find(|&from| is_phi && function.jump_target(from).is_some());
    source.inspect(|&source| function.copy_into_predecessor(block, source, None)).is_some()
}

fn is_small(function: &Function, block: Block) -> bool {
    let cost = |value: Value| match function[value].op {
        // A copy of a mesh command would be reported as a second call.
        op if op.effect() == Effect::Barrier || op == Op::Dxil(Dxil::Command) => MAX_COPY_COST + 1,
        op if op.is_call() || function[value].flags.contains(Flags::EXPANDED) => 4,
        _ => function.plain_cost(value).max(1),
    };
    function.body(block).try_fold(0, |sum, value| Some(sum + cost(value)).filter(|&sum| sum <= MAX_COPY_COST)).is_some()
}

/// The constant that `value` has in the second block of `edge` when control comes along it.
fn value_on_edge(function: &mut Function, value: Value, edge: [Block; 2], depth: u32) -> Option<Value> {
    let instruction = function[value];
    if function.is_constant(value) {
        return Some(value);
    }
    if instruction.block != edge[1] {
        return implied_on_path(function, value, edge);
    }
    let depth = depth.checked_sub(1)?;
    match instruction.op {
        Op::Phi => {
            let incoming = function.incoming(value, edge[0]);
            Some(incoming)
                .filter(|&incoming| function.is_constant(incoming))
                .or_else(|| implied_on_path(function, incoming, edge))
        }
        Op::Compare(_) | Op::Binary(Binary::And | Binary::Or | Binary::Xor) | Op::Cast(_) => {
            let mut operands = function.operand_list(value);
            let is_outside = operands.iter().all(|&operand| function[operand].block != edge[1]);
            for operand in &mut operands {
                *operand = value_on_edge(function, *operand, edge, depth).unwrap_or(*operand);
            }
            let folded = function.fold(instruction.op, instruction.ty, &operands, instruction.flags, Folds::Exact);
            folded
                .filter(|&folded| function.is_constant(folded))
                .or_else(|| is_outside.then(|| implied_on_path(function, value, edge))?)
        }
        _ => None,
    }
}

/// The truth of a condition, if a branch on the only path to `edge` settles it.
fn implied_on_path(function: &mut Function, query: Value, edge: [Block; 2]) -> Option<Value> {
    let edges = std::iter::successors(Some(edge), |&[from, _]| Some([function.single_predecessor(from)?, from]));
    let truth =
        edges.take(MAX_EDGES).filter(|_| function[query].ty.scalar == Scalar::Bool).find_map(|[from, to]| {
            let (condition, targets) = function.as_branch(from).filter(|(_, targets)| targets[0] != targets[1])?;
            function.implies(condition, targets[0] == to, query)
        })?;
    Some(function.boolean(query, truth))
}

impl Function {
    /// What `query` must be when `condition` is `truth`. Only tests of one integer against constants are compared.
    pub(super) fn implies(&self, condition: Value, truth: bool, query: Value) -> Option<bool> {
        if condition == query {
            return Some(truth);
        }
        let (subject, given, bound) = self.as_constant_test(condition)?;
        let (_, asked, constant) = self.as_constant_test(query).filter(|test| test.0 == subject)?;
        Interval::satisfying(if truth { given } else { given.inverse() }, bound, self[subject].ty.scalar)
            .decides(asked, constant)
    }

    /// Replaces the jump from `source` to `block` by a copy of `block`, which takes the edge in `slot` if one is given.
    pub(super) fn copy_into_predecessor(&mut self, block: Block, source: Block, slot: Option<usize>) {
        let mut copies: FxHashMap<Value, Value> = self.phis(block).zip(self.edge_values(source, block)).collect();
        let copied = |copies: &FxHashMap<Value, Value>, values: Values| -> Values {
            values.into_iter().map(|value| copies.get(&value).copied().unwrap_or(value)).collect()
        };
        self.remove_terminator(source);
        for value in self.body(block).collect::<Values>() {
            let (instruction, operands) = (self[value], copied(&copies, self.operand_list(value)));
            let copy = self.build(
                Position::End(source),
                instruction.op,
                instruction.ty,
                &operands,
                instruction.flags,
                Folds::Exact,
            );
            copies.insert(value, copy);
        }
        let operands = copied(&copies, self.operand_list(self.terminator(block)));
        let edges = self.copy_terminator(block, source, &operands, slot, |_, target| target);
        for target in edges {
            self.push_edge_values(target, &copied(&copies, self.edge_values(block, target)));
        }
        for (value, uses) in self.escaping_uses(&[block], |other| other == block) {
            let mut definitions = Definitions::new(self[value].ty, [(block, value), (source, copies[&value])]);
            // What `source` itself uses came round a loop, before the copy was made.
            let (early, late): (Vec<_>, Vec<_>) = uses
                .iter()
                .partition(|&&usage| self[self.user(usage)].block == source && !self.is_phi(self.user(usage)));
            for usage in early {
                let reaching = definitions.at_start(self, source);
                self.set_use(usage, reaching);
            }
            self.rewrite_uses(&late, &mut definitions);
        }
    }

    /// Ends `copy` as `original` ends, but with these operands, and only along the edge in `slot` if that is given or
    /// the condition is constant. Returns the original targets of the new edges, whose phis still need operands.
    pub(super) fn copy_terminator(
        &mut self,
        original: Block,
        copy: Block,
        operands: &[Value],
        slot: Option<usize>,
        mut retarget: impl FnMut(&mut Self, Block) -> Block,
    ) -> SmallVec<[Block; 4]> {
        let terminator = self.terminator(original);
        let slot = slot.or_else(|| self.taken_slot(terminator, *operands.first()?));
        let targets = slot.map_or_else(
            || self[original].successors.clone(),
            |slot| smallvec::smallvec![self[original].successors[slot]],
        );
        let successors: SmallVec<[Block; 4]> = targets.iter().map(|&target| retarget(self, target)).collect();
        match slot {
            Some(_) => self.jump(copy, successors[0]),
            None => self.terminate(copy, self[terminator].op, operands, &successors, self[terminator].flags),
        }
        targets
    }
}
