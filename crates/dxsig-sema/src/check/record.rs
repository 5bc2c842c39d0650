//! Defines structs and enums.

use dxsig_syntax::ast::{self, DeclarationKind, Id, List, Modifiers, RecordKind};
use dxsig_syntax::{Span, Symbol, sym};

use super::scope::{EVERYWHERE, Entity, EntryId, ScopeId};
use super::template::Templated;
use super::variable::interpolation;
use super::{Checker, Result};
use crate::{Constant, DeclaredType, EnumId, Field, Scalar, Shape, Struct, StructId, Type, TypeId};

/// What the checker keeps of a struct.
pub(super) struct RecordSource {
    pub(super) ty: TypeId,
    pub(super) scope: ScopeId,
    /// How deep types nest in it.
    pub(super) depth: u32,
    /// The struct and field of which it is the anonymous member.
    pub(super) holder: Option<(StructId, u32)>,
    is_complete: bool,
    is_interface: bool,
}

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn define_record(&mut self, entry: EntryId, id: Id<ast::Record>, used_at: Span) -> Result<TypeId> {
        let mut record = self.unit[id];
        if let (None, Some(name)) = (record.members, record.name) {
            let detached = self.detached_members(self.scope, name.symbol);
            if let Some(Templated::Record(definition)) = detached.first().map(|detached| detached.body) {
                record = self.unit[definition];
            }
        }
        let name = record.name.map(|name| name.symbol);
        let id = self.open_record(name, record.name.map_or(record.span, |name| name.span));
        let RecordSource { ty, scope, .. } = self.records[id.index()];
        // Its members may name it.
        self.scopes[entry].entity = Entity::Type(ty.into());
        self.records[id.index()].is_interface = record.kind == RecordKind::Interface;
        let Some(members) = record.members else { return Ok(ty) };
        for base in record.bases.iter() {
            self.add_base(id, base)?;
        }
        let members = self.unit.force(members)?;
        self.within(scope, used_at, |this| this.define_members(id, members))?;
        self.close_record(id);
        Ok(ty)
    }

    pub(super) fn define_builtin_record(&mut self, name: Symbol, fields: &[(&str, TypeId)]) -> TypeId {
        let id = self.open_record(Some(name), Span::NONE);
        for &(name, ty) in fields {
            self.add_field(id, plain_field(Some(Symbol::intern(name)), ty, Span::NONE));
        }
        self.close_record(id);
        self.records[id.index()].ty
    }

    fn open_record(&mut self, name: Option<Symbol>, span: Span) -> StructId {
        let id = StructId::new(self.records.len());
        let scope = self.scopes.open(self.scope);
        self.scopes[scope].record = Some(id);
        let ty = self.module.types.intern(Type::Struct(id));
        self.records.push(RecordSource { ty, scope, depth: 1, holder: None, is_complete: false, is_interface: false });
        let record =
            Struct { name, base: None, fields: Vec::new(), component_count: 0, size_and_alignment: (0, 1), span };
        self.module.types.structs.push(record);
        id
    }

    fn close_record(&mut self, id: StructId) {
        self.module.types.structs[id.index()].size_and_alignment = self.module.types.measure(&self.module[id]);
        self.records[id.index()].is_complete = true;
    }

    fn add_base(&mut self, id: StructId, written: Id<ast::Type>) -> Result<()> {
        let (ty, span) = (self.resolve_type(written)?.id, self.unit[written].span);
        let Type::Struct(base) = self.module.ty(ty) else {
            bail!(span, "a struct cannot derive from `{}`", self.describe(ty));
        };
        if self.records[base.index()].is_interface {
            return Ok(());
        }
        if self.module[id].base.is_some() {
            bail!(span, "a struct can have only one base that is not an interface");
        }
        self.contain(id, ty, span)?;
        self.scopes[self.records[id.index()].scope].base = Some(self.records[base.index()].scope);
        let component_count = self.module[base].component_count;
        let record = &mut self.module.types.structs[id.index()];
        (record.base, record.component_count) = (Some(base), component_count);
        Ok(())
    }

    /// Notes that the struct `id` holds a value of type `part`.
    fn contain(&mut self, id: StructId, part: TypeId, span: Span) -> Result<()> {
        self.require_complete(part, span)?;
        let depth = self.limit_type_depth(part, span)? + 1;
        let source = &mut self.records[id.index()];
        source.depth = source.depth.max(depth);
        Ok(())
    }

    /// Checks that a variable or field can have the type `ty`.
    pub(super) fn require_complete(&self, ty: TypeId, span: Span) -> Result<()> {
        match self.module.ty(self.module.types.innermost(ty)) {
            Type::Void => bail!(span, "a value cannot have the type `void`"),
            Type::Struct(id) if !self.records[id.index()].is_complete => {
                bail!(span, "`{}` is not defined yet", self.describe(ty))
            }
            _ => Ok(()),
        }
    }

    fn define_members(&mut self, id: StructId, members: List<ast::Declaration>) -> Result<()> {
        self.module.types.structs[id.index()].fields.reserve(members.len());
        for member in members.iter() {
            match self.unit[member].kind {
                DeclarationKind::Variables(ty, fields) if !self.unit[ty].modifiers.contains(Modifiers::STATIC) => {
                    self.declare_type_defined_in(ty);
                    fields.iter().try_for_each(|field| self.define_field(id, field))?;
                }
                DeclarationKind::Record(record) if self.unit[record].name.is_none() => {
                    self.define_anonymous_member(id, record)?
                }
                _ => self.declare(member, None)?,
            }
        }
        Ok(())
    }

    /// `struct { float x; };` in a struct is a field with no name, whose own fields can be named directly.
    fn define_anonymous_member(&mut self, id: StructId, record: Id<ast::Record>) -> Result<()> {
        let (entry, span) = (self.declare_record(record), self.unit[record].span);
        let ty = self.type_of_entry(entry, span)?.id;
        self.contain(id, ty, span)?;
        let index = self.module[id].fields.len() as u32;
        self.add_field(id, plain_field(None, ty, span));
        let Type::Struct(inner) = self.module.ty(ty) else { unreachable!("a record is a struct") };
        self.records[inner.index()].holder = Some((id, index));
        let inner = self.records[inner.index()].scope;
        self.scopes[self.scope].imports.push((inner, EVERYWHERE));
        Ok(())
    }

    fn define_field(&mut self, id: StructId, field: Id<ast::Variable>) -> Result<()> {
        let variable = self.unit[field];
        let ty = self.variable_type(&variable)?;
        self.contain(id, ty.id, variable.name.span)?;
        let modifiers = self.unit[variable.ty].modifiers;
        let field = Field {
            name: Some(variable.name.symbol).filter(|&name| name != sym::EMPTY),
            ty: self.declared(ty),
            semantic: self.semantic(variable.annotations),
            interpolation: interpolation(modifiers),
            precise: modifiers.contains(Modifiers::PRECISE),
            bit_width: variable.bit_width.map(|width| self.bit_width(width, ty.id)).transpose()?,
            first_component: 0,
            span: variable.name.span,
        };
        self.add_field(id, field);
        Ok(())
    }

    fn bit_width(&mut self, width: Id<ast::Expression>, ty: TypeId) -> Result<u32> {
        let span = self.unit[width].span;
        let bits = match self.module.types.numeric(ty) {
            Some((scalar, Shape::Scalar)) if !scalar.is_float() => scalar.bytes() * 8,
            _ => bail!(span, "a bit-field cannot have the type `{}`", self.describe(ty)),
        };
        match u32::try_from(self.integer_constant(width)?) {
            Ok(width) => Ok(width.min(bits)),
            Err(_) => bail!(span, "the width of this bit-field is from 0 to {bits}"),
        }
    }

    fn add_field(&mut self, id: StructId, field: Field) {
        let count = self.module.types.component_count(field.ty.id);
        let record = &mut self.module.types.structs[id.index()];
        if let Some(name) = field.name {
            let entity = Entity::Field(record.fields.len() as u32);
            self.scopes.add(self.records[id.index()].scope, name, EVERYWHERE, entity);
        }
        record.fields.push(Field { first_component: record.component_count, ..field });
        record.component_count = record.component_count.saturating_add(count);
    }

    /// Whether `derived` has `base` among its direct and indirect bases.
    pub(super) fn derives_from(&self, derived: StructId, base: StructId) -> bool {
        std::iter::successors(self.module[derived].base, |&id| self.module[id].base).any(|id| id == base)
    }

    #[inline(never)]
    pub(super) fn define_enum(&mut self, entry: EntryId, id: Id<ast::Enum>) -> Result<TypeId> {
        let definition = self.unit[id];
        let underlying = definition.underlying.map(|ty| self.resolve_type(ty)).transpose()?;
        let scalar = match underlying.map(|ty| ty.id.as_numeric()) {
            None => Scalar::Int,
            Some(Some((scalar, Shape::Scalar))) if !scalar.is_float() => scalar,
            Some(_) => bail!(definition.span, "the underlying type of an enum must be an integer"),
        };
        let ty = self.module.types.intern(Type::Enum(EnumId::new(self.enum_scopes.len()), scalar));
        let scope = self.scopes.open(self.scope);
        self.enum_scopes.push(scope);
        self.module.types.enum_names.push(definition.name.map(|name| name.symbol));
        self.scopes[entry].entity = Entity::Type(ty.into());
        self.within(scope, definition.span, |this| {
            let (mut next, mut is_unsigned) = (0, underlying.is_none() && !definition.is_scoped);
            for enumerator in definition.enumerators.iter() {
                let ast::Enumerator { name, value } = this.unit[enumerator];
                let value = value.map_or(Ok(next), |value| this.integer_constant(value))?;
                let value = Constant::Int(value).cast(false, scalar).as_integer();
                this.scopes.add(scope, name.symbol, EVERYWHERE, Entity::Constant(ty, value));
                next = value.wrapping_add(1);
                is_unsigned &= value >= 0;
            }
            this.module.types.unsigned_enums.extend(is_unsigned.then_some(ty));
            Ok(ty)
        })
    }
}

/// A field with no modifiers or annotations.
fn plain_field(name: Option<Symbol>, id: TypeId, span: Span) -> Field {
    let ty = DeclaredType { id, orientation: Default::default(), normalization: None };
    Field {
        name,
        ty,
        semantic: None,
        interpolation: Default::default(),
        precise: false,
        bit_width: None,
        first_component: 0,
        span,
    }
}
