//! Long programs are accepted, and endless ones are refused.

use dxsig_sema::limits::{MAX_DEPTH, MAX_INSTANCES, MAX_TYPE_DEPTH, MAX_WORK};

use crate::{error, module};

fn chain(count: u32, link: impl Fn(u32, u32) -> String) -> String {
    (0..count).map(|index| link(index + 1, index)).collect()
}

#[test]
fn a_long_chain_of_calls_needs_no_stack() {
    let functions = chain(20_000, |this, last| format!("void f{this}() {{ f{last}(); }}\n"));
    assert_eq!(module(&format!("void f0() {{}} {functions} void main() {{ f20000(); }}")).functions.len(), 20_002);
}

#[test]
fn a_constant_is_evaluated_once() {
    let constants = chain(100, |this, last| format!("const uint c{this} = c{last} | c{last};"));
    let module = module(&format!("void main() {{ const uint c0 = 3; {constants} float a[c100]; }}"));
    let array = module[module.entry].locals.last().unwrap();
    assert_eq!(module.types.name(array.ty.id), "float[3]");
}

#[test]
fn endless_templates_are_refused() {
    let function = error("template <int N> void f() { f<N + 1>(); } void main() { f<0>(); }");
    assert_eq!(function, format!("1:29: templates are instantiated more than {MAX_INSTANCES} times"));
    for source in [
        "template <int N> struct S { S<N + 1> a; S<N + 2> b; }; void main() { S<0> s; }",
        "struct R { static int f(int x = f()); }; void main() { R::f(); }",
    ] {
        assert!(error(source).ends_with(&format!("nest more than {MAX_DEPTH} deep")), "{source}");
    }
}

#[test]
fn deep_types_are_refused() {
    let structs = chain(300, |this, last| format!("struct S{this} {{ S{last} inner; }};"));
    let message = error(&format!("struct S0 {{}}; {structs} void main() {{ S300 s; }}"));
    assert!(message.ends_with(&format!("this type nests more than {MAX_TYPE_DEPTH} deep")), "{message}");
}

#[test]
fn default_arguments_that_double_are_refused() {
    let sum = " + 1".repeat(500);
    let functions = chain(40, |this, last| format!("int f{this}(int x = f{last}() + f{last}());"));
    let message = error(&format!("int f0(int x = 0{sum}); {functions} void main() {{ f40(); }}"));
    assert!(message.ends_with(&format!("checking takes more than {MAX_WORK} steps")), "{message}");
}
