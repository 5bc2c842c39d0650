//! How errors and warnings look.

use expect_test::expect;

use crate::support::{SHADER, Scratch};

#[cfg(unix)]
#[test]
fn an_error_shows_its_line_and_the_includes_that_led_there() {
    let scratch = Scratch::new();
    scratch.write("b.hlsl", "// First line\n#include \"lib/outer.h\"\n");
    scratch.write("lib/outer.h", "#include \"inner.h\"\n");
    scratch.write("lib/inner.h", "\n\n#error no quality level\n");
    expect![[r#"
        lib/inner.h:3:2: error: #error no quality level
           ╭─[ lib/inner.h:3:2 ]
           │
         3 │ #error no quality level
           │  ──┬──  
           │    ╰──── here
        ───╯
          included from lib/outer.h:1
          included from b.hlsl:2
    "#]]
    .assert_eq(&scratch.run("-T ps_6_0 b.hlsl").expect(1).stderr);
}

#[test]
fn an_error_on_a_huge_line_stays_short() {
    let scratch = Scratch::new();
    let (padding, name) = ("/* é */".repeat(100_000), "n".repeat(1_000_000));
    scratch.write("b.hlsl", format!("{padding} float4 main() : SV_Target {{ return {name}; }} {padding}"));
    let run = scratch.run("-T ps_6_0 b.hlsl").expect(1).says("b.hlsl:1:");
    assert!(run.stderr.lines().count() < 12 && run.stderr.len() < 4000, "{}", run.stderr);
}

#[test]
fn a_source_cannot_steer_the_terminal() {
    let scratch = Scratch::new();
    scratch.write("b.hlsl", "#error \x1b[2J\x07\n");
    let run = scratch.run("-T ps_6_0 b.hlsl").expect(1).says("?[2J?");
    assert!(!run.stderr.contains(['\x1b', '\x07']));
}

#[test]
fn options_decide_what_becomes_of_a_warning() {
    let scratch = Scratch::new();
    scratch.write("b.hlsl", format!("#define TWICE 1\n#define TWICE 2\n{SHADER}"));
    scratch.run("-T ps_6_0 b.hlsl").expect(0).says("b.hlsl:2:9: warning:").says("[-Wmacro-redefined]");
    scratch.run("-T ps_6_0 b.hlsl -WX").expect(1).says("b.hlsl:2:9: error:");
    for options in ["-no-warnings", "-WX -Wno-macro-redefined"] {
        assert_eq!(scratch.run(&format!("-T ps_6_0 b.hlsl {options}")).expect(0).stderr, "");
    }
}
