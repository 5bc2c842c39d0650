//! Statements, with the blocks that clang makes for them.

use dxsig_container::Stage;
use dxsig_flow::ir::{self, Block, Dxil, Flags, Op, Type, Unroll, Values};
use dxsig_sema::{BranchHint, ExprId, LoopHint, LoopKind, Stmt, StmtId, StmtKind};
use dxsig_syntax::Span;

use crate::Result;
use crate::lowerer::{Jumps, Lowerer, error};

/// The most `case` labels in one switch.
const MAX_CASES: usize = 16_384;

impl Lowerer<'_> {
    pub fn statement(&mut self, id: StmtId) -> Result<()> {
        if !self.is_reachable() {
            return Ok(());
        }
        let Stmt { kind, span } = self.module[id];
        self.step(span)?;
        self.nested(|this| this.lower_statement(kind, span))
    }

    fn lower_statement(&mut self, kind: StmtKind, span: Span) -> Result<()> {
        match kind {
            StmtKind::Block(list) => self.scope(&self.module[list])?,
            StmtKind::Expr(expression) => self.discard_value(expression)?,
            StmtKind::Declare(local, initializer) => self.declare(local, initializer)?,
            StmtKind::DeclareStatic(global) => self.declare_static(global)?,
            StmtKind::If { condition, then, otherwise, hint } => self.if_statement(condition, then, otherwise, hint)?,
            StmtKind::Loop { kind, condition, step, body, hint } => {
                let header = self.loop_header(hint, span)?;
                self.loop_statement(header, kind, condition, step, body)?;
            }
            StmtKind::Switch { selector, body, .. } => self.switch(selector, &self.module[body], span)?,
            StmtKind::Break => self.break_statement(span)?,
            StmtKind::Continue => {
                let target = self.jumps.iter().rev().find_map(|jumps| jumps.on_continue);
                self.jump(target.ok_or_else(|| error("`continue` is not in a loop", span))?);
            }
            StmtKind::Return(value) => self.return_statement(value)?,
            StmtKind::Discard => {
                let always = self.function.constant(Type::BOOL, 1);
                self.call(Dxil::Discard, Type::VOID, &[always]);
            }
            StmtKind::Case(_) | StmtKind::Default => return Err(error("a label must be directly in its switch", span)),
        }
        Ok(())
    }

    pub fn scope(&mut self, statements: &[StmtId]) -> Result<()> {
        statements.iter().try_for_each(|&statement| self.statement(statement))?;
        let declares = |&statement: &StmtId| matches!(self.module[statement].kind, StmtKind::Declare(..));
        if self.settings.lifetime_markers && statements.iter().any(declares) {
            // The lifetimes of the variables end here.
            self.occupy_block();
        }
        Ok(())
    }

    fn if_statement(
        &mut self,
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
        hint: BranchHint,
    ) -> Result<()> {
        let [if_true, end] = [(); 2].map(|()| self.function.add_block());
        let if_false = if otherwise.is_some() { self.function.add_block() } else { end };
        let keeps_branch = hint == BranchHint::Branch || hint == BranchHint::None && self.settings.prefers_branches;
        self.branch_on(condition, [if_true, if_false], if keeps_branch { Flags::KEEP_BRANCH } else { Flags::empty() })?;
        for (block, arm) in [(if_true, Some(then)), (if_false, otherwise)] {
            if let Some(arm) = arm {
                self.block = block;
                self.statement(arm)?;
                self.continue_in(end);
            }
        }
        Ok(())
    }

    /// Where there are waves, DXC makes a loop's `break` a branch that might continue, so that the code before it
    /// stays in the loop. Unless the function has a wave operation, the optimizer undoes that at once.
    fn break_statement(&mut self, span: Span) -> Result<()> {
        let &Jumps { on_break, on_continue } =
            self.jumps.last().ok_or_else(|| error("`break` is not in a loop or switch", span))?;
        let has_waves = matches!(self.settings.stage, Stage::Pixel | Stage::Compute);
        match on_continue.filter(|_| has_waves) {
            Some(next) if self.writes.is_wave_sensitive(self.frame().function) => {
                let hidden = self.call(Dxil::Break, Type::BOOL, &[]);
                self.function[hidden].flags.insert(Flags::UNCONDITIONAL);
                self.branch(hidden, [on_break, next], Flags::empty());
            }
            Some(next) if self.settings.optimization_level == 0 => {
                let always = self.function.constant(Type::BOOL, 1);
                self.terminate(Op::Branch, &[always], &[on_break, next], Flags::empty());
            }
            _ => self.continue_in(on_break),
        }
        self.block = self.function.add_block();
        Ok(())
    }

    fn loop_header(&mut self, hint: LoopHint, span: Span) -> Result<Block> {
        let unroll = match hint {
            LoopHint::None => Unroll::Automatic,
            LoopHint::Loop => Unroll::Never,
            LoopHint::Unroll(count) => Unroll::Always(count.filter(|&count| count > 0)),
        };
        let header = self.function.add_block();
        self.function[header].loop_hint = Some(ir::LoopHint { unroll, site: self.loops.len() as u32 });
        self.loops.push(span);
        self.has_marked_loop |= matches!(unroll, Unroll::Always(_));
        self.continue_in(header);
        Ok(header)
    }

    fn loop_statement(
        &mut self,
        header: Block,
        kind: LoopKind,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
    ) -> Result<()> {
        let tests_last = kind == LoopKind::Do;
        let end = self.function.add_block();
        let next = if tests_last || step.is_some() { self.function.add_block() } else { header };
        if !tests_last {
            let start = self.function.add_block();
            self.loop_test(condition, [start, end])?;
            self.block = start;
        }
        self.jumps.push(Jumps { on_break: end, on_continue: Some(next) });
        self.statement(body)?;
        self.jumps.pop();
        self.continue_in(next);
        if next != header && self.is_reachable() {
            step.map(|step| self.discard_value(step)).transpose()?;
            self.loop_test(condition.filter(|_| tests_last), [header, end])?;
        }
        self.block = end;
        Ok(())
    }

    /// Unlike that of an `if`, a loop's condition is computed as a value first.
    fn loop_test(&mut self, condition: Option<ExprId>, targets: [Block; 2]) -> Result<()> {
        let condition = match condition {
            Some(condition) => self.value(condition)?,
            None => self.function.constant(Type::BOOL, 1),
        };
        self.branch(condition, targets, Flags::empty());
        Ok(())
    }

    fn switch(&mut self, selector: ExprId, body: &[StmtId], span: Span) -> Result<()> {
        let selector = self.value(selector)?;
        let end = self.function.add_block();
        let (mut operands, mut targets): (Values, _) = (smallvec::smallvec![selector], vec![end]);
        // Labels in a row share a block.
        let mut blocks: Vec<Option<Block>> = Vec::with_capacity(body.len());
        for &statement in body {
            let kind = self.module[statement].kind;
            let is_label = matches!(kind, StmtKind::Case(_) | StmtKind::Default);
            let block = is_label.then(|| blocks.last().copied().flatten().unwrap_or_else(|| self.function.add_block()));
            match (kind, block) {
                (StmtKind::Case(number), Some(block)) => {
                    operands.push(self.function.constant(self.type_of(selector), number as u64));
                    targets.push(block);
                }
                (_, Some(block)) => targets[0] = block,
                _ => {}
            }
            blocks.push(block);
        }
        if targets.len() > MAX_CASES {
            return Err(error(format!("this switch has more than {MAX_CASES} cases"), span));
        }
        self.switch_on(&operands, &targets);
        self.block = self.function.add_block();
        self.jumps.push(Jumps { on_break: end, on_continue: None });
        for (&statement, block) in body.iter().zip(blocks) {
            match block {
                Some(block) if block != self.block => self.continue_in(block),
                Some(_) => {}
                None => self.statement(statement)?,
            }
        }
        self.jumps.pop();
        self.continue_in(end);
        Ok(())
    }
}
