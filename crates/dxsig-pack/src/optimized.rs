//! The strategy of `-pack-optimized`: first fit, with the elements that are hardest to place going first.

use std::cmp::Reverse;

use dxsig_container::{Location, MAX_ROWS};

use crate::Interpretation;
use crate::grid::Grid;
use crate::packing::{CLIP_CULL_ROWS, COLUMNS, Footprint};

type Signature = Grid<MAX_ROWS>;

/// Groups of elements, in the order in which they are placed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    WholeRows,
    IndexedTessFactors,
    Arbitrary,
    SystemValues,
    ClipCull,
    SystemGenerated,
}

fn group(element: &Footprint) -> Group {
    match element.interpretation {
        Interpretation::Arbitrary | Interpretation::SystemValue if element.columns == COLUMNS => Group::WholeRows,
        Interpretation::Arbitrary => Group::Arbitrary,
        Interpretation::ClipCull => Group::ClipCull,
        Interpretation::SystemGenerated => Group::SystemGenerated,
        _ if element.is_indexed_tess_factor() => Group::IndexedTessFactors,
        _ => Group::SystemValues,
    }
}

/// Places the elements numbered `members`, which share one grid.
pub(crate) fn place(elements: &[Footprint], members: &[usize], locations: &mut [Option<Location>]) {
    let mut order = members.to_vec();
    order.sort_by_key(|&member| {
        let element = &elements[member];
        (group(element), element.interpolation, Reverse(element.rows), Reverse(element.columns))
    });
    let mut grid = Signature::new();
    for members in order.chunk_by(|&a, &b| group(&elements[a]) == group(&elements[b])) {
        if group(&elements[members[0]]) != Group::ClipCull {
            members.iter().for_each(|&member| locations[member] = grid.place(&elements[member]));
        } else if members.iter().all(|&member| elements[member].rows == 1) {
            place_clip_cull_by_row(&mut grid, elements, members, locations);
        } else {
            place_clip_cull_in_adjacent_rows(&mut grid, elements, members, locations);
        }
    }
}

/// Gathers the distances into two rows, then places each of those rows as if it were one element.
fn place_clip_cull_by_row(
    grid: &mut Signature,
    elements: &[Footprint],
    members: &[usize],
    locations: &mut [Option<Location>],
) {
    let mut private = Grid::<CLIP_CULL_ROWS>::new();
    let mut rows: [Vec<usize>; CLIP_CULL_ROWS] = Default::default();
    for &member in members {
        if let Some(at) = private.place(&elements[member]) {
            rows[usize::from(at.row)].push(member);
        }
    }
    for row in rows.iter().filter(|row| !row.is_empty()) {
        let columns = row.iter().map(|&member| elements[member].columns).sum();
        let Some(mut at) = grid.place(&Footprint { columns, ..elements[row[0]] }) else { continue };
        for &member in row {
            locations[member] = Some(at);
            at.column += elements[member].columns;
        }
    }
}

/// Puts the distances into the first two adjacent rows that take them all.
fn place_clip_cull_in_adjacent_rows(
    grid: &mut Signature,
    elements: &[Footprint],
    members: &[usize],
    locations: &mut [Option<Location>],
) {
    for first in 0..MAX_ROWS as u8 - 1 {
        let mut trial = grid.clone();
        let place = |&member: &usize| {
            let start_rows = (CLIP_CULL_ROWS + 1).saturating_sub(elements[member].rows) as u8;
            trial.place_within(&elements[member], first..first + start_rows, 0)
        };
        if let Some(found) = members.iter().map(place).collect::<Option<Vec<_>>>() {
            members.iter().zip(found).for_each(|(&member, at)| locations[member] = Some(at));
            *grid = trial;
            return;
        }
    }
}
