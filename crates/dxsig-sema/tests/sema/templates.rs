//! Deduction, specialization and substitution failure.

use crate::{assert_constants, assert_types, module};

#[test]
fn arguments_are_deduced_from_every_kind_of_pattern() {
    let declarations = "template <class T> struct Box { T v; }; template <class T> using Three = vector<T, 3>;
        template <class T> T same(T x); template <class T, int N> vector<int, N> size(vector<T, N> x);
        template <class T, uint N> vector<T, N> pack(T x[N]); template <class T> T texel(Texture2D<T> x);
        template <class T> T open(Box<T> x); template <class T> T first(Three<T> x);
        static float2 pair; static bool flags[4]; static uint3 cell; static Box<int2> box; Texture2D<float3> image;";
    let cases = [
        ("same(1)", "int"),
        ("same<float2>(1)", "float2"),
        ("size(pair)", "int2"),
        ("pack(flags)", "bool4"),
        ("texel(image)", "float3"),
        ("open(box)", "int2"),
        ("first(cell)", "uint"),
    ];
    assert_types(declarations, &cases);
}

#[test]
fn the_most_specialized_definition_is_used() {
    let declarations = "template <class A, class B = A> struct P { static const int v = 0; };
        template <class A> struct P<A, A> { static const int v = 1; };
        template <class A, int N> struct P<vector<A, N>, int> { static const int v = N; };
        template <> struct P<int, int> { static const int v = 5; };
        template <int N> struct F { static const int v = N * F<N - 1>::v; };
        template <> struct F<0> { static const int v = 1; };
        template <class T> static const int bits = 32; template <> static const int bits<double> = 64;";
    let conditions = [
        "(P<int, float>::v == 0)",
        "P<float>::v == 1",
        "(P<float3, int>::v == 3)",
        "P<int>::v == 5",
        "F<5>::v == 120",
        "bits<double> + bits<int> == 96",
        "(std::is_same<uint2, vector<uint, 2> >::value)",
    ];
    assert_constants(declarations, &conditions);
}

#[test]
fn a_failed_substitution_only_rules_out_its_overload() {
    let declarations =
        "template <bool B, class T> struct If {}; template <class T> struct If<true, T> { using type = T; };
        template <class T> typename If<sizeof(T) == 4, int1>::type f(T x);
        template <class T> typename If<sizeof(T) != 4, int2>::type f(T x);";
    assert_types(declarations, &[("f(1u)", "int1"), ("f(1ull)", "int2")]);
}

#[test]
fn bodies_are_found_outside_their_struct_and_in_specializations() {
    let module = module(
        "template <class T> struct S { T get(); template <class U> U as(); };
        template <class V> V S<V>::get() { return 1; }
        template <class V> template <class W> W S<V>::as() { return get(); }
        template <int N> int down() { return down<N - 1>(); } template <> int down<0>() { return 0; }
        void main() { S<int> s; s.as<float>(); down<2>(); }",
    );
    assert_eq!(module.functions.len(), 6);
    assert!(module.functions.iter().all(|function| function.is_defined));
}
