//! Edits of the control-flow graph that keep phis and predecessor lists in step.

use smallvec::SmallVec;

use super::{Block, Flags, Function, Op, Position, Type, Value, Values};

impl Function {
    /// Ends `block` with a terminator. The successors' phis do not get operands for the new edges.
    pub fn terminate(&mut self, block: Block, op: Op, operands: &[Value], successors: &[Block], flags: Flags) {
        self.insert(Position::End(block), op, Type::VOID, operands, flags);
        debug_assert!(self[block].successors.is_empty());
        for &successor in successors {
            self[block].successors.push(successor);
            self[successor].predecessors.push(block);
        }
        self.shape.forget();
    }

    /// Ends `block` with a jump.
    pub fn jump(&mut self, block: Block, target: Block) {
        self.terminate(block, Op::Jump, &[], &[target], Flags::empty());
    }

    /// The blocks that lead to `block`, once for each edge.
    pub fn predecessors(&self, block: Block) -> &[Block] {
        &self[block].predecessors
    }

    pub(crate) fn single_predecessor(&self, block: Block) -> Option<Block> {
        if let [predecessor] = self[block].predecessors[..] { Some(predecessor) } else { None }
    }

    /// Where `block` jumps to, if it ends in a jump.
    pub(crate) fn jump_target(&self, block: Block) -> Option<Block> {
        matches!(self[self.terminator(block)].op, Op::Jump).then(|| self[block].successors[0])
    }

    /// The condition and the two targets of `block`, if it ends in a branch.
    pub(crate) fn as_branch(&self, block: Block) -> Option<(Value, [Block; 2])> {
        let (terminator, successors) = (self.terminator(block), &self[block].successors);
        matches!(self[terminator].op, Op::Branch).then(|| (self.operand(terminator, 0), [successors[0], successors[1]]))
    }

    /// The position of an edge among the predecessors of `to`.
    pub(crate) fn edge_index(&self, from: Block, to: Block) -> usize {
        // In a long list it is the first edges and the newest ones that are asked for.
        let (predecessors, is_it) = (&self[to].predecessors, |&block: &Block| block == from);
        let early = predecessors.iter().take(4).position(is_it);
        early.or_else(|| predecessors.iter().rposition(is_it)).expect("the edge exists")
    }

    /// The value that a phi takes when control comes from `from`.
    pub(crate) fn incoming(&self, phi: Value, from: Block) -> Value {
        self.operand(phi, self.edge_index(from, self[phi].block))
    }

    /// What each phi of `to` takes when control comes from `from`.
    pub(crate) fn edge_values(&self, from: Block, to: Block) -> Values {
        let index = self.edge_index(from, to);
        self.phis(to).map(|phi| self.operand(phi, index)).collect()
    }

    /// Makes the phis of `to` take `values` on every edge from `from`.
    pub(crate) fn set_edge_values(&mut self, from: Block, to: Block, values: &[Value]) {
        for edge in 0..self[to].predecessors.len() {
            if self[to].predecessors[edge] == from {
                self.phi_list(to).into_iter().zip(values).for_each(|(phi, &value)| self.set_operand(phi, edge, value));
            }
        }
    }

    /// Gives the phis of `to` their operands for its newest edge.
    pub(crate) fn push_edge_values(&mut self, to: Block, values: &[Value]) {
        let mut cursor = self.cursor(to);
        for &value in values {
            let phi = cursor.next(self).expect("one value for each phi");
            self.push_operand(phi, self.resolve(value));
        }
    }

    /// Forgets one edge on the side of `to`.
    pub(crate) fn remove_incoming(&mut self, from: Block, to: Block) {
        let index = self.edge_index(from, to);
        self[to].predecessors.swap_remove(index);
        let mut cursor = self.cursor(to);
        while let Some(phi) = cursor.next(self).filter(|&value| self.is_phi(value)) {
            self.swap_remove_operand(phi, index);
        }
        self.shape.forget();
        self.touch(from);
        self.touch(to);
    }

    /// Leaves `block` open, without a terminator or successors.
    pub(crate) fn remove_terminator(&mut self, block: Block) {
        for successor in std::mem::take(&mut self[block].successors) {
            self.remove_incoming(block, successor);
        }
        self.erase(self.terminator(block));
    }

    /// Points one edge of `from` at `to`, whose phis take `values` on it.
    pub(crate) fn redirect(&mut self, from: Block, slot: usize, to: Block, values: &[Value]) {
        let old = std::mem::replace(&mut self[from].successors[slot], to);
        self.remove_incoming(from, old);
        self[to].predecessors.push(from);
        self.touch(to);
        self.push_edge_values(to, values);
    }

    /// Points every edge from `from` to `old` at `to`, whose phis take `values` on it.
    pub(crate) fn redirect_all(&mut self, from: Block, old: Block, to: Block, values: &[Value]) {
        while let Some(slot) = self[from].successors.iter().position(|&successor| successor == old) {
            self.redirect(from, slot, to, values);
        }
    }

    /// Replaces the terminator of `block`, keeping the edges in `slots`.
    pub(crate) fn replace_terminator(&mut self, block: Block, op: Op, operands: &[Value], slots: &[usize]) {
        let (old, successors) = (self.terminator(block), std::mem::take(&mut self[block].successors));
        for (slot, &successor) in successors.iter().enumerate() {
            if !slots.contains(&slot) {
                self.remove_incoming(block, successor);
            }
        }
        self[block].successors = slots.iter().map(|&slot| successors[slot]).collect();
        self.erase(old);
        self.insert(Position::End(block), op, Type::VOID, operands, Flags::empty());
        self.shape.forget();
    }

    /// Turns the terminator of `block` into a jump along one of its edges.
    pub(crate) fn keep_only_edge(&mut self, block: Block, slot: usize) {
        self.replace_terminator(block, Op::Jump, &[], &[slot]);
    }

    /// Makes the edges that leave `from` leave `to` instead.
    fn move_edges(&mut self, from: Block, to: Block) {
        let successors = std::mem::take(&mut self[from].successors);
        for &successor in &successors {
            let index = self.edge_index(from, successor);
            self[successor].predecessors[index] = to;
        }
        self[to].successors = successors;
        self.shape.forget();
    }

    /// Appends `block` to its only predecessor, which must jump to it.
    pub(crate) fn merge_into_predecessor(&mut self, block: Block, predecessor: Block) {
        self.erase(self.terminator(predecessor));
        while self.is_phi(self[block].first) {
            self.replace(self[block].first, self.operand(self[block].first, 0));
        }
        self.move_rest(self[block].first, predecessor);
        self[block].predecessors.clear();
        self.move_edges(block, predecessor);
    }

    /// Moves `first` and all that follows it into a new block. The old block is left without a terminator.
    pub(crate) fn split_off(&mut self, first: Value) -> Block {
        let (block, tail) = (self[first].block, self.add_block());
        self.move_rest(first, tail);
        self.move_edges(block, tail);
        tail
    }

    /// Leads the edges from `sources` to `block` through a new block, with phis where their values differ.
    pub(crate) fn split_predecessors(&mut self, block: Block, sources: &[Block]) -> Block {
        let joint = self.add_block();
        let mut rows: SmallVec<[Values; 2]> = SmallVec::new();
        for &source in sources {
            if self[block].predecessors.contains(&source) {
                let values = self.edge_values(source, block);
                self.redirect_all(source, block, joint, &[]);
                rows.resize(self[joint].predecessors.len(), values);
            }
        }
        let merged: Values = (0..rows[0].len())
            .map(|phi| {
                let column: Values = rows.iter().map(|row| row[phi]).collect();
                let is_uniform = column.iter().all(|&value| value == column[0]);
                if is_uniform { column[0] } else { self.insert_phi(joint, self[column[0]].ty, &column) }
            })
            .collect();
        self.jump(joint, block);
        self.push_edge_values(block, &merged);
        joint
    }

    /// Deletes a block that control no longer reaches.
    pub(crate) fn delete_block(&mut self, block: Block) {
        for successor in std::mem::take(&mut self[block].successors) {
            self.remove_incoming(block, successor);
        }
        let mut cursor = self.cursor_at_end(block);
        while let Some(value) = cursor.previous(self) {
            if self[value].uses == 0 {
                self.erase(value);
            } else {
                let undefined = self.undefined(self[value].ty);
                self.replace(value, undefined);
            }
        }
    }
}
