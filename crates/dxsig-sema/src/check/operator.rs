//! Unary, binary, assignment and conditional operators.

use dxsig_syntax::ast::{self, BinaryOperator, Id, UnaryOperator};
use dxsig_syntax::{Span, Symbol};

use super::{Checker, Result};
use crate::promotion::{common_scalar, common_shape};
use crate::{BinaryOp, Constant, Conversion, Expr, ExprId, ExprKind, LogicalOp, Scalar, Shape, TypeId, UnaryOp};

type Operand = Id<ast::Expression>;

impl Checker<'_> {
    pub(super) fn unary(&mut self, operator: UnaryOperator, operand: Operand, span: Span) -> Result<ExprId> {
        use UnaryOperator::*;
        let operand = self.expression(operand)?;
        let postfix = matches!(operator, PostIncrement | PostDecrement);
        let Some((scalar, shape)) = self.module.types.numeric(self.type_of(operand)) else {
            let spelling = match operator {
                Plus => "+",
                Negate => "-",
                LogicalNot => "!",
                BitNot => "~",
                PreIncrement | PostIncrement => "++",
                PreDecrement | PostDecrement => "--",
            };
            return self.call_operator(operator_name(spelling), operand, &[], span);
        };
        let promoted = if scalar == Scalar::Bool { Scalar::Int } else { scalar };
        let enumeration = self.common_enum(operand, operand);
        let (op, scalar) = match operator {
            Plus => return self.convert(operand, enumeration.unwrap_or(TypeId::numeric(promoted, shape))),
            Negate => (UnaryOp::Negate, promoted),
            LogicalNot => (UnaryOp::Not, Scalar::Bool),
            BitNot if scalar.is_float() => bail!(span, "`~` needs an integer"),
            BitNot => (UnaryOp::Complement, promoted),
            PreIncrement | PostIncrement | PreDecrement | PostDecrement => {
                let op =
                    if matches!(operator, PreIncrement | PostIncrement) { BinaryOp::Add } else { BinaryOp::Subtract };
                self.require_writable(operand)?;
                let one = self.integer(1, TypeId::scalar(promoted), span);
                let value = self.convert(one, TypeId::numeric(promoted, shape))?;
                let kind = ExprKind::CompoundAssign { op, place: operand, value, postfix };
                return Ok(self.add(kind, self.type_of(operand), span));
            }
        };
        let ty = enumeration.filter(|_| op != UnaryOp::Not).unwrap_or(TypeId::numeric(scalar, shape));
        let operand = self.convert(operand, ty)?;
        // A negative number is one literal.
        let negated = match (op, self.module[operand].kind) {
            (UnaryOp::Negate, ExprKind::Literal(Constant::Int(value))) => Constant::int(value.wrapping_neg(), scalar),
            (UnaryOp::Negate, ExprKind::Literal(Constant::Float(value))) => Constant::Float(-value),
            _ => return Ok(self.add(ExprKind::Unary(op, operand), ty, span)),
        };
        self.module.exprs[operand.index()] = Expr { kind: ExprKind::Literal(negated), ty, span };
        Ok(operand)
    }

    pub(super) fn binary(
        &mut self,
        operator: BinaryOperator,
        left: Operand,
        right: Operand,
        span: Span,
    ) -> Result<ExprId> {
        let (left, right) = (self.expression(left)?, self.expression(right)?);
        let Some((first, second)) = self.numeric_pair(left, right) else {
            return self.call_operator(operator_name(operator.as_str()), left, &[right], span);
        };
        let Some(shape) = common_shape(first.1, second.1) else { return Err(self.mismatch(left, right, span)) };
        let logical = match operator {
            BinaryOperator::LogicalAnd => Some(LogicalOp::And),
            BinaryOperator::LogicalOr => Some(LogicalOp::Or),
            _ => None,
        };
        let (op, enumeration) = (binary_op(operator), self.common_enum(left, right));
        let scalar = if logical.is_some() { Scalar::Bool } else { operand_scalar(operator, first.0, second.0, span)? };
        let ty = TypeId::numeric(scalar, shape);
        let (left, right) = (self.convert(left, ty)?, self.convert_right(op, right, ty)?);
        let kind = match logical.filter(|_| self.is_2021()) {
            Some(_) if shape != Shape::Scalar => {
                bail!(span, "in HLSL 2021 `{}` needs scalars; `and` and `or` take vectors", operator.as_str())
            }
            Some(op) => ExprKind::ShortCircuit(op, left, right),
            None => ExprKind::Binary(op, left, right),
        };
        let result = self.add(kind, if op.is_comparison() { TypeId::numeric(Scalar::Bool, shape) } else { ty }, span);
        // Arithmetic on two enumerators stays in the enum.
        let enumeration = enumeration.filter(|_| !op.is_comparison() && logical.is_none());
        Ok(enumeration.map_or(result, |ty| self.cast_components(result, ty, span)))
    }

    /// DXC truncates the amount of a shift without a warning.
    fn convert_right(&mut self, op: BinaryOp, right: ExprId, ty: TypeId) -> Result<ExprId> {
        match op {
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => self.cast(right, ty, self.module[right].span),
            _ => self.convert(right, ty),
        }
    }

    pub(super) fn assign(
        &mut self,
        operator: Option<BinaryOperator>,
        target: Operand,
        value: Operand,
        span: Span,
    ) -> Result<ExprId> {
        let (place, value) = (self.expression(target)?, self.expression(value)?);
        let ty = self.type_of(place);
        let Some(operator) = operator else {
            self.require_writable(match self.module[place].kind {
                ExprKind::Convert(Conversion::Flat, whole) if ty.as_numeric().is_none() => whole,
                _ => place,
            })?;
            let value = self.convert(value, ty)?;
            return Ok(self.add(ExprKind::Assign(place, value), ty, span));
        };
        let Some(((left, shape), (right, _))) = self.numeric_pair(place, value) else {
            bail!(span, "`{}=` needs scalars, vectors or matrices", operator.as_str());
        };
        self.require_writable(place)?;
        let op = binary_op(operator);
        let value =
            self.convert_right(op, value, TypeId::numeric(operand_scalar(operator, left, right, span)?, shape))?;
        Ok(self.add(ExprKind::CompoundAssign { op, place, value, postfix: false }, ty, span))
    }

    pub(super) fn conditional(
        &mut self,
        condition: Operand,
        then: Operand,
        otherwise: Operand,
        span: Span,
    ) -> Result<ExprId> {
        let condition = self.expression(condition)?;
        let (then, otherwise) = (self.expression(then)?, self.expression(otherwise)?);
        let condition_shape = self.numeric(condition).map_or(Shape::Scalar, |(_, shape)| shape);
        if self.is_2021() && condition_shape.count() > 1 {
            bail!(span, "in HLSL 2021 `?:` needs a scalar condition; `select` takes vectors");
        }
        let (ty, shape) = match self.numeric_pair(then, otherwise) {
            Some((first, second)) => {
                let shape = common_shape(first.1, second.1).ok_or_else(|| self.mismatch(then, otherwise, span))?;
                let shape = match (shape.count(), condition_shape.count()) {
                    (1, 1) => Shape::Scalar,
                    (1, _) => condition_shape,
                    (count, _) if shape.dimensions().0 == 1 => Shape::Vector(count),
                    _ => shape,
                };
                let enumeration = self.common_enum(then, otherwise).filter(|_| shape == Shape::Scalar);
                (enumeration.unwrap_or(TypeId::numeric(common_scalar(first.0, second.0), shape)), Some(shape))
            }
            _ if self.conversion_cost(self.type_of(otherwise), self.type_of(then)).is_some() => {
                (self.type_of(then), None)
            }
            _ => (self.type_of(otherwise), None),
        };
        let (then, otherwise) = (self.convert(then, ty)?, self.convert(otherwise, ty)?);
        let selected = shape.filter(|_| !self.is_2021());
        let condition = self.convert(condition, TypeId::numeric(Scalar::Bool, selected.unwrap_or(Shape::Scalar)))?;
        let kind = if selected.is_some() { ExprKind::Select } else { ExprKind::Conditional };
        let kind = kind(self.folded(condition), then, otherwise);
        Ok(self.add(kind, ty, span))
    }

    /// The types of two numeric operands. Like a literal, an enumerator adapts to a 16-bit operand.
    #[inline]
    fn numeric_pair(&self, left: ExprId, right: ExprId) -> Option<((Scalar, Shape), (Scalar, Shape))> {
        let (first, second) = (self.numeric(left)?, self.numeric(right)?);
        let adapted = |operand, own: (Scalar, Shape), other: Scalar| {
            if self.type_of(operand).as_numeric().is_none() && other.bits() == 16 {
                (Scalar::LiteralInt, own.1)
            } else {
                own
            }
        };
        Some((adapted(left, first, second.0), adapted(right, second, first.0)))
    }

    /// The type of two numeric operands, if both have the same enum.
    fn common_enum(&self, left: ExprId, right: ExprId) -> Option<TypeId> {
        Some(self.type_of(left)).filter(|&ty| ty == self.type_of(right) && ty.as_numeric().is_none())
    }

    #[inline]
    pub(super) fn numeric(&self, value: ExprId) -> Option<(Scalar, Shape)> {
        self.module.types.numeric(self.type_of(value))
    }

    #[cold]
    fn mismatch(&self, left: ExprId, right: ExprId, span: Span) -> dxsig_syntax::Diagnostic {
        let (left, right) = (self.describe(self.type_of(left)), self.describe(self.type_of(right)));
        dxsig_syntax::Diagnostic::error(format!("`{left}` and `{right}` have no shape in common")).at(span)
    }
}

fn operator_name(spelling: &str) -> Symbol {
    Symbol::intern(&["operator", spelling].concat())
}

/// The component type in which an operator other than `&&` and `||` computes.
fn operand_scalar(operator: BinaryOperator, left: Scalar, right: Scalar, span: Span) -> Result<Scalar> {
    use BinaryOperator::*;
    let is_shift = matches!(operator, ShiftLeft | ShiftRight);
    if (is_shift || matches!(operator, BitAnd | BitOr | BitXor)) && (left.is_float() || right.is_float()) {
        bail!(span, "`{}` needs integers", operator.as_str());
    }
    let scalar = match (left, right) {
        _ if !is_shift => common_scalar(left, right),
        (Scalar::LiteralInt, Scalar::LiteralInt | Scalar::Uint) => right,
        (Scalar::LiteralInt, _) => Scalar::Int,
        _ => left,
    };
    Ok(if scalar == Scalar::Bool && !binary_op(operator).is_comparison() { Scalar::Int } else { scalar })
}

fn binary_op(operator: BinaryOperator) -> BinaryOp {
    match operator {
        BinaryOperator::Add => BinaryOp::Add,
        BinaryOperator::Subtract => BinaryOp::Subtract,
        BinaryOperator::Multiply => BinaryOp::Multiply,
        BinaryOperator::Divide => BinaryOp::Divide,
        BinaryOperator::Remainder => BinaryOp::Remainder,
        BinaryOperator::ShiftLeft => BinaryOp::ShiftLeft,
        BinaryOperator::ShiftRight => BinaryOp::ShiftRight,
        BinaryOperator::BitAnd | BinaryOperator::LogicalAnd => BinaryOp::And,
        BinaryOperator::BitOr | BinaryOperator::LogicalOr => BinaryOp::Or,
        BinaryOperator::BitXor => BinaryOp::Xor,
        BinaryOperator::Equal => BinaryOp::Equal,
        BinaryOperator::NotEqual => BinaryOp::NotEqual,
        BinaryOperator::Less => BinaryOp::Less,
        BinaryOperator::LessEqual => BinaryOp::LessEqual,
        BinaryOperator::Greater => BinaryOp::Greater,
        BinaryOperator::GreaterEqual => BinaryOp::GreaterEqual,
    }
}
