//! Expressions, as values and as places.

use dxsig_flow::ir::{Dxil, Storage, Type, Value};
use dxsig_sema::{
    Access, Constant, Conversion, Direction, Expr, ExprId, ExprKind, ObjectKind, Orientation, Scalar, TypeId,
};

use crate::Result;
use crate::lowerer::Lowerer;
use crate::place::{Index, Place, ResourceElement, Root};
use crate::writes::for_each_operand;

impl Lowerer<'_> {
    /// Evaluates an expression of any type for its effects.
    pub fn discard_value(&mut self, expression: ExprId) -> Result<()> {
        if self.layouts.is_aggregate(self.module[expression].ty) {
            self.place(expression).map(drop)
        } else {
            self.value(expression).map(drop)
        }
    }

    /// Evaluates an expression that is no aggregate.
    pub fn value(&mut self, id: ExprId) -> Result<Value> {
        // Most operands are locals that are never assigned.
        if let ExprKind::Local(local) = self.module[id].kind
            && let Some(Place { root: Root::Value(value), part: None, .. }) =
                self.locals[self.frame().first_local + local.index()]
        {
            return Ok(value);
        }
        self.nested(|this| this.lower_value(id))
    }

    /// Evaluates an expression of any type. A value that is in no place gets a temporary one.
    pub fn place(&mut self, id: ExprId) -> Result<Place> {
        self.nested(|this| this.lower_place(id))
    }

    pub fn void(&mut self) -> Value {
        self.function.undefined(Type::VOID)
    }

    fn lower_value(&mut self, id: ExprId) -> Result<Value> {
        let Expr { kind, ty, .. } = self.module[id];
        Ok(match kind {
            ExprKind::Literal(constant) => self.literal(constant, ty),
            _ if ty == TypeId::STRING => self.void(),
            ExprKind::Convert(Conversion::ToVoid, operand) => {
                self.discard_value(operand)?;
                self.void()
            }
            ExprKind::Convert(Conversion::Flat, _) | ExprKind::Construct(_) => {
                let components = self.listed_components(id)?.unwrap_or_default();
                self.assemble(ty, &mut components.iter().copied().cycle())
            }
            ExprKind::Convert(_, operand) => {
                let value = self.value(operand)?;
                self.convert(value, self.module[operand].ty, ty)
            }
            ExprKind::HeapElement(index) => {
                let index = self.value(index)?;
                self.call(Dxil::CreateHandleFromHeap, Type::HANDLE, &[index])
            }
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand)?;
                self.unary(op, operand)
            }
            ExprKind::Binary(op, left, right) => {
                let scalar = self.layouts.scalar(self.module[left].ty);
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.operator(op, scalar, left, right)
            }
            ExprKind::Select(condition, if_true, if_false) => self.eager_conditional(condition, [if_true, if_false])?,
            ExprKind::ShortCircuit(op, left, right) => self.short_circuit(op, left, right)?,
            ExprKind::Conditional(condition, if_true, if_false) => self.conditional(condition, [if_true, if_false])?,
            ExprKind::Assign(..) | ExprKind::CompoundAssign { .. } => self.assignment(kind)?.1,
            ExprKind::Comma(first, second) => {
                self.discard_value(first)?;
                self.value(second)?
            }
            ExprKind::Intrinsic(intrinsic, arguments) => self.intrinsic(intrinsic, &self.module[arguments], id)?,
            _ => {
                let place = self.lower_place(id)?;
                if ty == TypeId::VOID { self.void() } else { self.load(&place)? }
            }
        })
    }

    /// Assigns what is no aggregate, and returns the target and the value of the expression.
    fn assignment(&mut self, kind: ExprKind) -> Result<(Place, Value)> {
        let (ExprKind::Assign(place, value) | ExprKind::CompoundAssign { place, value, .. }) = kind else {
            unreachable!("this is an assignment")
        };
        let (right, target) = (self.value(value)?, self.place(place)?);
        let ExprKind::CompoundAssign { op, postfix, .. } = kind else {
            return self.store(&target, right).map(|()| (target, right));
        };
        let (own, computed) = (self.layouts.scalar(target.ty), self.layouts.scalar(self.module[value].ty));
        let old = self.load(&target)?;
        let left = self.cast(old, own, computed);
        let result = self.operator(op, computed, left, right);
        let new = self.cast(result, computed, own);
        self.store(&target, new)?;
        Ok((target, if postfix { old } else { new }))
    }

    fn literal(&mut self, constant: Constant, ty: TypeId) -> Value {
        let ty = self.layouts.ir_type(ty);
        match constant {
            Constant::Bool(truth) => self.function.constant(ty, truth.into()),
            Constant::Int(number) => self.function.constant(ty, number as u64),
            Constant::Float(number) => self.function.float(ty, number),
        }
    }

    fn lower_place(&mut self, id: ExprId) -> Result<Place> {
        let Expr { kind, ty, span } = self.module[id];
        Ok(match kind {
            ExprKind::Local(local) => self.local(local, span)?,
            ExprKind::Global(global) => self.global(global, span)?,
            ExprKind::Field(base, number) => {
                let base = self.place(base)?;
                let dxsig_sema::Type::Struct(id) = self.module.ty(base.ty) else {
                    unreachable!("only structs have fields")
                };
                self.field(&base, id, number as usize)
            }
            ExprKind::Index(base, index) => {
                let (mut place, index) = (self.place(base)?, self.index(index)?);
                if matches!(self.module[base].kind, ExprKind::Swizzle(..)) {
                    // DXC subscripts a copy of the swizzle, so an assignment to it is lost.
                    place = self.copy_to_local(&place)?;
                }
                let base = self.as_subscripted(place, base);
                if self.layouts.is_aggregate(base.ty) { self.element(&base, index) } else { self.row(base, index, ty) }
            }
            ExprKind::Swizzle(base, swizzle) => self.place(base)?.swizzle(swizzle, ty),
            ExprKind::Convert(Conversion::Truncate | Conversion::Reshape, operand) => {
                let base = self.place(operand)?;
                let lanes = self.kept_lanes(base.ty, ty);
                base.pick(lanes.iter().copied(), ty)
            }
            ExprKind::Convert(Conversion::ToBase, operand) => self.place(operand)?.retyped(ty),
            ExprKind::BufferContents(buffer) => Place::new(Root::Constants(self.value(buffer)?), ty, span),
            ExprKind::Subscript { resource, index, level } => {
                let (handle, coordinates) = (self.value(resource)?, self.value(index)?);
                let level = level.map(|level| self.value(level)).transpose()?;
                Place::new(self.resource_element(resource, handle, coordinates, level), ty, span)
            }
            ExprKind::Call(function, arguments) => self.inline(function, &self.module[arguments], None, span)?,
            ExprKind::Comma(first, second) => {
                self.discard_value(first)?;
                self.place(second)?
            }
            _ if self.layouts.is_aggregate(ty) => self.aggregate(id)?,
            ExprKind::Assign(..) | ExprKind::CompoundAssign { postfix: false, .. } => self.assignment(kind)?.0,
            _ => {
                let value = self.lower_value(id)?;
                Place::new(Root::Value(self.through_memory(value)), ty, span)
            }
        })
    }

    /// A struct or array that an operator, a cast or a list gives.
    fn aggregate(&mut self, id: ExprId) -> Result<Place> {
        let Expr { kind, ty, span } = self.module[id];
        match kind {
            ExprKind::Intrinsic(intrinsic, arguments) => {
                return self.buffer_element(intrinsic, &self.module[arguments], id);
            }
            ExprKind::Assign(target, source) => {
                if let ExprKind::Convert(Conversion::Flat, whole) = self.module[target].kind {
                    let (value, whole) = (self.place(source)?, self.place(whole)?);
                    return self.copy_to_start(&whole, &value).map(|()| value);
                }
                let target = self.place(target)?;
                return self.evaluate_into(&target, source).map(|()| target);
            }
            _ => {}
        }
        let result = self.allocate(ty, Storage::Local, span)?;
        match kind {
            ExprKind::Conditional(condition, if_true, if_false) | ExprKind::Select(condition, if_true, if_false) => {
                self.choose(condition, [if_true, if_false], |this, arm| this.evaluate_into(&result, arm))?;
            }
            ExprKind::Convert(_, operand) => {
                let components = self.flatten(&[operand])?;
                self.fill(&result, &components)?;
            }
            _ => self.evaluate_into(&result, id)?,
        }
        Ok(result)
    }

    /// DXC subscripts a matrix within an `out` or `inout` parameter as if it had the default orientation, which gives
    /// other elements if it has not.
    fn as_subscripted(&self, place: Place, expression: ExprId) -> Place {
        if place.orientation == self.settings.default_orientation || place.part.is_some() {
            return place;
        }
        let mut root = expression;
        while let ExprKind::Field(outer, _) | ExprKind::Index(outer, _) | ExprKind::Convert(Conversion::ToBase, outer) =
            self.module[root].kind
        {
            root = outer;
        }
        let ExprKind::Local(local) = self.module[root].kind else { return place };
        let direction =
            self.module[self.frame().function].parameters.get(local.index()).map(|parameter| parameter.direction);
        let is_within_output = root != expression && matches!(direction, Some(Direction::Out | Direction::InOut));
        if is_within_output { self.misoriented(place) } else { place }
    }

    /// The place that DXC reaches when it takes a matrix for one of the other orientation.
    pub fn misoriented(&self, place: Place) -> Place {
        let ty = place.ty;
        let dxsig_sema::Type::Matrix(_, rows, columns) = self.module.ty(ty) else { return place };
        let (across, down) = if place.orientation == Orientation::RowMajor { (columns, rows) } else { (rows, columns) };
        place.pick((0..rows * columns).map(|lane| (lane % across * down + lane / across) as u16), ty)
    }

    fn index(&mut self, expression: ExprId) -> Result<Index> {
        let value = self.value(expression)?;
        let value = self.cast(value, self.layouts.scalar(self.module[expression].ty), Scalar::Uint);
        Ok(Index { value, is_dynamic: self.function.bits(value).is_none() || !self.is_constant_expression(expression) })
    }

    pub fn resource_element(
        &mut self,
        resource: ExprId,
        handle: Value,
        coordinates: Value,
        level: Option<Value>,
    ) -> Root {
        use ObjectKind::*;
        let kind = self.module.types.object(self.module[resource].ty).map(|object| object.kind);
        let is_read_only = matches!(
            kind,
            Some(
                Texture(_, Access::Read)
                    | Buffer(Access::Read)
                    | ByteAddressBuffer(Access::Read)
                    | StructuredBuffer(Access::Read)
            )
        );
        let (level, is_texture) = (level.unwrap_or_else(|| self.absent()), matches!(kind, Some(Texture(..))));
        Root::Resource(ResourceElement {
            handle,
            coordinates,
            level,
            is_texture,
            is_writable: !is_read_only,
            copied_at: None,
        })
    }

    /// Whether clang itself can evaluate an expression: it has only literals and `const` variables with such values.
    pub fn is_constant_expression(&self, expression: ExprId) -> bool {
        let is_constant = |place: &Option<Place>| match place {
            Some(Place { root: Root::Value(value), .. }) => self.function.is_constant(*value),
            Some(place) => self.storage_of(place) == Some(Storage::Constant),
            None => false,
        };
        let mut pending: smallvec::SmallVec<[ExprId; 8]> = smallvec::smallvec![expression];
        while let Some(expression) = pending.pop() {
            let is_fine = match self.module[expression].kind {
                ExprKind::Local(local) => {
                    let function = &self.module[self.frame().function];
                    let is_variable = local.index() >= function.parameters.len();
                    is_variable
                        && function[local].is_const
                        && is_constant(&self.locals[self.frame().first_local + local.index()])
                }
                ExprKind::Global(global) => is_constant(&self.globals[global.index()]),
                ExprKind::Call(..)
                | ExprKind::Intrinsic(..)
                | ExprKind::Assign(..)
                | ExprKind::CompoundAssign { .. } => false,
                _ => true,
            };
            if !is_fine {
                return false;
            }
            for_each_operand(self.module, expression, |operand| pending.push(operand));
        }
        true
    }
}
