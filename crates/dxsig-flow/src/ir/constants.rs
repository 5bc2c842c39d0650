//! Constants, which are interned so that equal ones are the same value.

use super::{Bits, Function, Op, Type, Value, Values};

impl Function {
    /// The constant with these bits in every lane.
    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        let scalar = self.intern(ty.element(), Some(ty.scalar.truncate(bits)));
        if ty.is_vector() { self.constant_vector(&smallvec::smallvec![scalar; ty.lanes.into()]) } else { scalar }
    }

    /// The floating-point constant nearest to `number`, in every lane.
    pub fn float(&mut self, ty: Type, number: f64) -> Value {
        self.constant(ty, ty.scalar.round(number).to_bits())
    }

    /// A 32-bit integer constant.
    #[inline]
    pub fn integer(&mut self, number: u32) -> Value {
        self.small_integers.get(number as usize).and_then(|known| known.get()).unwrap_or_else(|| {
            let value = self.constant(Type::I32, number.into());
            self.small_integers.get_mut(number as usize).into_iter().for_each(|known| *known = value);
            value
        })
    }

    /// The value that nothing has defined.
    pub fn undefined(&mut self, ty: Type) -> Value {
        self.intern(ty, None)
    }

    pub(crate) fn constant_vector(&mut self, lanes: &Values) -> Value {
        let ty = self[lanes[0]].ty.with_lanes(lanes.len());
        if lanes.iter().all(|&lane| self.is_undefined(lane)) {
            return self.undefined(ty);
        }
        if let Some(&vector) = self.constant_vectors.get(lanes) {
            return vector;
        }
        let vector = self.create_constant(Op::ConstantVector, ty, lanes);
        self.constant_vectors.insert(lanes.clone(), vector);
        vector
    }

    #[inline]
    fn intern(&mut self, ty: Type, bits: Option<u64>) -> Value {
        let key = (u32::from(ty.lanes) << 16 | (ty.scalar as u32) << 1 | u32::from(bits.is_some()), bits.unwrap_or(0));
        self.constants.get(&key).copied().unwrap_or_else(|| self.add_constant(key, ty, bits))
    }

    #[inline(never)]
    fn add_constant(&mut self, key: (u32, u64), ty: Type, bits: Option<u64>) -> Value {
        let value = self.create_constant(bits.map_or(Op::Undefined, |bits| Op::Constant(Bits::new(bits))), ty, &[]);
        self.constants.insert(key, value);
        value
    }

    /// Whether a value is a constant or undefined.
    #[inline]
    pub fn is_constant(&self, value: Value) -> bool {
        self[value].op.is_constant()
    }

    #[inline]
    pub(crate) fn is_undefined(&self, value: Value) -> bool {
        matches!(self[value].op, Op::Undefined)
    }

    /// The bits of a constant scalar, or of a vector with one constant in every lane.
    #[inline]
    pub fn bits(&self, value: Value) -> Option<u64> {
        match self[value].op {
            Op::Constant(bits) => Some(bits.get()),
            Op::ConstantVector => self.splat_bits(value),
            _ => None,
        }
    }

    fn splat_bits(&self, vector: Value) -> Option<u64> {
        let first = self.operand(vector, 0);
        self.operands(vector).all(|lane| lane == first).then(|| self.bits(first))?
    }

    /// [`Self::bits`], read as a floating-point number.
    pub fn float_value(&self, value: Value) -> Option<f64> {
        self.bits(value).map(f64::from_bits)
    }
}
