//! How often a loop runs.

use smallvec::SmallVec;

use crate::fold::evaluate;
use crate::graph::Loop;
use crate::ir::{Block, Function, Op, Value};

/// The most instructions that an exit test may be computed from.
const MAX_TEST_SIZE: usize = 32;

/// Whether some exit test of a loop, which need not be canonical, is computed from its phis and constants alone.
pub(super) fn may_be_counted(function: &Function, looped: &Loop) -> bool {
    let mut tests = looped.exits(function).filter_map(|(from, _)| function.as_branch(from));
    tests.any(|(condition, _)| Slice::new(function, looped).add(condition, 0).is_some())
}

/// How often the header runs if the loop's main exit ends it within the `budget` of iterations. That exit is the latch, or
/// else the only exiting block, and its test must follow from constants alone.
pub(super) fn trip_count(function: &Function, looped: &Loop, budget: &mut u32) -> Option<u32> {
    let (preheader, latch) = (looped.preheader(function), looped.latch(function));
    let mut exiting = looped.exits(function).map(|(from, _)| from);
    let exiting =
        if looped.is_exiting(function, latch) { latch } else { exiting.next().filter(|_| exiting.next().is_none())? };
    let jumps_in =
        |&block: &Block| function.single_predecessor(block).filter(|&from| function.jump_target(from).is_some());
    if exiting != latch && !std::iter::successors(Some(exiting), jumps_in).any(|block| block == looped.header) {
        // Some iterations may not come to the test.
        return None;
    }
    let (condition, targets) = function.as_branch(exiting)?;
    let mut slice = Slice::new(function, looped);
    // LLVM gives up on a test of two counters.
    let test = slice.add(condition, 0).filter(|_| slice.counters.len() <= 1)?;
    let mut steps: SmallVec<[usize; 4]> = SmallVec::new();
    while let Some(&counter) = slice.counters.get(steps.len()) {
        steps.push(slice.add(function.incoming(slice.values[counter].0, latch), 0)?);
    }
    let mut state: SmallVec<[u64; 16]> = slice.values.iter().map(|entry| function.bits(entry.0).unwrap_or(0)).collect();
    for &counter in &slice.counters {
        state[counter] = function.bits(function.incoming(slice.values[counter].0, preheader))?;
    }
    for iteration in 1..=*budget {
        *budget -= 1;
        slice.evaluate(&mut state)?;
        if !looped.contains(targets[usize::from(state[test] == 0)]) {
            return Some(iteration);
        }
        let next: SmallVec<[u64; 4]> = steps.iter().map(|&step| state[step]).collect();
        slice.counters.iter().zip(next).for_each(|(&counter, bits)| state[counter] = bits);
    }
    None
}

/// The instructions that an exit test is computed from, each after its operands.
struct Slice<'a> {
    function: &'a Function,
    header: Block,
    values: SmallVec<[(Value, SmallVec<[usize; 3]>); 8]>,
    /// The positions of the header's phis among them.
    counters: SmallVec<[usize; 4]>,
}

impl<'a> Slice<'a> {
    fn new(function: &'a Function, looped: &Loop) -> Self {
        Self { function, header: looped.header, values: SmallVec::new(), counters: SmallVec::new() }
    }

    fn add(&mut self, value: Value, depth: usize) -> Option<usize> {
        if let Some(position) = self.values.iter().position(|entry| entry.0 == value) {
            return Some(position);
        }
        let function = self.function;
        let operands = match function[value].op {
            _ if self.values.len() + depth > MAX_TEST_SIZE || function[value].ty.is_vector() => return None,
            Op::Constant(_) => SmallVec::new(),
            Op::Phi if function[value].block == self.header => {
                self.counters.push(self.values.len());
                SmallVec::new()
            }
            Op::Binary(_) | Op::Compare(_) | Op::Cast(_) | Op::Select => {
                function.operands(value).map(|operand| self.add(operand, depth + 1)).collect::<Option<_>>()?
            }
            _ => return None,
        };
        self.values.push((value, operands));
        Some(self.values.len() - 1)
    }

    fn evaluate(&self, state: &mut [u64]) -> Option<()> {
        for (position, (value, operands)) in self.values.iter().enumerate().filter(|(_, entry)| !entry.1.is_empty()) {
            let bits: SmallVec<[u64; 3]> = operands.iter().map(|&operand| state[operand]).collect();
            let (instruction, input) = (self.function[*value], self.function[self.values[operands[0]].0].ty);
            state[position] = evaluate(instruction.op, instruction.ty.scalar, input.scalar, &bits)?;
        }
        Some(())
    }
}
