//! `-Fh`: a container as an array in a C header.

use std::fmt::Write;

const BYTES_IN_A_LINE: usize = 12;

/// The declaration has the type and the layout that dxc gives it.
pub fn header(variable: &str, container: &[u8]) -> String {
    let mut text = String::from("/* Written by dxsig: the interface of a shader, without its code. */\n\n");
    _ = write!(text, "const unsigned char {variable}[] = {{");
    for (index, byte) in container.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        let line_break = if index % BYTES_IN_A_LINE == 0 { "\n " } else { "" };
        _ = write!(text, "{comma}{line_break} {byte:#04x}");
    }
    text + "\n};\n"
}
