//! Operands, and the use counts that go with them.

use std::ops::Range;

use super::{Binary, Flags, Function, Op, Value, Values};

impl Function {
    /// The value that stands for `value` after all replacements.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Op::Replaced(replacement) = self[value].op {
            value = replacement;
        }
        value
    }

    #[inline]
    fn operand_range(&self, value: Value) -> Range<usize> {
        let start = self[value].first_operand as usize;
        start..start + usize::from(self[value].operand_count)
    }

    #[inline]
    pub(crate) fn operand_count(&self, value: Value) -> usize {
        self[value].operand_count.into()
    }

    #[inline]
    pub(crate) fn operand(&self, value: Value, index: usize) -> Value {
        debug_assert!(index < self.operand_count(value));
        self.resolve(self.operands[self[value].first_operand as usize + index])
    }

    #[inline]
    pub(crate) fn operands(&self, value: Value) -> impl ExactSizeIterator<Item = Value> + Clone {
        self.operands[self.operand_range(value)].iter().map(|&operand| self.resolve(operand))
    }

    #[inline]
    pub(crate) fn operand_list(&self, value: Value) -> Values {
        let mut list = Values::from_slice(&self.operands[self.operand_range(value)]);
        list.iter_mut().for_each(|operand| *operand = self.resolve(*operand));
        list
    }

    /// The two operands of `value`, if it is this binary operation.
    #[inline]
    pub(crate) fn as_binary(&self, value: Value, binary: Binary) -> Option<(Value, Value)> {
        matches!(self[value].op, Op::Binary(found) if found == binary)
            .then(|| (self.operand(value, 0), self.operand(value, 1)))
    }

    /// Stores the replacements of replaced operands, and says whether there were any.
    #[inline]
    pub(crate) fn refresh_operands(&mut self, value: Value) -> bool {
        let mut changed = false;
        for slot in self.operand_range(value) {
            let resolved = self.resolve(self.operands[slot]);
            changed |= std::mem::replace(&mut self.operands[slot], resolved) != resolved;
        }
        changed
    }

    pub(crate) fn set_operand(&mut self, user: Value, index: usize, operand: Value) {
        let old = self.operand(user, index);
        self.release(old, user);
        self.retain(operand, user);
        let slot = self[user].first_operand as usize + index;
        self.operands[slot] = operand;
        self[user].flags.remove(Flags::SETTLED);
        self.revision += 1;
    }

    /// Appends an operand to a phi, which always has room for the next power of two.
    pub(crate) fn push_operand(&mut self, phi: Value, operand: Value) {
        let mut range = self.operand_range(phi);
        if range.is_empty() || range.len().is_power_of_two() {
            let start = self.operands.len();
            self.operands.extend_from_within(range.clone());
            self.operands.resize(start + (range.len() + 1).next_power_of_two(), operand);
            self[phi].first_operand = start as u32;
            range = self.operand_range(phi);
        }
        self.operands[range.end] = operand;
        self[phi].operand_count += 1;
        self.retain(operand, phi);
    }

    pub(crate) fn remove_operand(&mut self, user: Value, index: usize) {
        let (operand, range) = (self.operand(user, index), self.operand_range(user));
        self.release(operand, user);
        self.operands[range].copy_within(index + 1.., index);
        self[user].operand_count -= 1;
    }

    #[inline]
    fn retain(&mut self, operand: Value, user: Value) {
        let operand = &mut self[operand];
        operand.uses += 1;
        operand.users ^= user.0;
    }

    #[inline]
    fn release(&mut self, operand: Value, user: Value) {
        let operand = &mut self[operand];
        operand.uses -= 1;
        operand.users ^= user.0;
    }

    /// The instruction that holds the only use of `value`.
    pub(crate) fn sole_user(&self, value: Value) -> Option<Value> {
        (self[value].uses == 1).then(|| Value(self[value].users))
    }

    /// Stores the operands of `user`, and returns where they start.
    #[inline]
    pub(super) fn retain_operands(&mut self, user: Value, operands: &[Value]) -> u32 {
        let start = self.operands.len() as u32;
        for &operand in operands {
            let operand = self.resolve(operand);
            self.operands.push(operand);
            self.retain(operand, user);
        }
        start
    }

    #[inline]
    pub(super) fn release_operands(&mut self, user: Value) {
        self.memory_accesses -= u32::from(self[user].op.variable().is_some());
        for slot in self.operand_range(user) {
            self.release(self.resolve(self.operands[slot]), user);
        }
    }
}
