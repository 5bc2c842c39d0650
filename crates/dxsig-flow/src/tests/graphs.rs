//! Properties of control-flow graphs. The random ones include irreducible loops.

use fastrand::Rng;

use crate::graph::ControlDependence;
use crate::ir::{Block, Flags, Function, Op, Type};

/// Each block has an edge to a later one, so all reach the last, which returns. No edge leads back to the entry.
fn random_graph(seed: u64) -> Function {
    let (mut random, mut function) = (Rng::with_seed(seed), Function::with_capacity(0));
    let last = random.u32(1..12);
    (0..last).for_each(|_| _ = function.add_block());
    let condition = function.undefined(Type::BOOL);
    for block in (0..last).map(Block) {
        let targets = [random.u32(block.0 + 1..=last.min(block.0 + 3)), random.u32(1..=last)].map(Block);
        if random.u8(..3) == 0 {
            function.jump(block, targets[0]);
        } else {
            function.terminate(block, Op::Branch, &[condition], &targets, Flags::empty());
        }
    }
    function.terminate(Block(last), Op::Return, &[], &[], Flags::empty());
    function
}

/// Whether every path from `from` to `to` passes `through`.
fn is_unavoidable(function: &Function, from: Block, through: Block, to: Block) -> bool {
    let (mut seen, mut pending) = (vec![through], vec![from]);
    while let Some(block) = pending.pop() {
        if !seen.contains(&block) {
            seen.push(block);
            pending.extend(&function[block].successors);
        }
    }
    !seen[1..].contains(&to)
}

fn pairs(blocks: &[Block]) -> impl Iterator<Item = (Block, Block)> {
    blocks.iter().flat_map(|&first| blocks.iter().map(move |&second| (first, second)))
}

#[test]
fn a_dominator_is_on_every_path_from_the_entry() {
    for seed in 0..500 {
        let mut function = random_graph(seed);
        let tree = function.dominators();
        for (ancestor, block) in pairs(&tree.order) {
            let expected = is_unavoidable(&function, Block::ENTRY, ancestor, block);
            assert_eq!(tree.dominates(ancestor, block), expected, "{ancestor:?} over {block:?} in\n{function}");
            assert_eq!(tree.ancestors(block).any(|other| other == ancestor), expected, "seed {seed}");
        }
    }
}

#[test]
fn a_decider_has_an_edge_that_makes_a_block_certain() {
    for seed in 0..500 {
        let mut function = random_graph(seed);
        let (order, exit) = (function.order(), Block(function.blocks.len() as u32 - 1));
        let dependence = ControlDependence::new(&function, &order);
        for (decider, block) in pairs(&order) {
            let is_certain = |&from: &Block| is_unavoidable(&function, from, block, exit);
            let expected =
                function[decider].successors.iter().any(is_certain) && (decider == block || !is_certain(&decider));
            let actual = dependence.deciders(block).contains(&decider);
            assert_eq!(actual, expected, "{decider:?} for {block:?} in\n{function}");
        }
    }
}

#[test]
fn a_phi_can_have_more_than_65535_operands() {
    let mut function = Function::with_capacity(0);
    let zero = function.integer(0);
    let phi = function.insert_phi(Block::ENTRY, Type::I32, &[]);
    (0..70_000).for_each(|_| function.push_operand(phi, zero));
    assert_eq!(function.operands(phi).len(), 70_000);
}
