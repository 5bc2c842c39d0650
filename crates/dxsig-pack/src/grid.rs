//! The grid of signature registers, and the rules for sharing a row.

use std::ops::Range;

use dxsig_container::{Interpolation, Location};

use crate::Interpretation;
use crate::packing::{COLUMNS, Footprint};

/// The row belongs to an element that continues above it.
const CONTINUES_ABOVE: u8 = 1;
/// The row belongs to an element that continues below it.
const CONTINUES_BELOW: u8 = 2;

/// Within a row, ranks must not fall from left to right.
fn rank(interpretation: Interpretation) -> u8 {
    match interpretation {
        Interpretation::Arbitrary => 0,
        Interpretation::SystemGenerated => 2,
        _ => 1,
    }
}

fn continuation(element: &Footprint, row: usize) -> u8 {
    let above = if row > 0 { CONTINUES_ABOVE } else { 0 };
    let below = if row + 1 < element.rows { CONTINUES_BELOW } else { 0 };
    above | below
}

#[derive(Clone, Copy, Default)]
struct Row {
    /// The rank of the element in each column.
    cells: [Option<u8>; COLUMNS as usize],
    interpolation: Option<Interpolation>,
    native_16_bit: Option<bool>,
    continuation: u8,
    /// A system value is here, so no later element may add to `continuation`.
    frozen: bool,
}

impl Row {
    fn admits(&self, element: &Footprint, continuation: u8) -> bool {
        let indexing_agrees = match element.interpretation {
            Interpretation::SystemValue | Interpretation::SystemGenerated => self.continuation == 0,
            Interpretation::TessFactor => self.continuation & !continuation == 0,
            _ => true,
        };
        indexing_agrees
            && !(self.frozen && continuation & !self.continuation != 0)
            && self.interpolation.is_none_or(|mode| mode == element.interpolation)
            && self.native_16_bit.is_none_or(|native| native == element.native_16_bit)
    }

    fn has_room(&self, element: &Footprint, column: u8) -> bool {
        let own = rank(element.interpretation);
        (0..COLUMNS).zip(self.cells).all(|(at, cell)| {
            cell.is_none_or(
                |other| if at < column { other <= own } else { at >= column + element.columns && other >= own },
            )
        })
    }

    fn occupy(&mut self, element: &Footprint, continuation: u8, column: u8) {
        self.cells[column.into()..][..element.columns.into()].fill(Some(rank(element.interpretation)));
        self.interpolation = Some(element.interpolation).filter(|&mode| mode != Interpolation::Undefined);
        self.native_16_bit = Some(element.native_16_bit);
        self.continuation |= continuation;
        self.frozen |= !matches!(element.interpretation, Interpretation::Arbitrary | Interpretation::ClipCull);
    }
}

/// `ROWS` rows of four columns.
#[derive(Clone)]
pub(crate) struct Grid<const ROWS: usize>([Row; ROWS]);

impl<const ROWS: usize> Grid<ROWS> {
    pub fn new() -> Self {
        Self([Row::default(); ROWS])
    }

    pub fn fits(&self, element: &Footprint, at: Location) -> bool {
        let covered = self.0.get(usize::from(at.row)..).and_then(|rest| rest.get(..element.rows));
        at.column + element.columns <= COLUMNS
            && covered.is_some_and(|rows| {
                (rows.iter().enumerate())
                    .all(|(i, row)| row.has_room(element, at.column) && row.admits(element, continuation(element, i)))
            })
    }

    /// The first place where `element` fits, among the start rows `rows` and from `first_column` rightwards.
    pub fn find(&self, element: &Footprint, rows: Range<u8>, first_column: u8) -> Option<Location> {
        let last_column = COLUMNS.checked_sub(element.columns)?;
        rows.flat_map(|row| (first_column..=last_column).map(move |column| Location { row, column }))
            .find(|&at| self.fits(element, at))
    }

    pub fn occupy(&mut self, element: &Footprint, at: Location) {
        for (i, row) in self.0[usize::from(at.row)..][..element.rows].iter_mut().enumerate() {
            row.occupy(element, continuation(element, i), at.column);
        }
    }

    /// Puts `element` where [`Grid::find`] says.
    pub fn place_within(&mut self, element: &Footprint, rows: Range<u8>, first_column: u8) -> Option<Location> {
        self.find(element, rows, first_column).inspect(|&at| self.occupy(element, at))
    }

    /// Puts `element` in the first place where it fits. DXC keeps tessellation factors that span rows in the last column.
    pub fn place(&mut self, element: &Footprint) -> Option<Location> {
        let first_column = if element.is_indexed_tess_factor() { COLUMNS - 1 } else { 0 };
        self.place_within(element, 0..ROWS as u8, first_column)
    }
}
