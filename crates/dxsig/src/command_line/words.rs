//! The text of response files and job files: its encoding, and how a line splits into words.

use std::borrow::Cow;

/// A line has an opening double quote and no closing one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a double quote is not closed")]
pub struct UnclosedQuote;

/// Decodes a text file: UTF-8, or UTF-16 where a byte-order mark says so.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The lines of a response file or job file that are neither empty nor `#` comments, each with its number.
pub fn argument_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(line_end).map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// Splits a line of a response file or job file.
///
/// Blanks separate words and double quotes group them. Between quotes, `""` is one quote. A backslash is an ordinary
/// character, so Windows paths need no escapes.
///
/// ```
/// assert_eq!(dxsig::split_words(r#"-I "C:\My Shaders\" a.hlsl"#)?, ["-I", r"C:\My Shaders\", "a.hlsl"]);
/// # Ok::<(), dxsig::UnclosedQuote>(())
/// ```
pub fn split_words(line: &str) -> Result<Vec<Cow<'_, str>>, UnclosedQuote> {
    let mut words = Vec::new();
    let mut rest = line.trim_ascii();
    while !rest.is_empty() {
        let mut word = Cow::Borrowed("");
        while rest.bytes().next().is_some_and(|byte| !byte.is_ascii_whitespace()) {
            let piece;
            (piece, rest) = split_piece(rest)?;
            word += piece;
        }
        words.push(word);
        rest = rest.trim_ascii_start();
    }
    Ok(words)
}

/// Splits off the text of one quoted or unquoted run.
fn split_piece(text: &str) -> Result<(&str, &str), UnclosedQuote> {
    let Some(quoted) = text.strip_prefix('"') else {
        let end = text.bytes().position(|byte| byte == b'"' || byte.is_ascii_whitespace());
        return Ok(text.split_at(end.unwrap_or(text.len())));
    };
    let end = quoted.bytes().position(|byte| byte == b'"').ok_or(UnclosedQuote)?;
    let rest = &quoted[end + 1..];
    // Of a doubled quote the first is kept as text, and the second opens the next run.
    Ok((&quoted[..end + usize::from(rest.starts_with('"'))], rest))
}
