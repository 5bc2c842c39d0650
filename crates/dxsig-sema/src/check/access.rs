//! Fields, swizzles and subscripts, and which of them can be written.

use dxsig_syntax::ast::{self, ExpressionKind, Id, List, Segment};
use dxsig_syntax::{Span, sym};

use super::scope::{Entity, EntryId};
use super::{Checker, Result};
use crate::{
    Access, Conversion, Expr, ExprId, ExprKind, Object, ObjectKind, Scalar, Shape, Storage, StructId, Swizzle, Type,
    TypeId,
};

impl Checker<'_> {
    /// The object before a dot, as the base struct that `qualifiers` name if there are any.
    pub(super) fn member_base(&mut self, base: Id<ast::Expression>, qualifiers: List<Segment>) -> Result<ExprId> {
        let base = self.expression(base)?;
        let object = self.buffer_contents(base);
        if qualifiers.is_empty() {
            return Ok(object);
        }
        match self.qualifier(None, qualifiers)?.and_then(|scope| self.scopes[scope].record) {
            Some(record) => self.as_struct(object, record),
            None => Ok(object),
        }
    }

    pub(super) fn member(&mut self, object: ExprId, member: Segment, span: Span) -> Result<ExprId> {
        let (ty, name) = (self.type_of(object), member.name.symbol);
        if let Some((scalar, shape)) = ty.as_numeric() {
            let Some(swizzle) = parse_swizzle(name.as_str().as_bytes(), shape) else {
                bail!(member.name.span, "`{}` has no components `{name}`", self.describe(ty));
            };
            let shape = if swizzle.len == 1 { Shape::Scalar } else { Shape::Vector(swizzle.len.into()) };
            return Ok(self.add(ExprKind::Swizzle(object, swizzle), TypeId::numeric(scalar, shape), span));
        }
        match self.module.ty(ty) {
            Type::Struct(record) => {
                if let Some(entry) = self.find_member::<Option<EntryId>>(record, name) {
                    return match self.scopes[entry].entity {
                        Entity::Field(index) => self.field(object, entry, index, span),
                        _ => self.value_of_entry(entry, member, span),
                    };
                }
            }
            Type::Array(_, Some(count))
            | Type::Object(Object { kind: ObjectKind::InputPatch | ObjectKind::OutputPatch, count, .. })
                if name == sym::LENGTH =>
            {
                return Ok(self.integer(count.into(), TypeId::UINT, span));
            }
            _ => {}
        }
        bail!(member.name.span, "`{}` has no member `{name}`", self.describe(ty))
    }

    /// The field that `entry` declares in the struct of `object` or in one of its bases.
    pub(super) fn field(&mut self, object: ExprId, entry: EntryId, index: u32, span: Span) -> Result<ExprId> {
        self.field_of(object, self.owner(entry).expect("a field belongs to a struct"), index, span)
    }

    fn field_of(&mut self, object: ExprId, record: StructId, index: u32, span: Span) -> Result<ExprId> {
        let object = match self.records[record.index()].holder {
            Some((holder, member)) => self.field_of(object, holder, member, span)?,
            None => self.as_struct(object, record)?,
        };
        Ok(self.add(ExprKind::Field(object, index), self.module[record].fields[index as usize].ty.id, span))
    }

    pub(super) fn index(
        &mut self,
        base: Id<ast::Expression>,
        index: Id<ast::Expression>,
        span: Span,
    ) -> Result<ExprId> {
        let (base, level) = self.base_and_level(base)?;
        let index = self.expression(index)?;
        self.subscript(base, index, level, span)
    }

    fn subscript(&mut self, base: ExprId, index: ExprId, level: Option<ExprId>, span: Span) -> Result<ExprId> {
        let ty = self.type_of(base);
        let element = match self.module.ty(ty) {
            Type::Array(element, _) => element,
            Type::Vector(scalar, _) => TypeId::scalar(scalar),
            Type::Matrix(scalar, _, columns) => TypeId::vector(scalar, columns),
            Type::Object(Object { kind: ObjectKind::InputPatch | ObjectKind::OutputPatch, element, .. }) => element,
            Type::Object(object) => {
                let Some(coordinates) = coordinate_type(object.kind) else {
                    bail!(span, "`{}` has no `operator[]`", self.describe(ty));
                };
                let index = self.convert(index, coordinates)?;
                return Ok(self.add(ExprKind::Subscript { resource: base, index, level }, object.element, span));
            }
            Type::Struct(record) => {
                let Some(kind) = self.heap_element_kind(record) else {
                    return self.call_operator(sym::OPERATOR_INDEX, base, &[index], span);
                };
                let (index, element) = (self.convert(index, TypeId::UINT)?, self.plain_object(kind));
                return Ok(self.add(ExprKind::HeapElement(index), element, span));
            }
            _ => bail!(span, "`{}` cannot be indexed", self.describe(ty)),
        };
        let index_type = match self.module.types.numeric(self.type_of(index)) {
            Some((scalar, _)) if scalar.is_integer() && !scalar.is_literal() => TypeId::scalar(scalar),
            _ => TypeId::UINT,
        };
        let index = self.convert(index, index_type)?;
        Ok(self.add(ExprKind::Index(base, index), element, span))
    }

    /// Checks what stands before a subscript. For `texture.mips[level]` that is the texture and the level.
    fn base_and_level(&mut self, id: Id<ast::Expression>) -> Result<(ExprId, Option<ExprId>)> {
        if let ExpressionKind::Index(inner, level) = self.unit[id].kind
            && let ExpressionKind::Member { base, qualifiers, member } = self.unit[inner].kind
            && matches!(self.unit[member].name.symbol.as_str(), "mips" | "sample")
        {
            let (object, level) = (self.member_base(base, qualifiers)?, self.expression(level)?);
            if let Some(Object { kind: ObjectKind::Texture(..), .. }) = self.module.types.object(self.type_of(object)) {
                return Ok((object, Some(self.convert(level, TypeId::UINT)?)));
            }
            let field = self.member(object, self.unit[member], self.unit[inner].span)?;
            return Ok((self.subscript(field, level, None, self.unit[id].span)?, None));
        }
        Ok((self.expression(id)?, None))
    }

    /// The variable or resource element of which `value` is a part, or the plain value that it comes from.
    fn root(&self, mut value: ExprId) -> ExprKind {
        loop {
            match self.module[value].kind {
                ExprKind::Field(base, _)
                | ExprKind::Index(base, _)
                | ExprKind::Swizzle(base, _)
                | ExprKind::Comma(_, base)
                | ExprKind::Assign(base, _)
                | ExprKind::CompoundAssign { place: base, postfix: false, .. }
                | ExprKind::Convert(Conversion::Truncate | Conversion::Reshape | Conversion::ToBase, base) => {
                    value = base
                }
                root => return root,
            }
        }
    }

    pub(super) fn is_place(&self, value: ExprId) -> bool {
        use ExprKind::{BufferContents, Global, Local, Subscript};
        matches!(self.root(value), Local(_) | Global(_) | BufferContents(_) | Subscript { .. })
    }

    pub(super) fn require_writable(&self, place: ExprId) -> Result<()> {
        let Expr { kind, ty, span } = self.module[place];
        if ty == TypeId::STRING {
            return Ok(());
        }
        if let ExprKind::Swizzle(_, swizzle) = kind {
            let components = swizzle.components();
            if components.iter().enumerate().any(|(index, component)| components[..index].contains(component)) {
                bail!(span, "cannot write to a swizzle that repeats a component");
            }
        }
        match self.root(place) {
            ExprKind::Local(local) if self.body.locals[local.index()].is_const => {
                bail!(span, "cannot write to a `const` variable")
            }
            ExprKind::Global(global) => match self.module[global].storage {
                Storage::Uniform(_) if self.options.writable_uniforms => Ok(()),
                Storage::Uniform(_) if self.module.types.object(self.type_of(place)).is_none() => {
                    bail!(span, "cannot write to `{}`, which is uniform and not `static`", self.module[global].name)
                }
                _ if self.module[global].is_const => bail!(span, "cannot write to a `const` variable"),
                _ => Ok(()),
            },
            ExprKind::Subscript { resource, .. } if self.is_read_only(resource) => {
                bail!(span, "cannot write to a `{}`", self.describe(self.type_of(resource)))
            }
            ExprKind::BufferContents(_) if !self.options.writable_uniforms => {
                bail!(span, "cannot write to a constant buffer")
            }
            ExprKind::Local(_) | ExprKind::Subscript { .. } | ExprKind::BufferContents(_) => Ok(()),
            _ => bail!(span, "cannot write to this, which is not a variable or a part of one"),
        }
    }

    fn is_read_only(&self, resource: ExprId) -> bool {
        use ObjectKind::{Buffer, StructuredBuffer, Texture};
        let kind = self.module.types.object(self.type_of(resource)).map(|object| object.kind);
        matches!(kind, Some(Texture(_, Access::Read) | Buffer(Access::Read) | StructuredBuffer(Access::Read)))
    }
}

/// The type of the index in `resource[index]`.
fn coordinate_type(kind: ObjectKind) -> Option<TypeId> {
    match kind {
        ObjectKind::Texture(dimension, _) if dimension.is_cube() => None,
        ObjectKind::Texture(dimension, _) if dimension.coordinates() > 1 => {
            Some(TypeId::vector(Scalar::Uint, dimension.coordinates()))
        }
        ObjectKind::Texture(..) | ObjectKind::Buffer(_) | ObjectKind::StructuredBuffer(_) => Some(TypeId::UINT),
        _ => None,
    }
}

/// Reads `xyz` or `rgb` for a scalar or vector, and `_m00_m11` or `_11_22` for a matrix.
fn parse_swizzle(mut text: &[u8], shape: Shape) -> Option<Swizzle> {
    let (rows, columns) = shape.dimensions();
    let is_matrix = matches!(shape, Shape::Matrix(..));
    let mut swizzle = Swizzle { components: [0; 4], len: 0 };
    while !text.is_empty() {
        let (row, column, rest) = match *text {
            [b'_', b'm', row @ b'0'..=b'3', column @ b'0'..=b'3', ref rest @ ..] if is_matrix => {
                (row - b'0', column - b'0', rest)
            }
            [b'_', row @ b'1'..=b'4', column @ b'1'..=b'4', ref rest @ ..] if is_matrix => {
                (row - b'1', column - b'1', rest)
            }
            _ if is_matrix => return None,
            [b'x' | b'r', ref rest @ ..] => (0, 0, rest),
            [b'y' | b'g', ref rest @ ..] => (0, 1, rest),
            [b'z' | b'b', ref rest @ ..] => (0, 2, rest),
            [b'w' | b'a', ref rest @ ..] => (0, 3, rest),
            _ => return None,
        };
        if u32::from(row) >= rows || u32::from(column) >= columns {
            return None;
        }
        *swizzle.components.get_mut(usize::from(swizzle.len))? = row * columns as u8 + column;
        swizzle.len += 1;
        text = rest;
    }
    Some(swizzle)
}
