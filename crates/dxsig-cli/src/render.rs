//! Diagnostics as text for a person: a line that editors can follow, then the source with its labels.

use std::fmt::Write;
use std::ops::Range;
use std::sync::LazyLock;

use ariadne::{Color, Config, FnCache, IndexType, Label, Report, ReportKind, Source};
use dxsig::{Diagnostic, IncludeSite, Location, SourceMap};

use crate::output;

/// Of a longer line, only this many bytes around the label are shown.
const MAX_LINE_LENGTH: usize = 200;
/// A message can quote a name of any length.
const MAX_MESSAGE_LENGTH: usize = 1000;
/// The rest of a compilation's diagnostics are only counted.
const MAX_DIAGNOSTICS: usize = 100;
/// The rest of an include chain is only counted.
const MAX_INCLUDERS: usize = 8;

/// `#line` can claim any number, and each line costs ariadne time.
const MAX_PADDING_LINES: usize = 200_000;

static HAS_COLOR: LazyLock<bool> = LazyLock::new(|| output::wants_color(&std::io::stderr()));

/// A message that has no place in a source.
pub fn plain_line(severity: &str, message: &str) -> String {
    format!("{severity}: {}\n", printable_message(message))
}

/// The diagnostics of one compilation, for standard error.
pub fn diagnostics(diagnostics: &[Diagnostic], map: &SourceMap) -> String {
    let too_many = diagnostics.len() > MAX_DIAGNOSTICS;
    let has_errors = diagnostics.iter().any(Diagnostic::is_error);
    // However many warnings there are, they must not crowd out an error.
    let wanted = diagnostics.iter().filter(|diagnostic| diagnostic.is_error() || !(too_many && has_errors));
    let shown: Vec<String> = wanted.take(MAX_DIAGNOSTICS).map(|diagnostic| one_diagnostic(diagnostic, map)).collect();
    let mut text = shown.concat();
    if too_many && shown.len() < diagnostics.len() {
        text += &plain_line("note", &format!("{} more diagnostics are not shown", diagnostics.len() - shown.len()));
    }
    text
}

fn one_diagnostic(diagnostic: &Diagnostic, map: &SourceMap) -> String {
    let flag = diagnostic.warning_name.map(|name| format!(" [-W{name}]")).unwrap_or_default();
    let mut labels: Vec<_> = diagnostic.labels.iter().map(|label| (label.span, label.message.as_str())).collect();
    if labels.iter().all(|&(span, _)| span != diagnostic.span) {
        labels.insert(0, (diagnostic.span, "here"));
    }
    labels.sort_by_key(|&(span, _)| span != diagnostic.span);
    Message {
        heading: &dxsig::heading(diagnostic, map),
        is_error: diagnostic.is_error(),
        text: &(printable_message(&diagnostic.message) + &flag),
        labels: labels.into_iter().map(|(span, text)| (map.locate(span), text)).collect(),
        help: &diagnostic.help,
    }
    .render()
}

/// A report whose labels may come from several compilations.
pub struct Message<'a> {
    /// What comes before the text, such as `error`.
    pub heading: &'a str,
    pub is_error: bool,
    pub text: &'a str,
    /// The first label is the main one. Those without a place are left out.
    pub labels: Vec<(Option<Location<'a>>, &'a str)>,
    pub help: &'a [String],
}

impl Message<'_> {
    pub fn render(&self) -> String {
        let color = if self.is_error { Color::Red } else { Color::Yellow };
        let placed = || self.labels.iter().filter_map(|(place, text)| Some((place.as_ref()?, text)));
        let Some((main_place, _)) = placed().next() else {
            let help = self.help.iter().map(|help| plain_line("  help", help));
            return std::iter::once(plain_line(&printable(self.heading), self.text)).chain(help).collect();
        };

        let spans: Vec<_> = placed().map(|(place, _)| span_in_excerpt(place)).collect();
        let sources = spans.iter().map(|(excerpt, _)| (excerpt.clone(), excerpt.source())).collect();
        let heading = printable(self.heading);
        let mut report = Report::build(ReportKind::Custom(&heading, color), spans[0].clone())
            .with_config(Config::new().with_color(*HAS_COLOR).with_index_type(IndexType::Byte))
            .with_message(printable(self.text));
        for (order, (span, (_, text))) in (0..).zip(spans.into_iter().zip(placed())) {
            let color = if order == 0 { color } else { Color::Blue };
            report
                .add_label(Label::new(span).with_message(printable_message(text)).with_color(color).with_order(order));
        }
        report.with_helps(self.help.iter().map(|help| printable_message(help)));

        let cache = FnCache::new(|_: &Excerpt| Err::<String, _>("no such excerpt")).with_sources(sources);
        let mut bytes = Vec::new();
        _ = report.finish().write(cache, &mut bytes);
        let text = String::from_utf8_lossy(&bytes).into_owned() + &include_chain(main_place);
        // ariadne colours a custom heading even when it is told not to.
        if *HAS_COLOR { text } else { without_color(&text) }
    }
}

/// One line of a source, or a part of a long one. ariadne sees only these, and not the whole file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Excerpt {
    path: String,
    line: usize,
    /// Where the text starts and ends in the file.
    range: Range<usize>,
    text: String,
}

impl Excerpt {
    fn around(place: &Location) -> Self {
        let (text, start) = (place.text, place.range.start);
        let line_start = text[..start].rfind(['\n', '\r']).map_or(0, |index| index + 1);
        let line_end = text[start..].find(['\n', '\r']).map_or(text.len(), |length| start + length);
        let from = if line_end - line_start > MAX_LINE_LENGTH { start.saturating_sub(MAX_LINE_LENGTH / 4) } else { 0 };
        let from = boundary_before(text, from.max(line_start));
        let range = from..boundary_before(text, line_end.min(from + MAX_LINE_LENGTH));
        let ellipsis = if range.end < line_end { " ..." } else { " " };
        let clipped = if from > line_start { " (line clipped)" } else { "" };
        let path = printable(&place.path.to_string_lossy()) + clipped;
        Self { path, line: place.line as usize, text: printable(&text[range.clone()]) + ellipsis, range }
    }

    /// ariadne's margin ignores the line offset, so empty lines stand in for those before the excerpt.
    fn padding(&self) -> usize {
        self.line.saturating_sub(1).min(MAX_PADDING_LINES)
    }

    fn source(&self) -> Source {
        let source = Source::from("\n".repeat(self.padding()) + &self.text);
        source.with_display_line_offset(self.line.saturating_sub(1) - self.padding())
    }
}

impl std::fmt::Display for Excerpt {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.path)
    }
}

/// Of a span over several lines, only the first is marked.
fn span_in_excerpt(place: &Location) -> (Excerpt, Range<usize>) {
    let excerpt = Excerpt::around(place);
    let [start, end] = [place.range.start, place.range.end.min(excerpt.range.end)]
        .map(|offset| excerpt.padding() + offset - excerpt.range.start);

    (excerpt, start..end)
}

fn include_chain(place: &Location) -> String {
    let mut text = String::new();
    for IncludeSite { path, line } in place.included_from.iter().take(MAX_INCLUDERS) {
        _ = writeln!(text, "  included from {}:{line}", printable(&path.to_string_lossy()));
    }
    if let Some(more @ 1..) = place.included_from.len().checked_sub(MAX_INCLUDERS) {
        _ = writeln!(text, "  and {more} more");
    }
    text
}

fn boundary_before(text: &str, index: usize) -> usize {
    (0..=index).rfind(|&index| text.is_char_boundary(index)).unwrap_or(0)
}

/// Text from a user's file must not steer the terminal. Offsets stay as they are.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if (character.is_control() && character != '\t') || matches!(character, '\u{2028}' | '\u{2029}') {
            shown.extend(std::iter::repeat_n('?', character.len_utf8()));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Keeps both ends of a long message, since the cause usually follows the name that it quotes.
fn printable_message(message: &str) -> String {
    if message.len() <= MAX_MESSAGE_LENGTH {
        return message.lines().map(printable).collect::<Vec<_>>().join("\n");
    }
    let [head, tail] = [MAX_LINE_LENGTH, message.len() - MAX_LINE_LENGTH].map(|index| boundary_before(message, index));
    printable(&format!("{} ... {}", &message[..head], &message[tail..]))
}

/// Removes the escape sequences that set colours.
pub fn without_color(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let first = pieces.next().into_iter();
    first.chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest))).collect()
}
