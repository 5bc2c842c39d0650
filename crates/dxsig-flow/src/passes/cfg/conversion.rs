//! If-conversion. It matters because a select depends on its condition, while a phi of earlier values does not.

use smallvec::SmallVec;

use crate::ir::{Block, Cast, Domain, Flags, Function, Op, Position, Scalar, Value, Values};

/// The most phis that become selects at once, and the most that each arm may cost.
const MAX_PHIS: usize = 3;
const MAX_ARM_COST: u32 = 2;

impl Function {
    /// What it costs to run an instruction whether or not it is needed, unless that is unsafe.
    pub(in crate::passes) fn speculation_cost(&self, value: Value) -> Option<u32> {
        let op = self[value].op;
        if self[value].effect.is_kept() || op.is_call() || self[value].flags.contains(Flags::EXPANDED) {
            return None;
        }
        match op {
            Op::Phi => None,
            Op::Load(variable) => {
                let index = self.bits(self.operand(value, 0))?;
                (index < self[variable].length.unwrap_or(1).into() && self.is_constant(self.operand(value, 1)))
                    .then_some(1)
            }
            Op::Binary(binary) if binary.is_integer_division() => {
                let divisor = self.bits(self.operand(value, 1))?;
                (divisor != 0 && divisor != self[value].ty.scalar.mask()).then_some(1)
            }
            _ => Some(self.plain_cost(value)),
        }
    }

    /// LLVM's cost of an instruction that is not a call.
    pub(in crate::passes) fn plain_cost(&self, value: Value) -> u32 {
        match self[value].op {
            _ if self[value].flags.contains(Flags::ADDRESS) => 0,
            Op::Phi | Op::Cast(Cast::Truncate) => 0,
            Op::Cast(_) => (!matches!(self[self.operand(value, 0)].op, Op::Compare(_))).into(),
            // A splat is an insertion and a shuffle. Other vectors take an insertion for each lane after the
            // constants at their start.
            Op::Build if self.is_splat(value) => 2,
            Op::Build => self.operands(value).skip_while(|&lane| self.is_constant(lane)).count() as u32,
            _ => 1,
        }
    }

    fn keeps_branch(&self, block: Block) -> bool {
        self[self.terminator(block)].flags.contains(Flags::KEEP_BRANCH)
    }

    fn hoist_body(&mut self, arm: Block, head: Block) {
        for value in self.body(arm).collect::<Values>() {
            self.move_to(value, self.before_terminator(head));
        }
    }
}

/// The block that branches to the two predecessors of `join`, and the predecessors for true and for false.
fn find_if(function: &Function, join: Block) -> Option<(Block, [Block; 2])> {
    let [first, second] = function[join].predecessors[..] else { return None };
    let head_of =
        |arm: Block| if function.jump_target(arm).is_some() { function.single_predecessor(arm) } else { Some(arm) };
    let head = head_of(first).filter(|&head| first != second && head != join && Some(head) == head_of(second))?;
    let (_, targets) = function.as_branch(head)?;
    Some((head, targets.map(|target| if target == join { head } else { target })))
}

/// Turns a diamond or triangle with few phis and cheap arms into selects.
pub(super) fn phis_to_selects(function: &mut Function, join: Block) {
    let mut phis: Values = function.phis(join).take(MAX_PHIS + 1).collect();
    let Some((head, arms)) = (1..=MAX_PHIS).contains(&phis.len()).then(|| find_if(function, join)).flatten() else {
        return;
    };
    let condition = function.operand(function.terminator(head), 0);
    if function.bits(condition).is_some() || function[condition].block == join {
        return;
    }
    function.remove_trivial_phis(&phis, None);
    phis.retain(|phi| function.is_placed(*phi));
    let Some(&first) = phis.first() else { return };
    // LLVM leaves such Booleans for a later conversion to a switch.
    let is_logic = |value: Value| matches!(function[value].op, Op::Binary(_));
    let is_chain =
        function[first].ty.scalar == Scalar::Bool && (is_logic(condition) || function.operands(first).any(is_logic));
    let mut side_arms = arms.iter().copied().filter(|&arm| arm != head);
    if is_chain || function.keeps_branch(head) || !side_arms.clone().all(|arm| is_cheap(function, arm)) {
        return;
    }
    side_arms.clone().for_each(|arm| function.hoist_body(arm, head));
    for phi in phis {
        let operands = [condition, function.incoming(phi, arms[0]), function.incoming(phi, arms[1])];
        let select =
            function.insert(function.before_terminator(head), Op::Select, function[phi].ty, &operands, Flags::empty());
        function.replace(phi, select);
    }
    function.keep_only_edge(head, 0);
    function.redirect(head, 0, join, &[]);
    side_arms.by_ref().for_each(|arm| function.delete_block(arm));
}

fn is_cheap(function: &Function, arm: Block) -> bool {
    let instructions = function.contents(arm).filter(|&value| value != function.terminator(arm));
    let mut costs = instructions.map(|value| function.speculation_cost(value).filter(|_| function[value].uses > 0));
    costs.try_fold(0, |sum, cost| Some(sum + cost?).filter(|&sum| sum <= MAX_ARM_COST)).is_some()
}

/// Runs a triangle's arm of at most one instruction unconditionally, however many phis and edges the join has.
pub(super) fn speculate(function: &mut Function, head: Block) -> bool {
    let Some((condition, targets)) = function.as_branch(head) else { return false };
    let is_arm = |slot: usize| {
        function.single_predecessor(targets[slot]).is_some()
            && function.jump_target(targets[slot]) == Some(targets[1 - slot])
    };
    let Some(slot) = (0..2).find(|&slot| is_arm(slot)) else { return false };
    let (arm, join) = (targets[slot], targets[1 - slot]);
    let is_float_test = matches!(function[condition].op, Op::Compare(predicate) if predicate.domain == Domain::Float);
    if is_float_test || function.keeps_branch(head) || !is_single_cheap_instruction(function, arm, head) {
        return false;
    }
    let (direct, through) = (function.edge_values(head, join), function.edge_values(arm, join));
    if direct == through {
        return false;
    }
    function.hoist_body(arm, head);
    for (index, phi) in
        function.phi_list(join).into_iter().enumerate().filter(|&(index, _)| direct[index] != through[index])
    {
        let mut operands = [condition, through[index], direct[index]];
        operands.swap(1, 1 + slot);
        let select =
            function.insert(function.before_terminator(head), Op::Select, function[phi].ty, &operands, Flags::empty());
        for source in [head, arm] {
            function.set_operand(phi, function.edge_index(source, join), select);
        }
    }
    true
}

fn is_single_cheap_instruction(function: &Function, arm: Block, head: Block) -> bool {
    let body: Values = function.contents(arm).take(3).collect();
    match body[..] {
        [_] => true,
        [value, _] => {
            // An operand that nothing else uses could have sunk into the arm, so it counts as a second instruction.
            let could_sink = |operand: Value| {
                let uses = function.operands(value).filter(|&other| other == operand).count();
                function[operand].block == head
                    && !function[operand].effect.is_kept()
                    && function[operand].uses as usize == uses
            };
            function.speculation_cost(value).is_some_and(|cost| cost <= 1) && !function.operands(value).any(could_sink)
        }
        _ => false,
    }
}

/// Moves the same last operation of a join's two predecessors behind the join, with a phi for one differing operand.
pub(super) fn sink_common_code(function: &mut Function, arm: Block) -> bool {
    let join = function[arm].successors[0];
    let [first, second] = function[join].predecessors[..] else { return false };
    if [first, second].iter().any(|&block| function.jump_target(block).is_none()) {
        return false;
    }
    let revision = function.revision;
    while let [Some(left), Some(right)] =
        [first, second].map(|block| function.preceding(function.terminator(block)).next())
    {
        let Some(phi) = function.sole_user(left).filter(|&phi| function[phi].block == join && function.is_phi(phi))
        else {
            break;
        };
        let Some(differing) =
            differing_operand(function, left, right).filter(|_| function.sole_user(right) == Some(phi))
        else {
            break;
        };
        let mut operands = function.operand_list(left);
        for index in differing {
            let incoming = [operands[index], function.operand(right, index)];
            let existing = function.phis(join).find(|&phi| function.operands(phi).eq(incoming));
            operands[index] =
                existing.unwrap_or_else(|| function.insert_phi(join, function[incoming[0]].ty, &incoming));
        }
        let position: Position = function.after_phis(join);
        let sunk = function.insert_like(position, left, &operands);
        function.replace(phi, sunk);
        function.erase(left);
        function.erase(right);
    }
    function.revision != revision
}

/// The one operand, if any, in which two pure instructions of the same kind differ. It must not be a constant.
fn differing_operand(function: &Function, left: Value, right: Value) -> Option<SmallVec<[usize; 2]>> {
    let (model, other) = (function[left], function[right]);
    let is_movable = model.effect == crate::ir::Effect::Pure && !matches!(model.op, Op::Phi | Op::Handle(_));
    let is_expanded = (model.flags | other.flags).contains(Flags::EXPANDED);
    if !is_movable
        || is_expanded
        || (model.op, model.ty) != (other.op, other.ty)
        || function.operand_count(left) != function.operand_count(right)
    {
        return None;
    }
    let pairs = function.operands(left).zip(function.operands(right)).enumerate();
    let differing: SmallVec<[usize; 2]> =
        pairs.filter(|(_, (left, right))| left != right).map(|(index, _)| index).collect();
    let can_merge = |&index: &usize| {
        let [left, right] = [left, right].map(|value| function.operand(value, index));
        let is_plain = |value: Value| !function.is_constant(value) && !function.has_several_results(value);
        is_plain(left) && is_plain(right) && function[left].ty == function[right].ty
    };
    (differing.len() <= 1 && differing.iter().all(can_merge)).then_some(differing)
}
