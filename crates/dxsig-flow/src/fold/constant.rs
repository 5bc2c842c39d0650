//! Operations on constants.

use std::cmp::Ordering;

use smallvec::SmallVec;

use crate::ir::{
    Binary, Cast, Domain, Dxil, Effect, Function, Op, Predicate, Scalar, Storage, Type, Value, Values, Variable,
};

impl Function {
    pub(super) fn fold_constants(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        if op == Op::Dxil(Dxil::Convergent) {
            return Some(operands[0]);
        }
        if op.effect() != Effect::Pure || operands.is_empty() || self.keeps_vectors && ty.is_vector() && op.is_call() {
            return None;
        }
        if let Op::Dxil(reduction @ (Dxil::VectorReduceAnd | Dxil::VectorReduceOr)) = op {
            return self.fold_reduction(reduction == Dxil::VectorReduceAnd, operands[0]);
        }
        if ty.is_vector() {
            let lanes = (0..ty.lanes).map(|lane| self.fold_constant_lane(op, ty, operands, lane));
            let lanes = lanes.collect::<Option<Values>>()?;
            return Some(self.constant_vector(&lanes));
        }
        let Some(bits) = operands.iter().map(|&operand| self.bits(operand)).collect::<Option<SmallVec<[u64; 8]>>>()
        else {
            return self.fold_undefined(op, ty, operands);
        };
        let operand_type = self[operands[0]].ty;
        match evaluate(op, ty.scalar, operand_type.scalar, &bits) {
            _ if operand_type.is_vector() => None,
            Some(result) => Some(self.constant(ty, result)),
            // Division by zero, an overlong shift or a number out of range.
            None if matches!(op, Op::Binary(_) | Op::Cast(_)) => Some(self.undefined(ty)),
            None => None,
        }
    }

    /// Whether all lanes of a constant are true, or else whether any is.
    fn fold_reduction(&mut self, needs_all: bool, vector: Value) -> Option<Value> {
        let lanes = self.operands(vector).map(|lane| self.bits(lane)).collect::<Option<SmallVec<[u64; 8]>>>()?;
        let truth = if needs_all { lanes.iter().min() } else { lanes.iter().max() };
        Some(self.constant(Type::BOOL, *truth?))
    }

    fn fold_constant_lane(&mut self, op: Op, ty: Type, operands: &[Value], lane: u16) -> Option<Value> {
        match op {
            Op::Build => Some(operands[usize::from(lane)]),
            Op::Insert(inserted) if inserted == lane => Some(operands[1]),
            Op::Insert(_) => self.find_lane(operands[0], lane),
            Op::Shuffle(swizzle) => self.find_lane(operands[0], swizzle.source(lane)),
            _ if op.is_lanewise() => {
                let lanes =
                    operands.iter().map(|&operand| self.find_lane(operand, lane)).collect::<Option<Values>>()?;
                self.fold_constants(op, ty.element(), &lanes)
            }
            _ => None,
        }
    }

    fn fold_undefined(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        match op {
            Op::Cast(Cast::ZeroExtend | Cast::SignExtend | Cast::SignedToFloat | Cast::UnsignedToFloat) => {
                Some(self.constant(ty, 0))
            }
            Op::Cast(_) => Some(self.undefined(ty)),
            // LLVM keeps such arithmetic, which then counts as a defined value.
            Op::Binary(Binary::FAdd | Binary::FSub | Binary::FMul) => None,
            Op::Binary(_) if ty.scalar.is_float() => Some(self.undefined(ty)),
            Op::Binary(binary) => self.fold_integer(binary, operands[0], operands[1]),
            Op::Compare(predicate) => self.fold_compare(predicate, operands[0], operands[1], false),
            Op::Select => self.fold_select(operands[0], operands[1], operands[2]),
            _ => None,
        }
    }

    /// A load from a constant table at a constant index.
    pub(super) fn fold_table_load(&mut self, variable: Variable, ty: Type, operands: &[Value]) -> Option<Value> {
        let element = self.initial_value(variable, self.bits(operands[0])?);
        if self[element].ty == ty {
            return Some(element);
        }
        let lane = self.bits(operands[1]).filter(|&lane| lane < self[element].ty.lanes.into())?;
        self.find_lane(element, lane as u16)
    }

    pub(crate) fn starts_as_zeros(&self, variable: Variable) -> bool {
        self[variable].initial.iter().all(|&element| self.bits(element) == Some(0))
    }

    /// What an element of a variable holds before any store.
    pub(crate) fn initial_value(&mut self, variable: Variable, index: u64) -> Value {
        let data = &self[variable];
        let is_zeroed = matches!(data.storage, Storage::Static | Storage::Constant)
            && index < data.length.unwrap_or(1).into()
            && data.ty.scalar != Scalar::Handle;
        match data.initial.get(index as usize) {
            Some(&value) => value,
            None if is_zeroed => self.constant(data.ty, 0),
            None => self.undefined(data.ty),
        }
    }
}

/// The bits of a scalar operation's result, given those of its operands, the first of which has type `input`.
pub(crate) fn evaluate(op: Op, result: Scalar, input: Scalar, operands: &[u64]) -> Option<u64> {
    let bits = match (op, operands) {
        (Op::Binary(binary), &[left, right]) if result.is_float() => {
            float_binary(binary, f64::from_bits(left), f64::from_bits(right)).to_bits()
        }
        (Op::Binary(binary), &[left, right]) => integer_binary(binary, result, left, right)?,
        (Op::Compare(predicate), &[left, right]) => compare(predicate, input, left, right).into(),
        (Op::Cast(cast), &[operand]) => convert(cast, input, result, operand)?,
        (Op::Select, &[condition, if_true, if_false]) => [if_false, if_true][usize::from(condition != 0)],
        (Op::Dxil(dxil), _) if input.is_float() => float_operation(dxil, result, operands)?,
        (Op::Dxil(dxil), _) => integer_operation(dxil, input, operands)?,
        _ => return None,
    };
    Some(if result.is_float() { result.round(f64::from_bits(bits)).to_bits() } else { result.truncate(bits) })
}

fn float_binary(binary: Binary, left: f64, right: f64) -> f64 {
    match binary {
        // LLVM negates a NaN like any number, and the two are then different constants.
        Binary::FSub if right.is_nan() && !left.is_nan() => -right,
        Binary::FAdd => left + right,
        Binary::FSub => left - right,
        Binary::FMul => left * right,
        Binary::FDiv => left / right,
        _ => left % right,
    }
}

fn integer_binary(binary: Binary, scalar: Scalar, left: u64, right: u64) -> Option<u64> {
    let (signed_left, signed_right) = (scalar.sign_extend(left), scalar.sign_extend(right));
    let shift = (right < scalar.width().into()).then_some(right);
    Some(match binary {
        Binary::Add => left.wrapping_add(right),
        Binary::Sub => left.wrapping_sub(right),
        Binary::Mul => left.wrapping_mul(right),
        Binary::UDiv => left.checked_div(right)?,
        Binary::URem => left.checked_rem(right)?,
        Binary::SDiv => signed_left.checked_div(signed_right)? as u64,
        Binary::SRem => signed_left.checked_rem(signed_right)? as u64,
        Binary::Shl => left << shift?,
        Binary::LShr => left >> shift?,
        Binary::AShr => (signed_left >> shift?) as u64,
        Binary::And => left & right,
        Binary::Or => left | right,
        Binary::Xor => left ^ right,
        _ => return None,
    })
}

fn compare(predicate: Predicate, scalar: Scalar, left: u64, right: u64) -> bool {
    let ordering = match predicate.domain {
        Domain::Float => f64::from_bits(left).partial_cmp(&f64::from_bits(right)),
        Domain::Signed => Some(scalar.sign_extend(left).cmp(&scalar.sign_extend(right))),
        Domain::Unsigned => Some(left.cmp(&right)),
    };
    predicate.holds_for(match ordering {
        Some(Ordering::Less) => Predicate::LESS,
        Some(Ordering::Equal) => Predicate::EQUAL,
        Some(Ordering::Greater) => Predicate::GREATER,
        None => Predicate::UNORDERED,
    })
}

fn convert(cast: Cast, from: Scalar, to: Scalar, bits: u64) -> Option<u64> {
    let number = f64::from_bits(bits);
    let largest = i128::from(to.mask());
    Some(match (cast, from, to) {
        (Cast::Truncate | Cast::ZeroExtend | Cast::FloatToFloat, ..) => bits,
        (Cast::SignExtend, ..) => from.sign_extend(bits) as u64,
        // DXC saturates where LLVM would give an undefined value.
        (Cast::FloatToSigned, ..) => (number as i128).clamp(-largest / 2 - 1, largest / 2) as u64,
        (Cast::FloatToUnsigned, ..) => (number as i128).clamp(0, largest) as u64,
        (Cast::SignedToFloat, ..) => (from.sign_extend(bits) as f64).to_bits(),
        (Cast::UnsignedToFloat, ..) => (bits as f64).to_bits(),
        (Cast::Reinterpret, Scalar::F32, _) => (number as f32).to_bits().into(),
        (Cast::Reinterpret, Scalar::F16, _) => half::f16::from_f64(number).to_bits().into(),
        (Cast::Reinterpret, _, Scalar::F32) => f64::from(f32::from_bits(bits as u32)).to_bits(),
        (Cast::Reinterpret, _, Scalar::F16) => half::f16::from_bits(bits as u16).to_f64().to_bits(),
        (Cast::Reinterpret, ..) => bits,
    })
}

fn float_operation(dxil: Dxil, result: Scalar, operands: &[u64]) -> Option<u64> {
    let numbers: SmallVec<[f64; 8]> = operands.iter().map(|&bits| f64::from_bits(bits)).collect();
    let x = numbers[0];
    let number = match (dxil, &numbers[1..]) {
        (Dxil::IsNaN, _) => return Some(x.is_nan().into()),
        (Dxil::IsInf, _) => return Some(x.is_infinite().into()),
        (Dxil::IsFinite, _) => return Some(x.is_finite().into()),
        _ if !numbers.iter().all(|number| number.is_finite()) => return None,
        (Dxil::FAbs, _) => x.abs(),
        (Dxil::Saturate, _) => x.clamp(0.0, 1.0) + 0.0,
        (Dxil::Cos, _) => x.cos(),
        (Dxil::Sin, _) => x.sin(),
        (Dxil::Tan, _) => x.tan(),
        (Dxil::Acos, _) => x.acos(),
        (Dxil::Asin, _) => x.asin(),
        (Dxil::Atan, _) => x.atan(),
        (Dxil::Hcos, _) => x.cosh(),
        (Dxil::Hsin, _) => x.sinh(),
        (Dxil::Htan, _) => x.tanh(),
        (Dxil::Exp, _) => x.exp2(),
        (Dxil::Frc, _) => x - x.floor(),
        (Dxil::Log, _) => x.log2(),
        (Dxil::Sqrt, _) => x.sqrt(),
        (Dxil::Rsqrt, _) if x >= 0.0 => return Some(x.sqrt().recip().to_bits()),
        (Dxil::RoundNearest, _) => x.round_ties_even(),
        (Dxil::RoundDown, _) => x.floor(),
        (Dxil::RoundUp, _) => x.ceil(),
        (Dxil::RoundToZero, _) => x.trunc(),
        (Dxil::FMax, &[y]) => x.max(y),
        (Dxil::FMin, &[y]) => x.min(y),
        (Dxil::FMad | Dxil::Fma, &[y, z]) => x * y + z,
        (Dxil::Dot2 | Dxil::Dot3 | Dxil::Dot4, _) => {
            let (left, right) = numbers.split_at(numbers.len() / 2);
            left.iter().zip(right).fold(0.0, |sum, (left, right)| result.round(sum + result.round(left * right)))
        }
        _ => return None,
    };
    // DXC leaves an operation alone if the C library reports an error, as for the logarithm of zero.
    number.is_finite().then(|| number.to_bits())
}

fn integer_operation(dxil: Dxil, scalar: Scalar, operands: &[u64]) -> Option<u64> {
    let signed = |&bits: &u64| scalar.sign_extend(bits);
    let from_top = |bits: u64| if bits == 0 { u64::MAX } else { (bits.leading_zeros() + scalar.width() - 64).into() };
    Some(match (dxil, operands) {
        (Dxil::Bfrev, &[x]) => x.reverse_bits() >> (64 - scalar.width()),
        (Dxil::Countbits, &[x]) => x.count_ones().into(),
        (Dxil::FirstbitLo, &[0]) => u64::MAX,
        (Dxil::FirstbitLo, &[x]) => x.trailing_zeros().into(),
        (Dxil::FirstbitSHi, &[x]) if signed(&x) < 0 => from_top(scalar.truncate(!x)),
        (Dxil::FirstbitHi | Dxil::FirstbitSHi, &[x]) => from_top(x),
        (Dxil::IMax, _) => operands.iter().copied().max_by_key(signed)?,
        (Dxil::IMin, _) => operands.iter().copied().min_by_key(signed)?,
        (Dxil::UMax, &[x, y]) => x.max(y),
        (Dxil::UMin, &[x, y]) => x.min(y),
        (Dxil::IMad, &[x, y, z]) => x.wrapping_mul(y).wrapping_add(z),
        _ => return None,
    })
}
