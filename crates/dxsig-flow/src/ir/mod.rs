//! The intermediate representation: one function of blocks and instructions in SSA form.
//!
//! - Every instruction is a [`Value`]. Constants are interned values that belong to no block.
//! - A block holds its phis, then ordinary instructions, then one terminator, in a linked list.
//! - A phi has one operand for each entry of its block's `predecessors`, in the same order. A block appears there
//!   once for each of its edges.
//! - There are no use lists. A replaced instruction forwards to its replacement, and [`Function::operand`] follows
//!   the forwarding. Each value knows how many uses it has and, if there is exactly one, which.

mod constants;
mod dump;
mod dxil;
mod edges;
mod list;
mod op;
mod operands;
mod types;

use std::ops::{Index, IndexMut};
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
        /// Flattens an array index. DXC keeps the dimensions apart, so this costs nothing.
        const ADDRESS = 16;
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
    /// A local vector that is split by component, as `precise` ones are.
    pub is_split: bool,
    /// It never becomes SSA values.
    pub is_pinned: bool,
    /// The constant first value of each element. Elements past the end start as zero if static, else undefined.
    pub initial: Vec<Value>,
}

impl VariableData {
    /// A variable that is not indexed dynamically yet and has no initializer.
    pub fn new(ty: Type, length: Option<u32>, storage: Storage) -> Self {
        let initial = Vec::new();
        Self {
            ty,
            length,
            storage,
            is_matrix: false,
            has_dynamic_index: false,
            has_dynamic_lane: false,
            is_split: false,
            is_pinned: false,
            initial,
        }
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
    /// The attribute that each [`Dxil::Evaluate`] is given. It is not one of the operands.
    pub attributes: Vec<Value>,
    /// The inputs that those come from.
    pub(crate) evaluated_ports: Vec<Port>,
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
            attributes: Vec::new(),
            evaluated_ports: Vec::new(),
        };
        function.add_block();
        function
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
}
