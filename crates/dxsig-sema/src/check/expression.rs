//! Expressions: literals, names, and the way to the other kinds.

use dxsig_syntax::ast::{self, ExpressionKind, FloatSuffix, Id, Identifier, IntegerSuffix, Literal, Segment};
use dxsig_syntax::{LanguageVersion, Span};

use super::lookup::undeclared;
use super::scope::{Entity, EntryId, ScopeId, Wanted};
use super::{Checker, Result};

use crate::{Constant, ExprId, ExprKind, GlobalId, LocalId, Scalar, Type, TypeId};

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn expression(&mut self, id: Id<ast::Expression>) -> Result<ExprId> {
        let span = self.unit[id].span;
        self.nested(span, |this| match this.unit[id].kind {
            ExpressionKind::Literal(literal) => Ok(this.literal(literal, span)),
            ExpressionKind::Name(symbol) => {
                this.named_value(None, Segment { name: Identifier { symbol, span }, arguments: None }, span)
            }
            ExpressionKind::Path(path) => this.path_value(path, span),
            ExpressionKind::This => this.this(span),
            ExpressionKind::Unary(operator, operand) => this.unary(operator, operand, span),
            ExpressionKind::Binary(operator, left, right) => this.binary(operator, left, right, span),
            ExpressionKind::Assign(operator, target, value) => this.assign(operator, target, value, span),
            ExpressionKind::Comma(first, second) => this.comma(first, second, span),
            ExpressionKind::Conditional(condition, then, otherwise) => {
                this.conditional(condition, then, otherwise, span)
            }
            ExpressionKind::Call(callee, arguments) => this.call(callee, arguments, span),
            ExpressionKind::Construct(ty, operands) => this.constructor(ty, operands, span),
            ExpressionKind::Cast(ty, operand) => this.cast_expression(ty, operand, span),
            ExpressionKind::Index(base, index) => this.index(base, index, span),
            ExpressionKind::Member { base, qualifiers, member } => {
                let object = this.member_base(base, qualifiers)?;
                this.member(object, this.unit[member], span)
            }
            ExpressionKind::InitializerList(_) => bail!(span, "a list in braces can only initialize a variable"),
            ExpressionKind::SizeOfType(ty) => this.resolve_type(ty).and_then(|ty| this.size_of(ty.id, span)),
            ExpressionKind::SizeOfValue(value) => {
                this.expression(value).and_then(|value| this.size_of(this.type_of(value), span))
            }
        })
    }

    fn literal(&mut self, literal: Literal, span: Span) -> ExprId {
        let has_c_literals = self.options.version >= LanguageVersion::V202x;
        let (constant, scalar) = match literal {
            Literal::String(_) => return self.add(ExprKind::String, TypeId::STRING, span),
            Literal::Bool(value) => (Constant::Bool(value), Scalar::Bool),
            Literal::Character(value) => (Constant::Int(value.into()), Scalar::Uint),
            Literal::Integer { value, suffix, is_decimal } => {
                let scalar = if has_c_literals {
                    c_integer_type(value, suffix, is_decimal)
                } else {
                    integer_type(suffix, is_decimal)
                };
                (Constant::int(value as i64, scalar), scalar)
            }
            Literal::Float(value, suffix) => {
                let scalar = match suffix {
                    FloatSuffix::None if !has_c_literals => Scalar::LiteralFloat,
                    FloatSuffix::None | FloatSuffix::Float => Scalar::Float,
                    FloatSuffix::Half if self.options.native_16bit_types => Scalar::Float16,
                    FloatSuffix::Half if has_c_literals => Scalar::Half,
                    FloatSuffix::Half => Scalar::Float,
                    FloatSuffix::Double => Scalar::Double,
                };
                (Constant::float(value, scalar), scalar)
            }
        };
        self.add(ExprKind::Literal(constant), TypeId::scalar(scalar), span)
    }

    /// A literal of a scalar or enum type.
    pub(super) fn integer(&mut self, value: i64, ty: TypeId, span: Span) -> ExprId {
        let scalar = self.module.types.numeric(ty).map_or(Scalar::Int, |(scalar, _)| scalar);
        self.add(ExprKind::Literal(Constant::Int(value).cast(false, scalar)), ty, span)
    }

    fn path_value(&mut self, path: ast::Path, span: Span) -> Result<ExprId> {
        if let Some(is_same) = self.builtin_is_same(path)? {
            return Ok(self.integer(is_same.into(), TypeId::BOOL, span));
        }
        let (qualifier, last) = self.split_path(path)?;
        self.named_value(qualifier, last, span)
    }

    #[inline(always)]
    fn named_value(&mut self, qualifier: Option<ScopeId>, segment: Segment, span: Span) -> Result<ExprId> {
        if let Some(entry) = self.find(qualifier, segment.name, Wanted::Anything) {
            return self.value_of_entry(entry, segment, span);
        }
        self.builtin_value(segment.name.symbol, span).ok_or_else(|| undeclared(segment.name))
    }

    /// The value of the declaration that `segment` names.
    #[inline]
    pub(super) fn value_of_entry(&mut self, entry: EntryId, segment: Segment, span: Span) -> Result<ExprId> {
        match self.scopes[entry].entity {
            Entity::Local(local) if self.body.scope == Some(self.scopes[entry].scope) => Ok(self.local(local, span)),
            _ => self.outer_value(entry, segment, span),
        }
    }

    /// The value of a declaration that is not one of this function's variables.
    #[inline(never)]
    fn outer_value(&mut self, entry: EntryId, segment: Segment, span: Span) -> Result<ExprId> {
        let name = segment.name.symbol;
        match self.scopes[entry].entity {
            Entity::Local(_) => bail!(span, "`{name}` belongs to the enclosing function"),
            Entity::Global(global) => Ok(self.global(global, span)),
            Entity::Variable(variable, buffer) => {
                let global = self.define_global(entry, variable, buffer)?;
                Ok(self.global(global, span))
            }
            Entity::Field(index) => {
                let this = self.this(span)?;
                self.field(this, entry, index, span)
            }
            Entity::Constant(ty, value) => Ok(self.integer(value, ty, span)),
            Entity::Enumerator(definition) => {
                let ty = self.type_of_entry(definition, span)?.id;
                let Type::Enum(id, _) = self.module.ty(ty) else { unreachable!("an enumerator belongs to an enum") };
                self.named_value(Some(self.enum_scopes[id.index()]), segment, span)
            }
            entity if entity.is_function() => bail!(span, "`{name}` is a function, and can only be called"),
            entity @ Entity::Template(_) if !entity.is_type() => {
                let instance = self.instance_named(entry, segment)?;
                self.value_of_entry(instance, segment, span)
            }
            _ => bail!(span, "`{name}` is not a value"),
        }
    }

    pub(super) fn local(&mut self, local: LocalId, span: Span) -> ExprId {
        self.add(ExprKind::Local(local), self.body.locals[local.index()].ty.id, span)
    }

    fn global(&mut self, global: GlobalId, span: Span) -> ExprId {
        self.add(ExprKind::Global(global), self.module[global].ty.id, span)
    }

    pub(super) fn this(&mut self, span: Span) -> Result<ExprId> {
        if self.body.receiver.is_none() {
            bail!(span, "this needs an object, and there is no `this` here");
        }
        Ok(self.local(LocalId::new(0), span))
    }

    fn comma(&mut self, first: Id<ast::Expression>, second: Id<ast::Expression>, span: Span) -> Result<ExprId> {
        let (first, second) = (self.expression(first)?, self.expression(second)?);
        Ok(self.add(ExprKind::Comma(first, second), self.type_of(second), span))
    }

    fn cast_expression(&mut self, ty: Id<ast::Type>, operand: Id<ast::Expression>, span: Span) -> Result<ExprId> {
        let ty = self.resolve_type(ty)?.id;
        if let ExpressionKind::InitializerList(list) = self.unit[operand].kind {
            return self.initializer_list(list, ty, span);
        }
        let value = self.expression(operand)?;
        self.cast(value, ty, span)
    }

    fn size_of(&mut self, ty: TypeId, span: Span) -> Result<ExprId> {
        self.require_complete(ty, span)?;
        let (size, _) = self.module.types.size_and_alignment(ty);
        Ok(self.integer(size.into(), TypeId::UINT, span))
    }
}

/// Before HLSL 202x only the suffix decides, and `l` means 32 bits.
fn integer_type(suffix: IntegerSuffix, is_decimal: bool) -> Scalar {
    match suffix {
        IntegerSuffix::None => Scalar::LiteralInt,
        IntegerSuffix::Long if is_decimal => Scalar::Int,
        IntegerSuffix::Long | IntegerSuffix::Unsigned | IntegerSuffix::UnsignedLong => Scalar::Uint,
        IntegerSuffix::LongLong => Scalar::Int64,
        IntegerSuffix::UnsignedLongLong => Scalar::Uint64,
    }
}

/// The first type that the suffix allows and that holds the value.
fn c_integer_type(value: u64, suffix: IntegerSuffix, is_decimal: bool) -> Scalar {
    use IntegerSuffix::*;
    let is_unsigned = matches!(suffix, Unsigned | UnsignedLong | UnsignedLongLong);
    let may_be_narrow = matches!(suffix, None | Unsigned);
    match value {
        0..=0x7fff_ffff if may_be_narrow && !is_unsigned => Scalar::Int,
        0..=0xffff_ffff if may_be_narrow && (is_unsigned || !is_decimal) => Scalar::Uint,
        0..=0x7fff_ffff_ffff_ffff if !is_unsigned => Scalar::Int64,
        _ => Scalar::Uint64,
    }
}
