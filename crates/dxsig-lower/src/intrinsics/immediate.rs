//! Calls that clang evaluates as it makes code. That shows only where vectors stay whole, since the optimizer
//! evaluates the same calls on scalars.

use dxsig_flow::ir::{Scalar, Value, Values};
use dxsig_sema::{ExprId, ExprKind, Intrinsic, Type};

use super::{Call, Outputs};
use crate::lowerer::Lowerer;
use crate::writes::for_each_operand;

impl Lowerer<'_> {
    pub(super) fn evaluated_by_clang(&mut self, call: &Call) -> Option<Value> {
        let is_evaluated = self.function.keeps_vectors
            && is_evaluable(call.intrinsic)
            && call
                .inputs
                .iter()
                .all(|&input| self.function.is_constant(input) && self.type_of(input).scalar != Scalar::F16)
            && self.are_immediate(call.expressions);
        let lanes = is_evaluated.then_some(0..call.result.lanes)?.map(|lane| {
            let inputs = call.inputs.iter().map(|&input| self.lane(input, lane)).collect();
            let scalar = Call { inputs, result: call.result.element(), ..*call };
            self.single_operation(&scalar).or_else(|| self.arithmetic_intrinsic(&scalar, &mut Outputs::new()))
        });
        let lanes = lanes.collect::<Option<Values>>()?;
        Some(self.gather(&lanes))
    }

    /// Whether constants are made without memory, which is so for no variable, swizzle, matrix or call but a `const` scalar.
    fn are_immediate(&self, expressions: &[ExprId]) -> bool {
        let mut pending = expressions.to_vec();
        while let Some(id) = pending.pop() {
            let is_immediate = match (self.module[id].kind, self.module.ty(self.module[id].ty)) {
                (ExprKind::Call(..) | ExprKind::Swizzle(..), _) | (_, Type::Matrix(..)) => false,
                (ExprKind::Local(_) | ExprKind::Global(_), ty) => {
                    matches!(ty, Type::Scalar(_)) && self.is_constant_expression(id)
                }
                _ => true,
            };
            if !is_immediate {
                return false;
            }
            for_each_operand(self.module, id, |operand| pending.push(operand));
        }
        true
    }
}

#[rustfmt::skip]
fn is_evaluable(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(
        intrinsic,
        acos | asin | atan | atan2 | ceil | clamp | cos | cosh | exp | exp2 | floor | frac | isnan | log | log10 | log2
            | max | min | pow | rcp | round | rsqrt | sin | sinh | sqrt | tan | tanh | trunc
    )
}
