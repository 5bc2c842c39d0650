//! Splits vector operations into scalar ones, folding them as they are made.

use smallvec::SmallVec;

use super::Policy;
use crate::fold::Folds;
use crate::ir::{Binary, Dxil, Flags, Function, Instruction, Op, Position, Type, Value, Values};

pub(super) fn run(function: &mut Function, policy: &Policy) {
    let tree = function.dominators();
    function.erase_unused();
    let size = function.size();
    let first_lane = vec![u32::MAX; size];
    let mut scalarizer = Scalarizer {
        function,
        policy,
        first_lane,
        lanes: Vec::with_capacity(size),
        split: Vec::with_capacity(size / 4),
    };
    for &block in tree.order.iter() {
        let mut cursor = scalarizer.function.cursor(block);
        while let Some(value) = cursor.next(scalarizer.function) {
            scalarizer.function[value].flags.remove(Flags::EXPANDED);
            if scalarizer.function.keeps_vectors { scalarizer.keep_vector(value) } else { scalarizer.visit(value) }
        }
    }
    scalarizer.finish();
    // All but phis and branches were folded with their final operands.
    function.clear_queue();
    for &block in tree.order.iter() {
        function
            .phi_list(block)
            .into_iter()
            .chain([function.terminator(block)])
            .for_each(|value| function.enqueue(value));
    }
    function.erase_unused();
}

struct Scalarizer<'a> {
    function: &'a mut Function,
    policy: &'a Policy,
    /// For each vector that is done, where its scalars start in `lanes`.
    first_lane: Vec<u32>,
    lanes: Vec<Value>,
    /// The vector instructions to erase at the end.
    split: Vec<Value>,
}

impl Scalarizer<'_> {
    /// One lane of a vector. A scalar stands for itself in every lane.
    #[inline]
    fn lane(&mut self, vector: Value, lane: u16) -> Value {
        let Some(slot) = self.slot(vector, lane) else {
            return self.function.find_lane(vector, lane).expect("a vector is done before its uses");
        };
        if self.lanes[slot] == Value::NONE {
            let (after, ty) = (self.function.after(vector), self.function[vector].ty.element());
            self.lanes[slot] = self.function.insert(after, Op::Extract(lane), ty, &[vector], Flags::empty());
        }
        self.lanes[slot]
    }

    #[inline]
    fn slot(&self, vector: Value, lane: u16) -> Option<usize> {
        let first = *self.first_lane.get(vector.index())?;
        (first != u32::MAX).then(|| first as usize + usize::from(lane))
    }

    fn visit(&mut self, value: Value) {
        let Instruction { op, ty, block, .. } = self.function[value];
        let first = self.lanes.len();
        match op {
            Op::Extract(lane) => return self.extract(value, lane),
            _ if !ty.is_vector() && (op.is_lanewise() || matches!(op, Op::Phi)) => return self.fold_in_place(value),
            Op::Phi => (0..ty.lanes).for_each(|_| self.lanes.push(self.function.insert_phi(block, ty.element(), &[]))),
            Op::Build => self.lanes.extend(self.function.operands(value)),
            Op::Insert(inserted) => self.split_by_lane(value, |this, lane| {
                this.lane(this.function.operand(value, (inserted == lane).into()), lane)
            }),
            Op::Shuffle(swizzle) => {
                self.split_by_lane(value, |this, lane| this.lane(this.function.operand(value, 0), swizzle.source(lane)))
            }
            _ if op.is_lanewise() => {
                let operands = self.function.operand_list(value);
                let mut scalars = operands.clone();
                let (operands, scalars) = (&operands[..], &mut scalars[..]);
                self.split_by_lane(value, |this, lane| {
                    operands
                        .iter()
                        .zip(&mut *scalars)
                        .for_each(|(&operand, scalar)| *scalar = this.lane(operand, lane));
                    this.build(value, ty.element(), scalars)
                });
            }
            _ => return self.keep_whole(value),
        }
        self.first_lane[value.index()] = first as u32;
        self.split.push(value);
    }

    #[inline]
    fn split_by_lane(&mut self, vector: Value, mut scalar: impl FnMut(&mut Self, u16) -> Value) {
        for lane in 0..self.function[vector].ty.lanes {
            let scalar = scalar(self, lane);
            self.lanes.push(scalar);
        }
    }

    /// The first extraction of a result of a call moves up to the call, and serves all later uses.
    fn extract(&mut self, value: Value, lane: u16) {
        let vector = self.function.operand(value, 0);
        if let Some(slot) = self.slot(vector, lane).filter(|&slot| self.lanes[slot] == Value::NONE) {
            self.lanes[slot] = value;
            if self.function[value].block != self.function[vector].block {
                self.function.move_to(value, self.function.after(vector));
            }
        } else {
            let scalar = self.lane(vector, lane);
            self.function.replace(value, scalar);
        }
    }

    /// Other operations take the lanes of their operands one by one. One with several results stays, as DXIL's calls
    /// that return a structure do, and each result is extracted when it is first needed.
    fn keep_whole(&mut self, value: Value) {
        if self.function.operands(value).any(|operand| self.function[operand].ty.is_vector()) {
            let mut scalars: SmallVec<[Value; 16]> = SmallVec::new();
            for operand in self.function.operand_list(value) {
                (0..self.function[operand].ty.lanes).for_each(|lane| scalars.push(self.lane(operand, lane)));
            }
            self.function.redefine(value, self.function[value].op, &scalars);
        }
        let ty = self.function[value].ty;
        if !ty.is_vector() {
            return self.fold_in_place(value);
        }
        self.first_lane[value.index()] = self.lanes.len() as u32;
        self.lanes.resize(self.lanes.len() + usize::from(ty.lanes), Value::NONE);
    }

    fn build(&mut self, model: Value, ty: Type, operands: &[Value]) -> Value {
        let Instruction { op, flags, .. } = self.function[model];
        let folded = self.function.fold_like(model, ty, operands, self.policy.folds());
        folded.unwrap_or_else(|| self.function.insert(Position::Before(model), op, ty, operands, flags))
    }

    #[inline]
    fn fold_in_place(&mut self, value: Value) {
        let (function, folds) = (&mut *self.function, self.policy.folds());
        let folded = match function[value].op {
            // The operands of a phi may not be split yet.
            Op::Phi => None,
            Op::Dxil(Dxil::FMad | Dxil::IMad) => {
                function.fold_like(value, function[value].ty, &function.operand_list(value), folds)
            }
            _ => function.fold_instruction(value, folds, None),
        };
        folded.into_iter().for_each(|folded| function.replace(value, folded));
    }

    /// In shader model 6.9 arithmetic stays whole, but most other operations still take and give scalars.
    fn keep_vector(&mut self, value: Value) {
        use Dxil::*;
        let Instruction { op, ty, flags, .. } = self.function[value];
        let Op::Dxil(dxil) = op else { return self.fold_in_place(value) };
        if dxil.is_lanewise() || matches!(dxil, FDot | VectorReduceAnd | VectorReduceOr | BufferLoad | BufferStore) {
            return self.fold_in_place(value);
        }
        let position = Position::Before(value);
        let mut scalars = Values::new();
        for operand in self.function.operand_list(value) {
            let lanes = 0..self.function[operand].ty.lanes;
            scalars.extend(lanes.map(|lane| self.function.extract(position, operand, lane, flags)));
        }
        self.function.redefine(value, op, &scalars);
        if !ty.is_vector() {
            return self.fold_in_place(value);
        }
        let call = self.function.insert_like(position, value, &scalars);
        let results: Values = (0..ty.lanes).map(|lane| self.function.extract(position, call, lane, flags)).collect();
        self.function.redefine(value, Op::Build, &results);
    }

    fn finish(mut self) {
        let split = std::mem::take(&mut self.split);
        for &vector in &split {
            if self.function.is_phi(vector) {
                let incoming = self.function.operand_list(vector);
                for lane in 0..self.function[vector].ty.lanes {
                    let (phi, scalars) = (
                        self.lane(vector, lane),
                        incoming.iter().map(|&operand| self.lane(operand, lane)).collect::<Values>(),
                    );
                    self.function.redefine(phi, Op::Phi, &scalars);
                }
            }
        }
        split.into_iter().rev().for_each(|vector| self.function.erase(vector));
    }
}

impl Function {
    /// What an instruction like `model` folds to.
    #[inline]
    fn fold_like(&mut self, model: Value, ty: Type, operands: &[Value], folds: Folds) -> Option<Value> {
        let Instruction { op, flags, .. } = self[model];
        self.fold(op, ty, operands, flags, folds).or_else(|| self.reduce_mad(model, operands, folds))
    }

    /// `mad(1, x, y)` is `x + y`, which is then open to algebra. `model` is the instruction that would be made.
    #[inline]
    pub(super) fn reduce_mad(&mut self, model: Value, operands: &[Value], folds: Folds) -> Option<Value> {
        let Instruction { op, flags, .. } = self[model];
        let (addition, one) = match op {
            Op::Dxil(Dxil::FMad) => (Binary::FAdd, 1f64.to_bits()),
            Op::Dxil(Dxil::IMad) => (Binary::Add, 1),
            _ => return None,
        };
        let unit = (0..2).find(|&index| self.bits(operands[index]) == Some(one))?;
        (folds == Folds::FastMath && !flags.contains(Flags::PRECISE)).then(|| {
            let terms = [operands[1 - unit], operands[2]];
            self.build(Position::Before(model), Op::Binary(addition), self[terms[0]].ty, &terms, flags, folds)
        })
    }
}
