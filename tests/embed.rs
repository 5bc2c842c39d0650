//! `dxsig embed` and `dxsig extract`.

use object::{BinaryFormat, Object};

use crate::support::Scratch;

fn with_containers() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("sky.dxo", scratch.container("-T ps_6_0 a.hlsl"));
    scratch.write("2d-text.dxo", scratch.container("-T ps_6_0 -D PART=w a.hlsl"));
    scratch
}

#[track_caller]
fn assert_extracts(scratch: &Scratch, binary: &str) {
    let folder = format!("from {binary}/shaders");
    scratch.run(&format!("extract {binary} -o \"{folder}\"")).expect(0).prints("sky.dxo");
    assert_eq!(scratch.list(&folder), ["_2d_text.dxo", "sky.dxo"]);
    assert_eq!(scratch.read(&format!("{folder}/sky.dxo")), scratch.read("sky.dxo"));
    assert_eq!(scratch.read(&format!("{folder}/_2d_text.dxo")), scratch.read("2d-text.dxo"));
}

#[test]
fn what_is_embedded_can_be_extracted() {
    let scratch = with_containers();
    for (target, format, symbol) in [
        ("x86_64-unknown-linux-gnu", BinaryFormat::Elf, "sky_size"),
        ("aarch64-linux-android", BinaryFormat::Elf, "sky_size"),
        ("x86_64-pc-windows-msvc", BinaryFormat::Coff, "sky_size"),
        ("i686-pc-windows-msvc", BinaryFormat::Coff, "_sky_size"),
        ("aarch64-apple-darwin", BinaryFormat::MachO, "_sky_size"),
    ] {
        scratch.run(&format!("embed sky.dxo 2d-text.dxo -o {target}.o --target {target}")).expect(0);
        let bytes = scratch.read(&format!("{target}.o"));
        let file = object::File::parse(&*bytes).unwrap();
        assert_eq!(file.format(), format);
        assert!(file.symbol_by_name(symbol).is_some(), "{target}");
        assert_extracts(&scratch, &format!("{target}.o"));
    }
}

/// Rust itself needs `cc` on Unix, so it is there.
#[cfg(unix)]
#[test]
fn a_c_program_links_with_the_object_without_a_warning() {
    let scratch = with_containers();
    scratch.write(
        "main.c",
        "#include <stdint.h>\n#include <stdio.h>\nextern const char sky[];\nextern const uint64_t sky_size;\n\
         int main(void) { return fwrite(sky, 1, sky_size, stdout) != sky_size; }\n",
    );
    scratch.run("embed sky.dxo 2d-text.dxo -o shaders.o").expect(0);
    for (tool, arguments) in [("cc", "main.c shaders.o -o game"), ("ar", "rcs shaders.a shaders.o")] {
        let run = crate::support::Run::from(scratch.command(tool, arguments).output().unwrap());
        assert_eq!(run.expect(0).stderr, "");
    }
    assert_eq!(scratch.command(scratch.path("game"), "").output().unwrap().stdout, scratch.read("sky.dxo"));
    assert_extracts(&scratch, "game");
    assert_extracts(&scratch, "shaders.a");
}

#[test]
fn a_container_without_a_symbol_is_named_by_its_offset() {
    let scratch = with_containers();
    scratch.write("data.pak", [b"DXBC, but not a container".as_slice(), &scratch.read("sky.dxo"), b"DXBC"].concat());
    scratch.run("extract data.pak -o out").expect(0);
    assert_eq!(scratch.list("out"), ["offset-00000019.dxo"]);
}

#[test]
fn mistakes_have_status_2() {
    let scratch = with_containers();
    scratch.write("other/sky.dxo", scratch.read("sky.dxo"));
    for (call, message) in [
        ("embed sky.dxo other/sky.dxo -o x.o", "would both define the symbol `sky`"),
        ("embed a.hlsl -o x.o", "cannot read `a.hlsl`"),
        ("embed sky.dxo -o x.o --target wasm32-unknown-unknown", "unknown target"),
        ("extract a.hlsl -o out", "no executable, library or object file"),
    ] {
        scratch.run(call).expect(2).says(message);
    }
    assert!(!scratch.path("x.o").exists() && !scratch.path("out").exists());
}
