//! Shaders and reports as text, JSON and pictures.

pub mod json;
pub mod map;
pub mod shader;
pub mod svg;

use crate::render::printable;

/// Rows of cells in aligned columns, indented by two spaces.
pub fn table<Row: AsRef<[String]>>(rows: &[Row]) -> String {
    /// A longer cell pushes the rest of its own row aside, and not that of every row.
    const MAX_COLUMN_WIDTH: usize = 48;
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.as_ref().get(column));
        cells.map(|cell| cell.chars().count()).filter(|&width| width <= MAX_COLUMN_WIDTH).max().unwrap_or(0)
    };
    let widths = Vec::from_iter((0..rows.first().map_or(0, |row| row.as_ref().len())).map(width));
    let line = |row: &Row| {
        let cells = row.as_ref().iter().zip(&widths).map(|(cell, &width)| format!("  {cell:width$}"));
        printable(String::from_iter(cells).trim_end()) + "\n"
    };
    rows.iter().map(line).collect()
}

/// `1 row`, `2 rows`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The text with a capital first letter.
pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).collect()
}
