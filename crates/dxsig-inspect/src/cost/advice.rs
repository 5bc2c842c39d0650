//! Ways to make a signature smaller. Each figure comes from packing the changed elements again.

use std::cmp::Reverse;

use dxsig_container::{ComponentMask, ComponentType, Element, SemanticKind, SignatureKind};
use dxsig_pack::Strategy;

use super::Size;
use crate::Subject;
use crate::repack::Packer;

/// What one measure, taken alone, does to a signature.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Advice {
    /// The measure.
    pub measure: Measure,
    /// What to drop, the new order, or what to make 16 bits wide.
    pub members: Vec<String>,
    /// The rows afterwards.
    pub rows: usize,
    /// The rows that it saves. 16-bit types can cost some, since they share no row with 32-bit ones.
    pub rows_saved: isize,
    /// The bytes that it saves in each vertex.
    pub bytes_saved: usize,
}

/// A way to make a signature smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Measure {
    /// Remove the elements and components that are never read, or never written.
    DropUnused,
    /// Declare the members in another order, under the default packing.
    Reorder,
    /// Compile with `-pack-optimized`.
    PackOptimized,
    /// Declare the floats that are not system values as `half`, with `-enable-16bit-types`.
    HalfFloats,
}

pub(super) fn find(subject: &Subject<'_>, kind: SignatureKind) -> Vec<Advice> {
    let elements = subject.shader.signature(kind);
    let before = Size::of(elements);
    let packer = Packer::deduce(subject.shader.stage(), kind, elements, Strategy::PrefixStable);
    let Some(packer) = packer.filter(|_| before.rows > 0) else { return Vec::new() };
    let assess = |measure, packer: Packer, (elements, members): (Vec<Element>, Vec<String>)| {
        let after = Size::of(&packer.pack(elements)?);
        let rows_saved = before.rows as isize - after.rows as isize;
        let bytes_saved = before.bytes_per_vertex.saturating_sub(after.bytes_per_vertex);
        Some(Advice { measure, members, rows: after.rows, rows_saved, bytes_saved })
    };
    let has_members = |(_, members): &(Vec<Element>, Vec<String>)| !members.is_empty();

    let mut advice = Vec::new();
    advice.extend(
        Some(without_unused(subject, kind))
            .filter(has_members)
            .and_then(|change| assess(Measure::DropUnused, packer, change)),
    );
    if packer.point.fixed_strategy().is_none() && packer.strategy == Strategy::PrefixStable {
        let optimizer = Packer { strategy: Strategy::Optimized, ..packer };
        let orders =
            orders(elements, optimizer).into_iter().filter_map(|order| assess(Measure::Reorder, packer, order));
        advice.extend(orders.min_by_key(|advice| advice.rows));
        advice.extend(assess(Measure::PackOptimized, optimizer, (elements.to_vec(), Vec::new())));
    }
    advice.extend(
        Some(with_halves(elements)).filter(has_members).and_then(|change| assess(Measure::HalfFloats, packer, change)),
    );
    advice
}

fn without_unused(subject: &Subject<'_>, kind: SignatureKind) -> (Vec<Element>, Vec<String>) {
    let is_input = kind.is_input(subject.shader.stage());
    let (mut kept, mut dropped) = (Vec::new(), Vec::new());
    for element in subject.shader.signature(kind) {
        let used = subject.used(kind, element);
        let is_unused = |&column: &u8| (element.scalars_in(ComponentMask::single(column)) & used).is_empty();
        let unused: ComponentMask = (0..element.columns).filter(is_unused).collect();
        let columns = element.columns - unused.count() as u8;
        // A system value has a fixed type, and the pipeline may use it although the shader does not.
        let is_arbitrary = element.kind == SemanticKind::Arbitrary;
        let is_required = matches!(element.kind, SemanticKind::TessFactor | SemanticKind::InsideTessFactor);
        if columns == 0 && element.location.is_some() && (is_arbitrary || is_input && !is_required) {
            dropped.push(element.semantic(0));
        } else if is_arbitrary && columns > 0 && !unused.is_empty() {
            dropped.push(format!("{}.{unused}", element.semantic(0)));
            kept.push(Element { columns, ..element.clone() });
        } else {
            kept.push(element.clone());
        }
    }
    (kept, dropped)
}

/// The orders worth trying: the present one, that of the optimized places, widest first and tallest first.
fn orders(elements: &[Element], optimizer: Packer) -> Vec<(Vec<Element>, Vec<String>)> {
    let mut by_place = optimizer.pack(elements.to_vec()).unwrap_or_else(|| elements.to_vec());
    by_place.sort_by_key(|element| (element.location.is_none(), element.location));
    // Within a row, system values must come after the others.
    let is_late = |element: &Element| element.kind != SemanticKind::Arbitrary && element.columns < 4;
    let mut widest = elements.to_vec();
    widest.sort_by_key(|element| (is_late(element), Reverse((element.columns, element.rows()))));
    let mut tallest = elements.to_vec();
    tallest.sort_by_key(|element| (is_late(element), Reverse((element.rows(), element.columns))));

    let named = |mut order: Vec<Element>| {
        order.sort_by_key(|element| element.stream);
        let names = order.iter().map(|element| element.semantic(0)).collect();
        (order, names)
    };
    [elements.to_vec(), widest, by_place, tallest].map(named).into()
}

fn with_halves(elements: &[Element]) -> (Vec<Element>, Vec<String>) {
    let (mut elements, mut changed) = (elements.to_vec(), Vec::new());
    for element in &mut elements {
        // The option turns every minimum-precision type into a native one, too.
        if element.min_precision
            || element.kind == SemanticKind::Arbitrary && element.component_type == ComponentType::Float32
        {
            changed.push(element.semantic(0));
            element.min_precision = false;
            if element.component_type == ComponentType::Float32 {
                element.component_type = ComponentType::Float16;
            }
        }
    }
    (elements, changed)
}
