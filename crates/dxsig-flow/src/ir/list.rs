//! The linked list of a block's instructions.

use smallvec::SmallVec;

use super::{Block, Function, Instruction, Position, Value};

/// Walks a block while it is being edited. It skips instructions that were erased meanwhile.
pub(crate) struct Cursor(Value);

impl Cursor {
    #[inline]
    pub(crate) fn next(&mut self, function: &Function) -> Option<Value> {
        self.step(function, |instruction| instruction.next)
    }

    #[inline]
    pub(crate) fn previous(&mut self, function: &Function) -> Option<Value> {
        self.step(function, |instruction| instruction.previous)
    }

    #[inline]
    fn step(&mut self, function: &Function, link: impl Fn(&Instruction) -> Value) -> Option<Value> {
        loop {
            let current = self.0;
            let instruction = function.instructions.get(current.index())?;
            self.0 = link(instruction);
            if instruction.block != Block::NONE {
                return Some(current);
            }
        }
    }
}

/// An instruction's block, and its neighbours there.
#[derive(Clone, Copy)]
pub(super) struct Links {
    pub block: Block,
    pub previous: Value,
    pub next: Value,
}

impl Links {
    pub const NONE: Self = Self { block: Block::NONE, previous: Value::NONE, next: Value::NONE };
}

impl Function {
    #[inline(always)]
    pub(super) fn links_at(&self, position: Position) -> Links {
        let (block, previous, next) = match position {
            Position::Start(block) => (block, Value::NONE, self[block].first),
            Position::End(block) => (block, self[block].last, Value::NONE),
            Position::Before(next) => (self[next].block, self[next].previous, next),
        };
        Links { block, previous, next }
    }

    /// Makes the neighbours that `value` has lead to it.
    #[inline(always)]
    pub(super) fn attach(&mut self, value: Value, Links { block, previous, next }: Links) {
        *self.link_after(block, previous) = value;
        *self.link_before(block, next) = value;
        self.touch(block);
    }

    #[inline]
    pub(super) fn unlink(&mut self, value: Value) {
        let Instruction { block, previous, next, .. } = self[value];
        *self.link_after(block, previous) = next;
        *self.link_before(block, next) = previous;
        self[value].block = Block::NONE;
        self.touch(block);
    }

    /// The link that leads on from `previous`, or to the block's first instruction if there is none.
    #[inline(always)]
    fn link_after(&mut self, block: Block, previous: Value) -> &mut Value {
        match self.instructions.get_mut(previous.index()) {
            Some(instruction) => &mut instruction.next,
            None => &mut self.blocks[block.index()].first,
        }
    }

    #[inline(always)]
    fn link_before(&mut self, block: Block, next: Value) -> &mut Value {
        match self.instructions.get_mut(next.index()) {
            Some(instruction) => &mut instruction.previous,
            None => &mut self.blocks[block.index()].last,
        }
    }

    pub(crate) fn move_to(&mut self, value: Value, position: Position) {
        self.unlink(value);
        let (links, instruction) = (self.links_at(position), &mut self[value]);
        Links { block: instruction.block, previous: instruction.previous, next: instruction.next } = links;
        self.attach(value, links);
    }

    /// Moves `first` and all that follows it to the end of another block.
    pub(super) fn move_rest(&mut self, first: Value, target: Block) {
        let Instruction { block, previous, .. } = self[first];
        let last = std::mem::replace(&mut self[block].last, previous);
        *self.link_after(block, previous) = Value::NONE;
        let end = std::mem::replace(&mut self[target].last, last);
        *self.link_after(target, end) = first;
        self[first].previous = end;
        let mut next = first;
        while let Some(instruction) = self.instructions.get_mut(next.index()) {
            (instruction.block, next) = (target, instruction.next);
        }
        self.touch(block);
        self.touch(target);
    }

    /// The position just after an instruction that is not a terminator.
    pub(crate) fn after(&self, value: Value) -> Position {
        Position::Before(self[value].next)
    }

    pub(crate) fn cursor(&self, block: Block) -> Cursor {
        Cursor(self[block].first)
    }

    /// Starts at the last instruction before the terminator, if there is one.
    pub(crate) fn cursor_before_terminator(&self, block: Block) -> Cursor {
        Cursor(self[self.terminator(block)].previous)
    }

    pub(crate) fn cursor_at_end(&self, block: Block) -> Cursor {
        Cursor(self[block].last)
    }

    /// The instructions of a block, in order.
    pub(crate) fn contents(&self, block: Block) -> impl Iterator<Item = Value> {
        let mut next = self[block].first;
        std::iter::from_fn(move || {
            let following = self.instructions.get(next.index())?.next;
            Some(std::mem::replace(&mut next, following))
        })
    }

    /// The instructions of some blocks that pass a test, in order.
    #[inline]
    pub(crate) fn select(&self, blocks: &[Block], is_wanted: impl Fn(&Instruction) -> bool) -> Vec<Value> {
        let mut selected = Vec::with_capacity(self.size());
        for &block in blocks {
            for value in self.contents(block) {
                // Taking it back is faster than a branch that cannot be predicted.
                selected.push(value);
                selected.truncate(selected.len() - usize::from(!is_wanted(&self[value])));
            }
        }
        selected
    }

    /// The instructions before `value` in its block, nearest first.
    pub(crate) fn preceding(&self, value: Value) -> impl Iterator<Item = Value> {
        let mut cursor = Cursor(self[value].previous);
        std::iter::from_fn(move || cursor.previous(self))
    }

    pub(crate) fn phis(&self, block: Block) -> impl Iterator<Item = Value> {
        self.contents(block).take_while(|&value| self.is_phi(value))
    }

    pub(crate) fn phi_list(&self, block: Block) -> SmallVec<[Value; 8]> {
        self.phis(block).collect()
    }

    /// The instructions of a block that are neither phis nor its terminator.
    pub(crate) fn body(&self, block: Block) -> impl Iterator<Item = Value> {
        let terminator = self.terminator(block);
        self.contents(block).filter(move |&value| value != terminator && !self.is_phi(value))
    }

    pub(crate) fn after_phis(&self, block: Block) -> Position {
        let first = self.contents(block).find(|&value| !self.is_phi(value));
        first.map_or(Position::End(block), Position::Before)
    }

    #[inline]
    pub(crate) fn terminator(&self, block: Block) -> Value {
        self[block].last
    }

    pub(crate) fn before_terminator(&self, block: Block) -> Position {
        Position::Before(self.terminator(block))
    }
}
