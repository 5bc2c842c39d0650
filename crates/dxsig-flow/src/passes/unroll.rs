//! Complete unrolling, of `[unroll]` loops and of small loops with a constant trip count.

use rustc_hash::FxHashMap;

use super::size::{Code, size};
use super::trip_count::{may_be_counted, trip_count};
use super::{MAX_BLOCKS, MAX_EXITS, MAX_INSTRUCTIONS, OptimizeError, Policy, exits, simplify};
use crate::graph::{Loop, Loops};
use crate::ir::{Block, Function, LoopHint, Position, Unroll, Value, Values};

/// The largest size that a loop without an attribute may have when unrolled.
const MAX_UNROLLED_SIZE: u32 = 150;
/// How many iterations DXC tries when it cannot compute the trip count of an `[unroll]` loop.
const MAX_TRIES: u32 = 1024;

/// The first round of unrolling, which honours `[unroll]`.
pub(super) fn marked_loops(function: &mut Function, policy: &Policy) -> Result<(), OptimizeError> {
    Unroller::new(policy, true).run(function)
}

/// The later rounds, when loops have shrunk.
pub(super) fn small_loops(function: &mut Function, policy: &Policy) -> Result<(), OptimizeError> {
    if policy.level < 3 {
        return Ok(());
    }
    let loops = Loops::find(function);
    // Canonical form is made only if some loop may count from a constant to a constant.
    let may_count = |looped: &Loop| looped.unroll(function) == Unroll::Automatic && may_be_counted(function, looped);
    if !loops.all.iter().any(may_count) {
        return Ok(());
    }
    Unroller::new(policy, false).run(function)
}

/// How far a loop is unrolled.
#[derive(Clone, Copy)]
enum Plan {
    /// Until the exit test folds, which must happen within this many iterations.
    Until(u32),
    /// The loop ends after this many iterations whatever its test says.
    Cut(u32),
}

struct Unroller<'a> {
    policy: &'a Policy,
    honours_attribute: bool,
    /// The decision for each loop header, once it is final. `None` leaves the loop alone.
    decided: FxHashMap<Block, Option<Plan>>,
    /// The copy of each instruction in the current iteration.
    copies: Vec<Value>,
    /// How many more iterations may be simulated to count the trips of `[unroll]` loops.
    budget: u32,
}

impl<'a> Unroller<'a> {
    fn new(policy: &'a Policy, honours_attribute: bool) -> Self {
        Self {
            policy,
            honours_attribute,
            decided: FxHashMap::default(),
            copies: Vec::new(),
            budget: MAX_INSTRUCTIONS as u32,
        }
    }

    /// Works in rounds from the inside out, since unrolling an inner loop changes the blocks of those around it.
    fn run(&mut self, function: &mut Function) -> Result<(), OptimizeError> {
        let mut may_guess = false;
        while !Loops::find(function).all.is_empty() {
            if self.honours_attribute {
                simplify::before_unrolling(function, self.policy.folds());
            }
            let loops = Loops::canonical(function);
            if self.round(function, &loops, may_guess)? {
                may_guess = false;
            } else if may_guess || !loops.all.iter().any(|looped| self.is_marked(function, looped)) {
                break;
            } else {
                may_guess = true;
            }
        }
        Ok(())
    }

    fn is_marked(&self, function: &Function, looped: &Loop) -> bool {
        self.honours_attribute
            && matches!(looped.unroll(function), Unroll::Always(_))
            && !self.decided.contains_key(&looped.header)
    }

    fn round(&mut self, function: &mut Function, loops: &Loops, may_guess: bool) -> Result<bool, OptimizeError> {
        let mut tree = None;
        let mut is_stale = vec![false; loops.all.len()];
        let mut changed = false;
        for (index, looped) in loops.all.iter().enumerate().rev() {
            // The bound of an inner loop often becomes constant when the loop around it is unrolled.
            let may_guess =
                may_guess && !loops.enclosing(index).any(|outer| self.is_marked(function, &loops.all[outer]));
            let Some(plan) = (!is_stale[index]).then(|| self.plan(function, looped, may_guess)).flatten() else {
                continue;
            };
            let tree = tree.get_or_insert_with(|| function.dominators());
            function.close_loop(looped, tree);
            self.decided.insert(looped.header, Some(plan));
            if exits::structure_one(function, looped, tree) {
                return Ok(true);
            }
            if !self.unroll(function, looped, plan)? {
                self.decided.insert(looped.header, None);
                return Ok(true);
            }
            loops.enclosing(index).for_each(|outer| is_stale[outer] = true);
            changed = true;
        }
        Ok(changed)
    }

    fn plan(&mut self, function: &Function, looped: &Loop, may_guess: bool) -> Option<Plan> {
        if let Some(&plan) = self.decided.get(&looped.header) {
            return plan;
        }
        // DXC passes over the attribute of a loop that does not test at its end.
        let is_honoured = || self.honours_attribute && looped.is_exiting(function, looped.latch(function));
        match looped.unroll(function) {
            Unroll::Always(Some(count)) if is_honoured() => Some(Plan::Cut(count)),
            Unroll::Always(None) if is_honoured() => {
                let count = trip_count(function, looped, &mut self.budget);
                count.or(may_guess.then_some(MAX_TRIES)).map(Plan::Until)
            }
            Unroll::Automatic if self.policy.level >= 3 => {
                let count = trip_count(function, looped, &mut { MAX_UNROLLED_SIZE })?;
                let code = if self.honours_attribute { Code::Generated } else { Code::Combined };
                // The test and the branch are not repeated.
                let repeated = size(function, &looped.blocks, code)?.max(3) - 2;
                (repeated.saturating_mul(count) <= MAX_UNROLLED_SIZE - 2).then_some(Plan::Until(count))
            }
            _ => None,
        }
    }

    /// Says whether the loop is gone. If not, the copies are left unreachable.
    fn unroll(&mut self, function: &mut Function, looped: &Loop, plan: Plan) -> Result<bool, OptimizeError> {
        let site = function[looped.header].loop_hint.map_or(0, |LoopHint { site, .. }| site);
        let (Plan::Until(count) | Plan::Cut(count)) = plan;
        let exit_blocks = looped.exit_blocks(function);
        let preheader = looped.preheader(function);
        self.copies.resize(function.size(), Value::NONE);
        let entry = function.add_block();
        let first = empty_copy(function, looped.header);
        function.jump(entry, first);
        function.push_edge_values(first, &function.edge_values(preheader, looped.header));
        let mut header = Some(first);
        for iteration in 1..=count {
            let Some(start) = header else { break };
            if self.honours_attribute {
                let widest = exit_blocks.iter().map(|&exit| function[exit].predecessors.len()).max();
                if function.size() > MAX_INSTRUCTIONS || function.blocks.len() > MAX_BLOCKS {
                    return Err(OptimizeError::TooLarge { site });
                } else if widest > Some(MAX_EXITS) {
                    return Err(OptimizeError::TooManyExits { site });
                }
            }
            header = self.copy_iteration(function, looped, start, matches!(plan, Plan::Cut(_)) && iteration == count);
        }
        if let Some(unfinished) = header {
            function.jump(unfinished, unfinished);
            function.push_edge_values(unfinished, &function.phi_list(unfinished));
            return if self.policy.tolerates_failed_unroll {
                Ok(false)
            } else {
                Err(OptimizeError::EndlessUnroll { site })
            };
        }
        function.redirect(preheader, 0, entry, &[]);
        looped.blocks.iter().for_each(|&block| function.delete_block(block));
        for exit in exit_blocks {
            function.remove_trivial_phis(&function.phi_list(exit), None);
        }
        Ok(true)
    }

    /// Copies the blocks that one iteration can reach, and returns the header of the next one if there is any.
    fn copy_iteration(
        &mut self,
        function: &mut Function,
        looped: &Loop,
        header: Block,
        is_last: bool,
    ) -> Option<Block> {
        let mut blocks = FxHashMap::default();
        for &original in &looped.blocks {
            let Some(block) = (if original == looped.header { Some(header) } else { blocks.get(&original).copied() })
            else {
                continue;
            };
            if original != looped.header {
                function[block].loop_hint = function[original].loop_hint;
            }
            self.copy_contents(function, looped, original, block);
            let operands = self.copied(function, looped, function.operand_list(function.terminator(original)));
            let back_edge = function[original].successors.iter().position(|&successor| successor == looped.header);
            let forced = back_edge.filter(|_| is_last).map(|slot| 1 - slot);
            let targets = function.copy_terminator(original, block, &operands, forced, |function, target| {
                if looped.contains(target) {
                    *blocks.entry(target).or_insert_with(|| empty_copy(function, target))
                } else {
                    target
                }
            });
            for (slot, target) in targets.into_iter().enumerate() {
                let values = self.copied(function, looped, function.edge_values(original, target));
                function.push_edge_values(function[block].successors[slot], &values);
            }
        }
        blocks.get(&looped.header).copied()
    }

    fn copy_contents(&mut self, function: &mut Function, looped: &Loop, original: Block, block: Block) {
        // The header of an inner loop has yet to get its back edge.
        let position = |block: Block| looped.blocks.iter().position(|&other| other == block);
        let is_complete = original == looped.header
            || function.phis(original).next().is_none()
            || function[original].predecessors.iter().all(|&from| position(from) < position(original));
        for (phi, copy) in function.phi_list(original).into_iter().zip(function.phi_list(block)) {
            self.copies[phi.index()] = copy;
            if let Some(value) =
                is_complete.then(|| function.fold_instruction(copy, self.policy.folds(), None)).flatten()
            {
                function.replace(copy, value);
            }
        }
        let (mut cursor, terminator) = (function.cursor(original), function.terminator(original));
        while let Some(value) = cursor.next(function).filter(|&value| value != terminator) {
            if function.is_phi(value) {
                continue;
            }
            let (instruction, operands) =
                (function[value], self.copied(function, looped, function.operand_list(value)));
            let (position, folds) = (Position::End(block), self.policy.folds());
            self.copies[value.index()] =
                function.build(position, instruction.op, instruction.ty, &operands, instruction.flags, folds);
        }
    }

    fn copied(&self, function: &Function, looped: &Loop, mut values: Values) -> Values {
        for value in &mut values {
            if function.is_placed(*value) && looped.contains(function[*value].block) {
                *value = function.resolve(self.copies[value.index()]);
            }
        }
        values
    }
}

/// A new block with the phis of `original`, which have no operands yet.
fn empty_copy(function: &mut Function, original: Block) -> Block {
    let block = function.add_block();
    for phi in function.phi_list(original) {
        function.insert_like(Position::End(block), phi, &[]);
    }
    block
}
