//! Runaway input is refused, and input just inside a limit is not. All of it runs on a test thread's ordinary stack.

use dxsig_syntax::limits::{MAX_CHAIN, MAX_EXPRESSION_DEPTH, MAX_NESTING};

use crate::{error_of, expand, parse_all};

/// Ways to nest: what comes first, what opens a level, the middle, what closes a level, and what comes last.
const BRACKETS: [[&str; 5]; 12] = [
    ["int f() { return ", "(", "1", ")", "; }"],
    ["int f() { return ", "g(1 || 1 && 1 | 1 ^ 1 & 1 == 1 < 1 << 1 + 1 * ", "1", ")", "; }"],
    ["void f() { ", "if (a) {", "", "}", " }"],
    ["void f() { ", "{", "", "}", " }"],
    ["int a = ", "{", "1", "}", ";"],
    ["", "Buffer<", "int", ">", " b;"],
    ["", "namespace n {", "", "}", ""],
    ["int ", "(", "a", ")", ";"],
    ["", "struct S {", "", "};", ""],
    ["", "template <> ", "void f();", "", ""],
    ["#define F(x) x\nint a = ", "F(", "1", ")", ";"],
    ["#if ", "(", "1", ")", "\n#endif"],
];

const FLAT_CHAINS: [[&str; 5]; 3] = [
    ["int f() { return ", "a + ", "1", "", "; }"],
    ["int f() { return ", "a, ", "1", "", "; }"],
    ["int f() { return ", "", "a", ".x", "; }"],
];

const CHAINS: [[&str; 5]; 5] = [
    ["int f() { return ", "!", "a", "", "; }"],
    ["int f() { return ", "a = ", "1", "", "; }"],
    ["int f() { return ", "a ? 1 : ", "1", "", "; }"],
    ["void f() { ", "if (a) {} else ", ";", "", " }"],
    ["void f() { ", "for (;;) ", ";", "", " }"],
];

fn nest([first, open, middle, close, last]: [&str; 5], depth: u32) -> String {
    [first, &open.repeat(depth as usize), middle, &close.repeat(depth as usize), last].concat()
}

#[test]
fn nesting_within_the_limits_is_parsed() {
    for (patterns, depth) in
        [(&BRACKETS[..], MAX_NESTING), (&CHAINS, MAX_CHAIN), (&FLAT_CHAINS, MAX_EXPRESSION_DEPTH - 1)]
    {
        for &pattern in patterns {
            assert_eq!(error_of(&nest(pattern, depth)), "no error", "{pattern:?}");
        }
    }
}

#[test]
fn nesting_past_the_limits_is_refused() {
    for pattern in BRACKETS.into_iter().chain(CHAINS).chain(FLAT_CHAINS) {
        let error = error_of(&nest(pattern, 10_000));
        assert!(error.contains("deeper than the limit"), "{pattern:?}: {error}");
    }
}

#[test]
fn long_flat_lists_are_not_limited() {
    assert!(parse_all(&nest(["int a[] = {", "1 + 1, ", "", "", "};"], 20_000)).is_ok());
    assert!(parse_all(&nest(["void f() { switch (a) {", "case 1: ", "", "", "} }"], 20_000)).is_ok());
}

#[test]
fn doubling_macros_are_refused() {
    let doubling: String = (1..=40).map(|level| format!("#define A{level} A{0} A{0}\n", level - 1)).collect();
    assert!(expand(&format!("#define A0\n{doubling}A40")).starts_with("main.hlsl:42:1: files and macros produce more"));
    for body in ["x x", "PASTE(x, x)", "QUOTE(x)"] {
        let head = format!("#define PASTE(a, b) a ## b\n#define QUOTE(a) #a\n#define F(x) {body}\n");
        assert!(expand(&nest([&head, "F(", "a", ")", ""], 40)).contains("produce more than the limit"), "{body}");
    }
}

#[test]
fn runaway_includes_are_refused() {
    assert_eq!(expand("#include \"main.hlsl\""), "main.hlsl:1:10: `#include` nests deeper than the limit of 200");
    let doubling = "#if __INCLUDE_LEVEL__ < 40\n#include __FILE__\n#include __FILE__\n#endif";
    assert!(expand(doubling).contains("files are included more than the limit"));
}
