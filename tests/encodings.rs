//! Files as people save them give the same bytes as clean ones.

use crate::support::{SHADER, Scratch};

/// A text in each form. It has `NOTE` in a comment.
fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let with_note = |note: &[u8]| text.split("NOTE").map(str::as_bytes).collect::<Vec<_>>().join(note);
    vec![
        ("UTF-8 with a mark", format!("\u{feff}{text}").into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no final line end", text.trim_end().into()),
        ("Windows-1252", with_note(b"caf\xe9 \x93x\x94")),
        ("Shift-JIS", with_note(b"\x93\xfa\x96\x7b\x8c\xea")),
    ]
}

#[test]
fn sources_and_includes() {
    let scratch = Scratch::new();
    let expected = scratch.container("-T ps_6_0 -D PART=y a.hlsl");
    let include = forms("// NOTE\n#define PART \\\n y\n");
    for ((form, source), (_, include)) in
        forms(&format!("// NOTE\n#include \"déjà vu\\Part.h\"\n{SHADER}")).iter().zip(include)
    {
        scratch.write("é b.hlsl", source);
        scratch.write("déjà vu/part.h", include);
        assert_eq!(scratch.container("-T ps_6_0 \"é b.hlsl\""), expected, "{form}");
    }
}

#[test]
fn response_files_and_job_files() {
    let scratch = Scratch::new();
    let expected = scratch.container("-T ps_6_0 a.hlsl");
    scratch.write("é b.hlsl", SHADER);
    for (form, bytes) in forms("# NOTE\n-T ps_6_0 \"é b.hlsl\" -Fo b.dxo\n") {
        scratch.write("arguments", bytes);
        for call in ["@arguments", "batch arguments"] {
            scratch.write("b.dxo", "old");
            scratch.run(call).expect(0);
            assert_eq!(scratch.read("b.dxo"), expected, "{form}, {call}");
        }
    }
}
