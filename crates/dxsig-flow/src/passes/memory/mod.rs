//! Loads and stores of the arrays that stay in memory. A load depends on every store to its array, so each store
//! that goes can remove a dependence.

mod dead_stores;
mod forwarding;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use self::dead_stores::{delete_stores, delete_unread_variables};
pub(super) use self::forwarding::forward_stores;
use crate::ir::{Binary, Block, Effect, Function, Op, Storage, Value, Values, Variable};

/// How many accesses and blocks one search may pass.
const MAX_STEPS: usize = 500;
/// LLVM does not follow more addresses within a local than this, but takes it that any call can reach the local.
const MAX_FOLLOWED_ADDRESSES: usize = 20;

/// The accesses to each variable in each block, in order.
#[derive(Default)]
struct Accesses {
    lists: FxHashMap<(Variable, Block), Values>,
    /// How many of those lists each variable has.
    block_counts: FxHashMap<Variable, u32>,
    /// All loads, in order.
    loads: Vec<Value>,
    /// All stores, in order, each with its position in its list.
    stores: Vec<(Value, usize)>,
    /// The last call in each block that may write global memory, and the last one before each access.
    last_calls: FxHashMap<Block, Value>,
    calls_before: FxHashMap<Value, Value>,
    /// The addresses that are taken within each variable, as far as they are counted.
    addresses: FxHashMap<Variable, SmallVec<[[Value; 2]; 4]>>,
}

impl Accesses {
    fn collect(function: &Function, order: &[Block]) -> Self {
        let mut accesses = Self::default();
        for &block in order {
            let mut last_call = None;
            for value in function.contents(block).filter(|&value| function[value].effect != Effect::Pure) {
                if let Some(variable) = function[value].op.variable() {
                    let list = accesses.lists.entry((variable, block)).or_default();
                    accesses.stores.extend(matches!(function[value].op, Op::Store(_)).then_some((value, list.len())));
                    *accesses.block_counts.entry(variable).or_default() += u32::from(list.is_empty());
                    list.push(value);
                    accesses.count_address(variable, [0, 1].map(|index| function.operand(value, index)));
                    accesses.loads.extend(matches!(function[value].op, Op::Load(_)).then_some(value));
                    accesses.calls_before.extend(last_call.map(|call| (value, call)));
                } else if function[value].effect.may_write() {
                    last_call = Some(value);
                }
            }
            accesses.last_calls.extend(last_call.map(|call| (block, call)));
        }
        accesses
    }

    fn count_address(&mut self, variable: Variable, address: [Value; 2]) {
        let addresses = self.addresses.entry(variable).or_default();
        if addresses.len() <= MAX_FOLLOWED_ADDRESSES && !addresses.contains(&address) {
            addresses.push(address);
        }
    }

    /// Whether calls may read and write a variable.
    fn is_exposed(&self, function: &Function, variable: Variable) -> bool {
        match function[variable].storage {
            Storage::Local => self.addresses[&variable].len() > MAX_FOLLOWED_ADDRESSES,
            storage => storage != Storage::Constant,
        }
    }
}

#[derive(PartialEq, Eq)]
enum Overlap {
    Same,
    Disjoint,
    Unknown,
}

/// An index as `base * scale + offset`. A constant has no base and a scale of 0.
fn linear_form(function: &Function, index: Value) -> (Value, u64, u64) {
    if let Some(offset) = function.bits(index) {
        return (Value::NONE, 0, offset);
    }
    let (inner, outer_offset) = function.without_offset(index);
    let (term, inner_offset) = function.without_offset(inner);
    let (base, scale) = function.as_binary_with_constant(term, Binary::Mul).unwrap_or((term, 1));
    (base, scale, outer_offset.wrapping_add(inner_offset))
}

fn overlap(function: &Function, left: Value, right: Value) -> Overlap {
    let [one, other] = [left, right].map(|access| linear_form(function, function.operand(access, 0)));
    let lanes = [left, right].map(|access| function.operand(access, 1));
    let is_same_term = (one.0, one.1) == (other.0, other.1);
    // Whatever the bases are, the indices agree with their offsets below the lowest bit of the scales. LLVM
    // does not see that in an array of matrices.
    let is_matrix = function[left].op.variable().is_some_and(|variable| function[variable].is_matrix);
    let scales = if is_matrix { 1 } else { one.1 | other.1 };
    let known_bits = scales.wrapping_sub(1) & !scales;
    if one == other && lanes[0] == lanes[1] {
        Overlap::Same
    } else if (one.2 ^ other.2) & if is_same_term { u64::MAX } else { known_bits } != 0
        || lanes[0] != lanes[1] && lanes.iter().all(|&lane| function.bits(lane).is_some())
    {
        Overlap::Disjoint
    } else {
        Overlap::Unknown
    }
}
