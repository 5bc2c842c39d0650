//! Giving each element of a signature its row and column.

use dxsig_container::{Element, Interpolation, Location, MAX_ROWS, MAX_STREAMS};
use thiserror::Error;

use crate::grid::Grid;
use crate::{Interpretation, SignaturePoint, optimized, prefix_stable};

/// The columns of a row.
pub(crate) const COLUMNS: u8 = 4;
/// The number of render targets.
pub const MAX_TARGETS: usize = 8;
/// The number of rows that clip and cull distances may use between them.
pub const CLIP_CULL_ROWS: usize = 2;

/// How elements are assigned to rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// First fit in element order. Appending an element never moves an earlier one.
    #[default]
    PrefixStable,
    /// First fit after sorting, as with `-pack-optimized`. Both stages must then declare the same elements.
    Optimized,
    /// Each element starts a new row. Vertex inputs are always packed this way.
    Stacked,
    /// An element's semantic index is its row. Pixel outputs are always packed this way.
    Indexed,
}

/// Why a signature cannot be packed, and which element is the first that does not fit.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{semantic} {problem}")]
pub struct PackError {
    /// The element's position in the signature.
    pub element: usize,
    /// Its semantic, with the first index.
    pub semantic: String,
    /// What is wrong.
    pub problem: PackProblem,
}

/// The reason for a [`PackError`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum PackProblem {
    /// The element is malformed.
    #[error("must have at least one row, one to four columns, and a stream below {MAX_STREAMS}")]
    Shape,
    /// The semantic has no place in a signature at this point.
    #[error("cannot be in this signature")]
    Semantic,
    /// No place within the signature's rows takes the element.
    #[error("does not fit in the {MAX_ROWS} rows of a signature")]
    OutOfRows,
    /// The clip and cull distances need more than two rows, or two adjacent ones that are not free.
    #[error("does not fit in the {CLIP_CULL_ROWS} rows for clip and cull distances")]
    ClipCull,
    /// The render target does not exist, or an earlier element has it.
    #[error("needs a render target of its own, below {MAX_TARGETS}")]
    Target,
}

/// What packing needs to know about an element.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub interpretation: Interpretation,
    pub rows: usize,
    pub columns: u8,
    pub interpolation: Interpolation,
    pub native_16_bit: bool,
}

impl Footprint {
    fn of(element: &Element, point: SignaturePoint) -> Result<Self, PackProblem> {
        if element.rows() == 0
            || !(1..=COLUMNS).contains(&element.columns)
            || usize::from(element.stream) >= MAX_STREAMS
        {
            return Err(PackProblem::Shape);
        }
        Ok(Self {
            interpretation: point.interpretation_in_signature(element.kind).ok_or(PackProblem::Semantic)?,
            rows: element.rows(),
            columns: element.columns,
            interpolation: element.interpolation,
            native_16_bit: element.is_native_16_bit(),
        })
    }

    pub fn is_indexed_tess_factor(&self) -> bool {
        self.interpretation == Interpretation::TessFactor && self.rows > 1
    }
}

/// Sets the `location` of each element of the signature at `point`, as DXC does.
///
/// Elements that take no register, such as `SV_Depth`, get `None`. Vertex inputs and pixel outputs have only one legal
/// layout, so they ignore `strategy`. After an error the locations are those that DXC has before it validates.
///
/// ```
/// use dxsig_container::{ComponentType, Element, Location};
/// use dxsig_pack::{SignaturePoint, Strategy, pack};
///
/// let mut elements = [3, 2, 1].map(|columns| Element::new("DATA", columns.into(), ComponentType::Float32, columns));
/// pack(&mut elements, SignaturePoint::VsOut, Strategy::PrefixStable)?;
/// assert_eq!(elements[2].location, Some(Location { row: 0, column: 3 }));
/// # Ok::<(), dxsig_pack::PackError>(())
/// ```
pub fn pack(elements: &mut [Element], point: SignaturePoint, strategy: Strategy) -> Result<(), PackError> {
    let strategy = point.fixed_strategy().unwrap_or(strategy);
    let footprint = |(index, element)| Footprint::of(element, point).map_err(|problem| error(elements, index, problem));
    let footprints = elements.iter().enumerate().map(footprint).collect::<Result<Vec<_>, _>>()?;

    let mut locations = vec![None; elements.len()];
    let mut packed: Vec<_> =
        (0..elements.len()).filter(|&index| footprints[index].interpretation.is_packed()).collect();
    packed.sort_by_key(|&member| elements[member].stream);
    let mut result = Ok(());
    for members in packed.chunk_by(|&a, &b| elements[a].stream == elements[b].stream) {
        match strategy {
            Strategy::PrefixStable => prefix_stable::place(&footprints, members, &mut locations),
            Strategy::Optimized => optimized::place(&footprints, members, &mut locations),
            Strategy::Stacked => {
                let mut row = 0;
                for &member in members {
                    locations[member] = start_of_row(row);
                    row += footprints[member].rows;
                }
            }
            Strategy::Indexed => members
                .iter()
                .for_each(|&member| locations[member] = start_of_row(elements[member].indices[0] as usize)),
        }
        result = result.and_then(|()| check(&footprints, members, &locations, strategy));
    }
    elements.iter_mut().zip(locations).for_each(|(element, location)| element.location = location);
    result.map_err(|(index, problem)| error(elements, index, problem))
}

fn start_of_row(row: usize) -> Option<Location> {
    Some(Location { row: row.try_into().ok()?, column: 0 })
}

fn error(elements: &[Element], element: usize, problem: PackProblem) -> PackError {
    let Element { name, indices, .. } = &elements[element];
    PackError { element, semantic: format!("{name}{}", indices.first().unwrap_or(&0)), problem }
}

/// Lays one stream's elements out again on an empty grid, as DXC's validator does.
fn check(
    elements: &[Footprint],
    members: &[usize],
    locations: &[Option<Location>],
    strategy: Strategy,
) -> Result<(), (usize, PackProblem)> {
    let end = |&member: &usize| locations[member].map(|at| usize::from(at.row) + elements[member].rows);
    let limit = if strategy == Strategy::Indexed { MAX_TARGETS } else { MAX_ROWS };
    let mut grid = Grid::<MAX_ROWS>::new();
    for &member in members {
        let element = &elements[member];
        match locations[member].filter(|&at| grid.fits(element, at) && end(&member) <= Some(limit)) {
            Some(at) => grid.occupy(element, at),
            None if strategy == Strategy::Indexed => return Err((member, PackProblem::Target)),
            None if element.interpretation == Interpretation::ClipCull
                && members.iter().filter_map(end).max() < Some(MAX_ROWS) =>
            {
                return Err((member, PackProblem::ClipCull));
            }
            None => return Err((member, PackProblem::OutOfRows)),
        }
    }
    Ok(())
}
