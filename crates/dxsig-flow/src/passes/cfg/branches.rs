//! Rules that merge a branch with the branch before it.

use crate::ir::{Binary, Block, Flags, Function, Op, Type, Value, Values};

/// The most phis in the shared target for which two branches are still merged with selects.
const MAX_PHIS: usize = 3;

/// A predecessor that branches to `block` and to one of its targets.
struct SharedTarget {
    predecessor: Block,
    /// The shared target's slot in the predecessor, and in the block.
    slots: [usize; 2],
}

fn shared_targets(function: &Function, block: Block, targets: [Block; 2]) -> impl Iterator<Item = SharedTarget> {
    function[block].predecessors.iter().filter_map(move |&predecessor| {
        let (_, earlier) = function.as_branch(predecessor).filter(|_| !targets.contains(&block))?;
        let slots =
            [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().find(|slots| earlier[slots[0]] == targets[slots[1]])?;
        Some(SharedTarget { predecessor, slots })
    })
}

impl SharedTarget {
    /// Makes the predecessor take the shared target if either branch would, and else the block's other target.
    fn merge(&self, function: &mut Function, block: Block, second_condition: Value) {
        let Self { predecessor, slots: [first_slot, second_slot] } = *self;
        let (terminator, position) = (function.terminator(predecessor), function.before_terminator(predecessor));
        let mut first_condition = function.operand(terminator, 0);
        if first_slot != second_slot {
            first_condition = function.invert(position, first_condition);
            function[predecessor].successors.swap(0, 1);
        }
        let logic = Op::Binary(if second_slot == 0 { Binary::Or } else { Binary::And });
        let merged = function.insert(position, logic, Type::BOOL, &[first_condition, second_condition], Flags::empty());
        function.set_operand(terminator, 0, merged);
        let other = function[block].successors[1 - second_slot];
        function.redirect(predecessor, 1 - second_slot, other, &function.edge_values(block, other));
    }
}

impl Function {
    /// The opposite of a condition. A comparison that is about to lose its only use is simply turned around.
    fn invert(&mut self, position: crate::ir::Position, condition: Value) -> Value {
        match self[condition].op {
            Op::Compare(predicate) if self[condition].uses == 1 => {
                let (operands, flags) = (self.operand_list(condition), self[condition].flags);
                self.insert(self.after(condition), Op::Compare(predicate.inverse()), Type::BOOL, &operands, flags)
            }
            _ => self.build_not(position, condition),
        }
    }
}

/// `if (a) if (b)` becomes `if (a & b)` when `b` takes at most two cheap instructions.
pub(in crate::passes) fn fold_into_predecessor(function: &mut Function, block: Block) -> bool {
    let Some((condition, targets)) = function.as_branch(block) else { return false };
    let contents: Values = function.contents(block).take(4).collect();
    let bonus = match contents[..] {
        [last, _] if last == condition => None,
        [bonus, last, _] if last == condition && function.sole_user(bonus) == Some(condition) => Some(bonus),
        _ => return false,
    };
    let is_test = matches!(function[condition].op, Op::Compare(_) | Op::Binary(_));
    let is_test = is_test && !function[condition].flags.contains(Flags::EXPANDED) && function[condition].uses == 1;
    if !is_test || bonus.is_some_and(|bonus| function.speculation_cost(bonus).is_none()) {
        return false;
    }
    let agrees = |shared: &SharedTarget| {
        let target = targets[shared.slots[1]];
        function.edge_values(shared.predecessor, target) == function.edge_values(block, target)
    };
    let Some(shared) = shared_targets(function, block, targets).find(agrees) else { return false };
    let position = function.before_terminator(shared.predecessor);
    let bonus_copy = bonus.map(|bonus| function.insert_like(position, bonus, &function.operand_list(bonus)));
    let operands: Values = function
        .operands(condition)
        .map(|operand| bonus_copy.filter(|_| Some(operand) == bonus).unwrap_or(operand))
        .collect();
    let copy = function.insert_like(position, condition, &operands);
    shared.merge(function, block, copy);
    true
}

/// A branch on its predecessor's condition is decided, and a block that is only a branch joins its predecessor's.
pub(super) fn follow_predecessor(function: &mut Function, block: Block) -> bool {
    let Some((condition, targets)) = function.as_branch(block) else { return false };
    if let Some((earlier, [if_true, _])) = function.single_predecessor(block).and_then(|from| function.as_branch(from))
        && earlier == condition
    {
        function.keep_only_edge(block, usize::from(if_true != block));
        return true;
    }
    let has_few_phis = |shared: &SharedTarget| function.phis(targets[shared.slots[1]]).nth(MAX_PHIS).is_none();
    let is_only_branch = function.contents(block).nth(1).is_none();
    let Some(shared) = is_only_branch.then(|| shared_targets(function, block, targets).find(has_few_phis)).flatten()
    else {
        return false;
    };
    let (predecessor, target) = (shared.predecessor, targets[shared.slots[1]]);
    let earlier = function.operand(function.terminator(predecessor), 0);
    for phi in function.phi_list(target) {
        let mut operands = [earlier, function.incoming(phi, predecessor), function.incoming(phi, block)];
        if operands[1] != operands[2] {
            operands.swap(1, 1 + shared.slots[0]);
            let position = function.before_terminator(predecessor);
            let select = function.insert(position, Op::Select, function[phi].ty, &operands, Flags::empty());
            function.set_operand(phi, function.edge_index(predecessor, target), select);
        }
    }
    shared.merge(function, block, condition);
    true
}
