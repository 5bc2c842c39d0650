//! Statements.

use dxsig_syntax::Span;
use dxsig_syntax::ast::{self, DeclarationKind, Id, List, StatementKind};
use smallvec::SmallVec;

use super::scope::Entity;
use super::{Checker, Result};
use crate::{BranchHint, Constant, ExprId, ExprKind, LoopHint, LoopKind, Scalar, Stmt, StmtId, StmtKind, TypeId};

type Statements = SmallVec<[StmtId; 16]>;

/// The clauses of a loop.
struct Loop {
    kind: LoopKind,
    condition: Option<Id<ast::Statement>>,
    step: Option<Id<ast::Expression>>,
    body: Id<ast::Statement>,
}

impl Checker<'_> {
    /// Checks a statement that stands alone, such as the arm of an `if`.
    pub(super) fn statement(&mut self, id: Id<ast::Statement>) -> Result<StmtId> {
        let span = self.unit[id].span;
        let mut parts = Statements::new();
        self.in_block(span, |this| this.append(id, &mut parts))?;
        Ok(match *parts {
            [only] => only,
            _ => self.block(&parts, span),
        })
    }

    /// Runs `action` in a block that ends with `span`.
    fn in_block<T>(&mut self, span: Span, action: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.block_end, span.end);
        let result = action(self);
        self.block_end = outer;
        result
    }

    pub(super) fn block(&mut self, statements: &[StmtId], span: Span) -> StmtId {
        let list = crate::List::append(&mut self.module.stmt_lists, statements);
        self.add_statement(StmtKind::Block(list), span)
    }

    fn add_statement(&mut self, kind: StmtKind, span: Span) -> StmtId {
        self.module.stmts.push(Stmt { kind, span });
        StmtId::new(self.module.stmts.len() - 1)
    }

    /// Checks a statement and appends what it becomes, which may be several statements or none.
    fn append(&mut self, id: Id<ast::Statement>, into: &mut Statements) -> Result<()> {
        let ast::Statement { kind, attributes, span } = self.unit[id];
        let kind = self.nested(span, |this| match kind {
            StatementKind::Empty => Ok(None),
            StatementKind::Expression(value) => Ok(Some(StmtKind::Expr(this.expression(value)?))),
            StatementKind::Declaration(declaration) => this.local_declaration(declaration, into).map(|()| None),
            StatementKind::Block(list) => this.in_block(span, |this| this.compound(list)).map(Some),
            StatementKind::If { condition, then, otherwise } => this.in_block(span, |this| {
                let condition = this.condition(condition, into).map(|condition| this.folded(condition))?;
                let (then, otherwise) = (this.statement(then)?, otherwise.map(|arm| this.statement(arm)).transpose()?);
                Ok(Some(StmtKind::If { condition, then, otherwise, hint: this.branch_hint(attributes) }))
            }),
            StatementKind::For { initializer, condition, step, body } => {
                // Before HLSL 2021 the variable lives on after the loop.
                let end = if this.is_2021() { span.end } else { this.block_end };
                this.in_block(Span { end, ..span }, |this| this.append(initializer, into))?;
                this.loop_statement(Loop { kind: LoopKind::For, condition, step, body }, id, into).map(Some)
            }
            StatementKind::While { condition, body } => {
                let clauses = Loop { kind: LoopKind::While, condition: Some(condition), step: None, body };
                this.loop_statement(clauses, id, into).map(Some)
            }
            StatementKind::DoWhile { body, condition } => this.do_statement(body, condition, attributes).map(Some),
            StatementKind::Switch { condition, body } => {
                this.in_block(span, |this| this.switch(condition, body, attributes, into)).map(Some)
            }
            StatementKind::Return(value) => this.return_statement(value, into, span).map(Some),
            _ => this.jump(kind, span).map(Some),
        })?;
        if let Some(kind) = kind {
            into.push(self.add_statement(kind, span));
        }
        Ok(())
    }

    fn compound(&mut self, list: List<ast::Statement>) -> Result<StmtKind> {
        let mut statements = Statements::new();
        for statement in list.iter() {
            self.append(statement, &mut statements)?;
        }
        Ok(StmtKind::Block(crate::List::append(&mut self.module.stmt_lists, &statements)))
    }

    fn jump(&self, kind: StatementKind, span: Span) -> Result<StmtKind> {
        match kind {
            StatementKind::Discard => Ok(StmtKind::Discard),
            StatementKind::Break if self.body.loops + self.body.switches > 0 => Ok(StmtKind::Break),
            StatementKind::Break => bail!(span, "`break` is outside any loop or `switch`"),
            StatementKind::Continue if self.body.loops > 0 => Ok(StmtKind::Continue),
            StatementKind::Continue => bail!(span, "`continue` is outside any loop"),
            _ if self.body.switches > 0 => bail!(span, "a label inside an `if` or a loop is not supported"),
            _ => bail!(span, "this label is outside any `switch`"),
        }
    }

    fn local_declaration(&mut self, id: Id<ast::Declaration>, into: &mut Statements) -> Result<()> {
        match self.unit[id].kind {
            DeclarationKind::Variables(ty, variables) => {
                self.declare_type_defined_in(ty);
                for variable in variables.iter() {
                    if let Some(kind) = self.define_local(variable)? {
                        into.push(self.add_statement(kind, self.unit[variable].name.span));
                    }
                }
                Ok(())
            }
            DeclarationKind::StaticAssert(condition, message) => match self.integer_constant(condition)? {
                0 => bail!(self.unit[id].span, "static assertion failed: {}", message.map_or("", |text| text.as_str())),
                _ => Ok(()),
            },
            // A prototype shows a function of the namespace to the rest of its block.
            DeclarationKind::Function(function) => {
                let (name, namespace) = (self.unit[function].name, self.scopes.namespace_of(self.scope));
                self.scopes.add(
                    namespace,
                    name.symbol,
                    name.span.start..self.block_end,
                    Entity::Function(function, None),
                );
                Ok(())
            }
            _ => self.declare(id, None),
        }
    }

    /// The value that a condition tests. A variable that it declares is appended, and is assigned on each test.
    fn tested_value(&mut self, id: Id<ast::Statement>, into: &mut Statements) -> Result<ExprId> {
        let ast::Statement { kind, span, .. } = self.unit[id];
        if let StatementKind::Expression(value) = kind {
            return self.expression(value);
        }
        self.append(id, into)?;
        let declaration = into.last().map(|&last| &mut self.module.stmts[last.index()].kind);
        let Some(StmtKind::Declare(local, value @ Some(_))) = declaration else {
            bail!(span, "a variable in a condition needs an initializer");
        };
        let (local, value) = (*local, value.take().expect("the pattern has a value"));
        let place = self.local(local, span);
        Ok(self.add(ExprKind::Assign(place, value), self.type_of(place), span))
    }

    fn condition(&mut self, id: Id<ast::Statement>, into: &mut Statements) -> Result<ExprId> {
        let value = self.tested_value(id, into)?;
        self.convert(value, TypeId::BOOL)
    }

    fn loop_statement(&mut self, clauses: Loop, id: Id<ast::Statement>, into: &mut Statements) -> Result<StmtKind> {
        let ast::Statement { attributes, span, .. } = self.unit[id];
        self.in_block(span, |this| {
            Ok(StmtKind::Loop {
                kind: clauses.kind,
                condition: clauses.condition.map(|condition| this.condition(condition, into)).transpose()?,
                step: clauses.step.map(|step| this.expression(step)).transpose()?,
                body: this.loop_body(clauses.body)?,
                hint: this.loop_hint(attributes)?,
            })
        })
    }

    fn do_statement(
        &mut self,
        body: Id<ast::Statement>,
        condition: Id<ast::Expression>,
        attributes: List<ast::Attribute>,
    ) -> Result<StmtKind> {
        let (body, value) = (self.loop_body(body)?, self.expression(condition)?);
        let condition = Some(self.convert(value, TypeId::BOOL)?);
        Ok(StmtKind::Loop { kind: LoopKind::Do, condition, step: None, body, hint: self.loop_hint(attributes)? })
    }

    fn loop_body(&mut self, body: Id<ast::Statement>) -> Result<StmtId> {
        self.body.loops += 1;
        let body = self.statement(body)?;
        self.body.loops -= 1;
        Ok(body)
    }

    fn switch(
        &mut self,
        condition: Id<ast::Statement>,
        body: Id<ast::Statement>,
        attributes: List<ast::Attribute>,
        into: &mut Statements,
    ) -> Result<StmtKind> {
        let value = self.tested_value(condition, into)?;
        let scalar = match self.numeric(value) {
            Some((scalar, _)) if scalar.is_integer() && !scalar.is_literal() => scalar,
            _ => Scalar::Int,
        };
        let selector = self.convert(value, TypeId::scalar(scalar))?;
        let mut statements = Statements::new();
        self.body.switches += 1;
        self.append_labelled(body, scalar, &mut statements)?;
        self.body.switches -= 1;
        self.reject_repeated_labels(&statements)?;
        let body = crate::List::append(&mut self.module.stmt_lists, &statements);
        Ok(StmtKind::Switch { selector, body, hint: self.branch_hint(attributes) })
    }

    /// Appends a statement of a `switch`, and dissolves the blocks that have labels in them.
    fn append_labelled(&mut self, id: Id<ast::Statement>, selector: Scalar, into: &mut Statements) -> Result<()> {
        let ast::Statement { kind, span, .. } = self.unit[id];
        let label = match kind {
            StatementKind::Case(value) => {
                StmtKind::Case(Constant::int(self.integer_constant(value)?, selector).as_integer())
            }
            StatementKind::Default => StmtKind::Default,
            StatementKind::Block(list) => {
                let mut inner = Statements::new();
                self.in_block(span, |this| {
                    this.nested(span, |this| {
                        list.iter().try_for_each(|id| this.append_labelled(id, selector, &mut inner))
                    })
                })?;
                if inner.iter().any(|&id| matches!(self.module[id].kind, StmtKind::Case(_) | StmtKind::Default)) {
                    into.extend(inner);
                } else {
                    into.push(self.block(&inner, span));
                }
                return Ok(());
            }
            _ => return self.append(id, into),
        };
        into.push(self.add_statement(label, span));
        Ok(())
    }

    fn reject_repeated_labels(&self, statements: &[StmtId]) -> Result<()> {
        let mut seen = rustc_hash::FxHashSet::default();
        for &id in statements {
            let label = match self.module[id].kind {
                StmtKind::Case(value) => Some(value),
                StmtKind::Default => None,
                _ => continue,
            };
            if !seen.insert(label) {
                bail!(self.module[id].span, "this `switch` has the same label twice");
            }
        }
        Ok(())
    }

    fn return_statement(
        &mut self,
        value: Option<Id<ast::Expression>>,
        into: &mut Statements,
        span: Span,
    ) -> Result<StmtKind> {
        let result = self.body.result.expect("statements are in functions");
        match value {
            None if result == TypeId::VOID => Ok(StmtKind::Return(None)),
            None => bail!(span, "this function must return `{}`", self.describe(result)),
            Some(value) => {
                let value = self.initial_value(ast::Lazy::Parsed(value), result)?;
                if result != TypeId::VOID {
                    return Ok(StmtKind::Return(Some(value)));
                }
                into.push(self.add_statement(StmtKind::Expr(value), span));
                Ok(StmtKind::Return(None))
            }
        }
    }

    /// The attribute called `name`, in any case.
    pub(super) fn attribute(&self, attributes: List<ast::Attribute>, name: &str) -> Option<ast::Attribute> {
        let is_it = |attribute: &&ast::Attribute| {
            attribute.namespace.is_none() && attribute.name.symbol.as_str().eq_ignore_ascii_case(name)
        };
        self.unit[attributes].iter().find(is_it).copied()
    }

    fn branch_hint(&self, attributes: List<ast::Attribute>) -> BranchHint {
        match (self.attribute(attributes, "branch"), self.attribute(attributes, "flatten")) {
            (Some(_), _) => BranchHint::Branch,
            (None, Some(_)) => BranchHint::Flatten,
            (None, None) => BranchHint::None,
        }
    }

    fn loop_hint(&mut self, attributes: List<ast::Attribute>) -> Result<LoopHint> {
        if self.attribute(attributes, "loop").is_some() {
            return Ok(LoopHint::Loop);
        }
        let Some(unroll) = self.attribute(attributes, "unroll") else { return Ok(LoopHint::None) };
        let count = unroll.arguments.get(0).map(|count| self.unroll_count(count)).transpose()?;
        match count.map(u32::try_from).transpose() {
            Ok(count) => Ok(LoopHint::Unroll(count.filter(|&count| count > 0))),
            Err(_) => bail!(unroll.span, "the count of `unroll` is out of range"),
        }
    }
}
