//! How large LLVM takes a loop to be.

use crate::ir::{Binary, Block, Dxil, Effect, Flags, Function, Op, Value};
use crate::{Command, Signature};

/// How far DXC has tidied the code whose size is asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Code {
    /// As DXIL generation leaves it: one address serves all components of a matrix, and unused results are extracted.
    Generated,
    Combined,
}

/// LLVM's size of some blocks, unless they hold something that cannot be copied.
pub(super) fn size(function: &Function, blocks: &[Block], code: Code) -> Option<u32> {
    let mut last_matrix = None;
    let mut cost = |value: Value| match function[value].op {
        _ if function[value].effect == Effect::Barrier => None,
        Op::Load(variable) | Op::Store(variable) | Op::Atomic(variable) => {
            let index = function.operand(value, 0);
            let matrix = matrix_index(function, index)
                .filter(|_| function[variable].is_matrix && code == Code::Generated)
                .map(|at| (variable, at));
            let is_known = function.is_constant(index) || matrix.is_some() && matrix == last_matrix;
            last_matrix = matrix.or(last_matrix);
            Some(1 + u32::from(!is_known))
        }
        Op::Dxil(_) if code == Code::Generated && function.has_several_results(value) && !function.keeps_vectors => {
            Some(call_cost(function, value) + u32::from(function[value].ty.lanes).saturating_sub(function[value].uses))
        }
        op if op.is_call() => Some(call_cost(function, value)),
        _ => Some(function.plain_cost(value)),
    };
    blocks.iter().flat_map(|&block| function.contents(block)).map(&mut cost).sum()
}

/// The index in an array of matrices, if `index` is that of a constant component of such a matrix.
fn matrix_index(function: &Function, index: Value) -> Option<Value> {
    let (start, _) = function.without_offset(index);
    let (matrix, _) = function.as_binary_with_constant(start, Binary::Mul)?;
    function[start].flags.contains(Flags::ADDRESS).then_some(matrix)
}

/// A call costs 1, and 1 for each argument, the opcode included.
fn call_cost(function: &Function, call: Value) -> u32 {
    let is_variable = |index: usize| !function.is_constant(function.operand(call, index));
    match function[call].op {
        Op::LoadInput(port) if port.signature == Signature::PatchConstant => 5,
        Op::LoadInput(_) => 6,
        // A mesh shader's store also names the vertex.
        Op::StoreOutput(_) => 6 + u32::from(!function.is_undefined(function.operand(call, 1))),
        // The resource is made a handle and annotated. One of an array is loaded first.
        Op::Handle(_) => 7 + u32::from(function.bits(function.operand(call, 0)) != Some(0)) + u32::from(is_variable(0)),
        Op::Dxil(Dxil::Command) if function.command(call) == Some(Command::EmitIndices as u64) => 6,
        // This is no call but a load of each component, for which its extraction stands.
        Op::Dxil(Dxil::LoadPayload) => u32::from(!function[call].ty.is_vector()),
        Op::Dxil(dxil) => {
            // A single result still has to be taken out of the structure that the call returns.
            let extracts = dxil.effect() == Effect::Reads && !function[call].ty.is_vector();
            // A variable register is added to that of the uniform, which is seldom the first.
            let adds = dxil == Dxil::CBufferLoad
                && is_variable(2)
                && function.as_binary_with_constant(function.operand(call, 2), Binary::Add).is_none();
            2 + dxil.argument_count() + u32::from(extracts) + u32::from(adds)
        }
        _ => unreachable!("nothing else is a call"),
    }
}
