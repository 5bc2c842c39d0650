//! Branches within expressions, and the helpers that end blocks.

use dxsig_flow::ir::{Block, Flags, Op, Type, Value, Values};
use dxsig_sema::{ExprId, ExprKind, LogicalOp, TypeId, UnaryOp};
use smallvec::SmallVec;

use crate::Result;
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    pub fn is_reachable(&self) -> bool {
        self.block == Block::ENTRY || !self.function.predecessors(self.block).is_empty()
    }

    /// Ends the current block, unless nothing reaches it.
    pub fn terminate(&mut self, op: Op, operands: &[Value], successors: &[Block], flags: Flags) {
        if self.is_reachable() {
            self.function.terminate(self.block, op, operands, successors, flags);
        }
    }

    /// Falls through into `block`.
    pub fn continue_in(&mut self, block: Block) {
        self.terminate(Op::Jump, &[], &[block], Flags::empty());
        self.block = block;
    }

    /// Jumps away. What follows is unreachable.
    pub fn jump(&mut self, target: Block) {
        self.continue_in(target);
        self.block = self.function.add_block();
    }

    /// A branch on a constant is a jump, so the code that it skips is never lowered.
    pub fn branch(&mut self, condition: Value, targets: [Block; 2], flags: Flags) {
        match self.function.bits(condition) {
            Some(truth) => self.terminate(Op::Jump, &[], &[targets[usize::from(truth == 0)]], flags),
            None => self.terminate(Op::Branch, &[condition], &targets, flags),
        }
    }

    /// `operands` are the selector and the cases, and `targets` the default and a block for each case.
    pub fn switch_on(&mut self, operands: &[Value], targets: &[Block]) {
        if self.function.bits(operands[0]).is_none() {
            return self.terminate(Op::Switch, operands, targets, Flags::empty());
        }
        let taken = operands[1..].iter().position(|&case| case == operands[0]).map_or(0, |case| case + 1);
        self.terminate(Op::Jump, &[], &targets[taken..=taken], Flags::empty());
    }

    /// Branches on a condition without computing its value where `&&`, `||`, `!` and `?:` allow that, as clang does.
    /// Only the last branch gets the flags.
    pub fn branch_on(&mut self, condition: ExprId, [if_true, if_false]: [Block; 2], flags: Flags) -> Result<()> {
        match self.module[condition].kind {
            _ if !self.is_reachable() => Ok(()),
            ExprKind::Unary(UnaryOp::Not, operand) => {
                self.nested(|this| this.branch_on(operand, [if_false, if_true], flags))
            }
            ExprKind::ShortCircuit(op, left, right) if self.known_truth(right)? == Some(op == LogicalOp::And) => {
                self.nested(|this| this.branch_on(left, [if_true, if_false], flags))
            }
            ExprKind::Conditional(test, first, second) | ExprKind::Select(test, first, second) => {
                let blocks = [(); 2].map(|()| self.function.add_block());
                self.nested(|this| this.branch_on(test, blocks, Flags::empty()))?;
                for (block, arm, flags) in [(blocks[0], first, Flags::empty()), (blocks[1], second, flags)] {
                    self.block = block;
                    self.nested(|this| this.branch_on(arm, [if_true, if_false], flags))?;
                }
                Ok(())
            }
            ExprKind::ShortCircuit(op, left, right) => {
                let undecided = self.function.add_block();
                let targets = if op == LogicalOp::And { [undecided, if_false] } else { [if_true, undecided] };
                self.nested(|this| this.branch_on(left, targets, Flags::empty()))?;
                self.block = undecided;
                self.nested(|this| this.branch_on(right, [if_true, if_false], flags))
            }
            _ => {
                let value = self.value(condition)?;
                self.branch(value, [if_true, if_false], flags);
                Ok(())
            }
        }
    }

    /// The value of a scalar condition, if clang itself can evaluate it.
    fn known_truth(&mut self, condition: ExprId) -> Result<Option<bool>> {
        if self.module[condition].ty != TypeId::BOOL || !self.is_constant_expression(condition) {
            return Ok(None);
        }
        let value = self.value(condition)?;
        Ok(self.function.bits(value).map(|truth| truth != 0))
    }

    /// `?:` before HLSL 2021, which evaluates both arms unless the condition is a constant.
    pub fn eager_conditional(&mut self, condition: ExprId, [if_true, if_false]: [ExprId; 2]) -> Result<Value> {
        if let Some(truth) = self.known_truth(condition)? {
            return self.value(if truth { if_true } else { if_false });
        }
        let (condition, if_true, if_false) = (self.value(condition)?, self.value(if_true)?, self.value(if_false)?);
        Ok(self.select(condition, if_true, if_false))
    }

    pub fn short_circuit(&mut self, op: LogicalOp, left: ExprId, right: ExprId) -> Result<Value> {
        let [undecided, end] = [(); 2].map(|()| self.function.add_block());
        self.branch_on(left, if op == LogicalOp::And { [undecided, end] } else { [end, undecided] }, Flags::empty())?;
        let decided = self.function.constant(Type::BOOL, (op == LogicalOp::Or).into());
        let mut incoming: Values = smallvec::smallvec![decided; self.function.predecessors(end).len()];
        self.block = undecided;
        if self.is_reachable() {
            let value = self.value(right)?;
            incoming.extend(self.is_reachable().then_some(value));
        }
        self.continue_in(end);
        Ok(self.merge(&incoming, Type::BOOL))
    }

    /// Lowers each reachable arm of `condition ? a : b`, and returns the results of those that reach the end.
    pub fn choose<T>(
        &mut self,
        condition: ExprId,
        arms: [ExprId; 2],
        mut lower: impl FnMut(&mut Self, ExprId) -> Result<T>,
    ) -> Result<SmallVec<[T; 2]>> {
        let [if_true, if_false, end] = [(); 3].map(|()| self.function.add_block());
        self.branch_on(condition, [if_true, if_false], Flags::empty())?;
        let mut results = SmallVec::new();
        for (block, arm) in [if_true, if_false].into_iter().zip(arms) {
            self.block = block;
            if self.is_reachable() {
                let result = lower(self, arm)?;
                results.extend(self.is_reachable().then_some(result));
            }
            self.continue_in(end);
        }
        Ok(results)
    }

    pub fn conditional(&mut self, condition: ExprId, arms: [ExprId; 2]) -> Result<Value> {
        let ty = self.module[arms[0]].ty;
        // clang selects between constants without a branch.
        if ty != TypeId::VOID && arms.iter().all(|&arm| self.is_constant_expression(arm)) {
            return self.eager_conditional(condition, arms);
        }
        let incoming = self.choose(condition, arms, Self::value)?;
        Ok(self.merge(&incoming, self.layouts.ir_type(ty)))
    }

    /// The value at the start of the current block, given one for each predecessor.
    fn merge(&mut self, incoming: &[Value], ty: Type) -> Value {
        match *incoming {
            [] => self.function.undefined(ty),
            [first, ..] if incoming.iter().all(|&value| value == first) => first,
            _ => self.function.insert_phi(self.block, ty, incoming),
        }
    }
}
