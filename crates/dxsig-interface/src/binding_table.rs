//! Binding tables: registers given outside the source, by `-import-binding-table` or `-binding-table-define`.

use std::collections::HashMap;

use dxsig_container::ResourceClass;
use dxsig_syntax::Diagnostic;

const COLUMNS: [&str; 3] = ["ResourceName", "Binding", "Space"];

/// Registers for resources that have none in the source, by name and class.
#[derive(Clone, Debug, Default)]
pub struct BindingTable(HashMap<(String, ResourceClass), (u32, u32)>);

impl BindingTable {
    /// Reads DXC's form of CSV, in which `;` also ends a row. `source` names the file or macro in errors.
    ///
    /// ```
    /// let text = "ResourceName, Binding, Space\nalbedo, t3, 0x10";
    /// assert!(dxsig_interface::BindingTable::parse(text, "bindings.csv").is_ok());
    /// ```
    pub fn parse(text: &str, source: &str) -> Result<Self, Diagnostic> {
        let error = |row: usize, problem: String| {
            Diagnostic::error(format!("row {} of the binding table `{source}` {problem}", row + 1))
                .help("the table has the columns `ResourceName, Binding, Space`, and rows such as `albedo, t3, 0`")
        };
        let mut rows = text.split(['\n', '\r', ';']).filter(|row| !row.trim().is_empty()).map(cells).enumerate();
        let (_, headings) = rows.next().unwrap_or_default();
        let position = |name: &str| {
            let mut found = (0..headings.len()).filter(|&column| headings[column].eq_ignore_ascii_case(name));
            found.next().filter(|_| found.next().is_none()).ok_or_else(|| error(0, format!("must name `{name}` once")))
        };
        let [name, binding, space] = COLUMNS.map(position);
        let (name, binding, space) = (name?, binding?, space?);
        let entry = |(row, cells): (usize, Vec<&str>)| {
            if cells.len() != headings.len() {
                return Err(error(row, format!("has {} cells, but the first has {}", cells.len(), headings.len())));
            }
            let unreadable = |what, cell: &str| error(row, format!("has `{cell}` where {what} should be"));
            let (class, register) = register(cells[binding]).ok_or_else(|| unreadable("a register", cells[binding]))?;
            let space = number(cells[space]).ok_or_else(|| unreadable("a space", cells[space]))?;
            Ok(((cells[name].to_owned(), class), (register, space)))
        };
        rows.map(entry).collect::<Result<_, _>>().map(Self)
    }

    /// The register and the space of a resource.
    pub(crate) fn get(&self, name: &str, class: ResourceClass) -> Option<(u32, u32)> {
        self.0.get(&(name.to_owned(), class)).copied()
    }
}

/// A row may end in a comma.
fn cells(row: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_cell = |character| {
        is_quoted ^= character == '"';
        character == ',' && !is_quoted
    };
    row.trim().split_terminator(ends_cell).map(|cell| cell.trim().trim_matches('"')).collect()
}

fn register(cell: &str) -> Option<(ResourceClass, u32)> {
    ResourceClass::ALL.iter().find_map(|&class| Some((class, number(cell.strip_prefix(class.letter())?)?)))
}

/// An integer as C writes it.
fn number(text: &str) -> Option<u32> {
    let prefixes = [("0x", 16), ("0X", 16), ("0b", 2), ("0o", 8), ("0", 8)];
    let prefixed = prefixes.iter().find_map(|&(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    let (digits, radix) = prefixed.filter(|(digits, _)| !digits.is_empty()).unwrap_or((text, 10));
    u32::from_str_radix(digits, radix).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_come_in_any_order_and_numbers_in_any_base() {
        let text = "space, Note, BINDING, ResourceName,\r\n0x10, \"a, b\", t010, \"albedo\";0, , s0, albedo";
        let table = BindingTable::parse(text, "table").unwrap();
        assert_eq!(table.get("albedo", ResourceClass::Srv), Some((8, 16)));
        assert_eq!(table.get("albedo", ResourceClass::Sampler), Some((0, 0)));
        assert_eq!(table.get("albedo", ResourceClass::Uav), None);
    }

    #[test]
    fn a_mistake_is_reported_with_its_row() {
        let message = |text| BindingTable::parse(text, "table").unwrap_err().to_string();
        assert_eq!(message("ResourceName, Space"), "row 1 of the binding table `table` must name `Binding` once");
        assert_eq!(
            message("ResourceName, Binding, Space; a, t0, 0; b, x1, 0"),
            "row 3 of the binding table `table` has `x1` where a register should be"
        );
        assert!(message("ResourceName, Binding, Space; a, t0").ends_with("has 2 cells, but the first has 3"));
    }
}
