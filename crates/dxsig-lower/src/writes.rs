//! Which variables a function assigns to. The others can be plain values, or other names for their initializers.

use dxsig_flow::ir::Dxil;
use dxsig_sema::{
    Constant, Conversion, Direction, ExprId, ExprKind, FunctionId, GlobalId, LocalId, Module, StmtId, StmtKind, Type,
};
use smallvec::SmallVec;

use crate::Settings;
use crate::intrinsics::{wave_operation, written_arguments};
use crate::lowerer::with_stack;

#[derive(Clone, Copy, Default)]
struct LocalUse {
    needs_memory: bool,
    /// How many of its mentions are not just the target of a store.
    reads: i32,
}

struct Summary {
    locals: Vec<LocalUse>,
    /// The value of each `return` statement.
    returns: SmallVec<[Option<ExprId>; 2]>,
    is_wave_sensitive: bool,
}

pub(crate) struct Writes<'a> {
    module: &'a Module,
    summaries: Vec<Option<Summary>>,
    settings: &'a Settings,
    /// The globals that the summarized functions assign to.
    globals: Vec<GlobalId>,
}

impl<'a> Writes<'a> {
    pub fn new(module: &'a Module, settings: &'a Settings) -> Self {
        Self { module, summaries: module.functions.iter().map(|_| None).collect(), settings, globals: Vec::new() }
    }

    /// Whether an indexed vector needs memory. Elsewhere DXC's optimizer hides that it has some.
    fn keeps_indexed_vectors(&self) -> bool {
        self.settings.optimization_level == 0 || self.settings.keeps_vectors()
    }

    /// Whether a local is assigned after its declaration, is an indexed vector, or can be reached without
    /// passing its declaration.
    pub fn needs_memory(&mut self, function: FunctionId, local: LocalId) -> bool {
        self.summary(function).locals[local.index()].needs_memory
    }

    /// Whether any part of a local is loaded. clang loads a vector before it assigns to a swizzle of it.
    pub fn is_read(&mut self, function: FunctionId, local: LocalId) -> bool {
        self.summary(function).locals[local.index()].reads > 0
    }

    /// Whether a function itself, and not one that it calls, has an operation that sees which lanes are active.
    pub fn is_wave_sensitive(&mut self, function: FunctionId) -> bool {
        self.summary(function).is_wave_sensitive
    }

    /// How many `return` statements a function has.
    pub fn return_count(&mut self, function: FunctionId) -> usize {
        self.summary(function).returns.len()
    }

    /// The struct variable that every `return` names, which clang builds in the place of the result, and whether
    /// anything else reads it.
    pub fn named_result(&mut self, id: FunctionId) -> Option<(LocalId, bool)> {
        let (module, summary) = (self.module, self.summary(id));
        let local_of = |value: &Option<ExprId>| match module[(*value)?].kind {
            ExprKind::Local(local) => Some(local),
            _ => None,
        };
        let (function, local) = (&module[id], local_of(summary.returns.first()?)?);
        let is_named = summary.returns.iter().all(|value| local_of(value) == Some(local))
            && local.index() >= function.parameters.len()
            && matches!(module.ty(function.result.ty.id), Type::Struct(_))
            && !(function.result.precise || function[local].precise);
        is_named.then_some((local, summary.locals[local.index()].reads as usize > summary.returns.len()))
    }

    /// Whether a local is `precise`. On a parameter that means nothing, and on a function it marks only the variables
    /// that it returns, unless those are vectors or matrices.
    pub fn is_precise(&mut self, id: FunctionId, local: LocalId) -> bool {
        let (module, function) = (self.module, &self.module[id]);
        let names_local = |&value: &ExprId| matches!(module[value].kind, ExprKind::Local(named) if named == local);
        let is_marked = function[local].precise
            || function.result.precise
                && !matches!(module.ty(function.result.ty.id), Type::Vector(..) | Type::Matrix(..))
                && self.summary(id).returns.iter().flatten().any(names_local);
        is_marked && local.index() >= function.parameters.len()
    }

    /// The globals that any function assigns to, with repetitions.
    pub fn assigned_globals(&mut self) -> Vec<GlobalId> {
        for id in (0..self.summaries.len()).map(FunctionId::new).filter(|&id| self.module[id].is_defined) {
            self.summary(id);
        }
        self.globals.clone()
    }

    #[inline]
    fn summary(&mut self, id: FunctionId) -> &Summary {
        if self.summaries[id.index()].is_none() {
            self.summaries[id.index()] = Some(self.summarize(id));
        }
        self.summaries[id.index()].as_ref().expect("the summary was just made")
    }

    fn summarize(&mut self, id: FunctionId) -> Summary {
        let function = &self.module[id];
        let summary = Summary {
            locals: vec![LocalUse::default(); function.locals.len()],
            returns: SmallVec::new(),
            is_wave_sensitive: false,
        };
        let mut scan = Scan { writes: self, function: id, summary, is_live: true };
        scan.statement(function.body);
        scan.summary
    }
}

struct Scan<'w, 'a> {
    writes: &'w mut Writes<'a>,
    function: FunctionId,
    summary: Summary,
    /// clang makes no code for an arm that a constant rules out, so what is read there does not count.
    is_live: bool,
}

impl Scan<'_, '_> {
    fn statement(&mut self, statement: StmtId) {
        let module = self.writes.module;
        with_stack(|| match module[statement].kind {
            StmtKind::Block(list) => module[list].iter().for_each(|&statement| self.statement(statement)),
            StmtKind::Expr(expression) => self.expressions([expression]),
            StmtKind::Declare(_, initializer) => self.expressions(initializer),
            StmtKind::DeclareStatic(global) => self.expressions(module[global].initializer),
            StmtKind::If { condition, then, otherwise, .. } => {
                self.expressions([condition]);
                self.arms(
                    condition,
                    |this| this.statement(then),
                    |this| otherwise.into_iter().for_each(|arm| this.statement(arm)),
                );
            }
            StmtKind::Loop { condition, step, body, .. } => {
                self.expressions(condition.into_iter().chain(step));
                self.statement(body);
            }
            StmtKind::Switch { selector, body, .. } => {
                self.expressions([selector]);
                for &statement in &module[body] {
                    self.declared_in_switch(statement);
                    self.statement(statement);
                }
            }
            StmtKind::Return(value) => {
                self.summary.returns.push(value);
                self.expressions(value);
            }
            StmtKind::Case(_) | StmtKind::Default | StmtKind::Break | StmtKind::Continue | StmtKind::Discard => {}
        })
    }

    /// The checker has made a literal of a condition that is a constant.
    fn arms(&mut self, condition: ExprId, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let (was_live, test) = (self.is_live, self.writes.module[condition].kind);
        self.is_live = was_live && !matches!(test, ExprKind::Literal(Constant::Bool(false)));
        then(self);
        self.is_live = was_live && !matches!(test, ExprKind::Literal(Constant::Bool(true)));
        otherwise(self);
        self.is_live = was_live;
    }

    fn expressions(&mut self, expressions: impl IntoIterator<Item = ExprId>) {
        expressions.into_iter().for_each(|expression| self.expression(expression));
    }

    fn declared_in_switch(&mut self, statement: StmtId) {
        if let StmtKind::Declare(local, _) = self.writes.module[statement].kind {
            self.summary.locals[local.index()].needs_memory = true;
        }
    }

    #[inline]
    fn expression(&mut self, expression: ExprId) {
        match self.writes.module[expression].kind {
            ExprKind::Local(local) => self.summary.locals[local.index()].reads += i32::from(self.is_live),
            ExprKind::Literal(_) => {}
            _ => with_stack(|| self.operation(expression)),
        }
    }

    fn operation(&mut self, expression: ExprId) {
        let module = self.writes.module;
        match module[expression].kind {
            ExprKind::Index(base, index) if self.writes.keeps_indexed_vectors() => self.indexed(base, index),
            ExprKind::Conditional(condition, then, otherwise) | ExprKind::Select(condition, then, otherwise) => {
                self.expression(condition);
                return self.arms(condition, |this| this.expression(then), |this| this.expression(otherwise));
            }
            ExprKind::Assign(place, _) => self.assigned(place, false),
            ExprKind::CompoundAssign { place, .. } => self.assigned(place, true),
            ExprKind::Intrinsic(intrinsic, arguments) => {
                self.summary.is_wave_sensitive |=
                    self.is_live && wave_operation(intrinsic).is_some_and(Dxil::is_wave_sensitive);
                written_arguments(module, intrinsic, &module[arguments])
                    .for_each(|argument| self.assigned(argument, true));
            }
            ExprKind::Call(callee, arguments) => {
                for (number, (parameter, &argument)) in
                    module[callee].parameters.iter().zip(&module[arguments]).enumerate()
                {
                    let is_written = match parameter.direction {
                        Direction::In => false,
                        Direction::Out | Direction::InOut => true,
                        Direction::Reference => self.writes.needs_memory(callee, LocalId::new(number)),
                    };
                    is_written.then(|| self.assigned(argument, parameter.direction != Direction::Out));
                }
            }
            _ => {}
        }
        for_each_operand(module, expression, |operand| self.expression(operand));
    }

    /// An index can keep a vector in memory for all its uses. Without optimization, that goes for the field of an
    /// input too.
    fn indexed(&mut self, vector: ExprId, index: ExprId) {
        let module = self.writes.module;
        let mut root = vector;
        while let ExprKind::Field(base, _) | ExprKind::Convert(Conversion::ToBase, base) = module[root].kind {
            root = base;
        }
        if let (ExprKind::Local(local), Type::Vector(..)) = (module[root].kind, module.ty(module[vector].ty)) {
            let is_input = self.function == module.entry && local.index() < module[module.entry].parameters.len();
            let is_variable = !matches!(module[index].kind, ExprKind::Literal(_));
            self.summary.locals[local.index()].needs_memory |=
                root == vector || is_input && is_variable && self.writes.settings.optimization_level == 0;
        }
    }

    fn assigned(&mut self, mut place: ExprId, mut is_read: bool) {
        let module = self.writes.module;
        loop {
            place = match module[place].kind {
                ExprKind::Local(local) => {
                    self.summary.locals[local.index()].needs_memory = true;
                    return self.summary.locals[local.index()].reads -= i32::from(self.is_live && !is_read);
                }
                ExprKind::Global(global) => return self.writes.globals.push(global),
                ExprKind::Swizzle(base, _) => {
                    is_read |= !matches!(module.ty(module[base].ty), Type::Matrix(..));
                    base
                }
                ExprKind::Field(base, _)
                | ExprKind::Index(base, _)
                | ExprKind::Assign(base, _)
                | ExprKind::CompoundAssign { place: base, .. }
                | ExprKind::Comma(_, base) => base,
                ExprKind::Convert(
                    Conversion::Truncate | Conversion::Reshape | Conversion::ToBase | Conversion::Flat,
                    base,
                ) => base,
                _ => return,
            }
        }
    }
}

/// Calls `visit` for each direct operand of an expression.
#[inline(always)]
pub(crate) fn for_each_operand(module: &Module, expression: ExprId, mut visit: impl FnMut(ExprId)) {
    use ExprKind::*;
    match module[expression].kind {
        Literal(_) | String | Local(_) | Global(_) => {}
        Field(a, _) | BufferContents(a) | HeapElement(a) | Swizzle(a, _) | Convert(_, a) | Unary(_, a) => visit(a),
        Index(a, b)
        | Binary(_, a, b)
        | ShortCircuit(_, a, b)
        | Assign(a, b)
        | Comma(a, b)
        | CompoundAssign { place: a, value: b, .. } => {
            [a, b].into_iter().for_each(visit);
        }
        Subscript { resource, index, level } => [resource, index].into_iter().chain(level).for_each(visit),
        Conditional(a, b, c) | Select(a, b, c) => [a, b, c].into_iter().for_each(visit),
        Construct(list) | Call(_, list) | Intrinsic(_, list) => module[list].iter().copied().for_each(visit),
    }
}
