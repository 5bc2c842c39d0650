//! Mistakes in a body that show only once it is optimized.

use rustc_hash::FxHashMap;

use super::is_dropped_store;
use crate::ResourceId;
use crate::graph::{Dominators, PostDominators};
use crate::ir::{Block, Dxil, Effect, Function, Instruction, Op, Scalar, Value, Variable};

/// The last operand of a [`Dxil::Command`], which says what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Nothing that has rules about its place.
    Other,
    /// `SetMeshOutputCounts`.
    SetOutputCounts,
    /// A store to the indices of a mesh shader.
    EmitIndices,
    /// `DispatchMesh`.
    DispatchMesh,
}

/// What DXC refuses about optimized code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misuse {
    /// One handle can be either of these resources.
    AmbiguousResource([ResourceId; 2]),
    /// A resource variable that was never assigned is used.
    UnassignedResource,
    /// `SetMeshOutputCounts` is called in several places.
    RepeatedOutputCounts,
    /// A mesh output can be stored without a call of `SetMeshOutputCounts`.
    UncountedOutput,
    /// `DispatchMesh` is called in several places, or not on every path.
    DispatchNotOnce,
}

/// Finds the first misuse in an optimized function. Handles are checked only if `checks_handles`.
pub fn find_misuse(function: &mut Function, checks_handles: bool) -> Option<Misuse> {
    let tree = function.dominators();
    let mut body = Body {
        function,
        tree: &tree,
        commands: Vec::new(),
        vertex_stores: Vec::new(),
        merges: Vec::new(),
        uses_unassigned: false,
    };
    let is_notable =
        |instruction: &Instruction| (instruction.effect != Effect::Pure) | (instruction.ty.scalar == Scalar::Handle);
    function.select(&tree.order, is_notable).into_iter().for_each(|value| body.sort(value));
    let unresolved = checks_handles.then(|| body.unresolved_handle()).flatten();
    unresolved.or_else(|| body.misplaced_output_counts()).or_else(|| body.misplaced_dispatch())
}

impl Function {
    /// The [`Command`] of a [`Dxil::Command`], as a number.
    pub(crate) fn command(&self, call: Value) -> Option<u64> {
        self.bits(self.operands(call).next_back()?)
    }

    /// Whether optimization has kept an instruction, or an equal one in its place.
    pub fn has_kept(&self, value: Value) -> bool {
        let value = self.resolve(value);
        self.is_placed(value) && !matches!(self[value].op, Op::StoreOutput(port) if is_dropped_store(self, value, port))
    }
}

/// The instructions that the rules are about.
struct Body<'a> {
    function: &'a Function,
    tree: &'a Dominators,
    commands: Vec<Value>,
    /// Stores to outputs of one vertex or primitive, which only mesh shaders have.
    vertex_stores: Vec<Value>,
    /// Pairs of a holder and one of the things that it can get its handle from.
    merges: Vec<[Holder; 2]>,
    uses_unassigned: bool,
}

/// What can hold a handle.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(Value),
    Variable(Variable),
}

impl Body<'_> {
    fn sort(&mut self, value: Value) {
        let function = self.function;
        let is_handle = |value: &Value| function[*value].ty.scalar == Scalar::Handle;
        let target = match function[value].op {
            Op::Dxil(Dxil::Command) => return self.commands.push(value),
            Op::StoreOutput(_) if !function.is_undefined(function.operand(value, 1)) => {
                return self.vertex_stores.push(value);
            }
            // A query takes a ray query, which needs no assignment.
            Op::Dxil(dxil) if dxil != Dxil::Query => {
                let is_unassigned = |operand: Value| is_handle(&operand) && function.is_undefined(operand);
                return self.uses_unassigned |= function.operands(value).take(2).any(is_unassigned);
            }
            Op::Load(variable) if is_handle(&value) => {
                return self.merges.push([Holder::Value(value), Holder::Variable(variable)]);
            }
            Op::Store(variable) => Holder::Variable(variable),
            Op::Phi | Op::Select => Holder::Value(value),
            _ => return,
        };
        self.merges.extend(function.operands(value).filter(is_handle).map(|source| [target, Holder::Value(source)]));
    }

    /// Spreads each resource to all that can hold it, until one holder has two.
    fn unresolved_handle(&self) -> Option<Misuse> {
        let (mut targets, mut pending) = (FxHashMap::<Holder, Vec<Holder>>::default(), Vec::new());
        for &[target, source] in &self.merges {
            targets.entry(source).or_default().push(target);
            if let Holder::Value(value) = source
                && let Op::Handle(resource) = self.function[value].op
            {
                pending.push((target, resource));
            }
        }
        let mut held = FxHashMap::default();
        while let Some((holder, resource)) = pending.pop() {
            match held.insert(holder, resource) {
                None => pending.extend(targets.get(&holder).into_iter().flatten().map(|&target| (target, resource))),
                Some(other) if other != resource => return Some(Misuse::AmbiguousResource([resource, other])),
                Some(_) => {}
            }
        }
        self.uses_unassigned.then_some(Misuse::UnassignedResource)
    }

    fn blocks_of(&self, command: Command) -> impl Iterator<Item = Block> {
        let calls = self.commands.iter().filter(move |&&value| self.function.command(value) == Some(command as u64));
        calls.map(|&value| self.function[value].block)
    }

    /// Like DXC, this does not look at the order within a block.
    fn misplaced_output_counts(&self) -> Option<Misuse> {
        let mut calls = self.blocks_of(Command::SetOutputCounts);
        let (call, None) = (calls.next(), calls.next()) else { return Some(Misuse::RepeatedOutputCounts) };
        let stores = self.vertex_stores.iter().map(|&store| self.function[store].block);
        let is_counted = |store| call.is_some_and(|call| self.tree.dominates(call, store));
        (!stores.chain(self.blocks_of(Command::EmitIndices)).all(is_counted)).then_some(Misuse::UncountedOutput)
    }

    fn misplaced_dispatch(&self) -> Option<Misuse> {
        let mut calls = self.blocks_of(Command::DispatchMesh);
        let (call, None) = (calls.next()?, calls.next()) else { return Some(Misuse::DispatchNotOnce) };
        let tree = PostDominators::new(self.function, &self.tree.order)?;
        (!tree.reaches(call) || !tree.dominates(call, Block::ENTRY)).then_some(Misuse::DispatchNotOnce)
    }
}
