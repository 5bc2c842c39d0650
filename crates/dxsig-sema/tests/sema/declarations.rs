//! What the module lists, and what a name means where it is used.

use dxsig_sema::{Direction, Module, Options, Orientation, Role, Storage};
use dxsig_syntax::LanguageVersion;

use crate::{assert_types, check_with, error, module, module_with, version};

fn global_names(module: &Module) -> Vec<&'static str> {
    module.globals_in_order().into_iter().map(|id| module[id].name.as_str()).collect()
}

#[test]
fn globals_have_their_storage_and_order() {
    let module = module(
        "float a; cbuffer C { float b; Texture2D t; } static float c = 1; groupshared float d; float unused;
        void main(float x) { static float e = 2; static float f = x; d; c; t; b; a; }",
    );
    assert_eq!(global_names(&module), ["a", "b", "t", "c", "d", "e", "f"]);
    let storage: Vec<_> = module.globals_in_order().into_iter().map(|id| module[id].storage).collect();
    use Storage::*;
    let [Uniform(None), Uniform(Some(block)), Resource(Some(_)), Static, GroupShared, Static, StaticLocal] =
        storage[..]
    else {
        panic!("{storage:?}");
    };
    assert_eq!(module[block].name.as_str(), "C");
}

#[test]
fn an_unused_global_stays_only_for_an_effect_or_a_register() {
    let source = "RWStructuredBuffer<int> u; Texture2D t : register(t1); Texture2D other;
        static const float2 table[] = { float2(1, sqrt(2)) }; static uint slot = u.IncrementCounter(); void main() {}";
    assert_eq!(global_names(&module(source)), ["u", "slot"]);
    let options = Options { keep_unused_registers: true, ..Options::default() };
    assert_eq!(global_names(&module_with(source, &options)), ["u", "t", "slot"]);
}

#[test]
fn unreached_code_is_not_checked() {
    let module = module("struct Bad { Unknown u; }; void bad() { unknown(); } void good() {} void main() { good(); }");
    assert_eq!(module.functions.len(), 2);
}

#[test]
fn a_late_body_sees_only_earlier_declarations() {
    let declarations = "int1 f(float x); struct S { __decltype(f(1)) early; }; int2 f(int x); static S s;";
    assert_types(declarations, &[("s.early", "int1"), ("f(1)", "int2")]);
    assert_eq!(error("float f() { return late; } float late; void main() { f(); }"), "1:20: `late` is not declared");
}

#[test]
fn a_loop_variable_outlives_its_loop_before_2021() {
    let source = "void main() { for (int i = 0; i < 2; i++) {} i; }";
    assert!(check_with(source, &version(LanguageVersion::V2018)).is_ok());
    assert_eq!(error(source), "1:46: `i` is not declared");
}

#[test]
fn names_are_found_through_namespaces_and_bases() {
    let declarations = "namespace N { struct B { int1 x; int2 m(); }; int3 near(B b); namespace M { static int4 v; } }
        struct D : N::B { float1 m(); struct { float2 inner; }; }; static D d; using namespace N::M;";
    let cases = [("d.x", "int1"), ("d.m()", "float1"), ("d.inner", "float2"), ("near((N::B)d)", "int3"), ("v", "int4")];
    assert_types(declarations, &cases);
}

#[test]
fn orientation_comes_from_the_nearest_source() {
    let module = module(
        "typedef row_major float2x3 Rows; typedef float2x3 Plain;
        #pragma pack_matrix(row_major)
        void main(column_major float2x3 a, float2x3 b, Plain c, out Rows d, Rows forgotten) {}",
    );
    let orientations: Vec<_> = module[module.entry].parameters.iter().map(|each| each.ty.orientation).collect();
    use Orientation::*;
    assert_eq!(orientations, [ColumnMajor, RowMajor, RowMajor, RowMajor, ColumnMajor]);
}

#[test]
fn the_entry_point_has_its_attributes_and_modifiers() {
    let module = module(
        "static const uint N = 8; [NumThreads(N * 4, 1, 1)] [outputtopology(\"line\")]
        void main(out indices uint2 lines[N]) {}",
    );
    assert_eq!(module.attributes.num_threads.as_ref().unwrap().value, [32, 1, 1]);
    assert_eq!(module.attributes.output_topology.as_ref().unwrap().value, "line");
    let lines = module[module.entry].parameters[0];
    assert_eq!((lines.direction, lines.role), (Direction::Out, Some(Role::Indices)));
    assert_eq!(module.types.name(lines.ty.id), "uint2[8]");
}

#[test]
fn the_patch_constant_function_is_the_overload_with_tess_factors() {
    let source = "void constants(out float e[2] : SV_TessFactor) {} void constants() {}
        [patchconstantfunc(\"constants\")] void main() {}";
    let module = module_with(source, &Options { is_hull_shader: true, ..Options::default() });
    let function = module.attributes.patch_constant_function.as_ref().unwrap().value;
    assert_eq!(module[function].parameters.len(), 1);
}
