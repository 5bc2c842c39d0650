//! A register map for the terminal. It needs no colour to be read.

use dxsig_inspect::cost::{Cell, RegisterMap};

use crate::render::printable;

/// The ANSI colours that read well on both dark and light backgrounds.
const COLORS: [u8; 6] = [36, 33, 35, 32, 34, 31];

/// The neighbouring cells of a row that belong to one element, and each empty cell by itself.
pub fn runs(row: &[Option<Cell>; 4]) -> impl Iterator<Item = &[Option<Cell>]> {
    row.chunk_by(|left, right| {
        left.as_ref().zip(right.as_ref()).is_some_and(|(left, right)| left.element == right.element)
    })
}

/// `access` is `read` or `written`.
pub fn text(maps: &[RegisterMap], access: &str, has_color: bool) -> String {
    let paint = |text: &str, cell: &Cell| match has_color {
        true => format!("\x1b[{}m{text}\x1b[0m", COLORS[cell.element % COLORS.len()]),
        false => text.to_owned(),
    };
    let mut text = String::new();
    for map in maps {
        let stream = if maps.len() > 1 || map.stream > 0 { format!("   stream {}", map.stream) } else { String::new() };
        text += &format!("       x  y  z  w{stream}\n");
        for (register, row) in map.rows.iter().enumerate() {
            let (mut cells, mut names) = (String::new(), Vec::new());
            for run in runs(row) {
                let Some(first) = &run[0] else {
                    cells += " . ";
                    continue;
                };
                let marks = Vec::from_iter(run.iter().flatten().map(|cell| if cell.used { "#" } else { "-" }));
                cells += &paint(&format!("[{}]", marks.join("  ")), first);
                names.push(paint(&printable(&first.semantic), first));
            }
            text += format!("  {register:2}  {cells}  {}", names.join(", ")).trim_end();
            text += "\n";
        }
    }
    text + &format!("      # {access}   - never {access}   . empty\n")
}
