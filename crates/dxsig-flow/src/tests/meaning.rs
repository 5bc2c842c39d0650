//! No pass changes what a program computes.

use fastrand::Rng;

use super::interpreter::{Columns, run};
use super::programs::{NUMBERS, program};
use crate::{Policy, optimize};

/// Runs a program after each pass that changes it, so that a failure names the pass.
fn check(seed: u64, depth: u32) {
    let mut random = Rng::with_seed(seed);
    let policy = Policy {
        level: random.choice([0, 1, 3, 3]).unwrap(),
        has_lifetimes: random.bool(),
        has_derivatives: false,
        tolerates_failed_unroll: false,
    };
    let mut number = || if random.u8(..4) == 0 { random.u32(..) } else { random.choice(NUMBERS).unwrap() };
    let inputs: [Columns; 8] = std::array::from_fn(|_| std::array::from_fn(|_| number().into()));
    let mut function = program(seed, depth);
    function.keeps_vectors = seed.is_multiple_of(2);
    let expected = inputs.map(|inputs| run(&function, inputs));
    let result = optimize(&mut function, &policy, &mut |pass, function| {
        for (inputs, expected) in inputs.into_iter().zip(expected) {
            assert_eq!(run(function, inputs), expected, "seed {seed}, inputs {inputs:?}, after {pass:?}:\n{function}");
        }
    });
    assert_eq!(result, Ok(()), "seed {seed}");
}

#[test]
fn folds_and_rewrites_keep_the_results() {
    (0..1000).for_each(|seed| check(seed, 0));
}

#[test]
fn passes_on_branches_and_loops_keep_the_results() {
    (0..300).for_each(|seed| check(seed, 1 + seed as u32 % 3));
}
