//! Computations that are equal on different paths.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Numbering;
use crate::ir::{Block, Dxil, Effect, Op, Value, Values};

impl Numbering<'_> {
    /// A computation that all predecessors of a join but one have made is made there too, and becomes a phi.
    pub(super) fn complete_partial_redundancies(&mut self) {
        let order = Rc::clone(&self.tree.order);
        let mut critical_edges = Vec::new();
        order.iter().for_each(|&join| self.complete_join(join, &mut critical_edges));
        // An edge from a branch needs a block of its own to hold the computation.
        critical_edges.dedup();
        for &(from, join) in &critical_edges {
            if self.function[from].successors.contains(&join) {
                self.function.split_predecessors(join, &[from]);
            }
        }
        self.tree = self.function.dominators();
        critical_edges.iter().for_each(|&(_, join)| self.complete_join(join, &mut Vec::new()));
    }

    fn complete_join(&mut self, join: Block, critical_edges: &mut Vec<(Block, Block)>) {
        let predecessors = &self.function[join].predecessors;
        if predecessors.len() < 2 || predecessors.iter().any(|&from| self.tree.dominates(join, from)) {
            return;
        }
        let predecessors = predecessors.clone();
        let mut cursor = self.function.cursor(join);
        while let Some(value) = cursor.next(self.function) {
            let (class, op) = (self.class(value), self.function[value].op);
            if class == value
                || self.function[value].effect != Effect::Pure
                || matches!(op, Op::Phi | Op::Compare(_) | Op::Handle(_))
            {
                continue;
            }
            let mut incoming: Values =
                predecessors.iter().map(|&from| self.leader(class, from).unwrap_or(Value::NONE)).collect();
            let mut missing = (0..incoming.len()).filter(|&edge| incoming[edge] == Value::NONE);
            if let Some(edge) = missing.next() {
                let from = predecessors[edge];
                let Some(operands) = self.operands_at(value, from).filter(|_| missing.next().is_none()) else {
                    continue;
                };
                if self.function.jump_target(from).is_none() {
                    critical_edges.push((from, join));
                    continue;
                }
                incoming[edge] = self.function.insert_like(self.function.before_terminator(from), value, &operands);
                self.join_class(incoming[edge], class);
            }
            let phi = self.function.insert_phi(join, self.function[value].ty, &incoming);
            self.function.replace(value, phi);
            self.join_class(phi, class);
        }
    }

    /// Equals of the operands of `value` that are available at the end of `block`.
    fn operands_at(&self, value: Value, block: Block) -> Option<Values> {
        let available = |operand: Value| {
            if self.function.is_constant(operand) { Some(operand) } else { self.leader(self.class(operand), block) }
        };
        self.function.operands(value).map(available).collect()
    }

    /// Moves what both successors of a branch compute in front of it.
    pub(super) fn hoist(&mut self) {
        Rc::clone(&self.tree.order).iter().rev().for_each(|&block| self.hoist_into(block));
    }

    fn hoist_into(&mut self, block: Block) {
        let [left, right] = self.function[block].successors[..] else { return };
        let is_fork = self.function[self.function.terminator(block)].op == Op::Fork;
        if is_fork || [left, right].iter().any(|&arm| self.function.single_predecessor(arm).is_none() || arm == block) {
            return;
        }
        let mut reads = FxHashMap::default();
        for value in self.function.contents(left).filter(|&value| is_steady_read(self.function[value].op)) {
            reads.entry(self.hash(value)).or_insert(value);
        }
        let mut cursor = self.function.cursor(right);
        while let Some(value) = cursor.next(self.function) {
            let function = &*self.function;
            let is_twin =
                |&twin: &Value| function[twin].block == left && function.operands(twin).eq(function.operands(value));
            let twin = match function[value].op {
                op if is_steady_read(op) => {
                    reads.get(&self.hash(value)).copied().filter(|twin| function[*twin].op == op && is_twin(twin))
                }
                Op::Phi => None,
                _ if function[value].effect == Effect::Pure => self.members(self.class(value)).find(is_twin),
                _ => None,
            };
            if let Some(twin) = twin {
                self.function.move_to(twin, self.function.before_terminator(block));
                self.function.replace(value, twin);
            }
        }
    }
}

/// The reads that DXC hoists, whatever is written before them.
fn is_steady_read(op: Op) -> bool {
    use Dxil::*;
    match op {
        Op::Dxil(BufferLoad | SampleLevel | Query | LoadPayload) => false,
        Op::Dxil(dxil) => dxil.effect() == Effect::Reads,
        _ => matches!(op, Op::Handle(_)),
    }
}
