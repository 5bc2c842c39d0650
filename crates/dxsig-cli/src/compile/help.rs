//! The help screen of `dxsig compile`.

use std::fmt::Write;

const SYNOPSIS_WIDTH: usize = 30;

const INTRODUCTION: &str = "\
Compiles one shader. With no output option it prints the signatures.

Usage: dxsig [compile] -T PROFILE [OPTIONS] FILE.hlsl

Options are dxc's, and start with - or /. @FILE reads more of them from a file.
";

pub fn is_requested(word: &str) -> bool {
    matches!(word, "--help" | "-help" | "/help" | "-h" | "-?" | "/?" | "--help-hidden")
}

pub fn text() -> String {
    let mut text = String::from(INTRODUCTION);
    for group in dxsig::option_reference() {
        _ = write!(text, "\n{}:\n", group.title);
        for option in group.options {
            let mut synopsis = option.names.join(", ") + &option.value;
            if synopsis.len() > SYNOPSIS_WIDTH {
                _ = writeln!(text, "  {}", std::mem::take(&mut synopsis));
            }
            _ = writeln!(text, "  {synopsis:SYNOPSIS_WIDTH$}  {}", option.help);
        }
    }
    text
}
