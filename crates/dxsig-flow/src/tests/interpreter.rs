//! Runs a function of integer scalars. It shares no arithmetic with the folder, so that each checks the other.

use std::collections::HashMap;

use crate::ir::{Binary, Block, Cast, Domain, Function, Op, Predicate, Value, Variable};

/// The four columns of the only input element, or of the only output element.
pub type Columns = [u64; 4];

/// Far more blocks than a random program passes.
const MAX_STEPS: usize = 100_000;

pub fn run(function: &Function, inputs: Columns) -> Columns {
    let values = vec![None; function.size()];
    let mut machine = Machine { function, values, memory: HashMap::new(), inputs, outputs: [0; 4] };
    let mut block = Block::ENTRY;
    for _ in 0..MAX_STEPS {
        let Some(next) = machine.run_block(block) else { return machine.outputs };
        let phis: Vec<_> = function.phis(next).map(|phi| (phi, machine.get(function.incoming(phi, block)))).collect();
        phis.into_iter().for_each(|(phi, bits)| machine.values[phi.index()] = Some(bits));
        block = next;
    }
    panic!("this function does not end:\n{function}");
}

struct Machine<'a> {
    function: &'a Function,
    values: Vec<Option<u64>>,
    memory: HashMap<(Variable, u64), u64>,
    inputs: Columns,
    outputs: Columns,
}

impl Machine<'_> {
    fn get(&self, value: Value) -> u64 {
        let function = self.function;
        let computed = if function.is_undefined(value) { Some(0) } else { self.values[value.index()] };
        function.bits(value).or(computed).unwrap_or_else(|| panic!("{value:?} is used too early in\n{function}"))
    }

    /// Returns the next block.
    fn run_block(&mut self, block: Block) -> Option<Block> {
        let function = self.function;
        for value in function.body(block).filter(|&value| value != function.terminator(block)) {
            self.values[value.index()] = Some(function[value].ty.scalar.truncate(self.compute(value)));
        }
        let terminator = function.terminator(block);
        let operands = self.operands(terminator);
        let slot = match function[terminator].op {
            Op::Branch => usize::from(operands[0] == 0),
            Op::Switch => (1..operands.len()).find(|&case| operands[case] == operands[0]).unwrap_or(0),
            _ => 0,
        };
        function[block].successors.get(slot).copied()
    }

    fn operands(&self, value: Value) -> Vec<u64> {
        self.function.operands(value).map(|operand| self.get(operand)).collect()
    }

    fn compute(&mut self, value: Value) -> u64 {
        let function = self.function;
        let signed = |bits: u64| function[function.operand(value, 0)].ty.scalar.sign_extend(bits);
        match (function[value].op, &self.operands(value)[..]) {
            (Op::Binary(binary), &[left, right]) => arithmetic(binary, [left, right], [left, right].map(signed)),
            (Op::Compare(predicate), &[left, right]) => {
                let is_signed = predicate.domain == Domain::Signed;
                let order = if is_signed { signed(left).cmp(&signed(right)) } else { left.cmp(&right) };
                let outcome = [Predicate::LESS, Predicate::EQUAL, Predicate::GREATER][(order as i8 + 1) as usize];
                predicate.holds_for(outcome).into()
            }
            (Op::Cast(Cast::SignExtend), &[bits]) => signed(bits) as u64,
            (Op::Cast(Cast::ZeroExtend | Cast::Truncate), &[bits]) => bits,
            (Op::Select, &[condition, if_true, if_false]) => [if_false, if_true][condition as usize],
            (Op::LoadInput(port), _) => self.inputs[usize::from(port.column)],
            (Op::StoreOutput(port), &[.., bits]) => {
                std::mem::replace(&mut self.outputs[usize::from(port.column)], bits)
            }
            (Op::Load(variable), &[index, _]) => {
                let initial = || function[variable].initial.get(index as usize).map(|&value| self.get(value));
                self.memory.get(&(variable, index)).copied().or_else(initial).unwrap_or(0)
            }
            (Op::Store(variable), &[index, _, bits]) => self.memory.insert((variable, index), bits).unwrap_or(0),
            (op, _) => panic!("a random program has no {op:?}"),
        }
    }
}

fn arithmetic(binary: Binary, [left, right]: [u64; 2], [signed_left, signed_right]: [i64; 2]) -> u64 {
    match binary {
        Binary::Add => left + right,
        Binary::Sub => left.wrapping_sub(right),
        Binary::Mul => left * right,
        Binary::UDiv => left / right,
        Binary::SDiv => (signed_left / signed_right) as u64,
        Binary::URem => left % right,
        Binary::SRem => (signed_left % signed_right) as u64,
        Binary::Shl => left << right,
        Binary::LShr => left >> right,
        Binary::AShr => (signed_left >> right) as u64,
        Binary::And => left & right,
        Binary::Or => left | right,
        Binary::Xor => left ^ right,
        _ => panic!("a random program has no {binary:?}"),
    }
}
