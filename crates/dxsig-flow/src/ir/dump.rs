//! The text form of a function, for people who debug the optimizer.

use std::fmt::{self, Display, Formatter};

use super::{Block, Flags, Function, Op, Predicate, Type, Value};

impl Display for Type {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", format!("{:?}", self.scalar).to_lowercase())?;
        if self.is_vector() { write!(out, "x{}", self.lanes) } else { Ok(()) }
    }
}

impl Display for Function {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for block in self.reverse_postorder() {
            write!(out, "b{}:", block.0)?;
            write_blocks(out, "  <-", &self[block].predecessors)?;
            if let Some(hint) = self[block].loop_hint {
                write!(out, "  (loop, unroll {:?})", hint.unroll)?;
            }
            writeln!(out)?;
            for value in self.contents(block) {
                self.write_instruction(out, value)?;
            }
        }
        Ok(())
    }
}

fn write_blocks(out: &mut Formatter<'_>, arrow: &str, blocks: &[Block]) -> fmt::Result {
    if !blocks.is_empty() {
        write!(out, "{arrow}")?;
    }
    blocks.iter().try_for_each(|block| write!(out, " b{}", block.0))
}

impl Function {
    fn write_instruction(&self, out: &mut Formatter<'_>, value: Value) -> fmt::Result {
        let instruction = self[value];
        write!(out, "    ")?;
        if instruction.ty != Type::VOID {
            write!(out, "v{}: {} = ", value.0, instruction.ty)?;
        }
        write!(out, "{} {}", mnemonic(instruction.op, instruction.ty), self.operand_text(value))?;
        if value == self.terminator(instruction.block) {
            write_blocks(out, " ->", &self[instruction.block].successors)?;
        }
        for (name, _) in (instruction.flags & (Flags::PRECISE | Flags::KEEP_BRANCH)).iter_names() {
            write!(out, "  !{}", name.to_lowercase())?;
        }
        writeln!(out)
    }

    fn operand_text(&self, value: Value) -> String {
        let text = |operand: Value| match self[operand].op {
            Op::Constant(bits) if self[operand].ty.scalar.is_float() => format!("{:?}", f64::from_bits(bits.get())),
            Op::Constant(bits) => bits.get().to_string(),
            Op::ConstantVector => format!("<{}>", self.operand_text(operand)),
            Op::Undefined => "undef".to_owned(),
            _ => format!("v{}", operand.0),
        };
        self.operands(value).map(text).collect::<Vec<_>>().join(", ")
    }
}

fn mnemonic(op: Op, ty: Type) -> String {
    match op {
        Op::Binary(binary) => format!("{binary:?}"),
        Op::Cast(cast) => format!("{cast:?}"),
        Op::Dxil(dxil) => format!("dx.{dxil:?}"),
        Op::Compare(predicate) => {
            let signs = [
                (Predicate::LESS, '<'),
                (Predicate::GREATER, '>'),
                (Predicate::EQUAL, '='),
                (Predicate::UNORDERED, '?'),
            ];
            let signs: String = signs.iter().filter(|sign| predicate.holds_for(sign.0)).map(|sign| sign.1).collect();
            format!("Compare({:?} {signs})", predicate.domain)
        }
        Op::Shuffle(swizzle) => {
            format!("Shuffle{:?}", (0..ty.lanes).map(|lane| swizzle.source(lane)).collect::<Vec<_>>())
        }
        Op::LoadInput(port) => format!("LoadInput({:?} {}.{})", port.signature, port.element, port.column),
        Op::StoreOutput(port) => format!("StoreOutput({:?} {}.{})", port.signature, port.element, port.column),
        _ => format!("{op:?}"),
    }
}
