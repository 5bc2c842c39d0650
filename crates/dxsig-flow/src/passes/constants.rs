//! Optimistic constant propagation: a value in a loop is taken to be constant until some path shows otherwise.
//! Without loops, plain folding finds the same constants.

use fixedbitset::FixedBitSet;

use crate::fold::Folds;
use crate::graph::Loops;
use crate::ir::{Block, Function, Op, Value, Values};

/// What is known of each value: [`Value::NONE`] for nothing yet, a constant, or [`VARIES`].
struct Lattice {
    states: Vec<Value>,
    reached: FixedBitSet,
}

const VARIES: Value = Value(u32::MAX - 1);

pub(super) fn run(function: &mut Function) {
    if !function.dominators().has_loops {
        return;
    }
    let (order, loops) = (function.order(), Loops::find(function));
    let reached = FixedBitSet::with_capacity(function.blocks.len());
    let mut lattice = Lattice { states: vec![VARIES; function.size()], reached };
    lattice.reached.insert(Block::ENTRY.index());
    // Only the phis of loops can be news, and what is computed from them and from constants alone.
    let mut open = Vec::new();
    for &block in order.iter() {
        let may_be_constant = |lattice: &Lattice, value: Value| {
            let is_open = |operand: Value| lattice.state(function, operand) != VARIES;
            match function[value].op {
                Op::Phi => true,
                Op::Select => is_open(function.operand(value, 0)) || function.operands(value).skip(1).all(is_open),
                _ => function.operands(value).all(is_open),
            }
        };
        let terminator = function.terminator(block);
        let mut cursor =
            if loops.around(block).is_some() { function.cursor(block) } else { function.cursor_at_end(block) };
        while let Some(value) = cursor.next(function) {
            if value == terminator || may_be_constant(&lattice, value) {
                lattice.states[value.index()] = Value::NONE;
                open.push(value);
            }
        }
    }
    let mut changed = true;
    while std::mem::take(&mut changed) {
        open.retain(|&value| {
            changed |= lattice.reached[function[value].block.index()] && lattice.update(function, value);
            lattice.states[value.index()] != VARIES
        });
    }
    for value in open {
        let state = lattice.states[value.index()];
        if state != Value::NONE && !function[value].effect.is_kept() {
            function.replace(value, state);
        }
    }
}

impl Lattice {
    fn state(&self, function: &Function, value: Value) -> Value {
        if function.is_constant(value) { value } else { self.states[value.index()] }
    }

    /// The successors that a reached block can go to.
    fn open_edges<'a>(&self, function: &'a Function, block: Block) -> &'a [Block] {
        let (terminator, successors) = (function.terminator(block), &function[block].successors);
        let Some(condition) = function.operands(terminator).next() else { return successors };
        match self.state(function, condition) {
            Value::NONE => &[],
            VARIES => successors,
            state => function.taken_slot(terminator, state).map_or(successors, |slot| &successors[slot..=slot]),
        }
    }

    fn update(&mut self, function: &mut Function, value: Value) -> bool {
        let (instruction, old) = (function[value], self.states[value.index()]);
        let new = match (instruction.op, self.choice(function, value)) {
            (Op::Jump | Op::Branch | Op::Switch | Op::Fork, _) => return self.open(function, value),
            (Op::Phi, _) => self.merge(function, value),
            (Op::Select, None) if self.state(function, function.operand(value, 0)) == VARIES => {
                self.meet(function, function.operands(value).skip(1))
            }
            _ if instruction.effect.is_kept() => VARIES,
            (_, Some(chosen)) => match self.state(function, chosen) {
                Value::NONE => return false,
                state => state,
            },
            (op, None) => {
                let states: Values = function.operands(value).map(|operand| self.state(function, operand)).collect();
                if states.contains(&Value::NONE) {
                    return false;
                }
                let are_constant = !states.contains(&VARIES);
                let folded = are_constant
                    .then(|| function.fold(op, instruction.ty, &states, instruction.flags, Folds::Constants))
                    .flatten();
                folded.filter(|&folded| function.is_constant(folded)).unwrap_or(VARIES)
            }
        };
        // A second constant means that the value varies.
        let is_first = old == Value::NONE || function.is_undefined(old);
        self.states[value.index()] = if is_first || new == old { new } else { VARIES };
        new != old
    }

    /// The side that a select takes, as long as its condition is a constant.
    fn choice(&self, function: &Function, value: Value) -> Option<Value> {
        let condition = matches!(function[value].op, Op::Select).then(|| function.operand(value, 0))?;
        let state = Some(self.state(function, condition)).filter(|state| ![Value::NONE, VARIES].contains(state))?;
        Some(function.operand(value, if function.bits(state)? != 0 { 1 } else { 2 }))
    }

    /// Marks the blocks that a terminator reaches. Its own state counts the edges that are open.
    fn open(&mut self, function: &Function, terminator: Value) -> bool {
        let block = function[terminator].block;
        let edges = self.open_edges(function, block);
        self.reached.extend(edges.iter().map(|successor| successor.index()));
        let state = match edges.len() {
            0 => Value::NONE,
            count if count == function[block].successors.len() => VARIES,
            _ => function.operand(terminator, 0),
        };
        std::mem::replace(&mut self.states[terminator.index()], state) != state
    }

    fn merge(&self, function: &Function, phi: Value) -> Value {
        let block = function[phi].block;
        let is_open = |from: Block| {
            self.states[function.terminator(from).index()] != Value::NONE
                && self.open_edges(function, from).contains(&block)
        };
        let edges = function.operands(phi).zip(&function[block].predecessors);
        self.meet(function, edges.filter(|&(_, &from)| is_open(from)).map(|(operand, _)| operand))
    }

    /// What is known of a value that can be any of `operands`.
    fn meet(&self, function: &Function, operands: impl Iterator<Item = Value>) -> Value {
        let mut merged = Value::NONE;
        for operand in operands {
            let state = self.state(function, operand);
            if state == Value::NONE || state == merged {
                continue;
            } else if state == VARIES {
                return VARIES;
            } else if merged == Value::NONE || function.is_undefined(merged) {
                merged = state;
            } else if !function.is_undefined(state) {
                return VARIES;
            }
        }
        merged
    }
}
