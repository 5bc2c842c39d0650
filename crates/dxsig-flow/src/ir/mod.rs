//! The intermediate representation: one function of blocks and instructions in SSA form.
//!
//! - Every instruction is a [`Value`]. Constants are interned values that belong to no block.
//! - A block holds its phis, then ordinary instructions, then one terminator, in a linked list.
//! - A phi has one operand for each entry of its block's `predecessors`, in the same order. A block appears there
//!   once for each of its edges.
//! - There are no use lists. A replaced instruction forwards to its replacement, and [`Function::operand`] follows
//!   the forwarding. Each value knows how many uses it has and, if there is exactly one, which.

mod dump;
mod dxil;
mod edges;
mod op;
mod types;

use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use self::dxil::{Dxil, Effect};
pub use self::op::{Binary, Cast, Domain, Op, Port, Predicate, Swizzle};
pub use self::types::{Bits, Scalar, Type};
use crate::graph::Dominators;

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $data:ty, $arena:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            pub(crate) fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$name> for Function {
            type Output = $data;

            #[inline]
            fn index(&self, handle: $name) -> &$data {
                &self.$arena[handle.index()]
            }
        }

        impl IndexMut<$name> for Function {
            #[inline]
            fn index_mut(&mut self, handle: $name) -> &mut $data {
                &mut self.$arena[handle.index()]
            }
        }
    };
}

handle!(
    /// An instruction or constant.
    Value, Instruction, instructions
);
handle!(
    /// A basic block.
    Block, BlockData, blocks
);
handle!(
    /// A piece of memory: one scalar, vector or matrix, or an array of them.
    Variable, VariableData, variables
);

impl Value {
    pub(crate) const NONE: Self = Self(u32::MAX);
}

impl Variable {
    /// The variable that was added `count` variables after this one.
    pub fn offset(self, count: u32) -> Self {
        Self(self.0 + count)
    }
}

impl Block {
    /// Where execution starts.
    pub const ENTRY: Self = Self(0);
    pub(crate) const NONE: Self = Self(u32::MAX);
}

/// A short list of values, such as an instruction's operands or a vector's lanes.
pub type Values = SmallVec<[Value; 4]>;

bitflags::bitflags! {
    /// Properties of an instruction that are not part of its identity.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        /// Fast-math rules do not apply.
        const PRECISE = 1;
        /// Part of an intrinsic's expansion, which DXC's early passes still see as one call.
        const EXPANDED = 2;
        /// On a branch: `[branch]` forbids turning it into selects.
        const KEEP_BRANCH = 4;
        /// No peephole rule applied, and no operand has changed since.
        const SETTLED = 8;
    }
}

/// An operation, its type and its place.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    /// What it does.
    pub op: Op,
    /// The type of its result.
    pub ty: Type,
    /// See [`Flags`].
    pub flags: Flags,
    operand_count: u16,
    first_operand: u32,
    pub(crate) block: Block,
    previous: Value,
    next: Value,
    pub(crate) uses: u32,
    /// The exclusive or of all users, which is the user itself when there is just one.
    users: u32,
}

/// What the source says about unrolling a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unroll {
    /// Nothing: unroll it if it is small.
    Automatic,
    /// `[loop]`.
    Never,
    /// `[unroll]`, with the count that cuts the loop short, if there is one.
    Always(Option<u32>),
}

/// A loop of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopHint {
    /// Its attribute.
    pub unroll: Unroll,
    /// The builder's own number for the loop, which an error gives back.
    pub site: u32,
}

/// The instructions and edges of a block.
#[derive(Clone, Debug)]
pub struct BlockData {
    first: Value,
    last: Value,
    pub(crate) predecessors: SmallVec<[Block; 4]>,
    pub(crate) successors: SmallVec<[Block; 4]>,
    /// Set on the header of each loop of the source.
    pub loop_hint: Option<LoopHint>,
}

/// Where a variable lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// In one call of a function.
    Local,
    /// A `static` array, which DXC leaves in memory until its late passes.
    Static,
    /// A table that is never stored to.
    Constant,
    /// Memory that other threads see, with the size of one scalar in bytes.
    GroupShared(u8),
}

/// The shape and storage of a variable.
#[derive(Clone, Debug)]
pub struct VariableData {
    /// The type of one element.
    pub ty: Type,
    /// The number of elements of an array, with all dimensions flattened.
    pub length: Option<u32>,
    /// Where it lives.
    pub storage: Storage,
    /// The elements are matrices, which are never split by component.
    pub is_matrix: bool,
    /// Some element index is not a constant expression in the source, even if it folds later.
    pub has_dynamic_index: bool,
    /// The same for some lane index.
    pub has_dynamic_lane: bool,
    /// The constant first value of each element. Elements past the end start as zero if static, else undefined.
    pub initial: Vec<Value>,
}

impl VariableData {
    /// A variable that is not indexed dynamically yet and has no initializer.
    pub fn new(ty: Type, length: Option<u32>, storage: Storage) -> Self {
        let initial = Vec::new();
        Self { ty, length, storage, is_matrix: false, has_dynamic_index: false, has_dynamic_lane: false, initial }
    }
}

/// Where an instruction goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// First in a block.
    Start(Block),
    /// Last in a block.
    End(Block),
    /// Just before another instruction.
    Before(Value),
}

/// One entry point, with every call inlined.
#[derive(Debug)]
pub struct Function {
    pub(crate) instructions: Vec<Instruction>,
    pub(crate) blocks: Vec<BlockData>,
    pub(crate) variables: Vec<VariableData>,
    operands: Vec<Value>,
    constants: FxHashMap<(Type, Op), Value>,
    constant_vectors: FxHashMap<Values, Value>,
    /// Counts edits, so that a pass that would find nothing new can be skipped.
    pub(crate) revision: u64,
    pub(crate) cached_dominators: Option<Rc<Dominators>>,
    /// A bit for each DXIL operation that was ever made, so that passes with nothing to do can tell at once.
    operations: u128,
    /// How many loads, stores and atomic operations there are.
    memory_accesses: u32,
    /// Resources whose counter is updated after the early clean-up.
    pub(crate) counters: Vec<crate::ResourceId>,
}

impl Default for Function {
    fn default() -> Self {
        let mut function = Self {
            instructions: Vec::with_capacity(512),
            blocks: Vec::with_capacity(16),
            variables: Vec::with_capacity(64),
            operands: Vec::with_capacity(1024),
            constants: FxHashMap::with_capacity_and_hasher(56, Default::default()),
            constant_vectors: FxHashMap::default(),
            revision: 0,
            cached_dominators: None,
            operations: 0,
            memory_accesses: 0,
            counters: Vec::new(),
        };
        function.add_block();
        function
    }
}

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

impl Function {
    /// How many instructions were ever made, which bounds the work done so far.
    pub fn size(&self) -> usize {
        self.instructions.len()
    }

    /// Adds an empty block with no edges.
    pub fn add_block(&mut self) -> Block {
        let (predecessors, successors) = Default::default();
        self.blocks.push(BlockData {
            first: Value::NONE,
            last: Value::NONE,
            predecessors,
            successors,
            loop_hint: None,
        });
        self.cached_dominators = None;
        Block(self.blocks.len() as u32 - 1)
    }

    /// Whether a block has no instructions yet.
    pub fn is_empty(&self, block: Block) -> bool {
        self[block].last == Value::NONE
    }

    /// The variable that [`Self::add_variable`] will return next.
    pub fn next_variable(&self) -> Variable {
        Variable(self.variables.len() as u32)
    }

    /// Adds a variable.
    pub fn add_variable(&mut self, data: VariableData) -> Variable {
        self.variables.push(data);
        Variable(self.variables.len() as u32 - 1)
    }

    /// The constant with these bits in every lane.
    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        let scalar = self.intern(ty.element(), Op::Constant(Bits::new(ty.scalar.truncate(bits))));
        if ty.is_vector() { self.constant_vector(&smallvec::smallvec![scalar; ty.lanes.into()]) } else { scalar }
    }

    /// The floating-point constant nearest to `number`, in every lane.
    pub fn float(&mut self, ty: Type, number: f64) -> Value {
        self.constant(ty, ty.scalar.round(number).to_bits())
    }

    /// A 32-bit integer constant.
    pub fn integer(&mut self, number: u32) -> Value {
        self.constant(Type::I32, number.into())
    }

    /// The value that nothing has defined.
    pub fn undefined(&mut self, ty: Type) -> Value {
        self.intern(ty, Op::Undefined)
    }

    pub(crate) fn constant_vector(&mut self, lanes: &Values) -> Value {
        let ty = self[lanes[0]].ty.with_lanes(lanes.len());
        if lanes.iter().all(|&lane| self[lane].op == Op::Undefined) {
            return self.undefined(ty);
        }
        if let Some(&vector) = self.constant_vectors.get(lanes) {
            return vector;
        }
        let vector = self.create(Op::ConstantVector, ty, lanes, Flags::empty());
        self.constant_vectors.insert(lanes.clone(), vector);
        vector
    }

    fn intern(&mut self, ty: Type, op: Op) -> Value {
        if let Some(&value) = self.constants.get(&(ty, op)) {
            return value;
        }
        let value = self.create(op, ty, &[], Flags::empty());
        self.constants.insert((ty, op), value);
        value
    }

    /// Whether a value is a constant or undefined.
    #[inline]
    pub fn is_constant(&self, value: Value) -> bool {
        matches!(self[value].op, Op::Constant(_) | Op::ConstantVector | Op::Undefined)
    }

    /// The bits of a constant scalar, or of a vector with one constant in every lane.
    #[inline]
    pub fn bits(&self, value: Value) -> Option<u64> {
        match self[value].op {
            Op::Constant(bits) => Some(bits.get()),
            Op::ConstantVector => self.splat_bits(value),
            _ => None,
        }
    }

    fn splat_bits(&self, vector: Value) -> Option<u64> {
        let first = self.operand(vector, 0);
        self.operands(vector).all(|lane| lane == first).then(|| self.bits(first))?
    }

    /// [`Self::bits`], read as a floating-point number.
    pub fn float_value(&self, value: Value) -> Option<f64> {
        self.bits(value).map(f64::from_bits)
    }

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
    fn retain_operands(&mut self, user: Value, operands: &[Value]) -> u32 {
        let start = self.operands.len() as u32;
        for &operand in operands {
            let operand = self.resolve(operand);
            self.operands.push(operand);
            self.retain(operand, user);
        }
        start
    }

    #[inline]
    fn release_operands(&mut self, user: Value) {
        self.memory_accesses -= u32::from(self[user].op.variable().is_some());
        for slot in self.operand_range(user) {
            self.release(self.resolve(self.operands[slot]), user);
        }
    }

    #[inline]
    fn create(&mut self, op: Op, ty: Type, operands: &[Value], flags: Flags) -> Value {
        let value = Value(self.instructions.len() as u32);
        let first_operand = self.retain_operands(value, operands);
        if matches!(op, Op::Phi) {
            self.operands.resize(first_operand as usize + operands.len().next_power_of_two(), Value::NONE);
        }
        let (operand_count, block, previous, next) = (operands.len() as u16, Block::NONE, Value::NONE, Value::NONE);
        let instruction =
            Instruction { op, ty, flags, operand_count, first_operand, block, previous, next, uses: 0, users: 0 };
        self.instructions.push(instruction);
        value
    }

    /// Makes an instruction exactly as given, without folding it.
    pub fn insert(&mut self, position: Position, op: Op, ty: Type, operands: &[Value], flags: Flags) -> Value {
        let value = self.create(op, ty, operands, flags - Flags::SETTLED);
        self.note(op);
        self.link(value, position);
        value
    }

    #[inline]
    fn note(&mut self, op: Op) {
        if let Op::Dxil(dxil) = op {
            self.operations |= 1 << dxil as u32;
        }
        self.memory_accesses += u32::from(op.variable().is_some());
    }

    pub(crate) fn has_ever(&self, dxil: Dxil) -> bool {
        self.operations >> dxil as u32 & 1 != 0
    }

    pub(crate) fn uses_memory(&self) -> bool {
        self.memory_accesses > 0
    }

    /// Gives an instruction another operation and other operands. Its users stay.
    pub(crate) fn redefine(&mut self, value: Value, op: Op, operands: &[Value]) {
        self.release_operands(value);
        let first_operand = self.retain_operands(value, operands);
        self.note(op);
        let instruction = &mut self[value];
        (instruction.op, instruction.first_operand, instruction.operand_count) =
            (op, first_operand, operands.len() as u16);
        instruction.flags.remove(Flags::SETTLED);
        self.revision += 1;
    }

    /// Whether a value stands for the structure that a DXIL call returns, which cannot pass through a phi.
    pub(crate) fn has_several_results(&self, value: Value) -> bool {
        self[value].ty.is_vector() && matches!(self[value].op, Op::Dxil(dxil) if !dxil.is_lanewise())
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

    #[inline]
    fn link(&mut self, value: Value, position: Position) {
        let (block, previous, next) = match position {
            Position::Start(block) => (block, Value::NONE, self[block].first),
            Position::End(block) => (block, self[block].last, Value::NONE),
            Position::Before(next) => (self[next].block, self[next].previous, next),
        };
        let instruction = &mut self[value];
        (instruction.block, instruction.previous, instruction.next) = (block, previous, next);
        self.join(block, previous, value);
        self.join(block, value, next);
        self.revision += 1;
    }

    #[inline]
    fn unlink(&mut self, value: Value) {
        let Instruction { block, previous, next, .. } = self[value];
        self.join(block, previous, next);
        self[value].block = Block::NONE;
        self.revision += 1;
    }

    #[inline]
    fn join(&mut self, block: Block, previous: Value, next: Value) {
        match self.instructions.get_mut(previous.index()) {
            Some(instruction) => instruction.next = next,
            None => self[block].first = next,
        }
        match self.instructions.get_mut(next.index()) {
            Some(instruction) => instruction.previous = previous,
            None => self[block].last = previous,
        }
    }

    pub(crate) fn move_to(&mut self, value: Value, position: Position) {
        self.unlink(value);
        self.link(value, position);
    }

    /// Takes an instruction out of its block. Its users must go too.
    pub fn erase(&mut self, value: Value) {
        self.unlink(value);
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
        self.erase(value);
        let Instruction { uses, users, .. } = self[value];
        self[replacement].uses += uses;
        self[replacement].users ^= users;
        self[value].op = Op::Replaced(replacement);
    }

    /// Whether a value is an instruction in some block, and not a constant or erased.
    #[inline]
    pub(crate) fn is_placed(&self, value: Value) -> bool {
        self[value].block != Block::NONE
    }

    /// Whether an instruction is unused and has no effect.
    #[inline]
    pub(crate) fn is_dead(&self, value: Value) -> bool {
        self[value].uses == 0 && self.is_placed(value) && !self[value].op.has_effect()
    }

    /// Erases `value` if it is dead, and then whatever dies with it.
    pub(crate) fn erase_if_dead(&mut self, value: Value) {
        let mut pending: SmallVec<[Value; 16]> = smallvec::smallvec![self.resolve(value)];
        while let Some(value) = pending.pop() {
            if self.is_dead(value) {
                self.erase(value);
                pending.extend(self.operands(value));
            }
        }
    }

    /// Erases what died with an instruction that has just been erased or replaced.
    pub(crate) fn erase_operands_if_dead(&mut self, value: Value) {
        self.operand_list(value).into_iter().for_each(|operand| self.erase_if_dead(operand));
    }

    /// The position just after an instruction that is not a terminator.
    pub(crate) fn after(&self, value: Value) -> Position {
        Position::Before(self[value].next)
    }

    pub(crate) fn cursor(&self, block: Block) -> Cursor {
        Cursor(self[block].first)
    }

    pub(crate) fn cursor_at_end(&self, block: Block) -> Cursor {
        Cursor(self[block].last)
    }

    /// The instructions of a block, in order.
    pub(crate) fn contents(&self, block: Block) -> impl Iterator<Item = Value> {
        let mut cursor = self.cursor(block);
        std::iter::from_fn(move || cursor.next(self))
    }

    /// The instructions before `value` in its block, nearest first.
    pub(crate) fn preceding(&self, value: Value) -> impl Iterator<Item = Value> {
        let mut cursor = Cursor(self[value].previous);
        std::iter::from_fn(move || cursor.previous(self))
    }

    pub(crate) fn phis(&self, block: Block) -> impl Iterator<Item = Value> {
        self.contents(block).take_while(|&value| matches!(self[value].op, Op::Phi))
    }

    pub(crate) fn phi_list(&self, block: Block) -> SmallVec<[Value; 8]> {
        self.phis(block).collect()
    }

    /// The instructions of a block that are neither phis nor its terminator.
    pub(crate) fn body(&self, block: Block) -> impl Iterator<Item = Value> {
        let terminator = self.terminator(block);
        self.contents(block).filter(move |&value| value != terminator && !matches!(self[value].op, Op::Phi))
    }

    pub(crate) fn after_phis(&self, block: Block) -> Position {
        let first = self.contents(block).find(|&value| !matches!(self[value].op, Op::Phi));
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
