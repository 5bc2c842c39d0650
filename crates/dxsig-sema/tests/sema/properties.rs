//! Random expressions: whatever is accepted has every conversion written out.

use dxsig_sema::{Conversion, ExprId, ExprKind, Module, Scalar};
use dxsig_syntax::LanguageVersion;
use fastrand::Rng;

use crate::{check_with, version};

const SCALARS: [&str; 8] = ["bool", "int", "uint", "half", "float", "double", "min16int", "uint64_t"];
const SHAPES: [&str; 9] = ["", "", "", "1", "2", "4", "1x4", "2x2", "4x4"];

fn random_type(rng: &mut Rng) -> String {
    [rng.choice(SCALARS).unwrap(), rng.choice(SHAPES).unwrap()].concat()
}

fn random_expression(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return if rng.u8(..4) == 0 {
            rng.choice(["1", "2.5", "true", "0u"]).unwrap().into()
        } else {
            format!("v{}", rng.u8(..4))
        };
    }
    let [a, b, c] = [(); 3].map(|()| random_expression(rng, depth - 1));
    match rng.u8(..7) {
        0 | 1 => format!("({a} {} {b})", rng.choice(["+", "/", "<", "&", "<<", "&&"]).unwrap()),
        2 => format!("({a} ? {b} : {c})"),
        3 => format!("(({}){a})", random_type(rng)),
        4 => format!("{}({a}, {b})", rng.choice(["max", "mul", "dot", "pow"]).unwrap()),
        5 => format!("(v{} {} {a})", rng.u8(..4), rng.choice(["=", "*=", ">>="]).unwrap()),
        _ => format!("({} {a})", rng.choice(["-", "!", "~"]).unwrap()),
    }
}

/// Whether the operands of an expression have the types that the HIR promises.
fn is_well_typed(module: &Module, id: ExprId) -> bool {
    let ty = |id: ExprId| module[id].ty;
    let numeric = |id| module.types.numeric(ty(id)).unwrap();
    match module[id].kind {
        ExprKind::Unary(_, operand) => ty(operand) == ty(id),
        ExprKind::Assign(place, value) => ty(place) == ty(value) && ty(place) == ty(id),
        ExprKind::CompoundAssign { place, value, .. } => numeric(place).1 == numeric(value).1,
        ExprKind::Binary(op, left, right) => {
            let scalar = if op.is_comparison() { Scalar::Bool } else { numeric(left).0 };
            ty(left) == ty(right) && numeric(id) == (scalar, numeric(left).1)
        }
        ExprKind::Select(test, then, otherwise) | ExprKind::Conditional(test, then, otherwise) => {
            numeric(test).0 == Scalar::Bool && ty(then) == ty(id) && ty(otherwise) == ty(id)
        }
        ExprKind::Convert(conversion, operand) => {
            let ((from_scalar, from), (to_scalar, to)) = (numeric(operand), numeric(id));
            match conversion {
                Conversion::Cast => from == to && from_scalar != to_scalar,
                Conversion::Splat => from_scalar == to_scalar && from.count() == 1,
                Conversion::Truncate => from_scalar == to_scalar && from.count() > to.count(),
                _ => from_scalar == to_scalar && from.count() == to.count(),
            }
        }
        _ => true,
    }
}

#[test]
fn accepted_expressions_are_well_typed() {
    let mut accepted = 0;
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let locals: String = (0..4).map(|index| format!("{} v{index}; ", random_type(rng))).collect();
        let source = format!("void main() {{ {locals}{}; }}", random_expression(rng, 2));
        let language = rng.choice([LanguageVersion::V2018, LanguageVersion::V2021, LanguageVersion::V202x]).unwrap();
        match check_with(&source, &version(language)) {
            Ok((module, _)) => {
                accepted += 1;
                assert!((0..module.expr_count()).all(|index| is_well_typed(&module, ExprId::new(index))), "{source}");
            }
            Err(error) => assert!(error.starts_with("1:"), "{error} has no place, in {source}"),
        }
    }
    assert!(accepted > 500, "only {accepted} were accepted");
}
