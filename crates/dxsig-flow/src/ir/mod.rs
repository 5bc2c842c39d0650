//! The intermediate representation: one function of blocks and instructions in SSA form.
//!
//! - Every instruction is a [`Value`]. Constants are interned values that belong to no block.
//! - A block holds its phis, then ordinary instructions, then one terminator, in a linked list.
//! - A phi has one operand for each entry of its block's `predecessors`, in the same order. A block appears there
//!   once for each of its edges.
//! - Each instruction links its uses. An edit queues the instructions that it may have made foldable or unused, so
//!   that repeating a pass costs only as much as has changed.

mod constants;
mod dump;
mod dxil;
mod edges;
mod edit;
mod list;
mod op;
mod operands;
mod types;

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use self::dxil::{Dxil, Effect};
pub use self::op::{Binary, Cast, Domain, Op, Port, Predicate, Swizzle};
pub(crate) use self::operands::Use;
pub use self::types::{Bits, Scalar, Type};
use crate::graph::Shape;

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $data:ty, $arena:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            #[inline]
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
    /// No value, in the dense tables where an `Option` would take twice the room.
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn get(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }

    #[inline]
    pub(crate) fn or(self, other: Self) -> Self {
        self.get().unwrap_or(other)
    }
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
        /// It is in the function's queue.
        const QUEUED = 8;
        /// Flattens an array index. DXC keeps the dimensions apart, so this costs nothing.
        const ADDRESS = 16;
        /// A handle or the condition of a `break` that DXC ends up making in the entry block, under no branch.
        const UNCONDITIONAL = 32;
        /// A vector that repeats one scalar by a shuffle, and not by an insertion for each lane.
        const SPLAT = 64;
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
    /// That of `op`, which is asked for too often to work it out each time.
    pub(crate) effect: Effect,
    operand_count: u32,
    first_operand: u32,
    pub(crate) block: Block,
    previous: Value,
    next: Value,
    pub(crate) uses: u32,
    first_use: Use,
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
    /// The function's revision when the block last changed.
    pub(crate) revision: u32,
    /// Set on the header of each loop of the source.
    pub loop_hint: Option<LoopHint>,
}

impl BlockData {
    pub(crate) fn is_empty(&self) -> bool {
        self.last == Value::NONE
    }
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
    /// It is an array of arrays in DXC, which only optimization takes apart.
    pub is_nested: bool,
    /// Some element index is not a constant expression in the source, even if it folds later.
    pub has_dynamic_index: bool,
    /// The same for some lane index.
    pub has_dynamic_lane: bool,
    /// It has been split by component, or will be even if it is a local, as `precise` ones are.
    pub is_split: bool,
    /// It never becomes SSA values.
    pub is_pinned: bool,
    /// The constant first value of each element. Elements past the end start as zero if static, else undefined.
    pub initial: Vec<Value>,
    /// How many instructions read it, and how many only write it.
    pub(crate) loads: i32,
    pub(crate) stores: i32,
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
            is_nested: false,
            has_dynamic_index: false,
            has_dynamic_lane: false,
            is_split: false,
            is_pinned: false,
            initial,
            loads: 0,
            stores: 0,
        }
    }

    pub(crate) fn is_shared_array(&self) -> bool {
        matches!(self.storage, Storage::GroupShared(_)) && self.length.is_some()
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
    operands: Vec<operands::Operand>,
    /// Scalars by type and bits, and undefined values by type.
    constants: FxHashMap<(u32, u64), Value>,
    /// The commonest constants, which are indices and lanes.
    small_integers: [Value; 16],
    constant_vectors: FxHashMap<Values, Value>,
    /// Counts edits, so that a pass that would find nothing new can be skipped.
    pub(crate) revision: u32,
    /// What is known of the control-flow graph, until an edge changes.
    pub(crate) shape: Shape,
    queue: VecDeque<Value>,
    maybe_unused: Vec<Value>,
    /// The instructions from these on have never been dequeued, and never been checked for uses.
    first_new: u32,
    first_unchecked: u32,
    operation_counts: [i32; Dxil::COUNT],
    /// Resources whose counter is updated after the early clean-up.
    pub(crate) counters: Vec<crate::ResourceId>,
    /// Vectors stay whole, as in shader model 6.9, where DXC cannot evaluate a call that takes one.
    pub keeps_vectors: bool,
    /// A derivative may yet hide a whole vector, so that no lane can be traced to what it was built from.
    pub may_hide_vectors: bool,
    /// The attribute that each [`Dxil::Evaluate`] is given. It is not one of the operands.
    pub attributes: Vec<Value>,
    /// The inputs that those come from.
    pub(crate) evaluated_ports: Vec<Port>,
}

impl Function {
    /// An empty entry block, with room for about this many instructions.
    pub fn with_capacity(instructions: usize) -> Self {
        let mut function = Self {
            instructions: Vec::with_capacity(instructions),
            blocks: Vec::with_capacity(instructions / 32),
            variables: Vec::with_capacity(instructions / 32),
            operands: operands::with_capacity(2 * instructions),
            constants: FxHashMap::with_capacity_and_hasher(56, Default::default()),
            small_integers: [Value::NONE; 16],
            constant_vectors: FxHashMap::default(),
            revision: 0,
            shape: Shape::default(),
            queue: VecDeque::with_capacity(64),
            maybe_unused: Vec::with_capacity(256),
            first_new: 0,
            first_unchecked: 0,
            operation_counts: [0; Dxil::COUNT],
            counters: Vec::new(),
            keeps_vectors: false,
            may_hide_vectors: false,
            attributes: Vec::new(),
            evaluated_ports: Vec::new(),
        };
        function.add_block();
        function
    }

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
            revision: 0,
            loop_hint: None,
        });
        self.shape.forget();
        Block(self.blocks.len() as u32 - 1)
    }

    /// Whether a block has no instructions yet.
    pub fn is_empty(&self, block: Block) -> bool {
        self[block].is_empty()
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
}
