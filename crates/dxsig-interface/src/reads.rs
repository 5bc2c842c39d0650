//! The validator's rules that an input breaks only by being read.

use dxsig_container::{Interpolation, SemanticKind, SignatureKind};
use dxsig_sema::{Intrinsic, Scalar, Shape, TypeId, Types};
use dxsig_syntax::Diagnostic;

use crate::Interface;

/// The error for a read of a system value that is in no signature, if it has the wrong type.
pub fn unreadable_system_value(types: &Types, kind: SemanticKind, ty: TypeId) -> Option<Diagnostic> {
    use SemanticKind::*;
    let (scalar, shape) = types.numeric(ty)?;
    let is_vector = !matches!(shape, Shape::Matrix(..));
    let (is_right, expected) = match kind {
        DispatchThreadId | GroupId | GroupThreadId => {
            (is_vector && !scalar.is_float(), "an integer or a vector of integers")
        }
        GroupIndex => (shape.count() == 1 && !scalar.is_float(), "an integer"),
        DomainLocation => (is_vector && scalar.is_float() && scalar.bits() == 32, "a `float2` or a `float3`"),
        ViewId | Coverage | InnerCoverage | SampleIndex | PrimitiveId | StartVertexLocation | StartInstanceLocation => {
            (shape.count() == 1 && matches!(scalar, Scalar::Int | Scalar::Uint), "a `uint`")
        }
        _ => return None,
    };
    (!is_right).then(|| Diagnostic::error(format!("`{kind}` must be {expected}")))
}

impl Interface {
    /// The error for passing an input to `EvaluateAttribute*` or `GetAttributeAtVertex`, if it does not suit.
    pub fn unevaluable_input(&self, index: usize, intrinsic: Intrinsic) -> Option<Diagnostic> {
        let element = &self.shader.inputs[index];
        let (problem, help) = match (intrinsic, element.interpolation == Interpolation::Constant) {
            (Intrinsic::GetAttributeAtVertex, true) => return None,
            (Intrinsic::GetAttributeAtVertex, false) => ("is interpolated", "declare it `nointerpolation`"),
            (_, true) => ("is not interpolated", "read it directly"),
            _ if element.kind == SemanticKind::Position => ("is the position", "pass a copy under another semantic"),
            _ => return None,
        };
        let message = format!("`{}` {problem}, so `{}` cannot take it", element.semantic(0), intrinsic.name());
        let declaration = self.origins[SignatureKind::Input as usize][index].span;
        Some(Diagnostic::error(message).label(declaration, "it is declared here").help(help))
    }
}
