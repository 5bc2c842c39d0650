//! Making, replacing and erasing instructions, and the lists of those that deserve another look.

use super::list::Links;
use super::operands::Use;
use super::{Block, Dxil, Flags, Function, Instruction, Op, Position, Type, Value};

/// The count of uses that a constant starts with, so that it never looks unused or used once.
const CONSTANT_USES: u32 = 2;

impl Function {
    /// Makes a constant, which is in no block.
    pub(super) fn create_constant(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        let value = self.create(Links::NONE, op, ty, operands, Flags::empty());
        self[value].uses = CONSTANT_USES;
        value
    }

    #[inline(always)]
    fn create(&mut self, links: Links, op: Op, ty: Type, operands: &[Value], flags: Flags) -> Value {
        let (value, Links { block, previous, next }) = (Value(self.instructions.len() as u32), links);
        let (first_operand, operand_count) = (self.retain_operands(value, op, operands), operands.len() as u32);
        let (effect, uses, first_use) = (op.effect(), 0, Use::NONE);
        self.count(op, 1);
        let instruction =
            Instruction { op, ty, flags, effect, operand_count, first_operand, block, previous, next, uses, first_use };
        self.instructions.push(instruction);
        value
    }

    /// Makes an instruction exactly as given, without folding it.
    pub fn insert(&mut self, position: Position, op: Op, ty: Type, operands: &[Value], flags: Flags) -> Value {
        let links = self.links_at(position);
        let value = self.create(links, op, ty, operands, flags | Flags::QUEUED);
        self.attach(value, links);
        value
    }

    /// Makes a phi, with one operand for each predecessor of `block`.
    pub fn insert_phi(&mut self, block: Block, ty: Type, incoming: &[Value]) -> Value {
        self.insert(Position::Start(block), Op::Phi, ty, incoming, Flags::empty())
    }

    /// Makes an instruction like `model`, with other operands.
    pub(crate) fn insert_like(&mut self, position: Position, model: Value, operands: &[Value]) -> Value {
        let Instruction { op, ty, flags, .. } = self[model];
        self.insert(position, op, ty, operands, flags)
    }

    /// Gives an instruction another operation and other operands. Its users stay.
    pub(crate) fn redefine(&mut self, value: Value, op: Op, operands: &[Value]) {
        self.count(self[value].op, -1);
        self.count(op, 1);
        self.release_operands(value);
        let first_operand = self.retain_operands(value, op, operands);
        let instruction = &mut self[value];
        (instruction.op, instruction.first_operand, instruction.operand_count) =
            (op, first_operand, operands.len() as u32);
        instruction.effect = op.effect();
        self.note_change(value);
    }

    /// Takes an instruction out of its block. Its users must go too.
    pub fn erase(&mut self, value: Value) {
        self.unlink(value);
        self.count(self[value].op, -1);
        self.release_operands(value);
    }

    /// Erases an instruction, and makes its users use `replacement`.
    pub fn replace(&mut self, value: Value, replacement: Value) {
        let mut replacement = self.resolve(replacement);
        debug_assert_eq!(self[value].ty, self[replacement].ty, "{:?}", self[value]);
        if replacement == value {
            // Only unreachable code can define a value by itself.
            replacement = self.undefined(self[value].ty);
        }
        self.move_uses(value, replacement);
        self.erase(value);
        self[value].op = Op::Replaced(replacement);
    }

    /// The value that stands for `value` after all replacements, for those who kept it in a table of their own.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Op::Replaced(replacement) = self[value].op {
            value = replacement;
        }
        value
    }

    /// Keeps the counts by which passes tell at once that they have nothing to do.
    #[inline]
    fn count(&mut self, op: Op, change: i32) {
        match op {
            Op::Dxil(dxil) => self.operation_counts[dxil as usize] += change,
            Op::Load(variable) | Op::Atomic(variable) => self[variable].loads += change,
            Op::Store(variable) => self[variable].stores += change,
            _ => {}
        }
    }

    pub(crate) fn has(&self, dxil: Dxil) -> bool {
        self.operation_counts[dxil as usize] > 0
    }

    /// Whether any variable is still accessed.
    pub(crate) fn uses_memory(&self) -> bool {
        self.variables.iter().any(|variable| variable.loads + variable.stores > 0)
    }

    /// Notes that an instruction's operands have changed.
    #[inline]
    pub(super) fn note_change(&mut self, value: Value) {
        self.enqueue(value);
        self.touch(self[value].block);
    }

    #[inline]
    pub(super) fn touch(&mut self, block: Block) {
        self.revision += 1;
        if let Some(block) = self.blocks.get_mut(block.index()) {
            block.revision = self.revision;
        }
    }

    /// Whether a block or one of its neighbours has changed after a revision.
    #[inline]
    pub(crate) fn has_changed_nearby(&self, block: Block, since: u32) -> bool {
        let has_changed = |&block: &Block| self[block].revision > since;
        has_changed(&block)
            || self[block].predecessors.iter().any(has_changed)
            || self[block].successors.iter().any(has_changed)
    }

    #[inline]
    pub(crate) fn enqueue(&mut self, value: Value) {
        let flags = &mut self[value].flags;
        if !flags.contains(Flags::QUEUED) {
            flags.insert(Flags::QUEUED);
            self.queue.push_back(value);
        }
    }

    /// New instructions count as queued without being put in the queue.
    #[inline]
    fn next_new(&mut self) -> Option<Value> {
        (self.first_new < self.size() as u32).then(|| {
            self.first_new += 1;
            Value(self.first_new - 1)
        })
    }

    /// The next instruction that is new, or whose operands have changed.
    #[inline]
    pub(crate) fn dequeue(&mut self) -> Option<Value> {
        loop {
            let value = self.queue.pop_front().or_else(|| self.next_new())?;
            self[value].flags.remove(Flags::QUEUED);
            if self.is_placed(value) {
                return Some(value);
            }
        }
    }

    /// Empties the queue.
    pub(crate) fn clear_queue(&mut self) {
        let first_new = std::mem::replace(&mut self.first_new, self.instructions.len() as u32);
        self.instructions[first_new as usize..].iter_mut().for_each(|new| new.flags.remove(Flags::QUEUED));
        self.queue.drain(..).for_each(|value| self.instructions[value.index()].flags.remove(Flags::QUEUED));
    }

    #[inline]
    pub(crate) fn is_phi(&self, value: Value) -> bool {
        matches!(self[value].op, Op::Phi)
    }

    /// Whether a value is an instruction in some block, and not a constant or erased.
    #[inline]
    pub(crate) fn is_placed(&self, value: Value) -> bool {
        self[value].block != Block::NONE
    }

    /// Erases every instruction that has no use and no effect.
    #[inline]
    pub(crate) fn erase_unused(&mut self) {
        if self.first_unchecked < self.size() as u32 || !self.maybe_unused.is_empty() {
            self.erase_candidates();
        }
    }

    fn erase_candidates(&mut self) {
        let end = self.size() as u32;
        let mut new = (std::mem::replace(&mut self.first_unchecked, end)..end).rev().map(Value);
        while let Some(value) = new.next().or_else(|| self.maybe_unused.pop()) {
            let instruction = &self[value];
            if instruction.uses == 0 && instruction.block != Block::NONE && !instruction.effect.is_kept() {
                self.erase(value);
            }
        }
    }

    /// Whether a value stands for the structure that a DXIL call returns, which cannot pass through a phi.
    pub(crate) fn has_several_results(&self, value: Value) -> bool {
        self[value].ty.is_vector() && matches!(self[value].op, Op::Dxil(dxil) if !dxil.is_lanewise())
    }
}
