//! Loads and stores of the arrays that stay in memory. A load depends on every store to its array, so each store
//! that goes can remove a dependence.

mod dead_stores;
mod forwarding;

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use self::dead_stores::{delete_stores, delete_unread_variables};
pub(super) use self::forwarding::forward_stores;
use crate::ir::{Binary, Block, Effect, Function, Storage, Value, Variable};

/// How many accesses and blocks one search may pass.
const MAX_STEPS: usize = 500;
/// LLVM does not follow more addresses within a local than this, but takes it that any call can reach the local.
const MAX_FOLLOWED_ADDRESSES: usize = 20;

/// A load, store or atomic operation.
#[derive(Clone, Copy)]
struct Access {
    value: Value,
    variable: Variable,
    /// How many of [`Accesses::calls`] come before it.
    calls_before: usize,
    /// How many accesses to its variable come before it in its block.
    position: usize,
}

/// How a variable is accessed.
#[derive(Default)]
struct Usage {
    blocks: usize,
    /// Its indices and lanes, as far as they are counted.
    addresses: SmallVec<[[Value; 2]; 4]>,
}

/// The accesses of a function, and the calls between them.
#[derive(Default)]
struct Accesses {
    all: Vec<Access>,
    /// Those to each variable in each block, in order.
    lists: FxHashMap<(Variable, Block), SmallVec<[Access; 2]>>,
    usages: FxHashMap<Variable, Usage>,
    calls: Vec<Value>,
    /// Which of those each block holds.
    calls_by_block: Vec<Range<usize>>,
}

impl Accesses {
    /// Calls count from the effect `least` on.
    fn collect(function: &Function, order: &[Block], least: Effect) -> Self {
        let mut accesses = Self { calls_by_block: vec![0..0; function.blocks.len()], ..Self::default() };
        for &block in order {
            let first_call = accesses.calls.len();
            for value in function.contents(block).filter(|&value| function[value].effect != Effect::Pure) {
                if let Some(variable) = function[value].op.variable() {
                    accesses.add(function, value, variable, accesses.calls.len());
                } else if (least..Effect::Control).contains(&function[value].effect) {
                    accesses.calls.push(value);
                }
            }
            accesses.calls_by_block[block.index()] = first_call..accesses.calls.len();
        }
        accesses
    }

    /// Notes an access that is the last of its block so far.
    fn add(&mut self, function: &Function, value: Value, variable: Variable, calls_before: usize) {
        let list = self.lists.entry((variable, function[value].block)).or_default();
        let access = Access { value, variable, calls_before, position: list.len() };
        let (usage, address) =
            (self.usages.entry(variable).or_default(), [0, 1].map(|index| function.operand(value, index)));
        usage.blocks += usize::from(list.is_empty());
        if usage.addresses.len() <= MAX_FOLLOWED_ADDRESSES && !usage.addresses.contains(&address) {
            usage.addresses.push(address);
        }
        list.push(access);
        self.all.push(access);
    }

    fn list(&self, variable: Variable, block: Block) -> &[Access] {
        self.lists.get(&(variable, block)).map_or(&[], |list| list)
    }

    fn calls_in(&self, block: Block) -> Range<usize> {
        self.calls_by_block.get(block.index()).cloned().unwrap_or_default()
    }

    /// Whether one of some calls may reach a variable.
    fn is_reached(&self, function: &Function, variable: Variable, calls: Range<usize>) -> bool {
        let is_exposed = || match function[variable].storage {
            Storage::Local => self.usages[&variable].addresses.len() > MAX_FOLLOWED_ADDRESSES,
            storage => storage != Storage::Constant,
        };
        let is_left = |&call: &Value| function.is_placed(call);
        !calls.is_empty() && is_exposed() && (calls.len() > MAX_STEPS || self.calls[calls].iter().any(is_left))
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
