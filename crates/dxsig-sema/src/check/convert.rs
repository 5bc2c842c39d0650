//! Implicit conversions and casts.

use dxsig_syntax::{Diagnostic, Span};

use super::{Checker, Result};
use crate::limits::MAX_CONSTANT_COMPONENTS;
use crate::promotion::{Cost, enum_cost, reshaping, scalar_cost, size_cost};
use crate::{Conversion, Expr, ExprId, ExprKind, ObjectKind, Scalar, Shape, StructId, Type, TypeId};

/// The ways from one type to another.
#[derive(Clone, Copy)]
enum Route {
    /// Between scalars, vectors, matrices and enums.
    Numeric((Scalar, Shape), (Scalar, Shape)),
    Node(Conversion),
    /// An array stands for one of the same elements if either has no length.
    Unbounded,
    /// An element of a descriptor heap takes the type that is asked of it.
    FromHeap,
    /// A `ConstantBuffer<T>` stands for its `T`.
    FromBuffer,
}

impl Checker<'_> {
    /// Converts `value` implicitly.
    #[inline]
    pub(super) fn convert(&mut self, value: ExprId, to: TypeId) -> Result<ExprId> {
        if self.type_of(value) == to { Ok(value) } else { self.change_type(value, to, None) }
    }

    /// Converts `value` as the cast at `span` does.
    pub(super) fn cast(&mut self, value: ExprId, to: TypeId, span: Span) -> Result<ExprId> {
        if self.type_of(value) == to { Ok(value) } else { self.change_type(value, to, Some(span)) }
    }

    fn change_type(&mut self, value: ExprId, to: TypeId, cast: Option<Span>) -> Result<ExprId> {
        let Expr { ty: from, span, .. } = self.module[value];
        let span = cast.unwrap_or(span);
        match self.route(from, to, cast.is_some()) {
            Some(Route::Numeric(source, target)) => {
                if cast.is_none() && target.1.count() < source.1.count() {
                    self.warnings.push(truncation_warning(span));
                }
                Ok(self.convert_numeric(value, source, target.1, to, span))
            }
            Some(Route::Node(conversion)) => Ok(self.add(ExprKind::Convert(conversion, value), to, span)),
            Some(Route::Unbounded) => Ok(value),
            Some(Route::FromHeap) => {
                self.retype_heap_element(value, to);
                Ok(value)
            }
            Some(Route::FromBuffer) => {
                let contents = self.buffer_contents(value);
                if self.type_of(contents) == to { Ok(contents) } else { self.change_type(contents, to, cast) }
            }
            None => {
                let error =
                    Diagnostic::error(format!("cannot convert `{}` to `{}`", self.describe(from), self.describe(to)));
                let error = error.at(span);
                Err(if self.route(from, to, true).is_some() { error.help("add a cast") } else { error })
            }
        }
    }

    /// Drops components before it casts them, and repeats one after.
    fn convert_numeric(
        &mut self,
        mut value: ExprId,
        from: (Scalar, Shape),
        shape: Shape,
        to: TypeId,
        span: Span,
    ) -> ExprId {
        let (scalar, _) = self.module.types.numeric(to).expect("the route is numeric");
        let conversion = if from.1 == shape { None } else { reshaping(from.1, shape) };
        if conversion == Some(Conversion::Splat) {
            value = self.cast_components(value, TypeId::numeric(scalar, from.1), span);
            return self.add(ExprKind::Convert(Conversion::Splat, value), to, span);
        }
        if let Some(conversion) = conversion {
            value = self.add(ExprKind::Convert(conversion, value), TypeId::numeric(from.0, shape), span);
        }
        self.cast_components(value, to, span)
    }

    /// Casts to a numeric type of the same shape.
    pub(super) fn cast_components(&mut self, value: ExprId, to: TypeId, span: Span) -> ExprId {
        let Expr { kind, ty: from, .. } = self.module[value];
        if from == to {
            return value;
        }
        if let ExprKind::Literal(constant) = kind
            && let (Some((source, _)), Some((target, _))) =
                (self.module.types.numeric(from), self.module.types.numeric(to))
        {
            let kind = ExprKind::Literal(constant.cast(source.is_unsigned(), target));
            self.module.exprs[value.index()] = Expr { kind, ty: to, span };
            return value;
        }
        self.add(ExprKind::Convert(Conversion::Cast, value), to, span)
    }

    fn route(&self, from: TypeId, to: TypeId, is_cast: bool) -> Option<Route> {
        let types = &self.module.types;
        if let (Some(source), Some(target)) = (types.numeric(from), types.numeric(to)) {
            let makes_enum = to.as_numeric().is_none();
            let fits = source.1 == target.1 || reshaping(source.1, target.1).is_some();
            return (fits && (is_cast || !makes_enum)).then_some(Route::Numeric(source, target));
        }
        match (types.get(from), types.get(to)) {
            (_, Type::Void) => is_cast.then_some(Route::Node(Conversion::ToVoid)),
            (Type::Void | Type::String, _) | (_, Type::String) => None,
            (Type::Object(source), Type::Object(_)) => {
                matches!(source.kind, ObjectKind::HeapResource | ObjectKind::HeapSampler).then_some(Route::FromHeap)
            }
            (Type::Object(source), _)
                if matches!(source.kind, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer) =>
            {
                (source.element == to || self.route(source.element, to, is_cast).is_some()).then_some(Route::FromBuffer)
            }
            (Type::Array(source, None), Type::Array(target, _))
            | (Type::Array(source, _), Type::Array(target, None)) => (source == target).then_some(Route::Unbounded),
            (Type::Struct(derived), Type::Struct(base)) if self.derives_from(derived, base) => {
                Some(Route::Node(Conversion::ToBase))
            }
            _ if is_cast => self.can_cast_flat(from, to).then_some(Route::Node(Conversion::Flat)),
            _ => self.can_convert_flat(from, to).then_some(Route::Node(Conversion::Flat)),
        }
    }

    fn can_cast_flat(&self, from: TypeId, to: TypeId) -> bool {
        let types = &self.module.types;
        let (available, needed) = (types.component_count(from), types.component_count(to));
        let is_splat = available == 1 && types.numeric(from).is_some();
        let is_object = |ty| types.object(types.component_type(ty, 0)).is_some();
        match types.get(to) {
            Type::Array(_, None) => false,
            _ if is_splat => types.object(to).is_none(),
            _ => available >= needed && (needed == 0 || is_object(from) == is_object(to)),
        }
    }

    /// Arrays with the same components convert implicitly, and before HLSL 2021 so do structs.
    fn can_convert_flat(&self, from: TypeId, to: TypeId) -> bool {
        let types = &self.module.types;
        let is_allowed = match (types.get(from), types.get(to)) {
            (Type::Array(..), Type::Array(..)) => true,
            (Type::Struct(_), Type::Struct(target)) if types[target].name.is_none() => true,
            (Type::Array(..) | Type::Struct(_), Type::Array(..) | Type::Struct(_)) => !self.is_2021(),
            _ => false,
        };
        let count = types.component_count(from);
        is_allowed
            && count == types.component_count(to)
            && count <= MAX_CONSTANT_COMPONENTS
            && (0..count).all(|index| types.component_type(from, index) == types.component_type(to, index))
    }

    /// What an implicit conversion costs in overload resolution, if there is one.
    pub(super) fn conversion_cost(&self, from: TypeId, to: TypeId) -> Option<Cost> {
        if from == to {
            return Some(0);
        }
        let types = &self.module.types;
        Some(match self.route(from, to, false)? {
            Route::Numeric(source, target) => {
                let is_enum = from.as_numeric().is_none();
                size_cost(source.1.count(), target.1.count())
                    + if is_enum { enum_cost(target.0) } else { scalar_cost(source.0, target.0) }
            }
            Route::Node(_) => size_cost(types.component_count(from), types.component_count(to)),
            Route::Unbounded | Route::FromHeap | Route::FromBuffer => size_cost(1, 1),
        })
    }

    fn retype_heap_element(&mut self, value: ExprId, to: TypeId) {
        self.module.exprs[value.index()].ty = to;
        match self.module[value].kind {
            ExprKind::Conditional(_, then, otherwise) => {
                self.retype_heap_element(then, to);
                self.retype_heap_element(otherwise, to);
            }
            ExprKind::Comma(_, last) => self.retype_heap_element(last, to),
            _ => {}
        }
    }

    /// The contents of a `ConstantBuffer` or `TextureBuffer`; any other value as it is.
    pub(super) fn buffer_contents(&mut self, value: ExprId) -> ExprId {
        let Expr { ty, span, .. } = self.module[value];
        match self.module.types.object(ty) {
            Some(object) if matches!(object.kind, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer) => {
                self.add(ExprKind::BufferContents(value), object.element, span)
            }
            _ => value,
        }
    }

    /// `value`, or the part of it that is its base `record`.
    pub(super) fn as_struct(&mut self, value: ExprId, record: StructId) -> Result<ExprId> {
        let (Expr { ty, span, .. }, wanted) = (self.module[value], self.records[record.index()].ty);
        match self.module.ty(ty) {
            _ if ty == wanted => Ok(value),
            Type::Struct(derived) if self.derives_from(derived, record) => {
                Ok(self.add(ExprKind::Convert(Conversion::ToBase, value), wanted, span))
            }
            _ => bail!(span, "this needs an object of type `{}`", self.describe(wanted)),
        }
    }
}

#[cold]
fn truncation_warning(span: Span) -> Diagnostic {
    Diagnostic::warning("implicit truncation of vector type").at(span).named("conversion")
}
