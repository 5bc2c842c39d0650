//! The state of a lowering, and the helpers that make instructions.

use dxsig_flow::ir::{Binary, Block, Dxil, Flags, Function, Op, Position, Type, Value, Values, Variable};
use dxsig_flow::{Command, MAX_INSTRUCTIONS, ResourceId};
use dxsig_interface::{Interface, MemberUse, ResourceKey};
use dxsig_sema::{FunctionId, GlobalId, LocalId, Module, TypeId};
use dxsig_syntax::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use crate::layout::Layouts;
use crate::place::{Lanes, Place, Selection};
use crate::ports::Ports;
use crate::writes::Writes;
use crate::{Result, Settings};

/// How deeply calls may nest.
pub(crate) const MAX_CALL_DEPTH: usize = 2048;

pub(crate) struct Lowerer<'a> {
    pub module: &'a Module,
    pub interface: &'a Interface,
    pub settings: &'a Settings,
    pub layouts: Layouts<'a>,
    pub writes: Writes<'a>,

    pub function: Function,
    absent: Value,
    /// Where instructions go. It has no predecessors after a jump.
    pub block: Block,
    /// The flags of new instructions.
    pub flags: Flags,
    /// The calls being inlined, innermost last.
    pub frames: Vec<Frame>,
    /// The locals of all frames.
    pub locals: Vec<Option<Place>>,
    /// The targets of `break` and `continue` in all frames.
    pub jumps: Vec<Jumps>,
    pub globals: Vec<Option<Place>>,
    /// For each static local, the flag that says whether it is initialized.
    pub static_guards: FxHashMap<GlobalId, Variable>,
    pub buffer_handles: Vec<(ResourceId, Value)>,
    /// What has been loaded for copies of buffer elements, by the copy, the leaf and the index.
    pub copied_leaves: FxHashMap<(Value, u32, Option<Value>), Value>,
    /// The parameters of the entry point that are tied to signatures.
    pub ports: Vec<Ports<'a>>,
    /// Holds the position for `[clipplanes]`.
    pub clip_position: Option<Variable>,
    /// Counts the statements and calls lowered, which need not make instructions.
    pub steps: usize,
    /// Whether a variable that is an array of arrays is being copied.
    pub copies_nested_arrays: bool,

    pub resources: Vec<ResourceKey>,
    pub member_uses: Vec<MemberUse>,
    /// Members that a variable index chooses, which are errors unless the optimizer removes them.
    pub unknown_members: Vec<(ResourceId, Span)>,
    resource_ids: FxHashMap<ResourceKey, ResourceId>,
    pub dispatched_payload: Option<TypeId>,
    /// Where each loop is written, by its site number.
    pub loops: Vec<Span>,
    /// Whether one of them has `[unroll]`.
    pub has_marked_loop: bool,
    /// Loads and stores that are errors unless the optimizer removes them.
    pub invalid_accesses: Vec<(Value, Diagnostic)>,
}

/// One inlined call.
pub(crate) struct Frame {
    pub function: FunctionId,
    /// 0 for an entry point, and greater for each later call.
    pub number: usize,
    pub first_local: usize,
    /// Where `return` stores its value, and the block that it goes to.
    pub result: Option<Place>,
    pub exit: Option<Block>,
    /// The local that is another name for `result`.
    pub named_result: Option<LocalId>,
    /// The `out` parameters that live in locals, each with the argument that it is copied to at the end.
    pub copied_out: Vec<[Place; 2]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Jumps {
    pub on_break: Block,
    /// `None` in a switch.
    pub on_continue: Option<Block>,
}

impl<'a> Lowerer<'a> {
    pub fn new(module: &'a Module, interface: &'a Interface, settings: &'a Settings) -> Self {
        let mut function = Function::with_capacity(256 + 8 * module.expr_count());
        function.keeps_vectors = settings.keeps_vectors();
        let policy = settings.policy();
        function.may_hide_vectors = function.keeps_vectors && policy.has_derivatives && policy.level > 0;
        Self {
            module,
            interface,
            settings,
            layouts: Layouts::new(&module.types),
            writes: Writes::new(module, settings),
            absent: function.undefined(Type::I32),
            function,
            block: Block::ENTRY,
            flags: if settings.ieee_strict { Flags::PRECISE } else { Flags::empty() },
            frames: Vec::new(),
            locals: Vec::new(),
            jumps: Vec::new(),
            globals: vec![None; module.globals.len()],
            static_guards: FxHashMap::default(),
            buffer_handles: Vec::new(),
            copied_leaves: FxHashMap::default(),
            ports: Vec::new(),
            clip_position: None,
            steps: 0,
            copies_nested_arrays: false,
            resources: Vec::new(),
            member_uses: Vec::new(),
            unknown_members: Vec::new(),
            resource_ids: FxHashMap::default(),
            dispatched_payload: None,
            loops: Vec::new(),
            has_marked_loop: false,
            invalid_accesses: Vec::new(),
        }
    }

    pub fn frame(&self) -> &Frame {
        self.frames.last().expect("code is lowered within a function")
    }

    pub fn resource(&mut self, key: ResourceKey) -> ResourceId {
        self.resource_ids.get(&key).copied().unwrap_or_else(|| {
            let resource = self.new_resource(key);
            self.resource_ids.insert(key, resource);
            resource
        })
    }

    pub fn new_resource(&mut self, key: ResourceKey) -> ResourceId {
        self.resources.push(key);
        ResourceId(self.resources.len() as u32 - 1)
    }

    /// Counts one piece of work against the size limit.
    pub fn step(&mut self, span: Span) -> Result<()> {
        self.steps += 1;
        self.expect_steps(0, span)
    }

    /// Refuses work that is sure to pass the size limit.
    pub fn expect_steps(&self, count: usize, span: Span) -> Result<()> {
        if self.steps + self.function.size() + count <= MAX_INSTRUCTIONS {
            return Ok(());
        }
        Err(error(
            format!("the shader grows beyond {MAX_INSTRUCTIONS} instructions here, once every call is inlined"),
            span,
        ))
    }

    #[inline]
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        with_stack(|| step(self))
    }

    pub fn here(&self) -> Position {
        Position::End(self.block)
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.function[value].ty
    }

    #[inline]
    pub fn emit(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.function.emit(self.here(), op, ty, operands, self.flags)
    }

    pub fn binary(&mut self, binary: Binary, left: Value, right: Value) -> Value {
        self.emit(Op::Binary(binary), self.type_of(left), &[left, right])
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.emit(Op::Select, self.type_of(if_true), &[condition, if_true, if_false])
    }

    pub fn call(&mut self, dxil: Dxil, ty: Type, operands: &[Value]) -> Value {
        self.emit(Op::Dxil(dxil), ty, operands)
    }

    /// A stream, mesh or ray query command.
    pub fn command(&mut self, command: Command, ty: Type, operands: &[Value]) -> Value {
        let operands: Values = operands.iter().copied().chain([self.integer(command as u32)]).collect();
        self.call(Dxil::Command, ty, &operands)
    }

    /// A DXIL operation whose result has the type of its first operand.
    pub fn math(&mut self, dxil: Dxil, operands: &[Value]) -> Value {
        self.call(dxil, self.type_of(operands[0]), operands)
    }

    pub fn integer(&mut self, number: u32) -> Value {
        self.function.integer(number)
    }

    /// A number of the same type as `like`, in every lane.
    pub fn number_like(&mut self, like: Value, number: f64) -> Value {
        let ty = self.type_of(like);
        if ty.scalar.is_float() {
            self.function.float(ty, number)
        } else {
            self.function.constant(ty, number as i64 as u64)
        }
    }

    /// Stands for an operand that is left out, such as the lane of an access to a whole element.
    pub fn absent(&self) -> Value {
        self.absent
    }

    pub fn lane(&mut self, vector: Value, lane: u16) -> Value {
        self.function.extract(self.here(), vector, lane, self.flags)
    }

    pub fn lanes(&mut self, vector: Value) -> Values {
        (0..self.type_of(vector).lanes).map(|lane| self.lane(vector, lane)).collect()
    }

    pub fn gather(&mut self, lanes: &[Value]) -> Value {
        self.function.gather(self.here(), lanes, self.flags)
    }

    pub fn shuffle(&mut self, source: Value, lanes: &[u16]) -> Value {
        self.function.shuffle(self.here(), source, lanes, self.flags)
    }

    pub fn select_lanes(&mut self, source: Value, selection: &Selection) -> Value {
        let mut lanes = Lanes::new();
        selection.iter().for_each(|lane| lanes.push(lane));
        self.shuffle(source, &lanes)
    }

    pub fn splat(&mut self, scalar: Value, lanes: u16) -> Value {
        self.function.splat(self.here(), scalar, lanes.into(), self.flags)
    }

    /// Keeps the current block from looking empty, where DXC's block is not empty until it builds SSA form.
    pub fn occupy_block(&mut self) {
        if self.function.is_empty(self.block) {
            self.emit(Op::Placeholder, Type::VOID, &[]);
        }
    }
}

/// Runs a recursive step on a stack that has room for it.
#[inline(always)]
pub(crate) fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, step)
}

pub(crate) fn error(message: impl Into<String>, span: Span) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(message).at(span))
}
