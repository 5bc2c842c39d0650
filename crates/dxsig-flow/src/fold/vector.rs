//! Finding lanes in vectors, and making vectors from lanes.

use crate::ir::{Flags, Function, Op, Position, Swizzle, Value, Values};

impl Function {
    /// The value of one lane, if it is known without an instruction. A scalar stands for itself in every lane.
    pub(crate) fn find_lane(&mut self, mut vector: Value, mut lane: u16) -> Option<Value> {
        loop {
            let ty = self[vector].ty;
            match self[vector].op {
                _ if !ty.is_vector() => return Some(vector),
                Op::Build | Op::ConstantVector => return Some(self.operand(vector, lane.into())),
                Op::Undefined => return Some(self.undefined(ty.element())),
                Op::Insert(inserted) if inserted == lane => return Some(self.operand(vector, 1)),
                Op::Insert(_) => {}
                Op::Shuffle(swizzle) => lane = swizzle.source(lane),
                _ => return None,
            }
            vector = self.operand(vector, 0);
        }
    }

    /// One lane of a vector.
    pub fn extract(&mut self, position: Position, vector: Value, lane: u16, flags: Flags) -> Value {
        self.emit(position, Op::Extract(lane), self[vector].ty.element(), &[vector], flags)
    }

    /// A vector of these scalars, or the scalar itself if there is one.
    pub fn gather(&mut self, position: Position, lanes: &[Value], flags: Flags) -> Value {
        match *lanes {
            [scalar] => scalar,
            _ => self.emit(position, Op::Build, self[lanes[0]].ty.with_lanes(lanes.len()), lanes, flags),
        }
    }

    /// A scalar in each of some lanes.
    pub fn splat(&mut self, position: Position, scalar: Value, lanes: usize, flags: Flags) -> Value {
        self.gather(position, &Values::from_elem(scalar, lanes), flags | Flags::SPLAT)
    }

    pub(crate) fn is_splat(&self, value: Value) -> bool {
        let is_repeated = || self.operands(value).all(|lane| lane == self.operand(value, 0));
        self[value].op == Op::Build && self[value].flags.contains(Flags::SPLAT) && is_repeated()
    }

    /// The chosen lanes of a vector or scalar.
    pub fn shuffle(&mut self, position: Position, source: Value, lanes: &[u16], flags: Flags) -> Value {
        let ty = self[source].ty;
        if lanes.iter().copied().eq(0..ty.lanes) {
            return source;
        } else if !ty.is_vector() {
            return self.splat(position, source, lanes.len(), flags);
        }
        match Swizzle::new(lanes).filter(|_| lanes.len() > 1) {
            Some(swizzle) => self.emit(position, Op::Shuffle(swizzle), ty.with_lanes(lanes.len()), &[source], flags),
            None => {
                let scalars: Values = lanes.iter().map(|&lane| self.extract(position, source, lane, flags)).collect();
                self.gather(position, &scalars, flags)
            }
        }
    }
}
