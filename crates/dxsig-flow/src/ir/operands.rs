//! Operands, and the lists that link the uses of each instruction.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Binary, Function, Op, Value, Values};

/// One operand of one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Use(u32);

impl Use {
    /// It has a slot that nothing reads, so that linking needs no test for the end of a list.
    pub(super) const NONE: Self = Self(0);
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Operand {
    value: Value,
    user: Value,
    /// The neighbours among the uses of `value`.
    previous: Use,
    next: Use,
}

impl Operand {
    const SPARE: Self = Self { value: Value::NONE, user: Value::NONE, previous: Use::NONE, next: Use::NONE };
}

pub(super) fn with_capacity(capacity: usize) -> Vec<Operand> {
    let mut operands = Vec::with_capacity(capacity);
    operands.push(Operand::SPARE);
    operands
}

impl Function {
    #[inline]
    fn operand_range(&self, value: Value) -> Range<usize> {
        let start = self[value].first_operand as usize;
        start..start + self.operand_count(value)
    }

    #[inline]
    pub(crate) fn operand_count(&self, value: Value) -> usize {
        self[value].operand_count as usize
    }

    #[inline]
    pub(crate) fn operand(&self, value: Value, index: usize) -> Value {
        debug_assert!(index < self.operand_count(value));
        self.operands[self[value].first_operand as usize + index].value
    }

    #[inline]
    pub(crate) fn operands(&self, value: Value) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + Clone {
        self.operands[self.operand_range(value)].iter().map(|operand| operand.value)
    }

    #[inline]
    pub(crate) fn operand_list(&self, value: Value) -> Values {
        let operands = &self.operands[self.operand_range(value)];
        if operands.len() > 4 {
            return self.operands(value).collect();
        }
        let short = std::array::from_fn(|index| operands.get(index).map_or(Value::NONE, |operand| operand.value));
        Values::from_buf_and_len(short, operands.len())
    }

    /// Calls `action` with a copy of the operands. This is what hot paths use in place of a list.
    #[inline(always)]
    pub(crate) fn with_operands<T>(&mut self, value: Value, action: impl FnOnce(&mut Self, &[Value]) -> T) -> T {
        let (mut short, long);
        let operands = match &self.operands[self.operand_range(value)] {
            operands if operands.len() <= 4 => {
                short = [Value::NONE; 4];
                short.iter_mut().zip(operands).for_each(|(copy, operand)| *copy = operand.value);
                &short[..operands.len()]
            }
            _ => {
                long = self.operands(value).collect::<SmallVec<[Value; 16]>>();
                &long[..]
            }
        };
        action(self, operands)
    }

    /// The two operands of `value`, if it is this binary operation.
    #[inline]
    pub(crate) fn as_binary(&self, value: Value, binary: Binary) -> Option<(Value, Value)> {
        matches!(self[value].op, Op::Binary(found) if found == binary)
            .then(|| (self.operand(value, 0), self.operand(value, 1)))
    }

    /// The left operand and the bits of the right one, if `value` is this binary operation with a constant.
    #[inline]
    pub(crate) fn as_binary_with_constant(&self, value: Value, binary: Binary) -> Option<(Value, u64)> {
        self.as_binary(value, binary).and_then(|(left, right)| Some((left, self.bits(right)?)))
    }

    /// A value without the constant that is added to it, and that constant.
    #[inline]
    pub(crate) fn without_offset(&self, value: Value) -> (Value, u64) {
        self.as_binary_with_constant(value, Binary::Add).unwrap_or((value, 0))
    }

    /// The uses of an instruction.
    pub(crate) fn uses(&self, value: Value) -> impl Iterator<Item = Use> {
        let link = |link: Use| (link != Use::NONE).then_some(link);
        std::iter::successors(link(self[value].first_use), move |usage| link(self.operands[usage.0 as usize].next))
    }

    #[inline]
    pub(crate) fn user(&self, usage: Use) -> Value {
        self.operands[usage.0 as usize].user
    }

    #[inline]
    pub(crate) fn sole_use(&self, value: Value) -> Option<Use> {
        (self[value].uses == 1).then_some(self[value].first_use)
    }

    /// The instruction that holds the only use of `value`.
    #[inline]
    pub(crate) fn sole_user(&self, value: Value) -> Option<Value> {
        self.sole_use(value).map(|usage| self.user(usage))
    }

    /// The block in which a use takes place. A phi uses its operand at the end of the predecessor.
    #[inline]
    pub(crate) fn use_block(&self, usage: Use) -> super::Block {
        let user = &self[self.user(usage)];
        match user.op {
            Op::Phi => self[user.block].predecessors[(usage.0 - user.first_operand) as usize],
            _ => user.block,
        }
    }

    pub(crate) fn set_operand(&mut self, user: Value, index: usize, operand: Value) {
        self.set_use(Use(self[user].first_operand + index as u32), operand);
    }

    pub(crate) fn set_use(&mut self, usage: Use, value: Value) {
        let user = self.user(usage);
        self.release(usage);
        self.retain(usage, user, self.resolve(value));
        self.note_change(user);
    }

    /// Appends an operand to a phi, which always has room for the next power of two.
    pub(crate) fn push_operand(&mut self, phi: Value, operand: Value) {
        let count = self.operand_count(phi);
        if count == 0 || count.is_power_of_two() {
            let mut operands = self.operand_list(phi);
            operands.push(operand);
            return self.redefine(phi, Op::Phi, &operands);
        }
        self.retain(Use(self[phi].first_operand + count as u32), phi, operand);
        self[phi].operand_count += 1;
        self.note_change(phi);
    }

    /// Removes an operand of a phi. The last one takes its place.
    pub(crate) fn swap_remove_operand(&mut self, phi: Value, index: usize) {
        let last = self.operand_count(phi) - 1;
        self.set_operand(phi, index, self.operand(phi, last));
        self.release(Use(self[phi].first_operand + last as u32));
        self[phi].operand_count -= 1;
    }

    /// Makes all users of `value` use `replacement`.
    pub(super) fn move_uses(&mut self, value: Value, replacement: Value) {
        let mut usage = std::mem::replace(&mut self[value].first_use, Use::NONE);
        self[value].uses = 0;
        while usage != Use::NONE {
            let Operand { user, next, .. } = self.operands[usage.0 as usize];
            self.retain(usage, user, replacement);
            self.note_change(user);
            usage = next;
        }
    }

    /// Puts a use first in the list of `value`, and returns the operand to store for it.
    #[inline(always)]
    fn linked(&mut self, usage: Use, user: Value, value: Value) -> Operand {
        let instruction = &mut self[value];
        debug_assert!(!matches!(instruction.op, Op::Replaced(_)));
        instruction.uses += 1;
        let next = std::mem::replace(&mut instruction.first_use, usage);
        self.operands[next.0 as usize].previous = usage;
        Operand { value, user, previous: Use::NONE, next }
    }

    #[inline]
    fn retain(&mut self, usage: Use, user: Value, value: Value) {
        self.operands[usage.0 as usize] = self.linked(usage, user, value);
    }

    /// Takes a use off its list. The operand itself can still be read.
    #[inline(always)]
    fn release(&mut self, usage: Use) {
        let Operand { value, previous, next, .. } = self.operands[usage.0 as usize];
        self.operands[next.0 as usize].previous = previous;
        self.operands[previous.0 as usize].next = next;
        let instruction = &mut self[value];
        instruction.uses -= 1;
        instruction.first_use = std::hint::select_unpredictable(previous == Use::NONE, next, instruction.first_use);
        if instruction.uses == 0 {
            return self.maybe_unused.push(value);
        }
        // Many rules apply only to an operand with no other use.
        if let Some(user) = self.sole_user(value) {
            self.enqueue(user);
            self.touch(self[value].block);
        }
    }

    /// Stores the operands of `user`, and returns where they start.
    #[inline(always)]
    pub(super) fn retain_operands(&mut self, user: Value, op: Op, operands: &[Value]) -> u32 {
        let start = self.operands.len();
        for &value in operands {
            let operand = self.linked(Use(self.operands.len() as u32), user, value);
            self.operands.push(operand);
        }
        if matches!(op, Op::Phi) {
            self.operands.resize(start + operands.len().next_power_of_two(), Operand::SPARE);
        }
        start as u32
    }

    #[inline]
    pub(super) fn release_operands(&mut self, user: Value) {
        self.operand_range(user).for_each(|slot| self.release(Use(slot as u32)));
    }
}
