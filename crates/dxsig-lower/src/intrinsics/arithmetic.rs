//! Intrinsics that work on each component by itself.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG2_E, LOG10_2, PI};

use dxsig_flow::ir::{self, Binary, Cast, Domain, Dxil, Op, Predicate, Value};
use dxsig_sema::{Intrinsic::*, Scalar, UnaryOp};

use super::{Call, Outputs};
use crate::lowerer::Lowerer;

/// The variant of an operation for floating-point, signed or unsigned operands.
fn by_kind(scalar: Scalar, [float, signed, unsigned]: [Dxil; 3]) -> Dxil {
    if scalar.is_float() {
        float
    } else if scalar.is_signed() {
        signed
    } else {
        unsigned
    }
}

const MAXIMUM: [Dxil; 3] = [Dxil::FMax, Dxil::IMax, Dxil::UMax];
const MINIMUM: [Dxil; 3] = [Dxil::FMin, Dxil::IMin, Dxil::UMin];

impl Lowerer<'_> {
    /// The intrinsics that are one DXIL operation.
    pub(super) fn single_operation(&mut self, call: &Call) -> Option<Value> {
        let dxil = match call.intrinsic {
            abs if call.scalar.is_float() => Dxil::FAbs,
            acos => Dxil::Acos,
            asdouble => Dxil::MakeDouble,
            asin => Dxil::Asin,
            atan => Dxil::Atan,
            ceil => Dxil::RoundUp,
            cos => Dxil::Cos,
            cosh => Dxil::Hcos,
            countbits => Dxil::Countbits,
            ddx | ddx_coarse => Dxil::DerivCoarseX,
            ddx_fine => Dxil::DerivFineX,
            ddy | ddy_coarse => Dxil::DerivCoarseY,
            ddy_fine => Dxil::DerivFineY,
            exp2 => Dxil::Exp,
            f16tof32 => Dxil::LegacyF16ToF32,
            f32tof16 => Dxil::LegacyF32ToF16,
            firstbitlow => Dxil::FirstbitLo,
            floor => Dxil::RoundDown,
            fma => Dxil::Fma,
            frac => Dxil::Frc,
            isfinite => Dxil::IsFinite,
            isinf => Dxil::IsInf,
            isnan => Dxil::IsNaN,
            isnormal => Dxil::IsNormal,
            log2 => Dxil::Log,
            mad => by_kind(call.scalar, [Dxil::FMad, Dxil::IMad, Dxil::IMad]),
            max => by_kind(call.scalar, MAXIMUM),
            min => by_kind(call.scalar, MINIMUM),
            reversebits => Dxil::Bfrev,
            round => Dxil::RoundNearest,
            rsqrt => Dxil::Rsqrt,
            saturate => Dxil::Saturate,
            sin => Dxil::Sin,
            sinh => Dxil::Hsin,
            sqrt => Dxil::Sqrt,
            tan => Dxil::Tan,
            tanh => Dxil::Htan,
            trunc => Dxil::RoundToZero,
            _ => return None,
        };
        Some(self.call(dxil, call.result, &call.inputs))
    }

    pub(super) fn arithmetic_intrinsic(&mut self, call: &Call, outputs: &mut Outputs) -> Option<Value> {
        Some(match (call.intrinsic, &call.inputs[..]) {
            (NonUniformResourceIndex, &[x]) => x,
            (abs, &[x]) if !call.scalar.is_signed() => x,
            (abs, &[x]) => {
                let negated = self.unary(UnaryOp::Negate, x);
                self.math(Dxil::IMax, &[x, negated])
            }
            (and, &[x, y]) => self.binary(Binary::And, x, y),
            (or, &[x, y]) => self.binary(Binary::Or, x, y),
            (select, &[condition, x, y]) => self.select(condition, x, y),
            (asuint, &[x]) if call.scalar == Scalar::Double => {
                let ty = self.type_of(x).with_scalar(ir::Scalar::I32);
                outputs.extend(
                    [Dxil::SplitDoubleLow, Dxil::SplitDoubleHigh].map(|half| (self.call(half, ty, &[x]), Scalar::Uint)),
                );
                self.void()
            }
            (asfloat | asint | asuint | asfloat16 | asint16 | asuint16, &[x]) => self.reinterpret(x, call.result),
            (atan2, &[y, x]) => self.atan2(y, x),
            (clamp, &[x, low, high]) => {
                let raised = self.math(by_kind(call.scalar, MAXIMUM), &[x, low]);
                self.math(by_kind(call.scalar, MINIMUM), &[raised, high])
            }
            (degrees, &[x]) => self.scaled(x, 180.0 / PI),
            (radians, &[x]) => self.scaled(x, PI / 180.0),
            (exp, &[x]) => {
                let exponent = self.scaled(x, LOG2_E);
                self.math(Dxil::Exp, &[exponent])
            }
            (log | log10, &[x]) => {
                let logarithm = self.math(Dxil::Log, &[x]);
                self.scaled(logarithm, if call.intrinsic == log { LN_2 } else { LOG10_2 })
            }
            (firstbithigh, &[x]) => self.highest_bit(x, call),
            (fmod, &[x, y]) => self.fmod(x, y),
            (frexp, &[x]) => self.frexp(x, outputs),
            (fwidth, &[x]) => {
                let [across, down] = [Dxil::DerivCoarseX, Dxil::DerivCoarseY].map(|derivative| {
                    let change = self.math(derivative, &[x]);
                    self.math(Dxil::FAbs, &[change])
                });
                self.add(across, down)
            }
            (ldexp, &[x, exponent]) => {
                let factor = self.math(Dxil::Exp, &[exponent]);
                self.multiply(factor, x)
            }
            (lerp, &[x, y, weight]) => {
                let difference = self.subtract(y, x);
                let change = self.multiply(weight, difference);
                self.add(x, change)
            }
            (modf, &[x]) => {
                let whole = self.math(Dxil::RoundToZero, &[x]);
                outputs.push((whole, call.scalar));
                self.subtract(x, whole)
            }
            (pow, &[x, y]) => self.power(x, y),
            (rcp, &[x]) => {
                let one = self.number_like(x, 1.0);
                self.binary(Binary::FDiv, one, x)
            }
            (sign, &[x]) => self.sign(x, call.scalar),
            (sincos, &[x]) => {
                outputs.extend([Dxil::Sin, Dxil::Cos].map(|function| (self.math(function, &[x]), call.scalar)));
                self.void()
            }
            (smoothstep, &[low, high, x]) => self.smoothstep(low, high, x),
            (step, &[edge, x]) => {
                let (is_below, zero, one) = (self.less(x, edge), self.number_like(x, 0.0), self.number_like(x, 1.0));
                self.select(is_below, zero, one)
            }
            _ => return None,
        })
    }

    pub(super) fn scaled(&mut self, value: Value, factor: f64) -> Value {
        let factor = self.number_like(value, factor);
        self.multiply(value, factor)
    }

    fn reinterpret(&mut self, value: Value, ty: ir::Type) -> Value {
        if self.type_of(value) == ty { value } else { self.emit(Op::Cast(Cast::Reinterpret), ty, &[value]) }
    }

    /// `exp2(log2(x) * y)`, but a square is a product, and so is any small whole power in HLSL 2016.
    pub(super) fn power(&mut self, x: Value, y: Value) -> Value {
        match (self.function.float_value(x), self.function.float_value(y)) {
            (Some(base), Some(exponent)) if !self.type_of(x).is_vector() => self.number_like(x, base.powf(exponent)),
            (_, Some(2.0)) => self.multiply(x, x),
            (_, Some(exponent))
                if self.settings.is_fxc_compatible && exponent.fract() == 0.0 && exponent.abs() <= 8.0 =>
            {
                let one = self.number_like(x, 1.0);
                let product = (0..exponent.abs() as u32).fold(one, |product, _| self.multiply(product, x));
                if exponent < 0.0 { self.binary(Binary::FDiv, one, product) } else { product }
            }
            _ => {
                let logarithm = self.math(Dxil::Log, &[x]);
                let exponent = self.multiply(logarithm, y);
                self.math(Dxil::Exp, &[exponent])
            }
        }
    }

    fn atan2(&mut self, y: Value, x: Value) -> Value {
        let ratio = self.binary(Binary::FDiv, y, x);
        let angle = self.math(Dxil::Atan, &[ratio]);
        let [zero, pi, up, down] = [0.0, PI, FRAC_PI_2, -FRAC_PI_2].map(|number| self.number_like(x, number));
        let (turned, turned_back) = (self.add(angle, pi), self.subtract(angle, pi));
        let (is_left, is_on_axis) = (self.less(x, zero), self.compare(Domain::Float, Predicate::EQUAL, x, zero));
        let (is_above, is_below) =
            (self.compare(Domain::Float, Predicate::GREATER | Predicate::EQUAL, y, zero), self.less(y, zero));
        let cases = [
            (is_left, is_above, turned),
            (is_left, is_below, turned_back),
            (is_on_axis, is_below, down),
            (is_on_axis, is_above, up),
        ];
        cases.into_iter().fold(angle, |otherwise, (first, second, value)| {
            let applies = self.binary(Binary::And, first, second);
            self.select(applies, value, otherwise)
        })
    }

    fn fmod(&mut self, x: Value, y: Value) -> Value {
        let ratio = self.binary(Binary::FDiv, x, y);
        let opposite = self.unary(UnaryOp::Negate, ratio);
        let is_positive = self.compare(Domain::Float, Predicate::GREATER | Predicate::EQUAL, ratio, opposite);
        let size = self.math(Dxil::FAbs, &[ratio]);
        let fraction = self.math(Dxil::Frc, &[size]);
        let negated = self.unary(UnaryOp::Negate, fraction);
        let signed = self.select(is_positive, fraction, negated);
        self.multiply(signed, y)
    }

    fn frexp(&mut self, x: Value, outputs: &mut Outputs) -> Value {
        let (ty, integers) = (self.type_of(x), self.type_of(x).with_scalar(ir::Scalar::I32));
        let is_nonzero = self.is_nonzero(x);
        let (keep, bits) =
            (self.emit(Op::Cast(Cast::SignExtend), integers, &[is_nonzero]), self.reinterpret(x, integers));
        let mut field = |steps: [(Binary, u32); 2]| {
            let value = steps.into_iter().fold(bits, |value, (binary, number)| {
                let constant = self.function.constant(integers, number.into());
                self.binary(binary, value, constant)
            });
            self.binary(Binary::And, value, keep)
        };
        let exponent = field([(Binary::And, 0x7f80_0000), (Binary::Sub, 0x3f00_0000)]);
        let mantissa = field([(Binary::And, 0x007f_ffff), (Binary::Or, 0x3f00_0000)]);
        let places = self.function.constant(integers, 23);
        outputs.push((self.binary(Binary::AShr, exponent, places), Scalar::Int));
        self.reinterpret(mantissa, ty)
    }

    /// DXIL counts from the top bit, and HLSL from the bottom one.
    fn highest_bit(&mut self, x: Value, call: &Call) -> Value {
        let from_top =
            self.call(if call.scalar.is_signed() { Dxil::FirstbitSHi } else { Dxil::FirstbitHi }, call.result, &[x]);
        let [top, none] = [f64::from(call.scalar.bits() - 1), -1.0].map(|number| self.number_like(from_top, number));
        let (from_bottom, is_none) =
            (self.subtract(top, from_top), self.compare(Domain::Signed, Predicate::EQUAL, from_top, none));
        self.select(is_none, none, from_bottom)
    }

    fn sign(&mut self, x: Value, scalar: Scalar) -> Value {
        if scalar.is_unsigned() {
            let is_nonzero = self.is_nonzero(x);
            return self.cast(is_nonzero, Scalar::Bool, Scalar::Int);
        }
        let zero = self.number_like(x, 0.0);
        let tests = [self.less(zero, x), self.less(x, zero)];
        let [positive, negative] = tests.map(|test| self.cast(test, Scalar::Bool, Scalar::Int));
        self.subtract(positive, negative)
    }

    fn smoothstep(&mut self, low: Value, high: Value, x: Value) -> Value {
        let (range, offset) = (self.subtract(high, low), self.subtract(x, low));
        let ratio = self.binary(Binary::FDiv, offset, range);
        let t = self.math(Dxil::Saturate, &[ratio]);
        let (three, twice) = (self.number_like(t, 3.0), self.scaled(t, 2.0));
        let rest = self.subtract(three, twice);
        let product = self.multiply(t, rest);
        self.multiply(t, product)
    }
}
