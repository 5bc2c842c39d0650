//! From types as they are written to types.

use dxsig_syntax::Span;
use dxsig_syntax::ast::{self, Id, List, MatrixOrder, Modifiers, TypeKind};

use super::lookup::undeclared;
use super::scope::{Entity, EntryId, Wanted};
use super::{Checker, Result};
use crate::limits::MAX_TYPE_DEPTH;
use crate::{DeclaredType, Normalization, Orientation, Scalar, Type, TypeId};

/// A type with the marks that a typedef passes on.
#[derive(Clone, Copy)]
pub(super) struct MarkedType {
    pub(super) id: TypeId,
    pub(super) orientation: Option<Orientation>,
    pub(super) normalization: Option<Normalization>,
    pub(super) is_const: bool,
}

impl From<TypeId> for MarkedType {
    fn from(id: TypeId) -> Self {
        Self { id, orientation: None, normalization: None, is_const: false }
    }
}

impl Checker<'_> {
    pub(super) fn resolve_type(&mut self, id: Id<ast::Type>) -> Result<MarkedType> {
        let ast::Type { kind, modifiers, pack_matrix, dimensions, span } = self.unit[id];
        let mut ty = match kind {
            TypeKind::Void => TypeId::VOID.into(),
            TypeKind::Auto => bail!(span, "`auto` needs an initializer"),
            TypeKind::Numeric(numeric) => self.numeric_type(numeric, span)?.into(),
            TypeKind::Named(path) => self.nested(span, |this| this.type_of_path(path))?,
            TypeKind::Record(_) | TypeKind::Enum(_) => {
                let entry = self.definition_in(id);
                self.type_of_entry(entry, span)?
            }
            TypeKind::Decltype(expression) => {
                let value = self.expression(expression)?;
                self.type_of(value).into()
            }
        };
        if !modifiers.is_empty() {
            ty = apply_modifiers(ty, modifiers);
        }
        if let (Some(order), None) = (pack_matrix, ty.orientation)
            && matches!(self.module.ty(ty.id), Type::Matrix(..))
        {
            // DXC applies the pragma as it parses, when it cannot tell that a dependent type is a matrix.
            let is_dependent = matches!(kind, TypeKind::Named(_)) && self.scopes.is_in_template(self.scope);
            ty.orientation = (!is_dependent).then_some(match order {
                MatrixOrder::RowMajor => Orientation::RowMajor,
                MatrixOrder::ColumnMajor => Orientation::ColumnMajor,
            });
        }
        self.with_dimensions(ty, dimensions, span)
    }

    /// The type of a variable, field, parameter or typedef.
    pub(super) fn variable_type(&mut self, variable: &ast::Variable) -> Result<MarkedType> {
        let element = self.resolve_type(variable.ty)?;
        self.with_dimensions(element, variable.dimensions, variable.name.span)
    }

    /// Settles the orientation of `ty`.
    pub(super) fn declared(&self, ty: MarkedType) -> DeclaredType {
        let orientation = ty.orientation.unwrap_or(self.options.default_orientation);
        DeclaredType { id: ty.id, orientation, normalization: ty.normalization }
    }

    #[inline(always)]
    pub(super) fn with_dimensions(
        &mut self,
        ty: MarkedType,
        dimensions: List<ast::Dimension>,
        span: Span,
    ) -> Result<MarkedType> {
        if dimensions.is_empty() { Ok(ty) } else { self.array_of(ty, dimensions, span) }
    }

    #[inline(never)]
    fn array_of(&mut self, mut ty: MarkedType, dimensions: List<ast::Dimension>, span: Span) -> Result<MarkedType> {
        for dimension in dimensions.iter().rev() {
            let length = self.unit[dimension].size.map(|size| self.array_length(size)).transpose()?;
            if ty.id == TypeId::VOID || matches!(self.module.ty(ty.id), Type::Array(_, None)) {
                bail!(span, "an array cannot hold `{}`", self.describe(ty.id));
            }
            ty.id = self.module.types.intern(Type::Array(ty.id, length));
            self.limit_type_depth(ty.id, span)?;
        }
        Ok(ty)
    }

    fn array_length(&mut self, size: Id<ast::Expression>) -> Result<u32> {
        let length = self.integer_constant(size)?;
        match u32::try_from(length) {
            Ok(length) => Ok(length),
            Err(_) => bail!(self.unit[size].span, "an array cannot have {length} elements"),
        }
    }

    /// How deep arrays, structs and objects nest in `ty`, if that is within the limit.
    pub(super) fn limit_type_depth(&self, mut ty: TypeId, span: Span) -> Result<u32> {
        let mut depth = 0;
        loop {
            match self.module.ty(ty) {
                _ if depth > MAX_TYPE_DEPTH => bail!(span, "this type nests more than {MAX_TYPE_DEPTH} deep"),
                Type::Array(element, _) => (ty, depth) = (element, depth + 1),
                Type::Object(object) => (ty, depth) = (object.element, depth + 1),
                Type::Struct(record) => (ty, depth) = (TypeId::VOID, depth + self.records[record.index()].depth),
                _ => return Ok(depth),
            }
        }
    }

    #[inline(never)]
    pub(super) fn type_of_path(&mut self, path: ast::Path) -> Result<MarkedType> {
        let (qualifier, last) = self.split_path(path)?;
        let entry: Option<EntryId> = self.find(qualifier, last.name, Wanted::Type);
        self.type_of_name(entry, last)
    }

    /// The type that `segment` names, given what the program declares under that name.
    pub(super) fn type_of_name(&mut self, entry: Option<EntryId>, segment: ast::Segment) -> Result<MarkedType> {
        let Some(mut entry) = entry else { return self.builtin_type(segment)?.ok_or_else(|| undeclared(segment.name)) };
        if let Entity::Template(_) = self.scopes[entry].entity {
            entry = self.instance_named(entry, segment)?;
        }
        self.type_of_entry(entry, segment.name.span)
    }

    pub(super) fn type_of_entry(&mut self, entry: EntryId, used_at: Span) -> Result<MarkedType> {
        let (entity, scope) = (self.scopes[entry].entity, self.scopes[entry].scope);
        match entity {
            Entity::Type(ty) => return Ok(ty),
            Entity::BrokenType(error) => return Err(self.type_errors[error as usize].clone()),
            _ => {}
        }
        let resolved = self.within(scope, used_at, |this| match entity {
            Entity::Typedef(typedef) => this.variable_type(&{ this.unit[typedef] }),
            Entity::Record(record) => this.define_record(entry, record, used_at).map(Into::into),
            Entity::Enum(definition) => this.define_enum(entry, definition).map(Into::into),
            _ => bail!(used_at, "this is not a type"),
        });
        self.scopes[entry].entity = match &resolved {
            Ok(ty) => Entity::Type(*ty),
            // The error may only rule out one overload, so it is kept for the next use.
            Err(error) => {
                self.type_errors.push(error.clone());
                Entity::BrokenType(self.type_errors.len() as u32 - 1)
            }
        };
        resolved
    }
}

fn apply_modifiers(mut ty: MarkedType, modifiers: Modifiers) -> MarkedType {
    ty.is_const |= modifiers.contains(Modifiers::CONST);
    if modifiers.contains(Modifiers::ROW_MAJOR) {
        ty.orientation = Some(Orientation::RowMajor);
    } else if modifiers.contains(Modifiers::COLUMN_MAJOR) {
        ty.orientation = Some(Orientation::ColumnMajor);
    }
    if modifiers.contains(Modifiers::SNORM) {
        ty.normalization = Some(Normalization::Signed);
    } else if modifiers.contains(Modifiers::UNORM) {
        ty.normalization = Some(Normalization::Unsigned);
    }
    if let Some((scalar, shape)) = ty.id.as_numeric().filter(|_| modifiers.contains(Modifiers::UNSIGNED)) {
        let unsigned = match scalar {
            Scalar::Int => Scalar::Uint,
            Scalar::Int16 => Scalar::Uint16,
            Scalar::Int64 => Scalar::Uint64,
            Scalar::Min16Int => Scalar::Min16Uint,
            other => other,
        };
        ty.id = TypeId::numeric(unsigned, shape);
    }
    ty
}
