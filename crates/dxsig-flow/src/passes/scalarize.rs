//! Splits vector operations into scalar ones, folding them as they are made.

use super::Policy;
use crate::fold::Folds;
use crate::ir::{Binary, Dxil, Flags, Function, Instruction, Op, Position, Type, Value, Values};

pub(super) fn run(function: &mut Function, policy: &Policy) {
    let tree = function.dominators();
    function.erase_unused();
    let first_lane = vec![u32::MAX; function.size()];
    let mut scalarizer = Scalarizer { function, policy, first_lane, lanes: Vec::new(), split: Vec::new() };
    for &block in tree.order.iter() {
        let mut cursor = scalarizer.function.cursor(block);
        while let Some(value) = cursor.next(scalarizer.function) {
            scalarizer.function[value].flags.remove(Flags::EXPANDED);
            if policy.keeps_vectors { scalarizer.keep_vector(value) } else { scalarizer.visit(value) }
        }
    }
    scalarizer.finish();
    // All but phis and branches were folded with their final operands.
    while function.dequeue().is_some() {}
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
    fn lane(&mut self, vector: Value, lane: u16) -> Value {
        match self.first_lane.get(vector.index()) {
            Some(&first) if first != u32::MAX => self.function.resolve(self.lanes[first as usize + usize::from(lane)]),
            _ => self.function.find_lane(vector, lane).expect("a vector is done before its uses"),
        }
    }

    fn visit(&mut self, value: Value) {
        let Instruction { op, ty, block, .. } = self.function[value];
        let operands = self.function.operand_list(value);
        if let Op::Extract(lane) = op {
            let scalar = self.lane(operands[0], lane);
            return self.function.replace(value, scalar);
        }
        let is_whole = !op.is_lanewise() && !matches!(op, Op::Phi | Op::Build | Op::Insert(_) | Op::Shuffle(_));
        if is_whole && operands.iter().any(|&operand| self.function[operand].ty.is_vector()) {
            let mut scalars = Values::new();
            for &operand in &operands {
                scalars.extend((0..self.function[operand].ty.lanes).map(|lane| self.lane(operand, lane)));
            }
            self.function.redefine(value, op, &scalars);
        }
        if !ty.is_vector() {
            return self.fold_in_place(value);
        }
        let first = self.lanes.len() as u32;
        let after = self.function.after(value);
        for lane in 0..ty.lanes {
            let scalar = match op {
                // An operation with several results stays, as DXIL's calls that return a structure do.
                _ if is_whole => self.function.insert(after, Op::Extract(lane), ty.element(), &[value], Flags::empty()),
                Op::Phi => self.function.insert_phi(block, ty.element(), &[]),
                Op::Build => operands[usize::from(lane)],
                Op::Insert(inserted) => self.lane(operands[usize::from(inserted == lane)], lane),
                Op::Shuffle(swizzle) => self.lane(operands[0], swizzle.source(lane)),
                _ => {
                    let scalars: Values = operands.iter().map(|&operand| self.lane(operand, lane)).collect();
                    self.build(value, ty.element(), &scalars)
                }
            };
            self.lanes.push(scalar);
        }
        self.first_lane[value.index()] = first;
        self.split.extend((!is_whole).then_some(value));
    }

    fn fold(&mut self, model: Value, ty: Type, operands: &[Value]) -> Option<Value> {
        let (Instruction { op, flags, .. }, folds) = (self.function[model], self.policy.folds());
        self.function.fold(op, ty, operands, flags, folds).or_else(|| self.function.reduce_mad(model, operands, folds))
    }

    fn build(&mut self, model: Value, ty: Type, operands: &[Value]) -> Value {
        let Instruction { op, flags, .. } = self.function[model];
        let folded = self.fold(model, ty, operands);
        folded.unwrap_or_else(|| self.function.insert(Position::Before(model), op, ty, operands, flags))
    }

    fn fold_in_place(&mut self, value: Value) {
        if let Some(folded) = self.fold(value, self.function[value].ty, &self.function.operand_list(value)) {
            self.function.replace(value, folded);
        }
    }

    /// In shader model 6.9 arithmetic stays whole, but most other operations still take and give scalars.
    fn keep_vector(&mut self, value: Value) {
        let Instruction { op, ty, flags, .. } = self.function[value];
        let Op::Dxil(dxil) = op else { return self.fold_in_place(value) };
        if dxil.is_lanewise() || matches!(dxil, Dxil::Reduce | Dxil::BufferLoad | Dxil::BufferStore) {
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
        for vector in std::mem::take(&mut self.split) {
            if self.function[vector].op == Op::Phi {
                let incoming = self.function.operand_list(vector);
                for lane in 0..self.function[vector].ty.lanes {
                    let phi = self.lane(vector, lane);
                    for &operand in &incoming {
                        let scalar = self.lane(operand, lane);
                        self.function.push_operand(phi, scalar);
                    }
                }
            }
            self.function.erase(vector);
        }
    }
}

impl Function {
    /// `mad(1, x, y)` is `x + y`, which is then open to algebra. `model` is the instruction that would be made.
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
