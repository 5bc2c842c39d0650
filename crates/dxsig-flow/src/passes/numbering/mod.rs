//! Global value numbering: equal computations become one, and code under a branch knows the branch's condition.

mod conditions;
mod redundancy;

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use self::conditions::Fact;
use super::Policy;
use crate::fold::Folds;
use crate::graph::{Dominators, Loops};
use crate::ir::{Block, Effect, Flags, Function, Op, Storage, Value};

/// How many equal values in other branches are passed over to find one that is available, so that time stays linear.
const MAX_CANDIDATES: usize = 1024;

/// Room for the values that this pass usually adds, which saves copying the table.
const SPARE_ENTRIES: usize = 32;

pub(super) fn run(function: &mut Function, policy: &Policy) {
    super::cfg::merge_blocks(function);
    let mut numbering = Numbering {
        tree: function.dominators(),
        loops: Loops::find(function),
        entries: vec![Entry::UNSEEN; function.size() + SPARE_ENTRIES],
        buckets: vec![Value::NONE; (function.size() / 2).next_power_of_two()],
        epochs: vec![None; function.blocks.len()],
        facts: Vec::new(),
        known: FxHashMap::default(),
        folds: policy.folds(),
        function,
    };
    for block in numbering.tree.preorder() {
        numbering.visit(block);
    }
    numbering.complete_partial_redundancies();
    if policy.level >= 2 {
        numbering.hoist();
    }
}

#[derive(Clone, Copy)]
struct Entry {
    /// The first value that computes the same thing, which names the class. The first value itself has none.
    class: Value,
    /// The members of a class form a list that starts at its first value.
    next_member: Value,
    /// The class before this one in its bucket of the hash table.
    previous: Value,
    hash: u32,
}

impl Entry {
    const UNSEEN: Self = Self { class: Value::NONE, next_member: Value::NONE, previous: Value::NONE, hash: 0 };
}

struct Numbering<'a> {
    function: &'a mut Function,
    folds: Folds,
    tree: Rc<Dominators>,
    loops: Rc<Loops>,
    entries: Vec<Entry>,
    /// A hash table of classes, chained through their entries.
    buckets: Vec<Value>,
    /// The epoch at the end of each visited block.
    epochs: Vec<Option<Value>>,
    facts: Vec<Fact>,
    /// The constant or older value that a class equals in the current block.
    known: FxHashMap<Value, Value>,
}

impl Numbering<'_> {
    #[inline]
    fn entry(&self, value: Value) -> &Entry {
        self.entries.get(value.index()).unwrap_or(&Entry::UNSEEN)
    }

    fn entry_mut(&mut self, value: Value) -> &mut Entry {
        if value.index() >= self.entries.len() {
            self.entries.resize(self.function.size(), Entry::UNSEEN);
        }
        &mut self.entries[value.index()]
    }

    #[inline]
    fn class(&self, value: Value) -> Value {
        self.entry(value).class.or(value)
    }

    fn members(&self, class: Value) -> impl Iterator<Item = Value> {
        let members = std::iter::successors(Some(class), |&member| self.entry(member).next_member.get());
        members.filter(|&member| self.function.is_placed(member))
    }

    fn join_class(&mut self, value: Value, class: Value) {
        let next_member = std::mem::replace(&mut self.entry_mut(class).next_member, value);
        let entry = self.entry_mut(value);
        (entry.class, entry.next_member) = (class, next_member);
    }

    /// The nearest member of a class that is available at the end of `block`. Later members come first in the list.
    fn leader(&self, class: Value, block: Block) -> Option<Value> {
        let mut available = self
            .members(class)
            .take(MAX_CANDIDATES)
            .filter(|&member| self.tree.dominates(self.function[member].block, block));
        let first = available.next()?;
        Some(if first == class { available.next().unwrap_or(first) } else { first })
    }

    fn visit(&mut self, block: Block) {
        self.enter(block);
        let mut epoch = self.epoch_on_entry(block);
        let mut cursor = self.function.cursor(block);
        while let Some(value) = cursor.next(self.function) {
            let instruction = &self.function[value];
            let (op, effect, has_changed) =
                (instruction.op, instruction.effect, instruction.flags.contains(Flags::QUEUED));
            let folded =
                if has_changed { self.function.fold_instruction(value, self.folds, Some(&self.tree)) } else { None };
            let replacement = match effect {
                _ if folded.is_some() || matches!(op, Op::Phi | Op::Load(_)) => folded,
                // Making a handle reads memory. Only here does it show, in the size of a loop that keeps its own.
                _ if matches!(op, Op::Handle(_)) => self.number(value, epoch),
                Effect::Pure => self.implied(value).or_else(|| self.number(value, Value::NONE)),
                Effect::Reads => self.number(value, epoch),
                _ => {
                    epoch = if clobbers(self.function, value) { value } else { epoch };
                    None
                }
            };
            if let Some(replacement) = replacement {
                self.function.replace(value, replacement);
            }
        }
        self.epochs[block.index()] = Some(epoch);
        self.leave(block);
    }

    fn epoch_on_entry(&self, block: Block) -> Value {
        let function = &*self.function;
        let mut epochs = function[block].predecessors.iter().filter_map(|from| self.epochs[from.index()]);
        let first = epochs.next().unwrap_or(Value::NONE);
        let repeated =
            self.loops.around(block).filter(|looped| looped.header == block).map_or(&[][..], |looped| &looped.blocks);
        let is_same = epochs.all(|epoch| epoch == first)
            && !repeated.iter().flat_map(|&block| function.contents(block)).any(|value| clobbers(function, value));
        if is_same { first } else { function.contents(block).next().unwrap_or(Value::NONE) }
    }

    /// Puts a value in its class, and returns the earlier member that can replace it. `epoch` is the last write before
    /// a value that reads memory.
    #[inline]
    fn number(&mut self, value: Value, epoch: Value) -> Option<Value> {
        // The factor is odd, so equal computations have equal hashes only in the same epoch.
        let hash = self.hash(value).wrapping_add(epoch.0.wrapping_mul(0x9E37_79B9));
        let bucket = self.buckets[hash as usize & (self.buckets.len() - 1)];
        let mut classes = std::iter::successors(bucket.get(), |&class| self.entry(class).previous.get());
        match classes.find(|&class| self.entry(class).hash == hash && self.are_equal(value, class)) {
            Some(class) => return self.meet_again(value, class),
            None => self.open_class(value, hash),
        }
        None
    }

    #[inline]
    fn open_class(&mut self, value: Value, hash: u32) {
        let bucket = hash as usize & (self.buckets.len() - 1);
        let previous = std::mem::replace(&mut self.buckets[bucket], value);
        let entry = self.entry_mut(value);
        (entry.previous, entry.hash) = (previous, hash);
    }

    #[inline(never)]
    fn meet_again(&mut self, value: Value, class: Value) -> Option<Value> {
        let block = self.function[value].block;
        // A read in a loop also meets itself on the way back, which LLVM takes for a second, different source.
        let is_usable = |&leader: &Value| {
            self.function[value].effect == Effect::Pure
                || self.loops.around(block).is_none_or(|looped| looped.contains(self.function[leader].block))
        };
        match self.leader(class, block) {
            Some(leader) if is_usable(&leader) => return Some(self.known.get(&class).copied().unwrap_or(leader)),
            Some(_) => self.open_class(value, self.entry(class).hash),
            None => self.join_class(value, class),
        }
        None
    }

    /// The operation and the classes of its two operands, in an order that commutation does not change.
    fn commutative_form(&self, value: Value) -> Option<(Op, [Value; 2])> {
        let (op, swapped) = match self.function[value].op {
            op @ Op::Binary(binary) if binary.is_commutative() => (op, op),
            op @ Op::Compare(predicate) => (op, Op::Compare(predicate.swapped())),
            _ => return None,
        };
        let [left, right] = [0, 1].map(|index| self.class(self.function.operand(value, index)));
        Some(if left <= right { (op, [left, right]) } else { (swapped, [right, left]) })
    }

    fn classes(&self, value: Value) -> impl Iterator<Item = Value> {
        self.function.operands(value).map(|operand| self.class(operand))
    }

    /// It leaves out the order of the operands and the predicate, which commutation changes.
    #[inline]
    fn hash(&self, value: Value) -> u32 {
        let scramble = |value: Value| {
            let product = u64::from(value.0).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (product >> 32) as u32 ^ product as u32
        };
        let operation = match self.function[value].op {
            Op::Binary(binary) => binary as u32,
            Op::Compare(_) => u32::MAX,
            op => FxBuildHasher.hash_one(op) as u32,
        };
        self.classes(value).map(scramble).fold(operation, u32::wrapping_add)
    }

    #[inline(never)]
    fn are_equal(&self, left: Value, right: Value) -> bool {
        let identity = |value: Value| (self.function[value].op, self.function[value].ty);
        match self.commutative_form(left) {
            Some(form) => self.commutative_form(right) == Some(form),
            None => identity(left) == identity(right) && self.classes(left).eq(self.classes(right)),
        }
    }
}

/// Whether an instruction may change what a DXIL operation reads.
fn clobbers(function: &Function, value: Value) -> bool {
    let op = function[value].op;
    function[value].effect.may_write()
        && op.variable().is_none_or(|variable| function[variable].storage != Storage::Local)
}
