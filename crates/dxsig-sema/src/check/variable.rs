//! Global and local variables.

use dxsig_syntax::ast::{self, AnnotationKind, Id, List, Modifiers, TypeKind};
use dxsig_syntax::{Span, Symbol, sym};

use super::evaluate::Values;
use super::scope::{Entity, EntryId, ScopeId};
use super::template::Templated;
use super::type_name::MarkedType;
use super::{Checker, Result, Work};
use crate::{
    Buffer, BufferId, ExprId, Global, GlobalId, Interpolation, Intrinsic, Local, LocalId, Register, Semantic, StmtKind,
    Storage, Type, TypeId,
};

/// What the checker keeps of a global.
pub(super) struct GlobalSource {
    /// Its initializer as it is written, and the scope around that.
    written: Option<(ast::Lazy<Id<ast::Expression>>, ScopeId)>,
    /// Whether the module still lacks the initializer.
    is_pending: bool,
    /// Its value, once a constant expression has needed it.
    pub(super) value: Option<Values>,
}

impl Checker<'_> {
    /// Adds the global that `entry` declares to the module.
    #[inline(never)]
    pub(super) fn define_global(
        &mut self,
        entry: EntryId,
        id: Id<ast::Variable>,
        buffer: Option<Id<ast::Buffer>>,
    ) -> Result<GlobalId> {
        let (mut variable, mut scope) = (self.unit[id], self.scopes[entry].scope);
        let modifiers = self.unit[variable.ty].modifiers;
        if variable.initializer.is_none()
            && let Some(&definition) = self.detached_members(scope, variable.name.symbol).last()
            && let Templated::Variable(id) = definition.body
        {
            (variable, scope) = (self.unit[id], definition.scope);
        }
        let (ty, initializer) = self.within(scope, variable.name.span, |this| this.deduced_type(&variable))?;
        let storage = if modifiers.contains(Modifiers::GROUPSHARED) {
            Storage::GroupShared
        } else if modifiers.contains(Modifiers::STATIC) {
            Storage::Static
        } else {
            let block = buffer.map(|buffer| self.define_buffer(buffer));
            let is_resource = self.module.types.object(self.module.types.innermost(ty.id)).is_some();
            if is_resource { Storage::Resource(block) } else { Storage::Uniform(block) }
        };
        let global = self.add_global(&variable, ty, storage);
        self.scopes[entry].entity = Entity::Global(global);
        self.globals[global.index()].written = variable.initializer.map(|written| (written, scope));
        if storage == Storage::Static {
            self.module.globals[global.index()].initializer = initializer;
            if initializer.is_none() && variable.initializer.is_some() {
                self.globals[global.index()].is_pending = true;
                self.work.push(Work::Initializer(global));
            }
        }
        Ok(global)
    }

    fn add_global(&mut self, variable: &ast::Variable, ty: MarkedType, storage: Storage) -> GlobalId {
        self.module.globals.push(Global {
            name: variable.name.symbol,
            ty: self.declared(ty),
            storage,
            is_const: ty.is_const,
            precise: self.unit[variable.ty].modifiers.contains(Modifiers::PRECISE),
            registers: self.registers(variable.annotations),
            initializer: None,
            order: variable.name.span.start,
            span: variable.name.span,
        });
        self.globals.push(GlobalSource { written: None, is_pending: false, value: None });
        GlobalId::new(self.globals.len() - 1)
    }

    /// The type of a variable, and its initial value if that decides the type, as for `auto` and `[]`.
    fn deduced_type(&mut self, variable: &ast::Variable) -> Result<(MarkedType, Option<ExprId>)> {
        let written = self.unit[variable.ty];
        if let (TypeKind::Auto, Some(initializer)) = (written.kind, variable.initializer) {
            let initializer = self.unit.force(initializer)?;
            let value = self.expression(initializer)?;
            let id = self.type_of(value).without_literals();
            let ty = MarkedType { is_const: written.modifiers.contains(Modifiers::CONST), ..id.into() };
            return Ok((ty, Some(self.convert(value, id)?)));
        }
        let ty = self.variable_type(variable)?;
        self.require_complete(ty.id, variable.name.span)?;
        match (self.module.ty(ty.id), variable.initializer) {
            (Type::Array(_, None), Some(initializer)) => {
                let value = self.initial_value(initializer, ty.id)?;
                Ok((MarkedType { id: self.type_of(value), ..ty }, Some(value)))
            }
            _ => Ok((ty, None)),
        }
    }

    pub(super) fn check_global_initializer(&mut self, global: GlobalId) -> Result<()> {
        if std::mem::take(&mut self.globals[global.index()].is_pending) {
            // A constant expression may ignore the error, so the work list has to find it again.
            let value = self.written_value(global).inspect_err(|_| self.globals[global.index()].is_pending = true)?;
            self.module.globals[global.index()].initializer = value;
        }
        Ok(())
    }

    /// Checks the initializer that is written after a global, even after a uniform, which ignores it.
    pub(super) fn written_value(&mut self, global: GlobalId) -> Result<Option<ExprId>> {
        let Global { ty, initializer, span, .. } = self.module[global];
        match self.globals[global.index()].written {
            Some((written, scope)) => self.within(scope, span, |this| this.initial_value(written, ty.id)).map(Some),
            None => Ok(initializer),
        }
    }

    fn define_buffer(&mut self, id: Id<ast::Buffer>) -> BufferId {
        if let Some(&known) = self.buffers.get(&id) {
            return known;
        }
        let ast::Buffer { is_texture_buffer, name, annotations, members } = self.unit[id];
        let buffer = BufferId::new(self.module.buffers.len());
        let (registers, span) = (self.registers(annotations), name.span);
        let (order, number) = (self.unit[members].last().map_or(span, |last| last.span).end, id.index() as u32);
        self.module.buffers.push(Buffer { name: name.symbol, is_texture_buffer, registers, order, number, span });
        self.buffers.insert(id, buffer);
        buffer
    }

    /// Adds the globals that matter even if the entry point never names them: those whose initializer may have an
    /// effect, and those that reserve a register or, being unbounded, cannot.
    pub(super) fn add_unmentioned_globals(&mut self) -> Result<()> {
        for entry in std::mem::take(&mut self.unmentioned) {
            let Entity::Variable(id, buffer) = self.scopes[entry].entity else { continue };
            let variable = self.unit[id];
            if !self.unit[variable.ty].modifiers.contains(Modifiers::STATIC) {
                if let Some(buffer) = buffer {
                    self.define_buffer(buffer);
                }
                if !self.registers(variable.annotations).is_empty() || !variable.dimensions.is_empty() {
                    // DXC accepts an unused `sampler2D`, which reserves nothing.
                    _ = self.define_global(entry, id, buffer);
                }
            } else if variable.initializer.is_some_and(|initializer| self.may_have_effect(initializer)) {
                self.define_global(entry, id, buffer)?;
            }
        }
        Ok(())
    }

    /// Whether an initializer seems to assign or to call a user's function. Most are tables that are never parsed.
    fn may_have_effect(&self, initializer: ast::Lazy<Id<ast::Expression>>) -> bool {
        let ast::Lazy::Deferred(part) = initializer else { return true };
        let mut previous = [sym::EMPTY; 2];
        self.unit.spellings(part).any(|symbol| {
            let [earlier, before] = previous;
            previous = [before, symbol];
            let is_assignment = (sym::EQUAL.index()..=sym::CARET_EQUAL.index()).contains(&symbol.index());
            is_assignment
                || matches!(symbol, sym::PLUS_PLUS | sym::MINUS_MINUS)
                || symbol == sym::LEFT_PAREN && (earlier == sym::DOT || may_be_callee(before))
        })
    }

    /// Declares a variable in a function. Returns the statement that starts its life, if it needs one.
    pub(super) fn define_local(&mut self, id: Id<ast::Variable>) -> Result<Option<StmtKind>> {
        let variable = self.unit[id];
        let modifiers = self.unit[variable.ty].modifiers;
        let (ty, deduced_from) = self.deduced_type(&variable)?;
        let initial_value = |this: &mut Self| match (deduced_from, variable.initializer) {
            (None, Some(initializer)) => this.initial_value(initializer, ty.id).map(Some),
            _ => Ok(deduced_from),
        };
        if !modifiers.intersects(Modifiers::STATIC | Modifiers::GROUPSHARED) {
            let local = self.add_local(Local {
                name: Some(variable.name.symbol),
                ty: self.declared(ty),
                is_const: ty.is_const,
                precise: modifiers.contains(Modifiers::PRECISE),
                span: variable.name.span,
            });
            let value = initial_value(self)?;
            self.body.initializers[local.index()] = value;
            return Ok(Some(StmtKind::Declare(local, value)));
        }
        let storage = if modifiers.contains(Modifiers::GROUPSHARED) { Storage::GroupShared } else { Storage::Static };
        let global = self.add_global(&variable, ty, storage);
        self.add_name(variable.name, Entity::Global(global));
        let Some(value) = initial_value(self)? else { return Ok(None) };
        self.define_static_initializer(global, value)
    }

    /// Clang gives a static local a constant value before the program starts, and any other on the first visit.
    fn define_static_initializer(&mut self, global: GlobalId, value: ExprId) -> Result<Option<StmtKind>> {
        let first_local_use = self.body.constants_read;
        let is_constant = self.evaluate(value).is_ok() && self.body.constants_read == first_local_use;
        let variable = &mut self.module.globals[global.index()];
        variable.initializer = Some(value);
        if is_constant {
            return Ok(None);
        }
        variable.storage = Storage::StaticLocal;
        Ok(Some(StmtKind::DeclareStatic(global)))
    }

    pub(super) fn add_local(&mut self, local: Local) -> LocalId {
        let id = LocalId::new(self.body.locals.len());
        if let Some(symbol) = local.name.filter(|&name| name != sym::EMPTY) {
            self.add_name(ast::Identifier { symbol, span: local.span }, Entity::Local(id));
        }
        self.body.locals.push(local);
        self.body.initializers.push(None);
        id
    }

    pub(super) fn semantic(&self, annotations: List<ast::Annotation>) -> Option<Semantic> {
        self.unit[annotations].iter().find_map(|annotation| match annotation.kind {
            AnnotationKind::Semantic(name) => Some(Semantic { name, span: annotation.span }),
            _ => None,
        })
    }

    fn registers(&self, annotations: List<ast::Annotation>) -> Vec<Register> {
        let register = |kind, span: Span| match kind {
            AnnotationKind::Register(ast::Register { slot, space, profile }) => {
                Some(Register { slot: slot.map(|(letter, number)| (letter.into(), number)), space, profile, span })
            }
            _ => None,
        };
        self.unit[annotations].iter().filter_map(|annotation| register(annotation.kind, annotation.span)).collect()
    }
}

fn may_be_callee(symbol: Symbol) -> bool {
    let is_name = |text: &str| text.starts_with(|first: char| first == '_' || first.is_alphabetic());
    matches!(symbol, sym::GREATER | sym::GREATER_GREATER | sym::RIGHT_BRACKET)
        || symbol.numeric_type().is_none()
            && is_name(symbol.as_str())
            && Intrinsic::from_name(symbol.as_str()).is_none()
}

pub(super) fn interpolation(modifiers: Modifiers) -> Interpolation {
    let mut interpolation = Interpolation::empty();
    interpolation.set(Interpolation::NO_INTERPOLATION, modifiers.contains(Modifiers::NOINTERPOLATION));
    interpolation.set(Interpolation::LINEAR, modifiers.contains(Modifiers::LINEAR));
    interpolation.set(Interpolation::NO_PERSPECTIVE, modifiers.contains(Modifiers::NOPERSPECTIVE));
    interpolation.set(Interpolation::CENTROID, modifiers.contains(Modifiers::CENTROID));
    interpolation.set(Interpolation::SAMPLE, modifiers.contains(Modifiers::SAMPLE));
    interpolation
}

impl TypeId {
    /// The type that a template or `auto` deduces from a value of this type.
    pub(super) fn without_literals(self) -> Self {
        match self.as_numeric() {
            Some((crate::Scalar::LiteralInt, shape)) => Self::numeric(crate::Scalar::Int, shape),
            Some((crate::Scalar::LiteralFloat, shape)) => Self::numeric(crate::Scalar::Float, shape),
            _ => self,
        }
    }
}
