//! Evaluates the constants that types, labels and attributes need.

use dxsig_syntax::ast::{self, Id};
use dxsig_syntax::{Diagnostic, Span};
use smallvec::{SmallVec, smallvec};

use super::{Checker, Result};
use crate::limits::MAX_CONSTANT_COMPONENTS;
use crate::{
    BinaryOp, Constant, Conversion, Expr, ExprId, ExprKind, GlobalId, Intrinsic, List, LocalId, LogicalOp, Scalar,
    Shape, Type, TypeId, UnaryOp,
};

/// The components of a constant.
pub(super) type Values = SmallVec<[Constant; 4]>;

impl Checker<'_> {
    pub(super) fn integer_constant(&mut self, id: Id<ast::Expression>) -> Result<i64> {
        self.scalar_constant(id).map(Constant::as_integer)
    }

    pub(super) fn scalar_constant(&mut self, id: Id<ast::Expression>) -> Result<Constant> {
        let value = self.expression(id)?;
        self.evaluate_scalar(value)
    }

    /// The count of `[unroll]`. DXC takes a lone name for the initializer of that variable, `const` or not, and for 0
    /// if it has none or is no variable.
    pub(super) fn unroll_count(&mut self, id: Id<ast::Expression>) -> Result<i64> {
        let ast::Expression { kind: ast::ExpressionKind::Name(_), .. } = self.unit[id] else {
            return self.integer_constant(id);
        };
        let name = self.expression(id)?;
        let initializer = match self.module[name].kind {
            ExprKind::Local(local) => self.body.initializers[local.index()],
            ExprKind::Global(global) => self.written_value(global)?,
            _ => None,
        };
        initializer.map_or(Ok(0), |value| self.evaluate_scalar(value).map(Constant::as_integer))
    }

    /// A condition as a literal, if it is a constant. clang makes no code for the arm that it rules out.
    pub(super) fn folded(&mut self, condition: ExprId) -> ExprId {
        let Expr { ty, span, .. } = self.module[condition];
        match self.evaluate(condition).as_deref() {
            Ok(&[truth]) if ty == TypeId::BOOL => self.add(ExprKind::Literal(truth), ty, span),
            _ => condition,
        }
    }

    fn evaluate_scalar(&mut self, value: ExprId) -> Result<Constant> {
        match *self.evaluate(value)? {
            [constant] => Ok(constant),
            _ => bail!(self.module[value].span, "expected a scalar, found `{}`", self.describe(self.type_of(value))),
        }
    }

    pub(super) fn evaluate(&mut self, id: ExprId) -> Result<Values> {
        let expr = self.module[id];
        if self.module.types.component_count(expr.ty) > MAX_CONSTANT_COMPONENTS {
            bail!(expr.span, "a constant cannot have more than {MAX_CONSTANT_COMPONENTS} components");
        }
        self.nested(expr.span, |this| this.evaluate_kind(expr))
    }

    fn evaluate_kind(&mut self, Expr { kind, ty, span }: Expr) -> Result<Values> {
        match kind {
            ExprKind::Literal(constant) => Ok(smallvec![constant]),
            ExprKind::Global(global) => self.global_value(global, span).map(Values::from_slice),
            ExprKind::Local(local) => self.local_value(local, span),
            ExprKind::Intrinsic(intrinsic, arguments) => self.evaluate_intrinsic(intrinsic, arguments, span),
            ExprKind::Field(base, index) => {
                let Type::Struct(record) = self.module.ty(self.type_of(base)) else { return Err(not_constant(span)) };
                self.part(base, self.module[record].fields[index as usize].first_component.into(), ty, span)
            }
            ExprKind::Index(base, index) => {
                let stride = i64::from(self.module.types.component_count(ty));
                let first = self.evaluate(index)?[0].as_integer().saturating_mul(stride);
                self.part(base, first, ty, span)
            }
            ExprKind::Swizzle(base, swizzle) => {
                let values = self.evaluate(base)?;
                Ok(swizzle.components().iter().map(|&component| values[usize::from(component)]).collect())
            }
            ExprKind::Convert(conversion, operand) => self.evaluate_conversion(conversion, operand, ty),
            ExprKind::Construct(operands) if self.module.types.object(ty).is_none() => {
                let mut values = Values::new();
                for index in 0..operands.len() {
                    self.append_cast(self.module[operands][index], ty, &mut values)?;
                }
                Ok(values)
            }
            ExprKind::Unary(op, operand) => {
                let scalar = self.component_scalar(ty, 0, span)?;
                Ok(self.evaluate(operand)?.into_iter().map(|value| unary(op, value, scalar)).collect())
            }
            ExprKind::Binary(op, left, right) => {
                let scalar = self.component_scalar(self.type_of(left), 0, span)?;
                let pairs = self.evaluate(left)?.into_iter().zip(self.evaluate(right)?);
                let values: Option<_> = pairs.map(|(left, right)| binary(op, left, right, scalar)).collect();
                values.ok_or_else(|| Diagnostic::error("this constant divides by zero").at(span))
            }
            ExprKind::ShortCircuit(op, left, right) => {
                let first = self.evaluate(left)?;
                if first[0].is_true() == (op == LogicalOp::Or) { Ok(first) } else { self.evaluate(right) }
            }
            ExprKind::Conditional(condition, then, otherwise) | ExprKind::Select(condition, then, otherwise) => {
                let conditions = self.evaluate(condition)?;
                if let [condition] = *conditions {
                    return self.evaluate(if condition.is_true() { then } else { otherwise });
                }
                let arms = self.evaluate(then)?.into_iter().zip(self.evaluate(otherwise)?);
                Ok(conditions
                    .iter()
                    .zip(arms)
                    .map(|(test, arms)| if test.is_true() { arms.0 } else { arms.1 })
                    .collect())
            }
            ExprKind::Comma(first, second) => self.evaluate(first).and_then(|_| self.evaluate(second)),
            _ => Err(not_constant(span)),
        }
    }

    /// Clang evaluates only these three, and only on scalars.
    fn evaluate_intrinsic(&mut self, intrinsic: Intrinsic, arguments: List<ExprId>, span: Span) -> Result<Values> {
        let is_scalar = |argument| matches!(self.numeric(argument), Some((_, Shape::Scalar)));
        match (intrinsic, &self.module[arguments]) {
            (Intrinsic::asuint, &[value]) if is_scalar(value) => Ok(smallvec![match self.evaluate(value)?[0] {
                Constant::Float(value) => Constant::Int((value as f32).to_bits().into()),
                value => Constant::int(value.as_integer(), Scalar::Uint),
            }]),
            (Intrinsic::min | Intrinsic::max, &[left, right]) if is_scalar(left) => {
                let scalar = self.component_scalar(self.type_of(left), 0, span)?;
                let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
                let test = if intrinsic == Intrinsic::min { BinaryOp::Less } else { BinaryOp::Greater };
                Ok(if binary(test, left[0], right[0], scalar).is_some_and(Constant::is_true) { left } else { right })
            }
            _ => Err(not_constant(span)),
        }
    }

    fn local_value(&mut self, local: LocalId, span: Span) -> Result<Values> {
        self.body.constants_read += 1;
        if let Some(known) = self.body.values.get(&local) {
            return Ok(known.clone());
        }
        let initializer = self.body.initializers[local.index()].filter(|_| self.body.locals[local.index()].is_const);
        let value = self.evaluate(initializer.ok_or_else(|| not_constant(span))?)?;
        self.body.values.insert(local, value.clone());
        Ok(value)
    }

    fn global_value(&mut self, global: GlobalId, span: Span) -> Result<&[Constant]> {
        if self.globals[global.index()].value.is_none() {
            if !self.module[global].is_const {
                return Err(not_constant(span));
            }
            self.check_global_initializer(global)?;
            let initializer = self.module[global].initializer.ok_or_else(|| not_constant(span))?;
            self.globals[global.index()].value = Some(self.evaluate(initializer)?);
        }
        Ok(self.globals[global.index()].value.as_deref().unwrap_or_default())
    }

    /// The components of `base` from `first` on that make a value of type `ty`.
    fn part(&mut self, base: ExprId, first: i64, ty: TypeId, span: Span) -> Result<Values> {
        let count = self.module.types.component_count(ty) as usize;
        let values = self.evaluate(base)?;
        match usize::try_from(first).ok().and_then(|first| values.get(first..)?.get(..count)) {
            Some(part) => Ok(Values::from_slice(part)),
            None => bail!(span, "this index is out of bounds"),
        }
    }

    fn evaluate_conversion(&mut self, conversion: Conversion, operand: ExprId, ty: TypeId) -> Result<Values> {
        if let (Conversion::Truncate, Some((_, Shape::Matrix(_, width))), Some((_, Shape::Matrix(rows, columns)))) =
            (conversion, self.numeric(operand), ty.as_numeric())
        {
            let values = self.evaluate(operand)?;
            return Ok((0..rows * columns).map(|at| values[(at / columns * width + at % columns) as usize]).collect());
        }
        let (source, span) = (self.type_of(operand), self.module[operand].span);
        let values = self.evaluate(operand)?;
        (0..self.module.types.component_count(ty))
            .map(|index| {
                let from = if values.len() == 1 { 0 } else { index };
                let is_unsigned = self.component_scalar(source, from, span)?.is_unsigned();
                Ok(values[from as usize].cast(is_unsigned, self.component_scalar(ty, index, span)?))
            })
            .collect()
    }

    /// Appends the components of `operand` to those of a value of type `ty`.
    fn append_cast(&mut self, operand: ExprId, ty: TypeId, values: &mut Values) -> Result<()> {
        let Expr { ty: source, span, .. } = self.module[operand];
        for (index, value) in (0..).zip(self.evaluate(operand)?) {
            let is_unsigned = self.component_scalar(source, index, span)?.is_unsigned();
            values.push(value.cast(is_unsigned, self.component_scalar(ty, values.len() as u32, span)?));
        }
        Ok(())
    }

    fn component_scalar(&self, ty: TypeId, index: u32, span: Span) -> Result<Scalar> {
        let component = self.module.types.numeric(self.module.types.component_type(ty, index));
        component.map(|(scalar, _)| scalar).ok_or_else(|| not_constant(span))
    }
}

#[cold]
fn not_constant(span: Span) -> Diagnostic {
    Diagnostic::error("this is not a compile-time constant").at(span)
}

fn unary(op: UnaryOp, value: Constant, scalar: Scalar) -> Constant {
    match (op, value) {
        (UnaryOp::Not, _) => Constant::Bool(!value.is_true()),
        (_, Constant::Float(value)) => Constant::Float(-value),
        (UnaryOp::Negate, _) => Constant::int(value.as_integer().wrapping_neg(), scalar),
        (UnaryOp::Complement, _) => Constant::int(!value.as_integer(), scalar),
    }
}

/// `None` for an integer division by zero.
fn binary(op: BinaryOp, left: Constant, right: Constant, scalar: Scalar) -> Option<Constant> {
    if let (Constant::Float(left), Constant::Float(right)) = (left, right) {
        let value = match op {
            BinaryOp::Add => left + right,
            BinaryOp::Subtract => left - right,
            BinaryOp::Multiply => left * right,
            BinaryOp::Divide => left / right,
            BinaryOp::Remainder => left % right,
            _ => return Some(compare(op, left, right)),
        };
        return Some(Constant::float(value, scalar));
    }
    // 128 bits hold both signed and unsigned operands as they are.
    let widen = |value: Constant| match value.as_integer() {
        value if scalar.is_signed() => i128::from(value),
        value => i128::from(value as u64),
    };
    let (left, right) = (widen(left), widen(right));
    let amount = right as u32 & (scalar.bits() - 1);
    let value = match op {
        BinaryOp::Add => left + right,
        BinaryOp::Subtract => left - right,
        BinaryOp::Multiply => left.wrapping_mul(right),
        BinaryOp::Divide => left.checked_div(right)?,
        BinaryOp::Remainder => left.checked_rem(right)?,
        BinaryOp::ShiftLeft => left << amount,
        BinaryOp::ShiftRight => left >> amount,
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
        _ => return Some(compare(op, left, right)),
    };
    Some(Constant::Int(value as i64).cast(false, scalar))
}

fn compare<T: PartialOrd>(op: BinaryOp, left: T, right: T) -> Constant {
    Constant::Bool(match op {
        BinaryOp::Equal => left == right,
        BinaryOp::NotEqual => left != right,
        BinaryOp::Less => left < right,
        BinaryOp::LessEqual => left <= right,
        BinaryOp::Greater => left > right,
        _ => left >= right,
    })
}
