//! The default strategy: first fit in element order, so that appending an element never moves an earlier one.

use dxsig_container::{Location, MAX_ROWS};

use crate::Interpretation;
use crate::grid::Grid;
use crate::packing::{CLIP_CULL_ROWS, COLUMNS, Footprint};

/// Places the elements numbered `members`, which share one grid.
pub(crate) fn place(elements: &[Footprint], members: &[usize], locations: &mut [Option<Location>]) {
    let mut grid = Grid::new();
    let mut clip_cull = ClipCullRows { grid: Grid::new(), reserved: Vec::new() };
    for &member in members {
        let element = &elements[member];
        locations[member] = match element.interpretation {
            Interpretation::ClipCull => clip_cull.place(element, &mut grid),
            _ => grid.place(element),
        };
    }
}

/// Clip and cull distances may use two rows in all. Later ones are unknown, so these rows are kept for them alone.
struct ClipCullRows {
    grid: Grid<CLIP_CULL_ROWS>,
    /// The signature row that stands for each row of `grid`.
    reserved: Vec<u8>,
}

impl ClipCullRows {
    fn place(&mut self, element: &Footprint, signature: &mut Grid<MAX_ROWS>) -> Option<Location> {
        let at = self.grid.find(element, 0..CLIP_CULL_ROWS as u8, 0)?;
        let whole_rows = |rows| Footprint { rows, columns: COLUMNS, ..*element };
        match (element.rows > 1, &self.reserved[..]) {
            (true, []) => {
                let first = signature.place(&whole_rows(2))?.row;
                self.reserved.extend([first, first + 1]);
            }
            // DXC means to ask for the next row, but searches further. A layout that this breaks fails the final check.
            (true, &[first]) => {
                self.reserved.push(signature.place_within(&whole_rows(1), first + 1..2 * first + 3, 0)?.row)
            }
            (true, &[first, second]) if first + 1 != second => return None,
            (false, reserved) if usize::from(at.row) >= reserved.len() => {
                self.reserved.push(signature.place(&whole_rows(1))?.row)
            }
            _ => {}
        }
        self.grid.occupy(element, at);
        Some(Location { row: self.reserved[usize::from(at.row)], column: at.column })
    }
}
