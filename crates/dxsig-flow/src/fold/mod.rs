//! Folds that replace an instruction by a constant or by a value that already exists, like LLVM's
//! InstructionSimplify. Only what DXC folds is folded, since one fold too many can change a mask.

mod compare;
mod constant;
mod float;
mod integer;
pub(crate) mod known_bits;
mod vector;

pub(crate) use self::compare::Interval;
pub(crate) use self::constant::evaluate;
use crate::graph::Dominators;
use crate::ir::{Binary, Block, Cast, Dxil, Flags, Function, Instruction, Op, Position, Scalar, Storage, Type, Value};

/// Which folds are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Folds {
    /// Operations on constants.
    Constants,
    /// Also identities that hold exactly.
    Exact,
    /// Also identities that ignore infinities, NaNs and the sign of zero, except on `precise` instructions.
    FastMath,
    /// What `-Od` finds: those of these that give a constant, but for the fast-math ones of division.
    Unoptimized,
}

impl Function {
    /// Whether any fold has something to work on. Most instructions fail this test, which is quick.
    #[inline(always)]
    pub(crate) fn may_fold(&self, op: Op, ty: Type, mut operands: impl Iterator<Item = Value>) -> bool {
        let mut next = || operands.next().unwrap_or(Value::NONE);
        match op {
            Op::Binary(_) if ty.scalar.is_float() => {
                let is_special = |op: Op| op.is_constant() || matches!(op, Op::Binary(Binary::FSub));
                let (left, right) = (next(), next());
                left == right || is_special(self[left].op) || is_special(self[right].op)
            }
            Op::Binary(_) | Op::Compare(_) | Op::Select | Op::Extract(_) => true,
            Op::Cast(_) => matches!(self[next()].op, op if op.is_constant() || matches!(op, Op::Cast(_))),
            Op::Load(variable) => self[variable].storage == Storage::Constant,
            Op::Dxil(Dxil::FMad | Dxil::IMad | Dxil::UMax) => true,
            Op::Dxil(_) | Op::Build | Op::Insert(_) | Op::Shuffle(_) => operands.all(|value| self.is_constant(value)),
            _ => false,
        }
    }

    /// Makes an instruction unless its operands are constants, as clang's builder does.
    #[inline]
    pub fn emit(&mut self, position: Position, op: Op, ty: Type, operands: &[Value], flags: Flags) -> Value {
        self.build(position, op, ty, operands, flags, Folds::Constants)
    }

    /// Makes an instruction unless it folds.
    #[inline]
    pub(crate) fn build(
        &mut self,
        position: Position,
        op: Op,
        ty: Type,
        operands: &[Value],
        flags: Flags,
        folds: Folds,
    ) -> Value {
        self.fold(op, ty, operands, flags, folds).unwrap_or_else(|| self.insert(position, op, ty, operands, flags))
    }

    /// What an existing instruction folds to.
    #[inline(always)]
    pub(crate) fn fold_instruction(&mut self, value: Value, folds: Folds, tree: Option<&Dominators>) -> Option<Value> {
        match self[value].op {
            Op::Phi => {
                self.fold_phi(value, tree).filter(|&folded| folds != Folds::Unoptimized || self.is_constant(folded))
            }
            op if self.may_fold(op, self[value].ty, self.operands(value)) => self.fold_placed(value, folds),
            _ => None,
        }
    }

    fn fold_placed(&mut self, value: Value, folds: Folds) -> Option<Value> {
        let Instruction { op, ty, flags, .. } = self[value];
        let fold = |this: &mut Self, operands: &[Value]| this.apply_folds(op, ty, operands, flags, folds);
        self.with_operands(value, fold).filter(|&folded| folded != value)
    }

    /// What an instruction would fold to.
    #[inline(always)]
    pub(crate) fn fold(&mut self, op: Op, ty: Type, operands: &[Value], flags: Flags, folds: Folds) -> Option<Value> {
        self.may_fold(op, ty, operands.iter().copied()).then(|| self.apply_folds(op, ty, operands, flags, folds))?
    }

    #[inline]
    fn apply_folds(&mut self, op: Op, ty: Type, operands: &[Value], flags: Flags, folds: Folds) -> Option<Value> {
        match op {
            Op::Extract(lane) => {
                let may_be_hidden = self.may_hide_vectors && self[operands[0]].ty.is_vector();
                self.find_lane(operands[0], lane).filter(|&found| !may_be_hidden || self.is_constant(found))
            }
            Op::Load(variable) => self.fold_table_load(variable, ty, operands),
            _ => {
                let are_constant = operands.iter().all(|&operand| self.is_constant(operand));
                let constant = if are_constant { self.fold_constants(op, ty, operands) } else { None };
                constant.or_else(|| {
                    (folds != Folds::Constants).then(|| self.fold_identity(op, ty, operands, flags, folds))?
                })
            }
        }
    }

    fn fold_identity(&mut self, op: Op, ty: Type, operands: &[Value], flags: Flags, folds: Folds) -> Option<Value> {
        let is_fast = !flags.contains(Flags::PRECISE)
            && (folds == Folds::FastMath || folds == Folds::Unoptimized && op != Op::Binary(Binary::FDiv));
        let folded = match (op, operands) {
            (Op::Binary(binary), &[left, right]) if ty.scalar.is_float() => {
                self.fold_float(binary, left, right, is_fast)
            }
            (Op::Binary(binary), &[left, right]) => self.fold_integer(binary, left, right),
            // Only the optimizer assumes that a value equals itself.
            (Op::Compare(predicate), &[left, right]) => {
                self.fold_compare(predicate, left, right, is_fast && folds == Folds::FastMath)
            }
            (Op::Select, &[condition, if_true, if_false]) => self.fold_select(condition, if_true, if_false),
            (Op::Cast(cast), &[operand]) => self.fold_cast(cast, ty, operand),
            (Op::Dxil(dxil), _) if is_fast || folds == Folds::FastMath && !ty.scalar.is_float() => {
                self.fold_dxil(dxil, operands)
            }
            _ => None,
        };
        folded.filter(|&folded| folds != Folds::Unoptimized || op == Op::Select || self.is_constant(folded))
    }

    /// A phi of one value is that value. Undefined operands count as it too, if it is available before the phi.
    fn fold_phi(&mut self, phi: Value, tree: Option<&Dominators>) -> Option<Value> {
        let (mut common, mut has_undefined) = (None, false);
        for operand in self.operands(phi).filter(|&operand| operand != phi) {
            if self.is_undefined(operand) {
                has_undefined = true;
            } else if common.replace(operand).is_some_and(|other| other != operand) {
                return None;
            }
        }
        let Some(common) = common else { return Some(self.undefined(self[phi].ty)) };
        let (home, block) = (self[common].block, self[phi].block);
        let is_available = || {
            [Block::NONE, Block::ENTRY].contains(&home)
                || home != block && tree.is_some_and(|tree| tree.dominates(home, block))
        };
        (!has_undefined || is_available()).then_some(common)
    }

    /// A loop's phi that is still being made lacks the operand of its back edge, and says nothing yet.
    fn is_complete_phi(&self, phi: Value) -> bool {
        self.operand_count(phi) > 1
    }

    pub(crate) fn remove_if_trivial(&mut self, phi: Value, tree: Option<&Dominators>) {
        if self.is_placed(phi)
            && let Some(value) = self.fold_phi(phi, tree)
        {
            self.replace(phi, value);
        }
    }

    /// Folds these phis until none folds any more.
    pub(crate) fn remove_trivial_phis(&mut self, phis: &[Value], tree: Option<&Dominators>) {
        loop {
            let revision = self.revision;
            phis.iter().for_each(|&phi| self.remove_if_trivial(phi, tree));
            if self.revision == revision {
                return;
            }
        }
    }

    fn fold_select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Option<Value> {
        if let Some(bits) = self.bits(condition) {
            Some(if bits != 0 { if_true } else { if_false })
        } else if self.is_undefined(condition) {
            Some(if self.is_constant(if_true) { if_true } else { if_false })
        } else if if_true == if_false || self.is_undefined(if_true) {
            Some(if_false)
        } else {
            self.is_undefined(if_false).then_some(if_true)
        }
    }

    /// A conversion that undoes a lossless one gives the original back.
    fn fold_cast(&mut self, cast: Cast, ty: Type, operand: Value) -> Option<Value> {
        let Op::Cast(inner) = self[operand].op else { return None };
        let original = self.operand(operand, 0);
        let undoes = match (inner, cast) {
            (Cast::ZeroExtend | Cast::SignExtend, Cast::Truncate) | (Cast::Reinterpret, Cast::Reinterpret) => true,
            (Cast::FloatToFloat, Cast::FloatToFloat) => self[operand].ty.scalar.width() > ty.scalar.width(),
            _ => false,
        };
        (undoes && self[original].ty == ty).then_some(original)
    }

    /// `true` or `false` in as many lanes as `like` has.
    pub(crate) fn boolean(&mut self, like: Value, truth: bool) -> Value {
        self.constant(self[like].ty.with_scalar(Scalar::Bool), truth.into())
    }
}
