//! Line continuations.

use std::borrow::Cow;

use crate::bytes::positions;

/// Where a text had line continuations.
#[derive(Debug, Default)]
pub(super) struct Splices {
    /// For each, its offset in the text without them, and how many bytes are gone up to and including it.
    removed: Vec<(u32, u32)>,
    /// The offsets, in the original text, of those that look like the second byte of a Shift-JIS character.
    pub accidental: Vec<usize>,
}

impl Splices {
    /// Removes every backslash that ends a line, with the line end. As in DXC, blanks may stand between the two.
    pub(super) fn remove(text: &str) -> (Cow<'_, str>, Splices) {
        let mut splices = Splices::default();
        let mut joined = String::new();
        let mut copied = 0;
        for at in positions(text.as_bytes(), b'\\') {
            let rest = text[at + 1..].trim_start_matches([' ', '\t']);
            let Some(rest) = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(['\n', '\r'])) else { continue };
            let before = &text[copied..at];
            if before.ends_with(|last: char| !last.is_ascii()) && ends_in_undecoded_comment(before) {
                splices.accidental.push(at);
            }
            joined.reserve(text.len() - copied);
            joined.push_str(before);
            copied = text.len() - rest.len();
            splices.removed.push((joined.len() as u32, (copied - joined.len()) as u32));
        }
        if copied == 0 {
            return (Cow::Borrowed(text), splices);
        }
        joined.push_str(&text[copied..]);
        (Cow::Owned(joined), splices)
    }

    /// The offset in the original text of a byte of the joined one.
    pub(super) fn original(&self, offset: usize) -> usize {
        let before = self.removed.partition_point(|&(at, _)| at as usize <= offset);
        offset + self.removed[..before].last().map_or(0, |&(_, gone)| gone as usize)
    }
}

fn ends_in_undecoded_comment(text: &str) -> bool {
    let line = text.rsplit(['\n', '\r']).next().unwrap_or_default();
    line.split_once("//").is_some_and(|(_, comment)| comment.contains(char::REPLACEMENT_CHARACTER))
}
