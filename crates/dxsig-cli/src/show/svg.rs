//! Register maps as a picture.

use dxsig_container::ComponentMask;
use dxsig_inspect::cost::{Cell, RegisterMap};

use super::map::runs;
use crate::render::printable;

const MARGIN: usize = 20;
/// Where the column x starts; the numbers of the registers are before it.
const LEFT: usize = 48;
const CELL_WIDTH: usize = 132;
const ROW_HEIGHT: usize = 36;
/// The space between two elements.
const GAP: usize = 4;
const WIDTH: usize = LEFT + 4 * CELL_WIDTH + MARGIN;
const CHARACTERS_IN_A_CELL: usize = 15;
const FILLS: [&str; 8] = ["#8ecae6", "#ffd166", "#a7d7a0", "#f4a6b7", "#c5b3e6", "#f9b384", "#8fd9cf", "#d4c79a"];

const STYLE: &str = r##"<style>
text { font: 13px "DejaVu Sans", Verdana, sans-serif; fill: #1f2328 }
.title { font-size: 14px; font-weight: bold }
.faint { fill: #59636e }
.empty { fill: none; stroke: #afb8c1; stroke-dasharray: 4 3 }
</style>
<pattern id="unused" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
<rect width="8" height="8" fill="#fff" opacity="0.35"/><rect width="4" height="8" fill="#fff" opacity="0.9"/>
</pattern>
<rect width="100%" height="100%" rx="6" fill="#fff"/>
"##;

/// The maps of one signature, under a title.
pub struct Panel<'a> {
    pub title: String,
    /// `read` or `written`.
    pub access: &'a str,
    pub maps: &'a [RegisterMap],
}

pub fn picture(panels: &[Panel<'_>]) -> String {
    let mut canvas = Canvas { body: String::new(), top: MARGIN };
    for panel in panels {
        canvas.text(MARGIN, 12, r#"class="title""#, &panel.title);
        canvas.top += 28;
        for map in panel.maps {
            canvas.map(map, panel.maps.len() > 1);
        }
        if !panel.maps.is_empty() {
            canvas.legend(panel.access);
        }
    }
    let Canvas { body, top: height } = canvas;
    let size = format!(r#"width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}""#);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} role=\"img\">\n<title>Register map</title>\n{STYLE}{body}</svg>\n"
    )
}

/// Draws from the top down.
struct Canvas {
    body: String,
    top: usize,
}

impl Canvas {
    fn text(&mut self, x: usize, below_top: usize, attributes: &str, text: &str) {
        self.body += &format!("<text x=\"{x}\" y=\"{}\" {attributes}>{}</text>\n", self.top + below_top, escape(text));
    }

    fn rectangle(&mut self, x: usize, [width, height]: [usize; 2], attributes: &str) {
        let y = self.top;
        self.body += &format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" {attributes}/>\n");
    }

    fn map(&mut self, map: &RegisterMap, names_stream: bool) {
        if names_stream {
            self.text(MARGIN, 12, r#"class="faint""#, &format!("stream {}", map.stream));
        }
        for (column, letter) in ComponentMask::LETTERS.into_iter().enumerate() {
            let middle = LEFT + column * CELL_WIDTH + (CELL_WIDTH - GAP) / 2;
            self.text(middle, 12, r#"class="faint" text-anchor="middle""#, &letter.to_string());
        }
        self.top += 22;
        for (register, row) in map.rows.iter().enumerate() {
            self.text(LEFT - 10, 21, r#"class="faint" text-anchor="end""#, &register.to_string());
            let mut x = LEFT;
            for run in runs(row) {
                self.run(x, run);
                x += run.len() * CELL_WIDTH;
            }
            self.top += ROW_HEIGHT;
        }
        self.top += 8;
    }

    fn run(&mut self, x: usize, run: &[Option<Cell>]) {
        let (width, height) = (run.len() * CELL_WIDTH - GAP, ROW_HEIGHT - GAP);
        let Some(first) = &run[0] else { return self.rectangle(x, [width, height], r#"rx="4" class="empty""#) };
        self.body += &format!("<g><title>{}</title>\n", escape(&first.semantic));
        let fill = FILLS[first.element % FILLS.len()];
        self.rectangle(x, [width, height], &format!(r#"rx="4" fill="{fill}""#));
        for (column, _) in run.iter().flatten().enumerate().filter(|(_, cell)| !cell.used) {
            let start = column * CELL_WIDTH;
            self.rectangle(x + start, [CELL_WIDTH.min(width - start), height], r#"fill="url(#unused)""#);
        }
        self.rectangle(x, [width, height], &format!(r#"rx="4" fill="none" stroke="{fill}""#));
        let label = shortened(&first.semantic, run.len() * CHARACTERS_IN_A_CELL);
        self.text(x + width / 2, 21, r#"text-anchor="middle""#, &label);
        self.body += "</g>\n";
    }

    fn legend(&mut self, access: &str) {
        let swatch = [28, 16];
        let solid = format!(r#"rx="3" fill="{}""#, FILLS[0]);
        for (column, text) in [access, &format!("never {access}"), "empty"].into_iter().enumerate() {
            let x = LEFT + column * CELL_WIDTH;
            self.rectangle(x, swatch, if column < 2 { &solid } else { r#"rx="3" class="empty""# });
            self.text(x + 34, 13, r#"class="faint""#, text);
        }
        self.rectangle(LEFT + CELL_WIDTH, swatch, r#"fill="url(#unused)""#);
        self.top += 16 + MARGIN;
    }
}

/// Keeps both ends, since the index is at the end.
fn shortened(text: &str, length: usize) -> String {
    let characters = Vec::from_iter(text.chars());
    if characters.len() <= length {
        return text.to_owned();
    }
    characters[..length - 4].iter().chain(&['…']).chain(&characters[characters.len() - 3..]).collect()
}

/// XML cannot hold control characters or the two non-characters at all.
fn escape(text: &str) -> String {
    printable(text)
        .replace(['\u{FFFE}', '\u{FFFF}'], "?")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
