//! Which inputs each output depends on, by the rules of DXC's ViewID analysis.
//!
//! An instruction depends on its operands and on the branches that decide whether its block runs. A load depends on
//! every store to its variable. Resources are not memory. A phi does not depend on the branch that chooses between its
//! operands, except through those that are constants.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::constant_homes::Marks;
use super::is_dropped_store;
use crate::graph::{ControlDependence, Dominators};
use crate::ir::{Block, Dxil, Flags, Function, Op, Port, Storage, Value, Variable};
use crate::{Facts, Placement, Signature, Sources};

/// A set of the scalars of one signature, or of `SV_ViewID` alone.
type Set = u128;

/// The kinds of source. Each is traced by itself, since most shaders have only the first and a small set is quick.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Inputs,
    PatchConstants,
    ViewId,
}

impl Kind {
    fn add(self, set: Set, sources: &mut Sources) {
        match self {
            Self::Inputs => sources.inputs |= set,
            Self::PatchConstants => sources.patch_constants |= set,
            Self::ViewId => sources.view_id |= set != 0,
        }
    }

    fn part_of(self, sources: &Sources) -> Set {
        match self {
            Self::Inputs => sources.inputs,
            Self::PatchConstants => sources.patch_constants,
            Self::ViewId => sources.view_id.into(),
        }
    }
}

pub(super) fn trace(function: &Function, tree: &Dominators, placements: &[Vec<Placement>; 3], facts: &mut Facts) {
    let values = &function.select(&tree.order, |_| true)[..];
    let mut slots = vec![0; function.size()];
    for (slot, value) in (1..).zip(values) {
        slots[value.index()] = slot;
    }
    let mut marks = Marks::new(function);
    let chooses_constant = |&phi: &Value| function.operands(phi).any(|operand| function.is_constant(operand));
    let phis = tree.order.iter().flat_map(|&block| function.phis(block)).filter(chooses_constant);
    let mut tracer = Tracer {
        function,
        placements,
        control: ControlDependence::new(function, &tree.order),
        constant_homes: phis.map(|phi| (phi, marks.constant_homes(function, tree, phi))).collect(),
        slots,
        kind: Kind::Inputs,
        of_values: Vec::new(),
        of_variables: FxHashMap::default(),
    };
    tracer.trace(Kind::Inputs, values, tree, facts);
    if !placements[Signature::PatchConstant as usize].is_empty() {
        tracer.trace(Kind::PatchConstants, values, tree, facts);
    }
    if facts.uses_view_id {
        tracer.trace(Kind::ViewId, values, tree, facts);
    }
    for &port in &function.evaluated_ports {
        tracer.scalars_in(None, port).for_each(|scalar| facts.effect_sources.inputs |= 1 << scalar);
    }
}

struct Tracer<'a> {
    function: &'a Function,
    placements: &'a [Vec<Placement>; 3],
    control: ControlDependence,
    constant_homes: FxHashMap<Value, SmallVec<[Block; 2]>>,
    kind: Kind,
    /// Where each value's sources are in `of_values`. Constants share the empty first entry.
    slots: Vec<u32>,
    of_values: Vec<Set>,
    of_variables: FxHashMap<(Variable, Value), Set>,
}

impl Tracer<'_> {
    fn trace(&mut self, kind: Kind, values: &[Value], tree: &Dominators, facts: &mut Facts) {
        (self.kind, self.of_values, self.of_variables) = (kind, vec![0; values.len() + 1], FxHashMap::default());
        // Sets only grow, so this ends. Loops and memory are what bring sources back to earlier instructions.
        self.propagate(values, facts);
        while (tree.has_loops || !self.of_variables.is_empty()) && !self.is_settled(values) {
            self.propagate(values, facts);
        }
    }

    fn of(&self, value: Value) -> Set {
        self.of_values[self.slots[value.index()] as usize]
    }

    fn of_block(&self, block: Block) -> Set {
        let mut sources = 0;
        self.control.deciders(block).iter().for_each(|&decider| sources |= self.of(self.function.terminator(decider)));
        sources
    }

    /// The piece of memory that an access touches. DXC splits a static array whose indices are all constant.
    fn memory(&self, access: Value, variable: Variable) -> (Variable, Value) {
        let data = &self.function[variable];
        let is_split = data.storage == Storage::Static && !data.has_dynamic_index && !data.is_matrix;
        (variable, if is_split { self.function.operand(access, 0) } else { Value::NONE })
    }

    /// What an instruction takes from phi edges and from memory, which may come later in the order.
    #[inline]
    fn of_merge(&self, value: Value) -> Set {
        let mut sources = 0;
        match self.function[value].op {
            Op::Phi => {
                self.constant_homes.get(&value).into_iter().flatten().for_each(|&home| sources |= self.of_block(home))
            }
            Op::Load(variable) | Op::Atomic(variable) => {
                sources = self.of_variables.get(&self.memory(value, variable)).copied().unwrap_or_default()
            }
            _ => {}
        }
        sources
    }

    /// Whether another round would add nothing. If a block is behind its branches, its first value shows it.
    fn is_settled(&self, values: &[Value]) -> bool {
        let function = self.function;
        let mut block = Block::NONE;
        values.iter().filter(|&&value| !function[value].flags.contains(Flags::UNCONDITIONAL)).all(|&value| {
            let is_first = std::mem::replace(&mut block, function[value].block) != block;
            if !is_first && !matches!(function[value].op, Op::Phi | Op::Load(_) | Op::Atomic(_)) {
                return true;
            }
            let mut sources = self.of(value);
            sources |= self.of_merge(value);
            sources |= self.of_block(function[value].block);
            function.operands(value).for_each(|operand| sources |= self.of(operand));
            sources == self.of(value)
        })
    }

    fn propagate(&mut self, values: &[Value], facts: &mut Facts) {
        let function = self.function;
        let (mut block, mut of_block) = (Block::NONE, 0);
        for (slot, &value) in (1..).zip(values) {
            if function[value].block != block {
                block = function[value].block;
                of_block = self.of_block(block);
            }
            let mut sources = of_block;
            function.operands(value).for_each(|operand| sources |= self.of(operand));
            match function[value].op {
                Op::LoadInput(port) => sources |= self.of_load(value, port, facts),
                Op::Dxil(Dxil::ViewId) => sources |= Set::from(self.kind == Kind::ViewId),
                Op::Handle(_) | Op::Dxil(Dxil::Break) if function[value].flags.contains(Flags::UNCONDITIONAL) => {
                    sources = 0
                }
                Op::Phi | Op::Load(_) => sources |= self.of_merge(value),
                Op::Store(variable) | Op::Atomic(variable) => {
                    let stored = self.of_variables.entry(self.memory(value, variable)).or_default();
                    *stored |= sources;
                    sources = *stored;
                }
                Op::StoreOutput(port) if is_dropped_store(function, value, port) => {}
                Op::StoreOutput(port) => self.record(value, port, facts),
                _ if function[value].effect.may_write() => self.kind.add(sources, &mut facts.effect_sources),
                _ => {}
            }
            self.of_values[slot] = sources;
        }
    }

    /// The packed scalars that an access can touch: one, or with a variable row that column of every row.
    fn scalars(&self, access: Value, port: Port) -> impl Iterator<Item = usize> + use<> {
        self.scalars_in(self.function.bits(self.function.operand(access, 0)), port)
    }

    fn scalars_in(&self, row: Option<u64>, port: Port) -> impl Iterator<Item = usize> + use<> {
        let placement = self.placements[port.signature as usize][usize::from(port.element)];
        let rows = row.map_or(0..placement.rows.min(32).into(), |row| row..row + 1);
        let scalar = move |row: u64| {
            placement.start.map(|start| 4 * (u64::from(start.0) + row) + u64::from(start.1 + port.column))
        };
        rows.filter_map(scalar).filter(|&scalar| scalar < 128).map(|scalar| scalar as usize)
    }

    fn of_load(&self, load: Value, port: Port, facts: &Facts) -> Set {
        let mut sources = 0;
        for scalar in self.scalars(load, port) {
            sources |= match (port.signature, self.kind) {
                (Signature::Input, Kind::Inputs) | (Signature::PatchConstant, Kind::PatchConstants) => 1 << scalar,
                // A patch constant function reads what the control point function wrote.
                (Signature::Output, kind) => {
                    facts.output_sources[0].get(scalar).map_or(0, |output| kind.part_of(output))
                }
                _ => 0,
            };
        }
        sources
    }

    /// The row and vertex of a store are not among its sources.
    fn record(&self, store: Value, port: Port, facts: &mut Facts) {
        let placement = self.placements[port.signature as usize][usize::from(port.element)];
        let mut sources = self.of_block(self.function[store].block);
        sources |= self.of(self.function.operand(store, 2));
        if placement.start.is_none() {
            // Depth and the like are in no table, but they do use their sources.
            self.kind.add(sources, &mut facts.effect_sources);
        }
        let table = match port.signature {
            Signature::PatchConstant => &mut facts.patch_constant_sources,
            _ => &mut facts.output_sources[usize::from(placement.stream)],
        };
        for scalar in self.scalars(store, port) {
            table.resize(table.len().max(scalar + 1), Sources::default());
            self.kind.add(sources, &mut table[scalar]);
        }
    }
}
