//! The values that counters have when their loop ends, as LLVM's IndVarSimplify finds them.

use super::trip_count::trip_count;
use crate::graph::{Loop, Loops};
use crate::ir::{Function, Value};

/// The most iterations that are simulated for one loop.
const MAX_TRIPS: u32 = 4096;

/// Code after a loop of one exit and a constant trip count sees its counters as constants.
pub(super) fn replace_final_values(function: &mut Function) {
    for looped in Loops::canonical(function).all.iter().rev() {
        let counters = function.phis(looped.header).filter_map(|phi| Counter::of(function, looped, phi));
        let uses_after =
            |value: Value| function.uses(value).filter(|&usage| !looped.contains(function[function.user(usage)].block));
        let mut escaping = Vec::new();
        for counter in counters {
            for (value, start) in
                [(counter.phi, counter.start), (counter.next, counter.start.wrapping_add(counter.step))]
            {
                escaping.extend(uses_after(value).map(|usage| (usage, function[value].ty, start, counter.step)));
            }
        }
        if !escaping.is_empty()
            && looped.exits(function).count() == 1
            && let Some(trips) = trip_count(function, looped, &mut { MAX_TRIPS })
        {
            for (usage, ty, start, step) in escaping {
                let last = function.constant(ty, start.wrapping_add(step.wrapping_mul(u64::from(trips) - 1)));
                function.set_use(usage, last);
            }
        }
    }
}

/// An integer that starts at a constant, and to which each trip adds a constant.
struct Counter {
    phi: Value,
    next: Value,
    start: u64,
    step: u64,
}

impl Counter {
    fn of(function: &Function, looped: &Loop, phi: Value) -> Option<Self> {
        let start = function.bits(function.incoming(phi, looped.preheader(function)))?;
        let next = function.incoming(phi, looped.latch(function));
        let (base, step) = function.without_offset(next);
        (base == phi && !function[phi].ty.is_vector()).then_some(Self { phi, next, start, step })
    }
}
