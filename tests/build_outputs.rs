//! The outputs for build systems: headers, depfiles and preprocessed text.

use crate::support::{SHADER, Scratch};

fn with_includes() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("my lib/part.h", "#pragma once\n#define PART w\n");
    scratch.write("b.hlsl", format!("#include <part.h>\n#include <part.h>\n{SHADER}"));
    scratch
}

#[test]
fn a_header_holds_the_container() {
    let scratch = Scratch::new();
    scratch.run("-T ps_6_0 a.hlsl -Fh default.h -Fo a.dxo").expect(0);
    scratch.run("-T ps_6_0 a.hlsl -Fh named.h -Vn flat_ps").expect(0);
    assert!(scratch.text("default.h").contains("const unsigned char g_main[] = {\n  0x44, 0x58, 0x42, 0x43,"));
    let header = scratch.text("named.h");
    let (_, array) = header.split_once("const unsigned char flat_ps[] = {").unwrap();
    let bytes: Vec<u8> = array.split("0x").skip(1).map(|hex| u8::from_str_radix(&hex[..2], 16).unwrap()).collect();
    assert_eq!(bytes, scratch.read("a.dxo"));
}

#[cfg(unix)]
#[test]
fn one_run_writes_the_container_and_the_depfile() {
    let scratch = with_includes();
    scratch.run(r#"-T ps_6_0 -I "my lib" b.hlsl -Fo "b 1.dxo" -MF deps"#).expect(0);
    assert_eq!(scratch.text("deps"), "b\\ 1.dxo: b.hlsl \\\n  my\\ lib/part.h\n");
    assert_eq!(scratch.read("b 1.dxo"), scratch.container("-T ps_6_0 -D PART=w a.hlsl"));
}

#[test]
fn dependencies_go_where_dxc_puts_them() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("-T ps_6_0 a.hlsl -M").expect(0).stdout, "a.hlsl: a.hlsl\n");
    scratch.run("-T ps_6_0 a.hlsl -MD -Fh a.h").expect(0);
    assert_eq!(scratch.text("a.d"), "a.h: a.hlsl\n");
}

#[test]
fn preprocessed_text_compiles_to_the_same_bytes() {
    let scratch = with_includes();
    scratch.run(r#"-P -I "my lib" b.hlsl"#).expect(0);
    scratch.run(r#"-P -I "my lib" b.hlsl -Fi named.txt"#).expect(0);
    assert_eq!(scratch.text("b.i"), scratch.text("named.txt"));
    assert!(!scratch.text("b.i").contains("PART"));
    assert_eq!(scratch.container("-T ps_6_0 b.i"), scratch.container("-T ps_6_0 -D PART=w a.hlsl"));
}

#[test]
fn errors_are_copied_to_a_file() {
    let scratch = Scratch::new();
    let run = scratch.run("-T ps_6_0 -D PART=nothing a.hlsl -Fe errors.txt").expect(1).says("nothing");
    assert_eq!(scratch.text("errors.txt"), run.stderr);
}

#[test]
fn outputs_do_not_depend_on_the_folder() {
    let [first, second] = [with_includes(), with_includes()].map(|scratch| {
        scratch.run(r#"-T ps_6_0 -I "my lib" b.hlsl -Fo b.dxo -Fh b.h -MD"#).expect(0);
        ["b.dxo", "b.h", "b.d"].map(|name| scratch.read(name))
    });
    assert_eq!(first, second);
}
