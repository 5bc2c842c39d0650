//! Intrinsics that mix the components of vectors and matrices.

use dxsig_flow::ir::{self, Binary, Domain, Dxil, Predicate, Value, Values};
use dxsig_sema::{Intrinsic::*, Scalar, Shape, UnaryOp};

use super::Call;
use crate::lowerer::Lowerer;
use crate::place::Lanes;

impl Lowerer<'_> {
    pub(super) fn geometry_intrinsic(&mut self, call: &Call) -> Option<Value> {
        Some(match (call.intrinsic, &call.inputs[..]) {
            (all | any, &[x]) if self.function.keeps_vectors && self.type_of(x).is_vector() => {
                let reduction = if call.intrinsic == all { Dxil::VectorReduceAnd } else { Dxil::VectorReduceOr };
                let truths = self.is_nonzero(x);
                self.call(reduction, call.result, &[truths])
            }
            (all, &[x]) => self.reduce_truth(Binary::And, x),
            (any, &[x]) => self.reduce_truth(Binary::Or, x),
            (cross, &[a, b]) => self.cross(a, b),
            (determinant, &[matrix]) => {
                let elements = self.lanes(matrix);
                self.determinant(&elements)
            }
            (distance, &[a, b]) => {
                let difference = self.subtract(a, b);
                self.length(difference)
            }
            (dot, &[a, b]) if self.function.keeps_vectors && is_float_vector(self.type_of(a)) => {
                self.call(Dxil::FDot, call.result, &[a, b])
            }
            (dot, &[a, b]) => self.dot(a, b),
            (dst, &[a, b]) => {
                let (a, b) = (self.lanes(a), self.lanes(b));
                let lanes = [self.number_like(a[0], 1.0), self.multiply(a[1], b[1]), a[2], b[3]];
                self.gather(&lanes)
            }
            (faceforward, &[normal, incident, reference]) => {
                let cosine = self.dot(incident, reference);
                let zero = self.number_like(cosine, 0.0);
                let (is_facing, opposite) = (self.less(cosine, zero), self.unary(UnaryOp::Negate, normal));
                self.select(is_facing, normal, opposite)
            }
            (length, &[x]) => self.length(x),
            (lit, &[n_dot_l, n_dot_h, exponent]) => self.lit(n_dot_l, n_dot_h, exponent),
            (mul, &[a, b]) => self.mul([a, b], [0, 1].map(|index| self.shape(call, index))),
            (normalize, &[x]) => {
                let square = self.dot(x, x);
                let factor = self.math(Dxil::Rsqrt, &[square]);
                self.times_scalar(x, factor)
            }
            (reflect, &[incident, normal]) => {
                let cosine = self.dot(incident, normal);
                let twice = self.scaled(cosine, 2.0);
                let change = self.times_scalar(normal, twice);
                self.subtract(incident, change)
            }
            (refract, &[incident, normal, ratio]) => self.refract(incident, normal, ratio),
            (transpose, &[matrix]) => {
                let (rows, columns) = self.shape(call, 0).dimensions();
                let lanes: Lanes =
                    (0..rows * columns).map(|lane| (lane % rows * columns + lane / rows) as u16).collect();
                self.shuffle(matrix, &lanes)
            }
            (D3DCOLORtoUBYTE4, &[color]) => {
                let swizzled = self.shuffle(color, &[2, 1, 0, 3]);
                let scaled = self.scaled(swizzled, 255.001953);
                self.cast(scaled, Scalar::Float, Scalar::Int)
            }
            (AddUint64, &[a, b]) => self.add_with_carry(a, b),
            (msad4, &[reference, source, sums]) => self.msad4(reference, source, sums),
            (dot2add | dot4add_i8packed | dot4add_u8packed | pack_s8 | pack_u8 | pack_clamp_s8 | pack_clamp_u8, _)
            | (unpack_s8s16 | unpack_s8s32 | unpack_u8u16 | unpack_u8u32, _) => self.tagged(Dxil::Packed, call),
            _ => return None,
        })
    }

    /// An operation that several intrinsics share, with a last operand that tells them apart.
    pub(super) fn tagged(&mut self, dxil: Dxil, call: &Call) -> Value {
        let tag = self.integer(call.intrinsic as u32);
        let operands: Values = call.inputs.iter().copied().chain([tag]).collect();
        self.call(dxil, call.result, &operands)
    }

    fn shape(&self, call: &Call, index: usize) -> Shape {
        self.module.types.numeric(self.module[call.expressions[index]].ty).map_or(Shape::Scalar, |(_, shape)| shape)
    }

    /// Combines all lanes with one operation, from the first to the last.
    pub(super) fn reduce(&mut self, vector: Value, mut combine: impl FnMut(&mut Self, Value, Value) -> Value) -> Value {
        let lanes = self.lanes(vector);
        lanes[1..].iter().fold(lanes[0], |result, &lane| combine(self, result, lane))
    }

    pub(super) fn reduce_truth(&mut self, logic: Binary, vector: Value) -> Value {
        let truths = self.is_nonzero(vector);
        self.reduce(truths, |this, left, right| this.binary(logic, left, right))
    }

    fn times_scalar(&mut self, vector: Value, factor: Value) -> Value {
        let factor = self.splat(factor, self.type_of(vector).lanes);
        self.multiply(vector, factor)
    }

    /// A product and then a chain of `mad`, in which a factor of zero folds.
    fn sum_of_products(&mut self, mut pairs: impl Iterator<Item = (Value, Value)>) -> Value {
        let (left, right) = pairs.next().expect("a vector has a component");
        let operation = if self.type_of(left).scalar.is_float() { Dxil::FMad } else { Dxil::IMad };
        let first = self.multiply(left, right);
        pairs.fold(first, |sum, (left, right)| self.math(operation, &[left, right, sum]))
    }

    /// A floating-point dot product is one operation, in which nothing folds.
    fn dot(&mut self, a: Value, b: Value) -> Value {
        let ty = self.type_of(a);
        if !is_float_vector(ty) {
            let (a, b) = (self.lanes(a), self.lanes(b));
            return self.sum_of_products(a.into_iter().zip(b));
        }
        let operation = [Dxil::Dot2, Dxil::Dot3, Dxil::Dot4].get(usize::from(ty.lanes) - 2).unwrap_or(&Dxil::FDot);
        self.call(*operation, ty.element(), &[a, b])
    }

    fn mul(&mut self, [a, b]: [Value; 2], shapes: [Shape; 2]) -> Value {
        let (rows, inner, columns) = match shapes {
            [Shape::Scalar, _] => return self.times_scalar(b, a),
            [_, Shape::Scalar] => return self.times_scalar(a, b),
            [Shape::Vector(_), Shape::Vector(_)] => return self.dot(a, b),
            [left, Shape::Vector(size)] => (left.dimensions().0, size, 1),
            [left, Shape::Matrix(inner, columns)] => (left.dimensions().0, inner, columns),
        };
        let (a, b) = (self.lanes(a), self.lanes(b));
        let element = |lane: u32| {
            let (row, column) = (lane / columns, lane % columns);
            self.sum_of_products(
                (0..inner).map(|k| (a[(row * inner + k) as usize], b[(k * columns + column) as usize])),
            )
        };
        let elements: Values = (0..rows * columns).map(element).collect();
        self.gather(&elements)
    }

    fn cross(&mut self, a: Value, b: Value) -> Value {
        let (a, b) = (self.lanes(a), self.lanes(b));
        let lanes = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| self.determinant(&[a[i], a[j], b[i], b[j]]));
        self.gather(&lanes)
    }

    /// Expands along the first row.
    fn determinant(&mut self, elements: &[Value]) -> Value {
        let size = elements.len().isqrt();
        if size == 1 {
            return elements[0];
        }
        let mut sum = None;
        for column in 0..size {
            let minor: Values =
                (size..elements.len()).filter(|index| index % size != column).map(|index| elements[index]).collect();
            let cofactor = self.determinant(&minor);
            let term = self.multiply(elements[column], cofactor);
            sum = Some(
                sum.map_or(term, |sum| if column % 2 == 0 { self.add(sum, term) } else { self.subtract(sum, term) }),
            );
        }
        sum.expect("a matrix has a column")
    }

    fn length(&mut self, vector: Value) -> Value {
        if !self.type_of(vector).is_vector() {
            return self.math(Dxil::FAbs, &[vector]);
        }
        let lanes = self.lanes(vector);
        let first = self.multiply(lanes[0], lanes[0]);
        let sum = lanes[1..].iter().fold(first, |sum, &lane| {
            let square = self.multiply(lane, lane);
            self.add(sum, square)
        });
        self.math(Dxil::Sqrt, &[sum])
    }

    fn lit(&mut self, n_dot_l: Value, n_dot_h: Value, exponent: Value) -> Value {
        let [zero, one] = [0.0, 1.0].map(|number| self.number_like(n_dot_l, number));
        let (is_unlit, is_turned) = (self.less(n_dot_l, zero), self.less(n_dot_h, zero));
        let (is_matte, highlight) = (self.binary(Binary::Or, is_unlit, is_turned), self.power(n_dot_h, exponent));
        let lanes = [one, self.select(is_unlit, zero, n_dot_l), self.select(is_matte, zero, highlight), one];
        self.gather(&lanes)
    }

    fn refract(&mut self, incident: Value, normal: Value, ratio: Value) -> Value {
        let cosine = self.dot(incident, normal);
        let [zero, one] = [0.0, 1.0].map(|number| self.number_like(ratio, number));
        let (cosine_squared, ratio_squared) = (self.multiply(cosine, cosine), self.multiply(ratio, ratio));
        let sine_squared = self.subtract(one, cosine_squared);
        let bent = self.multiply(sine_squared, ratio_squared);
        let discriminant = self.subtract(one, bent);
        let passes = self.compare(Domain::Float, Predicate::GREATER | Predicate::EQUAL, discriminant, zero);
        let (root, along) = (self.math(Dxil::Sqrt, &[discriminant]), self.multiply(ratio, cosine));
        let depth = self.add(along, root);
        let (straight, change) = (self.times_scalar(incident, ratio), self.times_scalar(normal, depth));
        let (refracted, nothing) = (self.subtract(straight, change), self.number_like(incident, 0.0));
        self.select(passes, refracted, nothing)
    }

    /// Each pair of lanes is the low and the high half of a 64-bit number.
    fn add_with_carry(&mut self, a: Value, b: Value) -> Value {
        let (a, b) = (self.lanes(a), self.lanes(b));
        let mut lanes = Values::new();
        for (a, b) in a.chunks(2).zip(b.chunks(2)) {
            let low = self.call(Dxil::Packed, ir::Type::I32.with_lanes(2), &[a[0], b[0]]);
            lanes.push(self.lane(low, 0));
            if let ([_, a], [_, b]) = (a, b) {
                let (high, carry) = (self.add(*a, *b), self.lane(low, 1));
                lanes.push(self.add(high, carry));
            }
        }
        self.gather(&lanes)
    }

    /// Each lane looks at the eight source bytes from one byte further on, so the first needs only the low word.
    fn msad4(&mut self, reference: Value, source: Value, sums: Value) -> Value {
        let (words, sums) = (self.lanes(source), self.lanes(sums));
        let lanes = [0, 1, 2, 3].map(|lane| {
            let shift = self.integer(8 * lane);
            let window = if lane == 0 { words[0] } else { self.math(Dxil::Bfi, &[shift, words[1], words[0]]) };
            self.math(Dxil::Msad, &[reference, window, sums[lane as usize]])
        });
        self.gather(&lanes)
    }
}

fn is_float_vector(ty: ir::Type) -> bool {
    ty.is_vector() && matches!(ty.scalar, ir::Scalar::F16 | ir::Scalar::F32)
}
