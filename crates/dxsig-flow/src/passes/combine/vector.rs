//! Rules for the vectors that shader model 6.9 keeps. Dependence treats a vector instruction as one node, so its lanes
//! mix except where one of these rules narrows it.

use smallvec::SmallVec;

use super::Rewriter;
use crate::ir::{Binary, Block, Cast, Function, Op, Position, Value, Values};

/// How many operations deep LLVM drops unneeded lanes, and how deep it moves a shuffle.
const DEMAND_DEPTH: u32 = 10;
const SHUFFLE_DEPTH: u32 = 5;

type Lanes = SmallVec<[u16; 16]>;

impl Function {
    /// The vector and lane that a value is taken from, unless it is one of the results of a call.
    fn as_lane(&self, value: Value) -> Option<(Value, u16)> {
        let Op::Extract(lane) = self[value].op else { return None };
        Some((self.operand(value, 0), lane)).filter(|&(vector, _)| !self.has_several_results(vector))
    }

    fn as_shuffle(&self, value: Value) -> Option<(Value, Lanes)> {
        let Op::Shuffle(swizzle) = self[value].op else { return None };
        Some((self.operand(value, 0), (0..self[value].ty.lanes).map(|lane| swizzle.source(lane)).collect()))
    }

    /// Whether LLVM has a chain of insertions here. It makes a shuffle of a splat, and of lanes from a like vector.
    fn is_insertion(&self, value: Value) -> bool {
        let is_moved_lane =
            |lane: Value| self.as_lane(lane).is_some_and(|(vector, _)| self[vector].ty == self[value].ty);
        let last = self.operands(value).last();
        match self[value].op {
            Op::Build if self.is_splat(value) => false,
            Op::Build | Op::Insert(_) => !last.is_some_and(is_moved_lane),
            _ => false,
        }
    }

    /// When both arms of a branch end by inserting the same lanes, as in `float4(color, 1)`, that is done after them.
    fn common_last_lane(&self, phi: Value, lane: u16) -> Option<Value> {
        let arms = &self[self[phi].block].predecessors;
        let ends_arm = |(value, &arm): (Value, &Block)| {
            let is_last = self.preceding(self.terminator(arm)).next() == Some(value);
            is_last && self.jump_target(arm).is_some() && self[value].op == Op::Build && self.is_insertion(value)
        };
        if arms.len() != 2 || !self.operands(phi).zip(arms).all(ends_arm) {
            return None;
        }
        let last_lanes = |edge: usize| self.operands(self.operand(phi, edge)).skip(lane.into());
        last_lanes(0).eq(last_lanes(1)).then(|| last_lanes(0).next())?
    }

    /// Whether taking one lane of an operation costs no more than the operation does.
    fn is_cheap_to_narrow(&self, value: Value, depth: u32) -> bool {
        match self[value].op {
            Op::Binary(_) | Op::Compare(_) if self[value].uses == 1 && depth > 0 => {
                self.operands(value).any(|operand| self.is_cheap_to_narrow(operand, depth - 1))
            }
            Op::Load(_) => self[value].uses == 1,
            _ => self.is_constant(value) || self.is_insertion(value),
        }
    }

    /// Whether a vector can be computed with its lanes already shuffled.
    fn can_shuffle(&self, value: Value, lanes: &[u16], depth: u32) -> bool {
        let is_taken_once = |lane: u16| lanes.iter().filter(|&&taken| taken == lane).count() <= 1;
        match self[value].op {
            _ if self.is_constant(value) => true,
            _ if self[value].uses != 1 || depth == 0 => false,
            Op::Cast(Cast::Reinterpret) => false,
            Op::Binary(_) | Op::Compare(_) | Op::Cast(_) => {
                self.operands(value).all(|operand| self.can_shuffle(operand, lanes, depth - 1))
            }
            Op::Insert(lane) if self.is_insertion(value) => {
                is_taken_once(lane) && self.can_shuffle(self.operand(value, 0), lanes, depth - 1)
            }
            Op::Build if self.is_insertion(value) => {
                let inserted = (0..).zip(self.operands(value)).filter(|&(_, scalar)| !self.is_undefined(scalar));
                inserted.clone().count() as u32 <= depth && inserted.into_iter().all(|(lane, _)| is_taken_once(lane))
            }
            _ => false,
        }
    }
}

impl Rewriter<'_> {
    fn extract(&mut self, vector: Value, lane: u16) -> Value {
        self.build(Op::Extract(lane), self.function[vector].ty.element(), &[vector])
    }

    /// One lane of an operation with no other use is the operation on that lane, if that is cheap.
    pub(super) fn narrow(&mut self, lane: u16) -> Option<Value> {
        let vector = self.operand(0);
        let op = self.function[vector].op;
        if op == Op::Cast(Cast::Reinterpret)
            && let Some(source) = self.function.find_lane(self.function.operand(vector, 0), lane)
        {
            return self.rebuild(op, &[source]);
        }
        match op {
            Op::Insert(_) => return Some(self.extract(self.function.operand(vector, 0), lane)),
            Op::Shuffle(swizzle) => return Some(self.extract(self.function.operand(vector, 0), swizzle.source(lane))),
            Op::Phi => return self.function.common_last_lane(vector, lane),
            _ if self.function[vector].uses != 1 => return None,
            _ => {}
        }
        if let Some(simpler) = self.with_lanes_only(vector, 1u64.checked_shl(lane.into())?, DEMAND_DEPTH) {
            return Some(self.extract(simpler, lane));
        }
        let narrows = match op {
            Op::Binary(_) => self.function.is_cheap_to_narrow(vector, DEMAND_DEPTH),
            Op::Cast(Cast::Reinterpret) => false,
            Op::Cast(_) | Op::Select => true,
            _ => false,
        };
        let operands = narrows.then(|| self.function.operand_list(vector))?;
        let scalars: Values = operands.into_iter().map(|operand| self.extract(operand, lane)).collect();
        self.rebuild(op, &scalars)
    }

    /// A vector made of lanes of one other vector is a shuffle of it.
    pub(super) fn build_as_shuffle(&mut self) -> Option<Value> {
        let (source, _) = self.function.as_lane(self.operand(0))?;
        let lane = |scalar: Value| self.function.as_lane(scalar).filter(|found| found.0 == source).map(|found| found.1);
        let lanes: Lanes = self.function.operands(self.value).map(lane).collect::<Option<_>>()?;
        crate::ir::Swizzle::new(&lanes)?;
        Some(self.shuffle(source, &lanes))
    }

    fn shuffle(&mut self, source: Value, lanes: &[u16]) -> Value {
        self.function.shuffle(Position::Before(self.value), source, lanes, self.function[self.value].flags)
    }

    pub(super) fn simplify_insertion(&mut self, lane: u16) -> Option<Value> {
        let (vector, scalar) = (self.operand(0), self.operand(1));
        if self.function.as_lane(scalar) == Some((vector, lane)) {
            return Some(vector);
        }
        if matches!(self.function[vector].op, Op::Build | Op::Undefined)
            && (self.function[vector].uses == 1 || self.function.is_constant(vector))
        {
            let lanes = 0..self.function[vector].ty.lanes;
            let scalars: Values =
                lanes.map(|other| if other == lane { scalar } else { self.extract(vector, other) }).collect();
            return self.rebuild(Op::Build, &scalars);
        }
        let simpler = self.with_lanes_only(vector, !1u64.checked_shl(lane.into())?, DEMAND_DEPTH)?;
        self.rebuild(Op::Insert(lane), &[simpler, scalar])
    }

    pub(super) fn simplify_shuffle(&mut self) -> Option<Value> {
        let (source, lanes) = self.function.as_shuffle(self.value)?;
        let needed = lanes.iter().fold(0, |mask, lane| mask | 1 << lane);
        if let Some(simpler) = self.with_lanes_only(source, needed, DEMAND_DEPTH) {
            return Some(self.shuffle(simpler, &lanes));
        }
        if self.function.can_shuffle(source, &lanes, SHUFFLE_DEPTH) {
            return Some(self.computed_shuffled(source, &lanes));
        }
        let (inner, first) = self.function.as_shuffle(source)?;
        Some(self.shuffle(inner, &lanes.iter().map(|&lane| first[usize::from(lane)]).collect::<Lanes>()))
    }

    fn computed_shuffled(&mut self, value: Value, lanes: &[u16]) -> Value {
        let instruction = self.function[value];
        let ty = instruction.ty.with_lanes(lanes.len());
        if instruction.op.is_lanewise() {
            let operands: Values = self
                .function
                .operand_list(value)
                .into_iter()
                .map(|operand| self.computed_shuffled(operand, lanes))
                .collect();
            return self.build(instruction.op, ty, &operands);
        }
        if let Op::Insert(inserted) = instruction.op {
            let base = self.computed_shuffled(self.function.operand(value, 0), lanes);
            let Some(lane) = lanes.iter().position(|&lane| lane == inserted) else { return base };
            return self.build(Op::Insert(lane as u16), ty, &[base, self.function.operand(value, 1)]);
        }
        let scalars: Values = lanes.iter().map(|&lane| self.extract(value, lane)).collect();
        self.build(Op::Build, ty, &scalars)
    }

    /// `a.xy + b.xy` is `(a + b).xy`.
    pub(super) fn operation_on_shuffles(&mut self, binary: Binary) -> Option<Value> {
        if !self.function[self.value].ty.is_vector() {
            return None;
        }
        let ((left, lanes), (right, other_lanes)) =
            (self.function.as_shuffle(self.operand(0))?, self.function.as_shuffle(self.operand(1))?);
        let ty = self.function[left].ty;
        if lanes != other_lanes || ty != self.function[right].ty || binary.is_integer_division() {
            return None;
        }
        let whole = self.build(Op::Binary(binary), ty, &[left, right]);
        Some(self.shuffle(whole, &lanes))
    }

    /// A simpler vector that agrees with `vector` in the `needed` lanes. Floating-point arithmetic is not entered.
    fn with_lanes_only(&mut self, vector: Value, needed: u64, depth: u32) -> Option<Value> {
        let instruction = self.function[vector];
        let needed = needed & u64::MAX.checked_shr(64u32.checked_sub(instruction.ty.lanes.into())?)?;
        if self.function.is_constant(vector) || !instruction.ty.is_vector() {
            return None;
        } else if needed == 0 {
            return Some(self.function.undefined(instruction.ty));
        }
        let depth = depth.checked_sub(1).filter(|_| instruction.uses == 1)?;
        let original = self.function.operand_list(vector);
        let mut operands = original.clone();
        let mut simplify = |index: usize, needed: u64| {
            operands[index] = self.with_lanes_only(original[index], needed, depth).unwrap_or(original[index])
        };
        match instruction.op {
            Op::Insert(lane) if needed >> lane & 1 == 0 => return Some(original[0]),
            Op::Insert(lane) => simplify(0, needed & !(1 << lane)),
            Op::Shuffle(swizzle) => simplify(
                0,
                (0..instruction.ty.lanes).fold(0, |mask, lane| mask | (needed >> lane & 1) << swizzle.source(lane)),
            ),
            Op::Select => (1..3).for_each(|index| simplify(index, needed)),
            Op::Cast(Cast::Reinterpret | Cast::FloatToFloat) => simplify(0, needed),
            Op::Binary(Binary::And | Binary::Or | Binary::Xor | Binary::Add | Binary::Sub | Binary::Mul) => {
                (0..2).for_each(|index| simplify(index, needed))
            }
            Op::Build => {
                let undefined = self.function.undefined(instruction.ty.element());
                (0..operands.len()).filter(|lane| needed >> lane & 1 == 0).for_each(|lane| operands[lane] = undefined);
            }
            _ => {}
        }
        let position = self.function.after(vector);
        (operands != original).then(|| {
            self.function.build(position, instruction.op, instruction.ty, &operands, instruction.flags, self.folds)
        })
    }
}
