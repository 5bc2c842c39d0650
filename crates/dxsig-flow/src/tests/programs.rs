//! Random integer programs, in the shape that lowering gives. Each ends, and none has undefined behaviour.

use fastrand::Rng;

use crate::Signature;
use crate::ir::{Binary, Block, Cast, Domain, Flags, Function, LoopHint, Op, Port, Position, Predicate};
use crate::ir::{Storage, Type, Unroll, Value, Variable, VariableData};

/// Few enough that equal values meet, and with the edge cases of masks and comparisons.
pub const NUMBERS: [u32; 12] = [0, 1, 2, 3, 4, 7, 8, 255, 0xFF00, i32::MAX as u32, 1 << 31, u32::MAX];

/// Four variables start as the inputs and end as the outputs. In between, statements nest `depth` deep.
pub fn program(seed: u64, depth: u32) -> Function {
    let mut function = Function::with_capacity(256);
    let variables = [(); 4].map(|()| function.add_variable(VariableData::new(Type::I32, None, Storage::Local)));
    let array = VariableData { has_dynamic_index: true, ..VariableData::new(Type::I32, Some(2), Storage::Local) };
    let (array, random) = (function.add_variable(array), Rng::with_seed(seed));
    let (zero, absent) = (function.integer(0), function.undefined(Type::I32));
    let mut builder =
        Builder { function, random, block: Block::ENTRY, variables, array, loops: Vec::new(), zero, absent };
    for (column, variable) in (0..).zip(variables) {
        let port = Port { signature: Signature::Input, element: 0, column };
        let input = builder.emit(Op::LoadInput(port), Type::I32, &[zero, absent]);
        let index = builder.function.integer(u32::from(column % 2));
        builder.store(variable, zero, input);
        builder.store(array, index, input);
    }
    (0..3).for_each(|_| builder.statements(depth));
    for (column, variable) in (0..).zip(variables) {
        let port = Port { signature: Signature::Output, element: 0, column };
        let output = builder.load(variable, zero);
        builder.emit(Op::StoreOutput(port), Type::VOID, &[zero, absent, output]);
    }
    builder.function.terminate(builder.block, Op::Return, &[], &[], Flags::empty());
    builder.function
}

struct Builder {
    function: Function,
    random: Rng,
    block: Block,
    variables: [Variable; 4],
    array: Variable,
    /// The counter of each enclosing loop, and the targets of its `continue` and `break`.
    loops: Vec<(Variable, [Block; 2])>,
    zero: Value,
    absent: Value,
}

impl Builder {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn number(&mut self, choices: &[u32]) -> Value {
        let number = self.pick(choices);
        self.function.integer(number)
    }

    /// Folds nothing, so that the unoptimized function can be the reference.
    fn emit(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.function.insert(Position::End(self.block), op, ty, operands, Flags::empty())
    }

    fn binary(&mut self, binary: Binary, operands: [Value; 2]) -> Value {
        self.emit(Op::Binary(binary), self.function[operands[0]].ty, &operands)
    }

    fn load(&mut self, variable: Variable, index: Value) -> Value {
        self.emit(Op::Load(variable), Type::I32, &[index, self.absent])
    }

    fn store(&mut self, variable: Variable, index: Value, value: Value) {
        self.emit(Op::Store(variable), Type::VOID, &[index, self.absent, value]);
    }

    fn masked(&mut self, mask: u32) -> Value {
        let operands = [self.expression(0), self.function.integer(mask)];
        self.binary(Binary::And, operands)
    }

    /// A variable or an element of the array.
    fn place(&mut self) -> (Variable, Value) {
        match self.random.u8(..12) {
            0 => (self.array, self.masked(1)),
            1 => (self.array, self.number(&[0, 1])),
            _ => (self.variables[self.random.usize(..4)], self.zero),
        }
    }

    fn expression(&mut self, depth: u32) -> Value {
        use Binary::*;
        let (binary, operands) = match self.random.u8(..if depth == 0 { 5 } else { 15 }) {
            0 => return self.number(&NUMBERS),
            1 if !self.loops.is_empty() => return self.load(self.loops[self.loops.len() - 1].0, self.zero),
            1..5 => {
                let (variable, index) = self.place();
                return self.load(variable, index);
            }
            5 => {
                let operands = [self.condition(depth - 1), self.expression(depth - 1), self.expression(depth - 1)];
                return self.emit(Op::Select, Type::I32, &operands);
            }
            6 => {
                let condition = self.condition(depth - 1);
                return self.emit(Op::Cast(Cast::ZeroExtend), Type::I32, &[condition]);
            }
            7 => (self.pick(&[UDiv, SDiv, URem, SRem]), [self.expression(depth - 1), self.number(&NUMBERS[1..10])]),
            8 | 9 => (self.pick(&[Shl, LShr, AShr]), [self.expression(depth - 1), self.number(&[0, 1, 4, 8, 31])]),
            10 | 11 => (self.pick(&[Add, Mul, And, Or, Xor]), [self.expression(depth - 1), self.number(&NUMBERS)]),
            _ => (self.pick(&[Add, Sub, Mul, And, Or, Xor]), [(); 2].map(|()| self.expression(depth - 1))),
        };
        self.binary(binary, operands)
    }

    fn condition(&mut self, depth: u32) -> Value {
        if depth > 0 && self.random.u8(..3) == 0 {
            let binary = self.pick(&[Binary::And, Binary::Or, Binary::Xor]);
            let operands = [(); 2].map(|()| self.condition(depth - 1));
            return self.binary(binary, operands);
        }
        let predicate = Predicate::new(self.pick(&[Domain::Signed, Domain::Unsigned]), self.random.u8(1..7));
        let right = if self.random.bool() { self.number(&NUMBERS) } else { self.expression(depth) };
        let left = self.expression(depth);
        self.emit(Op::Compare(predicate), Type::BOOL, &[left, right])
    }

    fn statements(&mut self, depth: u32) {
        for _ in 0..self.random.u8(1..3) {
            match self.random.u8(..if depth == 0 { 4 } else { 9 }) {
                0..4 => {
                    let size = self.random.u32(..4);
                    let (value, (variable, index)) = (self.expression(size), self.place());
                    self.store(variable, index, value);
                }
                4..7 => {
                    let condition = self.condition(1);
                    self.choose(Op::Branch, &[condition], 2, depth - 1);
                }
                7 => {
                    let operands = [self.masked(3), self.number(&[0, 1]), self.number(&[2, 3, 4])];
                    self.choose(Op::Switch, &operands, 3, depth - 1);
                }
                _ => self.repeat(depth - 1),
            }
        }
    }

    /// An `if` or a `switch`, whose arms may be empty or end in `continue` or `break`.
    fn choose(&mut self, op: Op, operands: &[Value], arms: usize, depth: u32) {
        let arms: Vec<Block> = (0..arms).map(|_| self.function.add_block()).collect();
        let (join, flags) = (self.function.add_block(), self.pick(&[Flags::empty(), Flags::KEEP_BRANCH]));
        self.function.terminate(self.block, op, operands, &arms, flags);
        for (position, arm) in arms.into_iter().enumerate() {
            self.block = arm;
            if self.random.u8(..4) > 0 {
                self.statements(depth);
            }
            let exit = self.loops.last().filter(|_| position == 0 && self.random.bool());
            let target = exit.map_or(join, |(_, targets)| targets[self.random.usize(..2)]);
            self.function.jump(self.block, target);
        }
        self.block = join;
    }

    /// `for (int i = 0; i < bound; ++i)`.
    fn repeat(&mut self, depth: u32) {
        let unroll = self.pick(&[Unroll::Automatic, Unroll::Never, Unroll::Always(None)]);
        let is_constant = unroll == Unroll::Always(None) || self.random.bool();
        let bound = if is_constant { self.number(&[0, 1, 2, 3]) } else { self.masked(3) };
        let counter = self.function.add_variable(VariableData::new(Type::I32, None, Storage::Local));
        let [header, body, latch, exit] = [(); 4].map(|()| self.function.add_block());
        self.function[header].loop_hint = Some(LoopHint { unroll, site: header.0 });
        self.store(counter, self.zero, self.zero);
        self.enter(header);
        let count = self.load(counter, self.zero);
        let test = self.emit(Op::Compare(Predicate::new(Domain::Signed, Predicate::LESS)), Type::BOOL, &[count, bound]);
        self.function.terminate(header, Op::Branch, &[test], &[body, exit], Flags::empty());

        self.block = body;
        self.loops.push((counter, [latch, exit]));
        self.statements(depth);
        self.loops.pop();

        self.enter(latch);
        let operands = [self.load(counter, self.zero), self.function.integer(1)];
        let next = self.binary(Binary::Add, operands);
        self.store(counter, self.zero, next);
        self.function.jump(latch, header);
        self.block = exit;
    }

    fn enter(&mut self, block: Block) {
        self.function.jump(self.block, block);
        self.block = block;
    }
}
