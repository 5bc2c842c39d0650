//! The signatures of a shader as tables, a line for each row, much as dxc lists them.

use std::fmt::Write;

use dxsig_container::{ComponentMask, Element, Shader, SignatureKind, Stage};

const HEADINGS: [&str; 8] = ["Name", "Index", "Register", "Mask", "Used", "Type", "Interpolation", "Stream"];

pub fn tables(shader: &Shader) -> String {
    let mut tables = Vec::new();
    for kind in SignatureKind::ALL {
        let title = match (kind, shader.stage()) {
            (SignatureKind::Input, _) => "Input",
            (SignatureKind::Output, _) => "Output",
            (SignatureKind::PatchConstant, Stage::Hull | Stage::Domain) => "Patch constant",
            (SignatureKind::PatchConstant, Stage::Mesh) => "Primitive",
            (SignatureKind::PatchConstant, _) => continue,
        };
        let has_streams = kind == SignatureKind::Output && shader.stage() == Stage::Geometry;
        let rows: Vec<_> = shader.signature(kind).iter().flat_map(rows).collect();
        tables.push(format!("{title} signature:\n{}", align(rows, HEADINGS.len() - usize::from(!has_streams))));
    }
    tables.join("\n")
}

fn rows(element: &Element) -> impl Iterator<Item = [String; 8]> {
    let letters = |mask: ComponentMask| if mask.is_empty() { "-".to_owned() } else { mask.to_string() };
    element.indices.iter().enumerate().map(move |(row, index)| {
        [
            element.name.clone(),
            index.to_string(),
            element.location.map_or("-".to_owned(), |start| (usize::from(start.row) + row).to_string()),
            letters(element.mask()),
            letters(element.usage.shifted(element.start_column())),
            element.component_type.to_string(),
            element.interpolation.to_string(),
            element.stream.to_string(),
        ]
    })
}

fn align(mut rows: Vec<[String; 8]>, columns: usize) -> String {
    if rows.is_empty() {
        return "  (empty)\n".to_owned();
    }
    rows.insert(0, HEADINGS.map(str::to_owned));
    let widths: Vec<_> = (0..columns).map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0)).collect();
    let mut text = String::new();
    for row in &rows {
        let cells: String = row.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:width$}")).collect();
        _ = writeln!(text, "{}", cells.trim_end());
    }
    text
}
