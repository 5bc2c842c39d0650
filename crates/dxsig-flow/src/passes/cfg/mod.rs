//! LLVM's SimplifyCFG, with the rules that DXC leaves on.

mod branches;
mod conversion;
mod switch;

use smallvec::SmallVec;

use crate::ir::{Block, Function, Op, Value, Values};

/// Which rules to apply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    /// Only those that merge and bypass blocks. Before SSA form, clang's loads and casts block the others.
    Blocks,
    All,
}

/// Applies the rules until none fits. Blocks whose surroundings have not changed since revision `settled` are skipped.
pub(super) fn run(function: &mut Function, rules: Rules, mut settled: u32) {
    while function.revision > settled {
        let order = function.order();
        // No rule makes a block, so this order serves until a last look for unreachable loops.
        while function.revision > settled {
            let since = std::mem::replace(&mut settled, function.revision);
            for &block in order.iter() {
                while !function.is_empty(block)
                    && function.has_changed_nearby(block, since)
                    && simplify(function, block, rules)
                {}
                if rules == Rules::All {
                    function.erase_unused();
                }
            }
        }
        function.order();
    }
}

/// Only merges each block into a predecessor that jumps to it and is its only one.
pub(super) fn merge_blocks(function: &mut Function) {
    for &block in function.order().iter() {
        merge_block(function, block);
    }
}

/// Says whether the block is gone.
pub(super) fn merge_block(function: &mut Function, block: Block) -> bool {
    let predecessor =
        function.single_predecessor(block).filter(|&from| from != block && function.jump_target(from).is_some());
    predecessor.inspect(|&predecessor| function.merge_into_predecessor(block, predecessor)).is_some()
}

/// Applies the first rule that fits, and says whether the block deserves another look at once.
fn simplify(function: &mut Function, block: Block, rules: Rules) -> bool {
    let predecessor = function.single_predecessor(block);
    if block != Block::ENTRY && (function[block].predecessors.is_empty() || predecessor == Some(block)) {
        function.delete_block(block);
        return false;
    }
    fold_constant_terminator(function, block);
    merge_phis(function, block);
    if merge_block(function, block) {
        return false;
    }
    if rules == Rules::Blocks {
        return function.jump_target(block).is_some() && bypass_empty_block(function, block);
    }
    conversion::phis_to_selects(function, block);
    match function[function.terminator(block)].op {
        Op::Jump => {
            let _ = conversion::sink_common_code(function, block) || bypass_empty_block(function, block);
            false
        }
        Op::Branch => {
            switch::follow_predecessor(function, block)
                || branches::fold_into_predecessor(function, block)
                || conversion::speculate(function, block)
                || branches::follow_predecessor(function, block)
        }
        Op::Switch => switch::follow_predecessor(function, block) || switch::simplify(function, block),
        _ => false,
    }
}

/// A branch or switch that can only go one way becomes a jump.
pub(super) fn fold_constant_terminator(function: &mut Function, block: Block) {
    let (terminator, successors) = (function.terminator(block), &function[block].successors);
    if !matches!(function[terminator].op, Op::Branch | Op::Switch) {
        return;
    }
    let is_pointless = successors.iter().all(|&successor| successor == successors[0]);
    if let Some(slot) = function.taken_slot(terminator, function.operand(terminator, 0)).or(is_pointless.then_some(0)) {
        function.keep_only_edge(block, slot);
    }
}

impl Function {
    /// The edge that a branch or switch takes if its condition is `condition`, when that is a constant.
    pub(super) fn taken_slot(&self, terminator: Value, condition: Value) -> Option<usize> {
        let bits = self.bits(condition)?;
        Some(match self[terminator].op {
            Op::Branch => usize::from(bits == 0),
            _ => self.operands(terminator).skip(1).position(|case| case == condition).map_or(0, |case| case + 1),
        })
    }
}

/// Phis of one value give way to it, and phis with the same operands become one.
fn merge_phis(function: &mut Function, block: Block) {
    let mut phis: SmallVec<[(u64, Value); 16]> = SmallVec::new();
    let mut cursor = function.cursor(block);
    while let Some(phi) = cursor.next(function).filter(|&value| function.is_phi(value)) {
        let first = function.operand(phi, 0);
        if function.operands(phi).all(|operand| operand == first) {
            function.replace(phi, first);
        } else {
            let hash = function.operands(phi).fold(0, |hash: u64, operand| hash.rotate_left(21) ^ u64::from(operand.0));
            phis.push((hash, phi));
        }
    }
    phis.sort_unstable();
    for group in phis.chunk_by(|left, right| left.0 == right.0) {
        for &(_, phi) in &group[1..] {
            if function.operands(phi).eq(function.operands(group[0].1)) {
                function.replace(phi, group[0].1);
            }
        }
    }
}

/// Leads the predecessors of a block that only has phis straight to its successor.
pub(super) fn bypass_empty_block(function: &mut Function, block: Block) -> bool {
    let successor = function[block].successors[0];
    if block == Block::ENTRY || successor == block || function.body(block).next().is_some() {
        return false;
    }
    if function.single_predecessor(successor).is_some() {
        function.merge_into_predecessor(successor, block);
        return true;
    }
    let passed = function.edge_values(block, successor);
    let is_only_passed_on =
        |phi: Value| function[phi].uses as usize == passed.iter().filter(|&&value| value == phi).count();
    // Two loops of the source that share a header would look like one.
    let joins_loops = function[block].loop_hint.is_some() && function[successor].loop_hint.is_some();
    if joins_loops || !function.phis(block).all(is_only_passed_on) {
        return false;
    }
    let sources = function[block].predecessors.clone();
    let edges = (0..sources.len()).map(|edge| bypassed_values(function, block, edge, &passed));
    let Some(edges) = edges.collect::<Option<SmallVec<[Values; 4]>>>() else { return false };
    // Edges are found from the end of their list, so this order keeps long chains of `?:` quick.
    for (&source, values) in sources.iter().zip(&edges).rev() {
        if function[source].successors.contains(&successor) {
            function.set_edge_values(source, successor, values);
        }
        function.redirect_all(source, block, successor, values);
    }
    function[successor].loop_hint = function[successor].loop_hint.or(function[block].loop_hint);
    function.delete_block(block);
    true
}

/// What the successor's phis take if one edge into `block` goes straight on, unless an existing edge brings other values.
fn bypassed_values(function: &Function, block: Block, edge: usize, passed: &[Value]) -> Option<Values> {
    let (source, successor) = (function[block].predecessors[edge], function[block].successors[0]);
    let through = |value: Value| if function[value].block == block { function.operand(value, edge) } else { value };
    let values = passed.iter().map(|&value| through(value));
    if !function[source].successors.contains(&successor) {
        return Some(values.collect());
    }
    let merge = |(new, old): (Value, Value)| match (function[new].op, function[old].op) {
        (Op::Undefined, _) => Some(old),
        (_, Op::Undefined) => Some(new),
        _ => (new == old).then_some(new),
    };
    values.zip(function.edge_values(source, successor)).map(merge).collect()
}
