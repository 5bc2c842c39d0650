//! Operators and conversions on scalars, vectors and matrices.

use dxsig_flow::ir::{self, Binary, Cast, Domain, Op, Predicate, Value};
use dxsig_sema::{BinaryOp, Scalar, Shape, TypeId, UnaryOp};

use crate::layout::ir_scalar;
use crate::lowerer::Lowerer;
use crate::place::Lanes;

impl Lowerer<'_> {
    /// Converts each lane.
    pub fn cast(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        let (source, target) = (self.type_of(value), self.type_of(value).with_scalar(ir_scalar(to)));
        let cast = match (from.is_float(), to.is_float()) {
            _ if source == target || source.scalar == ir::Scalar::Handle => return value,
            _ if to == Scalar::Bool => return self.is_nonzero(value),
            (true, true) => Cast::FloatToFloat,
            (true, false) if to.is_signed() => Cast::FloatToSigned,
            (true, false) => Cast::FloatToUnsigned,
            (false, true) if from.is_signed() => Cast::SignedToFloat,
            (false, true) => Cast::UnsignedToFloat,
            (false, false) if to.bits() < from.bits() => Cast::Truncate,
            (false, false) if from.is_signed() => Cast::SignExtend,
            (false, false) => Cast::ZeroExtend,
        };
        self.emit(Op::Cast(cast), target, &[value])
    }

    /// Converts between numeric types of any shape: a single component is repeated, and extra ones are dropped.
    pub fn convert(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        let value = self.cast(value, self.layouts.scalar(from), self.layouts.scalar(to));
        match (self.type_of(value).lanes, self.layouts.ir_type(to).lanes) {
            (have, want) if have == want => value,
            (1, want) => self.splat(value, want),
            (have, want) if have > want => self.shuffle(value, &self.kept_lanes(from, to)),
            (_, want) => {
                let mut lanes = self.lanes(value);
                lanes.resize(want.into(), self.function.undefined(self.type_of(value).element()));
                self.gather(&lanes)
            }
        }
    }

    /// The lanes of `from` that a truncation or a change of shape to `to` keeps.
    pub fn kept_lanes(&self, from: TypeId, to: TypeId) -> Lanes {
        let shape = |ty: TypeId| self.module.types.numeric(ty).map_or(Shape::Scalar, |(_, shape)| shape);
        match (shape(from), shape(to)) {
            (Shape::Matrix(old_rows, stride), Shape::Matrix(rows, columns))
                if rows <= old_rows && columns <= stride =>
            {
                (0..rows * columns).map(|lane| (lane / columns * stride + lane % columns) as u16).collect()
            }
            (_, shape) => (0..shape.count() as u16).collect(),
        }
    }

    pub fn compare(&mut self, domain: Domain, outcomes: u8, left: Value, right: Value) -> Value {
        let ty = self.type_of(left);
        let domain = if ty.scalar.is_float() { Domain::Float } else { domain };
        self.emit(Op::Compare(Predicate::new(domain, outcomes)), ty.with_scalar(ir::Scalar::Bool), &[left, right])
    }

    /// `left < right`, for floating-point or signed operands.
    pub fn less(&mut self, left: Value, right: Value) -> Value {
        self.compare(Domain::Signed, Predicate::LESS, left, right)
    }

    pub fn is_nonzero(&mut self, value: Value) -> Value {
        if self.type_of(value).scalar == ir::Scalar::Bool {
            return value;
        }
        let zero = self.number_like(value, 0.0);
        self.compare(Domain::Unsigned, Predicate::UNEQUAL, value, zero)
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        if op == UnaryOp::Negate {
            let zero = self.number_like(operand, -0.0);
            return self.subtract(zero, operand);
        }
        let all = self.number_like(operand, -1.0);
        self.binary(Binary::Xor, operand, all)
    }

    fn arithmetic(&mut self, [on_integers, on_floats]: [Binary; 2], left: Value, right: Value) -> Value {
        self.binary(if self.type_of(left).scalar.is_float() { on_floats } else { on_integers }, left, right)
    }

    pub fn add(&mut self, left: Value, right: Value) -> Value {
        self.arithmetic([Binary::Add, Binary::FAdd], left, right)
    }

    pub fn subtract(&mut self, left: Value, right: Value) -> Value {
        self.arithmetic([Binary::Sub, Binary::FSub], left, right)
    }

    pub fn multiply(&mut self, left: Value, right: Value) -> Value {
        self.arithmetic([Binary::Mul, Binary::FMul], left, right)
    }

    /// A binary operator on operands whose components have type `scalar`.
    pub fn operator(&mut self, op: BinaryOp, scalar: Scalar, left: Value, right: Value) -> Value {
        let by_sign = |signed: Binary, unsigned: Binary| if scalar.is_signed() { signed } else { unsigned };
        let outcomes = match op {
            BinaryOp::Add => return self.add(left, right),
            BinaryOp::Subtract => return self.subtract(left, right),
            BinaryOp::Multiply => return self.multiply(left, right),
            BinaryOp::Divide => {
                return self.arithmetic([by_sign(Binary::SDiv, Binary::UDiv), Binary::FDiv], left, right);
            }
            BinaryOp::Remainder => {
                return self.arithmetic([by_sign(Binary::SRem, Binary::URem), Binary::FRem], left, right);
            }
            BinaryOp::ShiftLeft => return self.shift(Binary::Shl, left, right),
            BinaryOp::ShiftRight => return self.shift(by_sign(Binary::AShr, Binary::LShr), left, right),
            BinaryOp::And => return self.binary(Binary::And, left, right),
            BinaryOp::Or => return self.binary(Binary::Or, left, right),
            BinaryOp::Xor => return self.binary(Binary::Xor, left, right),
            BinaryOp::Equal => Predicate::EQUAL,
            BinaryOp::NotEqual => Predicate::UNEQUAL,
            BinaryOp::Less => Predicate::LESS,
            BinaryOp::LessEqual => Predicate::LESS | Predicate::EQUAL,
            BinaryOp::Greater => Predicate::GREATER,
            BinaryOp::GreaterEqual => Predicate::GREATER | Predicate::EQUAL,
        };
        self.compare(if scalar.is_signed() { Domain::Signed } else { Domain::Unsigned }, outcomes, left, right)
    }

    /// HLSL uses only as many bits of the amount as the type needs.
    fn shift(&mut self, shift: Binary, value: Value, amount: Value) -> Value {
        let largest = self.number_like(amount, (self.type_of(value).scalar.width() - 1).into());
        let amount = self.binary(Binary::And, amount, largest);
        self.binary(shift, value, amount)
    }
}
